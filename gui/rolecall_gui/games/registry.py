"""Maps a game's id to its widgets. Each game is imported on first use, to keep start-up short."""

from typing import Any

from rolecall.gamekit.game import AnyGame
from rolecall_gui.games.base import GameUi
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.games.sheet.view import AnySheetView, SheetView


def game_ui(game: AnyGame) -> GameUi:
    """Returns a game's own parts of the window, or general ones if it has none."""
    match game.id:  # plain imports, which PyInstaller and import-linter can see
        case "roles":
            from rolecall_gui.games.roles.ui import UI
        case "west-sector":
            from rolecall_gui.games.west_sector.ui import UI
        case "encounter-critical":
            from rolecall_gui.games.encounter_critical.ui import UI
        case _:
            from rolecall.games.from_file.game import FileGame
            from rolecall_gui.games.from_file.ui import file_ui
            from rolecall_gui.games.general import general_ui

            return file_ui(game) if isinstance(game, FileGame) else general_ui(game)
    return UI


def sheet_view(game: AnyGame, host: SheetHost[Any]) -> AnySheetView:
    """Returns a new view of a game's sheets. It stands apart, since it is all that a new window needs."""
    match game.id:
        case "roles":
            from rolecall_gui.games.roles.sheet.view import RolesSheet

            return RolesSheet(host, game)
        case "west-sector":
            from rolecall_gui.games.west_sector.ships.view import SheetOrShip

            return SheetOrShip(host, game)
        case "encounter-critical":
            from rolecall_gui.games.encounter_critical.sheet.view import EncounterCriticalSheet

            return EncounterCriticalSheet(host, game)
    from rolecall.games.from_file.game import FileGame
    from rolecall_gui.games.from_file.view import FileSheetView

    return FileSheetView(host, game) if isinstance(game, FileGame) else SheetView(host, game)
