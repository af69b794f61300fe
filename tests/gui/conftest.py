import pytest
from PySide6.QtWidgets import QDialog

from rolecall import folders
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall_gui import theme
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.workspace import Workspace
from tests.gui import interact


class App:
    """Rolecall, which can be quit and started again on the same data."""

    def start(self):
        self.library = Library(folders.default_library())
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


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp, theme.LIGHT)


@pytest.fixture
def app(themed, qtbot, home):
    running = App()
    running.start()
    yield running
    running.quit()


@pytest.fixture
def window(app):
    """The Roles sample, with Odalys's sheet open."""
    return app.open_sample("The Long Way to Tessaly", "Odalys Quill")
