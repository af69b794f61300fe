from rolecall.games.west_sector import force
from rolecall.games.west_sector.combat.actions import DeclareDuel
from tests.core.gamekit.posts.helpers import Steady, Table
from tests.core.games.west_sector.helpers import GAME, PASS, PISTOL, adept, hero, monster


def table_for(sheet):
    """Whatever is not posted is a 19 on a d20, and Guard as a style."""
    return Table(GAME.id, ("Ann",), 1, Steady(d20=19), (sheet, monster()), begin=(PASS,))


def test_a_posted_style_and_its_two_rolls_serve_both_exchanges_of_a_round():
    table = table_for(adept())
    table.do(DeclareDuel(1, 2))
    table.paste("Ann: I Feint.\nDuel: 1d20 ⇒ 3\nDuel: 1d20 ⇒ 4").resolve()
    assert (table.thrown(1, "duel"), table.state.combatants[2].sheet.hp) == ([(3, 19), (4, 19)], 0)
    assert table.thrown(1, "style") == []


def test_a_post_takes_its_first_form_free_and_rolls_the_force_die_for_a_power():
    table = table_for(adept("Soresu", "Choke"))
    table.paste(
        "Ann: In Soresu, I Choke the guard.\nWIS: 1d20 ⇒ 3\nDamage: 1d6 ⇒ 4\nForce die: 1d6 ⇒ 1"
    ).resolve()
    ann, guard = table.state.combatants.values()
    assert (ann.status.form, force.force_die(ann.sheet), guard.sheet.hp) == ("Soresu", 4, 16)


def test_a_post_can_fire_both_pistols_or_take_careful_aim():
    sheet = hero(carries=(PISTOL, "Heavy blaster pistol"))
    paired = (
        table_for(sheet)
        .paste("Ann: I fire both pistols, the heavy blaster pistol first. Attack 3, damage 6")
        .resolve()
    )
    aiming = (
        table_for(hero()).paste("Ann: I take careful aim at the guard with my pistol. Defence 2").resolve()
    )
    assert (paired.state.combatants[2].sheet.hp, len(paired.thrown(1, "usage"))) == (14, 2)
    assert aiming.state.combatants[1].status.aim.turns == 1
