"""What a game supplies to print its sheets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules
from rolecall_gui.paper.blocks import Block


@dataclass(frozen=True)
class PaperLayout:
    """One game's printed layouts. Each takes the campaign's rules, after the sheet if it has one.

    `brief` leaves no room to write, and fits a card or part of a page. It also takes the number of copies,
    since each needs boxes of its own. `stand_ins` names whatever on the sheet is not the book's, and `credit`
    says where those come from.
    """

    full: Callable[[Any, AnyRules], Block]
    brief: Callable[[Any, AnyRules, int], Block]
    blank: Callable[[AnyRules], Block]
    stand_ins: Callable[[Any, AnyRules], list[str]]
    credit: Callable[[], str] = str


def stand_in_names(entries: Iterable[Entry | None]) -> list[str]:
    """Returns the names of those entries that are stand-ins."""
    return [each.name for each in entries if each and each.stand_in]
