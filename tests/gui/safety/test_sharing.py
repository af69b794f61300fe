"""Other programs on the same library: commands, and a second window."""

import os
import subprocess
import sys
from contextlib import contextmanager

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.structs import replace
from rolecall_gui.safety.single_instance import SingleInstance
from tests.gui.interact import menu, message, texts, write

HOLD = """
import sys, pathlib
from PySide6.QtCore import QCoreApplication
from rolecall_gui.safety.single_instance import SingleInstance
app, instance = QCoreApplication(), SingleInstance(pathlib.Path(sys.argv[1]))
print(instance.claim(), flush=True)
app.exec()
"""


@contextmanager
def running(*words):
    with subprocess.Popen([sys.executable, *map(os.fspath, words)], stdout=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_the_window_shows_what_a_command_did_and_keeps_what_is_being_typed(app, window, qtbot):
    before = len(texts(window.roster.table))
    write(window.sheet.header.player, "Sam", enter=False)
    words = "generate", "--game", "roles", "--count", "2", "--campaign", "The Long Way to Tessaly"
    with running("-m", "rolecall_gui", *words):
        qtbot.waitUntil(lambda: len(texts(window.roster.table)) == before + 2, timeout=60_000)
    app.restart()
    assert app.stored("Odalys Quill").player == "Sam"


def test_two_programs_edit_one_character_and_neither_undoes_the_other(app, window):
    write(window.sheet.header.player, "Sam")
    with Library(app.library.path) as other:
        characters.edit(other, [window.sheet.character.id], "", lambda old: replace(old, notes="Theirs"))
    menu(window, "Edit", "Undo")
    assert "another program" in message(window)
    write(window.sheet.header.name, "Oda")
    stored = app.stored("Oda")
    assert (stored.player, stored.notes, window.sheet.notes.toPlainText()) == ("Sam", "Theirs", "Theirs")


def test_a_second_start_hands_its_file_to_the_first_and_leaves(qtbot, library, tmp_path):
    first, file = SingleInstance(library.path), tmp_path / "Jörg & co.rolecall"
    assert first.claim()
    with running("-m", "rolecall_gui", "--library", library.path, "open", file) as second:
        with qtbot.waitSignal(first.second_start, timeout=60_000) as told:
            pass
        assert (told.args, second.wait(60)) == ([[file]], 0)
    first.release()


def test_a_forced_quit_leaves_no_lock(qapp, library):
    ours = SingleInstance(library.path)
    with running("-c", HOLD, library.path) as holder:
        assert holder.stdout.readline().strip() == b"True"
        assert not ours.claim()
    assert ours.claim()
    ours.release()
