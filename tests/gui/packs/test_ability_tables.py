import pytest

from rolecall.library import campaigns
from tests.games import GAMES
from tests.gui.interact import choose, click, control, dialog, menu, pick, write
from tests.gui.packs.test_house_rules import new_campaign

WITH_TABLES = [game for game in GAMES.values() if "abilities" in game.schema.tables]


@pytest.mark.parametrize("game", WITH_TABLES, ids=lambda game: game.id)
def test_the_pack_editor_edits_abilities_and_conditions(app, game):
    new_campaign(app.window, "Home Table", game.title)
    menu(app.window, "File", "Rule packs")
    editor = dialog(app.window)
    click(editor, "New pack…")
    write(control(dialog(app.window), "Pack name"), "My Book")
    pick(editor.entries.tables, "Conditions")
    click(editor, "New")
    write(control(editor, "Name"), "Soggy")
    write(control(editor, "Modifier to their rolls"), "-2")
    pick(editor.entries.tables, "Abilities")
    click(editor, "New")
    for name, text in (("Name", "Splash"), ("Damage", "d6"), ("Condition", "Soggy")):
        write(control(editor, name), text)
    choose(editor.entries.form.controls["targets"], "spot")
    content = campaigns.rules(app.library, campaigns.list_all(app.library)[0], game.id).content
    splash, soggy = content.abilities[-1], content.conditions[-1]
    assert (splash.name, splash.targets, splash.damage, splash.condition) == ("Splash", "spot", "d6", "Soggy")
    assert (soggy.name, soggy.modifier) == ("Soggy", -2)
