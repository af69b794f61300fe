"""One pack's lists, their entries, and the form for the selected one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import problems
from rolecall.gamekit.catalogue import Catalogue
from rolecall.packs.entries import Entry as PackEntry
from rolecall.packs.layers import Pack, layered, overlaid, with_changes
from rolecall.packs.schema import blank, entry_type
from rolecall.structs import replace
from rolecall.text import fold, matches, unused_name
from rolecall_gui.packs.entry_form import EntryForm
from rolecall_gui.packs.paste import PasteDialog
from rolecall_gui.widgets.controls import button, check, label, search_field, show_text, without_double_click
from rolecall_gui.widgets.layout import Scroller, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


class EntriesPane(QWidget):
    """Lists and edits a pack's entries, one table at a time.

    The shipped entries are listed after the pack's own. Editing one adds the edited copy to the pack.
    """

    def __init__(self, catalogue: Catalogue, edit: Callable[[str, Callable[[Pack], Pack]], object]) -> None:
        super().__init__()
        self._catalogue = catalogue
        self._edit = edit
        self._pack: Pack
        self._locked = True
        self._built: tuple[str, str] | None = None
        self.tables, self.list = (
            Picker(tr("Lists"), lines=1, look=""),
            Picker(tr("Entries"), empty=tr("Nothing here.")),
        )
        self.search = search_field(tr("Search"))
        self.tables.changed.connect(self._table_changed)
        self.search.textChanged.connect(self._refresh)
        self.list.changed.connect(self._show_entry)
        self.replaces = check(tr("Hide the shipped entries"), self._toggle_replaces)
        self.remove = without_double_click(button(tr("Remove"), self._remove))
        self._tools = holder(
            column(
                row(button(tr("New"), self._new), button(tr("Copy"), self._copy), self.remove, gap=4),
                button(tr("Paste from a spreadsheet…"), self._paste),
                self.replaces,
                gap=4,
            )
        )
        self.origin, self.problems = label(look="muted", wrap=True), label(look="notice", wrap=True)
        self._area = Scroller(QWidget())
        entries = holder(column(self.search, (self.list, 1), self._tools))
        self.tables.setFixedWidth(min(scaled(180), 230))
        entries.setFixedWidth(min(scaled(270), 340))
        self.setLayout(
            row(self.tables, entries, (column(self.problems, self.origin, (self._area, 1)), 1), gap=14)
        )

    def show_pack(self, pack: Pack, locked: bool) -> None:
        """Shows the pack, which is read-only if `locked`."""
        self._pack, self._locked = pack, locked
        self._tools.setEnabled(not locked)
        self._refresh()

    @property
    def _table(self) -> str:
        return str(self.tables.value)

    def _table_changed(self) -> None:
        self.search.clear()
        self._refresh()

    def _is_own(self, name: str) -> bool:
        return any(entry.name == name for entry in self._pack.entries(self._table))

    def _refresh(self, *_: object, select: str | None = None) -> None:
        pack, game = self._pack, self._catalogue[self._pack.game]
        self._content, found = layered(game.shipped, [pack]), problems(self._catalogue, pack)
        counts = {
            key: "⚠" if any(p.table == key for p in found) else str(len(pack.entries(key)) or "")
            for key in game.schema.tables
        }
        self.tables.offer(
            [PickerItem(key, title, aside=counts[key]) for key, title in game.schema.tables.items()]
        )
        self._entries = {entry.name: entry for entry in getattr(self._content, self._table)}
        shown = [entry for entry in self._entries.values() if matches(self.search.text(), entry.search_text)]
        rows = []
        for entry in sorted(shown, key=lambda entry: not self._is_own(entry.name)):
            whose = tr("Yours") if self._is_own(entry.name) else tr("Shipped")
            detail = " · ".join(
                filter(None, (whose, tr("stand-in") if entry.stand_in else "", game.schema.brief(entry)))
            )
            flawed = any((each.table, each.entry) == (self._table, entry.name) for each in found)
            rows.append(
                PickerItem(
                    entry.name,
                    entry.name,
                    detail,
                    "⚠" if flawed else "",
                    dim=not (self._locked or self._is_own(entry.name)),
                )
            )
        self.list.offer(rows, select)
        self.replaces.setChecked(self._table in pack.replaces)
        here = sorted(found, key=lambda each: each.table != self._table)
        show_text(self.problems, "\n".join(f"{each.entry}: {each.message}" for each in here[:4]))
        self._show_entry()

    def _show_entry(self) -> None:
        entry, game = self._entries.get(self.list.value), self._catalogue[self._pack.game]
        if self._built != (game.id, self._table):
            self._built = game.id, self._table
            kind, grid = entry_type(game.content_type, self._table), game.schema.grids.get(self._table)
            self.form = EntryForm(game.schema, kind, self._commit, grid)
            self._area.takeWidget().deleteLater()
            self._area.setWidget(self.form)
        self.form.setVisible(entry is not None)
        self.form.setEnabled(not self._locked)
        self.remove.setEnabled(entry is not None and self._is_own(entry.name))
        if entry:
            self.form.show_entry(entry, self._content)
        shipped_note = (
            tr("This one is shipped. Your first edit puts a copy in your pack.")
            if entry and not self._is_own(entry.name)
            else ""
        )
        show_text(
            self.origin,
            tr("Shipped packs are read-only. Make a new pack to lay your changes over this one.")
            if self._locked
            else shipped_note,
        )

    def _store(self, label: str, entries: list[PackEntry], without: str | None = None) -> None:
        """Saves `entries` to the current table, replacing or removing the entry named `without`."""
        table = self._table

        def change(pack: Pack) -> Pack:
            held = [entries[0] if entries and old.name == without else old for old in pack.entries(table)]
            return pack.with_entries(
                table, overlaid((old for old in held if entries or old.name != without), entries)
            )

        self._edit(label, change)
        if entries and not matches(self.search.text(), entries[0].search_text):
            self.search.clear()
        self._refresh(select=entries[0].name if entries else None)

    def _commit(self, entry: Any) -> None:
        old = self.form.entry
        if fold(entry.name) != fold(old.name) and fold(entry.name) in map(fold, self._entries):
            raise RolecallError(tr("There is already a {}.").format(entry.name))
        self._store(tr("Edit {}").format(old.name), [entry], without=old.name)

    def _add(self, entry: PackEntry) -> None:
        with reporting(self):
            self._store(tr("Add {}").format(entry.name), [entry])
            self.form.controls["name"].setFocus()
            self.form.controls["name"].selectAll()

    def _new(self) -> None:
        game = self._catalogue[self._pack.game]
        self._add(
            blank(
                entry_type(game.content_type, self._table),
                game.schema,
                unused_name(tr("New entry"), self._entries),
            )
        )

    def _copy(self) -> None:
        if entry := self._entries.get(self.list.value):
            self._add(replace(entry, name=unused_name(entry.name, self._entries), aliases=()))

    def _remove(self) -> None:
        with reporting(self):
            self._store(tr("Remove {}").format(self.list.value), [], without=self.list.value)

    def _toggle_replaces(self) -> None:
        others = tuple(each for each in self._pack.replaces if each != self._table)
        tables = (*others, self._table) if self.replaces.isChecked() else others
        with reporting(self):
            self._edit(tr("Hide or show the shipped entries"), lambda pack: replace(pack, replaces=tables))

    def _paste(self) -> None:
        commit_typing(self)
        selected = self._entries.get(self.list.value)
        before = self._pack

        def store(after: Pack, first: str) -> None:
            self._edit(tr("Paste"), lambda pack: with_changes(pack, before, after))
            self.search.clear()
            self._refresh(select=first)

        PasteDialog(self.window(), self._catalogue[before.game], before, self._table, selected, store).open()
