import json

import pytest

from rolecall_gui.cli import main
from rolecall_gui.transfer import FORMATS


def listed(capsys, library):
    capsys.readouterr()
    assert main(["--library", str(library), "list", "--json"]) == 0
    return [(each["name"], each["campaign"], each["sheets"]) for each in json.loads(capsys.readouterr().out)]


@pytest.fixture
def source(tmp_path):
    for game in ("roles", "west-sector", "encounter-critical"):
        main(
            [
                "--library",
                str(tmp_path / "a"),
                "generate",
                "--game",
                game,
                "--count",
                "2",
                "--seed",
                "3",
                "--campaign",
                "Ours",
            ]
        )
    return tmp_path / "a"


@pytest.mark.parametrize("form", list(FORMATS))
def test_every_format_exports_and_ours_read_back(themed, source, tmp_path, capsys, form):
    out = tmp_path / f"out{FORMATS[form][1]}"
    assert main(["--library", str(source), "export", "--format", form, "--out", str(out)]) == 0
    if form in ("pdf", "html"):
        assert out.read_bytes()[:9].lower().startswith(b"%pdf" if form == "pdf" else b"<!doctype")
        return
    for _ in range(2):
        assert main(["--library", str(tmp_path / "b"), "import", str(out), "--campaign", "Ours"]) == 0
    assert listed(capsys, tmp_path / "b") == listed(capsys, source)


def test_one_bad_file_stops_the_whole_import(tmp_path, capsys):
    (tmp_path / "good.txt").write_text("Thug: Gangster (3)")
    (tmp_path / "bad.rolecall").write_text('{"rolecall": 1, "charac')
    assert (
        main(
            [
                "--library",
                str(tmp_path / "b"),
                "import",
                *(str(tmp_path / n) for n in ("good.txt", "bad.rolecall")),
            ]
        )
        == 1
    )
    assert "bad.rolecall: It is cut short" in capsys.readouterr().err
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize("flags", [["--name", "Nobody"], ["--campaign", "Nowhere"]])
def test_an_unknown_name_writes_nothing(source, tmp_path, capsys, flags):
    assert (
        main(["--library", str(source), "export", "--format", "text", "--out", str(tmp_path / "o"), *flags])
        == 1
    )
    assert flags[1] in capsys.readouterr().err
    assert not (tmp_path / "o").exists()


def test_an_export_never_overwrites_the_library(source, capsys):
    before = listed(capsys, source)
    assert main(["--library", str(source), "export", "--format", "text", "--out", str(source)]) == 1
    assert listed(capsys, source) == before
