"""The open questions that merges have left: putting them into words, and answering them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import RolecallError
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import links
from rolecall.library.library import Library
from rolecall.library.merging import spare_suits
from rolecall.library.merging.merge_wording import shortened, shown, title_of, values_in_words
from rolecall.library.merging.records import (
    CAMPAIGN,
    CHARACTER,
    KINDS_BY_NAME,
    PACK,
    RecordKind,
    kind_of,
    put_record,
)
from rolecall.library.storage import open_questions
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.transaction import reading_back
from rolecall.merge import cells
from rolecall.merge.changes import ABSENT
from rolecall.merge.questions import ANSWERED, Alternative, Question, present_passage, with_option
from rolecall.merge.tallies import amount_of, with_amount
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall.text import one_line, signed

_MOST_LINES = 4  # of one answer's effects


class Reply(Struct, frozen=True):
    """One way to answer, in words. Its `option` is None for leaving things as they are."""

    words: str
    option: Alternative | None = None


class Asked(Struct, frozen=True):
    """A question about a record, with its replies. It may stand for several that one answer settles."""

    record: Any
    question: Question
    ids: frozenset[str]
    replies: tuple[Reply, ...] = ()

    @property
    def prompt(self) -> str:
        return prompt_for(self.question)


def prompt_for(question: Question) -> str:
    """Returns what a question asks, as a sentence or two."""
    subject = question.subject if question.kind in ("value", "text") else title_of(question.subject)
    match question.kind:
        case "value":
            return f"Two copies differ in {subject}. Which is right?"
        case "text":
            return f"Two copies rewrote the same words in {subject}. Which stay?"
        case "twice":
            amount = next((shift.amount for option in question.options for shift in option.shifts), 0)
            return f"Two copies each noted {subject} {signed(amount)}. Was that one event, or two?"
    if any(option.shifts for option in question.options):
        return f"Two copies gave away or used the same {subject}. Whose is it?"
    return f"Between them, two copies spent more {subject} than there was."


def about(library: Library, record_id: str) -> list[Asked]:
    """Returns the questions that a record holds, and those whose answers could give it gear or take some."""
    with library.read() as connection:
        found = _asked(connection, open_questions.by_part(connection, record_id))
        mine = (each for each in found if each.record.id == record_id or record_id in each.question.records)
        return [_with_replies(connection, each) for each in mine]


def in_campaign(library: Library, campaign: Campaign, worded: bool = True) -> list[Asked]:
    """Returns the questions of a campaign, its characters, pages and packs.

    Unless `worded`, with no replies.
    """
    owners = {campaign.id, *campaign.packs}
    with library.read() as connection:
        found = _asked(connection, open_questions.by_part(connection))
        own = [each for each in found if getattr(each.record, "campaign_id", each.record.id) in owners]
        return [_with_replies(connection, each) for each in own] if worded else own


def answer(library: Library, asked: Asked, reply: Reply) -> None:
    """Carries out a reply, and closes the question, as one step to undo."""
    with library.write(f"Answer a question about {asked.record.name}") as write:
        stored = open_questions.by_part(write.connection)
        left = {key: [q for q in each if q.id not in asked.ids] for key, each in stored.items()}
        closed = {key: each for key, each in left.items() if len(each) < len(stored[key])}
        if not closed:
            raise RolecallError("That question has been answered already.")
        open_questions.put(write, closed)
        # Two people who give the same answer have made one change between them.
        write.tallies.operation = asked.question.id + ANSWERED
        for before, after in _effects(write.connection, asked, reply.option) if reply.option else ():
            put_record(write, before, after)
        if who := _live(write.connection, CHARACTER, asked.record.id):
            suits = spare_suits.offered(write.connection, who, asked.question)
            spare_suits.stash(write, who, asked.question, suits)


def _asked(connection: Connection, by_part: Mapping[str, Sequence[Question]]) -> list[Asked]:
    """Joins the questions about one cell, and those about one event, of the records outside the trash."""
    found: dict[object, Asked] = {}
    for key, questions in by_part.items():
        kind, _, record_id = key.removesuffix("/gm").partition("/")
        if (record := _live(connection, KINDS_BY_NAME[kind], record_id)) is None:
            continue
        for question in questions:
            group = (record_id, question.key) if question.kind == "value" else question.id
            if earlier := found.get(group):
                joined = _joined(earlier.question, question)
                found[group] = replace(earlier, question=joined, ids=earlier.ids | {question.id})
            else:
                found[group] = Asked(record, question, frozenset([question.id]))
    return list(found.values())


def _joined(one: Question, other: Question) -> Question:
    if one.kind == "twice":
        shifts = tuple(
            each for question in (one, other) for option in question.options for each in option.shifts
        )
        return replace(one, options=(Alternative(shifts=shifts),))
    return replace(one, options=(*one.options, *(each for each in other.options if each not in one.options)))


def _live(connection: Connection, kind: RecordKind, record_id: str) -> Any:
    record, trashed = kind.stored(connection, record_id)
    return None if trashed else record


def _holder(connection: Connection, record_id: str) -> Any:
    """Returns the character or campaign at one end of a move of gear or money, or None."""
    return _live(connection, CHARACTER, record_id) or _live(connection, CAMPAIGN, record_id)


def _effects(connection: Connection, asked: Asked, option: Alternative) -> list[tuple[Any, Any]]:
    """Returns each record that an option changes, before and after, or raises RolecallError."""
    kind = kind_of(asked.record)
    if (record := _live(connection, kind, asked.record.id)) is None:
        raise RolecallError(f"{asked.record.name} is no longer in the library.")
    before = {record.id: record}
    after = {
        record.id: with_option(
            kind.rule, record, asked.question, option, partial(kind.retyped, games_of(connection))
        )
    }
    for shift in option.shifts:
        key, tally = shift.end.record, shift.end.tally
        if key not in before:
            before[key] = after[key] = _holder(connection, key)
        present = after[key] and amount_of(kind_of(after[key]).rule, after[key], tally)
        if present is None:
            raise RolecallError(f"Whoever had {tally.name} is not in this library.")
        holder = kind_of(after[key])
        with reading_back(after[key].name):  # a file may have put anything in place of the item
            after[key] = holder.retyped(
                games_of(connection), with_amount(holder.rule, after[key], tally, present + shift.amount)
            )
        if amount_of(holder.rule, after[key], tally) != present + shift.amount:
            raise RolecallError(f"{after[key].name} has no room for {tally.name}, or no longer has it.")
    return [
        (before[key], kind_of(each).tidied(games_of(connection), before[key], each))
        for key, each in after.items()
    ]


def _with_replies(connection: Connection, asked: Asked) -> Asked:
    replies = {_where_it_is(connection, asked.question) or _as_it_is(asked): None} | dict(
        _other_replies(connection, asked)
    )
    suits = spare_suits.offered(connection, asked.record, asked.question)

    def worded(words: str, option: Alternative | None) -> Reply:
        after = _effects(connection, asked, option)[0][1] if suits and option else asked.record
        spare = spare_suits.unworn(after, asked.question, suits)
        return Reply("; ".join([words, *(f"{each.name} goes to the stash" for each in spare)]), option)

    return replace(asked, replies=tuple(worded(*each) for each in replies.items()))


def _other_replies(connection: Connection, asked: Asked) -> Iterator[tuple[str, Alternative]]:
    """Yields each option that can be carried out and would change something, after its words."""
    for option in asked.question.options:
        with suppress(RolecallError):
            changed = [(old, new) for old, new in _effects(connection, asked, option) if old != new]
            if not changed:
                continue
            if option.passage is not None:
                yield _quoted(option.passage), option
            elif asked.question.key == "portrait_id" and changed[0][1].portrait_id:
                yield "Use the other copy's picture", option
            elif kind_of(asked.record) is PACK and (words := _entry_change(asked, changed[0][1])):
                yield words, option
            else:
                lead = "Two events: " if asked.question.kind == "twice" else ""
                yield lead + _summary(games_of(connection), changed, asked.record.id), option


def _entry_change(asked: Asked, after: Any) -> str:
    """Returns the values that a reply changes in a pack's entry, or "" if it adds or removes the entry."""
    old, new = (cells.find(PACK.rule, each, asked.question.key)[1] for each in (asked.record, after))
    return shortened(values_in_words(old, new)) if isinstance(old, Struct) and isinstance(new, Struct) else ""


def _summary(catalogue: Catalogue, changed: Sequence[tuple[Any, Any]], asked_about: str) -> str:
    """Returns the first few changes. Each names its record, unless only the one `asked_about` changes."""
    lines = [
        line if old.id == asked_about and len(changed) == 1 else f"{old.name}: {line}"
        for old, new in changed
        for line in kind_of(old).differences(catalogue, old, new)
    ]
    more = f"; and {len(lines) - _MOST_LINES} more" if len(lines) > _MOST_LINES else ""
    return shortened("; ".join(lines[:_MOST_LINES])) + more


def _where_it_is(connection: Connection, question: Question) -> str:
    """Returns the words for leaving disputed gear where it is, or "" for any other question.

    The first shift is about whoever got the gear or, if it was used up instead, whoever went without.
    """
    shifts = [each for option in question.options for each in option.shifts]
    if question.kind != "overdrawn" or not shifts:
        return ""
    end = shifts[0].end
    if (holder := _holder(connection, end.record)) is None:
        return ""
    count, is_stash = amount_of(kind_of(holder).rule, holder, end.tally), isinstance(holder, Campaign)
    if count and shifts[0].amount < 0:
        return "Leave it in the stash" if is_stash else f"Leave it with {holder.name}"
    return f"Leave it as it is: {'the stash' if is_stash else holder.name} has {count or 'none'}"


def _as_it_is(asked: Asked) -> str:
    """Returns the words for leaving things as they are, with the present value where that is short."""
    question = asked.question
    value = cells.find(kind_of(asked.record).rule, asked.record, question.key)[1]
    if question.kind == "twice":
        return "One event: leave it as it is"
    if question.kind == "text" and isinstance(value, str):
        present = present_passage(value, question)
        return f"Keep {_quoted(present[1])}" if present else "Leave it as it is"
    is_short = isinstance(value, int | str) and not question.key.endswith("portrait_id")
    has_name = question.kind == "value" and value is not ABSENT and hasattr(value, "name")
    return f"Leave it as it is: {shortened(shown(value))}" if is_short or has_name else "Leave it as it is"


def _quoted(passage: str) -> str:
    return f"“{shortened(one_line(links.plain(passage)))}”" if passage else "Remove those words"
