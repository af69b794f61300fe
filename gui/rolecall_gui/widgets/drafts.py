"""Keeps what was entered in a dialog that is closed unfinished, and puts it back next time.

A draft is plain JSON. Text fields, numbers, drop-downs and ticks are read without being told. A widget that
holds more than its controls show, such as rolls or a line-up, is `Drafted`.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar, runtime_checkable

import msgspec
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange.files import save

W = TypeVar("W", bound=QWidget)

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_LEFT_OUT = "leftOutOfDrafts"


@runtime_checkable
class Drafted(Protocol):
    """A widget that makes its own part of a draft. The controls inside it are not read."""

    def draft(self) -> Any:
        """Returns what has been entered, as plain JSON values."""

    def show_draft(self, draft: Any) -> None:
        """Puts back what `draft` returned, perhaps in an earlier run and with other records about."""


def left_out_of_drafts(widget: W) -> W:
    """Marks a control that is no part of the work, such as a search or a setting that saves itself."""
    widget.setProperty(_LEFT_OUT, True)
    return widget


def read_controls(holder: QWidget) -> dict[str, Any]:
    """Returns the value of each control inside `holder`, under its accessible name."""
    return {name: _value(control) for name, control in _named_controls(holder).items()}


def fill_controls(holder: QWidget, values: dict[str, Any]) -> None:
    """Enters what `read_controls` returned, as the user would, so that whatever follows from it follows.

    Drop-downs go first, since picking from one may replace other controls.
    """
    choices = {name for name, each in _named_controls(holder).items() if isinstance(each, QComboBox)}
    for name in sorted(values, key=lambda name: name not in choices):
        control = _named_controls(holder).get(name)
        if control is not None and _value(control) != values[name]:
            _enter(control, values[name])


def _named_controls(holder: QWidget) -> dict[str, QWidget]:
    found, seen = {}, Counter[str]()
    for control in _controls(holder):
        name = control.accessibleName() or type(control).__name__
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name} {seen[name]}"] = control
    return found


def _controls(holder: QWidget) -> Iterator[QWidget]:
    for each in holder.findChildren(QWidget, options=_DIRECT):
        if each.isWindow() or each.property(_LEFT_OUT):
            continue
        if isinstance(each, Drafted | QSpinBox | QComboBox):
            yield each
        elif isinstance(each, QLineEdit | QPlainTextEdit):
            if not each.isReadOnly():
                yield each
        elif isinstance(each, QAbstractButton):
            if each.isCheckable():
                yield each
        elif not isinstance(each, QAbstractItemView):
            yield from _controls(each)


def _value(control: QWidget) -> Any:
    match control:
        case Drafted():
            return control.draft()
        case QSpinBox():
            return control.valueFromText(control.text())  # which may not have been entered yet
        case QComboBox():
            return control.currentText()
        case QPlainTextEdit():
            return control.toPlainText()
        case QLineEdit():
            return control.text()
        case QAbstractButton():
            return control.isChecked()


def _enter(control: QWidget, value: Any) -> None:
    match control:
        case Drafted():
            control.show_draft(value)
        case QSpinBox():
            control.setValue(value)
        case QComboBox() if (place := control.findText(value)) >= 0:
            control.setCurrentIndex(place)
            control.activated.emit(place)
        case QPlainTextEdit():
            control.setPlainText(value)
        case QLineEdit():
            control.setText(value)
            control.textEdited.emit(value)
            control.selectAll()  # so that someone who wants something else just types it
        case QAbstractButton():
            control.click()


class DraftStore(QObject):
    """The drafts of every dialog under a window. The lasting ones are also kept in `file`."""

    def __init__(self, window: QObject, file: Path | None = None) -> None:
        super().__init__(window)
        self._file = file
        self._passing: dict[str, Any] = {}
        self._lasting: dict[str, Any] | None = None  # until the file is first read

    @classmethod
    def of(cls, widget: QObject) -> "DraftStore":
        """Returns the store of the outermost window above a widget."""
        while (parent := widget.parent()) is not None:
            widget = parent
        return widget.findChild(cls, options=_DIRECT) or cls(widget)

    def get(self, key: str, lasting: bool) -> Any:
        """Returns a draft, or None if there is none."""
        return self._drafts(lasting).get(key)

    def put(self, key: str, draft: Any, lasting: bool) -> None:
        """Keeps a draft, or forgets it if it is None."""
        drafts = self._drafts(lasting)
        if drafts.get(key) == draft:
            return
        drafts[key] = draft
        if draft is None:
            del drafts[key]
        if lasting and self._file:
            with suppress(RolecallError):  # it is still kept until Rolecall quits
                save(self._file, msgspec.json.encode(drafts))

    def _drafts(self, lasting: bool) -> dict[str, Any]:
        if not lasting:
            return self._passing
        if self._lasting is None:
            self._lasting = {}
            if self._file:
                with suppress(OSError, *UNREADABLE):
                    self._lasting = msgspec.json.decode(self._file.read_bytes(), type=dict[str, Any])
        return self._lasting
