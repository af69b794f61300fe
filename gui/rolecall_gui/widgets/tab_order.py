"""Makes Tab follow reading order, whenever each control was created."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QGridLayout,
    QLayout,
    QTabBar,
    QWidget,
)


def order_tabs(window: QWidget) -> None:
    """Sets the window's tab order to the order of its layouts. Qt's own is the order of creation."""
    for first, second in pairwise(_controls(window)):
        QWidget.setTabOrder(first, second)


def _controls(parent: QWidget) -> Iterator[QWidget]:
    """Yields the controls inside a widget that Tab can reach, in reading order."""
    children = [each for each in parent.children() if isinstance(each, QWidget) and not each.isWindow()]
    layout = parent.layout()
    laid_out = list(_in_layout(layout, children)) if layout else []
    others = [each for each in children if each not in laid_out]
    for child in laid_out + sorted(others, key=lambda each: (each.y(), each.x())):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is None:
            yield child
        if not isinstance(child, QAbstractItemView | QAbstractSpinBox | QComboBox | QTabBar):
            yield from _controls(child)


def _in_layout(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Yields those of the widgets that a layout or its inner layouts hold, in their order there."""
    inner = [each for each in layout.children() if isinstance(each, QLayout)]
    items: list[QWidget | QLayout] = [*widgets, *inner]
    held = {place: item for item in items if (place := layout.indexOf(item)) >= 0}
    position: Callable[[int], Any] = layout.getItemPosition if isinstance(layout, QGridLayout) else int
    for place in sorted(held, key=position):
        item = held[place]
        yield from _in_layout(item, widgets) if isinstance(item, QLayout) else (item,)
