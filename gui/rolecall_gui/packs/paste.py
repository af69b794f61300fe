"""A chart or a list, pasted from a spreadsheet or loaded from a file, with a preview."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit, QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import problems
from rolecall.exchange.tabular import read_rows, split_rows
from rolecall.games.registry import GAMES
from rolecall.library.transfer.sources import file_bytes
from rolecall.packs.cells import read_entries
from rolecall.packs.entries import Entry
from rolecall.packs.layers import Pack, layered, overlaid
from rolecall.packs.schema import Rows, entry_type
from rolecall.structs import replace
from rolecall.text import listed, one_line
from rolecall_gui.packs.nested import text_table
from rolecall_gui.widgets.controls import button, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, column, holder, row, scrolling
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class PasteDialog(Form):
    """Reads pasted cells as entries of one pack table, previews them, and passes them to `submit`."""

    def __init__(
        self,
        parent: QWidget,
        pack: Pack,
        table: str,
        selected: Entry | None,
        submit: Callable[[list[Entry]], object],
    ) -> None:
        self._pack, self._table, self._selected, self._game = pack, table, selected, GAMES[pack.game]
        self._entries: list[Entry] = []
        self.text = QPlainTextEdit(
            placeholderText=tr("Copy the cells, headings included, and paste them here.")
        )
        self.text.setAccessibleName(tr("Pasted cells"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.problem, self._preview = label(look="error", wrap=True), scrolling(QWidget())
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
            lambda: submit(self._entries),
            top,
            (self.text, 2),
            self.problem,
            (self.preview, 5),
        )
        self.resize(860, 660)
        self.text.textChanged.connect(self._read)
        copied = QApplication.clipboard().text()
        self.text.setPlainText(copied if "\n" in copied.strip() else "")
        self._read()
        self.text.setFocus()

    def _load(self) -> None:
        kinds = tr("Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)")
        if path := QFileDialog.getOpenFileName(self, tr("Load a chart"), "", kinds)[0]:
            with reporting(self):
                rows = read_rows(Path(path).name, file_bytes(Path(path)))
                self.text.setPlainText("\n".join("\t".join(map(one_line, cells)) for cells in rows))

    def _read(self) -> None:
        text, fatal, shown = self.text.toPlainText(), False, QWidget()
        self._entries, remarks = [], list[str]()
        try:
            if text.strip():
                cells, remarks = self._parse(split_rows(text))
                table = text_table(tr("Preview"), list(cells[0]))
                table.show_records([tuple(each) for each in cells[1:]])
                shown = holder(column(table, None))
                merged = self._pack.with_entries(
                    self._table, overlaid(self._pack.entries(self._table), self._entries)
                )
                found = [each for each in problems(merged) if each.table == self._table]
                fatal = any(each.fatal for each in found)
                remarks += [
                    f"{each.entry}: {each.message}" for each in sorted(found, key=lambda each: not each.fatal)
                ]
        except RolecallError as error:
            remarks = [str(error)]
        self._preview.setWidget(shown)
        show_text(self.problem, "\n".join(remarks[:4]))
        self.confirm.setEnabled(bool(self._entries) and not fatal)

    def _parse(self, rows: Rows) -> tuple[Rows, list[str]]:
        """Sets the entries, and returns the preview's cells and any remarks."""
        schema, content = self._game.schema, layered(self._game.shipped, [self._pack])
        known = getattr(content, self._table)
        if grid := schema.grids.get(self._table):
            target = grid.named(rows, content) or self._selected
            if target is None:
                raise RolecallError(tr("Put the score's name in the top left cell."))
            self._entries = [grid.read(replace(target, stand_in=False), rows, content)]
            return grid.cells(self._entries[0]), []
        kind = entry_type(self._game.content_type, self._table)
        self._entries, ignored = read_entries(schema, kind, rows, known, content, self._selected)
        names = {entry.name for entry in known}
        cells = [
            [e.name, tr("Replaces") if e.name in names else tr("New"), schema.brief(e), e.text]
            for e in self._entries
        ]
        remarks = (
            [tr("These columns fit no field, and are left out: {}.").format(listed(ignored))]
            if ignored
            else []
        )
        return [[tr("Name"), "", tr("Figures"), tr("Description")], *cells], remarks
