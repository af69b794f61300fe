"""The last step's results, each of which the GM can override."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rolecall.fight.events import Called
from rolecall.fight.play import Rulings
from rolecall.fight.record import Step
from rolecall_gui.widgets.controls import Choice, Number, label
from rolecall_gui.widgets.layout import Card, clear
from rolecall_gui.widgets.text import tr


class RulingsCard(Card):
    def __init__(self, override: Callable[[Rulings], object]) -> None:
        super().__init__(tr("Override the last result"))
        self._override = override
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, 1)
        self.body.addLayout(self._grid)

    def show_step(self, step: Step | None) -> None:
        calls = step.calls if step and step.action is not None else []
        self.setVisible(bool(calls))
        clear(self._grid)
        for place, call in enumerate(calls):
            self._grid.addWidget(label(call.label, "muted"), place // 2, place % 2 * 2)
            self._grid.addWidget(self._control(call), place // 2, place % 2 * 2 + 1)

    def _control(self, call: Called) -> QWidget:
        if call.choices:
            choice = Choice(call.label, call.choices)
            choice.show_value(call.value)
            choice.changed.connect(lambda: self._rule(call, choice.value))
            return choice
        number = Number(call.label, 0, 9999, int(call.value))
        number.changed.connect(partial(self._rule, call))
        return number

    def _rule(self, call: Called, value: str | int) -> None:
        if value != call.value:
            self._override({call.key: value})
