"""A fight of one sheet against a plain foe, so that its choices can be read outside any real fight."""

from msgspec import Struct

from rolecall.fight.state import AnyState, Combatant, FightState
from rolecall.gamekit.choices.rules import AnyChoiceRules

OWN, FOE = 1, 2  # the combatants' ids


def practice_fight(rules: AnyChoiceRules, name: str, sheet: Struct) -> AnyState:
    """Returns a state in which it is their turn, with a foe of their own strength in reach."""
    status = rules.combat.status_type()
    own = Combatant(id=OWN, name=name, side="own", sheet=sheet, status=status)
    foe = Combatant(id=FOE, name="an equal foe", side="foe", sheet=rules.plain_foe(sheet), status=status)
    return FightState(rules.practice_scene(), {OWN: own, FOE: foe}, (OWN, FOE), 1, frozenset({OWN}))
