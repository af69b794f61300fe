"""The games that come with Rolecall.

Each is imported or read when it is first used, to keep start-up short.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import GameFile
from rolecall_resources import FOLDER

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame

_BUILT_IN = {"roles": "Roles", "west-sector": "West Sector", "encounter-critical": "Encounter Critical"}
_AS_FILES = {"cairn": "Cairn", "knave": "Knave", "24xx": "24XX"}
TEMPLATE = "template"  # the file that a new game starts from


def shipped_text(name: str) -> str:
    """Returns the text of a game file that comes with Rolecall, given its id or TEMPLATE."""
    return (FOLDER / "games" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def _shipped(game_id: str) -> "AnyGame":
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
    return _stored(GameFile(id=game_id, name=_AS_FILES[game_id], text=shipped_text(game_id)))


@lru_cache(maxsize=64)
def _stored(file: GameFile) -> "AnyGame":
    from rolecall.games.from_file.game import game_in

    return game_in(file)


def _load(game: str | GameFile) -> "AnyGame":
    return _shipped(game) if isinstance(game, str) else _stored(game)


# What a library's catalogue starts from. All other code asks the library which games there are.
SHIPPED = Catalogue(_BUILT_IN | _AS_FILES, tuple(_BUILT_IN), _load)
