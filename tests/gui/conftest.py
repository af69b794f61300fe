import gc
import shutil

import pytest
from PySide6.QtWidgets import QDialog

from rolecall import folders
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.library import campaigns, characters, samples, trash
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.undo import WORK
from rolecall_gui import theme
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.workspace import Workspace
from tests.games import GAMES
from tests.gui import interact


class App:
    """Rolecall, which can be quit and started again on the same data."""

    def __init__(self, games=GAMES):
        self.games = games

    def start(self):
        self.library = Library(folders.default_library(), self.games)
        self.window = MainWindow(Workspace(self.library))
        self.window.workspace.dice.source = RandomDice(1)
        self.window.show()
        interact.activate(self.window)
        return self.window

    def quit(self):
        self.window.close()
        for dialog in self.window.findChildren(QDialog):
            dialog.hide()
        self.window.deleteLater()
        interact.settle()
        self.library.close()

    def restart(self):
        self.quit()
        return self.start()

    def script(self, *faces):
        self.window.workspace.dice.source = GivenDice(faces)
        return self.window.workspace.dice.source

    def stored(self, name):
        (row,) = (row for row in self.window.roster.model.everyone if row.name == name)
        return characters.get(self.library, row.id)

    def open_sample(self, campaign, character=None):
        interact.click(self.window, "Open the sample campaigns")
        interact.pick(self.window.campaigns.list, campaign)
        if character:
            interact.pick(self.window.roster.table, character)
        return self.window


@pytest.fixture(autouse=True)
def collected_on_the_main_thread():
    """Keeps the collector from destroying Qt's objects on a worker's thread, or in the middle of an event."""
    gc.disable()
    yield
    gc.collect(2 if gc.get_count()[2] > 30 else 1)


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp, theme.LIGHT)


@pytest.fixture(scope="session")
def sample_template(tmp_path_factory, empty_template):
    """The sample campaigns, and the rows that installing them writes, by each table's key column."""
    path = shutil.copyfile(empty_template, tmp_path_factory.mktemp("templates") / "samples.sqlite")
    with Library(path) as library:
        installed = samples.install(library)
        with library.read() as connection:
            return installed, {
                column: [dict(row) for row in connection.execute(column.table.select()).mappings()]
                for column in (next(iter(table.primary_key)) for table in (*WORK, tables.portraits))
            }


@pytest.fixture
def quick_samples(sample_template, monkeypatch):
    """Makes installing the samples into an empty library copy their rows, in the same one operation."""
    (installed, rows), install = sample_template, samples.install

    def copy(library):
        if campaigns.list_all(library) or trash.contents(library):
            return install(library)
        with library.write("Add the sample campaigns") as write:
            for column, found in rows.items():
                if column.table is tables.portraits:
                    write.connection.execute(column.table.insert().prefix_with("OR IGNORE"), found)
                elif found:
                    write.put(column, list({row[column.name] for row in found}), found)
        return list(installed)

    monkeypatch.setattr(samples, "install", copy)


@pytest.fixture
def app(themed, qtbot, home, empty_template, quick_samples):
    if not folders.default_library().exists():
        home.mkdir(exist_ok=True)
        shutil.copyfile(empty_template, folders.default_library())
    running = App()
    running.start()
    yield running
    running.quit()


@pytest.fixture
def window(app):
    """The Roles sample, with Odalys's sheet open."""
    return app.open_sample("The Long Way to Tessaly", "Odalys Quill")


@pytest.fixture
def set_text_size(app, qapp):
    def apply(percent):
        interact.menu(app.window, "Edit", "Settings")
        interact.choose(interact.control(interact.dialog(app.window), "Text size"), percent)
        interact.click(interact.dialog(app.window), "Apply")

    yield apply
    app.window.workspace.settings.remove("text_size")
    app.window.workspace.settings.sync()
    theme.refresh(qapp)
