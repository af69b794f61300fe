"""Makes a version of whatever has been done to a record here since a file last carried it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection

from rolecall.exchange.lineage import RecordPart, VersionNotes
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import characters
from rolecall.library.merging.records import kind_of
from rolecall.library.storage import ancestors, deletions, open_questions, tally_log
from rolecall.library.storage.ancestors import Descent, Versions
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.tally_log import Noted
from rolecall.library.storage.transaction import as_stored, now
from rolecall.merge import cells, writers
from rolecall.merge.changes import ABSENT
from rolecall.merge.fields import Rule
from rolecall.merge.lists import name_of
from rolecall.merge.questions import Question
from rolecall.merge.tallies import TallyChange, amount_of, changes_between, digest
from rolecall.model import Character
from rolecall.structs import replace


class VersionMaker:
    """What the library knows beside its records, as one import or export finds it."""

    def __init__(self, connection: Connection) -> None:
        self.questions = open_questions.by_part(connection)
        self.deletions = deletions.stored(connection)
        self._last_noted = tally_log.latest_by_record(connection)
        self.logged = tally_log.latest(connection)

    def has_begun(self, connection: Connection, part: RecordPart, record: Any, descent: Descent) -> bool:
        """Returns whether a part needs versions. The GM's has none until something is first put in it."""
        return bool(
            descent.heads or not part.is_empty(record) or self._noted(connection, part, record, descent)
        )

    def up_to_date(
        self, connection: Connection, part: RecordPart, record: Any, versions: Versions, is_live: bool = True
    ) -> Versions:
        """Returns a part's versions, with one more if it is no longer as the latest has it.

        Answering a question counts as an edit, and so does taking a deleted record out of the trash.
        """
        key, descent, content = part.key(record), versions.descent, part.content(record)
        is_stored = not versions.new
        asked = self.questions.get(key, ()) if is_stored else descent.questions
        restored = is_live and is_stored and key in self.deletions
        noted = self._noted(connection, part, record, descent)
        if asked == descent.questions and not (restored or noted) and descent.is_at(content):
            return versions
        if len(descent.heads) == 1:
            old = held_version(connection, part, record, versions, descent.heads[0])
        else:  # the GM's part of a record begins empty, wherever it is first written
            old = part.emptied(record) if part.gm_only and not descent.heads else None
        if old is None:
            new = descent.followed_by(content, None if descent.heads else _first_notes(record, noted))
        elif _joins_the_players(part, old, record):
            new = replace(descent, notes={}, writers={}).followed_by(content, None)
        else:
            rule = kind_of(record).rule
            new = descent.followed_by(content, _notes(part, old, record, noted))
            written, removed = _written(rule, old, record, descent.questions, asked)
            new = replace(new, writers=writers.written(descent.writers, new.heads[0], written, removed))
        return versions.followed_by(replace(new, questions=asked, logged=self.logged), content)

    def _noted(self, connection: Connection, part: RecordPart, record: Any, descent: Descent) -> list[Noted]:
        """Returns what the tally log has on a part that no version has yet, even if it adds up to nothing."""
        if part.partial or self._last_noted.get(record.id, 0) <= descent.logged:
            return []
        known, found = {each.identity for each in descent.log}, []
        for row in tally_log.since(connection, record.id, descent.logged):
            changes = tuple(
                each for each in row.changes if part.holds(each.tally.key) and each.identity not in known
            )
            known.update(each.identity for each in changes)
            if changes or any(map(part.holds, row.gauges)):
                found.append(replace(row, changes=changes))
        return found


def held_version(
    connection: Connection, part: RecordPart, record: Any, versions: Versions, version: str
) -> Any:
    """Returns the record with this part as a version had it, or None if its content is not here."""
    data = versions.new.get(version) or ancestors.content(connection, part.key(record), version)
    return decoded_version(games_of(connection), part, record, data)


def decoded_version(catalogue: Catalogue, part: RecordPart, record: Any, data: str | bytes) -> Any:
    """Returns the record with this part as it is in some JSON, or None if that can't be read."""
    text = data if isinstance(data, str) else data.decode()
    if isinstance(record, Character) and not part.gm_only:  # which is far quicker, for a crowd
        known = characters.decoded(catalogue, '{"id":"","campaign_id":"",' + text[1:])
        return known and part.taken_from(known, record)
    others = {name: getattr(record, name) for name in ("id", "campaign_id") if hasattr(record, name)}
    if part.gm_only:
        others |= as_stored(part.emptied(record))
    old = kind_of(record).decoded(catalogue, text, others)
    return old and part.taken_from(old, record)


def _notes(part: RecordPart, old: Any, new: Any, noted: Sequence[Noted]) -> VersionNotes:
    rule, made = kind_of(new).rule, now()
    changes = list(_as_they_stand(rule, old, new, [each for row in noted for each in row.changes]))
    changes += unexplained(rule, old, new, changes, digest(made, part.key(new)))
    fights = {
        key: (row.fight_began, row.at)
        for row in noted
        for key, value in row.gauges.items()
        if cells.find(rule, new, key)[1] == value
    }
    return VersionNotes(made, tuple(changes), fights)


def _joins_the_players(part: RecordPart, old: Any, new: Any) -> bool:
    """Returns whether an NPC has become a player's character, whose past must not travel with them."""
    return "kind" in part.fields and isinstance(new, Character) and new.kind == "pc" != old.kind


def _first_notes(record: Any, noted: Sequence[Noted]) -> VersionNotes | None:
    """Returns the changes that led to a first version, which a copy of the library's file may have too.

    They are dated by the last of them, so that two copies in which nothing differs make the same version.
    """
    logged = [each for row in noted for each in row.changes]
    changes = tuple(_as_they_stand(kind_of(record).rule, record, record, logged))
    return VersionNotes(noted[-1].at, changes) if changes else None


def _as_they_stand(rule: Rule, old: Any, new: Any, changes: Sequence[TallyChange]) -> Iterator[TallyChange]:
    """Yields changes under their tallies' present names, without those of a line that came and went unseen.

    So a file tells nothing of what a GM wrote on a sheet and then thought better of.
    """
    passed_on = {each.tally.key for each in changes if each.other}
    for each in changes:
        tally = each.tally
        line_key = tally.key if tally.is_gear else cells.above(tally.key)
        line = cells.find(rule, new, line_key)[1]
        if tally.kind == "worn" or line is ABSENT:
            stood = amount_of(rule, old, tally) or amount_of(rule, new, tally)
            if stood or tally.key in passed_on or cells.find(rule, old, line_key)[1] is not ABSENT:
                yield each
        elif tally.is_gear or tally.key.endswith("/value"):
            yield replace(each, tally=replace(tally, name=name_of(line), item=tally.item and line))
        else:
            yield each


def unexplained(
    rule: Rule, old: Any, new: Any, noted: Sequence[TallyChange], change_id: str
) -> Iterator[TallyChange]:
    """Yields one change for each tally whose difference is not what was noted, as after an undo."""
    tallies, amounts = {each.tally.key: each.tally for each in noted}, Counter[str]()
    for each in noted:
        amounts[each.tally.key] -= each.amount
    for each in changes_between(rule, old, new):
        tallies[each.tally.key] = each.tally
        amounts[each.tally.key] += each.amount
    return (TallyChange(change_id, tallies[key], amount) for key, amount in amounts.items() if amount)


def _written(
    rule: Rule, old: Any, new: Any, was_asked: Sequence[Question], asked: Sequence[Question]
) -> tuple[list[str], list[str]]:
    """Returns the keys that a version writes and those that it removes. An answer writes what it is about."""
    found = [each for each in cells.differences(rule, old, new) if not writers.is_count(each.key, each.rule)]
    written = [each.key for each in found if each.new is not ABSENT]
    written += [writers.answer_key(each) for each in asked if each not in was_asked]
    for answered in (each for each in was_asked if each not in asked):
        written.append(writers.answer_key(answered))
        keys = [key for option in answered.options for key in option.values]
        keys += [answered.key] if answered.kind == "text" else []
        written += [key for key in keys if cells.find(rule, new, key)[1] is not ABSENT]
    return written, [each.key for each in found if each.new is ABSENT]
