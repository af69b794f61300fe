"""Maps a game's id to its widgets. Each game is imported on first use, to keep start-up short."""

from rolecall_gui.games.base import GameUi


class _Registry:
    def __getitem__(self, game_id: str) -> GameUi:
        match game_id:  # plain imports, which PyInstaller and import-linter can see
            case "roles":
                from rolecall_gui.games.roles import UI
            case "west-sector":
                from rolecall_gui.games.west_sector import UI
            case "encounter-critical":
                from rolecall_gui.games.encounter_critical import UI
            case _:
                raise KeyError(game_id)
        return UI


GAME_UIS = _Registry()
