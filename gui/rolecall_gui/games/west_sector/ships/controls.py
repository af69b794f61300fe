"""The controls that a ship's sheet shares with the form for a new ship."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.games.west_sector.sheet import MAX_LEVEL
from rolecall.games.west_sector.ships import sheet as limits
from rolecall.games.west_sector.ships.outline import retyped
from rolecall.games.west_sector.ships.sheet import POSTS, ShipEntry
from rolecall.games.west_sector.usage_dice import usage_die_choices
from rolecall_gui.widgets.controls import DropDown, Number
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.tables.columns import ChoiceColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr


def crew_table(
    commit: Callable[[str, Records], object], people: Callable[[], Iterable[str]], scrolls: bool = False
) -> RecordTable:
    """Returns a table of CrewMembers, which suggests the names of `people`."""
    columns = [
        TextColumn(tr("Name in the roster"), "name", write=retyped, bold=True, suggestions=people),
        ChoiceColumn(tr("Post"), "post", 130, choices=lambda: {post: tr(post) for post in POSTS}),
    ]
    return RecordTable(tr("Crew"), columns, commit, tr("Nobody is aboard."), scrolls=scrolls)


class ShipFigures(QWidget):
    """Edits a type's figures. `changed` carries the name of a ShipEntry's field and its new value."""

    changed = Signal(str, int)

    def __init__(self) -> None:
        super().__init__()
        self._dice = {
            "ship_die": DropDown(tr("Full Ship die"), usage_die_choices()),
            "shield_die": DropDown(tr("Full Shield die"), usage_die_choices(tr("None"))),
        }
        self._numbers = {
            "dex_modifier": Number(tr("DEX modifier"), -limits.MAX_DEX_MODIFIER, limits.MAX_DEX_MODIFIER),
            "seats": Number(tr("Gunner seats"), 0, limits.MAX_SEATS),
            "occupants": Number(tr("Occupants"), 1, limits.MAX_OCCUPANTS),
            "hd": Number(tr("Ship's HD"), 1, MAX_LEVEL),
            "attacks": Number(tr("Attacks"), 1, limits.MAX_ATTACKS),
        }
        for field, choice in self._dice.items():
            choice.changed.connect(lambda field=field, choice=choice: self.changed.emit(field, choice.value))
        for field, number in self._numbers.items():
            number.changed.connect(lambda value, field=field: self.changed.emit(field, value))
        self._cells = {
            field: holder(headed(each.accessibleName(), each))
            for field, each in (self._dice | self._numbers).items()
        }
        cells = [(each, 1) for each in self._cells.values()]
        self.setLayout(column(row(*cells[:2]), row(*cells[2:])))

    def show_entry(self, entry: ShipEntry) -> None:
        for field, control in (self._dice | self._numbers).items():
            control.show_value(getattr(entry, field))
        for field in ("seats", "occupants", "hd", "attacks"):
            self._cells[field].setVisible((field in ("hd", "attacks")) == bool(entry.hd))
