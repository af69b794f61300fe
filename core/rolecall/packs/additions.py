"""What a pack becomes when tables are added to it, with every problem traced back to its row."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rolecall.packs import validation
from rolecall.packs.layers import Pack, layered, overlaid
from rolecall.packs.schema import CellProblem, Schema, TableReading, blank, entry_type
from rolecall.structs import replace
from rolecall.text import fold, listed


class Addition(Struct, frozen=True):
    """A pack with tables added. `unknown` has the names in them that no list holds, such as new skills."""

    pack: Pack
    problems: list[CellProblem]
    unknown: list[str]

    @property
    def is_usable(self) -> bool:
        return not any(problem.fatal for problem in self.problems)


def checked(
    schema: Schema,
    shipped: Any,
    pack: Pack,
    sheets: Sequence[tuple[str, str, TableReading]],
    add_unknown: bool,
) -> Addition:
    """Checks a pack that already holds what was read, and adds unknown names to it if asked.

    Each of `sheets` is a title to report problems under, a table's name and its reading.
    """
    content = layered(shipped, [pack])
    entries = (entry for _, _, reading in sheets for entry in reading.entries)
    unknown = dict.fromkeys(
        pair for each in entries for pair in validation.unknown_names(schema, each, content)
    )
    for table, name in unknown if add_unknown else ():
        new = blank(entry_type(type(content), table), schema, name)
        pack = pack.with_entries(table, overlaid(pack.entries(table), [new]))
    found = []
    in_pack = validation.problems(schema, pack.content, layered(shipped, [pack]))
    for title, table, reading in sheets:
        own = list(reading.problems)
        is_whole = not any(each.fatal for each in own)  # a gap that a bad row left is not a second problem
        elsewhere = {
            name for _, other, read in sheets if other == table and read is not reading for name in read.rows
        }
        for each in in_pack:
            if each.table != table or not (is_whole or each.fatal or "known" in each.message):
                continue
            if row := reading.rows.get(fold(each.entry), 0):
                column = schema.rule(entry_type(type(content), table), each.field.partition(".")[0]).title
                own.append(
                    CellProblem(
                        row, each.entry if table in schema.grids else column, each.message, each.fatal
                    )
                )
            elif fold(each.entry) not in elsewhere:
                own.append(CellProblem(0, each.entry, each.message, each.fatal))
        if reading.ignored:
            message = f"These columns fit no field, and are left out: {listed(reading.ignored)}."
            own.append(CellProblem(0, "", message, fatal=False))
        found += [
            replace(each, sheet=title) for each in sorted(dict.fromkeys(own), key=lambda each: each.row)
        ]
    return Addition(pack, sorted(found, key=lambda each: not each.fatal), [name for _, name in unknown])
