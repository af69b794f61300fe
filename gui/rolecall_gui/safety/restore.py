"""Choosing a backup by its date and contents."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from rolecall import folders
from rolecall.errors import RolecallError
from rolecall.library.safety import backups, integrity
from rolecall.library.safety.backups import Backup
from rolecall.text import counted
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import button, label, show_text
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import date_and_time, tr

_NAMES_SHOWN = 40


class RestoreDialog(Dialog):
    """Lists a library's backups, and passes the chosen one to `restore`. Any `problem` is shown above."""

    keeps_draft = False

    def __init__(
        self, parent: QWidget, library: Path, restore: Callable[[Backup], object], problem: str = ""
    ) -> None:
        super().__init__(parent, tr("Restore from backup"))
        self._library, self._restore_backup = library, restore
        self.problem = label(look="notice", wrap=True)
        self.list = Picker(tr("Backups"), empty=tr("There are no backups of this library."))
        self.contents = ChangesView()
        self.contents.setAccessibleName(tr("Contents"))
        self.heading = label(self.windowTitle(), "subtitle")
        self._confirm = button(tr("Restore this backup"), self._restore, "primary")
        self._confirm.setEnabled(False)
        folder = button(tr("Show the folder"), self._show_folder, "link")
        self.buttons = row(folder, None, button(tr("Close"), self.reject), self._confirm)
        hint = tr("The whole library goes back to that moment. A copy of it as it is now is kept first.")
        self.setLayout(
            column(
                self.heading,
                self.problem,
                (row((self.list, 2), (self.contents, 3), gap=12), 1),
                label(hint, "muted", wrap=True),
                self.buttons,
                margin=18,
                gap=12,
            )
        )
        show_text(self.problem, problem)
        resize_for_text(self, 860, 520)
        found = backups.list_all(library)
        self.list.offer([_entry(each) for each in found], next((b for b in found if not b.flawed), None))
        folder.setEnabled(bool(found))
        self.list.changed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        if self.list.value is None:
            return
        try:
            parts = [(each.name, _summary(each)) for each in integrity.contents(self.list.value.path)]
        except RolecallError as error:
            self.contents.show_changes([(tr("This backup can't be used"), [str(error)])])
            self._confirm.setEnabled(False)
        else:
            self.contents.show_changes(parts or [(tr("No campaigns"), [])])
            self._confirm.setEnabled(True)

    def _restore(self) -> None:
        with reporting(self):
            self._restore_backup(self.list.value)
            self.accept()

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(folders.backups(self._library)))


def _entry(backup: Backup) -> PickerItem:
    reason = {
        "requested": tr("Taken on request"),
        "upgrade": tr("Before an upgrade"),
        "restore": tr("Before a restore"),
        "import": tr("Before an import"),
        "replaced": tr("Before another program replaced the file"),
    }.get(backup.reason, tr("Automatic"))
    flaw = tr("Partly unreadable") if backup.flawed else ""
    return PickerItem(backup, date_and_time(backup.taken.isoformat()), reason, flaw)


def _summary(contents: integrity.CampaignContents) -> list[str]:
    names = contents.characters
    counts = counted(len(names), tr("character")) + ", " + counted(contents.fights, tr("fight"))
    return [counts, ", ".join(names[:_NAMES_SHOWN]) + ("…" if len(names) > _NAMES_SHOWN else "")]
