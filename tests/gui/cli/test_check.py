import pytest

from rolecall.library.safety import backups
from rolecall_gui.cli import main
from tests.core.library.helpers import SPOILED, damage, stock


@pytest.fixture
def check(library, capsys):
    """The exit status and all that was printed. It holds that the file is left as it was."""
    stock(library)
    backups.take(library.path, "automatic")
    library.close()

    def run():
        before = library.path.read_bytes()
        status = main(["--library", str(library.path), "check"])
        assert library.path.read_bytes() == before
        return status, "".join(capsys.readouterr())

    return run


def test_a_sound_library(library, check):
    assert check() == (0, f"{library.path} is sound: 2 campaigns, 2 characters, 1 fight and 1 backup.\n")


@pytest.mark.parametrize("kind", SPOILED)
def test_a_spoiled_file_is_reported_with_its_backup(library, check, kind):
    library.path.write_bytes(SPOILED[kind](library.path.read_bytes()))
    status, words = check()
    assert status == 1
    assert {"emptied": "is empty", "foreign": "not a Rolecall library"}.get(kind, "is damaged") in words
    assert "restore a backup" in words


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("UPDATE alembic_version SET version_num = 'rolecall_9999'", "newer version"),
        ("UPDATE characters SET data = '[]' WHERE id = 'Bo'", "The character “Bo” can't be read"),
        ("UPDATE characters SET data = json_set(data, '$.sheets', json('{}'))", "“Ann” can't be read"),
        ("UPDATE fight_steps SET data = '7'", "The fight “Brawl” can't be read"),
        ("DROP TABLE packs", "is damaged"),
    ],
)
def test_what_cannot_be_read_is_named(library, check, change, told):
    damage(library.path, change)
    status, words = check()
    assert status == 1
    assert told in words


def test_other_commands_name_an_unreadable_campaign_and_mention_a_missing_library(library, check, capsys):
    damage(library.path, "UPDATE campaigns SET data = '{' WHERE id = 'away'")
    assert main(["--library", str(library.path), "list"]) == 0
    printed = capsys.readouterr()
    assert ("“Away” can't be read" in printed.err, "Ann" in printed.out) == (True, True)
    for campaign, status in (("Home", 0), ("Away", 1)):
        words = "generate", "--game", "roles", "--campaign", campaign
        assert main(["--library", str(library.path), *words]) == status
        assert capsys.readouterr().err.count("can't be read") == 1
    library.path.unlink()
    assert main(["--library", str(library.path), "list"]) == 0
    assert "is missing. The window can restore a backup" in capsys.readouterr().err


def test_a_mistyped_path_is_named_and_nothing_is_created(tmp_path, capsys):
    path = tmp_path / "mistyped" / "library.sqlite"
    assert main(["--library", str(path), "check"]) == 1
    assert f"There is no library at {path}" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_before_the_first_run_there_is_no_library_yet(home, capsys):
    assert main(["check"]) == 1
    assert "There is no library yet" in capsys.readouterr().err
    assert not home.exists()


def test_an_empty_file_is_not_made_into_a_library(tmp_path, capsys):
    (path := tmp_path / "empty").touch()
    assert main(["--library", str(path), "check"]) == 1
    assert "the file is empty" in capsys.readouterr().err
    assert path.read_bytes() == b""
