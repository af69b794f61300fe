"""The "Copy as" menu, which puts text for a forum post on the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from rolecall.exchange.forum_text import FORMATS
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.text import tr


def copy_menu(
    parent: QWidget, title: str, write: Callable[[str], str], message_parent: QWidget | None = None
) -> QMenu:
    """Returns a menu with an item for each forum format, which copies the text that `write` returns for it.

    The confirmation or error is shown over the window of `message_parent`, or else of `parent`.
    """

    def copy(format_id: str) -> None:
        with reporting(message_parent or parent):
            QApplication.clipboard().setText(write(format_id))
            notify(message_parent or parent, tr("Copied as {}.").format(FORMATS[format_id]), seconds=2)

    menu = QMenu(title, parent)
    for format_id, name in FORMATS.items():
        menu.addAction(tr(name), partial(copy, format_id))
    return menu


def menu_button(title: str, menu: QMenu, look: str = "link") -> QPushButton:
    """Returns a button that opens `menu`, with an arrow to say so."""
    made: QPushButton = button(title, lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())), look)
    made.setText(f"{title.removesuffix('…')} ▾")
    return made
