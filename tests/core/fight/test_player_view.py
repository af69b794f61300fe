"""A hidden foe leaves no trace: the players see just what they would if that foe had never come."""

import pytest

from rolecall.fight.actions import EndTurn, Hide, Join, PlayTurns
from rolecall.fight.player_view import player_view
from tests.core.games.roles.helpers import GAME, Fight, foe, hero, role


def seen(fight):
    return player_view(fight.record, GAME.health, {"Ann"})


def names(fight):
    return [each.name for each in seen(fight).order]


def hide(fight, name, hidden=True):
    fight.do(Hide((fight[name].id,), hidden))


def test_players_have_figures_and_foes_have_words():
    fight = Fight(hero("Ann"), foe("Orc"))
    fight.attack("Orc", 6, 6, 6, 6, 1, 1, 1, 1)
    ann, orc = seen(fight).order
    assert (ann.health.text, orc.health) == ("4/4 dice", "Scratched")
    assert [roll.total for roll in seen(fight).last_roll.rolls] == [24, 4]


@pytest.mark.parametrize(
    ("lost", "words"), [(0, "Unhurt"), (4, "Hurt"), (6, "Badly hurt"), (7, "Barely standing"), (8, "Down")]
)
def test_a_foes_health_in_words(lost, words):
    fight = Fight(hero("Ann"), foe("Orc"), foe("Troll", role(dice=8, lost=lost)))
    assert seen(fight).order[2].health == words


def test_the_sight_is_that_of_a_fight_without_the_hidden_foe():
    plain, haunted = Fight(hero("Ann"), foe("Orc")), Fight(hero("Ann"), foe("Ghost"), foe("Orc"))
    hide(haunted, "Ghost")
    for fight in (plain, haunted):
        fight.attack("Orc", 6, 6, 6, 6, 1, 1, 1, 1)
    assert haunted.turn == "Ghost"
    assert seen(haunted) == seen(plain)
    haunted.do(EndTurn())
    assert seen(haunted) == seen(plain)


def test_the_highlight_stays_while_a_hidden_foe_ends_the_round():
    fight = Fight(hero("Ann"), foe("Orc"), foe("Ghost"))
    hide(fight, "Ghost")
    fight.do(EndTurn())
    before = seen(fight)
    fight.do(EndTurn())
    assert (fight.turn, seen(fight)) == ("Ghost", before)


def test_a_roll_with_a_hidden_foe_in_it_is_not_shown():
    fight = Fight(hero("Ann"), foe("Ghost"), foe("Orc"))
    hide(fight, "Ghost")
    fight.attack("Orc", 6, 6, 6, 6, 1, 1, 1, 1)
    before = seen(fight).last_roll
    fight.attack("Ann", 6, 6, 6, 6, 1, 1, 1, 1)
    assert seen(fight).last_roll == before
    assert "Ghost" not in repr(seen(fight))


def test_copies_are_numbered_without_a_gap_and_keep_their_numbers_when_one_is_revealed():
    fight = Fight(hero("Ann"), foe("Orc", count=3))
    hide(fight, "Orc 2")
    assert names(fight) == ["Ann", "Orc 1", "Orc 2"]
    fight.attack("Orc 3", 6, 6, 6, 6, 1, 1, 1, 1)
    assert seen(fight).last_roll.title == "Ann attacks Orc 2"
    hide(fight, "Orc 2", hidden=False)
    assert names(fight) == ["Ann", "Orc 1", "Orc 3", "Orc 2"]


def test_someone_who_joins_hidden_changes_nothing_and_undo_follows():
    fight = Fight(hero("Ann"), foe("Orc"))
    before = seen(fight)
    fight.do(Join((foe("Ghost"),), hidden=True))
    assert seen(fight) == before
    hide(fight, "Ghost", hidden=False)
    assert names(fight) == ["Ann", "Orc", "Ghost"]
    fight.undo()
    assert seen(fight) == before == player_view(fight.reread(), GAME.health, {"Ann"})


def test_hiding_a_foe_does_not_hide_rolls_made_with_a_role_of_the_same_name():
    fight = Fight(hero("Ann", role("Fighter")), foe("Orc"), foe("Fighter"))
    hide(fight, "Fighter")
    fight.attack("Orc", 6, 6, 6, 6, 1, 1, 1, 1)
    assert [roll.label for roll in seen(fight).last_roll.rolls] == ["Ann, Fighter", "Orc, Fighter"]


def test_the_players_read_a_loss_without_the_dice_that_are_left():
    fight = Fight(hero("Ann"), foe("Orc"))
    fight.attack("Orc", 6, 6, 6, 6, 1, 1, 1, 1)
    assert "Fighter 4 → 3" in fight.said
    assert seen(fight).last_roll.verdict == "Orc loses 1 die."


def test_of_turns_that_are_played_together_the_last_roll_is_shown():
    fight = Fight(hero("Ann"), foe("Orc"), foe("Troll"))
    fight.do(EndTurn())
    fight.do(PlayTurns((fight["Orc"].id, fight["Troll"].id)), *[1] * 4, *[6] * 4, *[1] * 4, *[6] * 4)
    assert seen(fight).last_roll.title == "Troll attacks Ann"
