import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, PlayTurns
from rolecall.fight.correction import Correction, aimed_at
from rolecall.fight.events import LogLine
from rolecall.gamekit.actions import Afflict
from rolecall.games.west_sector.combat.actions import Attack
from rolecall.structs import replace
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector.helpers import FAIL, PASS, WRENCH, duel, fight, foes, monster, party

FIRST = 2  # the place of the first step after the fight has begun


def swing(target=2):
    return Attack(who=1, target=target, weapon=WRENCH, end_turn=True)


def correct(table, place=FIRST, *spare):
    return Correction(table.record, place, GivenDice(spare))


def change(correction, name, *faces):
    (request,) = (each for each, _ in correction.replay().rolls if each.key.name == name)
    correction.set_throw(request.with_faces(faces))


def apply(table, correction):
    replay = correction.replay()
    table.record.append(correction.as_step(replay))
    assert table.state == replay.state == table.reread().state
    return replay


def hp(table):
    return [each.sheet.hp for each in table.state.combatants.values()]


@pytest.fixture
def table():
    """Ann hit the Orc for 5, it hit her for 3, and in round 2 she hit it for 4."""
    table = duel(orc=monster(hp=12))
    table.do(swing(), PASS, 5)
    table.do(PlayTurns((2,)), FAIL, 3, PASS)
    table.do(swing(), PASS, 4)
    return table


def test_a_changed_roll_replays_what_followed_with_the_same_dice_as_one_step_to_undo(table):
    before, correction = table.state, correct(table)
    change(correction, "damage", 1)
    apply(table, correction)
    assert (hp(table), table.record.last.undo_label) == ([11, 7], "Correct: Ann attacks Orc")
    assert [each.step.label for each in table.record.history[FIRST:]] == [
        "Ann attacks Orc",
        "Play the turn of Orc",
        "Ann attacks Orc",
    ]
    table.undo()
    assert table.state == before


def test_steps_that_are_no_longer_possible_are_named_and_dropped(table):
    correction = correct(table)
    change(correction, "attack", 1)
    change(correction, "damage", 6)
    replay = apply(table, correction)
    assert [each.reason for each in replay.steps] == ["", "The fight is over.", "It is not Ann's turn."]
    assert (hp(table), table.verdict) == ([14, 0], "Victory for Party")


def test_a_roll_that_was_never_made_is_made_once_and_flagged():
    table = duel()
    table.do(swing(), FAIL)
    correction = correct(table, FIRST, 7)
    for face in (PASS, FAIL, PASS):
        change(correction, "attack", face)
    assert (apply(table, correction).steps[0].new_rolls, hp(table)) == (True, [14, 13])


def test_a_ruling_changes_an_earlier_result_and_the_log_keeps_every_correction(table):
    for place, amount in ((FIRST + 2, 2), (FIRST, 1)):
        correction = correct(table, place)
        correction.set_ruling(correction.original.step, "2.damage", amount)
        apply(table, correction)
    lines = (line for each in table.record.history for line in each.step.events if isinstance(line, LogLine))
    assert (hp(table), sum(line.kind == "correction" for line in lines)) == ([11, 9], 2)


def test_a_step_can_be_taken_out_and_later_ones_keep_their_turns(table):
    correction = correct(table)
    correction.removed = True
    apply(table, correction)
    assert (hp(table), table.state.round, table.turn) == ([11, 8], 2, "Orc")


def test_a_new_target_takes_the_same_dice_and_a_foe_who_now_lives_is_passed_over():
    table = fight(party(), foes(sheet=monster(hp=5), count=2), foes("Troll"), rolls=(PASS,))
    table.do(swing(2), PASS, 5)
    table.do(PlayTurns((3, 4)), PASS, PASS, PASS)
    table.do(swing(4), PASS, 2)
    correction = correct(table)
    correction.set_target(1, 2, 4)
    replay = apply(table, correction)
    assert hp(table) == [14, 5, 5, 13]
    assert [each.new.label for each in replay.steps if not each.old] == [
        "Let Orc 2 go now",
        "End Orc 1's turn",
    ]


def test_aiming_one_of_a_group_elsewhere_leaves_the_others_targets_alone():
    table = fight(party(), party("Bo"), foes(count=2), rolls=(FAIL, FAIL))
    table.do(PlayTurns((3, 4)), 1, FAIL, 1, FAIL, 4)
    correction = correct(table)
    correction.set_target(3, 1, 2)
    assert aimed_at(apply(table, correction).steps[0].new) == [(3, 2), (4, 2)]
    assert hp(table)[:2] == [14, 9]


def test_a_later_edit_to_a_sheet_does_not_bring_back_the_old_hit_points(table):
    table.do(Amend(2, replace(table["Orc"].sheet, xp=1)))
    correction = correct(table)
    change(correction, "damage", 1)
    apply(table, correction)
    assert (table["Orc"].sheet.hp, table["Orc"].sheet.xp) == (7, 1)


def test_a_pool_that_shrinks_or_grows_keeps_the_faces_that_were_rolled():
    table = roles.Fight(roles.hero("Ann", roles.role(dice=3)), roles.foe("Orc", roles.role(dice=3)))
    table.attack("Orc", 6, 6, 6, 1, 1, 1)
    table.attack("Ann", 5, 4, 2, 3, 6)
    correction = correct(table, FIRST, 1)
    correction.set_ruling(correction.original.step, "2.winner", "lose")
    throws = apply(table, correction).steps[1].new.keyed_throws
    assert ([each.faces for each in throws], table.left("Ann", "Orc")) == ([(5, 4, 1), (2, 3)], [1, 3])


def test_the_set_up_cannot_be_corrected(table):
    with pytest.raises(RuleError, match="it is the set-up"):
        correct(table, 0)


def test_an_edit_from_before_sheets_held_conditions_leaves_them_on_when_replayed():
    table = roles.Fight(roles.hero("Ann"), roles.foe("Orc"))
    table.do(Afflict(1, "Hexed", 0, modifier=-1))
    edit = table.record.plan(Amend(1, replace(table["Ann"].sheet, vehicle="Cart")), GivenDice())
    del edit.action["sheet"]["conditions"]  # as format 2 stored it
    table.record.append(edit)
    assert correct(table).replay().state == table.state
