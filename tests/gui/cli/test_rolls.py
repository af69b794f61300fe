import json

from rolecall_gui.cli import main

POSTED = (
    "Pim Request: [2d6] Roll: [6, 4] Result: 10 Reason: Chef\nKick: 1d20 + 3 ⇒ 15\nSave 88 (fail)\n3d6: 41"
)


def test_rolls_prints_what_the_text_gives_and_null_for_the_rest(tmp_path, capsys):
    (tmp_path / "thread.txt").write_text(POSTED, encoding="utf-16")
    assert main(["rolls", str(tmp_path / "thread.txt"), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == [
        {"who": "Pim", "label": "Chef", "dice": "2d6", "faces": [6, 4], "total": 10},
        {"who": None, "label": "Kick", "dice": "1d20+3", "faces": [12], "total": 15},
        {"who": None, "label": "Save", "dice": None, "faces": None, "total": 88},
        {"who": None, "label": None, "dice": "3d6", "faces": None, "total": 41},
    ]
    assert err == "Roll 4: 3d6 gives 3 to 18, not 41.\n"
    assert main(["rolls", str(tmp_path / "thread.txt")]) == 0
    assert capsys.readouterr().out.splitlines()[::2] == ["Pim: Chef: 2d6 [6, 4] = 10", "Save: 88"]


def test_rolls_names_a_file_that_is_missing(tmp_path, capsys):
    assert main(["rolls", str(tmp_path / "gone.txt")]) == 1
    assert "gone.txt can't be read" in capsys.readouterr().err
