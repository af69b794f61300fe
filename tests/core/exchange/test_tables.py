"""Random tables as books print them, and drawing from them."""

import json

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.dice.tables import draw
from rolecall.errors import RuleError
from rolecall.exchange.tables.reading import read_tables
from rolecall_gui.cli import tables as command


def reading(text):
    return [
        f"{each.name} {each.dice}: " + "; ".join(f"{row.low}-{row.high} {row.text}" for row in each.rows)
        for each in read_tables(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "## Weather\n\n| d6 | Sky |\n|---|---|\n| 1–3 | **Dry** |\n| 4-5 | Rain |\n| 6 | Hail |",
            ["Weather 1d6: 1-3 Dry; 4-5 Rain; 6-6 Hail"],
        ),
        (
            "Luck\nd% Result\n01-18 Ill\n19-00 Fair",
            ["Luck 1d100: 1-18 Ill; 19-100 Fair"],
        ),
        (
            "MOODS\n2 Furious\n3-5 Wary, and quick with\n3 knives\n6-11 Idle\n12 Glad\nMore prose.",
            ["MOODS 2d6: 2-2 Furious; 3-5 Wary, and quick with 3 knives; 6-11 Idle; 12-12 Glad"],
        ),
        (
            "Pets (d6)\n1 Cat 4 Eel\n2 Dog 5 Fox\n3 Owl 6 Newt",
            ["Pets 1d6: 1-1 Cat; 2-2 Dog; 3-3 Owl; 4-4 Eel; 5-5 Fox; 6-6 Newt"],
        ),
        (
            "# Pets\n| | | | |\n|--|--|--|--|\n|1|Cat|3|Eel|\n|2|Dog|4|Fox|",
            ["Pets 1d4: 1-1 Cat; 2-2 Dog; 3-3 Eel; 4-4 Fox"],
        ),
        (
            "Folk\nd2\tLook\tWant\n1\tTall\tGold\n2\tGrey\tRest",
            ["Folk 1d2: 1-1 Tall · Gold; 2-2 Grey · Rest"],
        ),
        (
            "Folk\nd2\tLook\td2\tWant\n1\tTall\t1\tGold\n2\tGrey\t2\tRest",
            ["Folk: Look 1d2: 1-1 Tall; 2-2 Grey", "Folk: Want 1d2: 1-1 Gold; 2-2 Rest"],
        ),
        (
            "### Smells\n- Tar\n- Salt\n- Smoke\n- Fish\n\n### To do\n- Pay Jo\n- Sleep\n\n### Doors\n1. "
            "Ajar\n2. Shut"
            "\n3. Locked\n4. Gone",
            [
                "Smells 1d4: 1-1 Tar; 2-2 Salt; 3-3 Smoke; 4-4 Fish",
                "Doors 1d4: 1-1 Ajar; 2-2 Shut; 3-3 Locked; 4-4 Gone",
            ],
        ),
        (
            "Odd jobs\n11-26 Haul\n31-46 Guard\n51-66 Spy",
            ["Odd jobs d66: 11-26 Haul; 31-46 Guard; 51-66 Spy"],
        ),
        ("# Levels\n| Level | XP |\n|--|--|\n| 1 | 0 |\n| 2 | 900 |\n\n3 rats came.", []),
    ],
)
def test_a_table_is_read(text, expected):
    assert reading(text) == expected
    assert not any(each.doubts for each in read_tables(text))


def test_gaps_and_overlaps_are_doubts():
    (table,) = read_tables("Loot (d8)\n1-3 Rags\n3-5 Rope\n8 Ruby")
    assert table.doubts == ("No row has 6 and 7.", "Two rows have 3.")


TABLES = {
    each.name: each
    for each in read_tables(
        "Road (d4)\n1 2d6 wolves\n2 A pedlar with [[Wares]]\n3 Nothing\n4 Roll twice\n\n"
        "Wares (d2)\n1 pots\n2 [[Road]]\n\nJobs\n11-16 Haul\n21-26 Guard\n31-66 Spy"
    )
}


def drawn(*faces, name="Road", **how):
    dice = GivenDice(faces)
    verdict = draw(TABLES[name], dice, TABLES.get, **how).verdict
    assert not dice.left
    return verdict


def test_a_row_rolls_its_dice_and_other_tables_or_twice():
    assert drawn(1, 3, 4) == "7 wolves"
    assert drawn(4, 4, 3, 2, 1) == "Nothing; and A pedlar with pots"


def test_a_loop_is_refused_by_name():
    with pytest.raises(RuleError, match="Road → Wares → Road"):
        drawn(2, 2)


def test_a_modifier_and_several_draws_with_no_repeats():
    assert drawn(1, modifier=2) == "Nothing"
    assert drawn(1, 6, name="Jobs", modifier=1) == "Guard"
    assert drawn(3, 3, 2, 1, times=2, repeats=False) == "Nothing / A pedlar with pots"
    assert list(TABLES["Road"].odds(1).values()) == [0, 0.25, 0.25, 0.5]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Sky\nd4,Result\n1-2,Dry\n4,Wet"),
        ("a.html", "<h2>Sky</h2><table><tr><th>d4<th>Result<tr><td>1-2<td>Dry<tr><td>4<td>Wet</table>"),
    ],
)
def test_the_command_prints_tables_and_doubts(tmp_path, capsys, name, text):
    (path := tmp_path / name).write_text(text)
    command.run(path, as_json=True)
    printed = capsys.readouterr()
    rows = [{"low": 1, "high": 2, "text": "Dry"}, {"low": 4, "high": 4, "text": "Wet"}]
    assert (json.loads(printed.out), printed.err) == (
        [{"name": "Sky", "dice": "1d4", "rows": rows}],
        "Sky: No row has 3.\n",
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "Road\nd4 Meeting\n1 A cart with\n2 mules\n2 Wolves\n3-4 A long cor-\nridor",
            "A cart with 2 mules|Wolves|A long corridor",
        ),
        (
            "Road\nd4 Find d4 Find\n1 A bag of 3 teeth 3 A key\n2 A doll 4 A map",
            "A bag of 3 teeth|A doll|A key|A map",
        ),
        ('Road\nd4,Talk\n1-2,"Bo, a spy"\n3,Rain\n4,Gold', "Bo, a spy|Rain|Gold"),
        ("Road\nd6\tSky\n1-2\tRain\n\t\n3-5\tSun\n6\tHail", "Rain|Sun|Hail"),
        ("Road (d3)\n1. Ann\n1. Bo\n1. Cy", "Ann|Bo|Cy"),
        ("Road\nd4\nOmen\n1\nCrows\n2\nFog\n3\nFish\n4\nCalm", "Crows|Fog|Fish|Calm"),
        ("Road\nd6 Event\n1, 2 Rain\n3, 4 Sun\n5, 6 Fog", "Rain|Sun|Fog"),
    ],
)
def test_what_copying_does_to_a_table_changes_neither_its_name_nor_its_rows(text, rows):
    (table,) = read_tables(text)
    assert (table.name, "|".join(row.text for row in table.rows), table.doubts) == ("Road", rows, ())
