"""The catalogue that tests use where they have no library."""

from rolecall.games.registry import SHIPPED as GAMES

__all__ = ["GAMES"]
