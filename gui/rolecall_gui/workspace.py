"""What the panes share: the open library, the dice and the settings."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from rolecall.errors import RolecallError
from rolecall.library import characters
from rolecall.library.kept_rolls import KeptRolls
from rolecall.library.library import Library
from rolecall_gui.edit_saver import EditSaver
from rolecall_gui.settings import user_settings
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.rolls.roller import AppDice

_TITLE_BAR = 30


class Workspace(QObject):
    """The library, dice, settings and edit saver that every pane uses.

    `changed` carries the library's Changes after every operation, undo and redo. `warned` carries a warning
    for the user. Any pane can ask the main window to turn to a character, a journal's page or a fight.
    """

    changed = Signal(object)
    warned = Signal(str)
    character_wanted = Signal(str)  # their id
    page_wanted = Signal(str, str)  # the ids of its campaign and of the page
    fight_wanted = Signal(object)  # its FightRow
    rolls_changed = Signal()
    _warning = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.dice = AppDice()
        self.settings = user_settings()
        self._tile = lru_cache(maxsize=1024)(self._draw_tile)
        library.listeners.append(self.changed.emit)
        library.warn = self.warn
        library.keep_undo()
        library.database.lock_timeout = 2  # seconds: the window freezes while it waits
        self._warning.connect(self.warned, Qt.ConnectionType.QueuedConnection)
        self.saver = EditSaver(self, library)
        self.rolls = KeptRolls(library)
        self.changed.connect(self._follow_undo)

    def keep_rolls(self) -> None:
        """Saves `rolls` after a change, and has every dice tray show it."""
        self.rolls.save()
        self.rolls_changed.emit()

    def _follow_undo(self) -> None:
        if self.rolls.follow_undo():
            self.keep_rolls()

    def warn(self, words: str) -> None:
        """Emits `warned` from the event loop, so that a window that is still being built receives it."""
        self._warning.emit(words)

    def thumbnail(self, portrait_id: str | None, name: str) -> Callable[[int], QPixmap]:
        """Returns a function from a size to the portrait's thumbnail, which is loaded on first use."""
        return partial(self._tile_or_placeholder, portrait_id, "" if portrait_id else name)

    def restore_geometry(self, window: QWidget, key: str, width: int, height: int) -> None:
        """Gives the window the geometry saved under `key`, or else centres it at the size given.

        A dialog saves its own when it closes.
        """
        if isinstance(window, QDialog):
            window.finished.connect(lambda: self.save_geometry(window, key))
        stored = self.settings.value(f"geometry/{key}")
        if not (isinstance(stored, QByteArray) and window.restoreGeometry(stored)):
            room = window.screen().availableGeometry()
            window.resize(min(width, room.width()), min(height, room.height() - _TITLE_BAR))
            spare = room.size() - window.size()  # Qt would centre it on its parent, title bar off screen
            window.move(room.x() + spare.width() // 2, room.y() + max(0, spare.height() - _TITLE_BAR) // 2)

    def save_geometry(self, window: QWidget, key: str) -> None:
        self.settings.setValue(f"geometry/{key}", window.saveGeometry())

    def _tile_or_placeholder(self, portrait_id: str | None, name: str, size: int) -> QPixmap:
        """This runs while painting, so a failed read gives a placeholder, and is tried again next time."""
        try:
            return self._tile(portrait_id, name, size)
        except RolecallError:
            return self._tile(None, name, size)

    def _draw_tile(self, portrait_id: str | None, name: str, size: int) -> QPixmap:
        image = characters.portrait(self.library, portrait_id, thumbnail=True) if portrait_id else b""
        if portrait_id and not image:
            raise RolecallError("That portrait is not in the library.")  # an import may yet bring it
        return images.tile(image, name, size, QApplication.primaryScreen().devicePixelRatio())
