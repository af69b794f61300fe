"""The catalogue that tests use where they have no library."""

from rolecall.games.registry import BUILT_IN as GAMES

__all__ = ["GAMES"]
