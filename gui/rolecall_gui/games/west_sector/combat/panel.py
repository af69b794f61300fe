"""A West Sector turn: the lane, the Move and the Action, and a form for each kind of action."""

import dataclasses
from typing import cast

from rolecall.fight.actions import Action, Several
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import (
    Aid,
    Attack,
    Attempt,
    Exchange,
    Move,
    ShakeOff,
    TakeCover,
    TurnAction,
)
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.structs import replace
from rolecall.text import listed, percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import form_tabs
from rolecall_gui.games.common.turn_panel import TurnPanel
from rolecall_gui.games.west_sector.combat.action_forms import AidForm, AttemptForm, Moment, TurnActionForm
from rolecall_gui.games.west_sector.combat.attack_form import AttackForm
from rolecall_gui.games.west_sector.combat.lane import Lane
from rolecall_gui.games.west_sector.combat.technique_forms import DuelForm, SaberFormPicker, technique_actions
from rolecall_gui.widgets.controls import action, button, check, label
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.text import caption, tr


def _budget(actor: Fighter, distances: bool) -> str:
    if helpless := legality.cannot_act(actor):
        return tr("{}: no Move or Action").format(listed(helpless))
    act = tr("Action used") if actor.status.acted else tr("● Action")
    if held := listed(legality.cannot_move(actor)):
        return tr("{}: no Move").format(held) + f"   {act}"
    move = tr("Move used") if actor.status.moved else tr("● Move")
    return f"{move}   {act}" if distances else act


def _stance(actor: Fighter | None) -> tuple[str, bool] | None:
    """Returns their form and whether they are duelling. A change in either picks the tab again."""
    return (actor.status.form, actor.status.duel is not None) if actor else None


class WestSectorPanel(TurnPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._shown: Moment | None = None
        self.lane = Lane(host)
        self.lane.moved.connect(lambda who, spot: self._do(Move(who=who, spot=spot)))
        self.lane.cover_toggled.connect(lambda who, cover: host.perform(TakeCover(who, cover)))
        action(self, "", lambda: self.lane.step(self.lane.held, -1), "Alt+Left")
        action(self, "", lambda: self.lane.step(self.lane.held, 1), "Alt+Right")
        self.budget = label(look="muted")
        self.struggle = button(
            "", self._struggle, "link", hint=tr("Spend the Action on the test that ends it")
        )
        self.cover = check(tr("In &cover"), self._toggle_cover)
        hint = tr("Untick this to move, or to apply an effect, after the Action")
        self.then_end = check(tr("Then e&nd the turn"), checked=True, hint=hint)
        hint = tr("Allow one thing that the rules forbid. The log will say so")
        self.overrule = check(tr("&Overrule"), self._show_forms, hint=hint)
        ticks = row((self.budget, 1), self.struggle, self.cover, self.then_end, self.overrule, gap=10)
        self._turn_only = holder(ticks)
        self.attack, self.attempt = AttackForm(host, self.completed), AttemptForm(host, self.completed)
        self.aid = AidForm(host, self.completed)
        self.lane.picked.connect(self._aim)
        self.lane.spot_picked.connect(self._pick_spot)
        self.saber_form, self.duel = SaberFormPicker(host, self.completed), DuelForm(host, self.completed)
        forms = {tr("Attack"): self.attack, tr("Test"): self.attempt, tr("Aid"): self.aid}
        forms |= {tr("Form"): self.saber_form, tr("Duel"): self.duel}
        self._forms = list(forms.values())
        self.tabs = form_tabs(forms)
        self.tabs.setFocusProxy(self.attack)
        self.lay_out(self.tabs, self.lane, self._turn_only)

    def current_form(self) -> TurnActionForm:
        return cast(TurnActionForm, self.tabs.currentWidget())

    def display(self, state: State, combat: WestSectorCombat, actor: Fighter | None) -> None:
        was = self._shown
        fresh = not was or (was.state.round, was.actor and was.actor.id) != (state.round, actor and actor.id)
        self._shown = Moment(state, combat, actor, fresh)
        self.lane.setVisible(state.scene.distances)
        self.lane.show_state(state, actor)
        self._turn_only.setVisible(actor is not None)
        fallen = any(each.sheet.out_of_action and not each.left for each in state.lineup())
        techniques = SaberFormPicker.applies(actor), DuelForm.applies(state, actor)
        for place, applies in enumerate((actor is not None, actor is not None, fallen, *techniques)):
            self.tabs.setTabVisible(place, applies)
        if fresh:
            self.overrule.setChecked(False)
        if fresh or (was and _stance(was.actor) != _stance(actor)):
            usual = self.duel if actor and actor.status.duel else self.attack
            self.tabs.setCurrentWidget(usual if actor else self.aid)
            self.tabs.setFocusProxy(usual)
        if actor:
            self.budget.setText(_budget(actor, state.scene.distances))
            self.cover.setChecked(actor.status.cover)
        self._show_forms()
        self.tabs.setVisible(bool(actor or fallen) and self.ability_form.ability is None)

    def stepped(self, action: object) -> None:
        super().stepped(action)
        if isinstance(action, Several):
            for each in action.actions:
                self.stepped(each)
        if isinstance(action, Attack):
            self.attack.remember(action)
        if isinstance(action, TurnAction | UseAbility):
            self.overrule.setChecked(False)
            rolled = {Attack: self.attack.terms, Attempt: self.attempt.terms, Aid: self.aid.terms}
            rolled[Exchange] = self.duel.terms
            if terms := rolled.get(type(action)):
                terms.reset()
            for form in self._forms:
                if action.narration == form.go.narration.value:
                    form.go.narration.clear()

    def completed(self, action: TurnAction | UseAbility) -> Action:
        finishes = isinstance(action, UseAbility) or (
            self._shown and legality.finishes_turn(self._shown.state, action)
        )
        ends = self.then_end.isChecked() and bool(finishes)
        return replace(action, overruled=self.overrule.isChecked(), end_turn=ends)

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        cover = tr("Leave cover") if who.status.cover else tr("Take cover")
        techniques = technique_actions(self._shown.state, who) if self._shown else {}
        return {cover: TakeCover(who.id, not who.status.cover), **techniques}

    def _aim(self, who: int) -> None:
        form = self.ability_form
        if form.ability:
            form.targets.select((who,))
        else:
            self.attack.aim(who)
        self.setFocus()

    def _pick_spot(self, everyone: list[int]) -> None:
        """Aims an ability at a spot or, with none picked, selects everyone there."""
        if self.ability_form.ability and everyone:
            self._aim(everyone[0])
        else:
            self.host.select(everyone)

    def _show_forms(self) -> None:
        if self._shown:
            moment = dataclasses.replace(self._shown, overruled=self.overrule.isChecked())
            for form in self._forms:
                form.show_moment(moment)
            self.show_abilities(moment)
            self._shown = dataclasses.replace(moment, fresh=False)
            self._show_struggle()

    def _shake_off(self) -> ShakeOff | None:
        """Returns the actor's first allowed test against an effect that takes an Action to end."""
        if not (self._shown and (actor := self._shown.actor)):
            return None
        names = (each.name for each in actor.sheet.effects if legality.can_shake_off(actor, each.name))
        tries = (ShakeOff(who=actor.id, effect=name) for name in names)
        return next((each for each in tries if self._shown.overruled or not self._shown.reason(each)), None)

    def _show_struggle(self) -> None:
        shake = self._shake_off()
        self.struggle.setVisible(shake is not None)
        if shake and self._shown and (actor := self._shown.actor):
            test = next(each.test for each in actor.sheet.effects if each.name == shake.effect)
            chance = if_odds(self.host.rules(), f" ({percent(own_check(actor.sheet, test).odds()['pass'])})")
            self.struggle.setText(caption(tr("Shake off {}").format(shake.effect) + chance))
            self.struggle.setAccessibleName(tr("Shake off {}").format(shake.effect))

    def _struggle(self) -> None:
        if shake := self._shake_off():
            self._do(shake)

    def _do(self, action: TurnAction) -> None:
        self.host.perform(self.completed(action))

    def _toggle_cover(self) -> None:
        if self._shown and self._shown.actor:
            self.host.perform(TakeCover(self._shown.actor.id, self.cover.isChecked()))
