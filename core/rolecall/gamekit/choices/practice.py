"""A fight of one sheet against a plain foe, so that the fight's rules can be run outside any real one."""

from msgspec import Struct

from rolecall.fight.engine import AnyCombat
from rolecall.fight.state import AnyState, Combatant, FightState
from rolecall.structs import replace

OWN, FOE, FRIEND = 1, 2, 3  # the combatants' ids
ENDLESS = 999_999  # the health of a plain foe whom nothing fells


def practice_fight(combat: AnyCombat, scene: Struct, name: str, sheet: Struct, foe: Struct) -> AnyState:
    """Returns a state in which it is their turn, with the foe in reach."""
    status = combat.status_type()
    own = Combatant(id=OWN, name=name, side="own", sheet=sheet, status=status, is_player=True)
    other = Combatant(id=FOE, name="the foe", side="foe", sheet=foe, status=status)
    return FightState(scene, {OWN: own, FOE: other}, (OWN, FOE), 1, frozenset({OWN}))


def with_friend(state: AnyState, name: str, sheet: Struct) -> AnyState:
    """Returns the state with a friend at hand, who has had their turn."""
    friend = replace(state.combatants[FOE], id=FRIEND, name=name, side="own", sheet=sheet)
    everyone = state.combatants | {FRIEND: friend}
    return replace(state, combatants=everyone, order=tuple(everyone), acted=frozenset({FRIEND}))
