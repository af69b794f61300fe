import pytest

from rolecall.errors import RolecallError
from rolecall.exchange import forum_text, rosters
from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import FormEntry, PowerEntry, WeaponEntry
from rolecall.games.west_sector.sheet_edits import with_new_weapon
from rolecall.model import Character
from tests.core.exchange.helpers import read
from tests.core.games.west_sector.helpers import GAME, SABER, adept, hero
from tests.games import GAMES

TYPED = "Kit\nClass: Technician\nSTR 9, DEX 9, CON 9, INT 9, WIS 9, CHA 9, HP 6\n"
OWN = (
    FormEntry(name="Djem So", counter=True, adds_damage=True, text="Hits back"),
    PowerEntry(
        name="Crush", targets="foes", damage="2d4", piercing=True, leaves=("Stuck", "Sore"), text="Ow"
    ),
)


def training(sheet):
    lessons = [each.entry for each in (*sheet.forms, *sheet.powers)]
    return sheet.untrained, sheet.sensitive, sheet.force_spent, lessons, [w.entry.kind for w in sheet.weapons]


def typed(text):
    return read(TYPED + text)[0].sheets[GAME.id]


@pytest.mark.parametrize("format", ["text", "bbcode", "csv"])
@pytest.mark.parametrize(
    "sheet",
    [
        force.with_lessons(adept("Soresu", "Push", level=3, force_spent=1), OWN),
        adept(untrained=(), force_spent=2),
        hero("Technician", (SABER, "Blaster rifle")),
        with_new_weapon(
            hero(sensitive=True, untrained=("rifle",)), WeaponEntry(name="Betsy", kind="heavy pistol")
        ),
    ],
)
def test_training_survives_export_and_import(sheet, format):
    party = [Character(campaign_id="", name="Ann", sheets={GAME.id: sheet})]
    text = rosters.write(GAMES, party) if format == "csv" else forum_text.sheets(GAMES, party, format)
    assert training(
        read(text, name="party.csv" if format == "csv" else "party.txt")[0].sheets[GAME.id]
    ) == training(sheet)


def test_a_typed_sheet_can_wield_what_it_holds():
    sheet = typed("Weapons: Blaster rifle, Lightsaber")
    assert (sheet.untrained, sheet.sensitive) == (("heavy pistol", "heavy rifle"), True)


def test_typed_forms_and_powers_take_the_packs_entries():
    sheet = typed("Lightsaber forms: Sii-Cho, makashi\nForce powers: push\nForce die: d4")
    assert (sheet.sensitive, force.force_die(sheet), len(sheet.forms)) == (True, 4, 1)
    assert (sheet.forms[0].entry.counter, sheet.powers[0].entry.pushes) == (True, True)


@pytest.mark.parametrize("line", ["Force die: d7", "Force-sensitive: maybe", "Not proficient: spoons"])
def test_a_bad_value_is_refused_by_name(line):
    with pytest.raises(RolecallError, match=line.partition(":")[0]):
        typed(line)


def test_a_foes_powers_are_kept_as_a_note():
    (foe,) = read("Witch\nHD 3\nForce powers: Choke")
    assert (foe.sheets[GAME.id].powers, foe.notes) == ((), "Choke")
