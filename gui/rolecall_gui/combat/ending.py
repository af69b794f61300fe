"""The page that ends a fight: fates, recovery rolls and rewards, beside what they change on the roster."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Finish
from rolecall.fight.events import LogLine
from rolecall.fight.state import AnyCombatant
from rolecall.fight.steps import Step
from rolecall.library.fighting import fight_rewards
from rolecall.library.fighting.fight_rewards import Rewards
from rolecall.model import Character
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.rewards import RewardsCard
from rolecall_gui.games.registry import game_ui
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import DropDown, button, check, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import ColumnScroller, resize_for_text
from rolecall_gui.widgets.layout import Card, Scroller, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tooltip, tr


class EndingDialog(Form):
    """Gathers everything that follows a fight. Nothing is stored until it is confirmed."""

    def __init__(self, parent: QWidget, controller: FightController) -> None:
        self._controller = controller
        self._recovery: Step | None = None
        self.fates: dict[int, DropDown] = {}
        self.keeps: dict[int, QCheckBox] = {}
        self.changes, self.roller = ChangesView(), controller.new_roller()
        self.aftermath = game_ui(controller.fight.game).aftermath()
        self.rewards = RewardsCard(controller)
        self.aftermath.changed.connect(self._preview)
        self.rewards.changed.connect(self._preview)
        fates, recovery = self._fates_card(), self._recovery_card()
        middle = column(recovery, self.aftermath, self.rewards, None, gap=10)
        changes = Card(tr("What changes on the roster"), self.changes)
        body = row((fates, 4), (ColumnScroller(holder(middle)), 5), (changes, 4), gap=12)
        verdict = controller.combat.verdict(controller.state)
        super().__init__(parent, verdict, tr("End the fight"), self._end, (body, 1))
        fates.setVisible(bool(self.fates or self.keeps))
        recovery.setVisible(bool(self._owing))
        self.aftermath.setVisible(self.aftermath.layout() is not None)
        self.rewards.setVisible(bool(self.rewards.earners))
        self.confirm.setDefault(False)  # one Enter too many, after the last blow, must not settle the fates
        resize_for_text(self, 1200 if self.fates or self.keeps else 860, 560)
        self._show_recovery(None)

    def draft(self) -> dict[str, Any]:
        rolled_in = self._controller.state if self._recovery else None
        return {"controls": super().draft(), "recovery": self._recovery, "rolled in": rolled_in}

    def show_draft(self, draft: dict[str, Any]) -> None:
        """The recovery rolls come back only while the fight stands as it did when they were made."""
        self.roller.cancel()
        super().show_draft(draft["controls"])
        self._show_recovery(draft["recovery"] if draft["rolled in"] == self._controller.state else None)

    def _fates_card(self) -> Card:
        """Returns a row for each loser whose fate is to be decided, and for each foe who could be kept."""
        combat, state = self._controller.combat, self._controller.state
        losers = {each.id for each in combat.losers(state)} if combat.fates else set()
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setColumnStretch(0, 1)
        everyone = [each for each in state.combatants.values() if each.id in losers or not each.character_id]
        for place, each in enumerate(everyone):
            grid.addWidget(label(each.name, wrap=True), place, 0)
            health = self._controller.fight.game.health(each.sheet).text
            cell = self._fate_choice(each) if each.id in losers else label(each.fate or health, "muted")
            grid.addWidget(cell, place, 1)
            if not each.character_id:
                keep = self.keeps[each.id] = check(tr("Keep"), self._preview)
                keep.setAccessibleName(tr("Keep {}").format(each.name))
                keep.setToolTip(tooltip(tr("Adds them to the roster as an NPC, at {}.").format(health)))
                grid.addWidget(keep, place, 2)
        leads = (
            tr("Pick each loser's fate, or type one.") if self.fates else "",
            tr("A foe whom you keep becomes an NPC, with their wounds.") if self.keeps else "",
        )
        lead = label(" ".join(filter(None, leads)), "muted", wrap=True)
        return Card(tr("Fates"), lead, (Scroller(holder(column(grid, None))), 1))

    def _fate_choice(self, loser: AnyCombatant) -> DropDown:
        fates = {each: each for each in self._controller.combat.fates}
        fate = self.fates[loser.id] = DropDown(tr("Fate of {}").format(loser.name), fates)
        fate.setEditable(True)
        fate.setCompleter(None)  # type: ignore[arg-type]
        fate.setInsertPolicy(DropDown.InsertPolicy.NoInsert)
        fate.currentTextChanged.connect(self._preview)
        return fate

    def _recovery_card(self) -> Card:
        fight, everyone = self._controller.fight, self._controller.state.combatants
        self._owing = [everyone[who].name for who in fight_rewards.recoveries(fight.game, fight.record)]
        self.recovered = label(wrap=True)
        self._roll = button(tr("Roll recovery"), lambda: self.roller.run(self._recover), icon="dice")
        return Card(tr("Recovery"), self.recovered, row(self._roll, self.roller.switch, None), self.roller)

    def _recover(self, dice: Dice) -> None:
        fight = self._controller.fight
        self._show_recovery(fight_rewards.plan_recovery(fight.game, fight.record, dice))

    def _show_recovery(self, recovery: Step | None) -> None:
        self._recovery = recovery
        if recovery:
            logged = (each for each in recovery.events if isinstance(each, LogLine))
            lines = [each for each in logged if not each.title and each.tone != "ruling"]
            self.recovered.setText("\n".join(filter(None, map(_words, lines))))
        else:
            words = tr("Still to roll: {}. Roll now, or later from the sheet.")
            self.recovered.setText(words.format(listed(self._owing)))
        self._roll.setText(tr("Roll again") if recovery else tr("Roll recovery"))
        self._roll.setAccessibleName(self._roll.text())
        self._preview()

    def _decided(self) -> tuple[Step, Rewards]:
        """Returns the fight's last step and its rewards, as they are now entered."""
        fates = {who: fate.currentText() for who, fate in self.fates.items()}
        finish = Finish(fates, self.aftermath.value())
        kept = tuple(who for who, keep in self.keeps.items() if keep.isChecked())
        step = fight_rewards.plan_finish(self._controller.fight.record, finish, self._recovery)
        return step, replace(self.rewards.value, kept=kept)

    def _preview(self) -> None:
        fight = self._controller.fight
        with reporting(self):
            decided = self._decided()
            changes = [(each.before.name, each.changes) for each in fight.consequences(*decided)]
            shared = fight_rewards.party_events(fight.game, decided[1])
            changes += [(each.who, [each.what[:1].upper() + each.what[1:]]) for each in shared]
            self.changes.show_changes(changes + [self._joins(each) for each in fight.new_npcs(*decided)])

    def _joins(self, npc: Character) -> tuple[str, list[str]]:
        game = self._controller.fight.game
        state = tr("dead") if npc.state == "dead" else game.health(npc.sheets[game.id]).text
        return npc.name, [tr("Joins as an NPC: {}").format(state)]

    def _end(self) -> None:
        if self.roller.isVisible():
            raise RolecallError(tr("Finish the recovery roll first, or cancel it."))
        self.rewards.loot.finish_editing()
        self._controller.fight.end(*self._decided())


def _words(line: LogLine) -> str:
    """Returns a line of the log as text, or its rolls if it has none."""
    return line.text or ", ".join(f"{roll.label}: {roll.total}" for roll in line.rolls)
