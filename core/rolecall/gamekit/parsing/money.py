"""Finds someone's money in a line that is no field of their game's."""

import re

AMONG_GEAR = "money among gear"  # a fact's key. It holds the amount, and the fact for an item of that name
_AMOUNT = r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7})"
_LISTED = re.compile(rf"(?i)(?:credits|money|cash|funds):? {_AMOUNT}(?: ?(?:credits|cr))?\.?")
_OTHER_THINGS = r"(?:(?!\b(?:owes?|debts?|worth|between|costs?)\b)[^.;:()]){1,200}?(?:,|,? and)"
_SAID = re.compile(
    rf"(?i)\b(?:has|have|holds|keeps|carries|carrying|owns) (?:just |only |{_OTHER_THINGS} )?"
    rf"{_AMOUNT} (?:gold )?credits\b(?! (?:in debt|of debt|worth|owed))"
)


def money_in(line: str) -> int:
    """Returns the 150 of "Credits: 150" or "She has 150 credits", but not of "She owes 150 credits"."""
    found = _LISTED.fullmatch(line) or _SAID.search(line[:500])
    return int(found[1].replace(",", "")) if found else 0


def money_named(item: str) -> int:
    """Returns the 60 of an item that is just "60 credits"."""
    found = re.fullmatch(rf"(?i){_AMOUNT} (?:credits|cr)\.?", item.strip())
    return int(found[1].replace(",", "")) if found else 0


def is_only_money(line: str) -> bool:
    return bool(_LISTED.fullmatch(line))
