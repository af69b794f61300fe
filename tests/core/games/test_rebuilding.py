"""A character who is changed into another build equals one who was built that way from the same rolls."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.games.encounter_critical import creation as critical
from rolecall.games.encounter_critical import downtime, levels
from rolecall.games.encounter_critical import rebuilding as critical_rebuilding
from rolecall.games.roles import creation as roles
from rolecall.games.west_sector import creation as west
from rolecall.games.west_sector import levels as west_levels
from rolecall.games.west_sector import rebuilding
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.games import GAMES

WEST, CRITICAL, ROLES = (GAMES[each] for each in ("west-sector", "encounter-critical", "roles"))
seeds, quick = st.integers(0, 9999), settings(max_examples=40, derandomize=True, deadline=None)


@quick
@given(seeds, seeds, st.integers(1, 3), st.none() | st.permutations(list(ATTRIBUTES)))
def test_in_west_sector(first, second, level, order):
    old, other = (west.random_draft(WEST.shipped, RandomDice(seed), level=level) for seed in (first, second))
    die = other.character_class.hit_die
    new = replace(
        other,
        rolled=old.rolled,
        kit=old.kit,
        swap=order and tuple(order[:2]),
        hp_rolls={die: min(old.hp_roll, level * die)},  # a roll can't count for more than the die has
    )
    changed = rebuilding.rebuilt(west.build(old), replace(new, hp_rolls={}))
    assert WEST.describe(changed) == WEST.describe(west.build(new))
    assert WEST.describe(rebuilding.rebuilt(changed, old)) == WEST.describe(west.build(old))


@quick
@given(seeds, st.integers(1, 3), st.data())
def test_in_encounter_critical(seed, level, data):
    played = replace(critical.generate(CRITICAL.shipped, RandomDice(seed), "3d6", level), abilities=())
    others = [
        each for each in CRITICAL.shipped.classes if each not in (held.entry for held in played.classes)
    ]
    chosen = [data.draw(st.sampled_from(others)), *(each.entry for each in played.classes[1:])]
    changed = critical_rebuilding.rebuilt(played, critical_rebuilding.with_classes(played, played, chosen))
    built = levels.starting_at(critical.set_classes(replace(played, classes=()), chosen), level)
    careers = zip(built.classes, played.classes, strict=True)
    built = replace(
        built, classes=tuple(replace(new, hp_rolls=old.hp_rolls, xp=old.xp) for new, old in careers)
    )
    assert CRITICAL.describe(changed) == CRITICAL.describe(built)


@quick
@given(seeds, seeds)
def test_in_roles(first, second):
    ratings = roles.allotment(Rules(ROLES.shipped))
    old, new = (
        roles.roll_slots(roles.empty(ratings), ROLES.shipped, RandomDice(seed)) for seed in (first, second)
    )
    assert ROLES.describe(roles.rebuilt(roles.build(old, ratings), new)) == ROLES.describe(
        roles.build(new, ratings)
    )


@quick
@given(seeds, st.sampled_from(["add", "reroll"]))
def test_a_west_sector_level_that_is_taken_back_leaves_nothing(seed, method):
    dice = RandomDice(seed)
    sheet = replace(west.build(west.random_draft(WEST.shipped, dice)), xp=1 + seed % 3)
    raised, _ = west_levels.level_up(sheet, method, sheet.character_class.rolls_twice[0], dice)
    assert list(WEST.levels.ways_back(raised).values()) == [sheet]
    assert west_levels.with_level(raised, 1).max_hp == sheet.max_hp


@quick
@given(seeds)
def test_an_encounter_critical_level_that_is_taken_back_leaves_nothing(seed):
    dice = RandomDice(seed)
    sheet = critical.generate(CRITICAL.shipped, dice, "3d6", 1)
    career = replace(sheet.classes[0], xp=9000, deed=True)
    sheet = replace(sheet, classes=(career, *sheet.classes[1:]))
    raised, _ = downtime.level_up(sheet, career.name, dice)
    assert list(CRITICAL.levels.ways_back(raised).values()) == [sheet]
