"""Changing the wizard's choices on a character who has been played. Every roll is kept."""

from collections.abc import Sequence

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.encounter_critical import creation, spells
from rolecall.games.encounter_critical.content import CharacterClass
from rolecall.games.encounter_critical.figures import tidy, xp
from rolecall.games.encounter_critical.levels import with_hand_figures_moved
from rolecall.games.encounter_critical.sheet import Career, Sheet
from rolecall.structs import replace
from rolecall.text import fold


def with_classes(played: Sheet, draft: Sheet, chosen: Sequence[CharacterClass]) -> Sheet:
    """Returns the draft with other classes than the `played` sheet had.

    A class that takes another's place takes its level, XP and hit dice. The XP of one that is only dropped
    goes to the class that stays, and one that is only added starts at level 1.
    """
    held, names = {each.name: each for each in played.classes}, {each.name for each in chosen}
    dropped = [each for each in played.classes if each.name not in names]
    if not (dropped and chosen):
        return replace(draft, classes=creation.set_classes(played, chosen).classes)
    careers = [
        held.get(entry.name)
        or (replace(dropped.pop(0), entry=entry, deed=False) if dropped else Career(entry))
        for entry in chosen
    ]
    careers[0] = replace(careers[0], xp=careers[0].xp + sum(each.xp for each in dropped))
    if len(careers) == 1:
        careers[0] = replace(careers[0], alone_until=0)
    elif len(played.classes) == 1 and careers[0].level > 1:
        careers[0] = replace(careers[0], alone_until=careers[0].level)
    return replace(draft, classes=tuple(careers))


def with_class_spells(played: Sheet, draft: Sheet, chosen: Sequence[AbilityEntry]) -> Sheet:
    """Returns the draft with as many of these spells as it can learn, and every ability that is no spell."""
    spell_names = {fold(name) for each in (*played.classes, *draft.classes) for name in each.entry.spells}
    learned = {each.name for each in spells.with_spells(draft, list(chosen)).abilities}
    kept = tuple(
        each for each in played.abilities if each.name in learned or fold(each.name) not in spell_names
    )
    new = (Ability(each) for each in chosen if each.name in learned - {held.name for held in kept})
    return replace(draft, abilities=(*kept, *new))


def rebuilt(played: Sheet, draft: Sheet) -> Sheet:
    """Returns the draft as it is to be stored. Figures that were typed move as the rules' own do."""
    return tidy(with_hand_figures_moved(played, draft) if played.races and played.classes else draft)


def experience_moves(played: Sheet, after: Sheet) -> list[str]:
    """Returns a sentence on where the XP of each class that has gone is now."""
    before, now = ({each.name: each for each in sheet.classes} for sheet in (played, after))
    heirs = [name for name in now if name not in before]
    gone = (each for name, each in before.items() if name not in now and now)
    return [
        f"{each.name}'s {xp(played, each).value:,} XP "
        + (f"and level {each.level} go to {heirs.pop(0)}." if heirs else f"go to {next(iter(now))}.")
        for each in gone
    ]
