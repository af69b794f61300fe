"""Applies a campaign's house rules and packs to a game, and checks characters against them."""

from collections.abc import Iterable

from rolecall.gamekit.game import AnyGame
from rolecall.model import Access, Campaign, Character
from rolecall.packs.entries import Entry
from rolecall.packs.layers import Pack, entries_in, layered
from rolecall.packs.rules import AnyRules, Option, Rules
from rolecall.packs.schema import entry_type
from rolecall.packs.updates import EntryUpdater
from rolecall.structs import differences, replace
from rolecall.text import listed

ODDS = Option("odds", "Odds and forecasts", {"shown": "Shown", "hidden": "Hidden"})


def access_key(game: AnyGame, table: str, entry: Entry) -> str:
    """Returns the entry's key in `Campaign.access`."""
    return f"{game.id}/{table}/{entry.name}"


def usual_access(entry: Entry) -> Access:
    """Returns the entry's access in a campaign that has not set one for it."""
    return "approval" if getattr(entry, "needs_approval", False) else "allowed"


def rules_for(game: AnyGame, campaign: Campaign, packs: Iterable[Pack]) -> AnyRules:
    """Returns the game's rules as the campaign plays them. `packs` are the campaign's, in its order."""
    content = layered(game.shipped, (pack for pack in packs if pack.game == game.id))
    banned, on_approval = set(), set()
    for table in game.schema.restrictable_tables if campaign.access else ():
        kept = []
        for entry in getattr(content, table):
            access = campaign.access.get(access_key(game, table, entry), usual_access(entry))
            if access == "banned":
                banned.add(entry.name)
                continue
            if hasattr(entry, "needs_approval"):  # the game tracks approval on its own sheet
                entry = replace(entry, needs_approval=access == "approval")
            elif access == "approval":
                on_approval.add(entry.name)
            kept.append(entry)
        content = replace(content, **{table: tuple(kept)})
    return Rules(content, campaign.options, frozenset(banned), frozenset(on_approval))


def _restricted_entries(character: Character, game: AnyGame, names: frozenset[str]) -> list[str]:
    """Returns those of `names` that a player character uses from tables that a campaign can restrict."""
    if character.kind != "pc" or not names:
        return []
    kinds = tuple(entry_type(game.content_type, table) for table in game.schema.restrictable_tables)
    held = entries_in(character.sheets[game.id])
    return [entry.name for entry in held if isinstance(entry, kinds) and entry.name in names]


def unapproved(character: Character, game: AnyGame, rules: AnyRules) -> list[str]:
    """Returns the names of the character's entries that still need the GM's approval."""
    return [
        name
        for name in _restricted_entries(character, game, rules.on_approval)
        if name not in character.approved
    ]


def notices(character: Character, game: AnyGame, rules: AnyRules) -> list[str]:
    """Returns a sentence for each way the sheet breaks the campaign's rules. A notice blocks nothing."""
    found = game.notices(character.sheets[game.id], character.kind, rules)
    if banned := _restricted_entries(character, game, rules.banned):
        found.append(f"{listed(banned)}: not allowed in this campaign.")
    if waiting := unapproved(character, game, rules):
        found.append(f"{listed(waiting)}: awaiting the GM's approval.")
    return found


def pack_update_changes(game: AnyGame, sheet: object, updater: EntryUpdater) -> list[str]:
    """Returns a line for each change that updating the sheet to the current packs would make."""
    lines = []
    for old in entries_in(sheet):
        if (new := updater.latest(old)) != old:
            titles = _field_titles(game, old, differences(old, new))
            lines.append(f"{old.name} differs: {titles or 'whether it is a stand-in'}")
            if kept := _field_titles(game, old, updater.hand_edits(old)):
                lines.append(f"{old.name} keeps what was edited by hand: {kept}")
    return lines and lines + game.changes(sheet, updated_sheet(game, sheet, updater))


def _field_titles(game: AnyGame, entry: Entry, fields: Iterable[str]) -> str:
    return listed(game.schema.rule(type(entry), name).title.lower() for name in fields if name != "stand_in")


def updated_sheet(game: AnyGame, sheet: object, updater: EntryUpdater) -> object:
    """Returns the sheet with its copies of pack entries brought up to date, apart from hand edits."""
    return game.tidy(updater.updated(sheet))
