"""The rule-pack editor's window."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rolecall.exchange.pack_file import read_pack, write_pack
from rolecall.exchange.pack_workbook import PackBook, read_book, write_book
from rolecall.exchange.workbooks import is_workbook
from rolecall.library import house_rules, packs
from rolecall.library.transfer import pack_merging
from rolecall.library.transfer.sources import file_bytes
from rolecall.merge import changes
from rolecall.model import Campaign, new_id
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from rolecall.text import unused_name
from rolecall_gui.packs.book_dialog import BookDialog
from rolecall_gui.packs.entries_pane import EntriesPane
from rolecall_gui.packs.merge_dialog import MergeDialog
from rolecall_gui.undo_actions import UndoActions
from rolecall_gui.widgets.controls import (
    DropDown,
    Field,
    action_button,
    button,
    check,
    without_double_click,
)
from rolecall_gui.widgets.dialogs import Dialog, Form, ask_text
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class PackEditor(Dialog):
    """Chooses a pack to edit, and creates, renames, imports, exports and deletes packs."""

    keeps_draft = False

    def __init__(
        self, parent: QWidget, workspace: Workspace, campaign: Campaign | None, game_id: str = ""
    ) -> None:
        super().__init__(parent, tr("Rule packs"))
        self._workspace, self._library, self._campaign = workspace, workspace.library, campaign
        self._packs: dict[str, Pack] = {}
        self.choice, self.entries = DropDown(tr("Pack")), EntriesPane(workspace.library.games, self._edit)
        self.choice.changed.connect(self._refresh)
        history = UndoActions(self, workspace)
        self.undo, self.redo = action_button(history.undo), action_button(history.redo)
        self._for_own = (
            button(tr("Rename…"), self._rename),
            button(tr("Export…"), self._export),
            without_double_click(button(tr("Delete"), self._delete)),
        )
        new, load = button(tr("New pack…"), self._new, "primary", "add"), button(tr("Import…"), self._import)
        book = button(
            tr("Export a workbook…"),
            self._export_book,
            hint=tr("Every list, shipped entries included, to overtype and import"),
        )
        top = row(
            (self.choice, 1),
            new,
            load,
            book,
            *self._for_own,
            self.undo,
            self.redo,
            button(tr("Close"), self.accept),
            gap=6,
        )
        self.setLayout(column(top, (self.entries, 1), margin=14, gap=14))
        workspace.restore_geometry(self, "packs", 1320, 720)
        workspace.changed.connect(self._library_changed)
        game_id = game_id or (campaign.games[0] if campaign else next(iter(workspace.library.games)))
        used = [
            pack.id
            for pack in packs.get_many(self._library, campaign.packs if campaign else ())
            if pack.game == game_id
        ]
        self._refresh(used[-1] if used else game_id)

    @property
    def pack(self) -> Pack:
        return self._packs[self.choice.value]

    def _library_changed(self) -> None:
        self._refresh()

    def _refresh(self, select: str | None = None) -> None:
        own = packs.list_all(self._library)
        shipped = [
            Pack(id=game.id, name=game.title, game=game.id, content=game.content_type())
            for game in self._library.games.values()
        ]
        self._packs = {pack.id: pack for pack in (*own, *shipped)}
        titles = {pack.id: f"{pack.name} ({self._library.games[pack.game].title})" for pack in own}
        self.choice.offer(titles | {pack.id: tr("{} (shipped)").format(pack.name) for pack in shipped})
        self.choice.show_value(select)
        self.entries.show_pack(self.pack, locked=self.pack.id in self._library.games)
        for each in self._for_own:
            each.setEnabled(self.pack.id not in self._library.games)

    def _edit(self, label: str, change: Callable[[Pack], Pack]) -> None:
        packs.edit(self._library, self.pack.id, f"{self.pack.name}: {label}", change)

    def _add(self, pack: Pack, use: bool) -> None:
        campaign = self._campaign if use and self._campaign and pack.game in self._campaign.games else None
        house_rules.add_pack(self._library, pack, campaign.id if campaign else None)
        self._refresh(pack.id)

    def _new(self) -> None:
        name, game = (
            Field(tr("Pack name")),
            DropDown(tr("Game"), self._library.games.titles),
        )
        game.show_value(self.pack.game)
        use = check(
            tr("Use it in {}").format(caption(self._campaign.name)) if self._campaign else "", checked=True
        )

        def create() -> None:
            self._add(
                Pack(
                    name=name.value, game=game.value, content=self._library.games[game.value].content_type()
                ),
                use.isChecked(),
            )

        Form(
            self,
            tr("New pack"),
            tr("Create"),
            create,
            headed(tr("Name"), name),
            headed(tr("Game"), game),
            use,
        ).open()
        use.setVisible(self._campaign is not None)
        name.setFocus()

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._edit(tr("Rename"), lambda pack: replace(pack, name=name))

        ask_text(self, tr("Rename the pack"), tr("Pack name"), tr("Rename"), rename, self.pack.name)

    def _delete(self) -> None:
        with reporting(self):
            packs.delete(self._library, self.pack)

    def _import(self) -> None:
        kinds = tr("Rule packs and workbooks (*.toml *.xlsx)")
        self.import_files(files.ask_open(self, tr("Import a pack"), kinds))

    def import_files(self, paths: Iterable[Path]) -> None:
        """Adds each new pack to the library. A pack that it has already, or a workbook, gets a preview."""
        for path in paths:
            with reporting(self):
                if is_workbook(data := file_bytes(path)):
                    self._import_book(read_book(self._library.games, path.name, data), path.stem)
                else:
                    self._import_pack(read_pack(self._library.games, path.name, data))

    def _import_pack(self, pack: Pack) -> None:
        mine = pack_merging.stored_copy(self._library, pack)
        if mine and mine.game != pack.game:  # two packs that only share an id
            self._store_imported(replace(pack, id=new_id()), {})
        elif mine and pack_merging.compared(self._library.games, mine, pack):
            MergeDialog(self, self._library.games, mine, pack, self._store_imported).open()
        else:
            self._store_imported(pack, {})

    def _store_imported(self, pack: Pack, taken: Mapping[changes.Path, bool]) -> None:
        before = self._packs.get(pack.id)
        pack_merging.store(self._library, pack, taken)
        self._refresh(pack.id)
        if before is None:
            words = tr("Imported {}. Tick it on a campaign's page to play with it.")
        else:
            words = tr("Nothing in {} has changed.") if self.pack == before else tr("Updated {}.")
        notify(self, words.format(self.pack.name))

    def _import_book(self, book: PackBook, name: str) -> None:
        """Offers a new pack, after the selected one if that is the user's own and for the same game."""
        game, current = self._library.games[book.game or self.pack.game], self.pack
        new = Pack(
            name=unused_name(name, (each.name for each in self._packs.values())),
            game=game.id,
            content=game.content_type(),
        )
        targets = (
            {current.name: current}
            if current.game == game.id and current.id not in self._library.games
            else {}
        )

        BookDialog(
            self,
            self._library.games,
            book,
            targets | {tr("A new pack, {}").format(new.name): new},
            self._store_imported,
        ).open()

    def _export_book(self) -> None:
        commit_typing(self)
        with reporting(self):
            files.save_as(self, self.pack.name, ".xlsx", lambda: write_book(self._library.games, self.pack))

    def _export(self) -> None:
        with reporting(self):
            data = write_pack(self._library.games, self.pack)
            files.save_as(self, self.pack.name, ".toml", lambda: data)
