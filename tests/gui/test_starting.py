"""Starting the window: with files to open, and when it can't start."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from rolecall import folders
from rolecall.exchange.pack_file import write_pack
from rolecall.exchange.pack_workbook import write_book
from rolecall.library import packs
from rolecall.packs.layers import Pack
from rolecall_gui import alerts, cli, environment
from rolecall_gui import app as starting
from rolecall_gui.packs.book_dialog import BookDialog
from rolecall_gui.transfer.file_types import IMPORTED
from rolecall_gui.transfer.import_dialog import ImportDialog
from tests.games import GAMES
from tests.gui.interact import dialog, menu, message, settle

PACK = Pack(name="Table Rules", game="roles", content=GAMES["roles"].content_type())


@pytest.fixture
def opened(monkeypatch):
    """The library and the files of each window that the command line would open."""
    windows = []
    monkeypatch.setattr(cli, "_open_window", lambda path, files: windows.append((path, list(files))) or 0)
    return windows


@pytest.fixture
def boxes(qapp, monkeypatch):
    """The text of each message box that was shown, by Qt or by the system."""
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    monkeypatch.setattr(alerts, "show", shown.append)
    monkeypatch.setattr(starting, "_start_qt", lambda: qapp)
    monkeypatch.setattr(starting.theme, "initialize", lambda _: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(cli.gc, "disable", lambda: None)
    return shown


@pytest.mark.parametrize("suffix", IMPORTED)
def test_any_file_that_is_imported_can_stand_in_the_commands_place(opened, suffix):
    assert cli.main([f"Crew{suffix.upper()}", "b.txt"]) == 0
    assert opened == [(folders.default_library(), [Path(f"Crew{suffix.upper()}"), Path("b.txt")])]


@pytest.mark.parametrize("library", [["--library", "a.db"], ["--library=a.db"]])
def test_a_file_of_any_name_opens_in_another_library(opened, tmp_path, library):
    (tmp_path / "notes").touch()
    assert cli.main([*library, str(tmp_path / "notes")]) == 0
    assert opened == [(Path("a.db"), [tmp_path / "notes"])]


def test_a_command_is_never_taken_for_a_file_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in cli._parser()._subparsers._group_actions[0].choices:
        Path(name).touch()
        assert cli._disambiguate([name]) == [name]


def test_opened_sheets_go_to_the_import_and_packs_to_the_editor(app, tmp_path):
    (sheet := tmp_path / "jo.txt").write_text("Name: Jo\nRoles: Cook (4)")
    (pack := tmp_path / "rules.toml").write_bytes(write_pack(GAMES, PACK))
    starting.bring_forward(app.window, [sheet, pack])
    assert message(dialog(app.window)).startswith("Imported Table Rules")
    assert "Table Rules" in [each.name for each in packs.list_all(app.library)]
    assert len(app.window.findChildren(ImportDialog)) == 1


@pytest.mark.parametrize(("is_pack", "kind"), [(True, BookDialog), (False, ImportDialog)])
def test_an_opened_workbook_is_a_pack_only_if_it_was_written_from_one(app, tmp_path, is_pack, kind):
    (path := tmp_path / "book.xlsx").write_bytes(
        write_book(GAMES, PACK) if is_pack else b"PK\x03\x04 cut short"
    )
    starting.bring_forward(app.window, [path])
    assert type(dialog(app.window)) is kind


def test_a_packs_workbook_goes_to_the_editor_from_import_too(app, tmp_path, monkeypatch):
    (path := tmp_path / "book.xlsx").write_bytes(write_book(GAMES, PACK))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    menu(app.window, "File", "Import files")
    assert type(dialog(app.window)) is BookDialog


def test_files_that_macos_opens_wait_for_the_window_and_come_together(qapp):
    files, batches = starting.OpenedFiles(), []
    files.opened.connect(batches.append)
    files.add(Path("early"))
    settle()
    assert batches == []
    files.deliver()
    files.add(Path("a"))
    files.add(Path("b"))
    settle()
    assert batches == [[Path("early")], [Path("a"), Path("b")]]


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (KeyError("the details"), "Something went wrong"),
        (
            PermissionError(13, "Access is denied", "settings.ini"),
            "settings.ini can't be used: Access is denied.",
        ),
    ],
)
@pytest.mark.parametrize("has_console", [True, False])
def test_a_failure_at_start_is_shown_once(boxes, monkeypatch, error, words, has_console):
    def fail(_):
        raise error

    monkeypatch.setattr(starting, "open_or_recover", fail)
    if not has_console:
        monkeypatch.setattr(sys, "stderr", None)
    assert cli.main([]) == 1
    assert [words in each for each in boxes] == [True]


@pytest.mark.parametrize("has_error_stream", [True, False])
def test_a_packaged_app_that_cannot_load_qt_says_so(boxes, monkeypatch, has_error_stream):
    monkeypatch.setitem(sys.modules, "rolecall_gui.app", None)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    if not has_error_stream:
        monkeypatch.setattr(sys, "stderr", None)
    assert cli.main([]) == 1
    assert [each.startswith("Rolecall could not start") for each in boxes] == [True]
    assert "ModuleNotFoundError" in folders.log_file().read_text(encoding="utf-8")


def test_wrong_arguments_are_shown_where_there_is_no_console(boxes, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="2"):
        cli.main(["--nonsense"])
    assert ["--nonsense" in each for each in boxes] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="There Qt shows a box of its own, and waits")
def test_a_screen_that_qt_cannot_reach_is_reported_before_qt_aborts():
    script = """
import os, sys
from rolecall_gui import alerts, cli
sys.frozen = True
alerts.show = lambda message: (print(message, flush=True), os._exit(0))
cli.main([])
"""
    environment = os.environ | {"QT_QPA_PLATFORM": "missing"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, timeout=120)
    assert done.stdout.startswith(b"Rolecall could not open its window.")
    assert '"missing"' in folders.log_file().read_text(encoding="utf-8")


def test_redirected_output_keeps_its_characters():
    name = "Фёдор’s 東京"
    command = [sys.executable, "-m", "rolecall_gui", "generate", "--game", "roles", "--campaign", name]
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONIOENCODING"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert name in done.stdout.decode()


@pytest.mark.parametrize("theirs", ["", "/their/plugins"])
def test_programs_that_the_packaged_app_starts_get_the_users_own_plugin_path(monkeypatch, theirs):
    monkeypatch.setattr(sys, "_MEIPASS", "/bundle", raising=False)
    monkeypatch.setenv("QT_PLUGIN_PATH", "/bundle/plugins")
    monkeypatch.setenv(environment.ORIGINAL, theirs)
    for _ in range(2):
        environment.give_back_plugin_path()
        assert os.environ.get("QT_PLUGIN_PATH", "") == theirs
