"""One character's sheet in a window of its own, with the dice beside it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.safety.unsaved_bar import UnsavedBar
from rolecall_gui.sheet.pane import SheetPane
from rolecall_gui.undo_actions import UndoActions
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class SheetWindow(QMainWindow):
    """Shows one character for as long as it is open. `closed` carries their id.

    It has a menu bar of its own, or on macOS the main window's would take its keys.
    """

    closed = Signal(str)

    def __init__(self, parent: QWidget, workspace: Workspace, character_id: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._character_id = workspace, character_id
        self.tray = DiceTray(workspace)
        self.tray.stand_beside(True)
        self.sheet = SheetPane(workspace, self.tray)
        self.sheet.empty.text.setText(tr("They have been deleted. Undo or the trash can bring them back."))
        self.setCentralWidget(holder(row((self.sheet, 1), self.tray, gap=0)))
        self.bar = UnsavedBar(self, workspace.saver)
        self._build_menus()
        workspace.restore_geometry(self, "sheet", 1366, 768)
        self.sheet.shown.connect(self._follow_sheet)
        self.sheet.show_character(character_id)
        self.sheet.setFocus()  # not a field, which would keep Undo for its own text

    def _build_menus(self) -> None:
        history = UndoActions(self, self._workspace)
        self.tray.offer_undo(history.undo, history.redo)
        self._print_action = action(self, tr("&Print…"), self._print, QKeySequence.StandardKey.Print, "print")
        for title, offered in (
            (tr("&File"), [self._print_action, action(self, tr("&Close"), self.close, "Ctrl+W")]),
            (tr("&Edit"), [history.undo, history.redo]),
            (tr("&Play"), [action(self, tr("&Roll dice"), self.tray.field.setFocus, "Ctrl+R", "dice")]),
        ):
            self.menuBar().addMenu(title).addActions(offered)

    def _follow_sheet(self) -> None:
        self._print_action.setEnabled(self.sheet.character is not None)
        if character := self.sheet.character:
            self.setWindowTitle(f"{character.name} – Rolecall")
            self.tray.show_campaign(self.sheet.campaign)

    def _print(self) -> None:
        from rolecall_gui.printing import party, preview

        commit_typing(self)
        if character := self.sheet.character:
            library = self._workspace.library
            with reporting(self):
                preview.open_preview(
                    self, partial(party.library_document, library, character.name, [character])
                )

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing(self)
        self._workspace.save_geometry(self, "sheet")
        self.closed.emit(self._character_id)
        super().closeEvent(event)
