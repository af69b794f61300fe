import re
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Begin, EndTurn
from rolecall.gamekit.house_rules import ODDS
from rolecall.journal import marks
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, clocks, journal, sharing
from rolecall.library.fighting import encounters
from rolecall.library.storage import portraits
from rolecall.library.transfer import exporting
from rolecall.model import Introduction
from rolecall.structs import replace
from rolecall_gui.combat.player_screen.player_window import PlayerWindow
from tests.gui.interact import (
    CTRL,
    LEFT,
    Key,
    click,
    control,
    dialog,
    drop,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)
from tests.gui.journal.test_journal_tab import choose_from, click_words, stored

SALT = "Salt Run to Meridian Gate"


@pytest.fixture
def home(app, window):
    found = campaigns.named(app.library, SALT)
    window.campaigns.select(found.id)
    return found


@pytest.fixture
def pane(window, home):
    tab(window.tabs, "Journal")
    return window.journal.page


def opened(app, pane, home, text, **more):
    page = journal.create(app.library, Page(campaign_id=home.id, name="Tonight", text=text, **more))
    pane.open_page(page.id)
    settle()
    return page


def click_link(reader, address):
    spots = (QPoint(x, y) for y in range(0, 400, 5) for x in range(0, 500, 5))
    QTest.mouseClick(reader.viewport(), LEFT, pos=next(at for at in spots if reader.anchorAt(at) == address))
    settle()


def search(window, text, enter=False):
    press(window, Key.Key_K, CTRL)
    box = QApplication.activeModalWidget()
    write(box.field, text, enter)
    return box


def test_a_wandering_foe_is_rolled_in_one_click_and_fought_in_another(app, window, pane):
    pick(pane.list, "On the salt")
    dice, window.workspace.dice.source = window.workspace.dice.source, GivenDice([2, 3])
    click_words(pane.view.reader, "Roll 1d6 on On the salt")
    table = dialog(window)
    assert table.verdict.text() == "4 Deacon's Hands, singing"
    assert [each.aside for each in table.rows.entries] == ["33%", "17%", "33%", "17%"]
    window.workspace.dice.source = dice
    table.fight.click()
    settle()
    names = [each.name for each in dialog(window).controller.state.lineup()]
    assert sum(name.startswith("Deacon's Hand") for name in names) == 4
    assert "Juno Okafor" in names


def test_a_table_rolls_by_name_and_its_money_is_taken_once_and_its_result_kept_secret(app, window, home):
    window.workspace.dice.source = GivenDice([3, 2, 5])
    write(window.tray.field, "on the salt")
    table = dialog(window)
    for _ in range(2):
        table.take.click()
    assert campaigns.get(app.library, home.id).in_purse("Credits") == home.in_purse("Credits") + 70
    assert (table.working.text(), message(table)) == ("The party's purse got 70 Credits.", "")
    click(table, "Keep in the journal")
    assert "70 credits" in journal.current_entry(journal.list_all(app.library, home.id)).text
    assert "wreck" not in str(sharing.copy_of(app.library, home))


def test_a_secret_in_a_tables_row_is_read_in_the_tray_and_never_copied(app, window, pane, home):
    opened(app, pane, home, "Doors (d2)\n1 An oak door %%with 1d6 needles%%\n2 An arch")
    tab(window.tabs, "Roster")
    window.workspace.dice.source = GivenDice([1, 4])
    write(window.tray.field, "doors")
    dialog(window).close()
    assert "An oak door with 4 needles" in window.tray.history.toPlainText()
    click(window.tray, "Copy…")
    click(dialog(window), "Copy")
    copied = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert "An oak door" in copied
    assert "needles" not in copied
    assert "d6" not in copied


def test_loot_that_could_not_be_stored_can_be_taken_again(app, window, home, monkeypatch):
    window.workspace.dice.source = GivenDice([3, 2, 5])
    write(window.tray.field, "on the salt")
    table = dialog(window)
    with monkeypatch.context() as locked:
        locked.setattr(app.library, "write", Mock(side_effect=RolecallError("It is locked.")))
        table.take.click()
    assert message(table) == "It is locked."
    table.take.click()
    assert campaigns.get(app.library, home.id).in_purse("Credits") == home.in_purse("Credits") + 70


def test_a_table_shows_no_odds_in_a_campaign_that_hides_them(app, window, home):
    campaigns.edit(app.library, home.id, "Hide", lambda old: replace(old, options={ODDS.key: "hidden"}))
    write(window.tray.field, "on the salt")
    assert [each.aside for each in dialog(window).rows.entries] == [""] * 4


def test_the_journals_key_writes_nothing_behind_the_players_view(app, window, home):
    before = journal.list_all(app.library, home.id)
    press(window, Key.Key_L, CTRL)
    press(window, Key.Key_J, CTRL)
    assert message(window) == "Go back to your own view to write in the journal."
    assert journal.list_all(app.library, home.id) == before


def test_real_dice_are_asked_for_and_a_gms_own_table_names_npcs(app, window, pane, home):
    opened(
        app, pane, home, "Names (d2)\nAnn Own\nBo Own\n\n# Secrets (d2)\n- Is a spy\n- Is a spy", gm_only=True
    )
    window.tray.roller.switch.setChecked(True)
    search(window, "name", enter=True)
    table = dialog(window)
    write(table.roller.field, "2")
    assert table.verdict.text() == "Bo Own"
    table.close()
    press(window, Key.Key_G, CTRL)
    write(dialog(window).count, "2")
    QTest.qWait(100)
    made = next(each for each in exporting.members(app.library, home) if each.name.endswith(" Own"))
    assert (made.gm_notes, made.notes[:7]) == ("Secret: Is a spy", "Looks: ")


def test_dice_clocks_and_boxes_take_a_click_and_undo(app, window, pane, home):
    opened(app, pane, home, "Take 2d6+1 now\n%%Alarm [5/6]%%\n\n- [ ] Water")
    window.workspace.dice.source = GivenDice([3, 4])
    click_words(pane.view.reader, "2d6+1")
    assert window.workspace.rolls.recent[-1].result.rolls[0].total == 8
    for address in ("clock:1", "clock:1", "box:3"):
        click_link(pane.view.reader, address)
    assert stored(app, "Tonight").text == "Take 2d6+1 now\n%%Alarm [6/6]%%\n\n- [x] Water"
    click_link(pane.view.reader, "clock-back:1")
    press(window, Key.Key_Z, CTRL)
    assert "[6/6]" in stored(app, "Tonight").text


def test_a_pasted_picture_is_stored_shown_and_left_out_of_the_players_file_while_secret(
    app, window, pane, home, tmp_path
):
    page = opened(app, pane, home, "The map")
    image = QImage(4000, 1000, QImage.Format.Format_ARGB32)
    image.fill(QColor("teal"))
    image.save(str(tmp_path / "traitor's lair.png"))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "traitor's lair.png")])
    QApplication.clipboard().setMimeData(data)
    pane.view.reader.setFocus()
    press(pane.view.reader, Key.Key_V, CTRL)
    QApplication.clipboard().clear()
    text = stored(app, "Tonight").text
    (key,) = marks.picture_ids([text])
    assert "traitor" not in text
    assert (
        QImage.fromData(exporting.bundle_campaigns(app.library, [home]).portraits[key].image).width() == 3072
    )
    assert key in exporting.bundle_for_players(app.library, [sharing.copy_of(app.library, home)]).portraits
    choose_from(pane, "Show to the players", "Picture 1")
    screen = window.findChild(PlayerWindow)
    assert screen.grab().toImage().pixelColor(screen.width() // 2, 120).name() == "#008080"
    with app.library.write("Hide") as writing:
        journal.put(writing, replace(page, text=f"%%{text}%%"))
    assert key not in screen.shown.reader.toHtml()
    assert (
        key not in exporting.bundle_for_players(app.library, [sharing.copy_of(app.library, home)]).portraits
    )


def test_the_player_view_shows_only_the_players_copy_and_one_key_blanks_it(app, window, pane, home):
    opened(app, pane, home, "A door. %%It bites.%%")
    with pytest.raises(StopIteration):
        menu(window, "Play", "Blank")
    click(pane, "Show to the players")
    screen = window.findChild(PlayerWindow)
    menu(window, "Play", "Blank")
    assert not hasattr(screen.shown, "reader")
    click(pane, "Show to the players")
    assert screen.shown.reader.toPlainText().split() == ["Tonight", "A", "door."]
    press(window, Key.Key_Period, CTRL)
    assert not hasattr(screen.shown, "reader")
    deacon = app.stored("Deacon Rust").id
    sharing.introduce(app.library, deacon, None)
    window.open_character(deacon)
    menu(window, "Character", "Show to the players")
    assert "not in the players' copy" in message(window)
    sharing.introduce(app.library, deacon, Introduction(name="A preacher"))
    menu(window, "Character", "Show to the players")
    assert screen.shown.reader.toPlainText().strip() == "A preacher"


def test_a_shown_pages_headings_and_tables_are_enlarged_with_its_text(app, window, pane, home):
    opened(app, pane, home, "## Wares\n\nPlain\n\n| Item | Price |\n|---|---|\n| Rope | 3 |")
    click(pane, "Show to the players")
    settle()

    def height(reader, word):
        layout = reader.document().find(word).block().layout()
        return layout.lineAt(0).height()

    shown = window.findChild(PlayerWindow).shown.reader
    assert height(shown, "Tonight") > height(shown, "Wares") > height(shown, "Plain")
    assert height(shown, "Rope") > 1.7 * height(pane.view.reader, "Rope")


def test_in_a_fight_a_rule_shows_in_place_and_a_pinned_clock_follows_the_rounds(app, window, home):
    window.fights.open_fight(encounters.start(app.library, home, home.encounters[0], window.workspace.dice))
    fight = dialog(window)
    box = search(fight, "cover")
    assert box.parentWidget() is fight
    assert "It helps a character" in box.rule.text()
    press(box, Key.Key_Escape)
    fight.clock.menu.aboutToShow.emit()
    fight.clock.menu.actions()[0].trigger()
    controller = fight.controller
    while controller.state.round < 2:
        controller.perform(EndTurn() if controller.state.round else Begin())
    assert fight.clock.text.text() == "The judge leaves: 3 of 6"
    click(fight, "Undo")
    assert [each.filled for each in clocks.in_campaign(app.library, home.id).values()] == [2]


def test_the_manual_is_searched(window):
    press(window, Key.Key_F1)
    manual = dialog(window)
    write(manual.search, "pin clock", enter=False)
    assert manual.contents.value == "tables"
    assert "Pin a clock" in manual.page.textCursor().block().text()


def test_a_table_is_typed_into_a_pack_and_rolls_by_name(app, window, home):
    menu(window, "File", "Rule packs")
    editor = dialog(window)
    click(editor, "New pack…")
    write(control(dialog(window), "Pack name"), "My Book")
    pick(editor.entries.tables, "Random tables")
    for name, rows in (("Moods", "1-5 Sour, mostly\n6 Sweet"), ("Noises", "Bang\nHiss")):
        click(editor, "New")
        write(control(editor, "Name"), name)
        control(editor, "Rows").setFocus()
        control(editor, "Rows").insertPlainText(rows)
    editor.close()
    window.workspace.dice.source = GivenDice([5, 2])
    for name, result in (("moods", "Sour, mostly"), ("noises", "Hiss")):
        search(window, name, enter=True)
        assert dialog(window).verdict.text() == result
        dialog(window).close()
        settle()


def test_an_item_is_looked_up_with_its_figures(window, home):
    box = search(window, "frag grenade")
    box.hits.select([next(each.value for each in box.hits.entries if each.value.kind == "rule")])
    assert "damage" in box.rule.text().lower()


def test_a_pages_picture_outlasts_pruning(app, home):
    (key,) = marks.picture_ids(each.text for each in journal.list_all(app.library, home.id))
    with app.library.write("") as writing:
        writing.connection.exec_driver_sql("DELETE FROM undo_steps")
        portraits.prune(writing.connection)
    assert characters.portrait(app.library, key).startswith(b"\x89PNG")


@pytest.mark.parametrize("writing", [False, True])
def test_a_dropped_picture_goes_into_the_page(app, pane, home, writing):
    opened(app, pane, home, "The map")
    if writing:
        pane.view.write()
    image, data = QImage(40, 40, QImage.Format.Format_RGB32), QMimeData()
    image.fill(QColor("red"))
    data.setImageData(image)
    drop((pane.view.editor if writing else pane.view.reader).viewport(), data, QPoint(200, 100))
    pane.view.editor.commit()
    assert re.fullmatch(r"The map\n\n!\[Picture\]\(picture:\w{64}\)\n", stored(app, "Tonight").text)


def test_many_draws_can_all_be_read_and_taken(app, window, pane, home):
    rows = "1-5 | 2d6 x 10 credits in a strongbox under the floor\n6 | A Medkit %%poisoned%%"
    opened(app, pane, home, f"## Wreck finds\nd6 | Find\n{rows}")
    search(window, "wreck finds", enter=True)
    box = dialog(window)
    box.draws.setValue(30)
    click(box, "Roll 1d6")
    settle()
    for words in (box.verdict, box.working):
        assert words.height() >= words.heightForWidth(words.width())
    assert all(each.width() >= each.sizeHint().width() for each in (box.take, box.keep))
    assert box.rows.geometry().top() > box.take.mapTo(box, box.take.rect().bottomLeft()).y()
    assert texts(box.rows)[1].endswith("A Medkit poisoned")
