"""Reads the numbers of a table's rows, and works out from them what is rolled."""

import re
from collections import Counter
from collections.abc import Sequence

from rolecall.dice.tables import D66, RandomTable, TableRow, totals_of
from rolecall.structs import replace
from rolecall.text import listed

RANGE = r"[0-9]{1,4}(?: ?(?:[-–—]|to) ?[0-9]{1,4}(?![0-9]*d[0-9])|\+| or (?:less|more|lower|higher))?"
DIE = re.compile(r"(?i)(?<![a-z0-9])([1-9]?)d(%|[0-9]{1,4})\b(?![-+])|(?<![a-z0-9])d%")
_OPEN_END = 9_999
_MOST_NAMED = 8  # totals in one doubt


def span(text: str) -> tuple[int, int] | None:
    """Returns (19, 100) for "19-00", or None for anything that is no row's number."""
    if not re.fullmatch(rf"{RANGE}[.):]?", text := text.strip()):
        return None
    numbers = [int(each) or 10 ** len(each) for each in re.findall("[0-9]+", text)]
    if len(numbers) == 2 and numbers[0] > numbers[1] and text.startswith("0"):
        numbers[0] = 0
    if re.search("less|lower", text):
        return 0, numbers[0]
    return numbers[0], _OPEN_END if re.search(r"\+|more|higher", text) else numbers[-1]


def dice_in(text: str) -> str:
    """Returns "2d6" for "Weather (2d6)", or "" where no die is named."""
    if not (found := DIE.search(text)):
        return ""
    sides = 100 if found[2] in (None, "%") else int(found[2])
    return D66 if sides == 66 else f"{found[1] or 1}d{sides}" if 1 < sides <= 1000 else ""


def _implied_dice(rows: Sequence[TableRow]) -> str:
    low = min(row.low for row in rows)
    high = max(row.low if row.high == _OPEN_END else row.high for row in rows)
    if (low, high) == (11, 66):
        return D66
    return f"{low}d{high // low}" if 1 < low <= 4 and not high % low else f"1d{min(high, 1000)}"


def table_of(name: str, stated_dice: str, rows: Sequence[TableRow]) -> RandomTable:
    """Returns the table, with a doubt for the totals that no row has and for those that two have."""
    dice = stated_dice or _implied_dice(rows)
    totals = sorted(totals_of(dice))
    rows = sorted(
        (
            replace(
                row,
                low=row.low or min(row.high, totals[0]),
                high=max(row.low, totals[-1]) if row.high == _OPEN_END else row.high,
            )
            for row in rows
        ),
        key=lambda row: row.low,
    )
    counts = Counter(total for row in rows for total in totals if row.low <= total <= row.high)
    faults = {
        "No row has": [n for n in totals if not counts[n]],
        "Two rows have": [n for n in totals if counts[n] > 1],
    }
    doubts = (
        f"{words} {listed([*map(str, found[:_MOST_NAMED]), *(['more'] if found[_MOST_NAMED:] else [])])}."
        for words, found in faults.items()
        if found
    )
    return RandomTable(name, dice, tuple(rows), tuple(doubts))
