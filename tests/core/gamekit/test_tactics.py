"""The tactic that weighs abilities, against exact answers and against the same fight without them."""

import re
from functools import cache

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.fight.actions import Begin, Entrant, PlayTurns
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import SHEETS, Table
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector import helpers as west
from tests.games import FIGHTING, GAMES

BLAST = AbilityEntry(name="Shock Wave", targets="foes", reach="Faraway", damage="20d6", uses=1)


def having(sheet, *entries):
    return replace(sheet, abilities=tuple(map(Ability, entries)))


def forecast(game_id, ours, theirs, counts=(1, 1), fights=1500, explains=False):
    game = GAMES[game_id]
    tactics = game.tactics(Rules(game.shipped))
    party = (Entrant(f"P{n}", "Party", ours, f"p{n}", is_player=True) for n in range(counts[0]))
    entrants = (*party, Entrant("Foe", "Foes", theirs, count=counts[1]))
    made = Forecast.of_lineup(tactics, tactics.plain_scene(), entrants, fights)
    made.explains = explains
    made.finish()
    return made


def wins(*given, **more):
    return forecast(*given, **more).result.wins["Party"]


@pytest.mark.parametrize("game_id", FIGHTING)
def test_a_boss_with_a_huge_blast_is_no_walkover_and_the_forecast_says_why(game_id):
    hero, foe = SHEETS[game_id]
    result = forecast(game_id, hero, having(foe, BLAST), (2, 2), 300, explains=True).result
    assert result.wins["Party"] < result.without.chance - 0.2
    assert result.deciding_line.startswith("Without Shock Wave: Party ")


def exact_duel(their_hp, first_turn):
    """Ann (14 HP, d8 under 10) against 4 flat damage. Each round she goes first 45% of the time."""
    swing = {0: 0.55} | dict.fromkeys(range(1, 9), 0.4 / 8)
    for n in range(1, 9):
        swing[2 * n] = swing.get(2 * n, 0) + 0.05 / 8
    blow = {0: 0.45, 4: 0.5, 8: 0.05}

    @cache
    def chance(ours, theirs, fresh):
        if theirs <= 0 or ours <= 0:
            return float(theirs <= 0)
        total = stays = 0.0
        for dealt, p in (first_turn if fresh else swing).items():
            for taken, q in blow.items():
                for first, r in ((True, 0.45), (False, 0.55)):
                    if not (dealt or taken or fresh):
                        stays += p * q * r
                    elif dealt >= theirs and (first or taken < ours):
                        total += p * q * r
                    elif taken < ours:
                        total += p * q * r * chance(ours - taken, theirs - dealt, False)
        return total / (1 - stays)

    return chance(14, their_hp, first_turn is not None)


@pytest.mark.parametrize(
    ("fields", "first_turn"),
    [
        ({"damage": "12"}, {12: 1}),
        ({"damage": "9", "test": "DEX"}, {0: 0.55, 9: 0.4, 18: 0.05}),
        ({"damage": "1"}, None),  # too poor to be worth a turn
    ],
)
def test_a_duel_that_turns_on_one_use_of_an_ability_matches_its_exact_answer(fields, first_turn):
    ann = having(west.hero(carries=(west.WRENCH,), features=()), AbilityEntry(name="Bolt", uses=1, **fields))
    orc = west.monster(hp=20, attacks=(replace(west.CLAW, damage="4"),))
    result = forecast("west-sector", ann, orc, fights=5000).result
    assert result.wins["Party"] == pytest.approx(exact_duel(20, first_turn), abs=result.margin * 1.3)


ABILITIES = [
    {"damage": "1", "targets": "foes"},
    {"damage": "d6", "targets": "spot", "uses": 1},
    {"damage": "d4", "targets": "everyone"},
    {"healing": "d4", "targets": "friend"},
    {"healing": "2d6", "targets": "self", "uses": 1},
    {"condition": "Hexed", "modifier": -1, "turns": 1},
    {"condition": "Blessed", "modifier": 2, "turns": 2, "targets": "friends", "uses": 1},
    {"damage": "1", "free": True},
]


@pytest.mark.parametrize("game_id", FIGHTING)
def test_giving_a_side_an_ability_never_lowers_its_chance(game_id):
    hero, foe = SHEETS[game_id]
    counts, fights = {"roles": (1, 3), "encounter-critical": (2, 3)}.get(game_id, (2, 2)), 400
    plain = wins(game_id, hero, foe, counts, fights)
    assert 0.1 < plain < 0.9
    for fields in ABILITIES:
        entry = AbilityEntry(name="Trick", **fields)
        assert wins(game_id, having(hero, entry), foe, counts, fights) > plain - 0.07, fields
        assert wins(game_id, hero, having(foe, entry), counts, fights) < plain + 0.07, fields


def test_a_blast_is_not_thrown_among_friends():
    bomb = AbilityEntry(name="Bomb", targets="spot", reach="Nearby", damage="2d6")
    assert not forecast(
        "west-sector", having(west.hero(features=()), bomb), west.monster(), (3, 1), 30
    ).tactics.used


def test_what_is_only_text_is_named_beside_the_figure():
    foe = having(west.monster(), AbilityEntry(name="Dread Aura", text="Nobody likes it"))
    result = forecast("west-sector", west.hero("Scoundrel"), foe, fights=5).result
    assert result.unweighed_line.startswith("Not counted, being only text: Dread Aura")


@pytest.mark.parametrize("game_id", FIGHTING)
def test_the_foes_turn_and_a_standing_order_use_abilities(game_id):
    hero, foe = SHEETS[game_id]
    bolt = AbilityEntry(name="Bolt", reach="Faraway", damage="6", uses=1)
    table = Table(game_id, ("Ann", "Bob"), 3, sheets=(having(hero, bolt), having(foe, bolt))).resolve()
    assert re.search("(Ann|Bob) uses Bolt", table.log)
    assert re.search(r"Guard \d uses Bolt", table.log)


def test_the_forecast_agrees_with_real_fights_played_by_the_same_tactics():
    stomp = AbilityEntry(name="Stomp", targets="foes", test="STR", damage="d6", condition="Stunned", uses=1)
    hero, boss = west.adept("Lightning", "Mend"), having(west.monster(hd=3, hp=30), stomp)
    made, real = forecast("west-sector", hero, boss, (2, 1)), 0
    for seed in range(250):
        table = Table("west-sector", ("Ann", "Bob"), 1, RandomDice(seed), (hero, boss))
        table.record.append(table.record.plan(Begin(), table.dice))
        while actor := table.combat.current(table.state):
            table.record.append(table.record.plan(PlayTurns((actor.id,)), table.dice))
        real += table.combat.sides_left(table.state) == {"Party"}
    assert real / 250 == pytest.approx(made.result.wins["Party"], abs=0.07)


def test_a_fallen_friend_is_given_aid_in_a_long_fight_and_still_counts_as_having_gone_down():
    medic = west.hero(INT=18)
    table = west.fight(
        west.party(sheet=medic),
        west.party("Bo", replace(medic, hp=0, falls=1)),
        west.foes(sheet=west.monster(hp=60)),
        rolls=(west.PASS,),
    )
    (aid,) = table.tactics().choose(table.state, table["Ann"], RandomDice(0))
    assert (type(aid).__name__, aid.target) == ("Aid", 2)
    made = Forecast(table.tactics(), table.state, 50)
    made.finish()
    assert made.result.risks[1].down == 1


def roles_forecast(options, ours, theirs, count):
    tactics = GAMES["roles"].tactics(Rules(GAMES["roles"].shipped, options))
    entrants = (
        *(Entrant(f"P{n}", "Party", ours, f"p{n}") for n in range(count)),
        Entrant("Foe", "Foes", theirs),
    )
    made = Forecast.of_lineup(tactics, tactics.plain_scene(), entrants, 1500)
    made.finish()
    return made.result.wins["Party"]


def test_teams_and_pumping_better_a_sides_chance_where_the_campaign_has_them():
    three, monster = roles.sheet(roles.role("Fighter", 3)), roles.sheet(roles.role("Gangster", 5))
    assert (
        roles_forecast({"roles.teams": "on"}, three, monster, 4) > roles_forecast({}, three, monster, 4) + 0.1
    )
    chef = roles.sheet(roles.role("Chef", 3))
    assert roles_forecast({"roles.pumping": "on"}, chef, three, 1) > roles_forecast({}, chef, three, 1) + 0.1


def test_without_distances_a_blast_catches_the_whole_party():
    hero, foe = SHEETS["encounter-critical"]
    boss = having(foe, AbilityEntry(name="Fireball", targets="spot", damage="20d6", uses=1))
    assert forecast("encounter-critical", hero, boss, (4, 1), 200).result.wins.get("Party", 0) < 0.5


def test_an_ability_that_heals_what_it_harms_is_left_alone():
    hero, foe = SHEETS["west-sector"]
    drain = AbilityEntry(name="Drain", damage="d6", healing="d6", test="DEX")
    plain, draining = (forecast("west-sector", hero, each, (2, 2), 400) for each in (foe, having(foe, drain)))
    assert draining.result.wins["Party"] < plain.result.wins["Party"] + 0.05


def test_a_blast_passes_over_someone_whom_a_leaders_fall_has_felled():
    boss = having(
        roles.sheet(roles.role("Gangster", 5)), AbilityEntry(name="Wave", targets="foes", damage="1")
    )
    assert roles_forecast({"roles.teams": "on"}, roles.sheet(roles.role("Fighter", 3)), boss, 3) < 0.5


def test_a_fight_that_cannot_end_is_a_draw_after_few_trials():
    titan = west.monster(hp=999_999)
    result = forecast("west-sector", titan, titan, fights=5_000, explains=True).result
    assert (result.draws, result.fights) == (1, 200)
