"""A dialog for a roll that changes a sheet, such as gaining a level. It stays open to show the dice."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.rolls.roll_log import RollLog, result_lines
from rolecall_gui.widgets.text import tr


class RollDialog(Dialog):
    """Rolls `rule` once, stores the sheet that it returns, and shows the dice."""

    def __init__(
        self,
        view: SheetView[Any, Any],
        title: str,
        lead: str,
        rule: Callable[[Any, Dice], tuple[Any, Result]],
        *choices: QWidget,
    ) -> None:
        title = f"{name}: {title}" if (name := view.host.name()) else title
        super().__init__(view, title)
        self._view, self._rule, self._choices = view, rule, choices
        self.roller = view.host.roller.twin()
        self.rolls = RollLog(tr("Rolls"), tr("The rolls show here."))
        self._roll = button(tr("&Roll"), lambda: self.roller.run(self._job), "primary", "dice")
        self._close = button(tr("Close"), self.reject)
        bottom = row(self.roller.switch, None, self._close, self._roll)
        top = label(title, "subtitle", wrap=True), label(lead, "muted", wrap=True)
        self.setLayout(
            column(*top, *choices, (Card("", self.rolls), 1), self.roller, bottom, margin=18, gap=10)
        )
        self._roll.setDefault(True)
        resize_for_text(self, 480, 560)

    def _job(self, dice: Dice) -> None:
        sheet, result = self._rule(self._view.sheet, dice)
        self._view.host.play(lambda *_: (sheet, result))
        self.forget_draft()
        self.rolls.add(result_lines(result))
        for done in (self._roll, self.roller.switch, *self._choices):
            done.setEnabled(False)
        self._close.setDefault(True)
        self._close.setFocus()
