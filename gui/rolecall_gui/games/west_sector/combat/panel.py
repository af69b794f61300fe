"""A West Sector turn: the lane, the Move and the Action, and a form for each kind of action."""

import dataclasses

from rolecall.fight.actions import Action
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import (
    Aid,
    Attack,
    Attempt,
    Heal,
    Hurt,
    Move,
    TakeCover,
    TurnAction,
)
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.games.base import ActionPanel, FightHost
from rolecall_gui.games.common.action_forms import DamageHealingForm, form_tabs
from rolecall_gui.games.west_sector.combat.action_forms import AidForm, AttemptForm, Moment
from rolecall_gui.games.west_sector.combat.attack_form import AttackForm
from rolecall_gui.games.west_sector.combat.conditions_form import EffectsForm
from rolecall_gui.games.west_sector.combat.lane import Lane
from rolecall_gui.widgets.controls import action, check, label
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.text import tooltip, tr


def _budget(actor: Fighter, distances: bool) -> str:
    if helpless := legality.cannot_act(actor):
        return tr("{}: no Move or Action").format(listed(helpless))
    act = tr("Action used") if actor.status.acted else tr("● Action")
    if held := listed(legality.cannot_move(actor)):
        return tr("{}: no Move").format(held) + f"   {act}"
    move = tr("Move used") if actor.status.moved else tr("● Move")
    return f"{move}   {act}" if distances else act


class WestSectorPanel(ActionPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._moment: Moment | None = None
        self.lane = Lane(host)
        self.lane.moved.connect(lambda who, spot: self._do(Move(who=who, spot=spot)))
        self.lane.cover_toggled.connect(lambda who, cover: host.perform(TakeCover(who, cover)))
        action(self, "", lambda: self.lane.step(self.lane.held, -1), "Alt+Left")
        action(self, "", lambda: self.lane.step(self.lane.held, 1), "Alt+Right")
        self.budget = label(look="muted")
        self.cover = check(tr("In &cover"), self._toggle_cover)
        self.then_end = check(tr("Then e&nd the turn"), checked=True)
        self.then_end.setToolTip(tooltip(tr("Untick this to move, or to apply an effect, after the Action.")))
        self.overrule = check(tr("&Overrule"), self._show_forms)
        self.overrule.setToolTip(tooltip(tr("Allow one thing that the rules forbid. The log will say so.")))
        self._turn_only = holder(row((self.budget, 1), self.cover, self.then_end, gap=10))
        self.attack, self.attempt = AttackForm(host, self._do), AttemptForm(host, self._do)
        self.aid, self.effects = AidForm(host, self._do), EffectsForm(host, self._do)
        self.lane.picked.connect(self._aim)
        self.armour = check(tr("Armour absorbs it"), checked=True)
        self.harm = DamageHealingForm(
            host, lambda who, amount: Hurt(who, amount, self.armour.isChecked()), Heal, self.armour
        )
        forms = {
            tr("Attack"): self.attack,
            tr("Test"): self.attempt,
            tr("Aid"): self.aid,
            tr("Effects"): self.effects,
        }
        self.tabs = form_tabs(forms | {tr("Damage"): self.harm})
        self.tabs.setCornerWidget(self.overrule)
        self.setLayout(column(self.lane, self._turn_only, (self.tabs, 1), gap=4))
        self.setFocusProxy(self.attack)

    def display(self, state: State, combat: WestSectorCombat, actor: Fighter | None) -> None:
        was = self._moment
        fresh = not was or (was.state.round, was.actor and was.actor.id) != (state.round, actor and actor.id)
        self._moment = Moment(state, combat, actor, fresh)
        self.lane.setVisible(state.scene.distances)
        self.lane.show_state(state, actor)
        self._turn_only.setVisible(actor is not None)
        self.tabs.setTabEnabled(0, actor is not None)
        if fresh:
            self.overrule.setChecked(False)
            fallen = any(each.sheet.out_of_action for each in state.lineup())
            self.tabs.setCurrentIndex(0 if actor else 2 if fallen else 3 if not state.round else 4)
        if actor:
            self.budget.setText(_budget(actor, state.scene.distances))
            self.cover.setChecked(actor.status.cover)
        self.harm.show_combatants((each, f"{each.sheet.hp}/{each.sheet.max_hp}") for each in state.lineup())
        self._show_forms()

    def stepped(self, action: object) -> None:
        if isinstance(action, Attack):
            self.attack.remember(action)
            self.effects.who.show_value(action.target)
        if isinstance(action, TurnAction):
            self.overrule.setChecked(False)
            self.then_end.setChecked(self.then_end.isChecked() or not isinstance(action, Move))
            rolled = {Attack: self.attack.terms, Attempt: self.attempt.terms, Aid: self.aid.terms}
            if terms := rolled.get(type(action)):
                terms.reset()
            for form in (self.attack, self.attempt, self.aid):
                if action.narration == form.go.narration.value:
                    form.go.narration.clear()

    def _aim(self, who: int) -> None:
        self.attack.aim(who)
        self.effects.who.show_value(who)
        self.harm.who.offer(self.harm.who.entries, who)

    def _show_forms(self) -> None:
        if self._moment:
            moment = dataclasses.replace(self._moment, overruled=self.overrule.isChecked())
            for form in (self.attack, self.attempt, self.aid, self.effects):
                form.show_moment(moment)
            self._moment = dataclasses.replace(moment, fresh=False)

    def _do(self, action: TurnAction) -> None:
        if self._moment:
            ends = self.then_end.isChecked() and legality.finishes_turn(self._moment.state, action)
            self.host.perform(replace(action, overruled=self.overrule.isChecked(), end_turn=ends))

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        return {
            tr("Leave cover") if who.status.cover else tr("Take cover"): TakeCover(
                who.id, not who.status.cover
            )
        }

    def _toggle_cover(self) -> None:
        if self._moment and self._moment.actor:
            self.host.perform(TakeCover(self._moment.actor.id, self.cover.isChecked()))
