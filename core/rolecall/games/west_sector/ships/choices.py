"""What each of a crew can choose to do at their post."""

from collections.abc import Iterator
from typing import Any

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection
from rolecall.games.west_sector.checks import Check
from rolecall.games.west_sector.combat.attacks import strike_odds
from rolecall.games.west_sector.combat.choices.base import WestSectorChoice, adjustment_options, adjustments
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.ships import checks, crew, legality
from rolecall.games.west_sector.ships.actions import (
    Boost,
    CrewAction,
    Evade,
    Fire,
    Flee,
    LineUp,
    Order,
    Repair,
    TakePost,
)
from rolecall.games.west_sector.ships.description import shield_words
from rolecall.games.west_sector.ships.sheet import POSTS
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import replace
from rolecall.text import listed

# Each action at a post, by its key: its title, its kind, and the field that holds its target.
_ACTIONS: dict[str, tuple[str, type[CrewAction], str]] = {
    "fire": ("Fire", Fire, "target"),
    "order": ("Give an order", Order, "member"),
    "evade": ("Evade", Evade, ""),
    "line up": ("Line up", LineUp, ""),
    "flee": ("Flee", Flee, ""),
    "boost shield": ("Boost the shield", Boost, ""),
    "boost gunner": ("Boost a Gunner", Boost, "gunner"),
    "repair": ("Repair the ship", Repair, ""),
    "repair shield": ("Repair the shield", Repair, ""),
}


class CrewChoice(WestSectorChoice):
    verb, is_usual = "Roll it", True

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, key: str) -> None:
        title, self.kind, self._aimed_by = _ACTIONS[key]
        super().__init__(combat, state, who, f"ship:{key}", title)
        if self._aimed_by:
            self.aims, self.picks = "foe" if self.kind is Fire else "friend", "one"
        text = checks.action_entry(combat.content, self.kind.title).text
        self.about = text and f"{text}."
        self.is_first_of_two = self.kind in (Boost, Repair) and crew.is_lone_pilot(state, who)
        self.can_be_posted = not self.is_first_of_two  # which is posted beside the main move
        shielded = ship_of(crew.vessel(state, who).sheet).entry.shield_die > 0
        self.applies = bool(self.targets()) if self._aimed_by else shielded or "shield" not in key

    def action(self, picked: Selection) -> CrewAction:
        own: dict[str, Any] = {self._aimed_by: picked.target} if self._aimed_by else {}
        if self.key == "ship:repair shield":
            own["shield"] = True
        return self.kind(who=self.who.id, terms=adjustments(picked), overruled=picked.overruled, **own)

    def actions(self, picked: Selection) -> list[Action]:
        return [self.action(picked)]

    def targets(self) -> list[Fighter]:
        state, ship = self.state, crew.vessel(self.state, self.who)
        if self.kind is Fire:
            return crew.enemy_ships(state, ship)
        mates = crew.able_crew(state, ship.id) if self._aimed_by else []
        if self.kind is Order:
            return [each for each in reversed(mates) if each.id != self.who.id]
        return [each for each in mates if legality.is_theirs(state, each, Fire)]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        return adjustment_options()

    def test(self, picked: Selection) -> Check | None:
        return checks.action_check(self.state, self.action(picked), self.combat.content)

    def chance(self, picked: Selection) -> float | None:
        return sum(strike_odds(self.test(picked))[:2]) if self.kind is Fire else super().chance(picked)

    def target_note(self, picked: Selection) -> str:
        return "" if self.kind is Fire else crew.space(self.state.combatants[picked.target]).post

    def outlook(self, picked: Selection) -> Outlook:
        usual = super().outlook(picked)
        if self.kind is not Fire:
            return replace(usual, working=f"{self.about} {usual.working}") if self.aims else usual
        (two, one, none), working = strike_odds(self.test(picked)), usual.working
        if self.who.sheet.ship:
            pilot = crew.pilot(self.state, picked.target)
            working = f"{pilot.name} defends: {working}" if pilot else "It has no Pilot, so this is a hit."
        if shield := shield_words(ship_of(self.state.combatants[picked.target].sheet)):
            working += f" A hit meets its {shield}."
        colour = "harm" if self.who.sheet.ship else "good"
        return Outlook((("Hit", one, colour), ("Two hits", two, "ruling"), ("Miss", none, "faint")), working)


def at_post(combat: WestSectorCombat, state: State, who: Fighter) -> list[CrewChoice]:
    """Returns the choices of someone's post. An enemy ship only fires, and a crewed one does nothing."""
    if who.sheet.ship:
        return [] if who.sheet.ship.is_crewed else [CrewChoice(combat, state, who, "fire")]
    theirs = (key for key, (_, kind, _) in _ACTIONS.items() if legality.is_theirs(state, who, kind))
    return [CrewChoice(combat, state, who, key) for key in theirs] if crew.space(who).aboard else []


def free_posts(state: State, who: Fighter) -> dict[str, Action]:
    """Returns the action that takes each post that is free for them, by title."""
    held = crew.space(who).aboard, crew.space(who).post
    return {
        f"{post} of {ship.name}": TakePost(who.id, ship.id, post)
        for ship in crew.ships(state)
        for post in POSTS
        if ship.side == who.side and (ship.id, post) != held and not crew.no_room(state, who, ship, post)
    }


def briefing(state: State) -> str:
    """Returns what the GM should know before a space battle begins."""
    lines = ["A space battle. To change someone's post, open their menu in the order of play."]
    for ship in crew.ships(state):
        if aboard := [f"{each.name} ({crew.space(each).post})" for each in crew.aboard(state, ship.id)]:
            lines.append(f"{ship.name}: {listed(aboard)}.")
    if ashore := [each.name for each in crew.onlookers(state)]:
        lines.append(f"Aboard no ship, and so taking no part: {listed(ashore)}.")
    return "\n\n".join(lines)


def station(state: State, actor: Fighter) -> str:
    """Returns where the actor stands, in a few words."""
    status, vessel = crew.space(actor), crew.vessel(state, actor)
    if ship := actor.sheet.ship:
        return "" if ship.is_crewed else f"Attack {status.shots + 1} of {ship.entry.attacks}"
    if not status.aboard:
        return "Aboard no ship."
    alone = crew.is_lone_pilot(state, actor) and not status.operated
    return f"{status.post} of {vessel.name}." + (" Alone, so may boost or repair first." if alone else "")
