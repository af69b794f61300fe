"""Maps a game's id to its widgets. Each game is imported on first use, to keep start-up short."""

from typing import Any

from rolecall_gui.games.base import GameUi, SheetView


class _Registry:
    def __getitem__(self, game_id: str) -> GameUi:
        match game_id:  # plain imports, which PyInstaller and import-linter can see
            case "roles":
                from rolecall_gui.games.roles.ui import UI
            case "west-sector":
                from rolecall_gui.games.west_sector.ui import UI
            case "encounter-critical":
                from rolecall_gui.games.encounter_critical.ui import UI
            case _:
                raise KeyError(game_id)
        return UI


GAME_UIS = _Registry()


def sheet_view(game_id: str) -> type[SheetView[Any, Any]]:
    """Returns the class of a game's sheet. It stands apart, since it is all that a new window needs."""
    match game_id:
        case "roles":
            from rolecall_gui.games.roles.sheet.view import RolesSheet

            return RolesSheet
        case "west-sector":
            from rolecall_gui.games.west_sector.ships.view import SheetOrShip

            return SheetOrShip
        case "encounter-critical":
            from rolecall_gui.games.encounter_critical.sheet.view import EncounterCriticalSheet

            return EncounterCriticalSheet
    raise KeyError(game_id)
