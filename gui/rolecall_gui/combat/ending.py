"""Ends a fight: fates, the game's aftermath, and what that will change on the roster."""

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import GivenDice
from rolecall.fight.actions import Finish
from rolecall.fight.steps import Step
from rolecall_gui.combat.controller import FightController
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import Choice, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, column, holder, row, scrolling
from rolecall_gui.widgets.text import tr


class EndingDialog(Form):
    def __init__(self, parent: QWidget, controller: FightController) -> None:
        self._controller = controller
        combat, state = controller.fight.record.combat, controller.state
        self.fates: dict[int, Choice] = {}
        fates = column()
        for loser in combat.losers(state) if combat.fates else ():
            name = tr("Fate of {}").format(loser.name)
            fate = self.fates[loser.id] = Choice(name, {each: each for each in combat.fates})
            fate.setEditable(True)
            fate.setCompleter(None)  # type: ignore[arg-type]
            fate.setInsertPolicy(Choice.InsertPolicy.NoInsert)
            fate.currentTextChanged.connect(self._preview)
            fates.addLayout(row((label(loser.name, wrap=True), 1), (fate, 1)))
        fates.addStretch(1)
        self.aftermath = GAME_UIS[controller.fight.game.id].aftermath()
        self.aftermath.changed.connect(self._preview)
        self.changes = ChangesView()
        asked = column(self.aftermath)
        if self.fates:
            lead = label(tr("The winners decide. Pick a fate, or type one."), "muted")
            asked.insertWidget(0, Card(tr("Fates"), lead, (scrolling(holder(fates)), 1)), 1)
        body = row((Card(tr("What changes on the roster"), self.changes), 1), gap=12)
        if self.fates or self.aftermath.layout():
            body.insertLayout(0, asked, 1)
        super().__init__(parent, combat.verdict(state), tr("End the fight"), self._end, (body, 1))
        self.confirm.setDefault(False)  # one Enter too many, after the last blow, must not settle the fates
        self.resize(820 if body.count() > 1 else 560, 480)
        self._preview()

    def _finish(self) -> Step:
        fates = {who: fate.currentText() for who, fate in self.fates.items()}
        return self._controller.fight.record.plan(Finish(fates, self.aftermath.value()), GivenDice())

    def _preview(self) -> None:
        consequences = self._controller.fight.consequences(self._finish())
        self.changes.show_changes([(each.before.name, each.changes) for each in consequences])

    def _end(self) -> None:
        self._controller.fight.end(self._finish())
