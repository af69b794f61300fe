"""The catalogue that tests use where they have no library."""

from rolecall.games.registry import SHIPPED as GAMES

BUILT_IN = {key: GAMES[key] for key in GAMES.built_in}
FIGHTING = {key: game for key, game in GAMES.items() if game.has_fights}

__all__ = ["BUILT_IN", "FIGHTING", "GAMES"]
