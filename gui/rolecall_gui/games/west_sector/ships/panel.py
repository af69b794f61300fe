"""A turn in a space battle, and the panel that shows either that or a turn on foot."""

import dataclasses
from typing import Any, cast

from rolecall.fight.actions import Action
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector.combat.actions import TurnAction
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.actions import CrewAction, TakePost
from rolecall.games.west_sector.ships.sheet import POSTS
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, form_tabs
from rolecall_gui.games.common.turn_panel import TurnPanel
from rolecall_gui.games.west_sector.combat.action_forms import AidForm, AttemptForm, Moment
from rolecall_gui.games.west_sector.combat.panel import WestSectorPanel
from rolecall_gui.games.west_sector.ships.crew_form import CrewForm
from rolecall_gui.widgets.controls import check, label
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.text import tr


class SpacePanel(TurnPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._shown: Moment | None = None
        self.station = label(look="muted", wrap=True)
        hint = tr("Allow one thing that the rules forbid. The log will say so")
        self.overrule = check(tr("&Overrule"), self._show_forms, hint=hint)
        self.post, self.attempt, self.aid = (
            CrewForm(host),
            AttemptForm(host, self.completed),
            AidForm(host, self.completed),
        )
        self.tabs = form_tabs({tr("At the post"): self.post, tr("Test"): self.attempt, tr("Aid"): self.aid})
        self.tabs.setFocusProxy(self.post)
        self.lay_out(self.tabs, row((self.station, 1), self.overrule))

    def current_form(self) -> ActionForm[Any]:
        return cast(ActionForm[Any], self.tabs.currentWidget())

    def display(self, state: State, combat: Any, actor: Fighter | None) -> None:
        was = self._shown
        fresh = not was or (was.state.round, was.actor and was.actor.id) != (state.round, actor and actor.id)
        self._shown = Moment(state, combat, actor, fresh)
        fallen = any(each.sheet.out_of_action and not each.left for each in state.lineup())
        for place, applies in enumerate((actor is not None, actor is not None, fallen)):
            self.tabs.setTabVisible(place, applies)
        if fresh:
            self.overrule.setChecked(False)
            self.tabs.setCurrentIndex(0 if actor else 2)
        self.overrule.setVisible(actor is not None)
        self.station.setText(_station(state, actor) if actor else "" if state.round else _briefing(state))
        self._show_forms()
        self.tabs.setVisible(bool(actor or fallen) and self.ability_form.ability is None)

    def stepped(self, action: object) -> None:
        super().stepped(action)
        if isinstance(action, CrewAction | TurnAction | UseAbility):
            self.overrule.setChecked(False)
            for form in (self.post, self.attempt, self.aid):
                form.terms.reset()
                form.go.narration.clear()

    def completed(self, action: TurnAction | UseAbility) -> Action:
        takes_turn = getattr(action, "uses_action", True)
        return replace(action, overruled=self.overrule.isChecked(), end_turn=takes_turn)

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        """Returns each post that is free for them."""
        if self._shown is None:
            return {}
        state, held = self._shown.state, (crew.space(who).aboard, crew.space(who).post)
        return {
            tr("{} of {}").format(tr(post), ship.name): TakePost(who.id, ship.id, post)
            for ship in crew.ships(state)
            for post in POSTS
            if ship.side == who.side and (ship.id, post) != held and not crew.no_room(state, who, ship, post)
        }

    def _show_forms(self) -> None:
        if self._shown:
            moment = dataclasses.replace(self._shown, overruled=self.overrule.isChecked())
            for form in (self.post, self.attempt, self.aid):
                form.show_moment(moment)
            self.show_abilities(moment)
            self._shown = dataclasses.replace(moment, fresh=False)


class PanelWithShips(WestSectorPanel):
    """The panel for a fight on foot, which gives way to a SpacePanel in a space battle."""

    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self.space = SpacePanel(host)
        forms = self.layout()
        assert forms
        self._on_foot, self._in_space = holder(forms), False
        self._foot_actions = self.actions()
        self.setLayout(column(self._on_foot, self.space))
        self.space.hide()

    def display(self, state: State, combat: Any, actor: Fighter | None) -> None:
        self._in_space = crew.is_space_battle(state)
        self._on_foot.setVisible(not self._in_space)
        self.space.setVisible(self._in_space)
        for shortcut in self._foot_actions:
            shortcut.setEnabled(not self._in_space)
        if self._in_space:
            self.space.display(state, combat, actor)
            self.setFocusProxy(self.space)
        else:
            super().display(state, combat, actor)

    def ready_action(self) -> Action | None:
        return self.space.ready_action() if self._in_space else super().ready_action()

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        return self.space.combatant_actions(who) if self._in_space else super().combatant_actions(who)

    def stepped(self, action: object) -> None:
        if self._in_space:
            self.space.stepped(action)
        else:
            super().stepped(action)


def _briefing(state: State) -> str:
    """Returns what the GM should know before a space battle begins."""
    lines = [tr("A space battle. To change someone's post, open their menu in the order of play.")]
    for ship in crew.ships(state):
        if aboard := [f"{each.name} ({tr(crew.space(each).post)})" for each in crew.aboard(state, ship.id)]:
            lines.append(f"{ship.name}: {listed(aboard)}.")
    if ashore := [each.name for each in crew.onlookers(state)]:
        lines.append(tr("Aboard no ship, and so taking no part: {}.").format(listed(ashore)))
    return "\n\n".join(lines)


def _station(state: State, actor: Fighter) -> str:
    """Returns where the actor stands, in a few words."""
    status, vessel = crew.space(actor), crew.vessel(state, actor)
    if ship := actor.sheet.ship:
        return "" if ship.is_crewed else tr("Attack {} of {}").format(status.shots + 1, ship.entry.attacks)
    if not status.aboard:
        return tr("Aboard no ship.")
    where = tr("{} of {}.").format(tr(status.post), vessel.name)
    if crew.is_lone_pilot(state, actor) and not status.operated:
        return tr("{} Alone, so may boost or repair first.").format(where)
    return where
