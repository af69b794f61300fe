"""A character's, campaign's or page's earlier versions, each compared with the next or with the present."""

from PySide6.QtWidgets import QWidget

from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import history
from rolecall.library.library import Library
from rolecall.library.merging.records import kind_of
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import date_and_time, tr


class HistoryDialog(Dialog):
    """Lists a record's earlier versions, shows how each differs, and restores the chosen one."""

    keeps_draft = False

    def __init__(self, parent: QWidget, library: Library, record_id: str, name: str) -> None:
        versions = history.list_all(library, record_id)
        super().__init__(parent, tr("History of {}").format(name))
        self._library, self._versions = library, versions
        self.list = Picker(tr("Versions"), empty=tr("No earlier versions yet. One is kept at each change."))
        self.changes = ChangesView()
        self.changes.setAccessibleName(tr("Differences"))
        self._restore_button = button(tr("Restore this version"), self._restore, "primary")
        self._restore_button.setEnabled(False)
        hint = label(tr("Restoring keeps the present version in this list."), "muted")
        self.setLayout(
            column(
                label(self.windowTitle(), "subtitle", wrap=True),
                (row((self.list, 2), (self.changes, 3), gap=12), 1),
                row(hint, None, button(tr("Close"), self.reject), self._restore_button),
                margin=18,
                gap=12,
            )
        )
        resize_for_text(self, 860, 520)
        self.list.offer(
            [
                PickerItem(
                    place,
                    tr("Until {}").format(date_and_time(each.replaced_at)),
                    tr("Then: ") + each.replaced_by,
                )
                for place, each in enumerate(versions)
            ]
        )
        self.list.changed.connect(self._compare)
        self._compare()

    def _compare(self) -> None:
        if (place := self.list.value) is None:
            return
        with reporting(self):
            chosen = history.get(self._library, self._versions[place])
            present = history.present(self._library, self._versions[place])
            parts = [
                (
                    tr("Restoring it would change"),
                    _differences(self._library.games, present, history.as_restored(chosen, present)),
                )
            ]
            if chosen and place:  # after the newest comes the present, which is compared already
                following = history.get(self._library, self._versions[place - 1])
                parts.append((tr("What changed next"), _differences(self._library.games, chosen, following)))
            self.changes.show_changes(parts)
            self._restore_button.setEnabled(chosen is not None)

    def _restore(self) -> None:
        with reporting(self):
            history.restore(self._library, self._versions[self.list.value])
            self.accept()


def _differences(catalogue: Catalogue, old: history.Record | None, new: history.Record | None) -> list[str]:
    if old is None or new is None:
        return [tr("One of the two versions can't be read, so they can't be compared.")]
    if lines := kind_of(old).differences(catalogue, old, new):
        return lines
    return [tr("Nothing that shows.")]
