"""Copies of one foe, which are shown and can act as a group."""

from rolecall.fight.state import AnyCombatant, AnyState


def group_key(combatant: AnyCombatant) -> tuple[str, str, str | None]:
    """Returns a value that is the same for all the copies of one foe on one side."""
    return combatant.stem, combatant.side, combatant.character_id


def copies_of(state: AnyState, combatant: AnyCombatant) -> list[AnyCombatant]:
    """Returns the combatant and every copy of them, in the order of play."""
    return [each for each in state.lineup() if group_key(each) == group_key(combatant)]
