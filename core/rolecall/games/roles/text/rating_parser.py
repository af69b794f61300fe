"""Reads a role's dice, for both typed sheets and Foundry actors."""

import re

from rolecall.gamekit.parsing.tokens import number
from rolecall.games.roles.sheet import MAX_RATING


def parse_rating(text: str) -> int:
    """Returns the number of dice in text such as "3", "(3)", "3d6" or "3 dice"."""
    return number("A role's dice", re.sub(r"(?i)^[(\[]|d6?$| dice$|[)\]]$", "", text), 1, MAX_RATING)
