import json

import pytest

from rolecall_gui.cli import main
from tests.core.games.from_file.helpers import LANTERN


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lantern.toml").write_text(LANTERN, encoding="utf-8")

    def run(line, status=0):
        assert main(["--library", "library.sqlite", *line.split()]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_the_games_are_listed_with_our_own_first(run):
    run("import lantern.toml")
    found = json.loads(run("games --json"))
    assert [each["id"] for each in found][:4] == ["roles", "west-sector", "encounter-critical", "cairn"]
    assert found[-1] == {"id": "lantern", "title": "Lantern"}


def test_a_check_gives_each_problem_its_line_and_fails(run, tmp_path):
    assert "is sound" in run("games --check lantern.toml")
    text = LANTERN.replace("Brawn / 2", "Brwan / 2")
    (tmp_path / "lantern.toml").write_text(text, encoding="utf-8")
    line = text[: text.index("Brwan")].count("\n") + 1
    assert f"line {line}" in run("games --check lantern.toml", 1).lower()
    assert "Did you mean Brawn?" in run("import lantern.toml", 1)
    assert "lantern" not in run("games")


@pytest.mark.parametrize("format", ["text", "csv", "markdown", "rolecall"])
def test_an_imported_games_id_serves_in_every_command(run, tmp_path, format):
    run("import lantern.toml")
    run("generate --game lantern --count 3 --level 2 --seed 1")
    listed = json.loads(run("list --json"))
    assert {each["sheets"]["lantern"]["figures"]["Level"] for each in listed} == {2}
    run(f"export --format {format} --out party")
    read = json.loads(run("import party --dry-run --json"))["characters"]
    assert [(each["sheets"], each["doubts"]) for each in read] == [(each["sheets"], []) for each in listed]
    (tmp_path / "rat.txt").write_text("Rat\n1 Grit, 1 Brawn, 1 Wits, bite d2", encoding="utf-8")
    assert "%" in run("forecast party rat.txt --game lantern --fights 50")
    assert "is sound" in run("check")
