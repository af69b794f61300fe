import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, Leave
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.actions import Hurt
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import (
    Attack,
    DeclareDuel,
    EndDuel,
    Exchange,
    Move,
)
from rolecall.games.west_sector.combat.techniques import duels
from tests.core.games.west_sector.helpers import (
    FAIL,
    PASS,
    WRENCH,
    adept,
    duel,
    fight,
    foes,
    hero,
    monster,
    party,
)


def duelling(ann=None, orc=None):
    table = duel(ann or adept(), orc)
    table.do(DeclareDuel(1, 2))
    return table


def exchange(table, *faces, style="Guard", foe_style="Guard"):
    """Plays one for whoever's turn it is, and leaves that turn open."""
    who = table.combat.actor(table.state).id
    table.do(Exchange(who=who, style=style, foe_style=foe_style), *faces)
    return duels.momentum(table["Ann"])


def test_a_pass_and_three_failures_put_the_character_out_of_action():
    table, seen = duelling(), []
    for face, initiative in ((PASS, ()), (FAIL, (PASS,)), (FAIL, ())):
        seen.append(exchange(table, face))
        table.do(EndTurn(), *initiative)
    exchange(table, FAIL)
    assert seen == [1, 0, -1]
    assert "Momentum: −1 → −2" in table.said
    assert (table["Ann"].sheet.out_of_action, table["Ann"].sheet.falls, table["Orc"].status.duel) == (
        True,
        1,
        None,
    )


@pytest.mark.parametrize(("face", "hp"), [(1, [14, 0]), (20, [0, 20])])
def test_a_natural_one_or_twenty_moves_momentum_by_two(face, hp):
    table = duelling(adept(STR=25, armour=8))
    exchange(table, face)
    assert [table[name].sheet.hp for name in ("Ann", "Orc")] == hp


@pytest.mark.parametrize(("better", "worse"), [("Press", "Feint"), ("Feint", "Guard"), ("Guard", "Press")])
def test_the_better_style_has_advantage_and_the_worse_disadvantage(better, worse):
    assert exchange(duelling(), PASS, FAIL, style=better, foe_style=worse) == 1
    assert exchange(duelling(), PASS, FAIL, style=worse, foe_style=better) == -1


def test_a_style_that_is_not_picked_is_rolled():
    table = duelling()
    assert exchange(table, 2, FAIL, PASS, style="Press", foe_style="") == 1
    assert "Ann: Press. Orc: Feint." in table.said


def test_the_test_is_the_higher_of_str_and_dex_with_powerful_foes():
    assert [exchange(duelling(adept(DEX=14), monster(4)), face) for face in (10, 11)] == [1, -1]


def test_a_duel_replaces_both_duellists_attacks():
    table = duelling(hero("Bounty Hunter"))
    for attack in (Attack(who=1, target=2), Attack(who=1, target=2, feature="Armour systems")):
        assert "replaces their attacks" in table.combat.forbidden(table.state, attack)
    assert legality.finishes_turn(table.state, Exchange(who=1))
    table.do(EndTurn())
    assert "replaces their attacks" in table.combat.forbidden(table.state, Attack(who=2, target=1))


def test_a_duel_is_between_one_character_and_one_foe_who_are_close():
    table = fight(party(), party("Bob"), foes(), rolls=(PASS, PASS))
    table.do(DeclareDuel(3, 1))
    for pair, reason in (((1, 2), "one character and one foe"), ((2, 3), "already in a duel")):
        assert reason in table.combat.forbidden(table.state, DeclareDuel(*pair))
    with pytest.raises(RuleError, match="needs Close"):
        duel(gap=1).do(DeclareDuel(1, 2))
    with pytest.raises(RuleError, match="not in a duel"):
        duel().do(Exchange(who=1, overruled=True))


@pytest.mark.parametrize(
    ("action", "faces"),
    [
        (Attack(who=1, target=3, weapon=WRENCH), (FAIL,)),
        (Move(who=3, spot=5), ()),
        (Hurt(2, "99"), ()),
        (Leave(2), ()),
        (EndDuel(3), ()),
    ],
)
def test_an_outsiders_attack_a_move_a_fall_or_the_gm_ends_the_duel(action, faces):
    table = fight(party("Bob"), party(), foes(), rolls=(PASS, PASS))
    table.do(DeclareDuel(2, 3))
    table.do(action, *faces)
    assert [table[name].status.duel for name in ("Ann", "Orc")] == [None, None]


def test_the_gm_can_correct_an_exchange_and_a_stored_duel_reads_back():
    table = duelling()
    exchange(table, 20)
    table.override(duel="pass")
    assert (table["Ann"].sheet.hp, duels.momentum(table["Ann"])) == (14, 1)
    assert table.reread().state == table.state


@pytest.mark.parametrize("faces", [(), (PASS,), (FAIL,)])
def test_the_chance_shown_for_a_duel_agrees_with_a_forecast_of_it(faces):
    table = duelling(adept(DEX=13), monster(2))
    if faces:
        exchange(table, *faces)
    forecast = Forecast(table.tactics(), table.state, 1500)
    forecast.finish()
    assert forecast.result.wins["Party"] == pytest.approx(
        duels.win_chance(table["Ann"], table["Orc"]), abs=0.04
    )


def test_in_a_forecast_others_leave_the_duellists_alone():
    table = fight(party("Bob"), party(), foes(), rolls=(PASS, PASS))
    table.do(DeclareDuel(2, 3))
    assert table.tactics().choose(table.state, table["Bob"], GivenDice()) == (EndTurn(),)
