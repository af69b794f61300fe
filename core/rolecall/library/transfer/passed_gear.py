"""Follows gear from one record to another, so that what two copies gave to different people exists once.

A merge holds back a loss of gear that was not there to lose. Here the gain at its other end is held back too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection

from rolecall.exchange.lineage import PARTS, RecordPart, VersionNotes
from rolecall.library.merging.records import CAMPAIGN, CHARACTER, kind_of
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.transaction import now
from rolecall.library.transfer.arrivals import Arrivals
from rolecall.library.transfer.combining import Combined, OfferedCopy
from rolecall.library.transfer.incoming import Incoming
from rolecall.library.transfer.own_versions import held_version, unexplained
from rolecall.merge.counting import MOST_HELD, Count, who_has_it
from rolecall.merge.questions import Question
from rolecall.merge.tallies import End, TallyChange, amount_of, changes_between, with_amount
from rolecall.structs import replace
from rolecall.text import fold

Gain = tuple[str, TallyChange]  # beside its record's id


def follow(arrivals: Arrivals) -> None:
    """Makes both ends of every move agree, among the records that arrive and those that they traded with."""
    holders = _holders(arrivals)
    with arrivals.library.read() as connection:
        if any(new.inferred for each in holders for new in each.combined):
            _hold_inferred(connection, arrivals, holders)
        waiting = dict.fromkeys(key for each in holders for key in _traders(each))  # a queue, without repeats
        while waiting:
            giver = next(iter(waiting))
            del waiting[giver]
            waiting |= dict.fromkeys(_pass_on_holds(connection, arrivals, giver))
    _close_impossible_twins(arrivals)


def _holders(arrivals: Arrivals) -> list[Incoming]:
    """Returns the arriving records that can hold gear."""
    return [each for kind in (CAMPAIGN, CHARACTER) for each in arrivals.records[kind.name].values()]


def _close_impossible_twins(arrivals: Arrivals) -> None:
    """Drops each new question of one event or two, at all its ends, if there was only gear enough for one."""
    holders = _holders(arrivals)
    impossible = {
        question.id
        for found in holders
        if any(new.holds for new in found.combined)
        for question in found.other_questions
        if question.kind == "twice" and _would_overdraw(found.merged.value, question)
    }
    for found in holders if impossible else ():
        versions = {}
        for key, each in found.versions.items():
            left = tuple(question for question in each.descent.questions if question.id not in impossible)
            versions[key] = replace(each, descent=replace(each.descent, questions=left))
        arrivals.put(replace(found, versions=versions))


def _would_overdraw(record: Any, question: Question) -> bool:
    return any(
        (amount_of(kind_of(record).rule, record, shift.end.tally) or 0) + shift.amount < 0
        for option in question.options
        for shift in option.shifts
        if shift.end.tally.is_gear
    )


def _traders(found: Incoming) -> list[str]:
    """Returns the ids at both ends of each move that is news to the library."""
    news = [each for new in found.combined for each in (*new.theirs, *new.holds)]
    if not found.known:
        news += [change for each in found.versions.values() for change in each.descent.log]
    return [key for each in news if each.other for key in (found.mine.id, each.other.record)]


def _holder(arrivals: Arrivals, record_id: str) -> Incoming | None:
    found = arrivals.get(CHARACTER, record_id) or arrivals.get(CAMPAIGN, record_id)
    is_here = found and not found.deleted and (not found.trashed or found.combined)
    return found if is_here else None


def _part_of(found: Incoming, key: str) -> RecordPart | None:
    return next((part for part in PARTS[type(found.mine)] if part.holds(key)), None)


def _pass_on_holds(connection: Connection, arrivals: Arrivals, record_id: str) -> list[str]:
    """Gives each of a record's holds to the other end, and returns the changed records' ids."""
    by_end, changed = defaultdict(list), []
    if found := _holder(arrivals, record_id):
        for each in (
            each for part in PARTS[type(found.mine)] for each in arrivals.versions(found, part).descent.log
        ):
            if each.holds and each.other:
                mirrored = replace(
                    each, tally=each.other.tally, amount=-each.amount, other=End(record_id, each.tally)
                )
                by_end[each.other.record, each.other.tally.key].append(mirrored)
    for (other_id, key), holds in by_end.items():
        other = _holder(arrivals, other_id)
        if other and _hold(connection, arrivals, other, key, holds):
            changed.append(other_id)
    return changed


def _hold(
    connection: Connection,
    arrivals: Arrivals,
    found: Incoming,
    key: str,
    holds: Sequence[TallyChange],
    question: Question | None = None,
) -> bool:
    """Applies holds to one tally of a record, in a version of their own. Returns whether any was new.

    Without a `question` of its own, a hold applies only to a change that the record has and counts.
    """
    if (part := _part_of(found, key)) is None:
        return False
    kind, record = kind_of(found.mine), found.merged.value
    versions = arrivals.up_to_date(connection, found, part)
    log = [each for each in versions.descent.log if each.tally.key == key]
    counted = {each.id for each in log} - {each.holds for each in log if each.twin}
    count = Count(kind.rule, record, log)
    for each in holds:
        if question or each.holds in counted:
            count.hold(each)
    if not count.holds:
        return False
    count.hold_overdrafts([])
    changed: Any = record
    for key, total in count.totals.items():
        changed = kind.retyped(
            games_of(connection), with_amount(kind.rule, changed, count.tallies[key], total)
        )
    content = part.content(changed)
    descent = versions.descent.followed_by(content, VersionNotes(now(), tuple(count.holds), is_merge=True))
    asked = (*descent.questions, *count.questions.values(), *filter(None, [question]))
    versions = versions.followed_by(replace(descent, questions=asked), content)
    offer = OfferedCopy(part=part, base=record, theirs=changed, both_changed=True)
    arrivals.put(found.with_combined(Combined(offer, versions, holds=count.holds)))
    return True


def _hold_inferred(connection: Connection, arrivals: Arrivals, holders: Sequence[Incoming]) -> None:
    """Does the same for files that note no moves, by the names of the gear that each side lost and gained."""
    mine: dict[str, list[Gain]] = defaultdict(list)
    theirs: dict[str, list[Gain]] = defaultdict(list)
    overdrawn, lost_once = Counter[str](), Counter[str]()
    for found in holders:
        for new in found.combined:
            held = {each.holds for each in new.holds}
            for gains, changes in (
                (mine, _since_sent(found, new) if new.known else new.mine),
                (theirs, new.theirs),
            ):
                for each in changes:
                    is_gain = each.tally.is_gear and each.amount > 0 and not each.holds
                    if is_gain and each.id not in held and (new.inferred or new.known):
                        gains[fold(each.tally.name)].append((found.mine.id, each))
            for each in new.holds if new.inferred else ():
                if each.tally.is_gear and each.amount > 0 and not each.other:
                    (lost_once if each.twin else overdrawn)[fold(each.tally.name)] += each.amount
    if mine.keys() & theirs.keys():
        for each in (each for found in holders for each in _lost_alike(connection, arrivals, found)):
            lost_once[fold(each.tally.name)] -= each.amount
    for name in mine | theirs:
        gains_of_both = sorted([*mine[name], *theirs[name]], key=lambda gain: gain[0], reverse=True)
        excess = overdrawn[name] + (lost_once[name] if mine[name] and theirs[name] else 0)
        if excess and gains_of_both:
            _hold_gain(connection, arrivals, gains_of_both, excess)


def _since_sent(found: Incoming, new: Combined) -> list[TallyChange]:
    """Returns how the library's tallies differ from those of an older copy in a file."""
    mine = found.mine
    return list(
        unexplained(
            kind_of(mine).rule, new.offer.part.taken_from(new.offer.as_sent, mine), mine, (), new.known
        )
    )


def _lost_alike(connection: Connection, arrivals: Arrivals, found: Incoming) -> Iterator[TallyChange]:
    """Yields the gear lost in a record's latest version, where both sides may have made that one separately.

    In format 2, two copies that gave the same thing away have the same version, whoever got it.
    """
    for new in (each for each in found.combined if each.known):
        part, sent = new.offer.part, new.offer.as_sent
        versions = arrivals.versions(found, part)
        for parent in () if new.known in versions.descent.notes else versions.descent.parents[new.known]:
            if old := held_version(connection, part, sent, versions, parent):
                changes = changes_between(kind_of(sent).rule, old, sent)
                yield from (each for each in changes if each.tally.is_gear and each.amount < 0)


def _hold_gain(connection: Connection, arrivals: Arrivals, gains: Sequence[Gain], excess: int) -> None:
    (record_id, gain), *others = gains
    count = min(excess, gain.amount, MOST_HELD)
    holds = [TallyChange(f"{gain.id}~{number}", gain.tally, -1, holds=gain.id) for number in range(count)]
    rival = next((End(key, each.tally) for key, each in others if key != record_id), None)
    question = who_has_it(holds[0].id, gain.tally, count, End(record_id, gain.tally), rival)
    if found := _holder(arrivals, record_id):
        _hold(connection, arrivals, found, gain.tally.key, holds, question)
