import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.database import Database
from rolecall.library.storage.errors import LibraryError
from tests.core.library.helpers import HOME

VERSIONED = "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('{}')"


def test_the_migrations_build_the_tables_that_the_code_expects(library):
    with library.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.REVISION


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"A shopping list\n" * 20, "not a Rolecall library"),
        (b"x", "not a Rolecall library"),
        ("CREATE TABLE recipes (name)", "not a Rolecall library"),
        (VERSIONED.format("1975ea83b712"), "not a Rolecall library"),
        (VERSIONED.format("rolecall_9999"), "newer version"),
    ],
    ids=["text", "one byte", "other tables", "other migrations", "newer"],
)
def test_a_file_that_is_not_ours_to_change_is_refused_untouched(tmp_path, content, reason):
    path = tmp_path / "other"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(content)
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=reason):
        Library(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(("name", "reason"), [(".", "can't be opened"), ("file/library", "can't be made")])
def test_a_path_that_cannot_hold_a_library_gets_a_sentence(tmp_path, name, reason):
    (tmp_path / "file").touch()
    with pytest.raises(LibraryError, match=reason):
        Library(tmp_path / name)


def test_a_library_is_made_under_any_name_and_stays_put_when_the_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("new é", "100% #1.sqlite")
    with Library(path) as library:
        monkeypatch.chdir(path.parent)
        campaigns.create(library, HOME)
    with Library(tmp_path / path) as reopened:
        assert campaigns.list_all(reopened) == [HOME]


def test_commits_ask_macos_for_a_full_sync(library):
    with library.read() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_library_that_another_tool_switched_to_wal_is_switched_back(library):
    library.database.close()
    with closing(sqlite3.connect(library.path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
    Database(library.path, library.games).close()
    with closing(sqlite3.connect(library.path)) as other:
        assert other.execute("PRAGMA journal_mode").fetchone() == ("delete",)
