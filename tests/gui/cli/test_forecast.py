import json
from pathlib import Path

import pytest

from rolecall_gui.cli import main

INPUTS = Path(__file__).parents[2] / "core" / "exchange" / "inputs"


def run(*words):
    return main(["forecast", *map(str, words)])


@pytest.mark.parametrize(("game", "right"), [("west-sector", 0.495316), ("encounter-critical", 0.486062)])
def test_typed_duels_come_within_their_margin(capsys, game, right):
    run(INPUTS / f"{game}-hero.txt", INPUTS / f"{game}-foe.txt", "--fights", 2000, "--seed", 1, "--json")
    found = json.loads(capsys.readouterr().out)
    assert found["a_wins"] == pytest.approx(right, abs=found["margin"])
    assert found["a_wins"] + found["b_wins"] + found["draws"] == pytest.approx(1)
    assert found["exact"] is False


def test_a_roles_duel_is_exact_and_physical(capsys, tmp_path):
    (tmp_path / "a.txt").write_text("Ann: Chef (3)")
    (tmp_path / "b.txt").write_text("Orc: Fighter (4)")
    run(tmp_path / "a.txt", tmp_path / "b.txt", "--json")
    found = json.loads(capsys.readouterr().out)
    assert (round(found["a_wins"], 6), found["exact"]) == (0.228195, True)


def test_a_file_can_fight_itself_and_the_report_states_the_tactics(capsys):
    run(*[INPUTS / "west-sector-roster.csv"] * 2, "--fights", 20)
    report = capsys.readouterr().out
    assert all(words in report for words in ("A wins", "and dies", "From 20 fights", "Tactics: "))


def test_sides_from_different_games_are_refused(capsys):
    assert run(INPUTS / "west-sector-hero.txt", INPUTS / "encounter-critical-foe.txt") == 1
    assert "no game in common" in capsys.readouterr().err
