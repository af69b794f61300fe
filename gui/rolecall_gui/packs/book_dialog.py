"""Previews what a workbook would do to a pack, before it is imported."""

from PySide6.QtWidgets import QWidget

from rolecall.exchange.pack_workbook import PackBook, added
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.transfer.pack_merging import compared, merged
from rolecall.packs.layers import Pack, layered
from rolecall.packs.schema import Rows
from rolecall.text import fold
from rolecall_gui.packs.merge_dialog import DifferencePicker, StorePack
from rolecall_gui.packs.nested import text_table
from rolecall_gui.packs.problem_list import ProblemList
from rolecall_gui.widgets.controls import DropDown, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, headed
from rolecall_gui.widgets.text import tr


class BookDialog(Form):
    """Reads a workbook as a copy of one of `targets`, which are keyed by title, and passes that to `submit`.

    Where the workbook would change or remove what the pack holds, the user picks.
    """

    def __init__(
        self,
        parent: QWidget,
        catalogue: Catalogue,
        book: PackBook,
        targets: dict[str, Pack],
        submit: StorePack,
    ) -> None:
        self._catalogue = catalogue
        self._book, self._targets = book, targets
        self.into = DropDown(tr("Into"), {title: title for title in targets})
        self.changes = text_table(
            tr("What would change"), [tr("List"), tr("New"), tr("Changed"), tr("Removed")]
        )
        self._unchanged = label(look="muted")
        self.picker = DifferencePicker()
        self.problems = ProblemList(self._read)
        super().__init__(
            parent,
            tr("Import a workbook"),
            tr("Import"),
            lambda: submit(self._addition.pack, self.picker.taken),
            headed(tr("Into"), self.into),
            Card(tr("What would change"), self.changes, self._unchanged),
            (self.picker, 3),
            (self.problems, 1),
            None,
        )
        self.into.changed.connect(self._read)
        self.picker.changed.connect(self._show_changes)
        resize_for_text(self, 760, 600)
        self._read()

    def _read(self) -> None:
        before = self._targets[self.into.value]
        self._addition = added(self._catalogue, self._book, before, self.problems.add_unknown.isChecked())
        found = compared(self._catalogue, before, self._addition.pack)
        is_contested = any(each.effect != "addition" for each in found)
        self.picker.show_differences(found if is_contested else ())
        self.picker.setVisible(is_contested)
        self._show_changes()
        self.problems.show_addition(self._addition)
        self.confirm.setEnabled(self._addition.is_usable)

    def _show_changes(self) -> None:
        before = self._targets[self.into.value]
        changes = _changes(self._catalogue, before, merged(before, self._addition.pack, self.picker.taken))
        self.changes.show_records([tuple(each) for each in changes])
        self.changes.setVisible(bool(changes))
        show_text(self._unchanged, "" if changes else tr("Nothing."))


def _changes(catalogue: Catalogue, before: Pack, after: Pack) -> Rows:
    """Returns the title of each list that differs, and how many entries are new, changed and gone."""
    game, rows = catalogue[before.game], []
    contents = [layered(game.shipped, [pack]) for pack in (before, after)]
    for table, title in game.schema.tables.items():
        old, new = ({fold(each.name): each for each in getattr(content, table)} for content in contents)
        counts = (
            len(new.keys() - old.keys()),
            sum(old.get(key, each) != each for key, each in new.items()),
            len(old.keys() - new.keys()),
        )
        if any(counts):
            rows.append([title, *(str(count or "–") for count in counts)])
    return rows
