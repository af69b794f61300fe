"""The dialog for a custom entry, which is stored on one sheet and not in any pack."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import validated
from rolecall.gamekit.game import AnyGame
from rolecall.games.registry import SHIPPED
from rolecall.packs.entries import Entry, find
from rolecall.packs.layers import Pack
from rolecall.packs.schema import blank, entry_type
from rolecall.structs import replace
from rolecall_gui.packs.entry_form import EntryForm
from rolecall_gui.widgets.controls import DropDown
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Scroller, headed
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import tr


def _tables(game: AnyGame) -> dict[type[Entry], str]:
    return {entry_type(game.content_type, table): table for table in game.schema.tables}


def can_customise(game: AnyGame, entries: Sequence[Entry]) -> bool:
    """Returns whether a CustomDialog can make another of these entries."""
    return bool(entries) and type(entries[0]) in _tables(game)


class CustomDialog(Form):
    """Edits a new entry, starting blank or from a copy of one of `entries`, and passes it to `submit`."""

    def __init__(
        self, parent: QWidget, game: AnyGame, entries: Sequence[Entry], submit: Callable[[Any], object]
    ) -> None:
        self._game, self._entries, self._take = game, entries, submit
        starts: list[tuple[Entry, str]] = []
        for kind in dict.fromkeys(map(type, entries)):
            table = _tables(game)[kind]
            starts.append(
                (
                    blank(kind, game.schema, ""),
                    tr("A blank one ({})").format(game.schema.tables[table].lower()),
                )
            )
        self._starts = starts + [(entry, entry.name) for entry in entries]
        self.start = DropDown(
            tr("Start from"), {place: title for place, (_, title) in enumerate(self._starts)}
        )
        self._area = Scroller(QWidget())
        super().__init__(
            parent,
            tr("Make your own"),
            tr("Use it"),
            self._use,
            headed(tr("Start from"), self.start),
            (self._area, 1),
        )
        self.start.changed.connect(self._restart)
        resize_for_text(self, 780, 620)
        self._restart()

    def draft(self) -> tuple[Entry, Entry]:
        """Returns the entry that was started from, and what has been made of it."""
        return self._starts[self.start.value][0], self.form.entry

    def show_draft(self, draft: tuple[Entry, Entry]) -> None:
        (start, made), starts = draft, [entry for entry, _ in self._starts]
        blank_one = [type(each) for each in starts].index(type(made))
        self.start.show_value(starts.index(start) if start in starts else blank_one)
        self._restart()
        self._show(made)

    def _restart(self) -> None:
        entry = self._starts[self.start.value][0]
        self._table = _tables(self._game)[type(entry)]
        self.form = EntryForm(self._game.schema, type(entry), self._show)
        self._area.setWidget(self.form)
        self._show(
            replace(entry, name=tr("My {}").format(entry.name or tr("own")), aliases=(), stand_in=False)
        )
        self.form.controls["name"].setFocus()
        self.form.controls["name"].selectAll()

    def _show(self, entry: Entry) -> None:
        self.form.show_entry(entry, self._game.shipped)

    def _use(self) -> None:
        commit_typing(self)
        entry = self.form.entry
        if self.form.problem.isVisible():
            raise RolecallError(self.form.problem.text())
        if find(self._entries, entry.name):
            raise RolecallError(tr("There is already a {}. Give yours another name.").format(entry.name))
        validated(
            SHIPPED.with_game(self._game),
            Pack(
                name=entry.name,
                game=self._game.id,
                content=self._game.content_type(**{self._table: (entry,)}),
            ),
        )
        self._take(entry)
