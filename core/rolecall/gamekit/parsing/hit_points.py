"""Reads hit points, for the games that have them."""

import re
from functools import partial

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import Facts, ParsedFact, Reader
from rolecall.gamekit.parsing.tokens import DICE, damage, leftover_note, number

HP_DICE = "hp dice"  # the key of the dice that were given in place of a number
_UNLIKELY = 2_000


def _read(key: str, text: str) -> list[ParsedFact]:
    if "d" in text.lower() and re.fullmatch(DICE, text.lower()):
        return [ParsedFact(HP_DICE, text.lower().replace(" ", "")), *leftover_note("HP", [text])]
    if re.fullmatch(r"\d{1,3} ?[–-] ?\d{1,3}", text):
        return [ParsedFact(HP_DICE, damage(text)), *leftover_note("HP", [text])]
    now, *most = re.split("/|out of|of", text, maxsplit=1)
    return [
        ParsedFact(key, number("HP", now)),
        *(ParsedFact("max hp", number("Maximum HP", each)) for each in most),
    ]


HP_READERS: dict[str, Reader] = {
    **dict.fromkeys(
        ("hp", "h.p", "hps", "hit points", "hit point", "hitpoints", "hit pts", "health", "pv"),
        partial(_read, "hp"),
    ),
    **dict.fromkeys(
        ("current hp", "hp left", "hp current", "current hit points"), partial(_read, "current hp")
    ),
    **dict.fromkeys(
        ("max hp", "hp max", "maxhp", "maximum hp", "max hit points", "maximum hit points"),
        lambda text: [ParsedFact("max hp", number("Maximum HP", text))],
    ),
}


def hit_points(facts: Facts) -> tuple[int, int] | None:
    """Returns the current and maximum HP, or None. A plain "HP" stands for whichever is not given."""
    plain, now, most = (facts.get(key) for key in ("hp", "current hp", "max hp"))
    if not (given := [each for each in (now, plain, most) if each is not None]):
        return None
    if given[0] > given[-1]:
        raise RolecallError(f"HP of {given[0]} is over the maximum of {given[-1]}.")
    if given[-1] > _UNLIKELY and not facts.exact:
        facts.doubts.append(f"{given[-1]:,} HP is very high. A spreadsheet may have made a date of it.")
    return given[0], given[-1]
