from tests.gui.interact import cell, click, control, dialog, edit_cell, editor, write


def test_a_condition_is_added_on_the_sheet_and_counts_in_its_chances(app):
    sheet = app.open_sample("The Vaults of Gorm", "Thundra Vex").sheet

    def chances():
        skill = cell(control(sheet, "Skills"), 0, "Chance")
        return cell(control(sheet, "Attacks"), 0, "Hit").data(), skill.data()

    editor(app.window)
    assert chances() == ("84%", "84%")
    click(sheet, "Add a condition")
    write(control(dialog(app.window), "Search, or name your own"), "Hexed")
    edit_cell(control(sheet, "Conditions"), 0, "Modifier", "-10")
    assert chances() == ("74%", "74%")
    (held,) = app.stored("Thundra Vex").sheets["encounter-critical"].conditions
    assert (held.name, held.turns, held.entry.modifier) == ("Hexed", 0, -10)
