"""A window's Undo and Redo."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import caption, tooltip, tr
from rolecall_gui.workspace import Workspace


class UndoActions(QObject):
    """Owns the actions `undo` and `redo`, and names each after the step that it would take."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._library = window, workspace.library
        keys = QKeySequence.StandardKey
        self.undo = action(window, "", lambda: self._undo_or_redo(undo=True), keys.Undo, "undo")
        self.redo = action(window, "", lambda: self._undo_or_redo(undo=False), keys.Redo, "redo")
        workspace.changed.connect(self._label)
        self._label()

    def _label(self) -> None:
        for each, verb, label in (
            (self.undo, tr("Undo"), self._library.undo_label),
            (self.redo, tr("Redo"), self._library.redo_label),
        ):
            words = f"{verb}: {label}" if label else verb
            each.setEnabled(label is not None)
            each.setText(caption(words))
            each.setIconText(verb)
            each.setToolTip(tooltip(words))

    def _undo_or_redo(self, undo: bool) -> None:
        commit_typing(self._window)
        with reporting(self._window):
            self._library.undo() if undo else self._library.redo()
