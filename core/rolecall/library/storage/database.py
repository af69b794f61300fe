"""Opens the SQLite file, and refuses one that is not ours to change."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, cast

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError

from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.safety import backups
from rolecall.library.safety.recent_writes import RecentWrites
from rolecall.library.storage import errors, roster_rows
from rolecall.library.storage.catalogue import follow_games
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.library.storage.queries import driver
from rolecall.library.storage.tables import REVISION


class _FileState(NamedTuple):
    identity: tuple[int, int]
    size: int
    modified: int


class Database:
    """The open SQLite file.

    It keeps the rollback journal, since a copy of a WAL database can lack commits.
    """

    def __init__(self, path: Path, games: Catalogue) -> None:
        self.games = games
        self.path = path.absolute()
        self.lock_timeout = 20.0  # seconds to wait for another program's lock
        self.replaced = False  # set when another file has taken this one's name, as a sync program's does
        self._last_seen: _FileState | None = None  # as of the last transaction, while the file is open
        self._has_written = False
        self.recent_writes = RecentWrites()
        self._depth = 0  # how many transactions are open
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(f"The folder {path.parent} can't be made: {error.strerror}.") from error
        self._engine = self._connect(foreign_keys=True)
        try:
            self.prepare()
        except BaseException:
            self.close()
            raise

    def prepare(self, may_be_new: bool = True) -> None:
        """Brings the file to today's schema, or refuses it."""
        existed = self.path.exists()
        with self.transaction() as connection:
            revision = errors.revision(driver(connection), self.path)
        if revision:
            self._leave_wal()
        if revision == REVISION:
            return
        if revision:
            backups.take(self.path, "upgrade")
        elif existed and (not may_be_new or backups.list_all(self.path)):
            raise errors.empty_file_error(self.path)
        self._migrate()

    def _leave_wal(self) -> None:
        """Undoes another tool's switch to WAL. While that tool has the file open, it waits for next time."""
        with suppress(sqlite3.OperationalError), self._engine.connect() as connection:
            driver(connection).execute("PRAGMA busy_timeout = 0")
            driver(connection).execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        """Lets go of the file. A later transaction opens it again."""
        self._engine.dispose()
        self._last_seen = None

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Makes transactions fail at once if the file is locked, for work that will be tried again anyway."""
        usual, self.lock_timeout = self.lock_timeout, 0
        try:
            yield
        finally:
            self.lock_timeout = usual

    @contextmanager
    def transaction(self, write: bool = False, engine: Engine | None = None) -> Iterator[Connection]:
        """Opens a transaction. Keep it short: even a reader holds up other programs' writes."""
        if not self._depth:
            self._follow_file(write)
        self._depth += 1
        try:
            with (engine or self._engine).connect() as connection:
                sqlite = driver(connection)
                sqlite.execute(f"PRAGMA busy_timeout = {round(1000 * self.lock_timeout)}")
                written, stamp, committed = sqlite.total_changes, None, None
                try:
                    with connection.begin():
                        sqlite.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                        if write:
                            self.recent_writes.begin(sqlite)
                        yield connection
                        if sqlite.total_changes != written:  # tells a backup that there is something new
                            sqlite.execute(f"PRAGMA user_version = {(stamp := secrets.randbits(31))}")
                            self._has_written = True
                    committed = stamp
                finally:
                    if write:
                        self.recent_writes.end(committed)
                    if not connection.invalidated:
                        sqlite.rollback()  # a commit that is refused leaves its transaction open
        except DBAPIError as error:
            raise errors.from_sqlite_error(self.path, error.orig) from error
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise errors.from_sqlite_error(self.path, error) from error
        finally:
            self._depth -= 1
            state, last = self._file_state(), self._last_seen
            if state and (last is None or (write and state.identity == last.identity)):
                self._last_seen = state

    def _file_state(self) -> _FileState | None:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return _FileState((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns)

    def _follow_file(self, write: bool) -> None:
        """Opens the file again if another program has changed it.

        SQLite would go on reading a file that has been replaced, and can miss one being copied over.
        """
        last, state = self._last_seen, self._file_state()
        if last is None or state == last:
            return
        still_open = cast(QueuePool, self._engine.pool).checkedin() > 0
        if state is None:  # a sync program may be about to put the new one there, so none is created
            if write or not still_open:
                raise Damaged(f"{self.path} has been moved or deleted. Nothing was changed.")
            return
        if state.identity != last.identity:
            self.replaced = True
            if self._has_written and still_open:  # the old file may hold work that the new one lacks
                with suppress(LibraryError), self._engine.connect() as connection:
                    backups.take(self.path, "replaced", opened=driver(connection))
            self._has_written = False
        self.close()
        try:
            self.prepare(may_be_new=False)
        except LibraryError:
            self._last_seen = last  # it may be half copied, so it is looked at again next time
            raise

    def _connect(self, foreign_keys: bool) -> Engine:
        engine = create_engine(
            URL.create("sqlite", database=str(self.path)), execution_options={"games": self.games}
        )

        @event.listens_for(engine, "connect")
        def prepare(connection: sqlite3.Connection, _: object) -> None:
            connection.isolation_level = None  # the driver's own BEGIN leaves out schema changes
            connection.text_factory = errors.decode_leniently
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync can lose a commit
            connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

        @event.listens_for(engine, "after_cursor_execute", named=True)
        def note(statement: str, parameters: object, executemany: bool, **_: object) -> None:
            self.recent_writes.note(statement, parameters, executemany)

        return engine

    def _migrate(self) -> None:
        from rolecall.library.storage import migrations

        # With foreign keys on, Alembic's way of altering a table can empty the tables that refer to it.
        engine = self._connect(foreign_keys=False)
        try:
            with self.transaction(write=True, engine=engine) as connection:
                migrations.upgrade(connection)
                follow_games(connection)
                roster_rows.rebuild(connection)
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise LibraryError(f"{self.path} could not be upgraded. Nothing was changed.")
        finally:
            engine.dispose()
