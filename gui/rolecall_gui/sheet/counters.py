"""The table of a character's own counters."""

from collections.abc import Callable
from functools import partial

from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.model import Character, Counter
from rolecall.structs import replace
from rolecall.text import fold
from rolecall_gui.games.sheet.host import EditCharacter
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import Card, fill
from rolecall_gui.widgets.tables.columns import BalanceColumn, ButtonColumn, NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr

_LIMIT = 999_999_999


def counters_table(
    commit: Callable[[str, Records], object], empty: str = "", removable: bool = True
) -> RecordTable:
    """Returns an editable table of counters, with buttons that step each one up and down."""

    def step(change: int, row: int) -> None:
        counter: Counter = table.records[row]
        value = min(counter.value + change, counter.most or _LIMIT)
        commit(
            tr("Edit counters"),
            (*table.records[:row], replace(counter, value=value), *table.records[row + 1 :]),
        )

    columns = [
        TextColumn(tr("Counter"), "name"),
        ButtonColumn("", lambda _: "−", 34, press=partial(step, -1)),
        BalanceColumn(tr("Now"), "value", 84, bold=True, low=-_LIMIT, high=lambda each: each.most or _LIMIT),
        ButtonColumn("", lambda _: "+", 34, press=partial(step, 1)),
        NumberColumn(
            tr("Out of"), "most", 84, shown=lambda each: str(each.most or ""), placeholder="–", high=_LIMIT
        ),
    ]
    table = RecordTable(
        tr("Counters"),
        columns,
        commit,
        empty or tr("Credits, spells a day, favours owed…"),
        removable=removable,
    )
    return table


class CountersCard(Card):
    """A character's counters. In play, none can be added or removed, and the card is hidden while empty."""

    def __init__(self, edit: EditCharacter) -> None:
        add = button(tr("Add a counter"), lambda: self.table.append(Counter(tr("Counter"))), "link")
        super().__init__(tr("Counters"), tools=(add,))
        self._edit, self._add = edit, add
        self._hidden: list[tuple[int, Counter]] = []
        self.table, self._in_play = (
            counters_table(self._commit),
            counters_table(self._commit, removable=False),
        )
        fill(self.body, self.table, self._in_play)

    def show_character(self, character: Character, played: AnyGame | None) -> None:
        """A game that is being `played` shows their money elsewhere."""
        money = fold(purses.CREDITS) if played and not played.party.currency else None
        self._hidden = [(place, e) for place, e in enumerate(character.counters) if fold(e.name) == money][:1]
        shown = [each for place, each in enumerate(character.counters) if (place, each) not in self._hidden]
        (self._in_play if played else self.table).show_records(shown)
        for each in (self.table, self._add, self._in_play):
            each.setVisible((each is self._in_play) == bool(played))
        self.setVisible(bool(shown) or not played)

    def _commit(self, words: str, rows: Records) -> None:
        counters = list(rows)
        for place, each in self._hidden:
            counters.insert(place, each)
        self._edit(tr("{}: ") + words, lambda old: replace(old, counters=tuple(counters)))
