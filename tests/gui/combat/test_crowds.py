"""Acting on several combatants at once, abilities and conditions."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.structs import replace
from tests.gui.combat.crowd import (
    BOSS,
    CRITICAL,
    GAME_IDS,
    MINIONS,
    ROLES,
    WEST,
    begun,
    health,
)
from tests.gui.combat.helpers import (
    asked,
    call,
    do_to,
    from_menu,
    keys,
    log,
    roll,
    select,
    turn,
    who_rolls,
)
from tests.gui.interact import (
    CTRL,
    LEFT,
    Key,
    activate,
    click,
    control,
    dialog,
    message,
    pick,
    texts,
    write,
)

FOE_IDS = BOSS, *MINIONS


def to_the_foes(fight):
    for _ in range(4):
        click(fight, "End turn")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_group_is_hurt_by_enter_and_healed_and_each_is_one_step(app, game_id):
    fight = begun(app, game_id)
    full = health(fight, *MINIONS)
    app.script(*[99] * 8)  # saves, in the one game that has them
    select(fight, "Minion")
    click(fight, "Damage…")
    write(control(dialog(fight), "Amount"), "1")
    assert health(fight, *MINIONS) == [each - 1 for each in full]
    select(fight, "Minion 2")
    select(fight, "Minion 5", CTRL)
    click(fight, "Damage…")
    write(control(dialog(fight), "Amount"), "3", enter=False)
    click(dialog(fight), "Heal")
    assert [who for who in MINIONS if health(fight, who) == full[:1]] == [7, 10]
    click(fight, "Undo")
    click(fight, "Undo")
    assert health(fight, *MINIONS) == full


def test_a_bad_amount_is_refused_while_its_form_is_open(app):
    fight = begun(app, ROLES)
    keys((Key.Key_D, CTRL))
    form = dialog(fight)
    write(form.amount, "lots")
    assert ("found “lots”" in message(form), form.isVisible(), form.amount.text()) == (True, True, "lots")


def test_damage_to_a_whole_side_passes_over_its_fallen(app):
    fight = begun(app, ROLES)
    for amount in ("9", "1"):
        select(fight, "Minion 1" if amount == "9" else "Boss")
        if amount == "1":
            pick(fight.order.list, "▸ Out of the fight (1)")
            from_menu(fight, "More", "Select their whole side")
        click(fight, "Damage…")
        write(control(dialog(fight), "Amount"), amount)
    assert health(fight, *FOE_IDS) == [5, 0, *[1] * 7]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_any_condition_is_named_with_a_duration_and_a_modifier_and_ended_by_hand(app, game_id):
    fight = begun(app, game_id)
    select(fight, "Minion")
    click(fight, "Condition…")
    form = dialog(fight)
    for name, text in (("Condition", "Soaked"), ("Turns", "3"), ("Modifier to their rolls", "-1")):
        write(control(form, name), text, enter=False)
    click(form, "Apply")
    chips = [chip.text.replace("%", "") for chip in fight.order.list.rows[-1].chips]
    assert chips == ["Soaked −1 for 3 turns"]
    do_to(fight, "Minion 3", "End Soaked")
    assert fight.order.list.rows[-1].chips[0].text.startswith("1,2,4,5,6,7,8: Soaked")


def test_one_conditions_ending_test_does_not_stick_to_the_next(app):
    fight = begun(app, WEST)
    keys((Key.Key_I, CTRL))
    form = dialog(fight)
    for name, lasts in (("Ongoing Damage", "Until a CON test"), ("Stuck", "For this many turns")):
        click(form, name)
        assert form.lasts.currentText() == lasts


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_whole_party_tests_on_one_line_without_using_a_turn(app, game_id):
    fight = begun(app, game_id)
    who_rolls(fight, "The players")
    first = turn(fight)
    do_to(fight, first, "Select their whole side")
    click(fight, "Test…")
    click(dialog(fight), "Roll")
    assert len(asked(fight)) == 4
    call(fight, "=3 =4 =3 =4")
    assert (turn(fight), fight.fight.record.last.label.endswith("and 3 more")) == (first, True)


def test_a_click_on_a_spot_selects_everyone_there_to_leave(app):
    fight = begun(app, WEST)
    lane = fight.panel.board
    QTest.mouseClick(lane, LEFT, pos=lane.spot_rect(3).topLeft() + QPoint(9, 9))
    assert {each.id for each in fight.order.list.selected} == set(FOE_IDS)
    from_menu(fight, "More", "Leave the fight")
    assert turn(fight) == "Victory for Party"


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_foes_turn_is_one_click_and_one_undo(app, game_id):
    fight = begun(app, game_id)
    to_the_foes(fight)
    before = fight.controller.state
    click(fight, "Play the foes' turn")
    assert (log(fight).count(" attacks "), fight.scene.text()[:7]) == (9, "Round 2")
    keys((Key.Key_Z, CTRL))
    assert fight.controller.state == before


def test_a_group_attacks_apart_from_its_boss_and_can_be_given_its_targets(app):
    fight = begun(app, WEST)
    to_the_foes(fight)
    do_to(fight, "Minion 1", "Go now")
    click(fight, "The group attacks")
    assert (log(fight).count(" attacks "), turn(fight)) == (8, "Boss")
    click(fight, "Undo")
    do_to(fight, "Minion", "Attack with them")
    pick(dialog(fight).targets, "Dov Halloran")
    app.script(*[1] * 8)
    click(dialog(fight), "Attack")
    assert log(fight).count("attacks Dov Halloran") == 8


@pytest.mark.parametrize("verb", ["flees", "surrenders"])
def test_a_side_gives_up_at_once(app, verb):
    fight = begun(app, ROLES)
    do_to(fight, "Boss", f"Their whole side {verb}")
    assert f"Boss and Minion ×8 {verb[:-1]}." in log(fight)
    assert turn(fight) == "Victory for Party"


def test_going_out_of_turn_leaves_the_next_round_in_its_order(app):
    fight = begun(app, CRITICAL, minions=1)
    first = turn(fight)
    select(fight, "Boss")
    keys((Key.Key_G, CTRL))
    assert turn(fight) == "Boss"
    for _ in range(6):
        click(fight, "End turn")
    assert (fight.scene.text()[:7], turn(fight)) == ("Round 2", first)


def test_a_grapples_choice_is_headed_by_whoever_has_it(app):
    fight = begun(app, CRITICAL)
    pick(fight.panel.choices, "Start a grapple")
    pick(fight.panel.targets, "Boss")
    roll(app, fight, "Try to grab", 10, 60, 5, 1)
    assert (turn(fight), fight.turn_bar.next.text()) == ("Boss to choose", "")


def test_then_end_the_turn_stays_as_the_gm_left_it(app):
    fight = begun(app, WEST)
    click(fight, "Then end the turn")
    click(fight, "End turn")
    click(fight, "Roll the attack")
    assert (turn(fight), fight.panel.then_end.isChecked()) == ("Dov Halloran", False)


def test_a_class_feature_heals_and_counts_itself_down(app):
    fight = begun(app, WEST)
    click(fight, "End turn")
    keys((Key.Key_D, CTRL))
    write(control(dialog(fight), "Amount"), "16")
    activate(fight)
    pick(fight.panel.choices, "Second wind")
    roll(app, fight, "Use it", 5)
    assert (health(fight, 2), turn(fight)) == ([12], "Ilse Varga")
    assert fight.controller.state.combatants[2].sheet.features[0].left == 0


def with_abilities(*entries):
    return lambda sheet: replace(sheet, abilities=tuple(map(Ability, entries)))


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_an_ability_for_every_foe_is_used_by_keys_once_a_fight(app, game_id):
    stomp = AbilityEntry(
        name="Stomp", targets="foes", reach="Nearby", damage="1", piercing=True, uses=1, free=True
    )
    fight = begun(app, game_id, equip=with_abilities(stomp))
    full = health(fight, *FOE_IDS)
    keys((Key.Key_1, CTRL), Key.Key_Escape)
    assert control(fight, "Target").hasFocus()
    keys((Key.Key_1, CTRL), Key.Key_Return)
    assert health(fight, *FOE_IDS) == [each - 1 for each in full]
    assert control(fight, "Target").hasFocus()
    assert "Stomp" not in texts(fight.panel.choices)


def test_without_distances_a_blast_catches_those_who_were_selected(app):
    blast = AbilityEntry(name="Blast", targets="spot", damage="1")
    fight = begun(app, ROLES, equip=with_abilities(*(AbilityEntry(name=name) for name in "ABC"), blast))
    select(fight, "Minion")
    pick(fight.panel.choices, "Blast")
    pick(fight.panel.targets, "Minion 8")
    click(fight, "Use it")
    assert health(fight, *FOE_IDS) == [6, *[1] * 7, 2]
