"""The roster's table model. It does its own sorting and filtering, since Qt's proxy model is too slow."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from rolecall.library import roster
from rolecall.library.library import Library
from rolecall.library.storage.errors import LibraryError
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import KINDS, STATES
from rolecall.text import fold, having, search_words
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.text import tooltip, tr

NAME, PLAYER, KIND, HEALTH = range(4)
_KIND_RANK = {kind: rank for rank, kind in enumerate(KINDS)}
_KEYS: dict[int, Callable[[RosterRow], Any]] = {
    NAME: attrgetter("sort_name"),
    PLAYER: lambda row: fold(row.player),
    KIND: lambda row: (row.state != "active", _KIND_RANK[row.kind]),
    HEALTH: lambda row: row.health.share,
}


class RosterModel(QAbstractTableModel):
    """Holds a campaign's rows, sorted, in `everyone`, and those that match the search in `rows`.

    The search finds notes too. Those are not read until something is searched for.
    """

    def __init__(self, library: Library, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[RosterRow] = []  # those that match the search
        self.everyone: list[RosterRow] = []  # sorted
        self._by_id: dict[str, RosterRow] = {}  # filled at the first edit
        self._library = library
        self._words: list[tuple[str, ...]] = []
        self._texts: dict[str, str] = {}  # by id, all that finds a character
        self._column, self._descending = KIND, False

    def load(self, rows: Iterable[RosterRow]) -> None:
        """Replaces every row."""
        self.everyone, self._by_id, self._texts = list(rows), {}, {}
        self._sort_and_filter()

    def update(self, ids: Collection[str], rows: list[RosterRow]) -> None:
        """Replaces the rows of the characters in `ids` with `rows`. Any that `rows` lacks is removed."""
        if not (len(ids) == len(rows) == 1 and self._replace(rows[0])):
            self.load([row for row in self.everyone if row.id not in ids] + rows)

    def _replace(self, new: RosterRow) -> bool:
        """Updates one row in place. Returns False if the row is new, or must move, appear or disappear."""
        self._by_id = self._by_id or {row.id: row for row in self.everyone}
        old, key = self._by_id.get(new.id), _KEYS[self._column]
        if old is None or (key(old), old.sort_name) != (key(new), new.sort_name):
            return False
        shown = bool(self._matching([old]))
        if self._texts:
            self._texts |= self._read_texts([new])
        if bool(self._matching([new])) != shown:
            return False
        self._by_id[new.id] = self.everyone[self._index_of(self.everyone, old)] = new
        if shown:
            self.rows[place := self._index_of(self.rows, old)] = new
            self.dataChanged.emit(self.index(place, NAME), self.index(place, HEALTH))
        return True

    def _matching(self, rows: list[RosterRow]) -> list[RosterRow]:
        """Returns those of the rows that have every word of the search."""
        texts = self._texts
        for spellings in self._words:
            rows = having(spellings, rows, lambda row: texts.get(row.id, row.search_text))
        return rows

    def _read_texts(self, rows: list[RosterRow]) -> dict[str, str]:
        return roster.search_texts(self._library, [row.id for row in rows])

    def _index_of(self, rows: list[RosterRow], wanted: RosterRow) -> int:
        """Finds a row in a sorted list by binary search."""
        key = _KEYS[self._column]

        def is_reached(row: RosterRow) -> bool:
            if key(row) == key(wanted):
                return row.sort_name >= wanted.sort_name
            return bool(key(row) > key(wanted)) != self._descending

        return rows.index(wanted, bisect_left(rows, True, key=is_reached))

    def search(self, text: str) -> None:
        """Shows only the rows that contain every word of `text`."""
        self._words = search_words(text)
        self._filter()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self._sort_and_filter()

    def _sort_and_filter(self) -> None:
        if self._column != NAME:
            self.everyone.sort(key=_KEYS[NAME])
        self.everyone.sort(key=_KEYS[self._column], reverse=self._descending)
        self._filter()

    def _filter(self) -> None:
        if self._words and not self._texts:
            with suppress(LibraryError):  # the rows' own texts serve until the next keystroke tries again
                self._texts = self._read_texts(self.everyone)
        rows = self._matching(list(self.everyone))
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_KEYS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return (tr("Name"), tr("Player"), tr("Kind"), tr("Health"))[section]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            row = self.rows[index.row()]
            kind = {"pc": tr("PC"), "npc": tr("NPC"), "foe": tr("Foe")}[row.kind]
            kind_or_state = kind if row.state == "active" else tr(STATES[row.state])
            return (row.name, row.player, kind_or_state, row.health.text)[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            row = self.rows[index.row()]
            return tooltip("\n".join(filter(None, (row.name, row.headline, ", ".join(row.tags)))))
        return None
