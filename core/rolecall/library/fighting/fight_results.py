"""What ending a fight does to the roster."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.exchange.lineage import PARTS
from rolecall.fight.engine import KILLED, SPARED
from rolecall.fight.record import FightRecord
from rolecall.fight.steps import Step
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters
from rolecall.library.fighting.fights import FightRow
from rolecall.library.merging.merge_wording import worded
from rolecall.library.merging.questions import prompt_for
from rolecall.library.storage import open_questions, tally_log
from rolecall.library.storage.transaction import Transaction
from rolecall.merge import cells, fight_merge
from rolecall.merge.changes import Merged
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Gauged, Parts
from rolecall.merge.questions import Alternative, Question, Shift
from rolecall.merge.tallies import End, Tally, amount_of, changes_between, digest
from rolecall.model import Character
from rolecall.structs import replace
from rolecall.text import fold


class Consequence(Struct, frozen=True):
    """What ending a fight does to one roster character. `gauges` are those that it set, by key."""

    before: Character
    after: Character
    changes: list[str]
    gauges: dict[str, int] = {}
    questions: tuple[Question, ...] = ()


def consequences(
    connection: Connection, game: AnyGame, record: FightRecord, finish: Step, fight: FightRow
) -> list[Consequence]:
    """Merges each combatant's changes into their sheet as the roster now has it. It writes nothing."""
    joined = record.as_joined()
    ended = {each.character_id: each for each in record.after(finish).lineup() if each.character_id}
    found = []
    for before in characters.load(connection, list(ended), trashed_too=True):
        combatant, sheet = ended[before.id], before.sheets.get(game.id)
        if sheet is None:
            continue
        start, home = joined[combatant.id].sheet, cells.under("sheets", game.id)
        others = _set_by_other_fights(connection, before.id, home, fight)
        tracked = _tracked_gauges(record, combatant.id, start, combatant.sheet)
        merging = fight_merge(start, combatant.sheet, sheet, others.__contains__, tracked.keys() - others)
        merged = merging.run()
        after = before.with_sheet(game.id, merged.value)
        after = game.reconcile(before, _meet_fate(after, combatant.fate, fight.name))
        changes = game.changes(sheet, after.sheets[game.id])
        if after.state != before.state:
            changes.append(f"Is marked {after.state}")
        if after.notes != before.notes:
            changes.append(f"Notes gain: {after.notes.splitlines()[-1]}")
        questions = _noted_twice(before, after, home, merging, fight)
        changes += [*_conflicts(game, merging, merged), *map(prompt_for, questions)]
        gauges = {f"{home}/{key}": cells.find(Parts(), after.sheets[game.id], key)[1] for key in tracked}
        gauges = {key: value for key, value in gauges.items() if isinstance(value, int)}
        if changes or after != before:
            found.append(Consequence(before, after, changes or ["Sheet edited"], gauges, questions))
    return found


def note(write: Transaction, fight: FightRow, changed: Sequence[Consequence]) -> None:
    """Notes that the operation's changes are a fight's, and opens the questions that it raises."""
    write.tallies.fight_began = fight.started_at
    write.tallies.gauges = {each.before.id: each.gauges for each in changed if each.gauges}
    stored = open_questions.by_part(write.connection)
    asked = {PARTS[Character][0].key(each.before): each.questions for each in changed if each.questions}
    open_questions.put(write, {key: (*stored.get(key, ()), *each) for key, each in asked.items()})


def _set_by_other_fights(connection: Connection, character_id: str, home: str, fight: FightRow) -> set[str]:
    """Returns the keys, within a sheet, that other fights have changed since this one began."""
    return {
        key.removeprefix(f"{home}/")
        for each in tally_log.since(connection, character_id)
        if each.fight_began not in ("", fight.started_at) and each.at > fight.started_at
        for key in (*each.gauges, *(_count_key(change.tally) for change in each.changes))
    }


def _count_key(tally: Tally) -> str:
    return cells.under(tally.key, "count") if tally.kind == "stack" else tally.key


def _tracked_gauges(record: FightRecord, who: int, start: Any, end: Any) -> dict[str, None]:
    """Returns the keys of the gauges that the fight moved, even if it then moved them back."""
    sheets = [each.after.combatants[who].sheet for each in record.history if who in each.after.combatants]
    versions = [start, *sheets, end]
    found = (
        each
        for old, new in pairwise(versions)
        if old is not new
        for each in cells.differences(Parts(), old, new)
    )
    return dict.fromkeys(each.key for each in found if isinstance(each.rule, Gauged))


def _noted_twice(
    before: Character, after: Character, home: str, merging: Merge, fight: FightRow
) -> tuple[Question, ...]:
    """Returns a question for each tally that counted once, as the fight and roster changed it alike."""
    found = []
    by_fight = list(changes_between(Parts(), merging.base, merging.theirs, home))
    for change in changes_between(Parts(), merging.base, merging.mine, home):
        is_twin = any((each.tally.key, each.amount) == (change.tally.key, change.amount) for each in by_fight)
        left = amount_of(Parts(), after, change.tally)
        if is_twin and left == amount_of(Parts(), before, change.tally) and (left or 0) + change.amount >= 0:
            option = Alternative(shifts=(Shift(End(before.id, change.tally), change.amount),))
            question_id = digest(fight.started_at, before.id, change.tally.key)
            found.append(Question(question_id, "twice", change.tally.key, change.tally.name, (option,)))
    return tuple(found)


def _conflicts(game: AnyGame, merging: Merge, merged: Merged) -> list[str]:
    """Returns a sentence for each thing that both the fight and the roster changed, if it does not add up."""

    def differences(old: Any, new: Any) -> list[str]:
        return game.changes(game.tidy(old), game.tidy(new))

    return [
        worded(each, merging.run, differences).as_conflict("the roster's", "the fight's")
        for each in merged.conflicts
        if each.kind != "tally" and not (each.kind == "gauge" and each.answer == "both")
    ]


def _meet_fate(character: Character, fate: str, fight_name: str) -> Character:
    if fold(fate) in ("", fold(SPARED)):
        return character
    notes = f"{character.notes.rstrip()}\n\n{fight_name}: {fate}".lstrip()
    return replace(character, notes=notes, state="dead" if fold(fate) == fold(KILLED) else character.state)
