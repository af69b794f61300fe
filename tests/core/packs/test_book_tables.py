"""Tables in the shapes that rulebooks print, and a whole pack as a workbook."""

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.exchange.pack_workbook import PackBook, added, read_book, write_book
from rolecall.exchange.reading.text_tables import pasted_rows
from rolecall.exchange.workbooks import write_workbook
from rolecall.games.encounter_critical.content import AttackProfile, Race, Skill, TraitEffect
from rolecall.games.encounter_critical.mutations import mutate
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.packs.additions import checked
from rolecall.packs.entries import find
from rolecall.packs.layers import Pack, layered, overlaid, with_changes
from rolecall.packs.tables import read_table
from rolecall.structs import replace
from tests.games import GAMES

EC = GAMES["encounter-critical"]


def empty(game=EC):
    return Pack(name="Mine", game=game.id, content=game.content_type())


def paste(table, text, add_unknown=False, selected=None):
    reading = read_table(EC.schema, table, pasted_rows(text), EC.shipped, selected)
    pack = empty().with_entries(table, overlaid((), reading.entries))
    return checked(EC.schema, EC.shipped, pack, [("", table, reading)], add_unknown)


def entries(table, text, selected=None):
    addition = paste(table, text, selected=selected)
    assert [str(each) for each in addition.problems if each.fatal] == []
    return addition.pack.entries(table)


WARRIOR = [
    ["Level", "Experience", "Hit Points", "Melee Attack", "Sneak %", "Melee Damage", "Title"],
    ["1st", "0", "d10", "+12%", "5", "+2", "Brawler"],
    ["2nd", "1,500", "2d10", "+20%", "5", "+2", "Bruiser"],
    ["3rd", "4,000-7,999", "3d10", "+25%", "15", "+2", "Champion"],
]


@pytest.mark.parametrize(
    "text",
    [
        "The Warrior\n" + "\n".join(map("\t".join, WARRIOR)),
        "Warrior\n\n" + "\n".join(map("   ".join, WARRIOR)),
        "## Warrior\n"
        + "\n".join(f"| {' | '.join(row)} |" for row in [WARRIOR[0], ["---"] * 7, *WARRIOR[1:]]),
        "\n".join(
            "\t".join([name, *row]) for name, row in zip(["Class", "Warrior", "", ""], WARRIOR, strict=True)
        ),
    ],
    ids=["tabs", "spaces", "Markdown", "a class column"],
)
def test_a_class_level_by_level(text):
    (warrior,) = entries("classes", text)
    assert (warrior.name, warrior.hit_die, warrior.xp, warrior.stand_in) == (
        "Warrior",
        10,
        (1500, 4000),
        False,
    )
    assert [warrior.bonus("Melee Attack", level) for level in (1, 2, 3)] == [12, 20, 25]
    assert (warrior.bonus("Sneak", 3), warrior.melee_damage) == (15, 2)


def test_several_classes_one_under_another_with_levels_across():
    text = "Cook\nLevel\t1\t2\nXP\t0\t900\nArgue\t5\t8\n\nBard\nLevel\t1\t2\nXP\t0\t700\nSeduce\t9\t12"
    cook, bard = entries("classes", text)
    assert (cook.name, cook.xp, bard.name, bard.bonus("Seduce", 2)) == ("Cook", (900,), "Bard", 12)


def test_a_class_in_one_row_takes_a_die_and_thousands():
    (cook,) = entries("classes", "Class\tHit Die\tXP\tArgue\nCook\td6\t1,500, 3,000\t10/2")
    assert (cook.hit_die, cook.xp, cook.bonus("Argue", 2)) == (6, (1500, 3000), 12)


def test_races_with_a_column_for_each_score_lose_their_made_up_effects():
    zombie, moth = entries("races", "Race\tADA\tDexterity\tLEA\nZombie\t—\t−1\t\nMoth Folk\t+1\t2\t-3")
    assert (zombie.effects, zombie.stand_in) == ((TraitEffect("DEX", -1),), False)
    assert moth.effects == (TraitEffect("ADA", 1), TraitEffect("DEX", 2), TraitEffect("LEA", -3))


@pytest.mark.parametrize(
    "cell", ["+2 LEA, -10% Sneak", "LEA +2; sneak −10", "+2 to Leadership and -10 Sneak", "LEA +2 Sneak -10%"]
)
def test_the_ways_to_write_effects(cell):
    (race,) = entries("races", f"Name\tEffects\nMoth\t{cell}")
    assert race.effects == (TraitEffect("LEA", 2), TraitEffect("Sneak", -10))


def test_mutation_charts_one_under_another_with_effects_in_words():
    text = "Core chart\nd100\tMutation\tEffect\n01-50\tMeek\tShy of bright lights. -1 LEA\n51-00\tLoud\t\n\n"
    text += "Expanded mutations\nd100\tMutation\tEffect\n01-00\tMeek\tSaving Throw halved"
    meek, loud, again = entries("mutations", text)
    assert (meek.effects, meek.text) == ((TraitEffect("LEA", -1),), "Shy of bright lights. -1 LEA")
    assert (loud.chart, loud.low, loud.high) == ("core", 51, 100)
    assert (again.name, again.chart, again.effects) == (
        "Meek 2",
        "expanded",
        (TraitEffect("Saving Throw", 50, "percent"),),
    )


def test_a_chart_printed_in_two_halves_or_with_a_column_for_each_chart():
    halves = entries("mutations", "Roll\tResult\tRoll\tResult\n1-40\tMeek: hides behind others\t41-00\tLoud")
    assert [(e.name, e.low, e.text) for e in halves] == [("Meek", 1, "hides behind others"), ("Loud", 41, "")]
    both = entries("mutations", "Roll\tCore\tExpanded\n1-100\tMeek\tLoud")
    assert [(each.name, each.chart) for each in both] == [("Meek", "core"), ("Loud", "expanded")]


def test_weapons_with_damage_ranges_and_prices():
    (axe,) = entries("items", "Weapon\tDamage\tCost\nMoon Axe\t2-12\t1,500 GC")
    assert (axe.kind, axe.attack, axe.price) == ("weapon", AttackProfile("Moon Axe", "2d6"), 1500)


def test_several_score_charts_at_once_with_open_ends_and_dates():
    text = "Luck chart\nScore\tSneak\n3 or less\t1%\n04-Sep\t5%\n10+\t9%\n\nDEX\tSneak\n1-18\t7"
    addition = paste("charts", text)
    luck, dexterity = addition.pack.entries("charts")
    assert [(row.low, row.high, *row.values) for row in luck.rows] == [(1, 3, 1), (4, 9, 5), (10, 10, 9)]
    assert (luck.name, dexterity.name, addition.is_usable) == ("LUC", "DEX", True)
    assert "“04-Sep” is read back as 4–9" in str(addition.problems[0])


def test_a_score_chart_with_its_scores_along_the_top():
    (chart,) = entries("charts", "Strength\t3-9\t10-18\nLesser Feat\t20%\t40%\nMelee Damage\t-1\t+1")
    assert (chart.name, chart.look_up(12, "Lesser Feat"), chart.look_up(4, "Melee Damage")) == ("STR", 40, -1)


def test_every_problem_is_reported_with_its_row_and_column():
    addition = paste(
        "classes", "Name\tHit die\tStarting Gold Credits\nA\tbig\td6\nB\td6\tlots\n\td8\t\nA\td4\t"
    )
    assert [(each.row, each.column) for each in addition.problems] == [
        (2, "Hit die"),
        (3, "Starting Gold Credits"),
        (4, "Name"),
        (5, ""),
    ]
    assert not addition.is_usable


def test_unknown_skills_are_a_warning_or_are_added():
    text = "ADA\tYodeling\tSneak\n1-18\t5\t5"
    assert [str(each) for each in paste("charts", text).problems] == [
        "Row 1, ADA: “Yodeling” is not a known score or skill."
    ]
    addition = paste("charts", text, add_unknown=True)
    assert (addition.problems, addition.unknown) == ([], ["Yodeling"])
    assert addition.pack.content.skills == (Skill(name="Yodeling"),)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_an_untouched_workbook_changes_nothing_and_needs_no_json(game):
    pack = empty(game)
    book = read_book(GAMES, "a.xlsx", write_book(GAMES, pack))
    addition = added(GAMES, book, pack, add_unknown=True)
    assert (addition.pack, addition.problems) == (pack, [])
    assert list(book.sheets) == list(game.schema.tables.values())
    assert not [
        cell for rows in book.sheets.values() for row in rows for cell in row if cell[:2] in ("[{", '["')
    ]


def test_a_packs_own_entries_reach_another_library_through_a_workbook():
    odd = Race(
        name="=Moth",
        aliases=("a, b",),
        effects=(TraitEffect("DEX", 2),),
        attack=AttackProfile("x|y", "d4", natural=True),
    )
    pack = replace(empty().with_entries("races", [odd]), replaces=("forms",))
    addition = added(GAMES, read_book(GAMES, "a.xlsx", write_book(GAMES, pack)), empty(), add_unknown=True)
    assert (addition.pack.content, addition.pack.replaces) == (pack.content, ("forms",))


def test_an_overtyped_workbook_keeps_only_what_differs():
    book = read_book(GAMES, "a.xlsx", write_book(GAMES, empty()))
    races, charts = book.sheets["Races"], book.sheets["Score charts"]
    next(row for row in races if row[0] == "Elf")[races[0].index("Effects")] = ""
    charts[1][1] = "99"
    book.sheets["Forms"].pop()
    pack = added(GAMES, book, empty(), add_unknown=True).pack
    (elf,), (chart,) = pack.content.races, pack.content.charts
    assert (elf.effects, elf.stand_in, chart.look_up(1, "Saving Throw")) == ((), False, 99)
    assert [chart.is_stand_in(score, "Saving Throw") for score in (1, 9)] == [False, True]
    assert find(layered(EC.shipped, [pack]).forms, "Cave") is None
    assert pack.content.items == ()


def test_a_workbook_of_ones_own_adds_by_each_sheets_title_or_shape():
    sheets = {
        "Weapons": [["Weapon", "Damage"], ["Moon Axe", "d8"], ["Sun Axe", "lots"]],
        "Warrior": WARRIOR,
        "LUC": [["Score", "Sneak"], ["1-18", "4"]],
        "To do": [["Buy dice"]],
    }
    addition = added(GAMES, read_book(GAMES, "a.xlsx", write_workbook(sheets)), empty(), add_unknown=True)
    content = addition.pack.content
    assert [each.name for each in (content.items[0], *content.classes, *content.charts)] == [
        "Moon Axe",
        "Warrior",
        "LUC",
    ]
    assert addition.pack.replaces == ()
    assert str(addition.problems[0]).startswith("Weapons, row 3, Damage: ")
    assert str(addition.problems[-1]) == "To do: Its title names no list, so it is left out."


def test_a_workbook_with_no_list_is_refused():
    assert not added(GAMES, PackBook({"Sheet": [["a", "b"]]}), empty(), add_unknown=True).is_usable


def test_an_addition_keeps_what_was_edited_meanwhile():
    before = empty()
    after, meanwhile = (before.with_entries("races", [Race(name=name)]) for name in ("Moth", "Newt"))
    assert [each.name for each in with_changes(meanwhile, before, after).content.races] == ["Newt", "Moth"]


def test_columns_in_any_order_with_remarks_and_totals():
    (chart,) = entries("charts", "Sneak\tDEX\tRemarks\n2.0E+01\t1-18\tchecked")
    assert (chart.name, chart.columns, chart.look_up(5, "Sneak")) == ("DEX", ("Sneak",), 20)
    assert [each.name for each in entries("races", "ADA\tRace\n1\tMoth\n1\tTotal")] == ["Moth"]


def test_a_title_that_makes_a_new_class_is_a_warning():
    (warning,) = paste("classes", "My report\nXP\tArgue\tLevel\n0\t5\t1\n900\t8\t2").problems
    assert (warning.message, warning.fatal) == ("“My report” is read as the name of a new class.", False)


def test_a_pasted_chart_is_no_stand_in_even_where_its_figures_match_ours():
    (chart,) = entries(
        "charts", "\n".join(map("\t".join, EC.schema.grids["charts"].cells(EC.shipped.charts[0])))
    )
    assert (chart.stand_in, chart.rows) == (False, EC.shipped.charts[0].rows)


def test_any_number_of_mutation_charts_can_be_pasted_and_rolled_on():
    text = "Plant chart\nRoll\tName\n1-100\tThorny\n\nMental chart\nRoll\tName\n1-100\tMoody"
    content = layered(EC.shipped, [paste("mutations", text).pack])
    sheet, _ = mutate(Sheet(expanded=True), content, GivenDice([5, 3, 40]), granted=False)
    assert [(each.name, each.entry.chart) for each in sheet.mutations] == [("Moody", "Mental")]
