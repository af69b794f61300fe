"""A combatant's sheet, open beside the fight. Every edit and roll on it is a step in the log."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.fight.actions import Amend
from rolecall_gui.combat.controller import FightController
from rolecall_gui.games.registry import sheet_view
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Scroller, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class CombatantDialog(Dialog):
    keeps_draft = False

    def __init__(self, parent: QWidget, controller: FightController, who: int) -> None:
        name = controller.state.combatants[who].name
        super().__init__(parent, name)
        self.subject = f"{controller.fight.row.id}/{who}"
        self._controller, self._who, self._game = controller, who, controller.fight.game
        self.roller = controller.new_roller()
        self.view = sheet_view(self._game, SheetHost(self._edit, self._play, self.roller, lambda: name))
        lead = label(tr("The fight's own copy. Edits here go in the log, and can be undone."), "muted", True)
        top = row(
            (label(name, "subtitle", wrap=True), 1), self.roller.switch, button(tr("Close"), self.close)
        )
        self.setLayout(
            column(top, lead, self.roller, (Scroller(holder(column(self.view, None))), 1), margin=14)
        )
        resize_for_text(self, max(660, self.view.minimumSizeHint().width() + 48), 600)
        controller.changed.connect(self._refresh)
        self._refresh()

    @property
    def _sheet(self) -> Any:
        return self._controller.state.combatants[self._who].sheet

    def _refresh(self) -> None:
        if self._who in self._controller.state.combatants and self._controller.running:
            self.view.display(self._sheet, self._controller.fight.rules)
        else:
            self.close()

    def _amend(self, sheet: Any, result: Result | None = None) -> None:
        sheet = self._game.tidy(sheet)
        if result or sheet != self._sheet:
            self._controller.perform(
                Amend(self._who, sheet, tuple(self._game.changes(self._sheet, sheet)), result)
            )
        self._refresh()

    def _edit(self, _: str, change: Callable[[Any], Any]) -> None:
        with reporting(self):
            self._amend(change(self._sheet))

    def _play(self, rule: Callable[[Any, Dice], tuple[Any, Result]]) -> None:
        self.roller.run(lambda dice: self._amend(*rule(self._sheet, dice)))
