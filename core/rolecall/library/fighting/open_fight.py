"""Plays and ends a stored fight. Its steps have their own undo, separate from the library's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.fight.player_view import introduced, public_title, public_verdict
from rolecall.fight.record import FightRecord
from rolecall.fight.steps import Step, read_setup, read_step
from rolecall.library import campaigns, characters, journal, roster, sharing
from rolecall.library.fighting import fight_results, fight_rewards
from rolecall.library.fighting.fight_results import Consequence
from rolecall.library.fighting.fight_rewards import NO_REWARDS, Rewards
from rolecall.library.fighting.fights import LIVE_ROWS, FightRow
from rolecall.library.library import Library
from rolecall.library.storage.tables import fight_steps, fights
from rolecall.library.storage.transaction import encode
from rolecall.model import Character, Introduction
from rolecall.structs import replace
from rolecall.text import unused_name


class OpenFight:
    """A fight that is being played. Each change is committed to the library before `record` shows it."""

    def __init__(self, library: Library, row: FightRow) -> None:
        self._library = library
        self.row = row
        self.game = library.games[row.game]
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

    def introductions(self) -> dict[str, Introduction]:
        """Returns what the players know of the NPCs in the fight whom they have met, by character id."""
        ids = [each.character_id for each in self.record.state.combatants.values() if each.character_id]
        rows = roster.rows(self._library, self.row.campaign_id, ids) if ids else []
        return sharing.introductions(self._library, [row.id for row in rows if row.kind != "pc"])

    def public_title(self) -> str:
        """Returns the fight's name as the players may read it."""
        state = self.record.state
        ids = {each.character_id: who for who, each in state.combatants.items() if each.character_id}
        rows = roster.rows(self._library, self.row.campaign_id, list(ids)) if ids else []
        players = [ids[row.id] for row in rows if row.kind == "pc"]
        return public_title(self.row.name, self.record, players, introduced(state, self.introductions()))

    def consequences(self, finish: Step, rewards: Rewards = NO_REWARDS) -> list[Consequence]:
        """Returns what `end` would do to those who are already on the roster."""
        title = self.public_title()
        with self._library.read() as connection:
            return self._consequences(connection, finish, rewards, title)

    def new_npcs(self, finish: Step, rewards: Rewards) -> list[Character]:
        """Returns the NPCs that `end` would add to the roster, each under a name that only a template has."""
        if not rewards.kept:
            return []
        ended = self.record.after(finish).combatants
        taken = [row.name for row in roster.rows(self._library, self.row.campaign_id) if row.kind != "foe"]
        npcs = []
        for who in rewards.kept:
            taken.append(unused_name(ended[who].name, taken))
            npcs.append(replace(fight_rewards.kept_as_npc(self.game, self.row, ended[who]), name=taken[-1]))
        return npcs

    def end(self, finish: Step, rewards: Rewards = NO_REWARDS) -> None:
        """Takes the last step and writes its consequences and the rewards, as one undoable operation."""
        verdict = self.record.combat.verdict(self.record.state)
        npcs, title = self.new_npcs(finish, rewards), self.public_title()
        with self._library.write(f"End {self.row.name}") as write:
            self._check(write.connection)
            changed = self._consequences(write.connection, finish, rewards, title)
            told = journal.fight_event(title, public_verdict(self.record))
            unseen = {each.character_id for each in self.record.state.combatants.values() if each.hidden}
            given = fight_rewards.reward_events(self.game, changed, rewards, title, unseen)
            journal.record(write, self.row.campaign_id, [told, *given])
            fight_rewards.reward_party(write, self.game, self.row.campaign_id, rewards)
            fight_results.note(write, self.row, changed)
            characters.put(write, npcs)
            characters.put(write, [each.after for each in changed], [each.before for each in changed])
            write.touch(fight_steps.c.fight_id, [self.row.id])
            self._store(write.connection, finish)
            write.update(fights.c.id, [self.row.id], verdict=verdict)
        self._append(finish)
        self.row = replace(self.row, verdict=verdict)

    def _consequences(
        self, connection: Connection, finish: Step, rewards: Rewards, title: str
    ) -> list[Consequence]:
        found = fight_results.consequences(
            connection, self.game, self.record, finish, replace(self.row, name=title)
        )
        return fight_rewards.with_rewards(connection, self.game, found, rewards)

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
        row = connection.execute(LIVE_ROWS.where(fights.c.id == self.row.id)).first()
        if row is None or row.verdict is not None:
            raise RolecallError("This fight has ended, or is no longer in the library.")
        # Compare the steps on either side of the position, since a count would miss one that was replaced.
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
        try:
            read_step(self.record.combat, encode(step))
        except UNREADABLE as error:
            raise RolecallError(f"That step could not be read back, so it was not taken: {error}.") from error
        connection.execute(fight_steps.insert(), row)

    def _mark(self, number: int, undone: bool) -> None:
        with self._changing() as connection:
            update = fight_steps.update().where(self._steps(), fight_steps.c.number == number)
            connection.execute(update.values(undone=undone))
