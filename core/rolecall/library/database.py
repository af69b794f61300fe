"""Opens the SQLite file, and refuses one that is not ours to change."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from rolecall.errors import RolecallError
from rolecall.library.tables import REVISION


class LibraryError(RolecallError):
    """The library file could not be read or written."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_CANTOPEN: "can't be opened: check that it is a file, in a folder that you may write to",
    sqlite3.SQLITE_CONSTRAINT: "was changed by another program, so this no longer fits",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_FULL: "can't grow, because the disk is full",
    sqlite3.SQLITE_NOTADB: "is not a Rolecall library",
    sqlite3.SQLITE_READONLY: "is read-only",
}


class Database:
    """The rollback journal is kept on purpose: people copy the file, and a copy of a WAL database lies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(f"The folder {path.parent} can't be made: {error.strerror}.") from error
        self._engine = self._connect(foreign_keys=True)
        try:
            if self._revision() != REVISION:
                self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, write: bool = False, engine: Engine | None = None) -> Iterator[Connection]:
        """Keep it short: even a reader holds up other programs' writes."""
        try:
            with (engine or self._engine).begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(code, f"can't be used ({error.orig})")
            raise LibraryError(f"{self.path} {cause}. Nothing was changed.") from error

    def _connect(self, foreign_keys: bool) -> Engine:
        engine = create_engine(URL.create("sqlite", database=str(self.path.absolute())))

        @event.listens_for(engine, "connect")
        def prepare(connection: sqlite3.Connection, _: object) -> None:
            connection.isolation_level = None  # the driver's own BEGIN leaves out schema changes
            connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

        return engine

    def _revision(self) -> str:
        with self.transaction() as connection:
            names = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
            if not names and self.path.stat().st_size != 1:  # SQLite takes any one-byte file for empty
                return ""
            revision = ""
            if "alembic_version" in names:
                revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
        if not revision.startswith("rolecall_"):
            raise LibraryError(f"{self.path} is not a Rolecall library. Nothing was changed.")
        if revision > REVISION:
            raise LibraryError(f"{self.path} is from a newer version of Rolecall. Nothing was changed.")
        return revision

    def _migrate(self) -> None:
        from rolecall.library import migrations

        # With foreign keys on, Alembic's way of altering a table can empty the tables that refer to it.
        engine = self._connect(foreign_keys=False)
        try:
            with self.transaction(write=True, engine=engine) as connection:
                migrations.upgrade(connection)
                if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise LibraryError(f"{self.path} could not be upgraded. Nothing was changed.")
        finally:
            engine.dispose()
