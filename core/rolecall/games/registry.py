"""The list of games. Each is imported when it is first used, to keep start-up short."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame

# By id, for lists and menus that need no more of a game.
TITLES = {"roles": "Roles", "west-sector": "West Sector", "encounter-critical": "Encounter Critical"}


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


class _Games(Mapping[str, "AnyGame"]):
    def __getitem__(self, game_id: str) -> "AnyGame":
        return _load(game_id)

    def __iter__(self) -> Iterator[str]:
        return iter(TITLES)

    def __len__(self) -> int:
        return len(TITLES)


GAMES = _Games()
