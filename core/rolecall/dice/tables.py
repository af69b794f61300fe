"""Random tables: their odds, and drawing from them."""

import re
from collections.abc import Callable

from msgspec import Struct

from rolecall.dice.rolling import Result, Roll, roll
from rolecall.dice.sources import Dice
from rolecall.dice.totals import sum_distribution
from rolecall.errors import RuleError
from rolecall.structs import replace

D66 = "d66"  # two d6, read as tens and units
MOST_DRAWS = 100  # in one result, with those that rows call for
_DEEPEST = 10  # tables that call on tables
_TWICE = re.compile(r"(?i)\broll (?:again )?twice\b")
_DIE = r"(?:[1-9][0-9]?[dD]|(?!d66\b)d)[1-9][0-9]{0,2}"
_NUMBER = r"(?:[1-9][0-9]{0,2},[0-9]{3}|[0-9]{1,5})"
_TERM = rf"(?: ?[-+xX×*] ?(?:{_DIE}|{_NUMBER})(?![0-9]))"
# Dice as prose has them: "d6", "2d6 x 10", "(1d4+1) × 1,000" or "100 + 2d6".
DICE_IN_TEXT = re.compile(
    rf"(?<![\w/#&])((?:(?<![-+.,]){_NUMBER} ?[+xX×*] ?)?"
    rf"(?:\({_DIE}{_TERM}{{0,3}}\)(?= ?[xX×*] ?[0-9]){_TERM}|{_DIE}){_TERM}{{0,3}})\b"
)
_CALLS = re.compile(rf"\[\[([^\[\]|]{{1,200}})(?:\|[^\[\]]*)?\]\]|{DICE_IN_TEXT.pattern}")


class TableRow(Struct, frozen=True):
    low: int
    high: int
    text: str


class RandomTable(Struct, frozen=True):
    """`dice` is such as "1d20", "2d6" or D66. `doubts` name any gap or overlap."""

    name: str
    dice: str
    rows: tuple[TableRow, ...]
    doubts: tuple[str, ...] = ()

    def row_at(self, total: int) -> TableRow | None:
        """A total past either end takes the row at that end."""
        total = min(max(total, min(row.low for row in self.rows)), max(row.high for row in self.rows))
        return next((row for row in self.rows if row.low <= total <= row.high), None)

    def odds(self, modifier: int = 0) -> dict[TableRow, float]:
        found = dict.fromkeys(self.rows, 0.0)
        for total, chance in totals_of(self.dice).items():
            if row := self.row_at(_modified(self.dice, total, modifier)):
                found[row] += chance
        return found


def totals_of(dice: str) -> dict[int, float]:
    """Returns the chance of each total of a table's dice."""
    if dice == D66:
        return {10 * tens + units: 1 / 36 for tens in range(1, 7) for units in range(1, 7)}
    count, sides = map(int, dice.split("d"))
    return sum_distribution([sides] * count)


def _modified(dice: str, total: int, modifier: int) -> int:
    """On d66, a modifier moves so many results along, since there is no 17."""
    if dice != D66:
        return total + modifier
    tens, units = divmod(min(max((total // 10 - 1) * 6 + total % 10 - 1 + modifier, 0), 35), 6)
    return 10 * tens + units + 11


def roll_in_text(notation: str, dice: Dice) -> Roll:
    """Rolls what DICE_IN_TEXT found."""
    return roll(re.sub("[xX×]", "*", notation).replace(",", ""), dice, notation)


class _Draws:
    def __init__(self, dice: Dice, find: Callable[[str], RandomTable | None]) -> None:
        self._dice, self._find = dice, find
        self.rolls: list[Roll] = []

    def row(self, table: RandomTable, modifier: int, unwanted: set[TableRow]) -> TableRow | None:
        """Rolls until a row comes up that is not `unwanted`. It returns None for a gap."""
        if unwanted and not any(
            chance for row, chance in table.odds(modifier).items() if row not in unwanted
        ):
            raise RuleError(f"{table.name} has no other row left.")
        while True:
            if len(self.rolls) >= 10 * MOST_DRAWS:
                raise RuleError(f"{table.name} calls for more than {10 * MOST_DRAWS:,} rolls.")
            made = roll("1d6*10+1d6" if table.dice == D66 else table.dice, self._dice, table.name)
            self.rolls.append(replace(made, total=_modified(table.dice, made.total, modifier), working=""))
            if (row := table.row_at(self.rolls[-1].total)) not in unwanted:
                return row

    def words(self, table: RandomTable, row: TableRow | None, callers: tuple[str, ...] = ()) -> str:
        """Returns a row's text, with its dice rolled and the tables that it names drawn from."""
        if row is None:
            return f"{table.name} has no row for {self.rolls[-1].total}."
        if _TWICE.search(row.text):
            again = {each for each in table.rows if _TWICE.search(each.text)}
            return "; and ".join(self.words(table, self.row(table, 0, again), callers) for _ in range(2))
        path = (*callers, table.name)

        def filled(found: re.Match[str]) -> str:
            if found[2]:
                self.rolls.append(roll_in_text(found[2], self._dice))
                return str(self.rolls[-1].total)
            if (other := self._find(found[1])) is None:
                return found[1]
            if other.name in path:
                raise RuleError(f"These tables go round in a loop: {' → '.join((*path, other.name))}.")
            if len(path) >= _DEEPEST:
                raise RuleError(f"Tables can call on one another {_DEEPEST} deep, and {path[0]} goes deeper.")
            return self.words(other, self.row(other, 0, set()), path)

        return _CALLS.sub(filled, row.text)


def draw(
    table: RandomTable,
    dice: Dice,
    find: Callable[[str], RandomTable | None],
    modifier: int = 0,
    times: int = 1,
    repeats: bool = True,
) -> Result:
    """Returns so many draws as one result. `find` gives the table that a row's `[[link]]` names."""
    draws, seen, found = _Draws(dice, find), set[TableRow](), []
    for _ in range(min(times, MOST_DRAWS)):
        row = draws.row(table, modifier, seen)
        found.append(draws.words(table, row))
        seen |= {row} if row and not repeats else set()
    return Result(
        f"{table.name} {modifier:+}" if modifier else table.name, tuple(draws.rolls), " / ".join(found)
    )
