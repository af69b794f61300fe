"""The abilities on a sheet of any game, on paper."""

from rolecall.gamekit.abilities import AbilityEntry, HasAbilities, ability_words
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.gamekit.conditions import CONDITIONS
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.sheet_abilities import listed_abilities, own_ability
from rolecall_gui.paper.blocks import Block, entry, grid, ruled, section
from rolecall_gui.paper.boxes import ticks
from rolecall_gui.paper.items import PrintedItem
from rolecall_gui.paper.outline import printed_items
from rolecall_gui.widgets.text import tr


def ability_entries(combat: AnyGameCombat, sheet: HasAbilities) -> list[AbilityEntry]:
    """Returns the sheet's own abilities, and those that the pack gives its features and items."""
    return [each.entry for each in listed_abilities(combat, sheet)]


def ability_items(combat: AnyGameCombat, sheet: HasAbilities) -> list[PrintedItem]:
    """Returns an item for each of the sheet's abilities, with a box for each use."""

    def item(held: AbilityEntry) -> PrintedItem:
        own = own_ability(sheet, held.name)
        tally = ticks(held.uses, own.spent if own else 0) if held.uses else None
        return PrintedItem(held.name, (ability_words(held, combat.has_distances), held.text), tally)

    return [item(each) for each in ability_entries(combat, sheet)]


def abilities_block(combat: AnyGameCombat, sheet: HasAbilities) -> Block:
    """Returns the section of a full sheet that lists its abilities, two across. It may be empty."""
    entries = [
        ruled(entry(each.name, " · ".join(filter(None, each.details)), tally=each.tally))
        for each in ability_items(combat, sheet)
    ]
    return section(tr("Abilities"), grid(entries, 220))


def condition_items(game: AnyGame, sheet: object) -> list[PrintedItem]:
    return printed_items(game.outline.items(CONDITIONS), sheet)
