"""The party table's model. It reads a member's sheets only when their row is first looked at."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.party.party_actions import PartyRoll
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import Character, Chip, Health
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.text import tooltip, tr

Role = Qt.ItemDataRole
ColumnKind = Literal["name", "test", "health", "figure", "figures", "money", "level", "conditions"]
_READ_AHEAD = 24  # rows, which is about a screenful
_WIDEST_NUMBER = 9  # digits: a wider column holds words


@dataclass(frozen=True)
class PartyColumn:
    """One column of the table. Its `digits` are its least width."""

    kind: ColumnKind
    title: str
    digits: int

    @property
    def align(self) -> Qt.AlignmentFlag:
        is_number = self.kind == "money" or (self.kind == "figure" and self.digits <= _WIDEST_NUMBER)
        return painting.RIGHT if is_number else painting.LEFT


@dataclass(frozen=True)
class PartyRow:
    """What the table shows of one sheet. The defaults stand for a sheet that can't be read."""

    headline: str = ""
    health: Health = Health(0, 0, "")  # noqa: RUF009 (it is frozen)
    cells: dict[str, str] = field(default_factory=dict)
    figures: str = ""
    money: int | None = None
    can_level: bool = False
    chips: Sequence[Chip] = ()

    @classmethod
    def of(cls, who: Character, game: AnyGame) -> "PartyRow":
        sheet, rules = who.sheets[game.id], game.party
        return cls(
            game.headline(sheet),
            game.health(sheet),
            {each.title: words for each, words in game.outline.glances(sheet) if each.digits},
            " · ".join(game.outline.summary(sheet)),
            purses.money(who, game),
            rules.can_level(sheet),
            rules.conditions(sheet),
        )


def _columns(games: Sequence[AnyGame], tested: bool) -> list[PartyColumn]:
    """Returns the columns for a table of these games. Several games have no figures in common."""
    figures = [PartyColumn("figures", tr("Figures"), 36)]
    if len(games) == 1:
        figures = [PartyColumn("figure", *each) for each in games[0].outline.columns.items()]
    currencies = {purses.currency(game) for game in games}
    money = (currencies.pop(), 7) if len(currencies) == 1 else (tr("Money"), 15)
    return [
        PartyColumn("name", tr("Name"), 28),
        *([PartyColumn("test", tr("Test"), 16)] if tested else []),
        PartyColumn("health", tr("Health"), 10),
        *figures,
        PartyColumn("money", *money),
        *(
            [PartyColumn("level", tr("Next level"), 13)]
            if any(game.party.has_experience for game in games)
            else []
        ),
        PartyColumn("conditions", tr("Conditions"), 18),
    ]


class PartyModel(QAbstractTableModel):
    """Has a row for each sheet of each member. A tick belongs to the character, and starts on for a PC."""

    ticks_changed = Signal()

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self.people: list[RosterRow] = []
        self.games: Sequence[AnyGame] = ()
        self.rows: list[tuple[RosterRow, str]] = []  # with a game's id
        self.columns: list[PartyColumn] = []
        self.tested: dict[tuple[str, str], PartyRoll] = {}  # by the ids of the character and the game
        self._ticks: dict[str, bool] = {}
        self._members: dict[int, PartyRow] = {}  # by row

    def show_party(self, people: Sequence[RosterRow], games: Sequence[AnyGame]) -> None:
        """Shows the people's sheets for these games. If the rows are as before, the view keeps its place."""
        wanted = {game.id for game in games}
        rows = [(who, key) for who in people for key in who.games if key in wanted]
        same = (len(rows), games) == (len(self.rows), self.games) and all(
            old.id == new.id for (old, _), (new, _) in zip(self.rows, rows, strict=True)
        )
        if not same:
            self.beginResetModel()
            self.tested, self.columns = {}, _columns(games, tested=False)
        self.people = [who for who in people if not wanted.isdisjoint(who.games)]
        self.rows, self.games, self._members = rows, games, {}
        if same:
            self._repaint()
        else:
            self.endResetModel()
        self.ticks_changed.emit()

    def show_tests(self, results: Sequence[PartyRoll]) -> None:
        """Shows each result beside its name, in a column that is there only while there are any."""
        if results or self.tested:
            self.beginResetModel()
            self.tested = {(each.id, each.game): each for each in results}
            self.columns = _columns(self.games, bool(results))
            self.endResetModel()

    def is_ticked(self, who: RosterRow) -> bool:
        return self._ticks.get(who.id, who.kind == "pc")

    @property
    def ticked(self) -> list[RosterRow]:
        return list(filter(self.is_ticked, self.people))

    def tick(self, people: Sequence[RosterRow], on: bool) -> None:
        self._ticks |= {who.id: on for who in people}
        self._repaint()
        self.ticks_changed.emit()

    def member(self, row: int) -> PartyRow:
        """Returns a row's figures. This runs while painting, so a failed read is tried again next time."""
        if row not in self._members:
            start = row - row % _READ_AHEAD
            page = self.rows[start : start + _READ_AHEAD]
            with suppress(RolecallError):
                found = {
                    each.id: each for each in characters.get_many(self._library, [w.id for w, _ in page])
                }
                for place, (listed, key) in enumerate(page, start):
                    who = found.get(listed.id)
                    self._members[place] = (
                        PartyRow.of(who, self._library.games[key])
                        if who and key in who.sheets
                        else PartyRow()
                    )
        return self._members.get(row) or PartyRow()

    def result(self, row: int) -> PartyRoll | None:
        who, key = self.rows[row]
        return self.tested.get((who.id, key))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        return {Role.DisplayRole: column.title, Role.TextAlignmentRole: column.align}.get(Role(role))

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and self.columns[index.column()].kind == "money"
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), self.columns[index.column()]
        if role == Role.DisplayRole:
            return self._text(row, column)
        if role == Role.CheckStateRole and column.kind == "name":
            return Qt.CheckState.Checked if self.is_ticked(self.rows[row][0]) else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return tooltip(self._detail(row, column))
        return self._detail(row, column) if role == Role.AccessibleDescriptionRole else None

    def _text(self, row: int, column: PartyColumn) -> str:
        who, key = self.rows[row]
        if column.kind == "name":
            return who.name
        member, tested = self.member(row), self.result(row)
        match column.kind:
            case "test":
                return tested.result.verdict if tested else ""
            case "health":
                return member.health.text
            case "figure":
                return member.cells.get(column.title, "")
            case "figures":
                return member.figures
            case "money" if member.money is not None:
                unit = purses.currency(self._library.games[key])
                return f"{member.money:,}" if unit == column.title else f"{member.money:,} {unit}"
            case "level" if member.can_level:
                return tr("Can level up")
            case "conditions":
                return ", ".join(chip.text for chip in member.chips)
        return ""

    def _detail(self, row: int, column: PartyColumn) -> str:
        """Returns a cell's text in full, with whatever explains it."""
        lines = [self._text(row, column)]
        if column.kind == "name":
            lines += [self.member(row).headline, self.member(row).figures]
        elif column.kind == "money":
            lines.append(tr("Type 25 to set it, +25 to add, or -25 to take off."))
        elif column.kind == "test" and (tested := self.result(row)):
            for roll in tested.result.rolls:
                faces = ", ".join(str(die.face) for die in roll.dice)
                lines += [tr("{} rolled {}").format(tested.result.title, faces), roll.working]
        return "\n".join(filter(None, lines))

    def _repaint(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self.columns) - 1))
