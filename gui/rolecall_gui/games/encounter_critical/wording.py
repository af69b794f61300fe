"""Short descriptions of pack entries and figures."""

from rolecall.gamekit.abilities import AbilityEntry, ability_words
from rolecall.games.encounter_critical.content import CharacterClass, Item, Trait
from rolecall.games.encounter_critical.figures import rests_on_stand_in
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall_gui.widgets.text import tr


def entry_figures(entry: object) -> str:
    """Returns an entry's key figures, such as its price or hit die, to show beside it in a list."""
    if isinstance(entry, Item):
        return ", ".join(filter(None, (entry.does, tr("{} GC").format(entry.price))))
    if isinstance(entry, AbilityEntry):
        return ability_words(entry)
    if isinstance(entry, CharacterClass):
        return tr("{} HP").format(entry.hit_die)
    return entry.does if isinstance(entry, Trait) else ""


def stand_in_remark(sheet: Sheet, name: str) -> str:
    """Returns a note if the named figure depends on stand-in data, and otherwise ""."""
    return tr("It rests on stand-in figures.") if rests_on_stand_in(sheet, name) else ""
