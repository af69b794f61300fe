"""What keeps start-up short, and that it changes nothing that is seen."""

import os
import subprocess
import sys
from contextlib import nullcontext

import pytest

from rolecall import folders
from rolecall.library import samples
from rolecall.library.library import Library
from rolecall_gui import theme
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.widgets.cards.card_columns import finish_layouts
from rolecall_gui.workspace import Workspace
from tests.games import GAMES
from tests.gui.interact import activate, settle

LIST_MODULES = """
import os, sys
from PySide6.QtWidgets import QApplication
def leave(*_):
    QApplication.processEvents()
    print(*sys.modules, flush=True)
    os._exit(0)
QApplication.exec = leave
from rolecall_gui.cli import main
main([])
"""


def test_the_list_of_games_names_each_as_it_names_itself():
    assert {game.id: game.title for game in GAMES.values()} == GAMES.titles
    counted = [(game.id, each.key) for game in GAMES.values() for each in game.milestones]
    assert counted
    assert all(key.startswith(f"{game_id}.") for game_id, key in counted)  # as `campaigns.from_plain` expects


def test_starting_loads_only_the_open_sheets_game_and_no_other_tab(qapp):
    with Library(folders.default_library()) as library:
        roles = samples.install(library)[0]
        settings = Workspace(library).settings
        settings.setValue("campaign", roles.id)
        settings.sync()
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-c", LIST_MODULES], capture_output=True, text=True, env=environment
    )
    loaded = run.stdout.split()
    assert "rolecall.games.roles.combat.on_sheet" in loaded
    later = (
        "west_sector",
        "encounter_critical",
        "wizard",
        "from_file",
        "gui.paper",
        "text.parser",
        "printing",
        "gui.party",
        "gui.journal",
    )
    assert [name for name in loaded if name.startswith("rolecall") and any(map(name.count, later))] == []
    assert not {"alembic", "markdown_it", "openpyxl", "icepool"} & set(loaded)


@pytest.mark.parametrize("sample", range(3))
def test_a_window_that_is_styled_after_it_is_built_looks_the_same(themed, library, sample):
    campaign, pictures = samples.install(library)[sample], []
    for holding in (nullcontext, theme.styled_afterwards):
        workspace = Workspace(library)
        workspace.settings.setValue("campaign", campaign.id)
        with holding():
            window = MainWindow(workspace)
        window.resize(1366, 768)
        window.show()
        activate(window)
        finish_layouts()
        settle()
        pictures.append(window.grab().toImage())
        library.listeners.clear()
        window.deleteLater()
        settle()
    assert pictures[0] == pictures[1]
