"""What a merge could not settle. A question holds every value, and stays with its record until answered."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rolecall.merge import cells
from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path, Place
from rolecall.merge.fields import Rule
from rolecall.merge.tallies import End
from rolecall.merge.text import joined

# Two values for one cell; two passages of a text; one event that may have been noted twice; a tally that lost
# more than it had.
QuestionKind = Literal["value", "text", "twice", "overdrawn"]

ANSWERED = "!"  # follows a question's id, to make that of the changes which an answer to it makes

# What comes before and after a passage that is whole.
_LINES = r"^[ \t]*({})[ \t]*$"
_SENTENCES = r"(?:^|[.!?…]\s)\s*({})(?:(?<=[.!?…])\s|[ \t]*$)"


class Shift(Struct, frozen=True):
    """So much more, or less, in a tally of some record."""

    end: End
    amount: int


class Alternative(Struct, frozen=True, omit_defaults=True):
    """One answer to a question: cells to set (as JSON) or remove, a passage, or tallies to move."""

    values: dict[str, Any] = {}
    removed: tuple[str, ...] = ()
    passage: str | None = None
    shifts: tuple[Shift, ...] = ()


class Question(Struct, frozen=True):
    """`key` is the cell that it is about, and `subject` names that.

    Leaving things as they are is an answer too.

    Its id follows from what is asked, so two libraries that meet the same conflict ask it once.
    """

    id: str
    kind: QuestionKind
    key: str
    subject: str
    options: tuple[Alternative, ...]

    @property
    def records(self) -> set[str]:
        """The ids of the records whose tallies an answer may move."""
        return {shift.end.record for option in self.options for shift in option.shifts}


def plain(value: Any) -> Any:
    """Returns a value as it would come back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def from_conflict(
    question_id: str,
    subject: str,
    conflict: Change,
    rule: Rule,
    run: Callable[[Mapping[Path, Answer]], Merged],
) -> Question:
    """Returns a conflict as a question. Each option has all that follows from it, as a level's gains do."""
    key = cells.key_of(conflict.path)
    if conflict.kind == "text":
        passages = (_passage(conflict, getattr(conflict, answer)) for answer in conflict.answers)
        return Question(
            question_id, "text", key, subject, tuple(Alternative(passage=each) for each in passages)
        )
    if conflict.kind == "choice" and isinstance(conflict.path[-1], Place):  # a pack may have hundreds
        entries = (Alternative({key: plain(each)}) for each in (conflict.mine, conflict.theirs))
        return Question(question_id, "value", key, subject, tuple(entries))
    results = [run({conflict.path: answer}).value for answer in conflict.answers]
    found = (each for other in results[1:] for each in cells.differences(rule, results[0], other))
    keys = dict.fromkeys(each.key for each in found if cells.steps_of(each.key)[-1] != cells.ORDER)
    options = []
    for result in results:
        values = {each: cells.find(rule, result, each)[1] for each in keys}
        removed = tuple(each for each, value in values.items() if value is ABSENT)
        options.append(Alternative(plain({k: v for k, v in values.items() if k not in removed}), removed))
    return Question(question_id, "value", key, subject, tuple(options))


def _passage(conflict: Change, pieces: list[str]) -> str:
    """Returns one side of a text's conflict. Its pieces are sentences if the path ends in two numbers."""
    is_sentences = sum(isinstance(step, int) for step in conflict.path[-2:]) == 2
    return "\n".join(joined(pieces) if is_sentences else pieces).strip()


def with_option(
    rule: Rule, record: Any, question: Question, option: Alternative, retype: Callable[[Any], Any]
) -> Any:
    """Returns the record with an option's values or passage.

    `retype` makes structs of the JSON in a record.
    """
    if question.kind == "overdrawn" and not _is_in_debt(rule, record, question.key):
        return record  # its option writes off a debt, and would now take away what has been gained since
    for key in option.removed:
        record = cells.with_cell(rule, record, key, ABSENT)
    for key, value in option.values.items():
        record = retype(cells.with_cell(rule, record, key, value))
    text = cells.find(rule, record, question.key)[1]
    if option.passage is not None and isinstance(text, str):
        record = cells.with_cell(rule, record, question.key, _with_passage(text, question, option.passage))
    return record


def _is_in_debt(rule: Rule, record: Any, key: str) -> bool:
    balance = cells.find(rule, record, key)[1]
    return isinstance(balance, int) and balance < 0


def _with_passage(text: str, question: Question, wanted: str) -> str:
    """Puts a passage in place of the question's other one, or at the end if that has been rewritten since."""
    if present := present_passage(text, question):
        after = text[present.end(1) :]
        return text[: present.start(1)] + wanted + (after if wanted else after.removeprefix("\n"))
    return f"{text}\n{wanted}".strip() if wanted else text


def present_passage(text: str, question: Question) -> re.Match[str] | None:
    """Finds the longest of a question's passages that is whole lines or sentences of the text.

    The match's first group is the passage. "Red" is not found in "Ship: Red Kite".
    """
    passages = sorted((each.passage for each in question.options if each.passage), key=len, reverse=True)
    patterns = (each.format(re.escape(passage)) for passage in passages for each in (_LINES, _SENTENCES))
    return next(filter(None, (re.search(each, text, re.MULTILINE) for each in patterns)), None)
