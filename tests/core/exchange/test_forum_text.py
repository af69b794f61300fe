import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.exchange import rosters
from rolecall.exchange.forum_text import FORMATS, fight_log, results, sheets
from rolecall.fight.actions import EndTurn, Narrate
from rolecall.gamekit.abilities import PERIODS, TARGETS, Ability, AbilityEntry
from rolecall.games.encounter_critical import content as critical
from rolecall.games.encounter_critical import sheet as critical_sheet
from rolecall.games.encounter_critical.figures import attacks
from rolecall.games.from_file.content import GearEntry
from rolecall.games.from_file.sheet import Carried
from rolecall.games.roles.content import RoleEntry
from rolecall.games.roles.sheet import BonusTool, Role
from rolecall.games.west_sector import content as west
from rolecall.games.west_sector import sheet as west_sheet
from rolecall.model import KINDS, STATES, Character, Counter
from rolecall.structs import replace
from rolecall.text import one_line, printable
from tests.core.exchange.helpers import RULES, document, read
from tests.core.games.roles.helpers import Fight, foe, hero, role
from tests.core.games.west_sector.helpers import effect
from tests.games import GAMES

AWKWARD = [
    "<b>&",
    "~|",
    "[/url]",
    "[/quote]",
    "*x*",
    "=1+1",
    'Jo "Ace" / Mk:2?',
    "Name: X",
    "Roles",
    "- 1.",
    "a, (3)",
    "-",
    "none",
    "Level",
    "Name",
    "===",
    "<br>",
    "###",
    "Soldier.",
    "Class: Y",
    "HD 3",
    "14-Sep",
    "12",
    "“x”",
    "a very long name in plain words that goes on and on",
]
TEXT = st.lists(st.sampled_from([*AWKWARD, " ", "\n", "\\", "'", "#"]) | st.text(max_size=4), max_size=4).map(
    lambda pieces: printable("".join(pieces)).replace("\r", "")
)
NAME = TEXT.map(one_line).filter(bool)
SMALL = st.integers(0, 3)
FIGURE = st.sampled_from([1, 18, 999, 1000, 9999]) | st.integers(1, 9999)
NAME_OR_NONE = NAME | st.just("")  # a table's cell can be emptied
DAMAGE = st.sampled_from(
    ["d6+d8", "2d6+1", "20+1", "5", "1", "0", "d%", "4d6dl1", "2d20kl", "(d6+1)*10", "3*d4", "1+d6", "-1+d6"]
)


ABILITY = st.builds(
    Ability,
    st.builds(
        AbilityEntry,
        name=NAME,
        text=NAME_OR_NONE,
        free=st.booleans(),
        uses=st.integers(1, 99),
        per=st.sampled_from(list(PERIODS)),
        targets=st.sampled_from(list(TARGETS)),
        reach=st.sampled_from(["Close", "Faraway"]),
        test=NAME_OR_NONE,
        damage=DAMAGE,
        piercing=st.booleans(),
        healing=st.just("") | DAMAGE,
        condition=NAME_OR_NONE,
        turns=SMALL,
        modifier=st.integers(-100, 100),
    ),
    st.integers(0, 1),
)


def played_roles(draw, sheet):
    own = Role(
        RoleEntry(name=draw(NAME), combat=draw(st.booleans())),
        draw(st.integers(3, 20)),
        draw(SMALL),
        draw(st.sampled_from(["held", "lost", "substitute"])),
        draw(st.booleans()),
        draw(NAME),
    )
    tool = BonusTool(draw(NAME_OR_NONE), own.name, draw(SMALL), draw(st.booleans()))
    return replace(
        sheet, roles=(*sheet.roles, own), bonus_tools=(tool,), vehicle=draw(NAME), vehicle_damage=draw(SMALL)
    )


def played_west_sector(draw, sheet):
    weapon = west.WeaponEntry(
        name=draw(NAME),
        damage=draw(DAMAGE),
        bonus=draw(st.integers(-20, 20)),
        reach="Nearby",
        ammo=8,
        inflicts="Stuck",
    )
    gear = west.GearEntry(name=draw(NAME_OR_NONE), text=draw(NAME_OR_NONE), melee_dex=draw(st.booleans()))
    own = west.EffectEntry(name=draw(NAME), modifier=draw(st.integers(-20, 20)))
    feature = west_sheet.Feature(west.FeatureEntry(name=draw(NAME_OR_NONE), text=draw(NAME_OR_NONE)))
    return replace(
        sheet,
        hp=max(0, sheet.hp - draw(SMALL)),
        xp=draw(SMALL),
        armour_spent=draw(SMALL),
        weapons=(*sheet.weapons, west_sheet.Weapon(weapon, draw(st.sampled_from([0, 4, 8])))),
        gear=(*sheet.gear, west_sheet.Gear(gear, draw(SMALL))),
        features=(*sheet.features, feature, feature),
        overrides=draw(st.dictionaries(st.sampled_from(["STR", "CHA", "HP"]), FIGURE)),
        effects=(
            effect("Stunned", draw(SMALL), draw(st.sampled_from(["", "CON"]))),
            west_sheet.Effect(own.name, draw(SMALL), entry=own),
        ),
        injuries=(west_sheet.Injury(draw(NAME)),),
        dazed=draw(st.booleans()),
        falls=draw(SMALL),
    )


def played_encounter_critical(draw, sheet):
    gear = critical_sheet.Gear(critical.Item(name=draw(NAME_OR_NONE)), 2, draw(st.booleans()), draw(NAME))
    return replace(
        sheet,
        damage=draw(SMALL),
        classes=tuple(
            replace(each, level=draw(SMALL), xp=draw(SMALL), hp_rolls=(1,)) for each in sheet.classes
        ),
        gear=(*sheet.gear, gear),
        own_attacks=(critical.AttackProfile(draw(NAME), draw(DAMAGE), "missile"),),
        overrides={
            **draw(st.dictionaries(st.sampled_from(["LUC", "HP", "Sneak", "Initiative", "XP"]), FIGURE)),
            draw(NAME): 40,
        },
    )


def played_from_a_file(draw, sheet):
    own = GearEntry(name=draw(NAME), listed_in="Gear", damage=draw(st.sampled_from(["", "d6+d6"])), slots=2)
    worn = (replace(each, wear=min(1, each.entry.quality), note=draw(NAME)) for each in sheet.gear[:2])
    return replace(
        sheet.with_lost("HP", 1) if "HP" in sheet.numbers else sheet,
        gear=(*worn, *sheet.gear[2:], Carried(own, 1 + draw(SMALL), id="own")),
        texts=sheet.texts | {"Looks": draw(NAME)},
    )


PLAYED = {
    "roles": played_roles,
    "west-sector": played_west_sector,
    "encounter-critical": played_encounter_critical,
}


@st.composite
def characters(draw):
    found = {}
    for game_id in draw(st.lists(st.sampled_from(list(GAMES)), min_size=1, unique=True)):
        game = GAMES[game_id]
        sheet = game.generate(RULES[game_id], RandomDice(draw(st.integers(0, 9999))))
        sheet = replace(sheet, abilities=tuple(draw(st.lists(ABILITY, max_size=1))))
        found[game_id] = game.tidy(
            PLAYED.get(game_id, played_from_a_file)(draw, sheet) if draw(st.booleans()) else sheet
        )
    return Character(
        campaign_id="",
        name=draw(NAME),
        player=draw(TEXT.map(one_line)),
        kind=draw(st.sampled_from(list(KINDS))),
        state=draw(st.sampled_from(list(STATES))),
        tags=tuple(draw(st.lists(NAME, max_size=2))),
        counters=tuple(
            draw(st.lists(st.builds(Counter, NAME_OR_NONE, st.integers(-9, 9), SMALL), max_size=2))
        ),
        notes=re.sub(r"[^\S \n]", "", draw(TEXT)),  # Markdown drops other white space at the end
        sheets=found,
    )


def essence(character):
    """All but the history of its rolls."""
    found = {}
    for game_id, sheet in character.sheets.items():
        game = GAMES[game_id]
        if isinstance(sheet, critical_sheet.Sheet):
            kept = (sheet.gear, attacks(sheet), [(each.level, each.xp) for each in sheet.classes])
        elif isinstance(sheet, west_sheet.Sheet):
            kept = (
                game.describe(sheet),
                sheet.gear,
                [each.entry.text for each in sheet.features],
                [each.entry.modifier for each in sheet.effects],
            )
        else:
            kept = game.describe(sheet)
        found[game_id] = (game.summary(sheet), kept, [(each.entry, each.spent) for each in sheet.abilities])
    return replace(character, id="", sheets=found)


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "simple-html", "html"])
@settings(max_examples=25)
@given(st.lists(characters(), min_size=1, max_size=2))
def test_our_sheets_read_back(format, party):
    found = document(sheets(GAMES, party, format))
    assert list(map(essence, found.characters())) == list(map(essence, party))
    assert [each.doubts for each in found.readings] == [()] * len(party)


@settings(max_examples=25)
@given(st.lists(characters(), min_size=1, max_size=3))
def test_our_roster_reads_back_and_holds_no_formula(party):
    data = rosters.write(GAMES, party)
    expected = [essence(replace(each, notes=each.notes.strip())) for each in party]
    assert list(map(essence, read(data, name="roster.csv"))) == expected
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))):
        assert all(cell[1:].isdigit() for cell in row if cell.startswith(("=", "+", "-", "@")))


@pytest.mark.parametrize(("dice", "bonus"), [("20", 1), ("5", -1), ("1", -8), ("(d6+1)*10", 0), ("d%", 2)])
def test_any_score_and_any_damage_make_the_round_trip(dice, bonus):
    sheet = GAMES["west-sector"].generate(RULES["west-sector"], RandomDice(1))
    weapon = west_sheet.Weapon(west.WeaponEntry(name="Ram", damage=dice, bonus=bonus))
    sheet = replace(sheet, weapons=(weapon,), overrides={"STR": 9999})
    giant = Character(campaign_id="", name="Giant", sheets={"west-sector": sheet})
    for data in (sheets(GAMES, [giant], "text"), rosters.write(GAMES, [giant])):
        assert essence(read(data)[0]) == essence(giant)


def test_a_foe_with_all_nine_scores_stays_a_foe():
    sheet = critical_sheet.foe(9, 40, 30, figures=dict.fromkeys(critical.SCORES, 1000))
    titan = Character(campaign_id="", name="Titan", kind="foe", sheets={"encounter-critical": sheet})
    assert essence(read(sheets(GAMES, [titan], "text"))[0]) == essence(titan)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_shipped_foe_reads_back(game_id):
    bestiary = GAMES[game_id].bestiary(RULES[game_id])
    foes = [Character(campaign_id="", name=n, kind="foe", sheets={game_id: sheet}) for n, sheet in bestiary]
    for data in (sheets(GAMES, foes, "text"), rosters.write(GAMES, foes)) if foes else ():
        assert list(map(essence, read(data))) == list(map(essence, foes))


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ("html", "&lt;b&gt;&amp; [/url] *x*"),
        ("markdown", r"\<b\>\& \[/url\] \*x\*"),
        ("bbcode", "[\u200b/url]"),
    ],
)
def test_users_text_never_becomes_markup(format, shown):
    text = "<b>& [/url] *x*"
    written = sheets(GAMES, [Character(campaign_id="", name=text, player=text, notes=text)], format)
    assert text not in written
    assert written.count(shown) >= 3


def test_a_roll_shows_every_face():
    rolled = Result("Strength", (roll("4d6dl1+1", GivenDice([1, 2, 3, 4])),), "Good")
    assert all("(1), 2, 3, 4" in results([rolled], format) for format in FORMATS)


def test_a_log_holds_what_stands_and_can_be_cut_to_a_round():
    fight = Fight(hero("Ann", role(dice=2)), foe("Orc", role(dice=3)))
    fight.attack("Orc", 6, 5, 1, 2, 3, narration="A mighty swing")
    fight.override(winner="lose")
    fight.do(EndTurn())
    fight.do(Narrate("Dust settles"))
    fight.do(Narrate("Taken back"))
    fight.undo()
    whole, first, second = (fight_log("Docks", fight.record, "text", round) for round in (None, 1, 2))
    assert [whole.count(text) for text in ("A mighty swing", "6, 5", "1, 2, 3", "Taken back")] == [1, 1, 1, 0]
    assert "GM override" in first
    assert ("Dust settles" in first, "Dust settles" in second, "swing" in second) == (False, True, False)
