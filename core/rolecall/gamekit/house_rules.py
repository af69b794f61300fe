"""A campaign's house rules, and how a character stands with them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rolecall.fight.events import differences
from rolecall.gamekit.game import AnyGame
from rolecall.model import Access, Campaign, Character
from rolecall.packs.entries import Entry
from rolecall.packs.layers import EntryUpdater, Pack, entries_in, layered
from rolecall.packs.rules import AnyRules, Option, Rules
from rolecall.packs.schema import entry_type
from rolecall.text import listed

ODDS = Option("odds", "Odds and forecasts", {"shown": "Shown", "hidden": "Hidden"})


def access_key(game: AnyGame, table: str, entry: Entry) -> str:
    return f"{game.id}/{table}/{entry.name}"


def usual_access(entry: Entry) -> Access:
    return "approval" if getattr(entry, "needs_approval", False) else "allowed"


def rules_for(game: AnyGame, campaign: Campaign, packs: Iterable[Pack]) -> AnyRules:
    """`packs` are those that the campaign lists, in its order."""
    content = layered(game.shipped, (pack for pack in packs if pack.game == game.id))
    banned, on_approval = set(), set()
    for table in game.schema.gated if campaign.access else ():
        kept = []
        for entry in getattr(content, table):
            access = campaign.access.get(access_key(game, table, entry), usual_access(entry))
            if access == "banned":
                banned.add(entry.name)
                continue
            if hasattr(entry, "needs_approval"):  # then the game has its own way of asking
                entry = replace(entry, needs_approval=access == "approval")
            elif access == "approval":
                on_approval.add(entry.name)
            kept.append(entry)
        content = replace(content, **{table: tuple(kept)})
    return Rules(content, campaign.options, frozenset(banned), frozenset(on_approval))


def _gated(character: Character, game: AnyGame, among: frozenset[str]) -> list[str]:
    if character.kind != "pc" or not among:
        return []
    kinds = tuple(entry_type(game.content_type, table) for table in game.schema.gated)
    held = entries_in(character.sheets[game.id])
    return [entry.name for entry in held if isinstance(entry, kinds) and entry.name in among]


def unapproved(character: Character, game: AnyGame, rules: AnyRules) -> list[str]:
    return [name for name in _gated(character, game, rules.on_approval) if name not in character.approved]


def notices(character: Character, game: AnyGame, rules: AnyRules) -> list[str]:
    """Where one of their sheets is off the campaign's rules. A notice never blocks anything."""
    found = game.notices(character.sheets[game.id], character.kind, rules)
    if banned := _gated(character, game, rules.banned):
        found.append(f"{listed(banned)}: not allowed in this campaign.")
    if waiting := unapproved(character, game, rules):
        found.append(f"{listed(waiting)}: awaiting the GM's approval.")
    return found


def pack_update_changes(game: AnyGame, sheet: object, catalogue: EntryUpdater) -> list[str]:
    """What updating a sheet to the packs would change. Nothing, where it already matches them."""
    lines = []
    for old in entries_in(sheet):
        if (new := catalogue.latest(old)) != old:
            fields = [name for name in differences(old, new) if name != "stand_in"]
            titles = listed(game.schema.rule(type(old), name).title.lower() for name in fields)
            lines.append(f"{old.name} differs: {titles or 'whether it is a stand-in'}")
    return lines and lines + game.changes(sheet, updated_sheet(game, sheet, catalogue))


def updated_sheet(game: AnyGame, sheet: object, catalogue: EntryUpdater) -> object:
    return game.tidy(catalogue.updated(sheet))
