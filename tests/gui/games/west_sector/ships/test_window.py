import pytest

from rolecall.dice.sources import RandomDice
from rolecall.fight.actions import Begin, PlayTurns
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.library import characters, samples
from rolecall.structs import replace
from rolecall_gui.combat.player_screen.player_canvas import PlayerCanvas
from rolecall_gui.combat.rewards import RewardsCard
from tests.gui.combat.helpers import asked, call, do_to, from_menu, log, member, roll, turn, who_rolls
from tests.gui.interact import (
    choose,
    click,
    click_cell,
    control,
    dialog,
    edit_cell,
    editor,
    menu,
    message,
    pick,
    tab,
    texts,
    write,
)

PASS, FAIL, DROPS = 2, 19, 1


@pytest.fixture
def window(app):
    """The sample with a ship, whose sheet is open: a Freighter with someone at each post."""
    samples.install(app.library)
    pick(app.window.campaigns.list, "The Tallow Moon Blockade")
    pick(app.window.roster.table, "Second Notice")
    return app.window


@pytest.fixture
def ship(sheet):
    return lambda name="Second Notice": sheet(name).ship


@pytest.fixture
def fight(app, window):
    """The sample's space battle, in which the ship has won the initiative."""
    tab(window.tabs, "Encounters")
    pick(window.encounters.page.list, "Running the blockade")
    click(window.encounters.page, "Start")
    opened = dialog(window)
    app.script(PASS)
    opened.controller.perform(Begin())
    return opened


def take(app, fight, choice, target, *faces):
    pick(fight.panel.choices, choice)
    if target:
        pick(fight.panel.targets, target)
    roll(app, fight, "Roll it", *faces)


def test_a_new_ship_takes_its_crew_from_the_roster(app, window, ship):
    window.roster.foe_action.trigger()
    form = dialog(window)
    choose(control(form, "What to add"), "A starship")
    write(control(form, "Starship's name"), "Kestrel", enter=False)
    choose(control(form, "Owner"), "Ren Ovo")
    for name in ("Ren Ovo", "Big Sal"):
        choose(control(form, "Add to the crew"), name)
    click(form, "Add to the roster")
    assert "room for 1, and 2 are aboard" in message(form)
    choose(control(form, "Type"), "Transport")
    choose(control(form, "Full Ship die"), "d10")
    click(form, "Add to the roster")
    made = ship("Kestrel")
    assert (app.stored("Kestrel").kind, made.owner, made.ship_die, made.shield_die) == (
        "pc",
        "Ren Ovo",
        10,
        6,
    )
    ren, sal = app.stored("Ren Ovo").id, app.stored("Big Sal").id
    assert made.crew == (CrewMember("Ren Ovo", "Pilot", ren), CrewMember("Big Sal", "Operator", sal))
    assert made.owner_id == ren


def test_an_enemy_ship_is_a_foe_template(app, window, ship):
    window.roster.foe_action.trigger()
    form = dialog(window)
    choose(control(form, "What to add"), "A starship")
    write(control(form, "Starship's name"), "Old Grudge", enter=False)
    choose(control(form, "Type"), "Warship")
    write(control(form, "Attacks"), "4", enter=False)
    click(form, "Add to the roster")
    assert (app.stored("Old Grudge").kind, ship("Old Grudge").entry.attacks) == ("foe", 4)


def test_a_ship_is_repaired_in_dock_and_that_can_be_undone(app, window, ship):
    choose(control(window.sheet, "Ship die"), "d4")
    write(control(window.sheet, "Mechanic's INT"), "15")
    roll(app, window.sheet, "A day in dock", 14)
    assert ship().ship_die == 6
    menu(window, "Edit", "Undo")
    assert ship().ship_die == 4


def test_the_sheet_edits_the_crew_and_gives_way_to_a_characters(window, ship):
    click(window.sheet, "Add to the crew")
    table = control(window.sheet, "Crew")
    table.finish_editing()
    edit_cell(table, 4, "Name in the roster", "Wren")
    assert ship().holders("Gunner") == ["Big Sal", "Wren"]
    edit_cell(table, 4, "Name in the roster", "big sal")
    assert "listed twice" in message(window)
    pick(window.roster.table, "Big Sal")
    assert control(editor(window), "Level").value() == 2
    assert not table.isVisible()


def test_a_ship_joins_a_line_up_only_when_picked_and_brings_its_crew(window):
    menu(window, "Play", "Start a fight")
    setup = dialog(window)
    assert "Second Notice" not in texts(setup.lineup.table)
    setup.lineup.set_arrivals(())
    pick(setup.lineup.roster, "Second Notice", double=True)
    assert len(setup.lineup.entrants) == 5
    assert "Ships fight only ships" in setup.scene.ships.text()
    pick(setup.lineup.roster, "Raider for Hire", double=True)
    setup.lineup.table.remove(texts(setup.lineup.table).index("Ren Ovo"))
    assert "Second Notice lacks Ren Ovo (Pilot)" in setup.scene.ships.text()


def test_each_post_takes_its_turn_with_the_odds_shown(app, fight):
    assert turn(fight) == "Odile Marchetti"
    assert fight.panel.odds.accessibleName() == "Success 70%, Failure 30%"
    take(app, fight, "Give an order", "Ren Ovo", PASS)
    take(app, fight, "Boost a Gunner", "Big Sal", PASS)
    take(app, fight, "Evade", "", FAIL, PASS)
    take(app, fight, "Fire", "Raider for Hire", FAIL, PASS, DROPS)
    assert member(fight, "Raider for Hire").combatant.sheet.ship.shield_die == 0
    assert (turn(fight), fight.panel.situation.text()) == ("Toll Gunboat", "Attack 1 of 2")
    take(app, fight, "Fire", "Second Notice", FAIL, FAIL, DROPS)
    assert "Shield die drops to d4" in log(fight)


def test_a_forbidden_action_says_why_until_it_is_overruled(fight):
    form = fight.panel
    pick(form.choices, "Repair the ship")
    assert (form.go.isEnabled(), form.reason.text()) == (
        False,
        "Second Notice's Ship die is at its full size.",
    )
    click(fight, "Overrule")
    assert form.go.isEnabled()


def test_real_dice_are_asked_for_by_name(fight):
    who_rolls(fight, "The players")
    click(fight, "Roll it")
    assert asked(fight) == ["Odile Marchetti, CHA test d20"]
    call(fight, "3")
    assert "Big Sal has Advantage" in log(fight)


def test_a_post_is_changed_from_the_order_of_play(fight):
    do_to(fight, "Odile Marchetti", "Gunner of Second Notice")
    assert "Odile Marchetti is aboard Second Notice as Gunner" in log(fight)


def test_a_gunner_writes_a_post_from_their_seat(app, window, ship):
    (gunner, *_) = ship().holders("Gunner")
    pick(window.roster.table, gunner)
    click(window.sheet, "Write a post…")
    composer = dialog(window)
    choose(composer.station, "Gunner of Second Notice")
    write(composer.form.target_name, "Raider", enter=False)
    app.script(7)
    click(composer, "Roll and copy")
    assert "Fire → Raider" in composer.preview.toPlainText()
    assert "d20 → 7" in composer.preview.toPlainText()


def rename(window, old, new):
    pick(window.roster.table, old)
    write(control(window.sheet, "Name"), new)


def test_a_renamed_pilot_keeps_their_post_on_the_sheet_and_in_battle(app, window, request):
    rename(window, "Ren Ovo", "Renata")
    pick(window.roster.table, "Second Notice")
    assert "Renata" in texts(control(window.sheet, "Crew"))
    fight = request.getfixturevalue("fight")
    posts = {each.name: each.status.space.post for each in fight.controller.state.lineup()}
    assert posts["Renata"] == "Pilot"


def test_a_ship_brings_its_own_crew_to_a_fight_and_not_a_namesake(app, window):
    pilot = app.stored("Ren Ovo").id
    characters.add(
        app.library, window.campaigns.current, [replace(app.stored("Ren Ovo"), id="0", kind="npc")]
    )
    menu(window, "Play", "Start a fight")
    lineup = dialog(window).lineup
    while lineup.arrivals:
        click_cell(lineup.table, 0, "")
    tab(lineup.sources, "Roster")
    pick(lineup.roster, "Second Notice", double=True)
    assert [each.character_id for each in lineup.arrivals if each.name == "Ren Ovo"] == [pilot]


def test_typing_another_name_gives_the_post_or_the_ship_to_that_character(app, window, ship):
    table = control(window.sheet, "Crew")
    click_cell(table, texts(table).index("Big Sal"), "")
    edit_cell(table, texts(table).index("Ren Ovo"), "Name in the roster", "big sal")
    write(control(window.sheet, "Owner"), "Ren Ovo")
    rename(window, "Big Sal", "Sal")
    rename(window, "Ren Ovo", "Renata")
    assert (ship().holders("Pilot"), ship().owner) == (["Sal"], "Renata")


def test_a_ship_is_not_ticked_for_rewards(fight):
    card = RewardsCard(fight.controller)
    ticked = {each.text() for each in card.earners.values() if each.isChecked()}
    assert ("Second Notice" in ticked, "Big Sal" in ticked) == (False, True)


def test_the_player_view_shows_the_sides_the_shield_and_every_result_of_a_batch(app, fight):
    from_menu(fight, "Fight", "Player view")
    stage = fight.findChild(PlayerCanvas)
    assert "shield d6" in next(
        each for each in stage.accessibleDescription().splitlines() if "Second Notice:" in each
    )
    assert {each.side: each.is_friend for each in stage.sight.order} == {"Party": True, "Foes": False}
    app.window.workspace.dice.source = RandomDice(1)
    fight.controller.perform(PlayTurns(tuple(each.id for each in fight.controller.state.lineup()[:5])))
    assert len(stage.sight.results) == 4
