"""The list of games."""

from rolecall.gamekit.game import AnyGame
from rolecall.games.encounter_critical.game import EncounterCriticalGame
from rolecall.games.roles.game import RolesGame
from rolecall.games.west_sector.game import WestSectorGame

_LISTED: tuple[AnyGame, ...] = (RolesGame(), WestSectorGame(), EncounterCriticalGame())

GAMES = {game.id: game for game in _LISTED}
