from rolecall.games.west_sector import force
from rolecall.library import campaigns
from rolecall.library.fighting import encounters
from rolecall.model import Character
from tests.core.games.west_sector.helpers import adept
from tests.gui.combat.helpers import asked, call, do_to, log, member, roll, turn, who_rolls
from tests.gui.interact import (
    choose,
    click,
    control,
    dialog,
    editor,
    menu,
    message,
    pick,
    playing,
    tab,
    texts,
    write,
)
from tests.gui.printing.test_pdf import read, words

PASS, FAIL, HOLDS = 2, 19, 5
ILSE, VANE = "Ilse Varga", "Sister Vane"


def begin(app, window, first):
    """Opens the sample's duel, in which only the character named passes initiative."""
    campaign = campaigns.named(app.library, "Salt Run to Meridian Gate")
    (prepared,) = (each for each in campaign.encounters if "duel" in each.name.lower())
    window.fights.open_fight(encounters.start(app.library, campaign, prepared, app.script(4, 4, 4)))
    fight = dialog(window)
    party = [each.name for each in fight.controller.state.lineup() if each.sheet.is_character]
    roll(app, fight, "Begin the fight", *(PASS if name == first else FAIL for name in party))
    return fight


def chips(fight, who):
    return [chip.text for chip in member(fight, who).chips]


def test_the_samples_duel_is_declared_and_fought_with_the_apps_dice_and_then_real_ones(app, window):
    fight = begin(app, window, ILSE)
    pick(fight.panel.choices, "Declare a duel")
    roll(app, fight, "Declare the duel")
    pick(fight.panel.choices, "Feint")
    roll(app, fight, "Roll the exchange", 3, FAIL, PASS)
    assert (chips(fight, ILSE), fight.panel.go.text()) == (["Duel: Momentum +1"], "Roll the exchange")
    assert VANE in turn(fight)
    pick(fight.panel.choices, "Feint")
    choose(control(fight, "Foe's style"), "Foe's style: Feint")
    who_rolls(fight, "The players")
    roll(app, fight, "Roll the exchange")
    assert asked(fight) == [f"{ILSE} duels d20"]
    call(fight, "pass")
    assert f"{ILSE} wins the duel" in log(fight)


def test_a_form_is_free_and_a_power_is_a_click_away(app, window):
    fight = begin(app, window, ILSE)
    pick(fight.panel.choices, "Soresu form")
    roll(app, fight, "Take the form")
    assert (chips(fight, ILSE), fight.panel.choice.name) == (["Soresu"], "Lightsaber")
    pick(fight.panel.choices, "Push")
    roll(app, fight, "Use it", PASS, 3, 1)
    assert "Force d4" in chips(fight, ILSE)
    assert "pushed to spot" in log(fight)


def test_a_combatants_menu_takes_a_form_and_begins_a_duel_out_of_turn(app, window):
    fight = begin(app, window, "")
    do_to(fight, ILSE, "Take the Soresu form")
    do_to(fight, ILSE, f"Duel with {VANE}")
    assert chips(fight, ILSE) == ["Duel: Momentum 0", "Soresu"]
    pick(fight.panel.choices, "End the duel", double=True)
    assert chips(fight, ILSE) == ["Soresu"]


def test_pistols_are_paired_or_aimed_from_the_attack_form(app, window):
    pick(window.roster.table, "Fenn Marrow")
    click(editor(window), "Add a weapon")
    write(control(dialog(window), "Search, or name your own"), "Blaster pistol")
    fight = begin(app, window, "Fenn Marrow")
    form = fight.panel
    assert not [each for each in texts(form.choices) if each.endswith("form")]
    pick(form.choices, "Blaster pistol")
    choose(control(form, "Off hand"), "With Blaster pistol 2")
    assert "+ 1 (off hand)" in form.working.text()
    assert "Damage d6+1" in form.working.text()
    pick(form.choices, "Aim Blaster pistol")
    roll(app, fight, "Take aim")
    assert chips(fight, "Fenn Marrow") == ["Aiming 1/2"]


def test_the_sheet_uses_a_power_and_a_level_offers_the_next(app, window, sheet):
    pick(window.roster.table, ILSE)
    view = playing(window)
    app.script(PASS, 3, 2)
    click(view, "Use: Push")
    assert force.force_die(sheet(ILSE)) == 4
    write(control(view, "XP to add"), "2")
    click(view, "Level up…")
    choose(control(dialog(window), "Power to learn"), "Learn Choke")
    roll(app, dialog(window), "Roll", *[1] * 8)
    assert [each.name for each in sheet(ILSE).powers] == ["Push", "Foresee", "Choke"]


def test_anyone_can_be_ticked_as_sensitive_or_lose_a_proficiency(window, sheet):
    view = editor(window)
    assert not view.force.isVisible()
    click(view, "Force-sensitive")
    assert view.force.due.text() == "They may learn 1 form and 2 powers."
    click(view, "Learn a form")
    write(control(dialog(window), "Search, or name your own"), "Ataru")
    click(view, "Proficiencies…")
    click(dialog(window), "Heavy pistol (Weight 2)")
    click(dialog(window), "Save")
    assert (sheet().forms[0].name, sheet().untrained) == ("Ataru", ("heavy pistol",))
    assert "Heavy blaster pistol (not proficient)" in view.training.handicaps.text()
    assert view.training.ammunition.isVisible()


def test_the_wizard_starts_an_adept_at_level_two_with_a_form_and_two_powers(app, window, sheet):
    menu(window, "Character", "New character")
    wizard = dialog(window)
    write(wizard.identity.name, "Kit")
    roll(app, wizard, "Roll for me", *[3] * 18)
    click(wizard, "Next")
    pick(wizard.page.list, "Keth")
    click(wizard, "Next")
    pick(wizard.page.list, "Adept")
    write(control(wizard, "Starting level"), "2", enter=False)
    wizard.page.list.setFocus()
    roll(app, wizard, "Roll HP", 8, 3)
    assert wizard.status.text() == "Still needed: 1 form and 2 powers."
    pick(wizard.steps, "The Force")
    for name in ("Mend", "Leap", "Vaapad", "Choke"):
        write(wizard.page.shop.catalogue.search, name)
    assert "allows no more powers" in message(wizard)
    click(wizard, "Create")
    made = sheet("Kit")
    assert (made.level, made.hp, [each.name for each in (*made.forms, *made.powers)]) == (
        2,
        15,
        ["Vaapad", "Mend", "Leap"],
    )


def test_ending_a_mission_asks_for_a_waiting_recovery_roll_with_real_dice(app, window, sheet):
    write(editor(window).hp.now, "0")
    tab(window.tabs, "Campaign")
    click(window, "End mission…")
    form = dialog(window)
    click(form, "Real dice")
    click(form, "End mission")
    write(form.roller.field, "1")
    assert (sheet().hp, sheet().falls) == (0, 1)
    write(form.roller.field, "3")
    assert (sheet().hp, sheet().falls) == (3, 0)
    assert "wakes with 3 HP" in control(dialog(window), "Rolls").toPlainText()


def test_generated_npcs_can_start_above_level_one(window, qtbot):
    menu(window, "Character", "Generate")
    form = dialog(window)
    write(form.level, "7", enter=False)
    write(form.count, "2")
    qtbot.waitUntil(lambda: len(window.roster.table.selected()) == 2)
    assert {row.headline[:7] for row in window.roster.table.selected()} == {"Level 7"}


def test_paper_has_the_force_and_says_whose_figures_they_are(themed):
    sheet = adept("Soresu", "Choke", carries=("Lightsaber", "Blaster rifle"))
    (page,) = read(Character(campaign_id="", name="Ann", sheets={"west-sector": sheet}))
    for expected in ("Soresu", "Choke", "Force die", "AMMO", "not proficient"):
        assert expected.upper() in words(page).upper()
    note = words(page).partition("Stand-ins")[2]
    assert all(each in note for each in ("Choke", "the Force die", "ammunition dice", "The Black Hack"))
