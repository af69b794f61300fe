import pytest
from PySide6.QtTest import QTest

from rolecall.dice.sources import RandomDice
from rolecall.games.encounter_critical.content import SCORES
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.library import characters
from tests.gui.combat.helpers import (
    asked,
    call,
    click_log,
    do_to,
    from_menu,
    log,
    member,
    roll,
    turn,
    who_rolls,
)
from tests.gui.interact import (
    ALT,
    Key,
    choose,
    click,
    control,
    dialog,
    editor,
    menu,
    pick,
    press,
    tab,
    texts,
    write,
)

HERO, OGRE = 1, 2


def start(app, hero):
    """The hero goes first. The Ogre has 40 HP, a d6 Club at 45, a save of 30 and a foe's usual Feats."""
    menu(app.window, "Play", "Start a fight")
    setup = dialog(app.window)
    tab(setup.lineup.sources, "Quick foe")
    for field, text in (("Foe's name", "Ogre"), ("HP", "40"), ("Attack", "Club")):
        write(control(setup, field), text, enter=False)
    roll(app, setup, "Start the fight", 10, 1)
    fight = dialog(app.window)
    assert texts(fight.order.list) == [hero, "Ogre"]
    return fight


@pytest.fixture
def fight(app):
    """Thundra has 10 HP, a d10+6 Battle Axe at 84, a save of 57, Feats of 92 and 20, and STR 16."""
    window = app.open_sample("The Vaults of Gorm")
    characters.delete(
        app.library, [row.id for row in window.roster.model.everyone if row.name != "Thundra Vex"]
    )
    fight = start(app, "Thundra Vex")
    pick(fight.panel.choices, "Battle Axe")
    return fight


def fill(where, **fields):
    for name, text in fields.items():
        write(control(where, name.replace("_", " ")), str(text), enter=False)


def health(fight):
    return [hp(each.sheet) for each in fight.controller.state.combatants.values()]


def chips(fight, who):
    return [chip.text for chip in member(fight, who).chips if not chip.text.startswith("Save")]


def offered(fight):
    return [(each.aside, each.text) for each in fight.panel.choices.entries]


def take(app, fight, choice, *faces):
    pick(fight.panel.choices, choice)
    roll(app, fight, "Do it", *faces)


def grab(app, fight, *faces):
    pick(fight.panel.choices, "Start a grapple")
    roll(app, fight, "Try to grab", *faces)


def test_a_dual_class_half_human_mutant_goes_from_the_wizard_through_a_grapple(app):
    window = app.window
    click(window, "Create a character")
    wizard = dialog(window)
    pick(control(wizard, "Game"), "Encounter Critical")
    write(wizard.identity.name, "Rrowl")
    for title, total in zip(SCORES.values(), (8, 9, 6, 11, 10, 12, 10, 8, 9), strict=True):
        write(control(wizard, title), str(total), enter=False)
    press(wizard.focusWidget(), Key.Key_Tab)
    click(wizard, "Next")
    pick(control(wizard, "Race"), "Wooky")
    for name, choice in (("Hybrid with", "Human"), ("Bonus to shrink", "Str"), ("Penalty to shrink", "Int")):
        choose(control(wizard, name), choice)
    click(wizard, "Next")
    click(wizard, "Use the expanded chart too")
    roll(app, wizard, "Roll a mutation", 3, 8)  # the core chart's Forearms of Destiny, STR +3
    click(wizard, "Next")
    pick(control(wizard, "Class"), "Warrior")
    choose(control(wizard, "Second class"), "Pioneer")
    click(wizard, "Next")
    app.window.workspace.dice.source = RandomDice(1)
    click(wizard, "Roll Gold Credits")
    click(wizard, "Create")
    view = editor(window)
    assert [int(tile.shown) for tile in view.scores.tiles.values()] == [8, 9, 6, 11, 9, 12, 10, 9, 14]
    assert (view.race.text(), view.hp.most.shown) == ("Half-Human Wooky", "9")
    assert view.possessions.mutations.records[0].origin == "core 08 (d6: 3)"
    sheet = app.stored("Rrowl").sheets["encounter-critical"]
    lesser, great, bonus = (
        figure(sheet, name).value for name in ("Lesser Feat", "Great Feat", "Melee Damage")
    )

    fight = start(app, "Rrowl")
    grab(app, fight, 10, lesser, 41, 2)
    assert health(fight) == [9, 40 - 2 - bonus]
    assert offered(fight) == [("Rrowl", "Immobilize"), ("Rrowl", "Attack unarmed")]
    take(app, fight, "Immobilize")
    assert chips(fight, HERO) == ["Holds Ogre", "Next Feat −14"]
    assert chips(fight, OGRE) == ["Held by Rrowl", "Immobilized"]
    assert fight.scene.text().startswith("Round 2")
    assert "Unarmed" not in texts(fight.panel.choices)

    fill(fight, Own_manoeuvre="Suplex")
    roll(app, fight, "Roll the Feats", great + 14, 40)  # Great only with STR off, against a Lesser Feat
    assert "Declared: Suplex" in chips(fight, HERO)
    choices = ["Hit automatically", "Make the manoeuvre: Suplex", "Carry on grappling"]
    assert offered(fight) == [("Rrowl", each) for each in choices]
    pick(fight.panel.choices, choices[1])
    fill(fight, Damage="2d6")
    roll(app, fight, "Do it", 3, 4)
    assert (health(fight)[1], chips(fight, HERO)) == (40 - 2 - bonus - 7, ["Holds Ogre"])

    who_rolls(fight, "Everyone")
    roll(app, fight, "Roll the Feats")
    call(fight, f"{lesser + 1} 40")  # the STR bonus is gone
    choices = ["Break the hold and grapple on", "Break the hold and get clear", "Carry on grappling"]
    assert offered(fight) == [("Ogre", each) for each in choices]
    take(app, fight, choices[1])
    assert (chips(fight, HERO), chips(fight, OGRE)) == ([], [])
    assert fight.panel.go.text() == "Roll my round"


def test_a_grapple_resumes_after_a_restart_at_the_choice_that_was_waiting(app, fight):
    pick(fight.panel.choices, "Start a grapple")
    fill(fight, Manoeuvre="Throw")
    who_rolls(fight, "The players")
    app.script(90)
    click(fight, "Try to grab")
    call(fight, "10 20 1")
    before = offered(fight), log(fight)
    assert ("Thundra Vex", "Make the manoeuvre: Throw") in before[0]
    window = app.restart()
    tab(window.tabs, "Fights")
    pick(window.fights.list, "Against Ogre", double=True)
    fight = dialog(window)
    assert (offered(fight), log(fight)) == before
    app.script()  # the Ogre's failed Feat roll is still its save
    click(fight, "Do it")
    call(fight, "5")
    assert (health(fight), chips(fight, HERO)) == ([10, 22], ["Holds Ogre", "Next Feat −16"])


def test_a_shortcut_rolls_with_the_manoeuvre_or_modifier_still_being_typed(app, fight, qtbot):
    def by_shortcut(field, text, *faces):
        dice = app.script(*faces)
        write(control(fight, field), text, enter=False)
        QTest.keyClick(fight.focusWidget(), Key.Key_R, ALT)
        qtbot.waitUntil(lambda: not dice.left)

    grab(app, fight, 10, 40, 40, 1)  # equal Lesser Feats, so nobody chooses
    by_shortcut("Own manoeuvre", "Slam", 20, 40)
    take(app, fight, "Make the manoeuvre: Slam")
    by_shortcut("Own modifier", "10", 30, 40)
    assert [text for _, text in offered(fight)] == ["Hit automatically"]


def test_a_hold_is_released_or_a_grapple_ended_from_the_combatants_menu(app, fight):
    grab(app, fight, 10, 40, 90, 1)
    take(app, fight, "Immobilize")
    for who, item, left in (
        ("Ogre", "Release", ["Held by Thundra Vex"]),
        ("Thundra Vex", "End the grapple", []),
    ):
        do_to(fight, who, item)
        assert chips(fight, OGRE) == left


def test_a_fumble_hits_until_the_jm_confirms_it(app, fight):
    fill(fight, Modifier_to_the_attack=28)
    roll(app, fight, "Roll my round", 99, 2, 50, 30)
    assert (health(fight), turn(fight)) == ([10, 36], "Ogre")  # 8, halved
    roll(app, fight, "Confirm")
    assert (health(fight), turn(fight)) == ([10, 40], "Ogre")
    assert "Thundra Vex, Melee Attack: a fumble!" in log(fight)


def test_a_disarmed_foe_fights_unarmed_or_spends_a_turn_on_the_weapon(app, fight):
    choose(control(fight, "Combined attack"), "Disarm")
    fill(fight, Modifier_to_the_ability_in_a_combined_attack=90)
    roll(app, fight, "Roll my round", 50, 90, 1, 50, 90)
    assert (chips(fight, OGRE), texts(fight.panel.choices)[0]) == (["Dropped Club"], "Unarmed")
    pick(fight.panel.choices, "Recover the Club")
    roll(app, fight, "Pick up the weapon")
    assert (chips(fight, OGRE), turn(fight)) == ([], "Thundra Vex")


def test_a_seduced_foe_takes_their_own_blow(app, fight):
    pick(fight.panel.choices, "Not engaged")
    choose(control(fight, "Combined save"), "Redirect")
    fill(fight, Modifier_to_the_save=10)
    roll(app, fight, "Roll my round", 67, 3)
    assert chips(fight, HERO) == ["Redirect ready"]
    roll(app, fight, "Roll my round", 45, 6, 31)
    assert health(fight) == [10, 34]


def test_a_posted_round_is_typed_with_its_damage_as_a_total(app, fight):
    who_rolls(fight, "The players")
    dice = app.script(30)
    click(fight, "Roll my round")
    call(fight, "101")
    assert fight.prompt.hint.text() == "Thundra Vex, Melee Attack: a d100 can't show 101."
    call(fight, "76 =13 00")
    assert (dice.left, health(fight)) == ([], [10, 34])
    roll(app, fight, "Roll my round", 45, 5)  # nothing of Thundra's post is left over for the Ogre
    click_log(fight, "Ogre attacks")
    assert "Thundra Vex fails to save (100) and takes 5: HP 10 → 5." in log(fight)


def test_a_save_posted_ahead_of_the_turn_meets_the_first_damage(app, fight):
    pick(fight.panel.choices, "Save early")
    pick(fight.panel.targets, "Ogre")
    fill(fight, Modifier=5)
    roll(app, fight, "Post the save", 35)
    assert fight.panel.options.values == {}
    roll(app, fight, "Roll my round", 50, 2, 50)
    assert health(fight) == [10, 36]


def test_the_app_rolls_whatever_was_not_posted(app, fight):
    who_rolls(fight, "Everyone")
    roll(app, fight, "Roll my round")
    assert asked(fight) == [
        "Thundra Vex, Melee Attack d100",
        "Thundra Vex, Battle Axe damage d10+6",
        "Thundra Vex, Saving Throw d100",
        "Ogre, Saving Throw d100",
    ]
    app.script(50, 50)
    call(fight, "? =12 ? 50")
    assert health(fight) == [10, 28]


def test_initiative_holds_until_the_jm_asks_for_it_again(app, fight):
    roll(app, fight, "End turn")
    roll(app, fight, "End turn")
    assert (fight.scene.text()[:7], turn(fight)) == ("Round 2", "Thundra Vex")
    app.script(4, 7, 3, 4)  # 4 + 3 ties with 7, and the roll-off is unmodified
    from_menu(fight, "Fight", "Roll initiative again")
    assert (texts(fight.order.list), turn(fight)) == (["Ogre", "Thundra Vex"], "Ogre")


def test_the_choice_after_a_feat_shows_its_odds(app, fight):
    pick(fight.panel.choices, "Start a grapple")
    roll(app, fight, "Try to grab", 10, 10, 90, 1)
    form = fight.panel
    pick(form.choices, "Attack unarmed")
    assert (form.odds.accessibleName(), form.working.text()) == ("Hit 84%, Miss 16%", "Average damage 5.6.")
