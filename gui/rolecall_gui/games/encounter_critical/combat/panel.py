"""An Encounter Critical turn: a form for each kind of action."""

from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, State
from rolecall_gui.games.base import ActionPanel, FightHost
from rolecall_gui.games.common.action_forms import form_tabs
from rolecall_gui.games.encounter_critical.combat.action_forms import ClearingForm, Moment
from rolecall_gui.games.encounter_critical.combat.grapple_forms import GrappleForms
from rolecall_gui.games.encounter_critical.combat.out_of_turn_forms import (
    CheckForm,
    DamageForm,
    EffectsForm,
    SaveForm,
)
from rolecall_gui.games.encounter_critical.combat.round_form import RoundForm
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import column
from rolecall_gui.widgets.text import tr


class EncounterCriticalPanel(ActionPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._turn: object = None
        self.round, self.grapple = RoundForm(host), GrappleForms(host)
        self.check, self.save, self.effects = CheckForm(host), SaveForm(host), EffectsForm(host)
        self.harm = DamageForm(host)
        forms = {
            tr("Round"): self.round,
            tr("Grapple"): self.grapple,
            tr("Check"): self.check,
            tr("Save"): self.save,
        }
        self.tabs = form_tabs(forms | {tr("Effects"): self.effects, tr("Damage"): self.harm})
        again = button(
            tr("Initiative"),
            lambda: host.perform(actions.RollInitiative()),
            "link",
            "dice",
            tr("Roll initiative again"),
        )
        self.tabs.setCornerWidget(again)
        self.setLayout(column(self.tabs))

    def display(self, state: State, combat: EncounterCriticalCombat, actor: Fighter | None) -> None:
        turn = state.round, actor and actor.id
        moment = Moment(state, combat, actor, fresh=turn != self._turn)
        self._turn = turn
        if moment.fresh:
            for each in self.findChildren(ClearingForm):
                each.clear_terms()
        for form in (self.round, self.check, self.save, self.effects, self.harm):
            form.show_moment(moment)
        was_free = self.tabs.isTabEnabled(0)
        grappling = self.grapple.show_moment(moment)
        self.tabs.setEnabled(state.round > 0)
        self.tabs.setTabEnabled(0, actor is not None and not grappling)
        self.tabs.setTabEnabled(1, actor is not None)
        if moment.fresh or was_free == grappling:
            self.tabs.setCurrentWidget(
                self.harm if actor is None else self.grapple if grappling else self.round
            )
        self.setFocusProxy(self.grapple if grappling else self.round)

    def stepped(self, action: object) -> None:
        if isinstance(action, actions.RollRound) and action.target:
            self.round.last[action.who] = action
        for form in self.findChildren(ClearingForm):
            form.stepped(action)
