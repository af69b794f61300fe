import json
import subprocess
import sys

import pytest

from rolecall import folders
from rolecall.games.roles.sheet import BonusTool
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.structs import replace
from rolecall_gui.cli import dice, main
from tests.core.games.roles.helpers import sheet
from tests.core.library.helpers import HOME, person
from tests.games import GAMES


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        out, err = capsys.readouterr()
        assert not err
        return out

    return run


@pytest.fixture
def listed(run):
    return lambda *arguments: json.loads(run("list", "--json", *arguments))


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["3d6", "+", "2"], "3d6 [1, 6, 5] + 2 = 14"),
        (["-1+d6"], "−1 + d6 [1] = 0"),
        (["/roll 2d6kh # Dodge"], "Dodge: 2d6kh1 [(1), 6] = 6"),
    ],
)
def test_roll_shows_the_dice_that_the_seed_gives(run, words, shown):
    assert run("roll", *words, "--seed", "1") == f"{shown}\n"


def test_odds_as_json_keep_the_contract(run):
    found = json.loads(run("odds", "3d6", "--json"))
    assert (found["min"], found["max"], found["mean"], found["exact"]) == (3, 18, 10.5, True)
    assert found["distribution"]["3"] == 1 / 216


def test_odds_as_a_table_give_each_chance_and_at_least(run):
    assert run("odds", "d4").splitlines()[3].split()[:3] == ["2", "25.00%", "75.00%"]


def test_an_estimate_is_labelled(run):
    assert "An estimate" in run("odds", "1000d1000")
    assert json.loads(run("odds", "1000d1000", "--json"))["exact"] is False


@pytest.mark.parametrize("game", GAMES)
def test_generate_adds_player_characters_to_a_campaign_called_after_the_game(run, listed, game):
    for _ in range(2):
        run("generate", "--game", game, "--count", "2", "--seed", "1")
    found = listed()
    assert [(each["campaign"], each["kind"], *each["sheets"]) for each in found] == [
        (GAMES[game].title, "pc", game)
    ] * 4
    assert len({each["id"] for each in found}) == len({each["name"] for each in found}) == 4


def test_generate_starts_at_a_level_where_the_game_has_that_level(run, listed, capsys):
    run("generate", "--game", "west-sector", "--level", "4")
    for game, level, reason in (("west-sector", "51", "from 1 to 50"), ("roles", "2", "has no levels")):
        assert main(["generate", "--game", game, "--level", level]) != 0
        assert reason in capsys.readouterr().err
    assert [each["sheets"]["west-sector"]["level"] for each in listed()] == [4]


def test_generated_roles_characters_are_legal(run, listed):
    run("generate", "--game", "roles", "--count", "50", "--seed", "3")
    sheets = [each["sheets"]["roles"]["roles"] for each in listed()]
    assert [[role["dice"] for role in roles] for roles in sheets] == [[4, 3, 2, 2, 2]] * 50
    assert {len({role["name"] for role in roles}) for roles in sheets} == {5}


def test_a_seed_gives_the_same_characters_in_any_library(run, tmp_path, home):
    a, b, c = (
        run("--library", str(tmp_path / name), "generate", "--game", "roles", "--seed", seed)
        for name, seed in ("a1", "b1", "c2")
    )
    assert a == b != c
    assert not (home / "library.sqlite").exists()


def test_list_narrows_by_campaign_and_by_search(run, listed):
    assert listed() == []
    for seed, campaign in enumerate(["Été", "ete", "Winter"]):
        run("generate", "--game", "roles", "--campaign", campaign, "--seed", str(seed))
    assert [each["campaign"] for each in listed("--campaign", "ETE")] == ["Été", "Été"]
    last = listed()[-1]
    assert listed("--search", last["name"].upper()) == [last]
    assert run("list", "--campaign", "winter").startswith(f"Winter\n  {last['name']} (Player character): ")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("roll 1d0", "no sides"),
        ("roll d6 fire", "fire"),
        ("odds 1001d6", "1,000"),
        ("roll d6 --seed x", "--seed"),
        ("roll", "EXPR"),
        ("dance", "dance"),
        ("generate", "--game"),
        ("generate --game chess", "chess"),
        ("generate --game roles --count 0", "1 or more"),
        ("generate --game roles --campaign=", "needs a name"),
        ("list --campaign Nowhere", "no campaign called"),
        ("--library . list", "can't be opened"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(capsys, tmp_path, monkeypatch, line, reason):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(line.split()))
    out, err = capsys.readouterr()
    assert stopped.value.code
    assert (out, err.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
    assert reason in err


def test_an_unknown_campaign_is_an_error_among_known_ones(run, capsys):
    run("generate", "--game", "roles")
    assert main(["list", "--campaign", "Nowhere"]) == 1
    assert "no campaign called “Nowhere”" in capsys.readouterr().err


def test_an_unexpected_error_goes_to_the_log_and_not_to_the_user(capsys, monkeypatch, home):
    monkeypatch.setattr(dice, "roll", lambda *_: 1 / 0)
    assert main(["roll", "d6"]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert "ZeroDivisionError" in (home / "rolecall.log").read_text(encoding="utf-8")


def test_a_command_succeeds_with_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["roll", "d6"]) == 0


def test_no_command_imports_qt_and_a_roll_imports_nothing_slow():
    script = """
import sys
from rolecall_gui.cli import main
assert main(["roll", "d6"]) == 0
assert not {"sqlalchemy", "alembic", "icepool"} & set(sys.modules)
for line in ("odds d6", "generate --game roles", "list"):
    assert main(line.split()) == 0
assert "PySide6" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a screen")
def test_with_no_screen_the_window_is_refused_in_a_sentence(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "no screen" in capsys.readouterr().err


def test_list_searches_notes_and_gear(listed):
    with Library(folders.default_library()) as library:
        geared = replace(sheet(), bonus_tools=(BonusTool("Grappling hook", "Fighter"),))
        group = [person("Ann", notes="Fears géese"), person("Bo").with_sheet("roles", geared)]
        characters.add(library, HOME, group)
    for words, name in (("GEESE", "Ann"), ("hook grap", "Bo")):
        assert [each["name"] for each in listed("--search", words)] == [name]
