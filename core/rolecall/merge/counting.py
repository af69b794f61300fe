"""Adds up two versions' changes to their tallies, so that each counts once and nothing is duplicated."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rolecall.merge import cells
from rolecall.merge.changes import ABSENT
from rolecall.merge.fields import Listed, Rule
from rolecall.merge.questions import Alternative, Question, Shift
from rolecall.merge.tallies import End, Tally, TallyChange, amount_of, digest, with_amount
from rolecall.structs import replace
from rolecall.text import fold

MOST_HELD = 1_000  # items of one loss


class Count:
    """The tallies of `record` as further changes leave them. `log` is every change that it already has.

    `totals` are by key. `holds` are the changes that this count made, each with one of the `questions`.
    """

    def __init__(self, rule: Rule, record: Any, log: Iterable[TallyChange]) -> None:
        self._rule, self._record = rule, record
        self._log = {each.identity: each for each in log}
        self.tallies: dict[str, Tally] = {}
        self.totals: dict[str, int] = {}
        self.holds: list[TallyChange] = []
        self.questions: dict[str, Question] = {}

    def add(self, change: TallyChange) -> bool:
        """Counts a change, and returns whether it was new."""
        if change.identity in self._log:
            return False
        self._log[change.identity] = change
        self._move(change.tally, change.amount)
        return True

    def hold(self, change: TallyChange) -> bool:
        """Does the same as `add`, for a change that is made here."""
        if is_new := self.add(change):
            self.holds.append(change)
        return is_new

    def merge(
        self,
        mine: Sequence[TallyChange],
        theirs: Sequence[TallyChange],
        may_be_twins: bool,
        both_added: Callable[[str], bool],
    ) -> None:
        """Counts `theirs`, which only they have. `mine` are the changes that only I have.

        `both_added` says, of a tally's key, whether it is a counter that each side added for itself.
        """
        for change in mine:
            self._log[change.identity] = change
            self._move(change.tally, 0)
        for change in theirs:
            self.add(change)
        if may_be_twins:
            self._hold_openings(mine, theirs, both_added)
            self._hold_twins(mine, theirs)
        self.hold_overdrafts([*mine, *theirs])

    def _move(self, tally: Tally, amount: int) -> None:
        if tally.key not in self.totals:
            if (start := amount_of(self._rule, self._record, tally)) is None:
                return
            self.totals[tally.key] = start
        if tally.item is not None or tally.key not in self.tallies:
            self.tallies[tally.key] = tally
        self.totals[tally.key] += amount

    def _hold_openings(
        self, mine: Sequence[TallyChange], theirs: Sequence[TallyChange], both_added: Callable[[str], bool]
    ) -> None:
        """Counts only the larger of two values that were typed into a new counter, and asks which is right.

        They may be two people setting up one counter. A payment, or a change with a reason, is a gain.
        """
        my_first, their_first = (
            {each.tally.key: each for each in reversed(self._unpaired(own, other)) if not each.tally.is_gear}
            for own, other in ((mine, theirs), (theirs, mine))
        )
        for key in sorted(my_first.keys() & their_first.keys()):
            held, kept = sorted((my_first[key], their_first[key]), key=lambda each: each.amount)
            is_typed = not any(each.mark or each.in_journal for each in (held, kept))
            if is_typed and held.amount != kept.amount and both_added(key):
                self._hold_twin(held, kept, ask=False)
                amounts = held.amount - kept.amount, held.amount
                options = tuple(Alternative(shifts=(self._shift(kept.tally, each),)) for each in amounts)
                question = Question(f"{held.id}~{digest(key)}", "value", key, kept.tally.name, options)
                self.questions[question.id] = question

    def _hold_twins(self, mine: Sequence[TallyChange], theirs: Sequence[TallyChange]) -> None:
        """Counts two equal changes once, unless both have reasons and those differ."""
        waiting = defaultdict(list)
        for each in self._unpaired(mine, theirs):
            waiting[_likeness(each)].append(each)
        for their in self._unpaired(theirs, mine):
            alike = sorted(waiting[_likeness(their)], key=lambda each: each.mark != their.mark)
            is_full = their.tally.kind in ("single", "worn") and self.totals[their.tally.key] > 1
            twins = (my for my in alike if is_full or not (my.mark and their.mark) or my.mark == their.mark)
            if my := next(twins, None):
                waiting[_likeness(their)].remove(my)
                held, kept = sorted((my, their), key=lambda each: (bool(each.mark), each.id))
                self._hold_twin(held, kept, ask=not is_full or bool(held.mark))

    def _unpaired(self, own: Sequence[TallyChange], other: Sequence[TallyChange]) -> list[TallyChange]:
        """Returns those of one side's changes that could yet be the twin of one of the other's."""
        unseen, taken = {each.id for each in own}, set()
        for each in self._log.values():
            if each.twin:
                taken.add((each.holds, _likeness(each)[0]))
                if each.holds not in unseen:  # the other side has seen it paired, and made a further change
                    taken.add((each.twin, _likeness(each)[0]))
        return [
            each
            for each in own
            if other and not each.holds and each.tally.key in self.totals
            if (each.id, _likeness(each)[0]) not in taken
        ]

    def _hold_twin(self, held: TallyChange, kept: TallyChange, ask: bool) -> None:
        hold = TallyChange(f"{held.id}~", held.tally, -held.amount, holds=held.id, twin=kept.id)
        if self.hold(hold) and ask:
            earlier = self.questions.get(hold.id)
            shifts = (*(earlier.options[0].shifts if earlier else ()), self._shift(held.tally, held.amount))
            subject = earlier.subject if earlier else held.tally.name
            self.questions[hold.id] = Question(
                hold.id, "twice", held.tally.key, subject, (Alternative(shifts=shifts),)
            )

    def hold_overdrafts(self, latest: Sequence[TallyChange]) -> None:
        """Takes back losses of gear that was not there to lose.

        The `latest` changes go first, and gear that was passed on before gear that was used up. Money is
        left below 0, with a question.
        """
        recent = {each.identity for each in latest}
        for key in [key for key, total in self.totals.items() if total < 0]:
            log = [each for each in self._log.values() if each.tally.key == key]
            held = {each.holds for each in log if each.twin}
            losses = [each for each in log if each.amount < 0 and not each.holds and each.id not in held]
            losses.sort(key=lambda each: (each.identity in recent, bool(each.other), each.id), reverse=True)
            if self.tallies[key].is_gear:
                for loss in losses:
                    self._take_back(loss, [each for each in losses if each.identity in recent])
            elif losses and losses[0].identity in recent and self._is_newly_overdrawn(key, latest):
                question_id = digest("overdrawn", key, losses[0].id)
                options = (Alternative({key: 0}),)
                self.questions[question_id] = Question(
                    question_id, "overdrawn", key, self.tallies[key].name, options
                )

    def _is_newly_overdrawn(self, key: str, latest: Sequence[TallyChange]) -> bool:
        start = amount_of(self._rule, self._record, self.tallies[key]) or 0
        return start >= 0 and sum(each.amount < 0 for each in latest if each.tally.key == key) > 1

    def _take_back(self, loss: TallyChange, rivals: Sequence[TallyChange]) -> None:
        """Holds back a loss one item at a time, so that libraries which hold different amounts agree."""
        taken = []
        for number in range(min(-loss.amount, MOST_HELD)):
            if self.totals[loss.tally.key] >= 0:
                break
            hold = TallyChange(f"{loss.id}~{number}", loss.tally, 1, other=loss.other, holds=loss.id)
            if self.hold(hold):
                taken.append(hold.id)
        if taken and (loss.other or loss.tally.kind != "worn"):  # two may each take off the same armour
            rival = next((each.other for each in rivals if each is not loss and each.other), None)
            question = who_has_it(taken[0], loss.tally, len(taken), loss.other, rival)
            self.questions[question.id] = question

    def _shift(self, tally: Tally, amount: int) -> Shift:
        return Shift(End(self._record.id, self.tallies.get(tally.key, tally)), amount)


def who_has_it(question_id: str, lost: Tally, count: int, taker: End | None, rival: End | None) -> Question:
    """Returns the question about items that `taker` did not get, since they had gone, perhaps to `rival`."""
    options = []
    if taker and rival:
        options.append(Alternative(shifts=(Shift(rival, -count), Shift(taker, count))))
    if taker:
        options.append(Alternative(shifts=(Shift(taker, count),)))
    subject = lost.name if count == 1 else f"{lost.name} ×{count:,}"
    return Question(question_id, "overdrawn", lost.key, subject, tuple(options))


def _likeness(change: TallyChange) -> tuple[str, int]:
    """Gear is known by name, since each copy gives a new line an id of its own."""
    return fold(change.tally.name) if change.tally.is_gear else change.tally.key, change.amount


def with_totals(
    rule: Rule, versions: tuple[Any, Any, Any], count: Count, retype: Callable[[Any], Any]
) -> tuple[Any, Any]:
    """Returns the ancestor and their version, rewritten so that a merge with mine gives these totals.

    Each tally then shows as a change of theirs alone, from my amount to the total. `retype` makes structs of
    the JSON in a record.
    """
    base, mine, theirs = versions
    for key, total in count.totals.items():
        tally = count.tallies[key]
        my, their = (amount_of(rule, each, tally) for each in (mine, theirs))
        if tally.kind == "worn" or my is None or their is None:
            continue
        my_line, their_line = (cells.find(rule, each, key)[1] for each in (mine, theirs))
        if tally.is_gear and my_line is ABSENT and total <= 0:  # theirs stays, in case they edited it
            base = with_amount(rule, base, replace(tally, item=their_line), their) if their else base
            continue
        if tally.is_gear and (my_line is not ABSENT or their_line is not ABSENT):
            tally = replace(tally, item=their_line if my_line is ABSENT else my_line)
        if not tally.is_gear and amount_of(rule, base, tally) is None:
            base = _with_shared_line(
                rule, (base, mine, with_amount(rule, theirs, tally, my)), cells.above(key)
            )
        base, theirs = with_amount(rule, base, tally, my), with_amount(rule, theirs, tally, total)
        if isinstance(tally.item, dict) and total > 0:
            theirs = retype(theirs)
    return base, theirs


def _with_shared_line(rule: Rule, versions: tuple[Any, Any, Any], key: str) -> Any:
    """Returns the ancestor with a line that it lacks, if both sides added that alike."""
    base, mine, theirs = versions
    my_line, their_line = (cells.find(rule, each, key)[1] for each in (mine, theirs))
    is_line = isinstance(cells.find(rule, base, cells.above(key))[0], Listed)
    return cells.with_cell(rule, base, key, my_line) if is_line and my_line == their_line else base
