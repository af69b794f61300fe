"""What a crowded fight shows at a glance."""

import pytest
from PySide6.QtCore import QPoint, QRect

from rolecall.fight.actions import ChangeSide, Entrant
from rolecall.fight.steps import Script, Wave
from rolecall.library import sharing
from rolecall.model import Introduction, Reminder
from rolecall_gui.widgets.messages import Toast, notify
from rolecall_gui.widgets.painting import copy_number
from tests.gui.combat.crowd import (
    CRITICAL,
    FOES,
    GAME_IDS,
    ROLES,
    WEST,
    begun,
)
from tests.gui.combat.helpers import (
    click_log,
    keys,
    log,
    member,
    open_menu,
    roll,
    select,
)
from tests.gui.interact import (
    CTRL,
    Key,
    click,
    control,
    dialog,
    message,
    pick,
    press,
    texts,
    write,
)


@pytest.mark.parametrize("alike", [True, False], ids=["copies", "all different"])
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_thirteen_combatants_fit_without_scrolling(app, game_id, alike):
    fight = begun(app, game_id, alike=alike)
    assert (fight.width(), fight.height()) == (1366, 730)
    assert [len(row.members) for row in fight.order.list.rows] == [1] * 5 + ([8] if alike else [1] * 8)
    assert fight.order.list.verticalScrollBar().maximum() == 0


def test_the_partys_health_stays_in_view_when_the_order_has_to_scroll(app):
    fight = begun(app, ROLES, alike=False, minions=26)
    assert fight.order.list.verticalScrollBar().maximum() > 0
    assert "Mumbo Tree Bear 3/4" in fight.party.accessibleDescription()


def test_fallen_foes_fold_away_and_a_fallen_character_stays(app):
    fight = begun(app, ROLES)
    select(fight, "Minion")
    select(fight, "Mumbo", CTRL)
    keys((Key.Key_D, CTRL))
    write(control(dialog(fight), "Amount"), "9")
    assert texts(fight.order.list)[2:] == ["Mumbo", "TALLY-9", "Boss", "▸ Out of the fight (8)"]
    assert member(fight, "Mumbo").health.share == 0
    pick(fight.order.list, "▸ Out of the fight (8)")
    assert texts(fight.order.list)[-1] == "Minion 8"


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_target_list_shows_health_conditions_and_sides(app, game_id):
    fight = begun(app, game_id)
    select(fight, "Boss")
    keys((Key.Key_I, CTRL))
    write(control(dialog(fight), "Condition"), "Soaked")
    boss = next(each for each in control(fight, "Target").entries if each.text == "Boss")
    assert (boss.health.share, boss.note, boss.friend) == (1, "Soaked", False)


def test_notes_reminders_and_a_wave_show_in_their_round(app):
    wave = Wave(2, (Entrant("Minion", "Foes", FOES[ROLES][1], count=2),))
    fight = begun(
        app, ROLES, minions=1, script=Script("Mind the <gap>", (Reminder(2, "The roof falls"),), (wave,))
    )
    own, encounters = fight.notes.text.text().split("\n")
    assert (own[:26], encounters, fight.cues.isVisible()) == (
        "Odalys Quill: Won the Seco",
        "Mind the <gap>",
        False,
    )
    for _ in range(6):
        click(fight, "End turn")
    assert fight.cues.text.text() == "The roof falls\nReinforcements for round 2: Minion ×2."
    click(fight, "Bring them in")
    assert (len(fight.order.list.rows[-1].members), fight.cues.text.text()) == (3, "The roof falls")
    click(fight, "Undo")
    assert fight.cues.bring.isVisible()


def test_the_dice_box_rolls_dice_keeps_a_slip_and_logs_anything_else(app):
    fight = begun(app, ROLES)
    app.script(3, 4)
    keys(
        (Key.Key_R, CTRL), "1+2d6", Key.Key_Return, "3 guards arrive", Key.Key_Return, "2d6+", Key.Key_Return
    )
    assert log(fight).endswith("1+2d6: 8.\nGM only: 3 guards arrive")
    assert (fight.box.text(), "ends too soon" in message(fight)) == ("2d6+", True)


def test_an_action_is_one_line_of_the_log_with_its_working_a_click_away(app):
    fight = begun(app, WEST)
    pick(fight.panel.choices, "Vibro-knife")
    pick(fight.panel.targets, "Minion 2")
    roll(app, fight, "Close in and attack", 5, 3)
    short = log(fight)
    assert short.endswith("\nJuno Okafor moves to spot 4 and attacks Minion 2. 3 damage: HP 5 → 2.")
    click_log(fight, "attacks")
    assert log(fight).count("d20 5, under") == 1
    click_log(fight, "attacks")
    assert log(fight) == short


def test_encounter_critical_offers_no_empty_settings(app):
    titles = [each.text() for each in open_menu(begun(app, CRITICAL), "Fight").actions()]
    assert ("Roll initiative again" in titles, "Settings…" in titles) == (True, False)


@pytest.mark.parametrize("name", ["Roll my round", "Rolled alongside", "Combined save", "Combined attack"])
def test_a_message_never_covers_a_control_where_there_is_room_elsewhere(app, name):
    fight = begun(app, CRITICAL)
    notify(fight, "That is not allowed, for a reason that takes a good many words to give.")
    about = control(fight, name)
    assert not fight.findChild(Toast).geometry().intersects(QRect(about.mapTo(fight, QPoint()), about.size()))


def test_a_refusal_goes_away_with_the_next_step(app):
    fight = begun(app, ROLES)
    keys((Key.Key_R, CTRL), "d0", Key.Key_Return)
    assert "has no sides" in message(fight)
    click(fight, "End turn")
    assert message(fight) == ""


def test_the_party_are_still_friends_when_the_first_of_them_changes_side(app):
    controller = begun(app, "roles").controller
    controller.perform(ChangeSide(1, "Turncoats"))
    assert [controller.is_friend(controller.state.combatants[who]) for who in (2, 5)] == [True, False]


def test_the_order_says_what_the_players_call_an_npc_whom_they_have_met(app, window):
    ulm = app.stored("Baroness Ulm")
    sharing.introduce(app.library, ulm.id, Introduction("The Veiled Lady"))
    press(window, Key.Key_B, CTRL)
    pick(dialog(window).lineup.roster, ulm.name, double=True)
    click(dialog(window), "Start the fight")
    chips = [chip.text for row in dialog(window).order.list.rows for chip in row.chips]
    assert "Seen as The Veiled Lady" in chips


@pytest.mark.parametrize(("name", "number"), [("Orc 3", "3"), ("Model 7 #3", "3"), ("Orc", "")])
def test_a_copys_pip_has_its_own_number(name, number):
    assert copy_number(name) == number
