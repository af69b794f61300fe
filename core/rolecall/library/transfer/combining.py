"""Combines one part of a stored record with a file's copy of it, by what each side's versions say."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import RolecallError
from rolecall.exchange.lineage import Lineage, RecordPart, VersionNotes, ancestry
from rolecall.library.merging.merge_wording import subject_of, title_of
from rolecall.library.merging.records import kind_of
from rolecall.library.storage.ancestors import Descent, Versions
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.transaction import now
from rolecall.library.transfer.ancestor_search import AncestorSearch
from rolecall.library.transfer.own_versions import unexplained
from rolecall.merge import cells, rivals, writers
from rolecall.merge.ancestor import RebuiltAncestor
from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path
from rolecall.merge.counting import Count, with_totals
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Listed
from rolecall.merge.questions import Question, from_conflict
from rolecall.merge.tallies import MOST_IN_A_TALLY, TallyChange, amount_of, digest
from rolecall.merge.writers import MergeSide
from rolecall.structs import replace


class OfferedCopy(Struct, frozen=True, kw_only=True):
    """What a file offers one part of a record: a merge from `base` to `theirs`, whose tallies are totals.

    `as_sent` is the file's own copy. The ancestor is `guessed` if the file names none that is known here.
    """

    part: RecordPart
    base: Any
    theirs: Any
    as_sent: Any = None
    guessed: bool = False
    both_changed: bool = False
    contested: frozenset[str] = frozenset()
    used_up: frozenset[str] = frozenset()  # the keys of gear that is gone, even if one side edited it
    asks: dict[Path, str] = {}  # the id of the question that each conflict becomes, unless it is answered

    def run(self, record: Any, answers: Mapping[Path, Answer]) -> Merged:
        """Merges the offer into a record."""
        base, theirs = (
            each if each is ABSENT else self.part.taken_from(each, record)
            for each in (self.base, self.theirs)
        )
        rule = kind_of(record).rule
        return Merge(base, record, theirs, rule, self._settle, contested=self.contested).run(answers)

    def _settle(self, conflict: Change) -> Answer:
        is_gone = (
            conflict.kind == "item" and not conflict.theirs and cells.key_of(conflict.path) in self.used_up
        )
        return "theirs" if is_gone else "mine"


class Origin(Struct, frozen=True):
    """What is known of where a file's copy comes from, beyond its lineage.

    With `cautious`, no earlier version stands in for an unknown ancestor unless it is just the same. A copy
    that is `unrelated` is of another record, so all that it holds is added. `fork` finds the version at which
    another library's copy of a record parted from ours.
    """

    cautious: bool = False
    unrelated: bool = False
    fork: Callable[[Connection, Any], Any] | None = None


class Combined(Struct, frozen=True):
    """An offer, with the part's versions once it is taken, and the `merged` record if that was worked out.

    `mine` and `theirs` are the tallies' changes that only one side had, and `holds` those that were made
    here. They are `inferred` where a side's versions noted none.
    """

    offer: OfferedCopy
    versions: Versions
    merged: Merged | None = None
    mine: Sequence[TallyChange] = ()
    theirs: Sequence[TallyChange] = ()
    holds: Sequence[TallyChange] = ()
    inferred: bool = False
    known: str = ""  # the file's version, if the library had it already


class Combination:
    """My copy of a part, whose `versions` are up to date, and their copy, whose version is new here."""

    def __init__(
        self,
        connection: Connection,
        part: RecordPart,
        mine: Any,
        versions: Versions,
        theirs: Any,
        lineage: Lineage,
    ) -> None:
        self._connection, self._part, self._kind = connection, part, kind_of(mine)
        self._mine, self._theirs = mine, part.taken_from(theirs, mine)
        self._versions, self._my, self._their = versions, versions.descent, lineage
        self._parents = lineage.parents | self._my.parents
        self._notes = lineage.notes | self._my.notes
        self._my_past = ancestry(self._my.heads, self._parents).keys()
        self._their_past = ancestry([lineage.version], self._parents).keys()
        self._shared = self._my_past & self._their_past
        self._sides = MergeSide(self._my.writers, self._their_past), MergeSide(lineage.writers, self._my_past)

    def combined(self, origin: Origin) -> Combined:
        arrived = Descent.of(self._their, self._my.logged)
        with_theirs = self._versions.followed_by(
            arrived, msgspec.json.encode(self._part.values(self._theirs))
        )
        mine = self._changes_in(self._my_past - self._shared, self._their_past)
        theirs = self._changes_in(self._their_past - self._shared, self._my_past)
        offer = OfferedCopy(part=self._part, base=self._mine, theirs=self._theirs, as_sent=self._theirs)
        inferred = not all(map(self._is_noted, self._my_past ^ self._their_past))
        if self._my_past <= self._their_past:
            if inferred:
                theirs += unexplained(self._kind.rule, self._mine, self._theirs, theirs, self._their.version)
            return Combined(offer, with_theirs, theirs=theirs, inferred=inferred)
        offer, can_count = (
            self._from_ancestor(offer, origin) if inferred else (self._from_writers(offer), True)
        )
        if inferred and can_count:
            mine += unexplained(self._kind.rule, offer.base, self._mine, mine, self._my.heads[0])
            theirs += unexplained(self._kind.rule, offer.base, self._theirs, theirs, self._their.version)
        count = Count(self._kind.rule, self._mine, self._my.log)
        both_changed = not inferred or offer.base != self._mine
        counted_changes = (mine, theirs) if can_count else self._accounted_for(offer, mine, theirs)
        if can_count or any(counted_changes):
            both_added = partial(self._both_added, offer.base if inferred else None)
            count.merge(*counted_changes, may_be_twins=not origin.unrelated, both_added=both_added)
            self._refuse_past_limit(count)
            versions = offer.base, self._mine, self._theirs
            base, counted = with_totals(
                self._kind.rule, versions, count, partial(self._kind.retyped, games_of(self._connection))
            )
            used_up = frozenset(key for key, total in count.totals.items() if total <= 0)
            offer = replace(offer, base=base, theirs=counted, used_up=used_up)
        merged = offer.run(self._mine, {})
        asked = {each.path: self._question(each, offer) for each in merged.conflicts if each.kind != "order"}
        offer = replace(
            offer, both_changed=both_changed, asks={path: each.id for path, each in asked.items()}
        )
        # A level that both sides gained is one event, so the XP that both spent on it is no further question.
        moved = {
            key for each in merged.conflicts for key in rivals.keys_moved(self._kind.rule, self._mine, each)
        }
        count.questions = {key: each for key, each in count.questions.items() if each.key not in moved}
        content = self._part.content(merged.value)
        descent = self._merged_descent(merged.value, content, count, list(asked.values()))
        return Combined(
            offer, with_theirs.followed_by(descent, content), merged, mine, theirs, count.holds, inferred
        )

    def _is_noted(self, version: str) -> bool:
        """Returns whether a version says all that it did. A first one can't, unless its part began empty."""
        if version not in self._notes or not all(each.is_credible for each in self._notes[version].changes):
            return False
        return bool(self._parents[version] or self._part.gm_only)

    def _refuse_past_limit(self, count: Count) -> None:
        """Raises RolecallError if a character's tally would be one that no other library could import."""
        for key, total in () if self._part.gm_only else count.totals.items():
            if abs(total) > MOST_IN_A_TALLY:
                raise RolecallError(
                    f"{self._mine.name}: after this import, {title_of(count.tallies[key].name)} would be "
                    f"{total:,}, which is past the limit of {MOST_IN_A_TALLY:,}."
                )

    def _both_added(self, ancestor: Any, key: str) -> bool:
        """Returns whether each side added a tally's counter, going by the ancestor or else the writers.

        The party's purse has no counters that anyone sets up.
        """
        line = cells.above(key)
        holder = cells.find(self._kind.rule, self._mine, cells.above(line))[0]
        if self._part.gm_only or not (isinstance(holder, Listed) and holder.from_zero):
            return False
        if ancestor is None:
            return all(side.wrote(line) for side in self._sides)
        return cells.find(self._kind.rule, ancestor, line)[1] is ABSENT

    def _accounted_for(
        self, offer: OfferedCopy, mine: Sequence[TallyChange], theirs: Sequence[TallyChange]
    ) -> tuple[list[TallyChange], list[TallyChange]]:
        """Returns each side's changes to the tallies whose whole difference they explain.

        Those can be counted though the ancestor is a guess, as when a library was copied before any export.
        Gear of which one side says nothing is left to the guess, since it may have come and gone there.
        """
        if offer.base is ABSENT or self._their.version not in self._notes:
            return [], []
        rule, undone = self._kind.rule, [replace(each, amount=-each.amount) for each in mine]
        unsure = {
            each.tally.key for each in unexplained(rule, self._mine, self._theirs, [*undone, *theirs], "")
        }
        for record, own, other in ((self._mine, mine, theirs), (self._theirs, theirs, mine)):
            lacked = {e.tally.key for e in other if e.tally.is_gear and not amount_of(rule, record, e.tally)}
            unsure |= lacked - {each.tally.key for each in own}
        my, their = ([each for each in side if each.tally.key not in unsure] for side in (mine, theirs))
        return my, their

    def _changes_in(self, versions: Collection[str], known_in: Collection[str]) -> list[TallyChange]:
        """Returns the changes of some versions, oldest first, without any that are also `known_in` others."""
        notes = sorted((self._notes[each] for each in versions if each in self._notes), key=lambda n: n.made)
        changes = {change.identity: change for each in notes for change in each.changes}
        for version in known_in if changes else ():
            for change in self._notes[version].changes if version in self._notes else ():
                changes.pop(change.identity, None)
        return [each for each in changes.values() if each.is_credible]

    @cached_property
    def _search(self) -> AncestorSearch:
        return AncestorSearch(self._connection, self._part, self._mine, self._versions.new)

    def _from_writers(self, offer: OfferedCopy) -> OfferedCopy:
        """Returns the offer for when both sides noted all they did, so tallies can be counted."""

        def held() -> Any:
            blank = self._part.emptied(self._mine) if self._part.gm_only else ABSENT
            return self._search.common(self._shared, self._parents)[0] or blank

        versions, theirs_leads = (self._mine, self._theirs), self._their.version > self._my.heads[0]
        rebuilt = RebuiltAncestor(self._kind.rule, versions, self._sides, held, self._outranks, theirs_leads)
        return replace(offer, base=rebuilt.base, contested=frozenset(rebuilt.contested))

    def _outranks(self, key: str) -> str:
        """Returns which side's gauge was set by a fight during which the other's copy was made, or ""."""
        my, their = (
            [self._notes[each] for each in writers.writers_of(side.writers, key) if each in self._notes]
            for side in self._sides
        )
        for name, winners, losers in (("mine", my, their), ("theirs", their, my)):
            for began, ended in (each.fights[key] for each in winners if key in each.fights):
                if losers and all(began <= each.made <= ended and key not in each.fights for each in losers):
                    return name
        return ""

    def _from_ancestor(self, offer: OfferedCopy, origin: Origin) -> tuple[OfferedCopy, bool]:
        """Returns the offer from an earlier version's content, and whether it is safe to count from."""
        if origin.fork and (fork := origin.fork(self._connection, self._theirs)):
            return replace(offer, base=self._part.taken_from(fork, self._mine)), True
        common, is_exact = self._search.common(self._shared, self._parents)
        if common:
            return replace(offer, base=common), is_exact
        if origin.unrelated and not self._shared:
            return replace(offer, base=self._part.emptied(self._mine)), True
        # Copies that are known to have parted, at a version that never came here, get no stand-in.
        exact_only = origin.cautious or bool(self._shared) or self._part.gm_only
        return replace(offer, base=self._search.closest(self._theirs, exact_only), guessed=True), False

    def _question(self, conflict: Change, offer: OfferedCopy) -> Question:
        key = cells.key_of(conflict.path)
        wrote = sorted(min(writers.writers_of(side.writers, key), default="") for side in self._sides)
        values = sorted(map(repr, (conflict.mine, conflict.theirs)))
        question_id = digest(self._mine.id, key, values, None if conflict.kind == "text" else wrote)
        subject = subject_of(conflict.path)
        return from_conflict(
            question_id, subject, conflict, self._kind.rule, lambda a: offer.run(self._mine, a)
        )

    def _merged_descent(self, merged: Any, content: bytes, count: Count, asked: list[Question]) -> Descent:
        both = Descent((self._my.heads[0], self._their.version), self._parents, self._notes)
        descent = both.followed_by(content, VersionNotes(now(), tuple(count.holds), is_merge=True))
        versions = self._mine, self._theirs, merged
        questions = writers.open_questions(self._my.questions, self._their.questions, *self._sides)
        questions |= {each.id: each for each in (*asked, *count.questions.values())}
        return replace(
            descent,
            writers=writers.joined(self._kind.rule, versions, *self._sides, descent.heads[0]),
            questions=tuple(questions.values()),
            logged=self._my.logged,
            partial=self._my.partial and self._their.partial,
        )
