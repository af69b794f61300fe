"""Finds someone's money in a line that is no field of their game's."""

import re

_AMOUNT = r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7})"
_LISTED = re.compile(rf"(?i)(?:credits|money|cash|funds):? {_AMOUNT}(?: ?(?:credits|cr))?\.?")
_SAID = re.compile(
    rf"(?i)\b(?:has|have|holds|keeps|carries|carrying|owns) (?:just |only )?{_AMOUNT} (?:gold )?credits\b"
)


def money_in(line: str) -> int:
    """Returns the 150 of "Credits: 150" or "She has 150 credits", but not of "She owes 150 credits"."""
    found = _LISTED.fullmatch(line) or _SAID.search(line[:500])
    return int(found[1].replace(",", "")) if found else 0


def is_only_money(line: str) -> bool:
    return bool(_LISTED.fullmatch(line))
