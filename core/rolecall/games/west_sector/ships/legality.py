"""What the rules forbid in a space battle. Each answer is the reason, or "" where the action is allowed."""

from rolecall.gamekit.legality import why_helpless
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.actions import (
    Boost,
    CrewAction,
    Fire,
    Order,
    Repair,
    mate_of,
)
from rolecall.games.west_sector.ships.shipyard import ship_of


def impossible(state: State, action: CrewAction) -> str:
    """Returns why the action makes no sense, so that not even the GM can allow it."""
    who = state.combatants[action.who]
    ship = crew.vessel(state, who)
    if ship.sheet.ship is None:
        return f"{who.name} is not aboard a ship."
    if who is ship and (ship.sheet.ship.is_crewed or not isinstance(action, Fire)):
        return f"{who.name} needs a crew for that."
    if isinstance(action, Fire):
        target = state.combatants[action.target]
        return "" if crew.is_flying(target) and not target.left and target is not ship else _no_target(target)
    helped = mate_of(action)
    if (helped or isinstance(action, Order)) and all(
        each.id != helped for each in crew.able_crew(state, ship.id)
    ):
        return f"That needs one of {ship.name}'s crew."
    return ""


def forbidden(state: State, action: CrewAction, acting: int | None) -> str:
    """Returns why the action is not allowed, or "". `acting` is whose turn it is."""
    who = state.combatants[action.who]
    if reason := impossible(state, action):
        return reason
    if who.id != acting:
        return f"It is not {who.name}'s turn."
    if reason := why_helpless(who):
        return reason
    if who.status.acted:
        return f"{who.name} has used their Action."
    ship = crew.vessel(state, who)
    if not ship_of(ship.sheet).ship_die and not isinstance(action, Repair):
        return f"{ship.name} is drifting, and can only Repair."
    if who is not ship and not is_theirs(state, who, type(action)):
        return f"{action.title} is the {action.post}'s action."
    if crew.space(who).operated and isinstance(action, Boost | Repair):
        return f"{who.name} has already boosted or repaired this turn."
    return _pointless(state, who, ship, action)


def is_theirs(state: State, who: Fighter, kind: type[CrewAction]) -> bool:
    """Whether an action belongs to someone's post. A lone pilot has every post's but the Commander's."""
    return kind.post in (None, crew.space(who).post) or (kind is not Order and crew.is_lone_pilot(state, who))


def _no_target(target: Fighter) -> str:
    return f"{target.name} can't be fired at."


def _pointless(state: State, who: Fighter, vessel: Fighter, action: CrewAction) -> str:
    """Returns why the action has nothing to work on."""
    ship, name = ship_of(vessel.sheet), vessel.name
    match action:
        case Fire(target=target) if state.combatants[target].side == who.side:
            return f"{state.combatants[target].name} is on {who.name}'s side."
        case Order(member=member) if member == who.id:
            return "An order is for someone else."
        case Boost(gunner=0) if not ship.shield_die:
            return f"{name} has no shield left to boost."
        case Boost(gunner=0) if ship.shield_die == ship.entry.shield_die:
            return f"{name}'s shield is at its full size."
        case Boost(gunner=gunner) if gunner and not is_theirs(state, state.combatants[gunner], Fire):
            return f"{state.combatants[gunner].name} is not a Gunner."
        case Repair() if crew.space(vessel).repaired:
            return f"{name} has had its one repair of this fight."
        case Repair(shield=True) if not ship.ship_die:
            return f"{name} is drifting, so the Ship die comes first."
        case Repair(shield=True) if ship.shield_die or not ship.entry.shield_die:
            return f"{name} has not lost a shield."
        case Repair(shield=False) if ship.ship_die == ship.entry.ship_die:
            return f"{name}'s Ship die is at its full size."
    return ""
