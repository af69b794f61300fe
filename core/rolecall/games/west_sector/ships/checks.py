"""The tests of a space battle. The rules, the odds and the forecast all take them from here."""

from rolecall.games.west_sector.checks import Adjustments, Check, own_check, with_foe_modifiers
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.actions import CrewAction, Fire, Flee
from rolecall.games.west_sector.ships.sheet import ShipActionEntry
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import replace


def action_entry(content: Content, title: str) -> ShipActionEntry:
    """Returns the pack's entry for one of a crew's actions. One that it lacks tests DEX."""
    return next((each for each in content.ship_actions if each.name == title), ShipActionEntry(name=title))


def hit_dice(state: State, ship: Fighter) -> int:
    """Returns what counts for Powerful Foes: an enemy ship's HD, or else its Pilot's level."""
    pilot = crew.pilot(state, ship.id)
    return ship_of(ship.sheet).entry.hd or (pilot.sheet.level if pilot else 0)


def as_pilot(check: Check, ship: Fighter) -> Check:
    """Takes the ship's DEX modifier off the die."""
    return check.plus("ship's DEX modifier", -ship_of(ship.sheet).entry.dex_modifier)


def action_check(state: State, action: CrewAction, content: Content) -> Check | None:
    """Returns an action's test. An enemy ship's shot is the Pilot's defence, or None with no Pilot."""
    who = state.combatants[action.who]
    ship, attribute = crew.vessel(state, who), action_entry(content, action.title).attribute
    if isinstance(action, Fire):
        target = state.combatants[action.target]
        if who is ship:
            return _defence(state, ship, target, action.terms)
        return _shot(
            state, who, target, own_check(who.sheet, attribute, action.terms, hit_dice(state, target))
        )
    pursuers = crew.enemy_ships(state, ship) if isinstance(action, Flee) else []
    highest = max((hit_dice(state, each) for each in pursuers), default=0)
    check = own_check(who.sheet, attribute, action.terms, highest)
    return as_pilot(check, ship) if action.post == "Pilot" else check


def _shot(state: State, gunner: Fighter, target: Fighter, check: Check) -> Check:
    check = _against(check.plus("target's DEX modifier", ship_of(target.sheet).entry.dex_modifier), target)
    if crew.space(gunner).boosted:
        check = check.helped("boosted")
    if crew.space(crew.vessel(state, gunner)).lined_up:
        check = check.helped("lined up")
    if crew.space(target).evading:
        check = check.hindered("target is evading")
    return replace(check, critical=1)


def _defence(state: State, attacker: Fighter, target: Fighter, terms: Adjustments) -> Check | None:
    if (pilot := crew.pilot(state, target.id)) is None:
        return None
    check = _against(
        as_pilot(own_check(pilot.sheet, "DEX", terms, hit_dice(state, attacker)), target), attacker
    )
    return replace(check.helped("evading") if crew.space(target).evading else check, critical=20)


def _against(check: Check, ship: Fighter) -> Check:
    """Counts the conditions that the GM has put on the other ship."""
    exposed = (f"foe is {each.name}" for each in ship.sheet.effects if each.entry.exposed)
    return with_foe_modifiers(check, ship.sheet).helped(*exposed)
