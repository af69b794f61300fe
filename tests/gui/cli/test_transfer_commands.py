import json

import pytest

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall_gui.cli import main
from rolecall_gui.transfer import FORMATS
from tests.core.library.swapping import TABLE, character_file, edit_sheet, hero, sheet_of, take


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
    if form == "pdf":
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


def test_a_conflict_keeps_mine_and_is_printed_and_replace_takes_the_file(library, tmp_path, capsys):
    characters.add(library, TABLE, [hero()])
    old, sent = tmp_path / "old.rolecall", tmp_path / "sent.rolecall"
    old.write_bytes(character_file(library))
    with Library(tmp_path / "gm.sqlite") as gm:
        take(gm, old.read_bytes())
        edit_sheet(library, xp=5, hp=1)
        edit_sheet(gm, xp=2, hp=2)
        sent.write_bytes(character_file(library))

        def run(*words):
            assert main(["--library", str(gm.path), "import", *map(str, words)]) == 0
            return capsys.readouterr().out

        printed = run(sent)
        assert "Conflict in HP. Mine: 5/5 → 2/5. The file's: 5/5 → 1/5. Both are kept" in printed
        assert "Left 1 open question" in printed
        assert (sheet_of(gm).xp, sheet_of(gm).hp, gm.has_questions()) == (7, 2, True)
        assert "the file's copy is older: Kara" in run(old)
        assert "Replaced: Kara" in run(sent, "--replace")
        assert sheet_of(gm) == sheet_of(library)


def test_an_endless_count_is_refused_with_the_limit(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--library", str(tmp_path / "b"), "generate", "--game", "roles", "--count", "999999999"])
    assert "past the limit of 100,000" in capsys.readouterr().err


def test_a_huge_level_is_brought_within_bounds(tmp_path, capsys):
    sheet = {"classes": [{"entry": {"name": "Wrestler", "hit_die": 10}, "level": 999_999_999}]}
    who = {"id": "a", "campaign_id": "c", "name": "X", "sheets": {"encounter-critical": sheet}}
    (tmp_path / "x.rolecall").write_text(json.dumps({"rolecall": 1, "characters": [who]}))
    assert main(["--library", str(tmp_path / "b"), "import", str(tmp_path / "x.rolecall")]) == 0
    assert "Brought within bounds. Wrestler: level 999999999 → level 99" in capsys.readouterr().out


CREW = "Odile\nChef (4), Pal (3)\n\n4: Spy\n3: Medic\n2: Kid\n2: Nova\n"


def run_import(tmp_path, text, *flags):
    (tmp_path / "crew.txt").write_text(text, "utf-8")
    return main(["--library", str(tmp_path / "lib" / "b"), "import", str(tmp_path / "crew.txt"), *flags])


def test_a_dry_run_gives_what_list_would_with_the_doubts_and_writes_nothing(tmp_path, capsys):
    assert run_import(tmp_path, CREW, "--dry-run", "--json") == 0
    found = json.loads(capsys.readouterr().out)["characters"]
    assert [each["doubts"] for each in found] == [[], ["No name was found."]]
    assert not (tmp_path / "lib").exists()
    assert run_import(tmp_path, CREW) == 0
    assert listed(capsys, tmp_path / "lib" / "b") == [(e["name"], e["campaign"], e["sheets"]) for e in found]
    assert set(found[0]) == {"id", "name", "campaign", "kind", "sheets", "doubts"}


def test_a_dry_run_shows_the_gms_notes_under_their_own_heading(tmp_path, capsys):
    assert run_import(tmp_path, "Tam: Chef (3)\nSecret: a spy", "--dry-run") == 0
    assert "  GM's notes: a spy" in capsys.readouterr().out.splitlines()


def test_a_dry_run_leaves_an_existing_library_as_it_was(tmp_path, capsys):
    run_import(tmp_path, "Tam: Chef (3)")
    before = (tmp_path / "lib" / "b").read_bytes()
    assert run_import(tmp_path, CREW, "--dry-run") == 0
    shown = capsys.readouterr().out
    assert all(part in shown for part in ("Would add: Odile", "+   2 | Chef (4), Pal (3)", "?   4 | 4: Spy"))
    assert (tmp_path / "lib" / "b").read_bytes() == before


def test_a_dry_run_shows_the_good_beside_the_bad_and_then_fails(tmp_path, capsys):
    assert run_import(tmp_path, "Rat: HD 1\n\nName: Bat\nHD: lots", "--dry-run") == 1
    shown = capsys.readouterr()
    assert all(part in shown.out for part in ("Would add: Rat", "Can't read: Bat"))
    assert "line 4: HD must be a whole number" in shown.err


def test_an_import_prints_its_doubts_and_nothing_about_a_clean_reading(tmp_path, capsys):
    assert run_import(tmp_path, CREW) == 0
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "Added: Odile",
        "Added: Unnamed 1",
        "  Doubt, line 4: No name was found.",
    ]


@pytest.mark.parametrize("form", list(FORMATS))
def test_no_format_overwrites_another_library(themed, source, library, capsys, form):
    before = library.path.read_bytes()
    assert main(["--library", str(source), "export", "--format", form, "--out", str(library.path)]) == 1
    assert "is a library or a backup" in capsys.readouterr().err
    assert library.path.read_bytes() == before
