"""One character, campaign or pack on its way into the library, and how it merges with the copy there."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.exchange.lineage import PARTS, Lineage, Part, descendant
from rolecall.library.merge_wording import WordedChange, worded
from rolecall.library.records import kind_of
from rolecall.library.storage.ancestors import Descent
from rolecall.library.storage.transaction import encode
from rolecall.library.transfer.ancestry import AncestorSearch
from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path
from rolecall.merge.engine import Merge
from rolecall.model import Character
from rolecall.structs import replace, with_fields

# "update" merges the file's changes in, and "replace" takes its version whole.
Choice = Literal["add", "update", "replace", "keep", "copy"]
Status = Literal["new", "same", "older", "newer", "both changed"]


class Offer(Struct, frozen=True):
    """One part of a record as a file has it, with the ancestor. That is `guessed` if the file names none."""

    part: Part
    base: Any
    theirs: Any
    guessed: bool = False


class Incoming(Struct, frozen=True, kw_only=True):
    """A record to import. `merged` is what would be stored if the `choice` were to add or update it."""

    mine: Any  # the library's copy, or else that of the first file that holds the record
    merged: Merged
    known: bool = False  # whether the library has it, even in the trash
    trashed: bool = False
    offers: tuple[Offer, ...] = ()
    answers: dict[Path, Answer] = {}
    choice: Choice = "add"
    notices: list[str] = []
    descents: dict[str, Descent] = {}  # of its parts once it is imported, where they change
    versions: tuple[tuple[str, str, dict[str, Any]], ...] = ()  # to keep as ancestors: part, version, fields

    @property
    def result(self) -> Any:
        """The record as the import would leave it."""
        if self.choice in ("add", "update"):
            return self.merged.value
        return self.mine if self.choice == "keep" else self.theirs

    @property
    def character(self) -> Character:
        found: Character = self.result
        return found

    @property
    def theirs(self) -> Any:
        """The file's version. It has my GM's notes unless the file has some."""
        record = self.mine
        for offer in self.offers:
            record = with_fields(record, offer.part.values(offer.theirs))
        return record

    @property
    def status(self) -> Status:
        if not self.known or self.trashed:
            return "new"
        if not self.merged.changes:
            return "same" if self.theirs == self.mine else "older"
        unchanged = all(
            each.base is not ABSENT and each.part.values(each.base) == each.part.values(self.mine)
            for each in self.offers
        )
        return "newer" if unchanged else "both changed"

    @property
    def guessed(self) -> bool:
        """Whether the changes were worked out without an ancestor that the file names."""
        return bool(self.merged.changes) and any(offer.guessed for offer in self.offers)

    @property
    def overwrites(self) -> bool:
        return self.known and self.choice != "copy" and self.result != self.mine

    @property
    def changes(self) -> list[str]:
        """How the library's copy would change, a line each."""
        return kind_of(self.mine).differences(self.mine, self.result) if self.overwrites else []

    @property
    def conflicts(self) -> list[str]:
        """A sentence for each conflict, with how it is settled."""
        found = self.merged.conflicts if self.choice in ("add", "update") else []
        return [self.in_words(each).as_conflict("mine", "the file's") for each in found]

    def in_words(self, change: Change) -> WordedChange:
        """Returns one of `merged.changes` in words, which stay the same whatever is answered."""
        return worded(change, self._run, kind_of(self.mine).differences)

    def answered(self, answers: Mapping[Path, Answer]) -> "Incoming":
        """Returns a copy with more answers, by the path of each change. "mine" leaves a change out."""
        answers = {**self.answers, **answers}
        return replace(self, answers=answers, merged=self._run(answers))

    def _run(self, answers: Mapping[Path, Answer]) -> Merged:
        """Merges each offer in turn. The path of a change starts with the number of its offer."""
        kind, record, changes = kind_of(self.mine), self.mine, []
        for number, offer in enumerate(self.offers):
            base, theirs = (
                each if each is ABSENT else with_fields(record, offer.part.values(each))
                for each in (offer.base, offer.theirs)
            )
            own = {path[1:]: answer for path, answer in answers.items() if path[0] == number}
            merged = Merge(base, record, theirs, kind.rule).run(own)
            record = merged.value
            changes += [replace(change, path=(number, *change.path)) for change in merged.changes]
        return Merged(record if record == self.mine else kind.tidied(self.mine, record), changes)


def stored(record: Any, trashed: bool) -> Incoming:
    """Returns the library's copy of a record, ready for `offered` to merge a file's copy into it."""
    choice: Choice = "add" if trashed else "keep"
    return Incoming(mine=record, merged=Merged(record, []), known=True, trashed=trashed, choice=choice)


def retyped(so_far: Incoming | None, record: Any) -> Incoming:
    """Returns a record that was read from text. One that is known stays as it is unless the user says."""
    if so_far is None:
        return Incoming(mine=record, merged=Merged(record, []))
    return replace(so_far, offers=(Offer(PARTS[type(record)][0], so_far.mine, record),)).answered({})


def offered(
    connection: Connection,
    so_far: Incoming | None,
    record: Any,
    lineages: Mapping[str, Lineage],
    descents: Mapping[str, Descent],
    cautious: bool = False,
) -> Incoming:
    """Returns `so_far` with a file's copy of the record merged in. `descents` are the library's.

    If the file names no known ancestor, the closest earlier version stands in. With `cautious`, only one that
    is just the same does.
    """
    offers, joined, versions = [], {}, []
    for part in PARTS[type(record)]:
        key = part.key(record)
        if key not in lineages and part.gm_only and part.is_empty(record):
            continue
        lineage = lineages.get(key) or descendant(part.content(record), (), {})
        descent = (so_far and (so_far.descents.get(key) or (so_far.known and descents.get(key)))) or Descent()
        is_new = lineage.version not in descent.parents
        if so_far:
            offer = Offer(part, record, record)
            if is_new:
                arrived = {
                    version: encode(fields) for owner, version, fields in so_far.versions if owner == key
                }
                search = AncestorSearch(connection, part, so_far.mine, arrived)
                common = search.common(descent, lineage)
                # Copies that are known to have parted, at a version that never came here, get no stand-in.
                parted = not descent.parents.keys().isdisjoint(lineage.parents)
                base = common or search.closest(record, exact_only=cautious or parted or part.gm_only)
                offer = Offer(part, base, record, guessed=common is None)
            offers.append(offer)
        if is_new:
            joined[key] = descent.joined(lineage)
            versions.append((key, lineage.version, part.values(record)))
    if so_far is None:
        return Incoming(mine=record, merged=Merged(record, []), descents=joined, versions=tuple(versions))
    found = replace(
        so_far,
        offers=(*so_far.offers, *offers),
        descents=so_far.descents | joined,
        versions=(*so_far.versions, *versions),
    ).answered({})
    return replace(found, choice="update") if found.choice == "keep" and found.merged.changes else found
