"""One record on its way into the library, and how it merges with the copy there."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from rolecall.exchange.lineage import PARTS
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.merging.merge_wording import WordedChange, worded
from rolecall.library.merging.records import kind_of
from rolecall.library.storage.ancestors import Versions
from rolecall.library.storage.open_questions import Questions
from rolecall.library.transfer.combining import Combined, OfferedCopy
from rolecall.merge import cells
from rolecall.merge.changes import Answer, Change, Merged, Path
from rolecall.merge.questions import Question
from rolecall.model import Character
from rolecall.structs import replace

# "update" merges the file's changes in, and "replace" takes its version whole.
ImportChoice = Literal["add", "update", "replace", "keep", "copy", "delete"]
Status = Literal["new", "same", "older", "newer", "both changed", "deleted there", "deleted here"]


class Incoming(Struct, frozen=True, kw_only=True):
    """A record to import. `merged` is what would be stored if the `choice` were to add or update it."""

    catalogue: Catalogue
    mine: Any  # the library's copy, or else that of the first file that holds the record
    merged: Merged
    known: bool = False  # whether the library has it, even in the trash
    trashed: bool = False
    deleted: Literal["", "here", "there"] = ""  # by one side, when the other has not edited it since
    combined: tuple[Combined, ...] = ()
    answers: dict[Path, Answer] = {}
    choice: ImportChoice = "add"
    notices: list[str] = []
    versions: dict[str, Versions] = {}  # of its parts once it is imported, by key, where they change
    was_asked: dict[str, Questions] = {}  # the open questions of its parts as they are now, by key

    @property
    def offers(self) -> tuple[OfferedCopy, ...]:
        return tuple(each.offer for each in self.combined)

    @property
    def result(self) -> Any:
        """The record as the import would leave it."""
        if self.choice in ("add", "update"):
            return self.merged.value
        return self.mine if self.choice in ("keep", "delete") else self.theirs

    @property
    def character(self) -> Character:
        found: Character = self.result
        return found

    @property
    def theirs(self) -> Any:
        """The file's version. It has my GM's notes unless the file has some."""
        record = self.mine
        for offer in self.offers:
            if offer.as_sent is not None:
                record = offer.part.taken_from(offer.as_sent, record)
        return record

    @property
    def status(self) -> Status:
        if self.deleted:
            return "deleted here" if self.deleted == "here" else "deleted there"
        if not self.known or self.trashed:
            return "new"
        if not self.has_news:
            return "same" if self.theirs == self.mine else "older"
        return "both changed" if any(each.both_changed for each in self.offers) else "newer"

    @property
    def has_news(self) -> bool:
        """Whether the file changes the record, or its open questions."""
        return bool(self.merged.changes) or any(
            each.descent.questions != self.was_asked.get(key, ()) for key, each in self.versions.items()
        )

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
        return (
            kind_of(self.mine).differences(self.catalogue, self.mine, self.result) if self.overwrites else []
        )

    @property
    def lasting_changes(self) -> list[Change]:
        """The merge's changes, without those that cancel out, as a gift does that is then held back."""
        if len(self.offers) < 2:
            return self.merged.changes
        rule, unanswered = kind_of(self.mine).rule, self._run({}) if self.answers else self.merged
        counts = Counter(cells.key_of(each.path) for each in unanswered.changes)
        cancelled = {
            key
            for key, count in counts.items()
            if count > 1 and cells.find(rule, self.mine, key) == cells.find(rule, unanswered.value, key)
        }
        return [
            each for each in self.merged.changes if each.conflict or cells.key_of(each.path) not in cancelled
        ]

    @property
    def conflicts(self) -> list[str]:
        """A sentence for each conflict, with how it is settled or that it is left open."""
        found = self.merged.conflicts if self.choice in ("add", "update") else []
        return [self.in_words(each).as_conflict("mine", "the file's", self.is_open(each)) for each in found]

    def is_open(self, conflict: Change) -> bool:
        """Returns whether a conflict would become an open question, since nobody has answered it."""
        return conflict.path not in self.answers and self.can_wait(conflict)

    def can_wait(self, conflict: Change) -> bool:
        """Returns whether a conflict can be left open.

        One about the order of a list loses nothing, and can't.
        """
        return conflict.path[1:] in self.offers[conflict.path[0]].asks

    @property
    def questions(self) -> dict[str, Questions]:
        """The open questions that the import would leave, by the key of each part whose versions change."""
        if self.choice == "replace":
            asked = {each for offer in self.offers for each in offer.asks.values()}
            asked |= {
                each.id
                for each in self._new_questions()
                if each.kind in ("twice", "overdrawn") or each.records
            }
        else:
            asked = {self.offers[path[0]].asks.get(path[1:], "") for path in self.answers}
        return {
            key: tuple(question for question in each.descent.questions if question.id not in asked)
            for key, each in self.versions.items()
        }

    @property
    def other_questions(self) -> list[Question]:
        """The questions that the import would open besides conflicts: the file's, and about tallies."""
        conflicts = {each for offer in self.offers for each in offer.asks.values()}
        found = self._new_questions() if self.choice in ("add", "update") else ()
        return [each for each in found if each.id not in conflicts]

    def _new_questions(self) -> Iterator[Question]:
        for key, each in self.versions.items():
            earlier = {question.id for question in self.was_asked.get(key, ())}
            yield from (question for question in each.descent.questions if question.id not in earlier)

    def in_words(self, change: Change) -> WordedChange:
        """Returns one of `merged.changes` in words, which stay the same whatever is answered."""
        return worded(change, self._run, partial(kind_of(self.mine).differences, self.catalogue))

    def answered(self, answers: Mapping[Path, Answer | None]) -> "Incoming":
        """Returns a copy with more answers, by the path of each change.

        "mine" leaves a change out, and None takes an answer back.
        """
        given = {path: each for path, each in {**self.answers, **answers}.items() if each}
        return replace(self, answers=given, merged=self._run(given))

    def with_combined(self, new: Combined) -> "Incoming":
        """Returns a copy in which one more offer is merged, before anyone has answered."""
        before, key = self.merged.value, new.offer.part.key(self.mine)
        found = replace(
            self,
            combined=(*self.combined, new),
            merged=_followed_by(
                self.catalogue, self.merged, len(self.combined), new.merged or new.offer.run(before, {})
            ),
            versions=self.versions | ({key: new.versions} if new.versions.new else {}),
        )
        return replace(found, choice="update") if found.choice == "keep" and found.has_news else found

    def _run(self, answers: Mapping[Path, Answer]) -> Merged:
        merged = Merged(self.mine, [])
        for number, offer in enumerate(self.offers):
            own = {path[1:]: answer for path, answer in answers.items() if path[0] == number}
            merged = _followed_by(self.catalogue, merged, number, offer.run(merged.value, own))
        return merged


def _followed_by(catalogue: Catalogue, so_far: Merged, number: int, merged: Merged) -> Merged:
    """Adds the merge of one more offer. The path of a change starts with the number of its offer."""
    before, record = so_far.value, merged.value
    changes = [replace(change, path=(number, *change.path)) for change in merged.changes]
    return Merged(
        before if record == before else kind_of(before).tidied(catalogue, before, record),
        so_far.changes + changes,
    )


def unknown(catalogue: Catalogue, record: Any, versions: dict[str, Versions]) -> Incoming:
    """Returns a record that the library does not have."""
    return Incoming(catalogue=catalogue, mine=record, merged=Merged(record, []), versions=versions)


def stored(catalogue: Catalogue, record: Any, trashed: bool, was_asked: dict[str, Questions]) -> Incoming:
    """Returns the library's copy of a record, ready for a file's copy to be merged into it."""
    choice: ImportChoice = "add" if trashed else "keep"
    merged = Merged(record, [])
    return Incoming(
        catalogue=catalogue,
        mine=record,
        merged=merged,
        known=True,
        trashed=trashed,
        choice=choice,
        was_asked=was_asked,
    )


def retyped(catalogue: Catalogue, so_far: Incoming | None, record: Any) -> Incoming:
    """Returns a record that was read from text. One that is known stays as it is unless the user says."""
    if so_far is None:
        return unknown(catalogue, record, {})
    offer = OfferedCopy(part=PARTS[type(record)][0], base=so_far.mine, theirs=record, as_sent=record)
    return replace(so_far, combined=(Combined(offer, Versions()),)).answered({})
