"""Stored fights. Starting and ending one are library operations; its steps have an undo of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, select

from rolecall.errors import RolecallError
from rolecall.fight.engine import KILLED, SPARED
from rolecall.fight.record import FightRecord, Setup, Step, read_setup, read_step
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.storage.tables import fight_steps, fights
from rolecall.library.storage.transaction import encode, now
from rolecall.merge import merge
from rolecall.model import Character, new_id
from rolecall.text import fold, one_line


class FightRow(Struct, frozen=True):
    id: str
    campaign_id: str
    game: str
    name: str
    started_at: str
    verdict: str | None  # None while the fight runs


class Consequence(Struct, frozen=True):
    """What ending a fight does to one roster character."""

    before: Character
    after: Character
    changes: list[str]


_ROWS = select(*(fights.c[name] for name in FightRow.__struct_fields__)).where(fights.c.trashed_at.is_(None))


def list_all(library: Library, campaign_id: str) -> list[FightRow]:
    """Running fights first, and then the newest."""
    query = _ROWS.where(fights.c.campaign_id == campaign_id)
    query = query.order_by(fights.c.verdict.is_not(None), fights.c.started_at.desc())
    with library.read() as connection:
        return [FightRow(*row) for row in connection.execute(query)]


def get(library: Library, fight_id: str) -> FightRow | None:
    with library.read() as connection:
        row = connection.execute(_ROWS.where(fights.c.id == fight_id)).first()
    return FightRow(*row) if row else None


def start(library: Library, campaign_id: str, game_id: str, name: str, setup: Setup) -> FightRow:
    row = FightRow(new_id(), campaign_id, game_id, one_line(name) or "A fight", now(), None)
    with library.write(f"Start {row.name}") as write:
        values = {field: getattr(row, field) for field in row.__struct_fields__}
        write.put(fights.c.id, [row.id], [values | {"setup": encode(setup)}])
        write.touch(fight_steps.c.fight_id, [row.id])
    return row


def rename(library: Library, row: FightRow, name: str) -> None:
    if not one_line(name):
        raise RolecallError("A fight needs a name.")
    with library.write(f"Rename {row.name}") as write:
        if write.connection.scalar(select(fights.c.name).where(fights.c.id == row.id)) != one_line(name):
            write.update(fights.c.id, [row.id], name=one_line(name))


def delete(library: Library, row: FightRow) -> None:
    """To the trash."""
    with library.write(f"Delete {row.name}") as write:
        write.update(fights.c.id, [row.id], trashed_at=now())


class OpenFight:
    """A fight's record, kept in step with the file: each change is committed before it shows."""

    def __init__(self, library: Library, row: FightRow) -> None:
        self._library = library
        self.row = row
        self.game = GAMES[row.game]
        self.rules = campaigns.rules(library, campaigns.get(library, row.campaign_id), row.game)
        combat = self.game.combat(self.rules)
        query = select(fight_steps).where(fight_steps.c.fight_id == row.id).order_by(fight_steps.c.number)
        with library.read() as connection:
            setup = connection.execute(select(fights.c.setup).where(fights.c.id == row.id)).scalar_one()
            stored = connection.execute(query).all()
        steps = tuple(read_step(combat, step.data) for step in stored)
        self.record = FightRecord(combat, read_setup(combat, setup), steps)
        self.record.position = sum(not step.undone for step in stored)
        self._stored = [step.data for step in stored]

    def take(self, step: Step) -> None:
        with self._changing() as connection:
            self._store(connection, step)
        self._append(step)

    def undo(self) -> None:
        if self.record.last:
            self._mark(self.record.position, undone=True)
            self.record.position -= 1

    def redo(self) -> None:
        if self.record.undone:
            self._mark(self.record.position + 1, undone=False)
            self.record.position += 1

    def consequences(self, finish: Step) -> list[Consequence]:
        with self._library.read() as connection:
            return self._consequences(connection, finish)

    def end(self, finish: Step) -> None:
        """Takes the last step and writes the consequences to the roster, as one undoable operation."""
        verdict = self.record.combat.verdict(self.record.state)
        with self._library.write(f"End {self.row.name}") as write:
            self._check(write.connection)
            changed = self._consequences(write.connection, finish)
            characters.put(write, [each.after for each in changed], [each.before for each in changed])
            write.touch(fight_steps.c.fight_id, [self.row.id])
            self._store(write.connection, finish)
            write.update(fights.c.id, [self.row.id], verdict=verdict)
        self._append(finish)
        self.row = replace(self.row, verdict=verdict)

    def _consequences(self, connection: Connection, finish: Step) -> list[Consequence]:
        game, joined = self.game, self.record.as_joined()
        ended = {each.character_id: each for each in self.record.after(finish).lineup() if each.character_id}
        found = []
        for before in characters.load(connection, list(ended), trashed_too=True):
            combatant, sheet = ended[before.id], before.sheets.get(game.id)
            if sheet is None:
                continue
            after = before.with_sheet(game.id, merge(joined[combatant.id].sheet, combatant.sheet, sheet))
            after = game.reconcile(before, _meet_fate(after, combatant.fate, self.row.name))
            changes = game.changes(sheet, after.sheets[game.id])
            if after.state != before.state:
                changes.append(f"Is marked {after.state}")
            if after.notes != before.notes:
                changes.append(f"Notes gain: {after.notes.splitlines()[-1]}")
            if after != before:
                found.append(Consequence(before, after, changes or ["Sheet edited"]))
        return found

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._library.database.transaction(write=True) as connection:
            self._check(connection)
            yield connection
        self._library.withdraw_redo(fight_steps.c.fight_id, self.row.id)

    def _append(self, step: Step) -> None:
        self._stored[self.record.position :] = [encode(step)]
        self.record.append(step)

    def _check(self, connection: Connection) -> None:
        row = connection.execute(_ROWS.where(fights.c.id == self.row.id)).first()
        if row is None or row.verdict is not None:
            raise RolecallError("This fight has ended, or is no longer in the library.")
        # The steps on either side of where we stand. Their count alone would miss a step that was replaced.
        at = self.record.position
        near = select(fight_steps.c.undone, fight_steps.c.data).order_by(fight_steps.c.number)
        found = connection.execute(near.where(self._steps(), fight_steps.c.number.between(at, at + 1)))
        known = [(n > at, self._stored[n - 1]) for n in (at, at + 1) if 1 <= n <= len(self._stored)]
        if [tuple(step) for step in found] != known:
            raise RolecallError("This fight has moved on in another window. Close it and open it again.")

    def _steps(self) -> Any:
        return fight_steps.c.fight_id == self.row.id

    def _store(self, connection: Connection, step: Step) -> None:
        number = self.record.position + 1
        connection.execute(fight_steps.delete().where(self._steps(), fight_steps.c.number >= number))
        row = {"fight_id": self.row.id, "number": number, "undone": False, "data": encode(step)}
        connection.execute(fight_steps.insert(), row)

    def _mark(self, number: int, undone: bool) -> None:
        with self._changing() as connection:
            update = fight_steps.update().where(self._steps(), fight_steps.c.number == number)
            connection.execute(update.values(undone=undone))


def _meet_fate(character: Character, fate: str, fight_name: str) -> Character:
    if fold(fate) in ("", fold(SPARED)):
        return character
    notes = f"{character.notes.rstrip()}\n\n{fight_name}: {fate}".lstrip()
    return replace(character, notes=notes, state="dead" if fold(fate) == fold(KILLED) else character.state)
