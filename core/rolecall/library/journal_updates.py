"""What a change to characters writes in their campaign's journal."""

from collections.abc import Iterator, Mapping, Sequence

from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import links
from rolecall.journal.pages import JournalEvent
from rolecall.library import journal
from rolecall.library.storage.transaction import Transaction
from rolecall.model import Character


def follow(write: Transaction, old: Mapping[str, Character], changed: Sequence[Character]) -> None:
    """Records levels and deaths, and completes the links that new names answer. `old` is by id."""
    for campaign_id in dict.fromkeys(each.campaign_id for each in changed):
        group = [each for each in changed if each.campaign_id == campaign_id]
        edits = [(old[each.id], each) for each in group if each.id in old]
        journal.record(write, campaign_id, [*_levels(write.games, edits), *_deaths(edits)])
        if named := [each for each in group if each.id not in old or old[each.id].name != each.name]:
            journal.link_waiting_names(write, campaign_id, named)


def _levels(catalogue: Catalogue, edits: Sequence[tuple[Character, Character]]) -> Iterator[JournalEvent]:
    for old, new in edits:
        for game_id, sheet in new.sheets.items():
            game = catalogue[game_id]
            if new.kind == "pc" and game.level(sheet) > game.level(old.sheets.get(game_id, sheet)):
                yield JournalEvent(
                    kind="level", who=links.to(new), what=f"advanced to {game.headline(sheet)}"
                )


def _deaths(edits: Sequence[tuple[Character, Character]]) -> Iterator[JournalEvent]:
    """Yields the deaths. An NPC's is the GM's alone at first, since the players may not know of it."""
    dead = [new for old, new in edits if old.state != "dead" and new.state == "dead"]
    for kind in ("pc", "npc"):
        if group := [each for each in dead if each.kind == kind]:
            yield JournalEvent(kind="death", who=links.to_each(group), what="died", gm_only=kind == "npc")
