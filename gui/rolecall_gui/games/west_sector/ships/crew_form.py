"""The form for a turn in a space battle: every action of the actor's post, with its odds."""

import dataclasses

from rolecall.games.west_sector.combat.state import State
from rolecall.games.west_sector.ships import checks, crew, legality
from rolecall.games.west_sector.ships.actions import Boost, CrewAction, Fire, Order, Repair
from rolecall.games.west_sector.ships.description import shield_words
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, entry_for
from rolecall_gui.games.west_sector.combat.action_forms import Moment
from rolecall_gui.games.west_sector.controls import AdjustmentsRow
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import tooltip, tr


class CrewForm(ActionForm[Moment]):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host, tr("&Roll it"))
        self.choices = Picker(tr("Actions at this post"), lines=1, empty=tr("Nobody aboard can act."))
        self.terms, self.odds = AdjustmentsRow(), OddsBar(host.rules)
        self.effect, self.working = label(wrap=True), label(look="muted", wrap=True)
        self.choices.changed.connect(self._show_odds)
        self.terms.changed.connect(self._show_odds)
        self.choices.chosen.connect(self.go.button.click)
        parts = (self.choices, 1), self.effect, row(self.terms, None), self.odds, self.working, self.go
        self.setLayout(column(*parts, gap=6))
        self.setFocusProxy(self.choices)

    def show_moment(self, moment: Moment) -> None:
        moved_on = not hasattr(self, "moment") or self.moment.state is not moment.state
        self.moment = moment
        offered = legality.choices(moment.state, moment.actor) if moment.actor else []
        allowed = [each for each in offered if not moment.reason(each)]
        kept = self.choices.value
        if moved_on and (moment.fresh or kept not in allowed):
            kept = next(iter(allowed or offered), None)
        self.choices.offer([self._item(each, each in allowed) for each in offered], select=kept)
        self._show_odds()

    def action(self) -> CrewAction | None:
        chosen: CrewAction | None = self.choices.value
        return chosen and replace(chosen, terms=self.terms.value, overruled=self.moment.overruled)

    def _item(self, action: CrewAction, allowed: bool) -> PickerItem:
        state, title = self.moment.state, _title(self.moment.state, action)
        test = checks.action_check(state, action, self.moment.combat.content)
        chance = (
            test.odds()["pass"] if test and not isinstance(action, Fire) else sum(checks.hit_odds(test)[:2])
        )
        aside = if_odds(self.host.rules(), percent(chance))
        if isinstance(action, Fire):
            target = entry_for(self.host, state.combatants[action.target], aside, dim=not allowed)
            shield = shield_words(ship_of(state.combatants[action.target].sheet))
            dice = ", ".join(filter(None, (target.health.text if target.health else "", shield)))
            return dataclasses.replace(
                target,
                value=action,
                text=title,
                health=None,
                note=", ".join(filter(None, (dice, target.note))),
            )
        return PickerItem(action, title, "", aside, tooltip(self.moment.reason(action)), not allowed)

    def _show_odds(self) -> None:
        if not hasattr(self, "moment"):
            return
        self.check_action()
        if (action := self.action()) is None:
            self.odds.show_odds()
            self.effect.clear()
            self.working.clear()
            return
        state, content = self.moment.state, self.moment.combat.content
        test, text = (
            checks.action_check(state, action, content),
            checks.action_entry(content, action.title).text,
        )
        if isinstance(action, Fire):
            two, one, none = checks.hit_odds(test)
            colour = "good" if self.host.is_friend(state.combatants[action.who]) else "harm"
            self.odds.show_odds(
                (tr("Hit"), one, colour), (tr("Two hits"), two, "ruling"), (tr("Miss"), none, "faint")
            )
            if state.combatants[action.who].sheet.ship:
                pilot = crew.pilot(state, action.target)
                text = (
                    tr("{} defends").format(pilot.name) if pilot else tr("It has no Pilot, so this is a hit")
                )
        elif test:
            chances = test.odds()
            self.odds.show_odds(
                (tr("Success"), chances["pass"], "good"), (tr("Failure"), chances["fail"], "harm")
            )
        self.effect.setText(text and f"{text}.")
        self.working.setText(f"{test.words}." if test else "")


def _title(state: State, action: CrewAction) -> str:
    match action:
        case Fire(target=target):
            return tr("Fire at {}").format(state.combatants[target].name)
        case Order(member=member):
            mate = state.combatants[member]
            return tr("Order {} ({})").format(mate.name, tr(crew.space(mate).post))
        case Boost(gunner=0):
            return tr("Boost the shield")
        case Boost(gunner=gunner):
            return tr("Boost {}'s guns").format(state.combatants[gunner].name)
        case Repair(shield=shield):
            return tr("Repair the shield") if shield else tr("Repair the ship")
    return tr(action.title)
