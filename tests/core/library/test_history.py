from rolecall.library import characters, history, roster, trash
from rolecall.library.library import Library
from tests.core.library.helpers import AWAY, HOME, damage, stock, type_notes


def note(library, text, burst=None):
    type_notes(library, ["Ann"], f"Write {text}", text, burst)


def past(library):
    return [history.get(library, each).notes for each in history.list_all(library, "Ann")]


def test_versions_outlive_a_restart_and_a_burst_is_one(library):
    stock(library)
    note(library, "first")
    burst = object()
    for text in ("s", "se", "second"):
        note(library, text, burst)
    note(library, "third")
    with Library(library.path) as reopened:
        assert past(reopened) == ["second", "first", ""]


def test_what_undo_takes_back_stays_in_the_history_once(library):
    stock(library)
    note(library, "regretted")
    for _ in range(3):
        library.undo()
        library.redo()
    assert past(library) == ["regretted", ""]


def test_restoring_keeps_the_present_version_and_the_present_campaign(library):
    stock(library)
    note(library, "later")
    characters.move(library, ["Ann"], AWAY)
    history.restore(library, history.list_all(library, "Ann")[-1])
    ann = characters.get(library, "Ann")
    assert (ann.notes, ann.campaign_id, past(library)[0]) == ("", AWAY.id, "later")


def test_an_unreadable_character_is_named_and_comes_back_from_their_history(library):
    stock(library)
    note(library, "later")
    damage(library.path, "UPDATE characters SET data = '{\"id', listing = x'ff' WHERE id = 'Ann'")
    library.warn = (warnings := []).append
    rows = {row.name: row.headline for row in roster.rows(library, HOME.id)}
    assert rows == {"Ann": "Can't be read", "Bo": "Fighter 4"}
    assert [each.name for each in characters.get_many(library, ["Ann", "Bo"])] == ["Bo"]
    assert ["“Ann” can't be read" in each for each in warnings] == [True]
    history.restore(library, history.list_all(library, "Ann")[0])
    assert (characters.get(library, "Ann").notes, library.unreadable) == ("", {})


def test_emptying_the_trash_erases_the_history_until_it_is_undone(library):
    stock(library)
    note(library, "secret")
    characters.delete(library, ["Ann"])
    trash.empty(library)
    assert past(library) == []
    library.undo()
    assert past(library) == [""]
