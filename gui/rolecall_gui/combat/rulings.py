"""The last step's results, each of which the GM can override, and any question that it raised."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rolecall.fight.context import Rulings
from rolecall.fight.events import Outcome
from rolecall.fight.steps import Step
from rolecall_gui.widgets.controls import Choice, Number, button, label
from rolecall_gui.widgets.layout import Card, clear, column, row
from rolecall_gui.widgets.text import tr


class RulingsCard(QWidget):
    """A question never blocks play: taking another step leaves the result as it stands."""

    def __init__(self, override: Callable[[Rulings], object]) -> None:
        super().__init__()
        self._override = override
        self._questions, self._grid = column(gap=4), QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 1)
        self.setLayout(column(self._questions, Card(tr("Override the last result"), self._grid), gap=4))

    def show_step(self, step: Step | None) -> None:
        calls = step.outcomes if step else []
        self.setVisible(bool(calls))
        clear(self._questions)
        clear(self._grid)
        for call in calls:
            if call.ask:
                yes = button(tr("Confirm"), partial(self._override, {call.key: "yes"}), "primary")
                no = button(tr("Wave off"), partial(self._override, {call.key: "no"}))
                self._questions.addWidget(
                    Card("", label(call.ask, wrap=True), row(None, no, yes), look="callout")
                )
        for place, call in enumerate(call for call in calls if not call.ask):
            self._grid.addWidget(label(call.label, "small", wrap=True), place, 0)
            self._grid.addWidget(self._control(call), place, 1)

    def _control(self, call: Outcome) -> QWidget:
        if call.choices:
            choice = Choice(call.label, call.choices)
            choice.show_value(call.value)
            choice.changed.connect(lambda: self._rule(call, choice.value))
            return choice
        number = Number(call.label, 0, 9999, int(call.value))
        number.changed.connect(partial(self._rule, call))
        return number

    def _rule(self, call: Outcome, value: str | int) -> None:
        if value != call.value:
            self._override({call.key: value})
