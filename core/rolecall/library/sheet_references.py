"""Keeps each sheet's references to other characters linked by id, and under their present names.

A reference that has only a name is linked when its sheet is next edited, or someone in its campaign arrives
or is renamed. Names are looked up as they were before that write, so older libraries need no upgrade.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from sqlalchemy import Connection, or_, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import read_character
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.references import Reference
from rolecall.library.storage import known_names
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import rows_for
from rolecall.library.storage.roster_rows import RosterRow, row_for
from rolecall.library.storage.tables import characters
from rolecall.model import KINDS, Character
from rolecall.structs import replace
from rolecall.text import fold


def linked(connection: Connection, group: Sequence[Character]) -> list[Character]:
    """Returns characters who are about to be stored, with their references linked."""
    homes = {each.campaign_id for each in group if _has_references(games_of(connection), each)}
    rosters = {key: _Roster(connection, key, group) for key in homes}
    return [
        rosters[each.campaign_id].linked(each) if _has_references(games_of(connection), each) else each
        for each in group
    ]


def following(
    connection: Connection, changed: Sequence[Character], as_sent: Container[str]
) -> tuple[list[Character], list[Character]]:
    """Returns the characters who are about to be stored, linked, and the others who must change with them.

    Those that are `as_sent` in a file stay so unless a name in them is out of date.
    """
    own, others = {each.id: each for each in changed}, []
    for campaign_id in dict.fromkeys(each.campaign_id for each in changed):
        group = [each for each in changed if each.campaign_id == campaign_id]
        referring = [each for each in group if _has_references(games_of(connection), each)]
        if any(each.met for each in group) or _has_new_names(connection, group):
            referring += [each for each in _stored_referring(connection, campaign_id) if each.id not in own]
        if not referring:
            continue
        roster = _Roster(connection, campaign_id, group, referring)
        for old in referring:
            new = roster.linked(old)
            if new == old or (
                old.id in as_sent
                and unlinked(games_of(connection), new) == unlinked(games_of(connection), old) == old
            ):
                continue
            if old.id in own:
                own[old.id] = new
            else:
                others.append(new)
    return list(own.values()), others


def unlinked(catalogue: Catalogue, character: Character) -> Character:
    """Returns the character as they would be read from text, which gives only names."""
    return _with_references(catalogue, character, lambda _, each: Reference(each.name))


def among_copies(
    catalogue: Catalogue, originals: Sequence[Character], copies: Sequence[Character]
) -> list[Character]:
    """Returns the copies, with each reference to one of the originals made to that one's copy."""

    def to_copy(_: str, reference: Reference) -> Reference:
        pairs = zip(originals, copies, strict=True)
        found = (Reference(new.name, new.id) for old, new in pairs if reference.is_to(old.id, old.name))
        return next(found, reference)

    return [_with_references(catalogue, each, to_copy) for each in copies]


class _Roster:
    """A campaign's characters, as they are stored and as they will be once `group` is.

    Those who have references themselves, in `group` or `referring`, are never found by name.
    """

    def __init__(
        self,
        connection: Connection,
        campaign_id: str,
        group: Sequence[Character],
        referring: Iterable[Character] = (),
    ) -> None:
        query = select(characters.c.listing, characters.c.trashed_at).filter_by(campaign_id=campaign_id)
        self._games = games_of(connection)
        self._names: dict[str, str] = {}
        self._npcs: set[str] = set()
        self._stored: dict[str, list[RosterRow]] = {}
        for listing, trashed_at in connection.execute(query):
            with suppress(*UNREADABLE):
                row = msgspec.json.decode(listing, type=RosterRow)
                self._names[row.id] = row.name
                self._npcs |= {row.id} if row.kind != "pc" else set()
                if not trashed_at:
                    self._stored.setdefault(fold(row.name), []).append(row)
        self._met = known_names.in_campaign(connection, campaign_id)
        self._met |= {each.id: each.met.name for each in group if each.met}
        self._arriving: dict[str, list[Character]] = {}
        for each in (each for each in group if each.campaign_id == campaign_id):
            self._names[each.id] = each.name
            self._arriving.setdefault(fold(each.name), []).append(each)
        self._left_out = {
            each.id for each in (*group, *referring) if _has_references(games_of(connection), each)
        }

    def linked(self, character: Character) -> Character:
        return _with_references(self._games, character, partial(self._linked, character.kind == "pc"))

    def _linked(self, is_shared: bool, game_id: str, reference: Reference) -> Reference:
        """An id that is not in this campaign gives way to someone of the same name, if there is anyone.

        A sheet that `is_shared` with players has an NPC's shared name, or else does not follow a new name,
        which may be a secret.
        """
        key: str | None = reference.character_id
        if key not in self._names:
            name = fold(reference.name)
            arriving = map(partial(row_for, self._games), self._arriving.get(name, ()))
            key = self._likeliest(game_id, self._stored.get(name, ())) or self._likeliest(game_id, arriving)
        if not key:
            return reference
        if is_shared and key in self._npcs:
            return Reference(self._met.get(key) or reference.name, key)
        return Reference(self._names[key], key)

    def _likeliest(self, game_id: str, rows: Iterable[RosterRow]) -> str | None:
        """Returns the id of whoever is most likely meant. A foe template is nobody in particular."""
        order = list(KINDS)
        ranked = (
            (game_id not in row.games, row.state != "active", order.index(row.kind), row.id)
            for row in rows
            if row.kind != "foe" and row.id not in self._left_out
        )
        return next((rank[-1] for rank in sorted(ranked)), None)


def _has_references(catalogue: Catalogue, character: Character) -> bool:
    return any(catalogue[key].references(sheet) for key, sheet in character.sheets.items())


def _with_references(
    catalogue: Catalogue, character: Character, change: Callable[[str, Reference], Reference]
) -> Character:
    """Returns the character with `change`, which takes a game's id too, applied to each reference."""
    sheets = {
        key: catalogue[key].with_references(each, partial(change, key))
        for key, each in character.sheets.items()
    }
    return replace(character, sheets=sheets)


def _has_new_names(connection: Connection, group: Sequence[Character]) -> bool:
    """Returns whether any of the group is new to their campaign, or has been renamed."""
    query = "SELECT id, campaign_id, name FROM characters WHERE id IN ({})"
    stored = {tuple(row) for row in rows_for(connection, query, [each.id for each in group])}
    return any((each.id, each.campaign_id, each.name) not in stored for each in group)


def _stored_referring(connection: Connection, campaign_id: str) -> list[Character]:
    """Returns the campaign's characters who have references, even in the trash.

    Their roster lines pick them out, so that nobody else's sheet is read.
    """
    words = [fold(game.referring_keyword) for game in games_of(connection).values() if game.referring_keyword]
    query = select(characters.c.id).filter_by(campaign_id=campaign_id)
    ids = connection.scalars(query.where(or_(*map(characters.c.listing.contains, words)))).all()
    found = []
    for (data,) in rows_for(connection, "SELECT data FROM characters WHERE id IN ({})", ids):
        with suppress(*UNREADABLE):
            found.append(read_character(games_of(connection), data))
    return list(filter(partial(_has_references, games_of(connection)), found))
