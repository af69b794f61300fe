"""The parts of an outline that are `in_play`, with nothing that removes or rebuilds."""

import dataclasses
from collections.abc import Callable, Collection
from typing import Any

from rolecall.gamekit.outline.parts import Cell, Flag, Items, SheetPart, name_of
from rolecall.text import fold


def for_play(part: SheetPart[Any], acts: Callable[[], Collection[str]]) -> SheetPart[Any]:
    """Returns a part as it is shown in play. A list leaves out whatever has the folded name of an act."""
    if isinstance(part, Flag):
        return dataclasses.replace(part, when=lambda sheet: part.when(sheet) and part.value(sheet))
    if not isinstance(part, Items):
        return part

    def is_shown(item: object) -> bool:
        return part.is_second_view or fold(name_of(item)) not in acts()

    def read(sheet: object) -> list[Any]:
        return list(filter(is_shown, part.items(sheet)))

    def write(sheet: object, shown: tuple[Any, ...]) -> object:
        rows = iter(shown)
        return part.with_items(sheet, tuple(next(rows) if is_shown(e) else e for e in part.items(sheet)))

    def title(_: object, item: object) -> str:
        return part.title(item) if part.title and part.is_second_view else name_of(item)

    def about(sheet: object, item: object) -> str:
        return " · ".join(filter(None, part.about(sheet, item)))

    cells = (
        Cell[Any, Any]("", title, bold=True, detail=about),
        *(each for each in part.cells if each.in_play),
    )
    return dataclasses.replace(
        part, read=read, write=write, cells=cells, removable=False, when=lambda s: part.when(s) and read(s)
    )
