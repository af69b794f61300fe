import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import problems, read_pack, write_pack
from rolecall.exchange.tabular import split_rows
from rolecall.games.encounter_critical import creation
from rolecall.games.encounter_critical.content import Content, Mutation, Race, TraitEffect
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.packs.cells import span
from rolecall.packs.entries import find
from rolecall.packs.layers import Pack, layered
from rolecall.packs.tables import read_table
from rolecall.structs import replace
from tests.games import GAMES

EC = GAMES["encounter-critical"]
HEAD = 'format = 1\nname = "Mine"\ngame = "encounter-critical"\n'


def pack(replaces=(), **tables):
    return Pack(name="Mine", game=EC.id, replaces=replaces, content=Content(**tables))


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_shipped_pack_has_no_problems_and_survives_a_file(game):
    whole = Pack(name="All", game=game.id, content=game.shipped)
    assert problems(GAMES, whole) == []
    assert read_pack(GAMES, "all.toml", write_pack(GAMES, whole)) == whole


def test_a_later_pack_replaces_by_name_and_adds_the_rest():
    content = layered(
        EC.shipped,
        [pack(races=(Race(name="elf", text="one"), Race(name="Moth"))), pack(races=(Race(name="Elf"),))],
    )
    assert len(content.races) == len(EC.shipped.races) + 1
    assert find(content.races, "Elf") == Race(name="Elf")


def test_an_own_mutation_takes_its_faces_from_the_stand_ins():
    content = layered(EC.shipped, [pack(mutations=(Mutation(name="Mine", low=1, high=2),))])
    sheet = creation.roll_mutation(Sheet(), content, GivenDice([2]))
    sheet = creation.roll_mutation(sheet, content, GivenDice([1, 3]))
    assert [each.name for each in sheet.mutations] == ["Mine", "Death Prone"]


def test_a_mutation_chart_of_ones_own_is_checked_for_gaps_and_overlaps():
    own = pack(
        ("mutations",), mutations=(Mutation(name="A", low=1, high=50), Mutation(name="B", low=50, high=90))
    )
    assert [each.message for each in problems(GAMES, own)] == [
        "An overlap: A also covers 50.",
        "A gap: nothing comes up on 91–100.",
    ]


def test_only_the_replaced_cell_of_a_chart_stops_being_a_stand_in():
    grid, chart = EC.schema.grids["charts"], find(EC.shipped.charts, "DEX")
    cells = [list(row) for row in grid.cells(chart)]
    cells[1][1] = "99"
    edited = grid.read(chart, cells, EC.shipped)
    assert edited.look_up(2, "Melee Attack") == 99
    assert [
        edited.is_stand_in(*cell) for cell in ((2, "Melee Attack"), (2, "Sneak"), (9, "Melee Attack"))
    ] == [False, True, True]


def test_a_pasted_list_reads_rolls_and_effects_and_names_what_it_left_out():
    text = "My chart\n\nRoll;NAME;Effects;Page\n01-97;Meek;strength −1, Saving Throw ×0.5;12\n"
    text += "98-00;death prone;;13\n"
    reading = read_table(EC.schema, "mutations", split_rows(text), EC.shipped)
    entries, ignored = reading.entries, reading.ignored
    assert entries[0] == Mutation(
        name="Meek",
        low=1,
        high=97,
        effects=(TraitEffect("STR", -1), TraitEffect("Saving Throw", 50, "percent")),
    )
    assert entries[1] == replace(find(EC.shipped.mutations, "Death Prone"), low=98, high=100, stand_in=False)
    assert ignored == ["Page"]


def test_a_range_that_a_spreadsheet_made_a_date_is_refused_with_the_cause():
    with pytest.raises(RolecallError, match="date"):
        span("04-May")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            HEAD + '[[races]]\nname = "Moth"\neffects = [["Sneek", 1]]',
            ["races", "“Moth”", "effects.target", "Sneek"],
        ),
        (HEAD + '[[classes]]\nname = "Cook"\nhit_die = "six"', ["classes", "“Cook”", "hit_die", "int"]),
        (HEAD + '[[classes]]\nname = "Cook"\nhit_dye = 6', ["“Cook”", "hit_dye"]),
        (HEAD + '[[classes]]\nname = "Cook"\ncredits = "1d0"', ["“Cook”", "credits", "no sides"]),
        (HEAD + '[[charts]]\nname = "DEX"\ncolumns = ["Sneak"]\nrows = [[1, 3, []]]', ["“DEX”", "rows"]),
        (HEAD + '[[races]]\nname = "A"\n[[races]]\nname = "a"', ["“a”", "Another entry"]),
        (HEAD + "[[races]\n", ["line 4"]),
        (HEAD.replace("1", "4"), ["newer version"]),
        (HEAD.replace("encounter-critical", "chess"), ["chess"]),
        ("title = 3", ["not a Rolecall pack"]),
    ],
)
def test_a_bad_pack_is_refused_with_the_entry_and_field(text, words):
    with pytest.raises(RolecallError) as refusal:
        read_pack(GAMES, "mine.toml", text.encode())
    assert all(word in str(refusal.value) for word in ["mine.toml", *words])


def test_a_pack_saved_on_windows_reads_the_same():
    text = HEAD + 'id = "x"\n[[races]]\nname = "Fée"\n'
    saved = [text.replace("\n", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "cp1252")]
    assert {read_pack(GAMES, "p", data).content.races[0].name for data in saved} == {"Fée"}


def test_a_pack_or_a_list_copied_from_a_forum_reads_the_same():
    posted = f"```toml\n{HEAD}```".replace(" = ", "\u00a0=\u00a0")
    assert read_pack(GAMES, "post", posted.encode()).name == "Mine"
    assert [row for row in split_rows("```\nName,Roll\nMeek,1\n```") if row] == [
        ["Name", "Roll"],
        ["Meek", "1"],
    ]


def test_a_range_is_not_taken_for_a_subtraction():
    with pytest.raises(RolecallError, match="Write a range as dice"):
        read_pack(
            GAMES,
            "a",
            b'format = 1\nname = "A"\ngame = "west-sector"\n[[weapons]]\nname = "B"\ndamage = "1-8"',
        )
