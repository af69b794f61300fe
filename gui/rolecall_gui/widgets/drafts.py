"""Keeps what was entered in a dialog that is closed unfinished, and puts it back next time.

Text fields, numbers, drop-downs and ticks are read without being told. A widget that holds more than such
controls show, such as rolls or a line-up, is `Drafted`. A draft that outlasts a restart is plain JSON, and
any other may hold records too.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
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
from rolecall.model import Character

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_LEFT_OUT = "leftOutOfDrafts"
_PASSES = 3  # over a form's controls, since entering one may change or replace others
_MOST_KEPT = 100  # drafts of each kind. Nothing else clears away those whose subject has gone


@runtime_checkable
class Drafted(Protocol):
    """A widget that makes its own part of a draft. The controls inside it are not read."""

    def draft(self) -> Any:
        """Returns what has been entered."""

    def show_draft(self, draft: Any) -> None:
        """Puts back what `draft` returned, perhaps in an earlier run and with other records about."""


@runtime_checkable
class _HasSubject(Protocol):
    subject: str


@runtime_checkable
class _ShowsSheet(Protocol):
    character: Character | None
    game_id: str


def subject_of(widget: QWidget | None) -> str:
    """Returns what the work in a widget is for: the sheet that it is part of, or its window's `subject`."""
    while widget is not None:
        if isinstance(widget, _ShowsSheet) and widget.character:
            return f"{widget.character.id}/{widget.game_id}"
        if isinstance(widget, _HasSubject):
            return widget.subject
        widget = widget.parentWidget()
    return ""


def to_plain(value: object) -> Any:
    """Returns records, or collections of them, as JSON values."""
    return msgspec.to_builtins(value, str_keys=True)


def from_plain(plain: Any, kind: type[T]) -> T:
    """Returns the records that `to_plain` was given."""
    return msgspec.convert(plain, kind, str_keys=True)


def left_out_of_drafts(widget: W) -> W:
    """Marks a control that is no part of the work, such as a search or a setting that saves itself."""
    widget.setProperty(_LEFT_OUT, True)
    return widget


def told_apart(names: Iterable[str]) -> list[str]:
    """Returns the names, with a number after each that repeats an earlier one."""
    unique, seen = [], Counter[str]()
    for name in names:
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return unique


def read_controls(holder: QWidget) -> dict[str, Any]:
    """Returns the value of each control inside `holder`, under its accessible name."""
    return {name: _value(control) for name, control in _named_controls(holder).items()}


def fill_controls(holder: QWidget, values: dict[str, Any]) -> None:
    """Enters what `read_controls` returned, as the user would, so that whatever follows from it follows.

    Drop-downs go first, since picking from one may replace other controls.
    """
    for _ in range(_PASSES):
        choices = {name for name, each in _named_controls(holder).items() if isinstance(each, QComboBox)}
        for name in sorted(values, key=lambda name: name not in choices):
            control = _named_controls(holder).get(name)
            if control is not None and _value(control) != values[name]:
                _enter(control, values[name])
        if read_controls(holder) == values:
            return


def _named_controls(holder: QWidget) -> dict[str, QWidget]:
    controls = list(_controls(holder))
    names = told_apart(each.accessibleName() or type(each).__name__ for each in controls)
    return dict(zip(names, controls, strict=True))


def _controls(holder: QWidget) -> Iterator[QWidget]:
    for each in holder.findChildren(QWidget, options=_DIRECT):
        if each.isWindow() or each.property(_LEFT_OUT):
            continue
        if isinstance(each, QSpinBox | QComboBox | Drafted):
            yield each
        elif isinstance(each, QLineEdit | QPlainTextEdit):
            if not each.isReadOnly():
                yield each
        elif isinstance(each, QAbstractButton):
            if each.isCheckable():
                yield each
        elif not isinstance(each, QAbstractItemView):
            yield from _controls(each)


def _titles(choice: QComboBox) -> list[str]:
    return told_apart(map(choice.itemText, range(choice.count())))


def _value(control: QWidget) -> Any:
    match control:
        case Drafted():
            return control.draft()
        case QSpinBox():
            return control.value()
        case QComboBox() if control.isEditable() or control.currentIndex() < 0:
            return control.currentText()
        case QComboBox():
            return _titles(control)[control.currentIndex()]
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
        case QComboBox() if control.isEditable():
            control.setEditText(value)
        case QComboBox() if value in (titles := _titles(control)):
            control.setCurrentIndex(titles.index(value))
            control.activated.emit(control.currentIndex())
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
        from rolecall.exchange.files import save

        drafts = self._drafts(lasting)
        if drafts.pop(key, None) is None and draft is None:
            return
        if draft is not None:
            drafts[key] = draft
        for oldest in list(drafts)[:-_MOST_KEPT]:
            del drafts[oldest]
        if lasting and self._file:
            with suppress(RolecallError):  # it is still kept until Rolecall quits
                save(self._file, json.dumps(drafts).encode())

    def _drafts(self, lasting: bool) -> dict[str, Any]:
        if not lasting:
            return self._passing
        if self._lasting is None:
            self._lasting = {}
            if self._file:
                with suppress(OSError, msgspec.MsgspecError, *UNREADABLE):
                    self._lasting = msgspec.convert(json.loads(self._file.read_bytes()), dict[str, Any])
        return self._lasting
