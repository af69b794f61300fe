"""A chart or a list, pasted from a spreadsheet or loaded from a file, with a preview."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from rolecall.exchange.reading.text_tables import pasted_rows
from rolecall.exchange.tabular import joined_rows, read_rows
from rolecall.gamekit.game import AnyGame
from rolecall.library.transfer.sources import file_bytes
from rolecall.packs.additions import Addition, checked
from rolecall.packs.cells import summary
from rolecall.packs.entries import Entry
from rolecall.packs.layers import Pack, layered, overlaid
from rolecall.packs.schema import Rows
from rolecall.packs.tables import read_table
from rolecall_gui.packs.nested import text_table
from rolecall_gui.packs.problem_list import ProblemList
from rolecall_gui.widgets.controls import button, label, text_area
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, Scroller, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.text import tr


class PasteDialog(Form):
    """Reads pasted cells as entries of one pack table, previews them, and adds them.

    `store` gets the pack with the entries in it, and the name of the first.
    """

    def __init__(
        self,
        parent: QWidget,
        game: AnyGame,
        pack: Pack,
        table: str,
        selected: Entry | None,
        store: Callable[[Pack, str], object],
    ) -> None:
        self._pack, self._table, self._selected, self._game = pack, table, selected, game
        self._store = store
        self._entries: list[Entry] = []
        self._addition: Addition | None = None
        self.text = text_area(
            tr("Pasted cells"), tr("Copy the cells, headings included, and paste them here.")
        )
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.problems, self._preview = ProblemList(self._read), Scroller(QWidget())
        self.problems.setMaximumHeight(scaled(120))
        self.preview = Card(tr("Preview"), (self._preview, 1))
        grid = table in self._game.schema.grids
        lead = (
            tr("Scores down the side, skills along the top.")
            if grid
            else tr("One entry a row, under headings such as Name.")
        )
        top = row((label(lead, "muted", wrap=True), 1), button(tr("Load a file…"), self._load))
        title = tr("Paste into {}").format(self._game.schema.tables[table].lower())
        super().__init__(
            parent,
            title,
            tr("Add to the pack"),
            self._add,
            top,
            (self.text, 3),
            self.problems,
            (self.preview, 5),
        )
        self.subject = f"{pack.id}/{selected.name if selected and grid else ''}"
        resize_for_text(self, 860, 660)
        self.text.textChanged.connect(self._read)
        copied = QApplication.clipboard().text()
        self.text.setPlainText(copied if "\n" in copied.strip() else "")
        self._read()
        self.text.setFocus()

    def _load(self) -> None:
        kinds = tr("Tables (*.csv *.tsv *.txt *.xlsx)")
        if path := files.ask_one(self, tr("Load a chart"), kinds):
            with reporting(self):
                rows = read_rows(path.name, file_bytes(path))
                self.text.setPlainText(joined_rows(rows))

    def _read(self) -> None:
        text, shown, game, table = self.text.toPlainText(), QWidget(), self._game, self._table
        self._entries, self._addition = [], None
        if text.strip():
            content = layered(game.shipped, [self._pack])
            reading = read_table(game.schema, table, pasted_rows(text), content, self._selected)
            pack = self._pack.with_entries(table, overlaid(self._pack.entries(table), reading.entries))
            add_unknown = self.problems.add_unknown.isChecked()
            self._entries = reading.entries
            self._addition = checked(game.schema, game.shipped, pack, [("", table, reading)], add_unknown)
            shown = holder(column(*self._preview_tables(getattr(content, table)), None))
        self._preview.setWidget(shown)
        self.problems.show_addition(self._addition)
        self.confirm.setEnabled(bool(self._entries and self._addition and self._addition.is_usable))

    def _preview_tables(self, known: Sequence[Entry]) -> Iterator[QWidget]:
        """Yields a table of the entries that were read, or one for each chart."""
        schema, names = self._game.schema, {entry.name for entry in known}
        previews: list[Rows]
        if grid := schema.grids.get(self._table):
            previews = [grid.cells(entry) for entry in self._entries]
        else:
            rows = (
                [e.name, tr("Replaces") if e.name in names else tr("New"), self._figures(e)]
                for e in self._entries
            )
            previews = [[[tr("Name"), "", tr("As it was read")], *rows]]
        for headings, *cells in previews:
            widths = () if grid else (150, 90, 0)
            table = text_table(tr("Preview"), list(headings), widths=widths)
            table.show_records([tuple(each) for each in cells])
            yield table

    def _figures(self, entry: Entry) -> str:
        return summary(entry, self._game.schema, self._game.shipped)

    def _add(self) -> None:
        if self._addition:
            self._store(self._addition.pack, self._entries[0].name)
