"""Which version last wrote each cell of a record. Files carry this, and never what a cell used to hold."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rolecall.merge import cells
from rolecall.merge.cells import NO_CELL, ORDER
from rolecall.merge.changes import ABSENT
from rolecall.merge.fields import Rule, Summed
from rolecall.merge.questions import Question

Writers = Mapping[str, tuple[str, ...]]  # by key, the versions that wrote the value which a cell has now


def writers_of(writers: Writers, key: str) -> tuple[str, ...]:
    """Returns who wrote a cell: its own writers, or else those of what holds it. An original has none."""
    return next((writers[each] for each in cells.outwards(key) if each in writers), ())


class MergeSide:
    """The writes of one version, as seen from another, which descends from the versions in `seen`."""

    def __init__(self, writers: Writers, seen: Collection[str]) -> None:
        self.writers, self._seen = writers, seen

    def wrote(self, key: str) -> bool:
        """Returns whether the cell holds a write that the other version has not seen."""
        writers = writers_of(self.writers, key)
        return bool(writers) and len(self.unseen(writers)) == len(writers)

    def unseen(self, versions: Iterable[str]) -> list[str]:
        return [each for each in versions if each not in self._seen]

    def wrote_within(self, key: str) -> list[str]:
        """Returns the keys of such writes inside a cell."""
        return [each for each in self.writers if each.startswith(f"{key}/") and self.wrote(each)]


def answer_key(question: Question) -> str:
    """Returns the key under which the version that answered a question is kept, as though it were a cell."""
    return f"?{question.id}"


def written(
    writers: Writers, version: str, keys: Iterable[str], removed: Collection[str]
) -> dict[str, tuple[str, ...]]:
    """Returns the writers after a version has written the cells at `keys`, and removed others."""
    new = dict.fromkeys(keys, (version,))
    gone = {*new, *removed}
    return {key: each for key, each in writers.items() if gone.isdisjoint(cells.outwards(key))} | new


def is_count(key: str, rule: Rule) -> bool:
    """Returns whether a cell is how many of something are carried, which is no edit to the thing itself."""
    return isinstance(rule, Summed) and key.endswith("/count")


def joined(
    rule: Rule, versions: tuple[Any, Any, Any], mine: MergeSide, theirs: MergeSide, version: str
) -> dict[str, tuple[str, ...]]:
    """Returns the writers of a merge, given my version, theirs and the result.

    A cell has the writers of the side whose value it kept. One that mixes both is written by the merge.
    """
    found = {}
    holders = {each for side in (mine, theirs) for key in side.writers for each in cells.outwards(key)}

    def of_both(key: str) -> tuple[str, ...]:
        my, their = writers_of(mine.writers, key), writers_of(theirs.writers, key)
        latest = {*mine.unseen(my), *theirs.unseen(their), *(set(my) & set(their))}
        return tuple(sorted(latest or {*my, *their}))

    def visit(key: str, rule: Rule, my: Any, their: Any, merged: Any, outer: tuple[str, ...]) -> None:
        if (my == their == merged and key not in holders and key) or is_count(key, rule):
            return
        parts = cells.inside(rule, merged)
        if parts is None and not isinstance(rule, Summed):
            from_mine, from_theirs = my == merged, their == merged
        else:
            from_mine, from_theirs = my is not ABSENT, their is not ABSENT
        own: tuple[str, ...] = (version,)
        if from_mine and from_theirs:
            own = of_both(key)
        elif from_mine or from_theirs:
            own = writers_of((mine if from_mine else theirs).writers, key)
        if own != outer:
            found[key] = own
        if parts is not None:
            if (order := cells.under(key, ORDER)) in holders and key:
                found[order] = of_both(order)
            sides = [cells.inside(rule, each) or {} for each in (my, their)]
            for step, (inner, value) in parts.items():
                values = (side.get(step, NO_CELL)[1] for side in sides)
                visit(cells.under(key, step), inner, next(values), next(values), value, own)

    visit("", rule, *versions, ())
    return found | {key: of_both(key) for key in sorted(holders) if key.startswith("?")}


def open_questions(
    my: Iterable[Question], their: Iterable[Question], mine: MergeSide, theirs: MergeSide
) -> dict[str, Question]:
    """Returns the questions of both sides by id, without those that the other has answered."""
    my_own, their_own = ({each.id: each for each in side} for side in (my, their))

    def is_open(question: Question) -> bool:
        if question.id in my_own and question.id in their_own:
            return True
        holder, other = (mine, theirs) if question.id in my_own else (theirs, mine)
        return answer_key(question) not in other.writers or holder.wrote(answer_key(question))

    return {key: each for key, each in (their_own | my_own).items() if is_open(each)}
