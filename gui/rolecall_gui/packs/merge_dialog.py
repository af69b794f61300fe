"""Previews how a pack from a file merges into the library's copy, and lets the user pick."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.transfer.pack_merging import PackDifference, compared
from rolecall.merge.changes import Path
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column
from rolecall_gui.widgets.tables.columns import CheckColumn, Column
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tooltip, tr

# Takes the file's pack, and whether each of its differences is taken.
StorePack = Callable[[Pack, Mapping[Path, bool]], object]


class DifferencePicker(QWidget):
    """The differences between two copies of a pack, each with a tick. `changed` fires when a tick does."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        columns = [
            CheckColumn(tr("Take"), "taken", 50, shown=lambda each: tr("Yes") if each.taken else tr("No")),
            Column(
                tr("Difference"),
                "words",
                detail=lambda each: each.values,
                tooltip=lambda each: tooltip(f"{each.words}\n{each.values}".strip()),
            ),
            Column(tr("Result"), _result, 110),
        ]
        self.table = RecordTable(tr("Differences"), columns, self._pick, removable=False, scrolls=True)
        self._take_changes = button(tr("Take every changed entry"), self._take_every_change, "link")
        card = Card(tr("How the file differs from your pack"), (self.table, 1), tools=(self._take_changes,))
        self.setLayout(column(card))

    @property
    def taken(self) -> dict[Path, bool]:
        """Whether each difference is ticked."""
        return {each.path: each.taken for each in self.table.records}

    def show_differences(self, found: Sequence[PackDifference]) -> None:
        """Lists the differences. One that was listed already keeps its tick."""
        taken = self.taken
        self.table.show_records([replace(each, taken=taken.get(each.path, each.taken)) for each in found])
        self._take_changes.setVisible(any(each.effect == "change" for each in found))

    def draft(self) -> Any:
        return {each.words: each.taken for each in self.table.records}

    def show_draft(self, draft: Any) -> None:
        self._pick("", tuple(replace(e, taken=draft.get(e.words, e.taken)) for e in self.table.records))

    def _take_every_change(self) -> None:
        self._pick("", tuple(replace(e, taken=e.taken or e.effect == "change") for e in self.table.records))

    def _pick(self, _: str, found: Records) -> None:
        self.table.show_records(found)
        self.changed.emit()


def _result(difference: PackDifference) -> str:
    if difference.taken:
        return {"addition": tr("Added"), "change": tr("Changed"), "removal": tr("Removed")}[difference.effect]
    return tr("Left out") if difference.effect == "addition" else tr("Yours is kept")


class MergeDialog(Form):
    """Asks which of a file's differences from the library's pack to take, and passes those to `store`."""

    def __init__(
        self, parent: QWidget, catalogue: Catalogue, mine: Pack, theirs: Pack, store: StorePack
    ) -> None:
        self.picker = DifferencePicker()
        self.picker.show_differences(compared(catalogue, mine, theirs))
        lead = tr("You have this pack already. Your own entries stay as they are, unless you tick them.")
        super().__init__(
            parent,
            tr("Import {} again").format(mine.name),
            tr("Import"),
            lambda: store(theirs, self.picker.taken),
            label(lead, "muted", wrap=True),
            (self.picker, 1),
        )
        resize_for_text(self, 760, 520)
