import pytest

from rolecall.dice.sources import GivenDice
from rolecall.fight.actions import Begin, Entrant, PlayTurns, Proceed, RollDice
from rolecall.fight.pending import PendingStep, called_rolls
from rolecall.fight.record import decide_step
from rolecall.games.encounter_critical.combat.state import Scene
from rolecall.games.west_sector.combat.actions import Attack
from tests.core.fight.scripted import ScriptedFight
from tests.core.games.encounter_critical.helpers import thug
from tests.core.games.west_sector.helpers import FAIL, PASS, PISTOL, WRENCH, duel, fight, foes, party

SWING = Attack(who=1, target=2, weapon=WRENCH, end_turn=True)


def waiting(table, action, *faces, who_rolls="players", players=(1,)):
    def decide(dice, paused):
        return decide_step(table.combat, table.state, action, dice, None, paused)

    return PendingStep(decide, GivenDice(faces), called_rolls(who_rolls, players))


def needs(pending, line=""):
    return [each.label for each in pending.read(line).missing]


def take(table, pending, line):
    reading = pending.read(line)
    assert reading.is_complete, reading
    table.record.append(pending.roll_the_rest(reading))


def test_everything_that_an_action_needs_is_asked_for_at_once_and_a_miss_drops_the_damage():
    pending = waiting(duel(), Attack(who=1, target=2, weapon=PISTOL))
    assert needs(pending) == ["Ann attacks", "Damage", "Ammunition"]
    assert (needs(pending, "miss"), needs(pending, "4")) == (["Ammunition"], ["Damage", "Ammunition"])


@pytest.mark.parametrize(
    ("line", "hp"), [("h5", 15), ("hit, 5", 15), ("9 5", 15), ("c 5", 10), ("1 5", 10), ("10", 20)]
)
def test_a_word_or_a_face_comes_to_the_same_result(line, hp):
    table = duel()
    take(table, waiting(table, SWING), line)
    assert table["Orc"].sheet.hp == hp


def test_text_beyond_the_last_roll_is_a_problem_and_is_not_dropped():
    assert waiting(duel(), SWING).read("m 5").problem == "No roll is left for “5”."


@pytest.mark.parametrize(
    ("who_rolls", "asked"), [("app", []), ("players", ["Ann defends"]), ("everyone", ["Damage"])]
)
def test_who_rolls_decides_which_dice_are_asked_for(who_rolls, asked):
    pending = waiting(duel(rolls=(FAIL,)), PlayTurns((2,)), FAIL, 3, who_rolls=who_rolls)
    assert needs(pending, "h" * (who_rolls == "everyone")) == asked


def test_the_dice_box_is_rolled_by_the_app_even_when_everyone_rolls():
    assert needs(waiting(duel(), RollDice("d6"), 4, who_rolls="everyone")) == []


def test_a_groups_defences_go_on_one_line_and_retyping_never_rolls_the_apps_dice_again():
    table = fight(party(), foes(count=3), rolls=(FAIL,))
    pending = waiting(table, PlayTurns((2, 3, 4)), 4, 1)
    assert needs(pending) == ["Ann defends"] * 3
    for line in ("h", "", "hm", "hmh", "h"):
        pending.read(line)
    take(table, pending, "hmh")
    assert (table["Ann"].sheet.hp, table.turn) == (9, "Ann")


def test_a_question_mark_hands_one_roll_to_the_app():
    table = duel()
    pending = waiting(table, SWING, PASS)
    assert needs(pending, "?") == needs(pending, "? ") == ["Damage"]
    take(table, pending, "? 6")
    assert table["Orc"].sheet.hp == 14


def test_the_rounds_last_attack_is_a_step_of_its_own_before_initiative():
    table = duel(rolls=(FAIL,))
    table.do(PlayTurns((2,)), PASS)
    pending = waiting(table, SWING)
    assert needs(pending) == ["Ann attacks", "Damage"]
    take(table, pending, "h5")
    assert (table["Orc"].sheet.hp, table.state.round, table.combat.is_paused(table.state)) == (15, 1, True)
    assert table.reread().state == table.state
    take(table, waiting(table, Proceed()), "before")
    assert (table.state.round, table.turn) == (2, "Ann")


def test_a_roll_off_is_asked_for_only_once_initiative_is_tied():
    entrants = Entrant("Ann", "Us", thug()), Entrant("Bob", "Them", thug())
    table = ScriptedFight("encounter-critical", Scene(), *entrants, begin=False)
    pending = waiting(table, Begin(), who_rolls="everyone")
    assert needs(pending) == ["Ann, initiative", "Bob, initiative"]
    assert needs(pending, "4 4") == needs(pending, "4 4 2 2") == ["Ann, roll-off", "Bob, roll-off"]
    take(table, pending, "4 4 2 2 1 9")
    assert table.order == ["Bob", "Ann"]
