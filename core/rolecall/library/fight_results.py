"""What ending a fight does to the roster."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from rolecall.fight.engine import KILLED, SPARED
from rolecall.fight.record import FightRecord
from rolecall.fight.steps import Step
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters
from rolecall.library.merge_wording import worded
from rolecall.merge import fight_merge, merge
from rolecall.model import Character
from rolecall.structs import replace
from rolecall.text import fold


class Consequence(Struct, frozen=True):
    """What ending a fight does to one roster character."""

    before: Character
    after: Character
    changes: list[str]


def consequences(
    connection: Connection, game: AnyGame, record: FightRecord, finish: Step, fight_name: str
) -> list[Consequence]:
    """Merges each combatant's changes into their sheet as the roster now has it. It writes nothing."""
    joined = record.as_joined()
    ended = {each.character_id: each for each in record.after(finish).lineup() if each.character_id}
    found = []
    for before in characters.load(connection, list(ended), trashed_too=True):
        combatant, sheet = ended[before.id], before.sheets.get(game.id)
        if sheet is None:
            continue
        versions = joined[combatant.id].sheet, combatant.sheet, sheet
        after = before.with_sheet(game.id, merge(*versions))
        after = game.reconcile(before, _meet_fate(after, combatant.fate, fight_name))
        changes = game.changes(sheet, after.sheets[game.id])
        if after.state != before.state:
            changes.append(f"Is marked {after.state}")
        if after.notes != before.notes:
            changes.append(f"Notes gain: {after.notes.splitlines()[-1]}")
        changes += _conflicts(game, *versions)
        if changes or after != before:
            found.append(Consequence(before, after, changes or ["Sheet edited"]))
    return found


def _conflicts(game: AnyGame, start: Any, end: Any, now: Any) -> list[str]:
    """Returns a sentence for each thing that both the fight and the roster changed, if it does not add up."""

    def differences(old: Any, new: Any) -> list[str]:
        return game.changes(game.tidy(old), game.tidy(new))

    run = fight_merge(start, end, now).run
    return [
        worded(each, run, differences).as_conflict("the roster's", "the fight's")
        for each in run().conflicts
        if each.kind != "tally"
    ]


def _meet_fate(character: Character, fate: str, fight_name: str) -> Character:
    if fold(fate) in ("", fold(SPARED)):
        return character
    notes = f"{character.notes.rstrip()}\n\n{fight_name}: {fate}".lstrip()
    return replace(character, notes=notes, state="dead" if fold(fate) == fold(KILLED) else character.state)
