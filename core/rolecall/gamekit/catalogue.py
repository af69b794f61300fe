"""The games that one library knows."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rolecall.errors import RolecallError
from rolecall.model import GameFile

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame


class Catalogue(Mapping[str, "AnyGame"]):
    """Games by id. Each is loaded when it is first used, and a list of them needs only `titles`.

    `built_in` are the ids of those that are written in Python. `files` are those that a library holds.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__  # so that comparing two loads no game

    def __init__(
        self,
        titles: Mapping[str, str],
        built_in: Sequence[str],
        load: "Callable[[str | GameFile], AnyGame]",
        files: Iterable[GameFile] = (),
    ) -> None:
        self._own_titles, self.built_in, self._load = titles, built_in, load
        self.hold(files)

    def hold(self, files: Iterable[GameFile]) -> None:
        """Takes these game files in place of any that it had."""
        self.files = {each.id: each for each in files}
        self.titles = {**self._own_titles, **{key: each.name for key, each in self.files.items()}}

    def __getitem__(self, game_id: str) -> "AnyGame":
        if game_id not in self.titles:
            raise KeyError(game_id)
        return self._load(self.files.get(game_id, game_id))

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

    def among(self, ids: Collection[str]) -> "list[AnyGame]":
        """Returns the built-in games, and any others of these ids. It loads no game file besides."""
        return [self[key] for key in self if key in self.built_in or key in ids]

    def with_files(self, files: Iterable[GameFile]) -> "Catalogue":
        """Returns a catalogue that also has these game files, in place of any of the same ids."""
        return Catalogue(self._own_titles, self.built_in, self._load, (*self.files.values(), *files))

    def with_game(self, game: "AnyGame") -> "Catalogue":
        """Returns a catalogue that has one more game, last."""

        def load(key: str | GameFile) -> "AnyGame":
            return game if key == game.id else self._load(key)

        files = (each for each in self.files.values() if each.id != game.id)
        return Catalogue({**self._own_titles, game.id: game.title}, (*self.built_in, game.id), load, files)
