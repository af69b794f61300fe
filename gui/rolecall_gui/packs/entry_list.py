"""Choosing from a pack's entries."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.gamekit.game import AnyGame
from rolecall.packs.entries import Entry as PackEntry
from rolecall.packs.entries import find
from rolecall.text import fold, matches
from rolecall_gui.widgets.controls import action, button, search_field
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.drafts import left_out_of_drafts
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tooltip, tr

Figures = Callable[[Any], str]  # an entry's key figures, in a few words


def listed_entry(entry: PackEntry, figures: str = "", dim: bool = False) -> PickerItem:
    """Returns the Picker item for a pack entry, with `figures` at its side."""
    about = [
        entry.name,
        figures,
        entry.text,
        tr("A stand-in: not the book's figures.") if entry.stand_in else "",
    ]
    return PickerItem(entry, entry.name, entry.text, figures, tooltip("\n".join(filter(None, about))), dim)


def _closeness(query: str, name: str) -> tuple[bool, bool]:
    """Returns a sort key that puts first the names that start with the query, then those with its words."""
    return not fold(name).startswith(fold(query)), not matches(query, fold(name))


class EntryList(QWidget):
    """A searchable list of pack entries.

    With `custom`, a search that names no entry also offers the new entry that `custom` makes from that name.
    """

    def __init__(
        self,
        name: str,
        entries: Sequence[PackEntry],
        figures: Figures,
        custom: Callable[[str], PackEntry] | None = None,
    ) -> None:
        super().__init__()
        self._entries, self._figures, self._custom = entries, figures, custom
        self.search = search_field(tr("Search, or name your own") if custom else tr("Search"))
        if not custom:
            left_out_of_drafts(self.search)
        self.list = Picker(name, empty=tr("Nothing matches."))
        self.search.textChanged.connect(self._refresh)
        self.search.take_enter(self.list.chosen.emit)
        action(self.search, "", self.list.setFocus, "Down", local=True)
        self.setLayout(column(self.search, (self.list, 1)))
        self.setFocusProxy(self.search)
        self._refresh()

    def offer(self, entries: Sequence[PackEntry]) -> None:
        """Lists these entries in place of the others. The selection stays if they are the same."""
        if list(entries) != list(self._entries):
            self._entries = entries
            self._refresh()

    def _refresh(self) -> None:
        query, known = self.search.value, find(self._entries, self.search.value)
        offered = [(entry, self._figures(entry)) for entry in self._entries]
        found = [
            listed_entry(*each)
            for each in offered
            if matches(query, f"{each[0].search_text} {fold(each[1])}")
        ]
        found.sort(key=lambda each: _closeness(query, each.text))
        if query and self._custom and not known:
            found.append(PickerItem(self._custom(query), query, tr("Your own"), dim=True))
        self.list.offer(found, known or (found[0].value if found else None))


def ask_entry(
    parent: QWidget,
    game: AnyGame,
    title: str,
    entries: Sequence[PackEntry],
    figures: Figures,
    submit: Callable[[Any], object],
    custom: Callable[[str], PackEntry] | None = None,
    verb: str = "",
) -> None:
    """Opens a dialog to choose one of `entries`, and passes it to `submit`.

    The user may make a custom one instead, unless choosing has a `verb` of its own.
    """
    from rolecall_gui.packs.custom import CustomDialog, can_customise

    catalogue = EntryList(title, entries, figures, custom)

    def take() -> None:
        if catalogue.list.value is None:
            raise RolecallError(tr("Pick something from the list."))
        submit(catalogue.list.value)

    def take_own(entry: PackEntry) -> None:
        submit(entry)
        form.accept()

    own = button(tr("Make your own…"), lambda: CustomDialog(form, game, entries, take_own).open(), "link")
    form = Form(parent, title, verb or tr("Choose"), take, (catalogue, 1), row(own, None))
    own.setVisible(not verb and can_customise(game, entries))
    catalogue.list.chosen.connect(form.confirm.click)
    resize_for_text(form, 560, 540)
    form.open()
    catalogue.setFocus()
