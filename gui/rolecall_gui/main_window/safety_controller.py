"""Connects the main window to history, backups, unsaved edits and other programs' changes."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from rolecall.errors import RolecallError
from rolecall.library.safety import backups
from rolecall.library.safety.backups import Backup
from rolecall.library.storage.change_log import RELOADED, Changes
from rolecall.model import Campaign
from rolecall.text import counted
from rolecall_gui.roster.pane import RosterPane
from rolecall_gui.safety.backup_scheduler import BackupScheduler
from rolecall_gui.safety.unsaved_bar import UnsavedBar
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.text import date_and_time, tr
from rolecall_gui.workspace import Workspace


class SafetyController(QObject):
    """Owns the backup and history actions, and polls the library for changes by other programs.

    It also asks before the window closes with edits that could not be stored anywhere.
    """

    def __init__(self, window: QMainWindow, workspace: Workspace, roster_pane: RosterPane) -> None:
        super().__init__(window)
        self._window, self._roster = window, roster_pane
        self._library, self._saver = workspace.library, workspace.saver
        self.backup_scheduler = BackupScheduler(self, workspace)
        self.bar = UnsavedBar(window, workspace.saver)
        self.file_actions = [
            action(window, tr("&Back up now"), self._back_up),
            action(window, tr("Rest&ore from backup…"), self.offer_backups),
            action(window, tr("Check the &library"), self.backup_scheduler.check),
        ]
        self.history_action = action(window, tr("&History…"), self._open_history, "Ctrl+Shift+H")
        self.history_action.setEnabled(bool(roster_pane.selected_ids()))
        roster_pane.add_selection_action(self.history_action)
        self._workspace = workspace
        self._campaign: Campaign | None = None
        self.questions = action(window, tr("Open questions"), self._open_questions, icon="flag")
        self.questions.setVisible(False)
        workspace.changed.connect(self._library_changed)
        QTimer.singleShot(0, self, self._merge_lost_work)
        self.backup_scheduler.message.connect(self._notify)
        self.backup_scheduler.damaged.connect(self.offer_backups)
        workspace.warned.connect(self._notify)
        self._poll_timer = QTimer(self, interval=500)
        self._poll_timer.timeout.connect(self._poll_library)
        self._poll_timer.start()
        if app := QApplication.instance():
            app.aboutToQuit.connect(self.backup_scheduler.close)
        window.installEventFilter(self)

    def offer_backups(self, problem: str = "") -> None:
        """Opens the Restore dialog, with `problem` shown as the reason if one is given."""
        from rolecall_gui.safety.restore import RestoreDialog

        commit_typing(self._window)
        RestoreDialog(self._window, self._library.database.path, self._restore, problem).open()

    def show_history(self, record_id: str, name: str) -> None:
        """Opens the history of a character or campaign."""
        from rolecall_gui.safety.history import HistoryDialog

        commit_typing(self._window)
        with reporting(self._window):
            HistoryDialog(self._window, self._library, record_id, name).open()

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Makes `questions` count the campaign's open questions. It is hidden while there are none."""
        self._campaign, count = campaign, 0
        with suppress(RolecallError):
            if campaign and self._library.has_questions():
                from rolecall.library.merging import questions

                count = len(questions.in_campaign(self._library, campaign, worded=False))
        self.questions.setText(counted(count, tr("question")))
        self.questions.setVisible(bool(count))

    def _library_changed(self, changes: Changes) -> None:
        if "questions" in changes or RELOADED in changes or self.questions.isVisible():
            self.show_campaign(self._campaign)
        if RELOADED in changes:
            QTimer.singleShot(0, self, self._merge_lost_work)

    def _open_questions(self) -> None:
        from rolecall_gui.safety.question_cards import QuestionsDialog

        commit_typing(self._window)
        with reporting(self._window):
            if self._campaign:
                QuestionsDialog(self._window, self._workspace, self._campaign).open()

    def _merge_lost_work(self) -> None:
        """Merges back what only the library's earlier file had, if another copy has taken its place."""
        if backup := backups.with_lost_work(self._library.database.path):
            from rolecall.library.safety import replacement

            self.backup_scheduler.finish()
            with reporting(self._window), progress(self._window, tr("Merging…")):
                if replacement.merge_back(self._library, backup):
                    self._workspace.warn(replacement.MERGED)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            commit_typing(self._window)
            self._saver.retry()
            if not self._saver.unsaved.on_disk:
                self.bar.confirm_quit()
                event.ignore()
                return True
        return False

    def _poll_library(self) -> None:
        if self._window.isVisible():
            self._library.poll_changes()

    def _notify(self, words: str) -> None:
        notify(self._window, words)

    def _back_up(self) -> None:
        commit_typing(self._window)
        self.backup_scheduler.back_up()

    def _open_history(self) -> None:
        for chosen in self._roster.table.selected()[:1]:
            self.show_history(chosen.id, chosen.name)

    def _restore(self, backup: Backup) -> None:
        for dialog in self._window.findChildren(QDialog):  # the restore replaces the data that they show
            if dialog.isVisible() and not dialog.isModal():
                dialog.close()
        self.backup_scheduler.finish()
        set_aside_path = self._library.restore(backup)
        words = tr("Restored the backup of {}.").format(date_and_time(backup.taken.isoformat()))
        if set_aside_path:
            words += " " + tr("The damaged file is kept as {}.").format(set_aside_path)
        self._notify(words)
