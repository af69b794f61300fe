"""An Encounter Critical turn: a form for each kind of action."""

import dataclasses
from typing import cast

from rolecall.fight.actions import Action
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, State, grappling, immobilized
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import form_tabs
from rolecall_gui.games.common.turn_panel import TurnPanel
from rolecall_gui.games.encounter_critical.combat.action_forms import ClearingForm, Moment
from rolecall_gui.games.encounter_critical.combat.grapple_forms import GrappleForms
from rolecall_gui.games.encounter_critical.combat.out_of_turn_forms import CheckForm, SaveForm
from rolecall_gui.games.encounter_critical.combat.round_form import RoundForm
from rolecall_gui.widgets.text import tr


class EncounterCriticalPanel(TurnPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._turn: object = None
        self._state: State | None = None
        self.round, self.grapple = RoundForm(host), GrappleForms(host)
        self.check, self.save = CheckForm(host), SaveForm(host)
        self.tabs = form_tabs(
            {
                tr("Round"): self.round,
                tr("Grapple"): self.grapple,
                tr("Check"): self.check,
                tr("Save"): self.save,
            }
        )
        self.lay_out(self.tabs)

    def current_form(self) -> ClearingForm:
        shown = self.tabs.currentWidget()
        return cast(ClearingForm, self.grapple.currentWidget() if shown is self.grapple else shown)

    def display(self, state: State, combat: EncounterCriticalCombat, actor: Fighter | None) -> None:
        turn = state.round, actor and actor.id
        moment = Moment(state, combat, actor, fresh=turn != self._turn)
        self._turn, self._state = turn, state
        if moment.fresh:
            for each in self.findChildren(ClearingForm):
                each.clear_terms()
        for form in (self.round, self.check, self.save):
            form.show_moment(moment)
        was_free = self.tabs.isTabEnabled(0)
        in_grapple = self.grapple.show_moment(moment)
        self.tabs.setTabEnabled(0, not in_grapple)
        if moment.fresh or was_free == in_grapple:
            self.tabs.setCurrentWidget(self.grapple if in_grapple else self.round)
        self.tabs.setFocusProxy(self.grapple if in_grapple else self.round)
        self.show_abilities(dataclasses.replace(moment, actor=None) if in_grapple else moment)
        self.tabs.setVisible(actor is not None and self.ability_form.ability is None)

    def stepped(self, action: object) -> None:
        super().stepped(action)
        if isinstance(action, actions.RollRound) and action.target:
            self.round.last[action.who] = action
        for form in self.findChildren(ClearingForm):
            form.stepped(action)

    def fight_actions(self) -> dict[str, Action]:
        return {tr("Roll initiative again"): actions.RollInitiative()}

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        offered: dict[str, Action] = {
            tr("Give back the {}").format(weapon): actions.RecoverWeapon(who.id, weapon, free=True)
            for weapon in who.status.dropped
        }
        if self._state and (foe := grappling(self._state, who)):
            if immobilized(who):
                offered[tr("Release the hold on them")] = actions.Release(foe.id)
            else:
                offered[tr("End the grapple")] = actions.LeaveGrapple(who.id, agreed=True)
        return offered
