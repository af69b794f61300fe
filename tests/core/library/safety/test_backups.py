from datetime import UTC, datetime, timedelta

import pytest

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.storage import database, errors
from rolecall.library.storage.errors import Damaged, LibraryError
from tests.core.library.helpers import HOME, SPOILED, committed, damage, names, person, stock

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


def test_a_backup_is_due_only_when_something_has_changed(library):
    assert backups.take_if_due(library.path) is None
    fight = stock(library)
    assert backups.take_if_due(library.path)
    assert backups.take_if_due(library.path) is None
    fight.undo()
    assert backups.take_if_due(library.path, timedelta(minutes=10)) is None
    assert backups.take_if_due(library.path)


def test_restoring_first_backs_up_what_it_replaces(library):
    stock(library)
    file, backup = committed(library), backups.take(library.path, "requested")
    assert integrity.contents(backup.path)[1] == integrity.CampaignContents("Home", ["Ann", "Bo"], 1)
    characters.add(library, HOME, [person("Cy")])
    library.restore(backup)
    assert (committed(library), library.undo_label) == (file, None)
    library.restore(backups.list_all(library.path)[0])
    assert names(library) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=list(SPOILED))
def test_a_spoiled_file_is_never_backed_up_or_overwritten(library, spoil):
    stock(library)
    file, good, path = committed(library), backups.take(library.path, "automatic"), library.path
    library.close()
    path.write_bytes(bad := spoil(path.read_bytes()))
    with pytest.raises(Damaged), Library(path):
        integrity.check(path)
    with pytest.raises(Damaged):
        backups.take(path, "automatic")
    assert (path.read_bytes(), backups.list_all(path)) == (bad, [good])
    assert backups.restore(path, good).read_bytes() == bad
    assert committed(library) == file


def test_a_damaged_backup_is_not_restored(library):
    stock(library)
    file, backup = committed(library), backups.take(library.path, "automatic")
    backup.path.write_bytes(SPOILED["scrambled"](backup.path.read_bytes()))
    with pytest.raises(Damaged):
        library.restore(backup)
    assert committed(library) == file


def test_backups_thin_out_with_age(library):
    stock(library)
    minutes = [1, 2, 3, 4, 5, 6, 7, 70, 80]
    days = [3, 3.1, 50, 51, 800, 801]
    for age in [*(timedelta(minutes=each) for each in minutes), *map(timedelta, days)]:
        backups.take(library.path, "automatic", NOW - age)
    backups.prune(library.path, now=NOW)
    kept = [*(timedelta(minutes=each) for each in (1, 2, 3, 4, 5, 7, 80)), *map(timedelta, (3.1, 51, 801))]
    assert [NOW - each.taken for each in backups.list_all(library.path)] == kept


def test_flawed_backups_never_push_out_a_good_one(library):
    stock(library)
    backups.take(library.path, "automatic", NOW - timedelta(minutes=50))
    good = backups.take(library.path, "automatic", NOW - timedelta(minutes=40))
    damage(library.path, "UPDATE characters SET data = '' WHERE id = 'Ann'")
    for minutes in range(1, 9):
        assert backups.take(library.path, "automatic", NOW - timedelta(minutes=minutes)).flawed
    backups.prune(library.path, now=NOW)
    assert good in backups.list_all(library.path)


def test_an_older_library_is_backed_up_before_a_migration_that_fails(library, monkeypatch):
    stock(library)
    file = committed(library)

    def upgrade(connection):
        connection.exec_driver_sql("DROP TABLE packs")
        connection.exec_driver_sql("DELETE FROM campaigns")

    monkeypatch.setattr("rolecall.library.storage.migrations.upgrade", upgrade)
    for module in (database, errors, integrity):
        monkeypatch.setattr(module, "REVISION", "rolecall_9000")
    with pytest.raises(LibraryError, match="could not be upgraded"):
        Library(library.path)
    assert committed(library) == file
    assert [each.reason for each in backups.list_all(library.path)] == ["upgrade"]


def test_backups_dated_in_the_future_neither_push_out_new_ones_nor_hasten_them(library):
    stock(library)
    now = datetime.now(UTC)
    for day in range(1, 7):
        backups.take(library.path, "automatic", now + timedelta(day))
    characters.add(library, HOME, [person("Cy")])
    made = [backups.take(library.path, "automatic", now - timedelta(seconds=age)) for age in (3, 2, 1)]
    backups.prune(library.path)
    assert backups.list_all(library.path)[6:] == made[::-1]
    assert backups.take_if_due(library.path) is None
