"""An open library: named operations, and their undo and redo."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import Column, Connection

from rolecall.errors import RolecallError
from rolecall.gamekit.catalogue import Catalogue
from rolecall.games.registry import SHIPPED
from rolecall.library.safety import backups
from rolecall.library.storage import change_log, open_questions, portraits, tally_log, undo
from rolecall.library.storage.catalogue import follow_games, user_of
from rolecall.library.storage.change_log import OUTSIDE, Changes
from rolecall.library.storage.database import Database
from rolecall.library.storage.errors import Conflict, Damaged, LibraryError
from rolecall.library.storage.tables import characters, fight_steps, fights, undo_steps
from rolecall.library.storage.tables import games as game_rows
from rolecall.library.storage.transaction import Transaction, now
from rolecall.library.storage.undo import UndoStacks, UndoStep
from rolecall.structs import replace


class Library:
    """An open library file, with its undo and redo. `listeners` are called after every change."""

    def __init__(self, path: Path, games: Catalogue = SHIPPED) -> None:
        self.path, self.games = path, games.with_files(())
        self.database = Database(path, self.games)
        self.listeners: list[Callable[[Changes], None]] = []
        self.unreadable: dict[str, str] = {}  # the names of characters that can't be read, by id
        self.unreadable_campaigns: dict[str, str] = {}  # likewise, as `campaigns.list_all` last found them
        self.warn: Callable[[str], object] = logging.getLogger("rolecall").warning
        self._warnings: set[str] = set()
        self._steps = UndoStacks()
        self.just_redone = False  # whether the latest operation was a redo
        self._burst: object = None  # that the last step belongs to, while it can still be extended
        self._prune_on_closing = False
        self._from_outside: Changes = {}  # other programs' changes that the listeners have not heard of
        try:
            with self.read() as connection:
                self._last_operation = change_log.latest(connection)
                follow_games(connection)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the file, after deleting the portraits that only a step to undo still needed."""
        if self._prune_on_closing:
            self._prune_on_closing = False
            self._try_to_write(portraits.prune)
        self.database.close()

    def read(self) -> AbstractContextManager[Connection]:
        """Opens a transaction for reading."""
        return self.database.transaction()

    def has_questions(self) -> bool:
        """Returns whether any merge has left a question open."""
        with self.read() as connection:
            return open_questions.exist(connection)

    def keep_undo(self) -> None:
        """Takes up the undo and redo steps that the file keeps, and keeps later ones there too."""
        with self.read() as connection:
            self._steps.read(connection)

    @contextmanager
    def write(self, label: str, burst: object = None, final: bool = False) -> Iterator[Transaction]:
        """Runs one operation as one transaction and one undo step, named `label`.

        Consecutive writes that pass the same `burst` object, such as a run of typing, are undone as one.
        After a `final` one, the file keeps nothing with which to undo it or any step before it.
        """
        steps = self._steps
        with self._writing() as connection:
            write = Transaction(connection, label)
            yield write
            if not write.snapshots:
                return
            tally_log.store(write)
            last = steps.done[-1] if steps.done else None
            continued = last if burst is not None and burst is self._burst else None
            if continued:
                step = replace(continued, snapshots=continued.extended(write.snapshots))
            else:
                number = last.number + 1 if last else 1
                step = UndoStep(number=number, label=write.label, snapshots=write.snapshots, final=final)
            step.marks = undo.marks(connection, step.snapshots)
            write.keep_versions(continued.keys if continued else {})
            steps.forget(connection, steps.undone)
            steps.store(connection, step)
            logged = change_log.record(connection, self._last_operation, write.changes)
        steps.done[len(steps.done) - bool(continued) :] = [step]
        steps.undone.clear()
        self._last_operation, self._burst, self.just_redone = logged, burst, False
        self._prune_on_closing |= final or steps.lasting
        self._announce(write.changes)

    @property
    def undo_label(self) -> str | None:
        return self._steps.done[-1].label if self._steps.done else None

    @property
    def redo_label(self) -> str | None:
        return self._steps.undone[-1].label if self._steps.undone else None

    @property
    def latest_step(self) -> str:
        """A name for the step that `undo` would take back, or ""."""
        return self._steps.done[-1].name if self._steps.done else ""

    @property
    def undone_steps(self) -> set[str]:
        """The names of the steps that can be redone."""
        return {step.name for step in self._steps.undone}

    def undo(self) -> None:
        self._apply_step(undoing=True)

    def redo(self) -> None:
        self._apply_step(undoing=False)

    def withdraw_redo(self, column: Column[str], key: str) -> None:
        """Clears the redo stack if it would overwrite these rows, which were changed outside `write`."""
        undone = self._steps.undone
        if not all(step.loaded for step in undone):
            with suppress(LibraryError), self.read() as connection:
                for step in undone:
                    self._steps.load(connection, step)
        if any(key in step.keys.get(column.table.name, ()) for step in undone):
            self._drop(undone, len(undone))

    def poll_changes(self) -> None:
        """Tells the listeners what other programs have changed. It never waits for a lock."""
        with suppress(LibraryError), self.database.without_waiting(), self.read() as connection:
            self._catch_up(connection)
        if self._from_outside:
            self._announce(None)

    def warn_once(self, words: str) -> None:
        """Warns the user, unless they have had this warning already."""
        if words not in self._warnings:
            self._warnings.add(words)
            self.warn(words)

    def mark_unreadable(self, character_id: str, name: str) -> None:
        """Records that a character can't be read, and warns the user once."""
        if character_id not in self.unreadable:
            self.unreadable[character_id] = name
            self.warn(f"“{name}” can't be read, and is set aside. Their history or a backup may hold them.")

    def restore(self, backup: backups.Backup) -> Path | None:
        """Restores a backup as `backups.restore` does, and clears undo and redo, which no longer apply."""
        changes: Changes = {}
        with suppress(Damaged), self.read() as connection:
            changes = change_log.everything(connection)
        self.database.close()
        damaged_file = backups.restore(self.database.path, backup)
        self._steps.done.clear()
        self._steps.undone.clear()
        self._from_outside, self._burst = {}, None
        self.database.prepare()
        self.database.replaced = False
        self._try_to_write(lambda connection: connection.execute(undo_steps.delete()))
        with self.read() as connection:
            self._last_operation = change_log.latest(connection)
            follow_games(connection)
            change_log.add(changes, change_log.everything(connection))
        self._announce(changes)
        return damaged_file

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """Opens a transaction for writing. If it fails, the catalogue goes back with it."""
        files = None
        try:
            with self.database.transaction(write=True) as connection:
                self._catch_up(connection)
                files = self.games.files
                yield connection
        except BaseException:
            if files is not None:
                self.games.hold(files.values())
            raise

    def _catch_up(self, connection: Connection) -> None:
        """Collects other programs' changes. If the file is another copy now, everything has changed."""
        seen, newest = self._last_operation, change_log.latest(connection)
        if newest == seen and not self.database.replaced:
            return
        if self.database.replaced or change_log.has_parted_from(connection, seen):
            changes = change_log.everything(connection)
            if not self.database.replaced:  # it was written over, so nothing is left of the earlier file
                self.database.recent_writes.replay_onto_backup(self.database.path)
            if self._steps.lasting:
                self._steps.read(connection)
            self.database.replaced = False
            self.warn("Another program replaced the library's file, so it has been read again.")
        else:
            changes = change_log.between(connection, seen.number, newest.number)
        self._last_operation, self._burst = newest, None
        follow_games(connection)
        change_log.add(self._from_outside, changes | {OUTSIDE: set()})

    def _apply_step(self, undoing: bool) -> None:
        """Applies the next step to undo or redo, and puts its reverse on the other stack."""
        steps = self._steps
        if not (steps.done if undoing else steps.undone):
            return
        step = (steps.done if undoing else steps.undone)[-1]
        try:
            with self._writing() as connection:
                source, target = (steps.done, steps.undone) if undoing else (steps.undone, steps.done)
                if not source or source[-1] is not step:
                    raise RolecallError("The library's file has been replaced, and its steps with it.")
                steps.load(connection, step)
                write = Transaction(connection, f"{'Undo' if undoing else 'Redo'}: {step.label}")
                remark = _put_back(write, step)
                reverse = replace(
                    step, snapshots=write.snapshots, marks=undo.marks(connection, write.snapshots)
                )
                write.keep_versions({}, is_undo_or_redo=True)
                steps.store(connection, reverse, undone=undoing)
                logged = change_log.record(connection, self._last_operation, write.changes)
        except Conflict as error:
            self._drop(source, 1)  # otherwise it would block every earlier step
            raise RolecallError(
                f"“{step.label}” was skipped: it would destroy later work, from a fight or another program."
            ) from error
        source.pop()
        target.append(reverse)
        self._last_operation, self._burst, self.just_redone = logged, None, not undoing
        self._announce(write.changes)
        if remark:
            self.warn(remark)

    def _drop(self, stack: list[UndoStep], count: int) -> None:
        dropped, stack[-count:], self._burst = stack[-count:], [], None
        self._try_to_write(lambda connection: self._steps.forget(connection, dropped))
        self._announce({})

    def _try_to_write(self, work: Callable[[Connection], object]) -> None:
        """Does some tidying that can be left undone if the file is locked, full or gone."""
        database = self.database
        with suppress(LibraryError), database.without_waiting(), database.transaction(write=True) as opened:
            work(opened)

    def _announce(self, own: Changes | None) -> None:
        """Tells the listeners of other programs' changes, and then apart from those of this one's."""
        from_outside, self._from_outside = self._from_outside or None, {}
        for changes in (from_outside, own):
            if changes is not None:
                for character_id in self.unreadable.keys() & changes.get(characters.name, ()):
                    del self.unreadable[character_id]
                for listener in self.listeners:
                    listener(changes)


def name_or_count(names: Sequence[str], plural: str) -> str:
    """Returns the only name, or else words such as "3 pages", for the label of a step to undo."""
    return names[0] if len(names) == 1 else f"{len(names):,} {plural}"


def _put_back(write: Transaction, step: UndoStep) -> str:
    """Puts a step's rows back and returns any remark, or raises Conflict if later work would be lost."""
    changed = step.changed_since(write.connection)
    starts_a_fight = step.keys.keys() == {fights.name, fight_steps.name} and not any(
        snapshot.rows for snapshot in step.snapshots
    )
    if changed == {fight_steps.name} and starts_a_fight:
        write.update(fights.c.id, sorted(step.keys[fights.name]), trashed_at=now())
        return "That fight has been played, so it is in the trash, with all its steps."
    if changed or not step.snapshots:
        raise Conflict
    for snapshot in step.snapshots:
        write.put(snapshot.column, snapshot.keys, snapshot.rows)
    if any(
        key not in write.games and user_of(write.connection, key) for key in step.keys.get(game_rows.name, ())
    ):
        raise Conflict
    return ""
