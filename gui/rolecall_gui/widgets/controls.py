"""The standard controls, set up for plain text, accessible names and the theme.

A `look` is the name of a style in `style.qss`, such as "muted" or "primary".
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QCompleter,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)

from rolecall.text import one_line
from rolecall_gui import theme
from rolecall_gui.widgets.text import tooltip

_FOR_ALT = "Ctrl+Shift+"


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    """Returns a label that shows its text as plain text, never as HTML."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if look == "heading" else text)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # or one long word would widen the whole window
    return made


def show_text(target: QLabel, text: str) -> None:
    """Sets a label's text, and hides the label if the text is empty."""
    target.setText(text)
    target.setVisible(bool(text))


def restyle(widget: QWidget, look: str) -> None:
    """Changes the look of a widget that may already be on screen."""
    widget.setProperty("look", look)
    widget.setStyleSheet("/**/")  # Qt does not notice the property by itself


def button(
    text: str, slot: Callable[[], object], look: str = "", icon: str = "", hint: str = ""
) -> QPushButton:
    """Returns a button that calls `slot`. `hint` is its tooltip, and names it if it has no text."""
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.setAccessibleName(text.replace("&", "") or hint)
    if icon:
        made.setIcon(theme.icon(icon, "#ffffff" if look == "primary" else ""))
    made.clicked.connect(lambda: slot())
    _add_shortcut(made)
    set_hint(made, hint)
    return made


def action_button(shown: QAction) -> QToolButton:
    """Returns a button for an action, which follows its icon, tooltip and state."""
    made = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setDefaultAction(shown)
    made.setAccessibleName(shown.iconText())
    return made


class _DoubleClickFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


def without_double_click(control: QPushButton) -> QPushButton:
    """Makes a double-click count as one click, and returns the button.

    It is for a button such as Delete, whose second click would go to whatever is selected next.
    """
    control.installEventFilter(_DoubleClickFilter(control))
    return control


def _add_shortcut(control: QAbstractButton) -> None:
    """Makes Ctrl+Shift with the control's underlined letter press it, since macOS has no Alt for that."""
    if letter := re.search(r"&(\w)", control.text().replace("&&", "")):
        QShortcut(QKeySequence(_FOR_ALT + letter[1].upper()), control).activated.connect(control.click)


def set_hint(control: QAbstractButton, hint: str) -> None:
    """Sets the control's tooltip to `hint`, followed by its shortcut if it has one."""
    if "&" in control.text() and (shortcut := control.findChild(QShortcut)):
        keys = shortcut.key().toString(QKeySequence.SequenceFormat.NativeText)
        hint = f"{hint} ({keys})" if hint else keys
    control.setToolTip(tooltip(hint))


def action(
    owner: QWidget,
    text: str,
    slot: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    icon: str = "",
    local: bool = False,
) -> QAction:
    """Adds an action to `owner` and returns it. A `local` shortcut works only while `owner` has the focus.

    A shortcut with Alt also works with Ctrl+Shift in its place.
    """
    made = QAction(text, owner)
    if not isinstance(keys, str):
        made.setShortcuts(keys)
    elif keys.startswith("Alt+"):
        made.setShortcuts([QKeySequence(keys), QKeySequence(keys.replace("Alt+", _FOR_ALT))])
    else:
        made.setShortcut(QKeySequence(keys))
    if local:
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    if icon:
        made.setIcon(theme.icon(icon))
    made.triggered.connect(lambda: slot())
    owner.addAction(made)
    return made


def check(
    text: str, slot: Callable[[], object] | None = None, checked: bool = False, hint: str = ""
) -> QCheckBox:
    """Returns a check box that calls `slot` when the user toggles it. `hint` is its tooltip."""
    made = QCheckBox(text)
    made.setAccessibleName(text.replace("&", ""))
    made.setChecked(checked)
    _add_shortcut(made)
    set_hint(made, hint)
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def suggest(field: QLineEdit, words: Iterable[str]) -> None:
    """Makes the field offer `words` as completions, in any letter case."""
    completer = QCompleter(list(words), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    if popup := completer.popup():
        popup.setProperty("look", "popup")
    field.setCompleter(completer)


def is_undo_for_window(event: QEvent, is_typing: bool) -> bool:
    """Whether a field is being offered Undo or Redo, which are the window's unless typing is under way."""
    if is_typing or event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class Field(QLineEdit):
    """A one-line text field. `committed` fires when the user has edited it and leaves or presses Enter."""

    committed = Signal(str)

    def __init__(self, name: str, placeholder: str = "", look: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setProperty("look", look)
        self.editingFinished.connect(self.commit)
        self._enter: Callable[[], object] | None = None

    def take_enter(self, slot: Callable[[], object]) -> None:
        """Makes Enter call `slot`, and not press the dialog's default button."""
        self._enter = slot

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._enter and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter()
        else:
            super().keyPressEvent(event)

    @property
    def value(self) -> str:
        return one_line(self.text())

    def clear(self) -> None:
        """Empties the field for good. Qt's own `clear` would let Ctrl+Z bring the text back."""
        self.setText("")

    def commit(self) -> None:
        """Emits `committed` if the user has changed the text."""
        if self.isModified():
            self.setModified(False)
            self.committed.emit(self.value)

    def show_value(self, text: str) -> None:
        """Sets the text, unless the user is in the middle of editing it."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class CommandField(Field):
    """A field whose text is acted on at Enter, and stays there to be used again."""

    def event(self, event: QEvent) -> bool:
        return not is_undo_for_window(event, self.isModified() or self.isRedoAvailable()) and super().event(
            event
        )

    def keep_for_next_time(self) -> None:
        """Selects text that has just been acted on. Undo then takes back the act, and not the typing."""
        self.setText(self.text())
        self.selectAll()


def search_field(name: str) -> Field:
    """Returns a field with a search icon and a clear button."""
    field = Field(name)
    field.setClearButtonEnabled(True)
    field.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return field


class Number(QSpinBox):
    """A spin box. `changed` fires when the user changes the value, but not for `show_value`."""

    changed = Signal(int)

    def __init__(self, name: str, low: int, high: int, value: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self.changed)

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling down a sheet must not edit it


class DropDown(QComboBox):
    """A drop-down of values and their titles. `changed` fires when the user picks one.

    The values are kept in Python, since Qt changes the type of some item data.
    """

    changed = Signal()

    def __init__(self, name: str, choices: Mapping[Any, str] | None = None, look: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(60)
        self.setMaxVisibleItems(16)
        self._choices: list[tuple[Any, str]] = []
        self.offer(choices or {})
        self.activated.connect(self.changed)

    @property
    def value(self) -> Any:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def offer(self, choices: Mapping[Any, str]) -> None:
        """Replaces the choices, and keeps the current value selected if it is among them."""
        if list(choices.items()) != self._choices:
            kept = self.value
            self._choices = list(choices.items())
            self.clear()
            self.addItems(list(choices.values()))
            self.show_value(kept)

    def show_value(self, value: object) -> None:
        """Selects `value` if it is among the choices, without firing `changed`."""
        for place, (each, _) in enumerate(self._choices):
            if each == value:
                self.setCurrentIndex(place)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down a sheet must not edit it

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Ends a title that is too long with an ellipsis, where Qt would cut through a letter."""
        super().initStyleOption(option)
        style = self.style()
        room = style.subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room.width()
        )


def narrow_choice(name: str, letters: int = 10) -> DropDown:
    """Returns a drop-down that asks for room for so many letters, however long its titles are."""
    made = DropDown(name)
    made.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(letters)
    return made


def text_area(name: str, placeholder: str = "", read_only: bool = False) -> QPlainTextEdit:
    """Returns a field of several lines, which Tab leaves."""
    made = QPlainTextEdit()
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    made.setTabChangesFocus(True)
    made.setReadOnly(read_only)
    return made


def pop_up_under(menu: QMenu, control: QWidget) -> None:
    menu.popup(control.mapToGlobal(control.rect().bottomLeft()))
