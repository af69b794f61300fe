"""The games that one library knows."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from rolecall.errors import RolecallError

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame


class Catalogue(Mapping[str, "AnyGame"]):
    """Games by id. Each is loaded when it is first used, and a list of them needs only `titles`."""

    __eq__, __hash__ = object.__eq__, object.__hash__  # so that comparing two loads no game

    def __init__(self, titles: Mapping[str, str], load: Callable[[str], "AnyGame"]) -> None:
        self.titles, self._load = titles, load

    def __getitem__(self, game_id: str) -> "AnyGame":
        if game_id not in self.titles:
            raise KeyError(game_id)
        return self._load(game_id)

    def __contains__(self, game_id: object) -> bool:
        return game_id in self.titles

    def __iter__(self) -> Iterator[str]:
        return iter(self.titles)

    def __len__(self) -> int:
        return len(self.titles)

    def named(self, game_id: str) -> "AnyGame":
        """Returns a game whose id a user typed, or raises RolecallError."""
        if game_id not in self:
            raise RolecallError(f"There is no game called {game_id}. It must be one of {', '.join(self)}.")
        return self[game_id]

    def with_game(self, game: "AnyGame") -> "Catalogue":
        """Returns a catalogue that has one more game, last."""
        return Catalogue(
            {**self.titles, game.id: game.title}, lambda key: game if key == game.id else self[key]
        )
