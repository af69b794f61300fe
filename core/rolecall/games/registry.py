"""The built-in games. Each is imported when it is first used, to keep start-up short."""

from functools import cache
from typing import TYPE_CHECKING

from rolecall.gamekit.catalogue import Catalogue

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame

_TITLES = {"roles": "Roles", "west-sector": "West Sector", "encounter-critical": "Encounter Critical"}


@cache
def _load(game_id: str) -> "AnyGame":
    match game_id:  # plain imports, which PyInstaller and import-linter can see
        case "roles":
            from rolecall.games.roles.game import RolesGame

            return RolesGame()
        case "west-sector":
            from rolecall.games.west_sector.game import WestSectorGame

            return WestSectorGame()
        case "encounter-critical":
            from rolecall.games.encounter_critical.game import EncounterCriticalGame

            return EncounterCriticalGame()
    raise KeyError(game_id)


# What a library's catalogue starts from. All other code asks the library which games there are.
BUILT_IN = Catalogue(_TITLES, _load)
