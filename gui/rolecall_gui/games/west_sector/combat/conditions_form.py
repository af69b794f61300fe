"""Applies and ends status effects in a fight."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import Afflict, Lift, ShakeOff, TurnAction
from rolecall.games.west_sector.description import ending
from rolecall.games.west_sector.sheet import Effect, Sheet
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.west_sector.combat.action_forms import Moment
from rolecall_gui.games.west_sector.controls import EffectForm
from rolecall_gui.widgets.controls import Choice, button
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tooltip, tr


class EffectsForm(QWidget):
    def __init__(self, host: FightHost, do: Callable[[TurnAction], object]) -> None:
        super().__init__()
        self._host = host
        self._moment: Moment
        self.who, self.effect = Choice(tr("Who gets it")), EffectForm(host.rules().content)
        self.active = Picker(tr("Effects in play"), empty=tr("No effects in play."))
        self.active.changed.connect(self._enable)
        apply = button(
            tr("&Apply"), lambda: host.perform(Afflict(self.who.value, self.effect.value)), "primary"
        )
        self.end = button(tr("End it"), lambda: host.perform(Lift(*self.active.value)))
        self.shake = button(tr("Test, as an Action"), lambda: do(self._shake_off()))
        giving = column(headed(tr("Give"), self.who), self.effect, None, apply, gap=6)
        self.setLayout(
            row(
                (giving, 1),
                (column((headed(tr("In play"), self.active), 1), row(self.shake, self.end)), 1),
                gap=12,
            )
        )

    def show_moment(self, moment: Moment) -> None:
        self._moment = moment
        present = [
            each
            for each in moment.state.lineup()
            if not each.left and (each.sheet.hp or each.sheet.out_of_action)
        ]
        self.who.offer({each.id: each.name for each in present})
        entries = [
            PickerItem(
                (each.id, effect.name),
                each.name,
                f"{effect.name} {ending(effect, each.sheet, effect.name in each.status.fresh)}",
                self._chance_to_end(effect, each.sheet),
            )
            for each in present
            for effect in each.sheet.effects
        ]
        own = [
            entry.value
            for entry in entries
            if moment.fresh and moment.actor and entry.value[0] == moment.actor.id
        ]
        self.active.offer(entries, own[0] if own else None)
        self._enable()

    def _chance_to_end(self, effect: Effect, sheet: Sheet) -> str:
        if effect.test not in sheet.scores:
            return ""
        chance = own_check(sheet, effect.test).odds()["pass"]
        return if_odds(self._host.rules(), tr("{} to end").format(percent(chance)))

    def _shake_off(self) -> ShakeOff:
        who, effect = self.active.value
        return ShakeOff(who=who, effect=effect)

    def _enable(self) -> None:
        self.end.setEnabled(self.active.value is not None)
        reason, testable = "", False
        if self.active.value:
            action = self._shake_off()
            testable = legality.can_shake_off(self._moment.state.combatants[action.who], action.effect)
            reason = self._moment.reason(action)
        self.shake.setVisible(testable)
        self.shake.setEnabled(self._moment.overruled or not reason)
        self.shake.setToolTip(tooltip(reason))
