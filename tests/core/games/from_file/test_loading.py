import json
from itertools import islice
from pathlib import Path

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.exchange.game_file import game_text
from rolecall.games.from_file.checking import ExampleCheck, checked_game, fully_checked
from rolecall.games.from_file.loading.problems import BadGameFile
from rolecall.games.from_file.loading.spec import GameSpec, game_file_schema
from rolecall.games.registry import TEMPLATE, shipped_text
from rolecall.packs.rules import Rules
from tests.core.games.from_file.helpers import LANTERN, MANUAL_STAGES, TOP
from tests.schemas import read_schema

DOCS = Path(__file__).parents[4] / "docs"


def problems(text):
    with pytest.raises(BadGameFile) as refusal:
        fully_checked(text)
    return [(each.line, each.message) for each in refusal.value.problems]


@pytest.mark.parametrize(("game_id", "examples"), [("cairn", 3), ("knave", 4), ("24xx", 2)])
def test_a_shipped_games_examples_come_out_right(game_id, examples):
    game = fully_checked(shipped_text(game_id))
    assert (game.id, len(game.book.file.examples)) == (game_id, examples)
    assert "unofficial" in game.credit
    assert "CC BY" in game.credit


@pytest.mark.parametrize("stages", range(1, len(MANUAL_STAGES) + 1))
def test_the_manuals_game_works_after_each_stage(stages):
    game = fully_checked("\n".join(MANUAL_STAGES[:stages]))
    sheet = game.generate(Rules(game.shipped), RandomDice(1))
    assert 3 <= game.summary(sheet)["figures"]["Brawn"] <= 18
    assert (game.has_fights, game.has_levels) == (stages > 3, stages > 4)


def test_the_template_is_about_twenty_lines():
    assert fully_checked(shipped_text(TEMPLATE)).book.tests
    assert shipped_text(TEMPLATE).count("\n") < 25


def test_the_published_schema_is_current():
    assert read_schema((DOCS / "game.schema.json").read_bytes()) == read_schema(
        json.dumps(game_file_schema())
    )


def test_the_reference_names_every_key():
    reference = (DOCS / "game-reference.md").read_text("utf-8")
    keys = {key for part in game_file_schema()["$defs"].values() for key in part["properties"]}
    assert set(GameSpec.__struct_encode_fields__) <= keys
    assert [each for each in keys if each not in reference] == []


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"Brawn / 2"', '"Brwan / 2"', "Did you mean Brawn?"),
        ("[gauges]", "[guages]", "Did you mean gauges?"),
        ("swaps = 1", "swap = 1", "Did you mean swaps?"),
        ("swaps = 1", 'swaps = "one"', "number"),
        ('"gain Lamp"', '"gain Lmap"', "Did you mean Lamp?"),
        ('pick = "Gear"', 'pick = "Gaer"', "Did you mean Gear?"),
        ('"d6 + Wits"', '"d6 + (Wits"', "never closed"),
        ('Wits = "3d6"', "Wits = 3d6", "quotation marks"),
        ('"Grit += d6"', '"heal a bit"', "is not a change"),
        ("bite d4", "Wit 3", "Did you mean Wits?"),
        ('"3/5"', '"2/5"', "is 0.6, and not 2/5"),
        ("{ Armour = 1,", "{ Armoor = 1,", "Did you mean Armour?"),
        ('id = "lantern"', 'id = "../lantern"', "small letters"),
        ('unarmed = "d2"', 'piercing = "d6 > 3"', "can't have dice"),
        ("game_format = 1", "game_format = 2", "newer"),
        ('"Scores"', "“Scores”", "straight quotation marks"),
    ],
)
def test_a_slip_is_shown_at_its_line_with_what_was_probably_meant(right, wrong, message):
    text = LANTERN.replace(right, wrong)
    if "Armoor" in wrong:
        text = text.replace("\nLamp =", "\nCap = { Armour = 1 }\nLamp =")
    line = text[: text.index(wrong)].count("\n") + 1
    assert [at for at, words in problems(text) if message in words] == [line]


def lines(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[figures]\nA = "B"\nB = "A + 1"', "in a loop: "),
        (
            '[gauges]\nHP = { start = 1, zero_when = "Weak" }\n[conditions]\nWeak = { when = "HP < 2" }',
            "loop",
        ),
        ("[figures]\n" + lines('F{n} = "F{next} + F{next}"\n', 60) + "F60 = 1", "20 deep"),
        ('[scores]\nA = "1000d1000"', "1,000 sides"),
        ('[tables.A]\n1 = { do = "roll on B" }\n[tables.B]\n1 = { do = "roll on A" }', "A → B → A"),
        (lines('[tables.T{n}]\n1 = {{ do = "roll on T{next}" }}\n', 30) + '[tables.T30]\n1 = "x"', "10 deep"),
        (
            lines('[tables.T{n}]\n1 = {{ do = "' + "roll on T{next}; " * 9 + '" }}\n', 8)
            + '[tables.T8]\n1 = "x"',
            "the limit is 1,000",
        ),
        ("[scores]\n" + lines("S{n} = 1\n", 200), "limit of 120"),
        (lines('[[advancement.steps]]\ntitle = "S{n}"\n', 61), "at most 60 steps"),
        ('[fight.morale]\nflees = "1"\nchecks = [' + lines('"down > {n}", ', 61) + "]", "at most 60 checks"),
        ("x = " + "[" * 5_000 + "]" * 5_000, "deep"),
        ("# " + "x" * 600_000, "500,000"),
        ('[tables.A]\nroll = "d6 + Luck"\n1 = "x"', "look up d6 + Luck on A"),
    ],
    ids=lambda each: each[:24],
)
def test_a_runaway_file_is_refused_by_name(text, message):
    assert any(message in words for _, words in problems(TOP + text))


def test_a_file_as_windows_saves_it_reads_the_same():
    saved = "\ufeff" + LANTERN.replace("\n", "\r\n")
    assert (
        checked_game(game_text("lantern.toml", saved.encode())).book.file == checked_game(LANTERN).book.file
    )


def test_an_example_that_is_too_big_is_refused_long_before_the_limit():
    giants = 'sheet = "Grit 999, Brawn 9, axe d100"\nagainst = "999 Grit, 9 Brawn, axe d100"\ncopies = 5'
    text = f'{LANTERN}[[examples]]\nname = "Giants"\n{giants}\ntry = "fight"\nchance = {{ wins = "1" }}'
    check = ExampleCheck(checked_game(text), text)
    assert len(list(islice(check.steps, 2_000))) < 2_000
    assert "too many ways" in check.problems[0].message


def test_a_step_in_single_brackets_is_told_of_double_ones():
    ((_, message),) = problems(MANUAL_STAGES[0] + '\n[creation]\ntitle = "Scores"')
    assert "[[ ]]" in message
