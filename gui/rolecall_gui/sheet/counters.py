"""The table of a character's own counters."""

from collections.abc import Callable
from functools import partial

from rolecall.model import Counter
from rolecall.structs import replace
from rolecall_gui.widgets.tables.columns import BalanceColumn, ButtonColumn, NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr

_LIMIT = 999_999_999


def counters_table(commit: Callable[[str, Records], object], empty: str = "") -> RecordTable:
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
    table = RecordTable(tr("Counters"), columns, commit, empty or tr("Credits, spells a day, favours owed…"))
    return table
