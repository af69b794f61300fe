"""Duplicating and printing an encounter, and seeing that it has been played."""

import pytest

from rolecall.library import campaigns, characters
from rolecall.library.fighting import encounters, fights
from rolecall.structs import replace
from rolecall_gui.combat.preparing.encounters_pane import EncountersPane
from rolecall_gui.widgets.text import date_and_time
from tests.core.library.test_encounters import end
from tests.gui.interact import choose, click, control, dialog, pick, settle, tab, texts
from tests.gui.printing.test_pdf import pages_of, words

TESSALY = "The Long Way to Tessaly"


@pytest.fixture
def pane(window):
    tab(window.tabs, "Encounters")
    found = window.findChild(EncountersPane)
    pick(found.list, "Repossession")
    return found


def aside(pane):
    return next(each.aside for each in pane.list.entries if each.value == pane.list.value)


def test_a_duplicate_is_selected_and_can_be_undone(app, pane):
    before = texts(pane.list)
    click(pane, "Duplicate")
    assert pane.list.currentIndex().data() == "Repossession 2"
    app.library.undo()
    settle()
    assert texts(pane.list) == before


@pytest.mark.parametrize("by_editing", [False, True])
def test_the_mark_follows_the_fight(app, pane, by_editing):
    if by_editing:
        click(pane, "Edit…")
        click(dialog(app.window), "Save and start")
    else:
        click(pane, "Start")
    dialog(app.window).close()
    assert aside(pane) == "In progress"
    fight = encounters.played(app.library, campaigns.named(app.library, TESSALY).id)[pane.list.value][0]
    verdict = end(app.library, fight)
    settle()
    assert aside(pane) == "Played"
    assert pane.played.text() == f"Played {date_and_time(fight.started_at)} · {verdict}"
    fights.delete(app.library, fight)
    settle()
    assert aside(pane) != "Played"
    assert not pane.played.isVisible()


def test_an_encounter_prints_its_line_up_notes_and_reminders_and_a_card_for_each_foe(app, pane):
    click(pane, "Print…")
    printed = " ".join(map(words, pages_of(dialog(app.window).view.document)))
    (encounter,) = (e for e in campaigns.named(app.library, TESSALY).encounters if e.name == "Repossession")
    lineup, _, rest = printed.partition("NOTES")
    assert all(each.name in lineup for each in encounter.members)
    assert "Round 2" in lineup
    assert all(" ".join(each.split()) in rest for each in (encounter.notes, encounter.reminders[0].text))
    assert "Repo Drone ×3" in rest  # one at the start, and two later
    assert "Odalys" not in rest


def repossession(app):
    return next(e for e in campaigns.named(app.library, TESSALY).encounters if e.name == "Repossession")


@pytest.mark.parametrize("is_kept", [True, False])
def test_editing_an_encounter_keeps_a_place_for_the_absent_unless_told_not_to(app, pane, is_kept):
    mumbo = app.stored("Mumbo")
    characters.edit(app.library, [mumbo.id], "Dies", lambda old: replace(old, state="dead"))
    click(pane, "Edit…")
    form = dialog(app.window)
    if not is_kept:
        click(form, "Keep a place for the absent")
    click(form, "Save as an encounter")
    assert (mumbo.id in [each.character_id for each in repossession(app).members]) == is_kept


def test_an_encounters_aggressor_can_be_changed_and_is_shown_again(app, pane):
    click(pane, "Edit…")
    choose(control(dialog(app.window), "Aggressor"), "Mumbo")
    click(dialog(app.window), "Save as an encounter")
    assert repossession(app).scene["aggressor"] == "Mumbo"
    click(pane, "Edit…")
    assert control(dialog(app.window), "Aggressor").value == "Mumbo"
