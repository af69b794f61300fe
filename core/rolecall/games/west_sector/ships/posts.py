"""Posts in a space battle: each of a crew posts their post's action, and the Pilot the ship's tests too."""

from collections.abc import Mapping

from rolecall.fight.posts import Plan
from rolecall.gamekit.choices.choice import AnyChoice
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import PostMove, Slot, kind_of, posted_as
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import checks, crew
from rolecall.games.west_sector.ships.actions import (
    Fire,
)
from rolecall.games.west_sector.ships.choices import CrewChoice
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.games.west_sector.ships.state import SpaceStatus
from rolecall.structs import replace

_REPAIR, _BOOST = ("repair", "fix", "patch", "weld"), ("boost", "reroute", "divert")
# The words that each of a crew's moves needs, and those that name it.
_WORDS: dict[str, tuple[rules.Words, rules.Words]] = {
    "evade": (("evade", "evasive", "jink"), ()),
    "line up": (("line up", "lines up", "lining up"), ()),
    "flee": (("flee", "escape", "run for it", "get away"), ()),
    "boost shield": (_BOOST, ("shield",)),
    "boost gunner": (_BOOST, ("gun",)),
    "repair": (_REPAIR, ()),
    "repair shield": (_REPAIR, ("shield",)),
}
_VERBS = {"fire": (*rules.ATTACK_VERBS, *rules.RANGED_VERBS), "order": ("order", "command", "tell", "shout")}


def move(choice: AnyChoice) -> PostMove:
    key = kind_of(choice.key)[1]
    rank = 1 if key in ("boost gunner", "repair shield") else 2
    return posted_as(choice, *_WORDS.get(key, ((), ())), _VERBS.get(key, ()), rank)


def extras(choices: list[CrewChoice]) -> list[PostMove]:
    """Returns a lone pilot's boosts and repairs, which are posted beside their main move."""
    found = []
    for each in (move(choice) for choice in choices if choice.is_first_of_two):
        needs = tuple(f"{each.needs[0]} {the}{name}" for name in each.names for the in ("", "the "))
        found.append(replace(each, aims="", needs=needs or each.needs))
    return found


def slots(state: State, who: Fighter, choices: list[CrewChoice], plan: Plan, usual: list[Slot]) -> list[Slot]:
    """Returns the rolls of someone aboard, given their `usual` ones.

    Only the Pilot makes the ship's tests.
    """
    taken = [each for key in reversed((plan.move, *plan.extras)) for each in choices if each.key == key]
    found = [*map(_slot, taken), *(each for each in usual if each.purpose not in ("initiative", "defence"))]
    if crew.space(who).post != "Pilot":
        return found
    flying = checks.as_pilot(own_check(who.sheet, "DEX"), crew.vessel(state, who))
    initiative, defence = (
        replace(each, goal=f"needs under DEX {flying.score}", modifiers=_modifiers(state, who, flying))
        for each in usual
        if each.purpose in ("initiative", "defence")
    )
    words = tuple(each for each in defence.words if each != "evade")
    return [initiative, *found, replace(defence, words=words)]


def stations(alone: State, party: Mapping[str, Sheet], character_id: str | None) -> dict[str, State]:
    """Returns a state for each post that the one combatant holds on a ship of the party's, by title."""
    who = alone.combatants[1]
    return {
        f"{member.post} of {called}": _at_post(alone, member, called, vessel)
        for called, vessel in party.items()
        if vessel.ship and who.sheet.is_character
        for member in vessel.ship.crew
        if member.who.is_to(character_id, who.name)
    }


def _at_post(alone: State, member: CrewMember, called: str, vessel: Sheet) -> State:
    """A player may not have their crewmates' sheets, so copies of their own fill the other posts."""
    who = alone.combatants[1]
    ship = replace(who, id=2, name=called, sheet=vessel, status=replace(who.status, space=SpaceStatus()))
    mates = [each for each in ship_of(vessel).crew if each is not member]
    everyone = {ship.id: ship}
    for number, each in ((who.id, member), *enumerate(mates, ship.id + 1)):
        status = replace(who.status, space=SpaceStatus(aboard=ship.id, post=each.post))
        everyone[number] = replace(
            who, id=number, name=who.name if each is member else each.name, status=status
        )
    return replace(alone, combatants=everyone)


def _slot(choice: CrewChoice) -> Slot:
    state, who, kind = choice.state, choice.who, choice.kind
    check = own_check(who.sheet, checks.action_entry(choice.combat.content, kind.title).attribute)
    if kind.post == "Pilot":
        check = checks.as_pilot(check, crew.vessel(state, who))
    purpose, hints = ("attack", rules.ATTACK_WORDS) if kind is Fire else ("test", ("test", "check"))
    return Slot(
        purpose,
        kind.title,
        check.dice,
        (kind.title.lower(),),
        (check.attribute, *hints),
        f"under {check.attribute} {check.score}",
        modifiers=_modifiers(state, who, check),
    )


def _modifiers(state: State, who: Fighter, check: Check) -> tuple[int, ...]:
    """Returns what a player might have added to the die, for any one enemy ship or for none."""
    more = {0}
    for each in crew.enemy_ships(state, who):
        powerful = max(0, checks.hit_dice(state, each) - who.sheet.level)
        more |= {powerful, powerful + (each.sheet.ship.entry.dex_modifier if each.sheet.ship else 0)}
    return tuple(check.modifier + each for each in sorted(more))
