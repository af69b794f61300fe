import pytest

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.games.roles import creation
from rolecall.packs.rules import Rules
from tests.core.games.roles.helpers import CONTENT, GAME, role, sheet

RULES = Rules(CONTENT)
RATINGS = creation.allotment(RULES)
CATALOGUE = (
    "Ace Pilot, Fighter, Thief, Nova, General, Diplomat, Defector From The Regime, Gang Member, Dogfighter, "
    "Gangster, Martial Artist, Space Marine, Swashbuckler, Tribal Berserker, Tree Bear, Slug Person, "
    "Desert Rat Person, Bear Pygmies, Sand Person, Hog Person, Bounty Hunter, Assassin, "
    "Misunderstood Monster, Cyborg Killing Machine, Escaped Gladiator Slave, Royal Executioner, Scoundrel, "
    "Liberator, Martial Artist, Iconoclast Crusader, Oathsworn Warrior, Programmer, Mechanic, Scholar, "
    "Runner, Mystic, Pal, Con Artist, Gambler, Geezer, Kid, Mad Scientist, Outdoorsman, Chef, Acrobat, "
    "Bog Person, Frog-Folk, Musician, Droid, Witch, Rich Dilettante, Unemployed Actor, Spy, "
    "Conflicted Between The Void And The Stars, Investigator, Medic, Pod Racer"
)


def test_the_catalogue_has_56_roles_on_57_numbers():
    numbered = sorted((number, entry.name) for entry in CONTENT.roles for number in entry.numbers)
    assert numbered == list(enumerate(CATALOGUE.split(", "), 1))
    assert len(CONTENT.roles) == 56


def test_every_role_has_its_kind_a_hint_and_tools():
    for entry in CONTENT.roles:
        assert entry.combat == (entry.numbers[0] <= 31)
        assert entry.species == (entry.numbers[0] in (*range(15, 21), 46, 47, 49))
        assert all((entry.text, entry.tools))


def test_fight_types_name_only_roles_that_exist():
    named = {name for each in CONTENT.fight_types for name in (*each.roles, *each.unfit)}
    assert named <= {entry.name for entry in CONTENT.roles}


@pytest.mark.parametrize(
    ("typed", "number"),
    sorted(
        {"wookies": 15, "HUTT": 16, "Jawas": 17, "ewok": 18, "Tusken Raiders": 19, "sand people": 19}.items()
        | {"Gamorreans": 20, "Yoda’s people": 46, "gungans": 47, "thieves": 3, "Spies": 53}.items()
    ),
)
def test_a_role_is_known_by_its_other_names_and_plurals(typed, number):
    assert CONTENT.role(typed).numbers == (number,)


def test_a_custom_role_counts_as_a_combat_role():
    entry = CONTENT.role(" Soldier ")
    assert (entry.name, entry.combat) == ("Soldier", True)


def test_random_creation_rolls_d57_and_again_on_a_repeat():
    made = GAME.generate(RULES, GivenDice([11, 29, 57, 57, 15, 16, 1]))
    assert GAME.headline(made) == "Martial Artist 4, Pod Racer 3, Tree Bear 2, Slug Person 2, Ace Pilot 2"


def test_rolling_keeps_the_roles_already_chosen():
    slots = creation.place(creation.empty(RATINGS), 1, CONTENT.role("Fighter"))
    rolled = creation.roll_slots(slots, CONTENT, GivenDice([2, 1, 3, 4, 5]))
    assert [entry.numbers[0] for entry in rolled] == [1, 2, 3, 4, 5]


def test_a_role_placed_twice_moves_and_the_gaps_are_named():
    chef = CONTENT.role("Chef")
    slots = creation.place(creation.place(creation.empty(RATINGS), 0, chef), 2, chef)
    assert slots == (None, None, chef, None, None)
    assert creation.missing(slots, RATINGS) == ["4 roles (4, 3, 2 and 2 dice)"]


def test_only_a_player_character_off_the_allotment_gets_a_notice():
    legal, grown = GAME.generate(RULES, RandomDice(0)), sheet(role(dice=20))
    cases = [(legal, "pc"), (grown, "pc"), (grown, "npc"), (grown, "foe")]
    assert [len(GAME.notices(*case, RULES)) for case in cases] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("1", "1"), ("2, 20 3", "20/3/2"), ("1 1 1 1 1 1 1 2", "2/1/1/1/1/1/1/1")],
)
def test_a_campaigns_own_allotment_is_kept_from_high_to_low(typed, kept):
    assert creation.ALLOTMENT.accept(typed) == kept


@pytest.mark.parametrize("typed", ["", "4/0", "21", "4/x", "4/-1", "1 " * 9])
def test_an_allotment_outside_one_to_eight_ratings_of_1_to_20_is_refused(typed):
    with pytest.raises(RuleError, match="one to eight ratings of 1 to 20"):
        creation.ALLOTMENT.accept(typed)
