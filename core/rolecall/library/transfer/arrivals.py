"""The records of one import, each merged with the library's copy and with those in earlier files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection

from rolecall.exchange.lineage import PARTS, Deletion, Lineage, RecordPart, first_version
from rolecall.library.library import Library
from rolecall.library.merging.records import (
    CHARACTER,
    KINDS_BY_NAME,
    PAGE,
    RecordKind,
    StoredRows,
    kind_of,
    stored_rows,
)
from rolecall.library.storage import ancestors, deletions
from rolecall.library.storage.ancestors import Descent, Versions
from rolecall.library.storage.transaction import reading_back
from rolecall.library.transfer import incoming
from rolecall.library.transfer.combining import Combination, Combined, OfferedCopy, Origin
from rolecall.library.transfer.incoming import Incoming
from rolecall.library.transfer.own_versions import VersionMaker, held_version
from rolecall.merge.changes import Merged
from rolecall.packs.layers import Pack
from rolecall.progress import watched
from rolecall.structs import replace


class Arrivals:
    """`records` and the `rows` that they were worked out from are by kind, and then by id.

    `homes` are the ids of the campaigns that are in the library or arriving. `deleted` are the deletions that
    the files tell of, by key.
    """

    def __init__(self, library: Library, homes: set[str]) -> None:
        self.library, self.homes = library, homes
        self.games = library.games.with_files(())  # which keeps the games that are only arriving
        self.records: dict[str, dict[str, Incoming]] = {kind: {} for kind in KINDS_BY_NAME}
        self.rows: dict[str, StoredRows] = {kind: {} for kind in KINDS_BY_NAME}
        self.elsewhere: set[str] = set()  # characters who stay in another campaign than the file's
        self.passed_over: dict[str, str] = {}  # names, by id, of the GM's pages that a player has edited
        self.deleted: dict[str, Deletion] = {}
        self._descents: dict[str, Descent] = {}
        with library.read() as connection:
            self.maker = VersionMaker(connection)
            self._deleted_here = deletions.current(connection)

    def add_typed(self, records: Sequence[Any]) -> None:
        """Adds characters who were read from text."""
        for batch in self._batches(records):
            with self.library.read() as connection:
                self._read(connection, CHARACTER, [each.id for each in batch])
            for record in batch:
                so_far = self._so_far(CHARACTER, record.id, record.campaign_id)
                self.records["character"][record.id] = incoming.retyped(self.games, so_far, record)

    def add(
        self, records: Sequence[Any], lineages: Mapping[str, Lineage], origin: Origin, whole: bool
    ) -> None:
        """Adds a file's records of one kind.

        What was deleted here stays so, if they are a `whole` campaign's.
        """
        for batch in self._batches(records):
            kind = kind_of(batch[0])
            with self.library.read() as connection:
                self._read(connection, kind, [each.id for each in batch])
                for record in batch:
                    with reading_back(record.name):
                        so_far = self._so_far(kind, record.id, getattr(record, "campaign_id", ""))
                        found = self._merged(connection, so_far, record, lineages, origin)
                    self.records[kind.name][record.id] = self._unless_deleted(found, so_far, lineages, whole)

    def start_empty(self, record: Any) -> None:
        """Adds a record that is in no file, unless it is known, so that another's part can be merged in."""
        self.put(self.get(kind_of(record), record.id) or incoming.unknown(self.games, record, {}))

    def add_deletion(self, key: str, deletion: Deletion) -> None:
        """Sends a record to the trash, unless it has edits that whoever deleted it had not seen."""
        kind_name, _, record_id = key.partition("/")
        if kind_name not in deletions.TABLES:
            return
        so_far = self.get(KINDS_BY_NAME[kind_name], record_id)
        if so_far and not so_far.trashed and not so_far.deleted:
            home = getattr(so_far.mine, "campaign_id", deletion.campaign_id)
            with self.library.read() as connection:
                known = [self.up_to_date(connection, so_far, part) for part in PARTS[type(so_far.mine)]]
            if home != deletion.campaign_id or _is_edited(
                [each.descent for each in known], deletion.versions
            ):
                return
            gone = replace(so_far, deleted="there", choice="delete" if so_far.known else "keep")
            self.records[kind_name][record_id] = gone
        self.deleted[key] = deletions.joined(deletion, self.deleted.get(key) or self._deleted_here.get(key))

    def get(self, kind: RecordKind, record_id: str) -> Incoming | None:
        """Returns a record as it is arriving, or else as the library has it, or None."""
        with self.library.read() as connection:
            self._read(connection, kind, [record_id])
        return self._so_far(kind, record_id, "")

    def put(self, found: Incoming) -> None:
        self.records[kind_of(found.mine).name][found.mine.id] = found

    def versions(self, so_far: Incoming, part: RecordPart) -> Versions:
        """Returns the versions of a part as far as files have carried them."""
        key = part.key(so_far.mine)
        return so_far.versions.get(key) or Versions(self._descents.get(key, Descent()))

    def up_to_date(self, connection: Connection, so_far: Incoming, part: RecordPart) -> Versions:
        """Returns the versions of a part, with one for whatever has been done to it here since."""
        versions, record = self.versions(so_far, part), so_far.merged.value
        if not self.maker.has_begun(connection, part, record, versions.descent):
            return Versions(Descent(logged=self.maker.logged))
        return self.maker.up_to_date(connection, part, record, versions, is_live=not so_far.trashed)

    def _batches(self, records: Sequence[Any]) -> Iterator[Sequence[Any]]:
        """Yields a few records at a time, so that the file is not held while progress is shown."""
        return (records[start : start + 100] for start in watched(range(0, len(records), 100)))

    def _read(self, connection: Connection, kind: RecordKind, ids: Sequence[str]) -> None:
        rows = self.rows[kind.name]
        found = stored_rows(connection, kind.table, [key for key in ids if key not in rows])
        rows |= found
        keys = [key for each in found for key in ancestors.part_keys(kind.name, each)]
        self._descents |= ancestors.descents(connection, keys)

    def _so_far(self, kind: RecordKind, record_id: str, campaign_id: str) -> Incoming | None:
        """A character or page that is not in the trash stays in its campaign. Others go to `campaign_id`."""
        if found := self.records[kind.name].get(record_id):
            return found
        data, trashed = self.rows[kind.name].get(record_id, (None, False))
        if data is None or (mine := kind.decoded(self.games, data)) is None:
            return None
        if kind in (CHARACTER, PAGE):
            if trashed := trashed or mine.campaign_id not in self.homes:
                mine = replace(mine, campaign_id=campaign_id or mine.campaign_id)
            elif kind is CHARACTER and campaign_id and mine.campaign_id != campaign_id:
                self.elsewhere.add(mine.id)
        keys, asked = ancestors.part_keys(kind.name, record_id), self.maker.questions
        return incoming.stored(self.games, mine, trashed, {key: asked[key] for key in keys if key in asked})

    def _merged(
        self,
        connection: Connection,
        so_far: Incoming | None,
        record: Any,
        lineages: Mapping[str, Lineage],
        origin: Origin,
    ) -> Incoming:
        sent = {
            part: lineages.get(key) or first_version(part.content(record))
            for part in PARTS[type(record)]
            if (key := part.key(record)) in lineages or not (part.gm_only and part.is_empty(record))
            if part.gm_only or not origin.unrelated
        }
        if so_far is None:
            versions = {
                part.key(record): Versions(
                    Descent.of(each, self.maker.logged),
                    {each.version: msgspec.json.encode(part.values(record))},
                )
                for part, each in sent.items()
            }
            return incoming.unknown(self.games, record, versions)
        for part, lineage in sent.items():
            mine, known = so_far.merged.value, self.versions(so_far, part)
            if lineage.partial and not known.descent.partial:  # a players' copy has come back to the GM
                is_edited = not _was_given(connection, part, mine, lineage)
                # A player may have been sent a pack whole by an earlier release. It takes the additions.
                if not (is_edited and isinstance(mine, Pack)):
                    if is_edited and kind_of(mine) is PAGE:
                        self.passed_over[mine.id] = mine.name
                    offer = OfferedCopy(part=part, base=mine, theirs=mine)
                    so_far = so_far.with_combined(Combined(offer, known))
                    continue
            if lineage.partial != known.descent.partial:
                origin = self._across_copies(connection, part, mine, known)
            if lineage.version not in known.descent.parents:
                known = self.up_to_date(connection, so_far, part)
                # A GM's part with no versions on either side may be one that was emptied here.
                if not (known.descent.heads or part.key(record) in lineages):
                    known = self.maker.up_to_date(connection, part, mine, known)
            if lineage.version in known.descent.parents:
                offer = OfferedCopy(part=part, base=record, theirs=record, as_sent=record)
                new = Combined(offer, known, Merged(mine, []), known=lineage.version)
            else:
                new = Combination(connection, part, mine, known, record, lineage).combined(origin)
            so_far = so_far.with_combined(new)
        return so_far

    def _across_copies(self, connection: Connection, part: RecordPart, mine: Any, known: Versions) -> Origin:
        """Returns how a whole record and a players' copy of it merge, which share no version.

        The whole one takes the place of a copy that only ever came in files. Otherwise nothing is removed.
        """
        descent = known.descent
        if descent.partial and not any(each.is_merge for each in descent.notes.values()):
            last = held_version(connection, part, mine, known, descent.heads[0])
            return Origin(cautious=True, fork=lambda *_: last)
        return Origin(cautious=True)

    def _unless_deleted(
        self, found: Incoming, before: Incoming | None, lineages: Mapping[str, Lineage], whole: bool
    ) -> Incoming:
        """Leaves a record deleted if a whole campaign brings it back with no edit that is news here."""
        key = PARTS[type(found.mine)][0].key(found.mine)
        deletion = self.deleted.get(key) or self._deleted_here.get(key)
        if deletion is None:
            return found
        sent = [part.key(found.mine) for part in PARTS[type(found.mine)]]
        if whole and not _is_edited([lineages[each] for each in sent if each in lineages], deletion.versions):
            return (
                found
                if before and before.deleted == "there"
                else replace(found, deleted="here", choice="keep")
            )
        self.deleted.pop(key, None)
        return replace(found, deleted="", choice="update" if found.known and not found.trashed else "add")


def _is_edited(descents: Collection[Descent | Lineage], seen: Collection[str]) -> bool:
    """Returns whether any version but those `seen` is somebody's edit."""
    return any(
        version not in descent.notes or not descent.notes[version].is_merge
        for descent in descents
        for version in descent.parents.keys() - set(seen)
    )


def _was_given(connection: Connection, part: RecordPart, mine: Any, lineage: Lineage) -> bool:
    """Returns whether a players' copy of a record is just as this library once gave it out."""
    key = replace(part, partial=True).key(mine)
    return lineage.version in ancestors.descents(connection, [key]).get(key, Descent()).parents
