"""How a space battle is played in a forecast: each post does what helps most."""

from collections.abc import Callable, Iterator

from rolecall.fight.actions import Action, EndTurn
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.ships import crew, legality
from rolecall.games.west_sector.ships.actions import Boost, CrewAction, Evade, Fire, LineUp, Order, Repair
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import replace

STATEMENT = (
    " In space, Gunners fire, Commanders order a Gunner, and Operators mend shields and then boost a Gunner."
    " Pilots evade when they face more shots than they have, and otherwise line up. A ship is lost with its "
    "Ship die."
)


def choose(state: State, actor: Fighter, target: Callable[[list[Fighter]], Fighter]) -> Action:
    """Returns the action of someone in space. `target` picks one of the enemy's ships."""
    foes = crew.enemy_ships(state, actor)
    for action in _by_preference(state, actor, foes) if foes else ():
        if not legality.forbidden(state, action, actor.id):
            return replace(action, target=target(foes).id) if isinstance(action, Fire) else action
    return EndTurn()


def _by_preference(state: State, actor: Fighter, foes: list[Fighter]) -> Iterator[CrewAction]:
    """Yields everything worth doing, best first, whatever their post. The rules say which are theirs."""
    who, fire = actor.id, Fire(who=actor.id, target=foes[0].id)
    if actor.sheet.ship or crew.space(actor).post == "Gunner":
        yield fire
    vessel = crew.vessel(state, actor)
    if actor is vessel:
        return
    ship, mates = ship_of(vessel.sheet), crew.able_crew(state, vessel.id)
    gunners = [each for each in mates if legality.is_theirs(state, each, Fire) and each.id not in state.acted]
    yield from (Order(who=who, member=each.id) for each in gunners[:1])
    yield Boost(who=who)
    # The fight's one repair is worth most on the Ship die, whose larger sizes last longest.
    repairs = [Repair(who=who), *([Repair(who=who, shield=True)] if ship.entry.ship_die <= 4 else [])]
    is_at_the_helm = crew.space(actor).post == "Pilot" and len(mates) > 1
    yield from () if is_at_the_helm else repairs
    yield from (Boost(who=who, gunner=each.id) for each in reversed(gunners) if not crew.space(each).boosted)
    yield fire
    shots_at_us = sum(ship_of(each.sheet).entry.attacks or 1 for each in foes)
    yield (
        LineUp(who=who) if len(gunners) > shots_at_us and not crew.space(vessel).lined_up else Evade(who=who)
    )
    yield from (Order(who=who, member=each.id) for each in mates if crew.space(each).post == "Pilot")
    yield from repairs
