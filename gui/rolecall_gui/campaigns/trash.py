"""The trash."""

from PySide6.QtWidgets import QWidget

from rolecall.library import trash
from rolecall.library.library import Library
from rolecall_gui.widgets.controls import button, label, without_double_click
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import date_and_time, tr


class TrashDialog(Dialog):
    """Lists what has been deleted, and lets the user restore it or empty the trash."""

    keeps_draft = False

    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent, tr("Trash"))
        self._library = library
        self.list = Picker(
            tr("Deleted things"), empty=tr("Whatever you delete waits here, until you want it back.")
        )
        self.list.setSelectionMode(Picker.SelectionMode.ExtendedSelection)
        self.list.chosen.connect(self._restore)
        self._buttons = (
            button(tr("Empty the trash…"), self._confirm),
            without_double_click(button(tr("Restore"), self._restore, "primary")),
        )
        bottom = row(self._buttons[0], None, button(tr("Close"), self.reject), self._buttons[1])
        self.setLayout(column(label(tr("Trash"), "subtitle"), (self.list, 1), bottom, margin=18, gap=12))
        resize_for_text(self, 540, 440)
        self._refresh()

    def _refresh(self) -> None:
        kinds = {
            "campaign": tr("A campaign, with everything in it"),
            "character": tr("A character from {}"),
            "pack": tr("A rule pack"),
            "page": tr("A page from the journal of {}"),
            "fight": tr("A fight from {}"),
        }
        entries = [
            PickerItem(
                item, item.name, kinds[item.kind].format(item.campaign_name), date_and_time(item.trashed_at)
            )
            for item in trash.contents(self._library)
        ]
        self.list.offer(entries)
        for each in self._buttons:
            each.setEnabled(bool(entries))

    def _restore(self) -> None:
        if self.list.values:
            with reporting(self):
                trash.restore(self._library, self.list.values)
            self._refresh()

    def _confirm(self) -> None:
        warning = label(tr("You can undo this until you quit Rolecall. After that it is gone."), wrap=True)
        Form(self, tr("Empty the trash?"), tr("Empty the trash"), self._empty, warning).open()

    def _empty(self) -> None:
        trash.empty(self._library)
        self._refresh()
