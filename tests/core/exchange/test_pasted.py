"""Text as it comes out of PDFs, blogs and other programs.

`pasted/` has a file for each kind. In `untidy/`, each case opens with `%% title`, and perhaps `@game`. Its
`=>` lines give the right reading of each character, ending in `?` where there must be a doubt.
"""

import textwrap
from pathlib import Path

import pytest

from rolecall.errors import RolecallError
from rolecall.games.encounter_critical.figures import hp
from rolecall.games.west_sector.sheet import damage_dice
from tests.core.exchange.helpers import INPUTS, document, read, summary
from tests.games import GAMES

PASTED = Path(__file__).with_name("pasted")
TAMSIN = "Tamsin: level 1 Thief, 6 HP, scores 9 15 8 13 10 12, armour 2, Weapon d6"
MARSH = ["Ash Tick: HD 1, Sting 0", "Bell Toad: HD 3, Attack 2d4", "Mire Wasp: HD 2, Sting d6"]
RIGHT = {
    1: ["Odile: Canal Smuggler 3, Fiddler 3, Retired Pastry Judge 2, Pigeon Keeper 2"],
    2: ["Pim: Clock Mender 4, Tinker 3, Botanist 2"],
    3: [
        "Harl the Ferryman: Weary boatman who knows every sandbank, and is fond of herons 4, "
        "Stubborn haggler with a head for tolls and tides 3, Fine singer 3"
    ],
    4: ["Brisa: Dune Scout 4, Camel Doctor 4, Baker 2"],
    5: ["Ansel Crook: Lamplighter 4, Gossip 2, Cobbler 1", "Mira Crook: Rope Dancer 3, Pickpocket 2, Cook 2"],
    6: ["Heron: Swimmer 4, Knots 3, Banjo 2"],
    7: ["Edda Voss: Cartographer 4, Rower 3"],
    8: [
        "Gorm the Troll: Big lump who throws millstones at anyone who tries to cross his bridge without "
        "paying 6, Bad Knees 2"
    ],
    9: ["Salty Meg: Dancing Whaler 4, Former Member of Gull Point Choral Society 3, Forger 2"],
    10: ["Unnamed 1: Moth Tamer 4, Glassblower 3 ?"],
    11: ["Reed Lurker: HD 5, Tongue 7"],
    12: ["Slag Heron: HD 3, Beak, Wing 4 Nearby"],
    13: [f"{TAMSIN}, gear Candles + Crowbar + Knife"],
    14: [TAMSIN],
    15: MARSH,
    16: ["Ash Tick: HD 2, Sting d6", "Bell Toad: HD 5, Kicks d6, Gulp 2d6"],
    17: MARSH,
    18: ["Hedge Witch: level 1 Hedge Witch, 5 HP, scores 8 11 9 15 13 10, Weapon d4"],
    20: ["Zorbina: ESP 12, Saving Throw 48, HP 14"],
    21: ["Zorbina: ESP 12, Melee Attack 55, Melee Damage 2, Missile Attack 81, Missile Damage 6, HP 14"],
    22: ["Bog Hound: HD 4, 18 HP, Attack d10"],
    23: ["Bog Hound: HD 4, 21 HP, Attack d10"],
    24: [
        "Ness: level 1 Soldier, 9 HP, scores 12 11 10 9 8 7, Rifle d8+1 Faraway, "
        "gear Rope + signal flare + dried fish + lamp oil"
    ],
    25: ["Tovi Brandt: Barge Cook 4, Card Sharp 3"],
    26: ["Tovi Brandt: Barge Cook 4, Card Sharp 3"],
    27: ["Blimp: Floating 4, Courier 3, Juggler 1"],
    28: ["Ogre: HD 4, 20 HP, Attack d10"],
    29: [
        "Neg: level 2 Warrior, 0/12 HP, scores 9 15 11 12 10 13, armour 3, Fists d6, "
        "Greataxe d8+d4, gear Torch"
    ],
    30: ["G0: Viking 4 ?"],
    31: ["Gronk: Wooky Warrior 1, 9 scores, HP 10, gear Club + Rope, 12 GC"],
    32: ["Mire Ape: Melee Attack 55, HP 14, Fists 2d6 ?"],
    33: ["Zoë Garçon: Chef 4, Pal 2 ?"],
}


def west_sector_words(sheet):
    chosen = sheet.character_class.name if sheet.character_class else ""
    yield f"level {sheet.level} {chosen}".strip() if sheet.is_character else f"HD {sheet.level}"
    yield sheet.max_hp and f"{'' if sheet.hp == sheet.max_hp else f'{sheet.hp}/'}{sheet.max_hp} HP"
    yield sheet.scores and "scores " + " ".join(map(str, sheet.scores.values()))
    yield sheet.armour and f"armour {sheet.armour.points}"
    for each in sheet.weapons:
        yield f"{each.name} {damage_dice(sheet, each)} {each.entry.reach * each.entry.ranged}".strip()
    yield sheet.gear and "gear " + " + ".join(each.name for each in sheet.gear)


def encounter_critical_words(sheet):
    yield (sheet.races or sheet.classes) and GAMES["encounter-critical"].headline(sheet)
    yield sheet.scores and f"{len(sheet.scores)} scores"
    yield from (f"{name} {value}" for name, value in sheet.overrides.items())
    yield from (f"{each.name} {each.dice}" for each in sheet.own_attacks)
    yield sheet.gear and "gear " + " + ".join(each.name for each in sheet.gear)
    yield sheet.credits and f"{sheet.credits} GC"


WORDS = {
    "roles": lambda sheet: (f"{role.name} {role.dice}" for role in sheet.roles),
    "west-sector": west_sector_words,
    "encounter-critical": encounter_critical_words,
}


def in_brief(reading):
    if reading.problem:
        return str(reading.problem)
    ((game, sheet),) = reading.character.sheets.items()
    return f"{reading.name}: {', '.join(filter(None, WORDS[game](sheet)))}{' ?' * bool(reading.doubts)}"


def briefs(text, game=None, name="pasted.txt"):
    return list(map(in_brief, document(text, game, name).readings))


def pasted(number):
    return next(PASTED.glob(f"{number:02}-*"))


def only(number):
    (character,) = read(pasted(number).read_bytes(), name=pasted(number).name)
    return character


def cases():
    for path in sorted(Path(__file__).with_name("untidy").iterdir()):
        for case in path.read_text("utf-8").split("%% ")[1:]:
            heading, _, body = case.partition("\n")
            text, *right = body.split("=> ")
            title, _, game = heading.partition(" @")
            yield pytest.param(
                text, game or None, [each.strip() for each in right], id=f"{path.stem}: {title}"
            )


def rewrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in text.split("\n"))


def test_every_pasted_file_has_a_test():
    assert {int(path.name[:2]) for path in PASTED.iterdir()} == {*RIGHT, 19}


@pytest.mark.parametrize("number", RIGHT)
def test_a_pasted_file_reads_rightly_with_or_without_its_game(number):
    path = pasted(number)
    (game,) = read(path.read_bytes(), name=path.name)[0].sheets
    assert briefs(path.read_bytes(), None, path.name) == RIGHT[number]
    assert briefs(path.read_bytes(), game, path.name) == RIGHT[number]


@pytest.mark.parametrize("game", [None, "roles", "west-sector"])
def test_a_pack_of_items_is_no_character(game):
    with pytest.raises(RolecallError, match="no character: it has 1 Foundry item"):
        read(pasted(19).read_bytes(), game)


def test_what_is_not_on_the_sheet_is_in_the_notes():
    assert "Brass Compass" in only(4).notes
    assert only(6).notes == "19 year old lighthouse keeper and smuggler"
    assert only(7).notes == "Keeper in the Harbour Map Room\n(Sent in by Jo Example jo@example.org)"
    assert only(30).notes == "A big viking.\nPoet (cliche)\nAxe (gear): Sharp"
    assert read(pasted(15).read_bytes())[1].notes == "Deafens anyone Close."


def test_the_finer_points_of_the_pasted_files():
    assert [only(number).kind for number in (11, 12, 14, 22, 31)] == ["foe", "foe", "pc", "foe", "pc"]
    tamsin, witch, ness, neg = (only(number).sheets["west-sector"] for number in (14, 18, 24, 29))
    assert (tamsin.hit_die, witch.character_class.unarmed, ness.weapons[0].ammo) == (6, "1", 8)
    assert (neg.armour.name, neg.armour_left) == ("Chain mail", 2)
    assert (hp(only(32).sheets["encounter-critical"]), summary(only(31))["scores"]["STR"]) == (9, 15)


@pytest.mark.parametrize(("text", "game", "right"), list(cases()))
def test_untidy_text_reads_rightly(text, game, right):
    assert briefs(text, game) == right


TEXTS = [path for path in sorted([*PASTED.iterdir(), *INPUTS.iterdir()]) if path.suffix in (".txt", ".md")]


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_no_width_changes_the_reading_of_a_sample(path):
    def reading(text):
        found = document(text).readings
        return [(in_brief(each), each.character.kind, each.character.notes.split()) for each in found]

    text = path.read_text("utf-8")
    right = reading(text)
    for wrapped in dict.fromkeys(rewrapped(text, width) for width in range(30, 101)):
        assert reading(wrapped) == right, wrapped


@pytest.mark.parametrize(
    ("text", "game", "right"), [each for each in cases() if "<br>B" not in each.values[0]]
)
def test_no_width_changes_the_reading_of_untidy_text_in_silence(text, game, right):
    is_clean = not any(each.endswith("?") for each in right)
    for wrapped in dict.fromkeys(rewrapped(text, width) for width in range(30, 101)):
        found = briefs(wrapped, game)
        if is_clean or not any(each.endswith("?") for each in found):
            assert [each.removesuffix(" ?") for each in found] == [
                each.removesuffix(" ?") for each in right
            ], wrapped
