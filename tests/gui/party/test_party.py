from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel, QProgressDialog

from rolecall.gamekit import purses
from rolecall.library import campaigns, characters
from rolecall.library.party import party_actions, party_members
from rolecall.structs import replace
from rolecall_gui.party.pane import PartyPane
from tests.games import GAMES
from tests.gui.interact import (
    CTRL,
    LEFT,
    Key,
    activate,
    cell,
    choose,
    click,
    click_cell,
    control,
    dialog,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)

POSSE = ["Dov Halloran", "Fenn Marrow", "Ilse Varga", "Juno Okafor", "Ratchet"]


@pytest.fixture
def page(app):
    app.window.resize(1366, 768)
    window = app.open_sample("Salt Run to Meridian Gate")
    tab(window.tabs, "Party")
    return window.party.page


def sheet(app, name):
    return app.stored(name).sheets["west-sector"]


def test_the_page_fills_its_tab_with_the_party_and_gives_the_sheet_back(app, page):
    assert texts(page.list) == POSSE
    assert page.size() == app.window.party.size()
    click(page, "Show NPCs")
    assert texts(page.list) == [*POSSE, "Marshal Teague"]
    for title in ("Encounters", "Campaign", "Roster"):
        tab(app.window.tabs, title)
    assert app.window.sheet.width() > 550


def test_experience_goes_to_those_who_are_ticked_and_is_undone_as_one(app, page):
    before = [sheet(app, name).xp for name in POSSE]
    pick(page.list, "Fenn Marrow")
    press(page.list, Key.Key_Space)
    click(page, "Experience…")
    award = dialog(app.window)
    write(award.amount, "2", enter=False)
    click(award, "Award")
    assert [sheet(app, name).xp - xp for name, xp in zip(POSSE, before, strict=True)] == [2, 0, 2, 2, 2]
    assert not app.window.findChildren(QDialog)
    assert page.news.text().startswith("4 characters got 2 XP each. Dov Halloran")
    assert page.news.text().endswith(" can now level up.")
    menu(app.window, "Edit", "Undo: Award 2 XP to 4 characters")
    assert [sheet(app, name).xp for name in POSSE] == before
    assert page.news.text() == ""


def test_gear_is_passed(app, page):
    click(page, "Pass gear…")
    passing = dialog(app.window)
    choose(control(passing, "To"), "Ratchet")
    pick(passing.possessions, "Vibro-axe")
    click(passing, "Pass it")
    assert [each.name for each in sheet(app, "Dov Halloran").weapons] == ["Blaster rifle"]
    assert sheet(app, "Ratchet").weapon("Vibro-axe")


def campaign(app):
    return campaigns.get(app.library, app.window.campaigns.current.id)


def credits(app, name):
    return purses.money(app.stored(name), GAMES["west-sector"])


def set_purse(page, text):
    write(control(page, "Credits in the purse"), text)


def shown(page, title):
    return [cell(page.list, row, title).data() for row in range(page.model.rowCount())]


@pytest.fixture
def alone(app, page, qtbot):
    """A Party tab outside the window, whose signals open nothing."""
    pane = PartyPane(app.window.workspace)
    qtbot.addWidget(pane)
    pane.show_campaign(campaign(app))
    pane.resize(1160, 680)
    pane.show()
    activate(pane)
    pane.heard = []
    pane.sheet_wanted.connect(pane.heard.append)
    pane.level_up_wanted.connect(lambda *ids: pane.heard.append(ids))
    return pane


def test_figures_line_up_in_columns(app, page, qtmodeltester):
    qtmodeltester.check(page.model)
    assert shown(page, "Level") == [str(sheet(app, name).level) for name in POSSE]
    assert shown(page, "Credits") == [f"{credits(app, name):,}" for name in POSSE]
    click(page, "Show NPCs")
    click(page, "Test everyone")
    assert [bool(each) for each in shown(page, "Test")] == [True] * 5 + [False]


def test_a_double_click_or_enter_asks_for_the_sheet_and_a_tick_does_not(app, alone):
    pick(alone.list, "Ilse Varga", double=True)
    press(alone.list, Key.Key_Down)
    press(alone.list, Key.Key_Return)
    QTest.mouseClick(alone.list.viewport(), LEFT, pos=QPoint(15, 15))
    assert alone.heard == [app.stored(name).id for name in ("Ilse Varga", "Juno Okafor")]
    assert [each.name for each in alone.model.ticked] == POSSE[1:]


def test_can_level_up_asks_for_the_level_up(app, alone):
    fenn = app.stored("Fenn Marrow").id
    party_actions.award_xp(app.library, [fenn], GAMES["west-sector"], 9)
    click_cell(alone.list, 1, "Next level")
    press(alone.list, Key.Key_Return)
    click_cell(alone.list, shown(alone, "Next level").index(""), "Next level")
    assert alone.heard == [(fenn, "west-sector")] * 2


def test_a_members_balance_takes_a_change_in_the_table(app, page):
    had = credits(app, "Juno Okafor")
    click_cell(page.list, 3, "Credits")
    write(control(page, "Credits of Juno Okafor"), "-25")
    assert (credits(app, "Juno Okafor"), texts(page.ledger.list)[0]) == (had - 25, "Paid 25 Credits")
    for ending in (Key.Key_Escape, Key.Key_Return):
        pick(page.list, "Juno Okafor")
        QTest.keyClicks(page.list, "+")
        QTest.keyClicks(editor := control(page, "Credits of Juno Okafor"), "5")
        press(editor, ending)
    assert credits(app, "Juno Okafor") == had - 20


def test_the_purse_takes_changes_and_is_split_with_its_remainder_kept(app, page):
    before = [credits(app, name) for name in POSSE]
    for typed in ("528", "-25", "-900"):
        set_purse(page, typed)
    assert (campaign(app).in_purse("Credits"), "would leave -397" in message(app.window)) == (503, True)
    click(page, "Split evenly…")
    split = dialog(app.window)
    assert split.note.text() == "5 shares of 100 Credits. The 3 left over stays in the purse."
    write(split.why, "Bounty <b>paid</b>")
    assert [credits(app, name) for name in POSSE] == [each + 100 for each in before]
    write(page.ledger.search, "bounty <b>paid", enter=False)
    assert [each.detail.split(" · ")[1] for each in page.ledger.list.entries] == ["Bounty <b>paid</b>"]
    menu(app.window, "Edit", "Undo: Split 503 Credits")
    assert (control(page, "Credits in the purse").text(), texts(page.ledger.list)) == ("503", [])


def test_ctrl_z_in_the_purse_undoes_the_change(app, page):
    set_purse(page, "70")
    set_purse(page, "-25")
    press(control(page, "Credits in the purse"), Key.Key_Z, CTRL)
    assert campaign(app).in_purse("Credits") == 70


def test_a_member_pays_into_the_purse(app, page):
    had, held = credits(app, "Juno Okafor"), campaign(app).in_purse("Credits")
    click(page, "Money…")
    money = dialog(app.window)
    choose(money.way, "The party's purse")
    choose(money.source, "Juno")
    write(money.amount, "40")
    assert (credits(app, "Juno Okafor"), campaign(app).in_purse("Credits")) == (had - 40, held + 40)
    assert page.news.text() == "The party's purse got 40 Credits from Juno Okafor."


def test_buying_shows_a_stand_in_price_and_keeps_the_dialog_on_a_refusal(app, page):
    set_purse(page, "100")
    click(page, "Buy…")
    shop = dialog(app.window)
    choose(shop.payer, "The purse")
    choose(shop.taker, "The stash")
    write(shop.catalogue.search, "lightsaber")
    assert "has no price" in message(shop)
    write(shop.catalogue.search, "grapnel", enter=False)
    assert (shop.catalogue.list.entries[0].aside, "stand-in" in shop.note.text()) == ("60 (stand-in)", True)
    write(shop.count, "2")
    assert message(shop) == "The party's purse holds only 100 Credits."
    write(shop.price, "45")
    assert (campaign(app).in_purse("Credits"), "Grapnel gun ×2" in texts(page.stash.list)) == (10, True)


def test_found_gear_goes_through_the_stash_to_a_member_or_a_buyer(app, page):
    set_purse(page, "0")
    click(page, "Add…")
    found = dialog(app.window)
    write(found.count, "2", enter=False)
    write(found.catalogue.search, "Star map")
    pick(page.stash.list, "Star map ×2", double=True)
    choose((passing := dialog(app.window)).receiver, "Ratchet")
    click(passing, "Pass it")
    click(page, "Sell or drop…")
    write(dialog(app.window).proceeds, "300")
    assert "Star map" in [each.name for each in sheet(app, "Ratchet").gear]
    assert (campaign(app).in_purse("Credits"), "Star map" in texts(page.stash.list)) == (300, False)


def test_the_ledger_follows_a_renaming(app, page):
    party_actions.award_xp(
        app.library, [key := app.stored("Ratchet").id], GAMES["west-sector"], 1, "Good work"
    )
    characters.edit(app.library, [key], "Rename", lambda old: replace(old, name="Spanner"))
    assert page.ledger.list.entries[0].detail == "Spanner · Good work"


def test_everyone_is_tested_with_real_dice(app, page):
    choose(control(page, "West Sector test"), "WIS")
    click(page, "Real dice")
    click(page, "Test everyone")
    for name in POSSE:
        assert page.tests.roller.question.text() == f"{name}, WIS test: roll d20"
        write(page.tests.roller.field, "20" if name == "Ratchet" else "1")
    assert shown(page, "Test") == ["Success"] * 4 + ["Failure"]
    assert page.news.text() == "WIS: 4 of 5 pass. Ratchet failed."


def test_a_party_of_several_games_is_shown_and_tested_together_or_by_game(app, page):
    gorm = campaigns.named(app.library, "The Vaults of Gorm")
    guest = party_members.rows(app.library, gorm.id)[0]
    characters.move(app.library, [guest.id], campaign(app))
    click(page, "Test everyone")
    assert (len(texts(page.list)), all(shown(page, "Test"))) == (6, True)
    assert list(page.purse.balances) == ["Credits", "Gold Credits"]
    choose(page.game, "Encounter Critical")
    assert (texts(page.list), shown(page, "Save")[0][-1]) == ([guest.name], "%")


def test_a_long_roster_reads_only_the_sheets_in_view(app, page, monkeypatch):
    copies = [replace(app.stored("Ratchet"), id=f"copy-{n}", name=f"Copy {n}") for n in range(400)]
    read, decode = [], partial(characters.decoded, GAMES)
    tab(app.window.tabs, "Roster")
    characters.add(app.library, campaign(app), copies)
    monkeypatch.setattr(characters, "decoded", lambda _, data: read.append(data) or decode(data))
    tab(app.window.tabs, "Party")
    page.list.scrollToBottom()
    settle()
    assert (shown(page, "Name")[-1], len(read) < 150) == ("Ratchet", True)


def test_a_long_award_can_be_cancelled(app, page, monkeypatch):
    before = [sheet(app, name).xp for name in POSSE]
    monkeypatch.setattr("rolecall_gui.widgets.progress._DELAY", 0)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _: True)
    click(page, "Experience…")
    click(award := dialog(app.window), "Award")
    assert (message(award), [sheet(app, name).xp for name in POSSE]) == (
        "Cancelled. Nothing was changed.",
        before,
    )


def test_a_price_from_the_pack_editor_is_the_shops_and_no_stand_in(app, page):
    menu(app.window, "File", "Rule packs")
    click(editor := dialog(app.window), "New pack…")
    write(control(dialog(app.window), "Pack name"), "Port prices")
    pick(editor.entries.tables, "Prices")
    click(editor, "New")
    write(control(editor, "Name"), "Lightsaber")
    write(control(editor, "Price in Credits"), "9000")
    editor.close()
    click(page, "Buy…")
    write((shop := dialog(app.window)).catalogue.search, "lightsaber", enter=False)
    assert (shop.catalogue.list.entries[0].aside, shop.price.value()) == ("9,000", 9000)


def test_encounter_critical_buys_at_its_own_prices(app):
    tab(app.open_sample("The Vaults of Gorm").tabs, "Party")
    game, page = GAMES["encounter-critical"], app.window.party.page
    item, buyer = min(game.shipped.items, key=lambda each: each.price or 999), texts(page.list)[0]
    had = purses.money(app.stored(buyer), game)
    click(page, "Buy…")
    write(dialog(app.window).catalogue.search, item.name)
    assert purses.money(app.stored(buyer), game) == had - item.price
    assert item.name in [each.name for each in app.stored(buyer).sheets[game.id].gear]


def test_a_level_up_names_its_character_and_ends_back_on_the_party(app, page):
    party_actions.award_xp(app.library, [app.stored("Fenn Marrow").id], GAMES["west-sector"], 9)
    level = sheet(app, "Fenn Marrow").level
    click_cell(page.list, 1, "Next level")
    rolling = dialog(app.window)
    assert rolling.windowTitle() == f"Fenn Marrow: Level {level + 1}"
    assert any("to spare is lost" in each.text() for each in rolling.findChildren(QLabel))
    click(rolling, "Roll")
    click(rolling, "Close")
    assert (sheet(app, "Fenn Marrow").level, page.isVisible()) == (level + 1, True)


def test_a_dead_members_gear_can_be_passed_on(app, page):
    weapon = sheet(app, "Ratchet").weapons[0].name
    characters.edit(app.library, [app.stored("Ratchet").id], "Edit", lambda old: replace(old, state="dead"))
    click(page, "Pass gear…")
    passing = dialog(app.window)
    choose(passing.giver, "Ratchet (dead)")
    choose(passing.receiver, "The stash")
    pick(passing.possessions, weapon, double=True)
    assert weapon in texts(page.stash.list)
    assert weapon not in [each.name for each in sheet(app, "Ratchet").weapons]


def test_the_dice_tray_gives_the_page_its_height_until_the_next_roll(app, page):
    tall, tray = page.height(), app.window.tray
    tab(app.window.tabs, "Roster")
    write(tray.field, "2d6")
    tab(app.window.tabs, "Party")
    assert page.height() > tall - 100
    assert not tray.history.isVisible()
    write(tray.field, "1d4")
    assert tray.history.isVisible()


def test_the_item_whose_name_starts_as_typed_is_the_one_preselected(app, page):
    click(page, "Buy…")
    shelf = dialog(app.window).catalogue
    write(shelf.search, "blaster r", enter=False)
    assert shelf.list.value.name == "Blaster rifle"
