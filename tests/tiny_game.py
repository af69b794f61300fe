"""A game that has only a sheet, and no window code."""

from typing import Annotated

from msgspec import Struct

from rolecall.figures import Figure
from rolecall.gamekit.game import Game
from rolecall.gamekit.outline.groups import Group, Outline
from rolecall.gamekit.outline.parts import AddBlank, Amount, Cell, Figures, Flag, FreeText, Glance, Items
from rolecall.merge.fields import Listed, ListItem, Tally


class Find(ListItem, frozen=True):
    name: str
    count: Tally = 1


class Sheet(Struct, frozen=True):
    trade: str = ""
    grit: int = 1
    weary: bool = False
    finds: Annotated[tuple[Find, ...], Listed()] = ()


def nerve(sheet, name):
    return Figure.of("base", 4).plus("Grit", sheet.grit).plus("weary", -2 if sheet.weary else 0)


class Lanterns(Game):
    id, title, sheet_type = "lanterns", "Lanterns", Sheet
    outline = Outline(
        Group(
            "Delver",
            [
                FreeText("Trade", "trade", keyword="Trade"),
                Amount("Grit", "grit", high=9, glances=(Glance("Grit", 3, lambda sheet: str(sheet.grit)),)),
                Flag("Weary", "weary"),
                Figures("Nerve", names=lambda _: ["Nerve"], figure=nerve),
            ],
            weight=2,
        ),
        Group(
            "Finds",
            [
                Items(
                    "Finds",
                    "finds",
                    keyword="Find",
                    state=lambda _, each: f"×{each.count}",
                    cells=(Cell("Find", "name"), Cell("Count", "count", 50, kind=int)),
                    adding=(AddBlank("Add a find", lambda _: Find("Something")),),
                    empty="Nothing yet.",
                )
            ],
        ),
    )
