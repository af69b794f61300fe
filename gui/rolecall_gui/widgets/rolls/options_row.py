"""The controls for the options of any choice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rolecall.gamekit.choices.choice import ChoiceOption, ChoiceValue, Selection
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tooltip, tr

_Control = DropDown | Number | Field | QCheckBox
_WIDEST = 230  # of a drop-down, however long its titles


class OptionsRow(QWidget):
    """`values` has what the user has set, by key. `added` carries each control as it is made."""

    changed = Signal()
    entered = Signal()
    added = Signal(QWidget)

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, ChoiceValue] = {}
        self._made: dict[tuple[str, str], tuple[QWidget, _Control]] = {}
        self._shown: list[QWidget] = []
        self._flow = Flow()
        self.setLayout(self._flow)

    @property
    def controls(self) -> list[QWidget]:
        """Those on show, in reading order."""
        return [each.focusProxy() or each for each in self._shown]

    def show_options(self, options: Sequence[ChoiceOption], picked: Selection) -> None:
        """Shows the options with their settled values. A control that stays keeps the focus."""
        shown = [self._show(each, picked.values[each.key]) for each in options if each.shown]
        starts = (self._made[each.key, each.label][0] for each in options if each.shown and each.new_line)
        self._flow.line_starts = set(starts)
        if shown != self._shown:
            for each in self._shown:
                self._flow.removeWidget(each)
                each.setVisible(each in shown)
            for each in shown:
                self._flow.addWidget(each)
                each.show()
            self._shown = shown
        self.setVisible(bool(shown))

    def _show(self, option: ChoiceOption, value: ChoiceValue) -> QWidget:
        if (option.key, option.label) not in self._made:
            self._made[option.key, option.label] = self._make(option)
        whole, control = self._made[option.key, option.label]
        with QSignalBlocker(control):
            if isinstance(control, DropDown):
                control.offer({each: tr(title) for each, title in (option.titles or {}).items()})
                control.show_value(value)
            elif isinstance(control, Number):
                control.setRange(option.low, option.high)
                if control.value() != value:
                    control.setValue(int(value))
            elif isinstance(control, Field):
                control.setPlaceholderText(tr(option.caption))
                control.setFixedWidth(control.fontMetrics().horizontalAdvance(control.placeholderText()) + 28)
                if control.value != value:
                    control.setText(str(value))
            else:
                control.setChecked(bool(value))
        return whole

    def _make(self, option: ChoiceOption) -> tuple[QWidget, _Control]:
        name, note = tr(option.label), partial(self._note, option.key)
        whole: QWidget
        control: _Control
        if option.titles is not None:
            whole = control = picker = DropDown(name)
            picker.setMaximumWidth(scaled(_WIDEST))
            picker.changed.connect(lambda: note(picker.value))
        elif isinstance(option.default, bool):
            whole = control = box = check(name)
            box.clicked.connect(lambda: note(box.isChecked()))
        elif isinstance(option.default, int):
            control = number = Number(name, option.low, option.high)
            number.setFixedWidth(scaled(64))
            number.changed.connect(note)
            whole = holder(row(label(tr(option.caption), "muted"), number, gap=5))
            whole.setFocusProxy(number)
        else:
            whole = control = field = Field(name)
            field.textEdited.connect(lambda: note(field.value))
            field.take_enter(self.entered.emit)
        if option.hint:
            control.setToolTip(tooltip(tr(option.hint)))
        whole.setParent(self)
        self.added.emit(control)
        return whole, control

    def _note(self, key: str, value: ChoiceValue) -> None:
        self.values[key] = value
        self.changed.emit()
