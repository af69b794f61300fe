"""Adds combatants to a fight, and gives each a name and a side."""

from itertools import count, islice

from rolecall.errors import RuleError
from rolecall.fight.actions import Entrant
from rolecall.fight.context import ActionContext
from rolecall.fight.events import Joined
from rolecall.fight.state import MAX_COMBATANTS, AnyCombatant, AnyState, C, Combatant, S, T, numbered
from rolecall.text import fold, one_line


def add_combatants(context: ActionContext[S, T, C], entrants: tuple[Entrant, ...], status: T) -> list[int]:
    """Adds the entrants and returns their ids. It does not run the game's `on_join`."""
    if len(context.state.combatants) + sum(entrant.count for entrant in entrants) > MAX_COMBATANTS:
        raise RuleError(f"A fight can hold at most {MAX_COMBATANTS} combatants.")
    arrivals: list[int] = []
    for entrant in entrants:
        present = context.state.combatants.values()
        if not one_line(entrant.name):
            raise RuleError("Every combatant needs a name.")
        if entrant.count < 1 or (entrant.character_id and entrant.count > 1):
            raise RuleError(f"{entrant.name} can't join {entrant.count} times.")
        if entrant.character_id and any(each.character_id == entrant.character_id for each in present):
            raise RuleError(f"{entrant.name} is already in this fight.")
        total = sum(other.count for other in entrants if fold(other.name) == fold(entrant.name))
        # Another "Orc 3", where that is one of the Orcs, is one more Orc.
        stem = next((each.stem for each in present if fold(each.name) == fold(entrant.name)), entrant.name)
        for name in _numbered(stem, entrant.count, total > 1, list(present)):
            combatant = Combatant(
                id=len(context.state.combatants) + 1,
                name=name,
                side=side_named(context.state, entrant.side),
                sheet=entrant.sheet,
                status=status,
                character_id=entrant.character_id,
                portrait_id=entrant.portrait_id,
                is_player=entrant.is_player,
                joined_as=stem,
            )
            context.emit(Joined(combatant))
            arrivals.append(combatant.id)
    return arrivals


def side_named(state: AnyState, typed: str) -> str:
    """Returns the side that `typed` means, so that "foes" and "Foes" are one side."""
    if not (name := one_line(typed)):
        raise RuleError("A side needs a name.")
    return next((each.side for each in state.combatants.values() if fold(each.side) == fold(name)), name)


def _numbered(stem: str, copies: int, several: bool, present: list[AnyCombatant]) -> list[str]:
    """Returns a name for each copy. Nobody is ever removed from a fight, so no number is used twice."""
    earlier = sum(fold(each.stem) == fold(stem) for each in present)
    if not earlier and not several:
        return [stem]
    taken = {fold(each.name) for each in present}
    names = (numbered(stem, number) for number in count(earlier + 1))
    return list(islice((name for name in names if fold(name) not in taken), copies))
