"""The list of games."""

from rolecall.games.base import AnyGame
from rolecall.games.roles.game import RolesGame

_LISTED: tuple[AnyGame, ...] = (RolesGame(),)

GAMES = {game.id: game for game in _LISTED}
