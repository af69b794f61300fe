"""Writing, editing, using and printing abilities on a sheet of any game."""

import pytest

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.encounter_critical.content import Foe
from rolecall.games.west_sector.content import GearEntry
from rolecall.games.west_sector.sheet import Gear
from rolecall.library import characters, samples
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.games.sheet.abilities import AbilityList
from tests.games import GAMES
from tests.gui.interact import (
    choose,
    click,
    click_cell,
    control,
    dialog,
    edit_cell,
    editor,
    message,
    pick,
    playing,
    write,
)

ROLES = "The Long Way to Tessaly", "Odalys Quill"
SOLDIER = "Salt Run to Meridian Gate", "Dov Halloran"
DEACON = "Salt Run to Meridian Gate", "Deacon Rust"
WARDEN = "The Vaults of Gorm", "Vault Warden"


def open_sheet(app, where, **changes):
    samples.install(app.library)
    pick(app.window.campaigns.list, where[0])
    stored = app.stored(where[1])
    ((game, sheet),) = stored.sheets.items()
    characters.edit(app.library, [stored.id], "", lambda old: old.with_sheet(game, replace(sheet, **changes)))
    pick(app.window.roster.table, where[1])
    return editor(app.window)


def stored(app, where):
    (sheet,) = app.stored(where[1]).sheets.values()
    return sheet


def row_of(view, name):
    return [each.entry.name for each in view.findChild(AbilityList).table.records].index(name)


def fill_in(form, **texts):
    for name, text in texts.items():
        write(getattr(form, name), text, enter=False)
        if (completer := getattr(getattr(form, name), "completer", None)) and completer():
            completer().popup().hide()


@pytest.mark.parametrize("where", [ROLES, DEACON, WARDEN])
def test_an_ability_is_written_seen_edited_and_removed(app, where):
    view = open_sheet(app, where)
    table = view.findChild(AbilityList).table
    assert not table.isVisible()
    click(view, "Add an ability")
    form = dialog(app.window)
    fill_in(form, name="Stomp <b>", damage="d6", condition="stunned", uses="1")
    choose(form.targets, "Everyone else")
    assert form.reach.isVisible() == (where is DEACON)
    assert form.summary.text().endswith("d6 damage, Stunned for 1 turn, once a fight.")
    click(form, "Add")
    stomp = AbilityEntry(name="Stomp <b>", targets="everyone", damage="d6", condition="Stunned", uses=1)
    assert [each.entry for each in stored(app, where).abilities] == [stomp]
    edit_cell(table, 0, "Left", "0")
    click_cell(table, 0, "Edit")
    fill_in(dialog(app.window), uses="3")
    click(dialog(app.window), "Save")
    assert [(each.entry, each.left) for each in table.records] == [(replace(stomp, uses=3), 2)]
    click_cell(table, 0, "")
    assert (stored(app, where).abilities, table.isVisible()) == ((), False)


@pytest.mark.parametrize(
    ("texts", "refusal"),
    [({}, "needs a name"), ({"name": "ROAR"}, "already has"), ({"name": "Zap", "damage": "lots"}, "lots")],
)
def test_a_faulty_ability_is_refused_with_the_form_still_open(app, texts, refusal):
    view = open_sheet(app, ROLES, abilities=(Ability(AbilityEntry(name="Roar")),))
    click(view, "Add an ability")
    form = dialog(app.window)
    fill_in(form, **texts)
    click(form, "Add")
    assert (refusal in message(form), form.isVisible(), len(stored(app, ROLES).abilities)) == (True, True, 1)


def test_naming_a_packs_ability_copies_it(app):
    click(open_sheet(app, DEACON), "Add an ability")
    form = dialog(app.window)
    fill_in(form, name="brood shriek")
    click(form, "Add")
    assert [each.entry.damage for each in stored(app, DEACON).abilities] == ["d6"]


def test_use_spends_rolls_and_heals(app):
    open_sheet(app, SOLDIER, hp=3)
    app.script(5)
    click(playing(app.window), "Use: Second wind")
    sheet = stored(app, SOLDIER)
    assert (sheet.hp, sheet.features[0].left) == (8, 0)


@pytest.mark.parametrize(("where", "changes"), [(ROLES, {}), (WARDEN, {"damage": 5})])
def test_an_ability_of_ones_own_heals_in_the_other_games(app, where, changes):
    mend = AbilityEntry(name="Mend", targets="self", healing="d4", uses=2, per="day")
    view = open_sheet(app, where, abilities=(Ability(mend),), **changes)
    ((game, _),) = app.stored(where[1]).sheets.items()
    if where is ROLES:
        edit_cell(view.roles, 0, "Lost", "3")
    before = GAMES[game].health(stored(app, where)).now
    app.script(2, 50)  # and Encounter Critical's save for the round
    click(playing(app.window), "Use: Mend")
    assert (GAMES[game].health(stored(app, where)).now, stored(app, where).abilities[0].left) == (
        before + 2,
        1,
    )


def test_editing_an_items_ability_makes_a_copy_that_still_runs_out(app):
    view = open_sheet(app, SOLDIER, gear=(Gear(GearEntry(name="Frag grenade"), 2),))
    table = view.findChild(AbilityList).table
    click_cell(table, row_of(view, "Frag grenade"), "")
    assert "Remove that" in message(app.window)
    click_cell(table, row_of(view, "Frag grenade"), "Edit")
    fill_in(dialog(app.window), damage="3d6")
    click(dialog(app.window), "Save")
    dice = app.script(*[2] * 12)
    for _ in range(3):
        click(playing(app.window), "Use: Frag grenade")
    sheet = stored(app, SOLDIER)
    assert (sheet.gear, sheet.abilities[0].entry.damage, len(dice.left)) == ((), "3d6", 4)
    assert app.window.focusWidget().accessibleName() == "Use: Frag grenade"


def test_a_weapons_effect_on_a_hit_is_added_edited_and_removed(app):
    view = open_sheet(app, DEACON)

    def effects():
        return [(each.entry.inflicts, each.entry.until) for each in stored(app, DEACON).weapons]

    click(view, "Add an effect on a hit")
    form = dialog(app.window)
    choose(control(form, "A hit with"), "Censer")
    write(control(form, "Leaves"), "Smoked")
    assert effects() == [("", ""), ("Smoked", "")]
    edit_cell(view.hits, 0, "Lasts", "Until a CON")
    assert effects() == [("", ""), ("Smoked", "CON")]
    click_cell(view.hits, 0, "")
    assert (effects(), view.hits.isVisible()) == ([("", "")] * 2, False)


def test_an_effect_can_have_any_name_and_a_modifier(app):
    view = open_sheet(app, SOLDIER)
    click(view, "Add an effect")
    form = dialog(app.window)
    write(control(form, "Effect").lineEdit(), "", enter=False)
    click(form, "Add")
    assert message(form) == "Name the effect."
    write(control(form, "Effect").lineEdit(), "Hungover", enter=False)
    write(control(form, "Modifier"), "-2", enter=False)
    click(form, "Add")
    assert [(each.name, each.entry.modifier) for each in stored(app, SOLDIER).effects] == [("Hungover", -2)]


def test_an_encounter_critical_foe_has_the_abilities_that_it_lists():
    game = GAMES["encounter-critical"]
    imp = Foe(name="Imp", hp=3, chance=30, saving_throw=10, specials=("cherry bomb",))
    ((_, sheet),) = game.bestiary(Rules(replace(game.shipped, foes=(imp,))))
    assert [each.name for each in sheet.abilities] == ["Cherry Bomb"]
