"""What an ability costs, in a game that is a file."""

import re

from rolecall.errors import RuleError
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.vocabulary import unknown
from rolecall.text import fold

_COST = re.compile(r"(\+?)([0-9]{1,4}) (.+)")


def read_cost(layout: Layout, cost: str) -> tuple[str, int]:
    """Returns the number that an ability's cost changes, and by how much.

    "2 Mana" spends 2, and "+1 Stress" adds 1.
    """
    if not (found := _COST.fullmatch(cost)):
        raise RuleError(f"A cost is written like 2 Mana, or +1 Stress to add, and not as {shortened(cost)}.")
    known = [
        each.label
        for each in layout.numbers["character"].values()
        if each.kind in ("gauge", "tally", "score")
    ]
    if not (label := next((each for each in known if fold(each) == fold(found[3])), "")):
        raise unknown(found[3], "gauge or tally", known)
    return label, int(found[2]) * (1 if found[1] else -1)
