"""Operations that apply a campaign's packs and rules to its characters."""

from collections.abc import Callable, Sequence
from functools import cache

from rolecall.dice.sources import Dice
from rolecall.gamekit import house_rules
from rolecall.library import campaigns, characters, packs, roster
from rolecall.library.library import Library
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.packs.rules import AnyRules
from rolecall.packs.updates import EntryUpdater
from rolecall.structs import replace


def add_pack(library: Library, pack: Pack, campaign_id: str | None = None) -> None:
    """Stores a pack, replacing any with its id, and adds it to the campaign's packs if one is given."""
    with library.write(f"Add pack {pack.name}") as write:
        packs.put(write, pack)
        if campaign_id and pack.id not in (campaign := campaigns.load(write, campaign_id)).packs:
            campaigns.put(write, replace(campaign, packs=(*campaign.packs, pack.id)))


def updater(library: Library, game_id: str, rules: AnyRules) -> EntryUpdater:
    """Returns an updater to these rules, which knows every version of an entry that the library does."""
    versions = [pack.content for pack in packs.every_version(library, game_id)]
    return EntryUpdater(rules.content, [library.games[game_id].shipped, *versions])


def _updaters(library: Library, campaign: Campaign) -> Callable[[str], EntryUpdater]:
    return cache(lambda key: updater(library, key, campaigns.rules(library, campaign, key)))


def outdated(
    library: Library, campaign: Campaign, ids: Sequence[str] | None = None
) -> list[tuple[Character, list[str]]]:
    """Returns each character whose sheets differ from the campaign's packs, with what updating changes."""
    updaters, found = _updaters(library, campaign), []
    for character in characters.get_many(
        library, ids or [row.id for row in roster.rows(library, campaign.id)]
    ):
        sheets = character.sheets.items()
        if lines := [
            line
            for key, sheet in sheets
            for line in house_rules.pack_update_changes(library.games[key], sheet, updaters(key))
        ]:
            found.append((character, lines))
    return found


def update_sheets(library: Library, campaign: Campaign, ids: Sequence[str]) -> None:
    """Brings the characters' copies of pack entries up to the campaign's packs, keeping hand edits."""
    updaters = _updaters(library, campaign)

    def update(old: Character) -> Character:
        sheets = {
            key: house_rules.updated_sheet(library.games[key], sheet, updaters(key))
            for key, sheet in old.sheets.items()
        }
        return replace(old, sheets=sheets)

    characters.edit(library, ids, "Update {} to the packs", update)


def roll_sheets(library: Library, campaign_id: str, ids: Sequence[str], game_id: str, dice: Dice) -> None:
    """Gives a random sheet for the game to each of the characters who lacks one."""
    game, rules = (
        library.games[game_id],
        campaigns.rules(library, campaigns.get(library, campaign_id), game_id),
    )

    def give(old: Character) -> Character:
        return old if game_id in old.sheets else old.with_sheet(game_id, game.generate(rules, dice))

    characters.edit(library, ids, f"Roll a {game.title} sheet for {{}}", give)
