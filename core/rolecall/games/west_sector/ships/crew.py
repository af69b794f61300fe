"""Who is aboard which ship in a fight, and at which post."""

from typing import Any

from rolecall.fight.events import Changed, Ordered, SceneChanged
from rolecall.games.west_sector.combat.state import Context, Fighter, State
from rolecall.games.west_sector.ships import facts
from rolecall.games.west_sector.ships.sheet import POSTS, Post
from rolecall.games.west_sector.ships.shipyard import post_limit, ship_of
from rolecall.games.west_sector.ships.state import SpaceStatus
from rolecall.structs import replace, with_fields

_ASHORE = SpaceStatus()


def space(who: Fighter) -> SpaceStatus:
    """Returns someone's status in a space battle, which is all defaults in any other fight."""
    return who.status.space or _ASHORE


def mark(context: Context, who: int, **fields: Any) -> None:
    """Changes some fields of someone's status in a space battle."""
    status = context[who].status
    context.set_status(who, replace(status, space=with_fields(status.space or _ASHORE, fields)))


def is_space_battle(state: State) -> bool:
    """Whether there were ships on two sides before the fight began."""
    if not state.round and len({each.side for each in ships(state)}) > 1:
        return True
    return any(each.status.space for each in state.combatants.values())


def is_flying(who: Fighter) -> bool:
    """Whether this is a ship that is still in one piece. A crewed one is, though it drifts."""
    ship = who.sheet.ship
    return ship is not None and (ship.ship_die > 0 or (ship.is_crewed and not space(who).wrecked))


def ships(state: State) -> list[Fighter]:
    """Returns the ships that are still in the fight."""
    return [each for each in state.combatants.values() if not each.left and is_flying(each)]


def enemy_ships(state: State, of: Fighter) -> list[Fighter]:
    return [each for each in ships(state) if each.side != of.side]


def vessel(state: State, who: Fighter) -> Fighter:
    """Returns the ship that someone is aboard. For a ship, or someone with none, it returns them."""
    return state.combatants[space(who).aboard or who.id]


def aboard(state: State, ship: int) -> list[Fighter]:
    """Returns everyone aboard, including those who are Out of Action."""
    return [each for each in state.combatants.values() if space(each).aboard == ship and not each.left]


def able_crew(state: State, ship: int) -> list[Fighter]:
    return [each for each in aboard(state, ship) if each.sheet.hp]


def pilot(state: State, ship: int) -> Fighter | None:
    return next((each for each in able_crew(state, ship) if space(each).post == "Pilot"), None)


def is_lone_pilot(state: State, who: Fighter) -> bool:
    """Whether they are the Pilot, with nobody else aboard who can act."""
    return space(who).post == "Pilot" and len(able_crew(state, space(who).aboard)) == 1


def no_room(state: State, who: Fighter, ship: Fighter, post: Post) -> str:
    """Returns why someone can't take a post, or "". One whose holder is Out of Action is free."""
    if not (ship.sheet.ship and ship.sheet.ship.is_crewed and is_flying(ship)) or ship.left:
        return f"{ship.name} takes no crew."
    if not who.sheet.is_character:
        return f"{who.name} has no attributes to test."
    others, design = [each for each in aboard(state, ship.id) if each.id != who.id], ship.sheet.ship
    if len(others) >= design.entry.occupants:
        return f"{ship.name} is full."
    if sum(space(each).post == post and each.sheet.hp > 0 for each in others) >= design.places(post):
        return f"{post_limit(design, post)}."
    return ""


def board(context: Context, who: int, ship: int, post: Post) -> None:
    """Puts someone at a post, and in their place in the order of play."""
    mark(context, who, aboard=ship, post=post)
    context.set_status(who, replace(context[who].status, band=context[ship].status.band))
    if context[who].left or context[who].side != context[ship].side:
        context.emit(Changed(who, {"left": False, "side": context[ship].side}))
    context.report(facts.Boarded(who, ship, post))
    earlier = POSTS[: POSTS.index(post) + 1]
    ahead = {ship, *(each.id for each in aboard(context.state, ship) if space(each).post in earlier)}
    order = [each for each in context.state.order if each != who]
    order.insert(1 + max(place for place, each in enumerate(order) if each in ahead), who)
    context.emit(Ordered(tuple(order)))


def muster(context: Context) -> bool:
    """Seats every crew if this is a space battle, and returns whether it is.

    Each ship takes those whom its sheet names, and then the other characters on its side as passengers,
    while it has room.
    """
    if not is_space_battle(context.state):
        return False
    if context.state.scene.distances:
        context.emit(SceneChanged({"distances": False}))
    fleet = ships(context.state)
    for ship in fleet:
        mark(context, ship.id)
        for member in ship_of(ship.sheet).crew:
            for each in _waiting(context.state, ship):
                if member.who.is_to(each.character_id, each.name) and not no_room(
                    context.state, each, ship, member.post
                ):
                    board(context, each.id, ship.id, member.post)
    for ship in fleet:
        for each in _waiting(context.state, ship):
            if not no_room(context.state, each, ship, "Passenger"):
                board(context, each.id, ship.id, "Passenger")
    return True


def onlookers(state: State) -> list[Fighter]:
    """Returns those with no part to play: people with no ship in a space battle, or else the ships."""
    present = (each for each in state.combatants.values() if not each.left)
    if is_space_battle(state):
        return [each for each in present if not each.status.space and not each.sheet.ship]
    return [each for each in present if each.sheet.ship]


def is_mismatch(state: State) -> bool:
    """Whether ships on one side face only people on foot, so that no fight is left without them."""
    present = [each for each in state.combatants.values() if not each.left]
    on_foot = {each.side for each in present if not each.sheet.ship}
    return len(on_foot) < 2 <= len({each.side for each in present}) and not is_space_battle(state)


def stand_aside(context: Context, group: list[Fighter]) -> None:
    if group:
        context.report(facts.SatOut(tuple(each.id for each in group), is_space_battle(context.state)))
    for each in group:
        context.emit(Changed(each.id, {"left": True}))


def _waiting(state: State, ship: Fighter) -> list[Fighter]:
    """Returns the characters on a crewed ship's side who are aboard nothing yet."""
    everyone = state.combatants.values() if ship_of(ship.sheet).is_crewed else ()
    return [
        each
        for each in everyone
        if each.side == ship.side and each.sheet.is_character and not each.left and not each.status.space
    ]
