"""The player view's cards, its line of the fallen, and its lane."""

from PySide6.QtCore import Qt

from rolecall.fight.actions import Entrant, Hide, Join
from rolecall.games.west_sector.combat.actions import Move
from rolecall_gui.combat.player_screen.player_cards import group_name
from tests.gui.combat.sample_fights import ROLES, WEST_SECTOR, fell, ids, start
from tests.gui.interact import CTRL, Key, dialog, press


def stage_of(fight):
    press(fight, Key.Key_V, CTRL | Qt.KeyboardModifier.ShiftModifier)
    return dialog(fight).stage


def test_copies_share_a_card_and_the_fallen_fold_away(app):
    fight = start(app, WEST_SECTOR)
    stage = stage_of(fight)
    assert (len(stage.cards), stage.fallen) == (7, "")
    fell(fight, "Deacon's Hand 2", "Deacon's Hand 5", "Juno")
    (hands,) = (group for group in stage.cards if len(group) > 1)
    assert (group_name(hands), [each.number for each in hands]) == ("Deacon's Hand ×6", list("134678"))
    assert set(stage.fallen.removeprefix("Down: ").split(", ")) == {"Deacon's Hand ×2", "Juno Okafor"}
    assert [each.name for each in stage.lane if not each.is_active] == ["Juno Okafor"]


def test_a_hidden_foe_changes_no_pixel_wherever_it_stands(app):
    fight = start(app, WEST_SECTOR)
    stage = stage_of(fight)
    assert "Deacon Rust: Unhurt, Faraway" in stage.accessibleDescription()
    (deacon,) = ids(fight, "Deacon Rust")
    fight.controller.perform(Hide((deacon,)))
    before = stage.grab().toImage()
    fight.controller.perform(Move(who=deacon, spot=6))
    assert fight.controller.state.combatants[deacon].status.spot == 6
    assert ("Rust" in stage.accessibleDescription(), stage.grab().toImage() == before) == (False, True)


def test_a_game_without_distances_has_no_lane(app):
    assert stage_of(start(app, ROLES)).lane == []


def test_a_horde_is_painted_in_the_smallest_window(app):
    fight = start(app, WEST_SECTOR)
    stage, sheet = stage_of(fight), fight.controller.state.combatants[7].sheet
    fight.hide()  # so that only the player view is painted
    kinds = [Entrant(f"Rat {letter}", "Foes", sheet) for letter in "abcdefghijklmnopqrstuvwxyz"]
    fight.controller.perform(Join((*kinds, Entrant("Ant", "Foes", sheet, count=200))))
    stage.window().resize(1, 1)
    assert not stage.grab().isNull()
    assert (len(stage.cards), len(stage.lane)) == (34, 240)
