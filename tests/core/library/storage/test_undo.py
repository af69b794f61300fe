"""Undo that outlasts a restart, and the portraits that it keeps."""

import pytest

from rolecall.errors import RolecallError
from rolecall.library import characters, packs, trash
from rolecall.library.library import Library
from rolecall.library.storage import undo
from rolecall.model import Portrait
from tests.core.library.helpers import HOME, damage, person, stock, type_notes


@pytest.fixture
def restart(library):
    """Closes the library, and opens it again as the window does."""
    stock(library)
    library.keep_undo()
    opened = [library]

    def again():
        opened[-1].close()
        opened.append(Library(library.path))
        opened[-1].keep_undo()
        return opened[-1]

    yield again
    opened[-1].close()


def note(library, text, burst=None):
    type_notes(library, ["Ann"], f"Write {text[:3]}", text, burst)


def undo_everything(library):
    labels = []
    while library.undo_label:
        labels.append(library.undo_label)
        library.undo()
    return labels


def test_only_the_latest_steps_outlast_a_restart(library, restart, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_STEPS", 3)
    burst = object()
    for text in "abc":
        note(library, text)
    for text in ("d", "dd"):
        note(library, text, burst)
    reopened = restart()
    note(reopened, "e")
    assert undo_everything(reopened) == ["Write e", "Write d", "Write c", "Write b"]
    assert characters.get(reopened, "Ann").notes == "a"


def test_a_step_that_is_too_large_to_keep_can_be_undone_until_quitting(library, restart, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_BYTES", 5000)
    for text in ("x" * 6000, "b", "c"):
        note(library, text)
    library.undo()
    library.undo()
    assert len(characters.get(library, "Ann").notes) == 6000
    library.redo()
    library.redo()
    assert undo_everything(restart()) == ["Write c"]


def test_a_commands_work_is_no_step_of_the_windows_and_is_never_undone(library, restart):
    note(library, "a")
    with Library(library.path) as command:
        note(command, "b")
    reopened = restart()
    with pytest.raises(RolecallError, match="“Write a” was skipped"):
        reopened.undo()
    assert (characters.get(reopened, "Ann").notes, restart().undo_label) == ("b", None)


def test_a_damaged_step_is_skipped(library, restart):
    note(library, "a")
    damage(library.path, "UPDATE undo_steps SET data = '{'")
    with pytest.raises(RolecallError, match="skipped"):
        restart().undo()


def test_emptying_the_trash_leaves_nothing_of_it_after_quitting(library, restart):
    note(library, "secret")
    characters.set_portrait(library, "Ann", Portrait(b"a face", b"small"))
    key = characters.get(library, "Ann").portrait_id
    characters.delete(library, ["Ann"])
    trash.empty(library)
    assert characters.portrait(library, key) == b"a face"
    reopened = restart()
    assert (reopened.undo_label, characters.portrait(reopened, key)) == (None, b"")


def test_a_portrait_stays_while_a_version_the_trash_or_a_step_shows_it(library, restart):
    keys = []
    for image in (b"old", b"trashed"):
        characters.set_portrait(library, "Ann", Portrait(image, b""))
        keys.append(characters.get(library, "Ann").portrait_id)
    characters.delete(library, ["Ann"])
    keys.append(characters.add(library, HOME, [person("Cy")], Portrait(b"undone", b""))[0].portrait_id)
    library.undo()
    reopened = restart()
    assert [characters.portrait(reopened, key) for key in keys] == [b"old", b"trashed", b"undone"]
    characters.delete(reopened, ["Bo"])
    reopened = restart()
    assert [characters.portrait(reopened, key) for key in keys] == [b"old", b"trashed", b""]


def test_an_unreadable_pack_blocks_no_other(library):
    damage(library.path, "INSERT INTO packs VALUES ('p', 'Torn', '{', NULL)")
    library.warn = (warnings := []).append
    assert packs.list_all(library) == packs.get_many(library, ["p"]) == []
    assert ["“Torn” can't be read" in each for each in warnings] == [True]
