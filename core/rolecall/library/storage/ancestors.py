"""The versions that have left or entered the library in files, which later merges use as ancestors."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.exchange.lineage import MOST_VERSIONS, Lineage, VersionNotes, ancestry, version_id
from rolecall.library.storage import former_keys
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import batches, driver, rows_for
from rolecall.library.storage.tables import ancestors, lineages, questions
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.merge.questions import Question
from rolecall.merge.tallies import TallyChange
from rolecall.structs import replace

MOST_CONTENTS = 200  # versions of one part whose content is kept
_DROP_OLDEST = """DELETE FROM ancestors WHERE rowid IN
    (SELECT rowid FROM ancestors WHERE part = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""


class Descent(Struct, frozen=True, array_like=True):
    """The versions that a stored part descends from, with the fields of a file's `Lineage`.

    Only format 2 left several `heads`. `logged` is how far the tally log has been taken into versions.
    """

    heads: tuple[str, ...] = ()
    parents: dict[str, tuple[str, ...]] = {}
    notes: dict[str, VersionNotes] = {}
    writers: dict[str, tuple[str, ...]] = {}
    questions: tuple[Question, ...] = ()
    logged: int = 0
    partial: bool = False

    @classmethod
    def of(cls, lineage: Lineage, logged: int) -> "Descent":
        return cls(
            (lineage.version,),
            lineage.parents,
            lineage.notes,
            lineage.writers,
            lineage.questions,
            logged,
            lineage.partial,
        )

    @property
    def lineage(self) -> Lineage:
        return Lineage(self.heads[0], self.parents, self.notes, self.writers, self.questions, self.partial)

    @property
    def log(self) -> Iterator[TallyChange]:
        """Every change to a tally that the versions hold."""
        return (change for each in self.notes.values() for change in each.changes)

    def is_at(self, content: bytes) -> bool:
        """Returns whether this is the content of the one latest version."""
        if len(self.heads) != 1:
            return False
        (head,) = self.heads
        return version_id(content, self.parents.get(head, ()), self.notes.get(head)) == head

    def followed_by(self, content: bytes, notes: VersionNotes | None) -> "Descent":
        """Returns the descent with a new version after all of its heads. It forgets the very oldest."""
        after = self.heads or (("players",) if self.partial else ())  # so its first is not the whole record's
        version = version_id(content, after, notes)
        parents = ancestry([version], self.parents | {version: after}, MOST_VERSIONS)
        kept = {key: each for key, each in self.notes.items() if key in parents}
        return replace(
            self, heads=(version,), parents=parents, notes=kept | ({version: notes} if notes else {})
        )


class Versions(Struct, frozen=True):
    """A part's descent, with the JSON of those of its versions that are not stored yet."""

    descent: Descent = Descent()
    new: dict[str, bytes] = {}

    def followed_by(self, descent: Descent, content: bytes) -> "Versions":
        """Returns the versions once `descent`, whose head has this content, has taken over."""
        return Versions(descent, self.new | {descent.heads[0]: content})


def descents(connection: Connection, keys: Sequence[str]) -> dict[str, Descent]:
    """Returns the descent of each part that has a readable one."""
    found, games = {}, games_of(connection)
    for key, data in rows_for(connection, "SELECT part, data FROM lineages WHERE part IN ({})", keys):
        with suppress(*UNREADABLE):
            found[key] = msgspec.json.decode(former_keys.followed(games, data), type=Descent)
    return found


def contents(connection: Connection, key: str) -> dict[str, str]:
    """Returns the JSON of each kept version of a part, oldest first."""
    query = "SELECT version, data FROM ancestors WHERE part = ? ORDER BY rowid"
    return dict(driver(connection).execute(query, (key,)))


def content(connection: Connection, key: str, version: str) -> str:
    """Returns the JSON of one version of a part, or "" if it is not kept."""
    query = "SELECT data FROM ancestors WHERE part = ? AND version = ?"
    return str((driver(connection).execute(query, (key, version)).fetchone() or ("",))[0])


def store(connection: Connection, changed: Mapping[str, Versions], imported: bool) -> None:
    """Stores descents and new versions by their part's key, and drops the content of the oldest.

    Those that are `imported` go through SQLAlchemy, so that `RecentWrites` hears of them: without them, a
    file's gains would count again. An export's can be made afresh, and would crowd out the user's own edits.
    """
    execute_many = connection.exec_driver_sql if imported else driver(connection).executemany
    for keys in batches(sorted(changed)):  # the order of the indexes, which is quickest to write
        lineage_rows = [(key, encode(changed[key].descent)) for key in keys]
        execute_many("INSERT OR REPLACE INTO lineages VALUES (?, ?)", lineage_rows)
        if new := [(key, each, data.decode()) for key in keys for each, data in changed[key].new.items()]:
            execute_many("INSERT OR IGNORE INTO ancestors VALUES (?, ?, ?)", new)
        if full := [
            (key, MOST_CONTENTS) for key in keys if len(changed[key].descent.parents) > MOST_CONTENTS
        ]:
            execute_many(_DROP_OLDEST, full)


def part_keys(kind: str, record_id: str) -> tuple[str, str]:
    """Returns the keys of a record's two parts. A pack or a page has only the first."""
    return f"{kind}/{record_id}", f"{kind}/{record_id}/gm"


def erase(write: Transaction, kind: str, ids: Iterable[str]) -> None:
    """Erases the descents, versions and questions of records that are being deleted for good."""
    keys = [key for each in ids for key in (*part_keys(kind, each), f"{kind}/{each}/players")]
    for table in (lineages, ancestors, questions):
        write.put(table.c.part, keys, [])
