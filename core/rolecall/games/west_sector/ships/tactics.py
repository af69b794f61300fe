"""How a space battle is played in a forecast."""

from collections.abc import Callable

from rolecall.fight.actions import Action, EndTurn
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.ships import crew, legality
from rolecall.games.west_sector.ships.actions import Boost, Fire
from rolecall.games.west_sector.ships.shipyard import ship_of

STATEMENT = " In space, guns fire and worn shields are boosted, and a ship is lost with its Ship die."


def choose(state: State, actor: Fighter, target: Callable[[list[Fighter]], Fighter]) -> Action:
    """Returns the action of someone in space. `target` picks one of the enemy's ships."""
    ship = ship_of(crew.vessel(state, actor).sheet)
    is_worn = 0 < ship.shield_die < ship.entry.shield_die
    if is_worn and not legality.forbidden(state, boost := Boost(who=actor.id), actor.id):
        return boost
    foes = crew.enemy_ships(state, actor)
    if not foes or legality.forbidden(state, Fire(who=actor.id, target=foes[0].id), actor.id):
        return EndTurn()
    return Fire(who=actor.id, target=target(foes).id)
