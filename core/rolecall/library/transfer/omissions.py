"""Finds what an export was asked for and had to leave out, because it can't be read."""

import re
from collections.abc import Collection, Iterable, Sequence

from rolecall.exchange.players_copy import PlayersCopy
from rolecall.exchange.rolecall_file import Bundle
from rolecall.journal.pages import Page
from rolecall.library import journal, sharing
from rolecall.library.library import Library
from rolecall.library.storage import portraits
from rolecall.library.storage.queries import rows_for
from rolecall.library.storage.transaction import encode
from rolecall.model import Campaign, Character
from rolecall.structs import replace
from rolecall.text import fold, listed

_MOST_NAMED = 20
_PORTRAIT_ID = re.compile(r'"portrait_id":"(\w+)"')


class Omissions:
    """The records that one export lacks. Each method compares what was gathered with the library's rows."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._missing: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._missing)

    def __str__(self) -> str:
        """Returns sentences that name what is missing, or "" if nothing is."""
        if not self._missing:
            return ""
        named, others = self._missing[:_MOST_NAMED], len(self._missing) - _MOST_NAMED
        words = listed([*named, f"{others:,} more"] if others > 0 else named)
        return f"Left out, as unreadable: {words}. A backup may hold what is missing."

    def check_library(self, name: str | None = None) -> None:
        """Notes the unreadable campaigns, or with `name` only the characters of that name in them.

        Call it once the campaigns have been listed.
        """
        unreadable = self._library.unreadable_campaigns
        if name is None:
            self._missing += [f"the campaign “{each}” with all that is in it" for each in unreadable.values()]
        else:
            self._check("character", "campaign_id", unreadable, (), name)

    def check_members(
        self, chosen: Iterable[Campaign], group: Iterable[Character], name: str | None = None
    ) -> None:
        """Notes the campaigns' characters whom the group lacks, or only those called `name`."""
        self._check("character", "campaign_id", _ids(chosen), _ids(group), name)

    def check_characters(self, ids: Collection[str], group: Iterable[Character]) -> None:
        """Notes the characters with these ids whom the group lacks."""
        self._check("character", "id", ids, _ids(group))

    def check_pages(self, chosen: Iterable[Campaign], pages: Iterable[Page]) -> None:
        """Notes the pages of the campaigns' journals that are not among these."""
        self._check("page", "campaign_id", _ids(chosen), _ids(pages))

    def check_players_copy(self, campaign: Campaign, copy: PlayersCopy) -> None:
        """Notes the characters and pages that can't be read, and may belong in the players' copy."""
        self.check_characters(sharing.shared_ids(self._library, campaign), copy.characters)
        self.check_pages([campaign], journal.list_all(self._library, campaign.id))

    def check_portraits(self, group: Sequence[Character]) -> None:
        """Notes the portraits of these characters that are damaged or gone."""
        found = self._portraits({each.portrait_id for each in group if each.portrait_id})
        self._note_portraits(group, {key for key, is_whole in found.items() if is_whole})

    def checked(self, bundle: Bundle, whole: Sequence[Campaign] = ()) -> Bundle:
        """Notes what a bundle lacks, given the campaigns that it should hold `whole`.

        Returns it with no character naming a portrait that it lacks, since such a file would not import.
        """
        used = {key for campaign in bundle.campaigns for key in campaign.packs}
        self._check("pack", "id", used, {each.id for each in bundle.packs})
        self._check("fight", "campaign_id", _ids(whole), {each.id for each in bundle.fights})
        self.check_pages(whole, bundle.pages)
        self._note_portraits(bundle.characters, bundle.portraits)
        for each in bundle.fights:
            self._check_portraits_in(f"the fight “{each.name}”", each, bundle)
        for encounter in (each for campaign in bundle.campaigns for each in campaign.encounters):
            self._check_portraits_in(f"the encounter “{encounter.name}”", encounter, bundle)
        characters = (
            replace(each, portrait_id=None) if _lacks_portrait(each, bundle.portraits) else each
            for each in bundle.characters
        )
        return replace(bundle, characters=tuple(characters))

    def _check(
        self,
        noun: str,
        column: str,
        keys: Collection[str],
        gathered: Collection[str],
        name: str | None = None,
    ) -> None:
        """Notes each record outside the trash whose `column` is one of `keys`, and that was not gathered."""
        query = f"SELECT name, id FROM {noun}s WHERE trashed_at IS NULL AND {column} IN ({{}})"
        with self._library.read() as connection:
            absent = [row.name for row in rows_for(connection, query, list(keys)) if row.id not in gathered]
        wanted = (each for each in sorted(absent) if name is None or fold(each) == fold(name))
        self._missing += [f"the {noun} “{each}”" for each in wanted]

    def _note_portraits(self, group: Iterable[Character], whole: Collection[str]) -> None:
        self._missing += [f"the portrait of “{each.name}”" for each in group if _lacks_portrait(each, whole)]

    def _check_portraits_in(self, title: str, record: object, bundle: Bundle) -> None:
        """Only a damaged portrait counts here: a fight or encounter may have been imported without one."""
        absent = set(_PORTRAIT_ID.findall(encode(record))).difference(bundle.portraits)
        if absent and not all(self._portraits(absent).values()):
            self._missing.append(f"a portrait in {title}")

    def _portraits(self, ids: Collection[str]) -> dict[str, bool]:
        """Returns whether each of these portraits is whole, for those that the library has."""
        with self._library.read() as connection:
            whole = portraits.get_many(connection, ids)
            rows = rows_for(connection, "SELECT id FROM portraits WHERE id IN ({})", list(ids))
            return {key: key in whole for (key,) in rows}


def _ids(records: Iterable[Campaign | Character | Page]) -> set[str]:
    return {each.id for each in records}


def _lacks_portrait(character: Character, whole: Collection[str]) -> bool:
    return bool(character.portrait_id) and character.portrait_id not in whole
