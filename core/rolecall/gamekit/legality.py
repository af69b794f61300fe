"""Reasons against an action that are the same in every game."""

from rolecall.fight.state import AnyCombatant
from rolecall.gamekit.conditions import helpless
from rolecall.text import listed


def why_helpless(who: AnyCombatant) -> str:
    """Returns why someone's conditions keep them from acting, or ""."""
    names = helpless(who.sheet.conditions)
    return f"{who.name} is {listed(names)}, and can't act." if names else ""
