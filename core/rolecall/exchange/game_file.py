"""A game file that is sent or received: its versions, and the id under which a library takes it."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from rolecall.errors import error_location
from rolecall.exchange.decoding import decode, unfenced
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.upgrade import objects_at
from rolecall.games.registry import shipped_text
from rolecall.model import GameFile
from rolecall.structs import replace
from rolecall.text import fold, unused_name

MOST_GAMES = 50  # in one .rolecall file
_MOST_VERSIONS = 2_000


def is_game_file(text: str) -> bool:
    return bool(re.search(r"(?m)^\W{0,8}game_format\W{0,3}=", text))


def game_text(name: str, data: bytes) -> str:
    """Returns the text of a game file, however an editor, a forum or a chat has saved it."""
    return as_typed(unfenced(decode(name, data)))


def as_typed(text: str) -> str:
    return "\n".join(text.replace("\u00a0", " ").splitlines()).rstrip() + "\n"


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def revised(file: GameFile, text: str) -> GameFile:
    """Returns a game file with a new text, as its next version."""
    return replace(file, text=text, versions=(*file.versions, version_of(text))[-_MOST_VERSIONS:])


def as_new(catalogue: Catalogue, file: GameFile) -> GameFile:
    """Returns a game file under an id and a title that no game on hand has."""
    ids = (f"{file.id[:36]}-{number}" if number > 1 else file.id for number in count(1))
    free = next(each for each in ids if each not in catalogue)
    return replace(
        file,
        id=free,
        name=unused_name(file.name, (*catalogue.titles.values(), *catalogue))
        if free != file.id or fold(file.name) in map(fold, catalogue.titles.values())
        else file.name,
    )


def placed(catalogue: Catalogue, file: GameFile) -> GameFile:
    """Returns an arriving game file under the id that it has here: its earlier self's, or else a free one."""

    def likeness(own: GameFile) -> tuple[bool, bool, int]:
        shared = len(set(own.versions) & set(file.versions))
        is_same = (
            bool(shared) or own.text == file.text or (file.partial and players_copy(own).text == file.text)
        )
        return is_same, own.id == file.id, shared

    known = max(catalogue.files.values(), key=likeness, default=None)
    return (
        replace(file, id=known.id, name=known.name)
        if known and likeness(known)[0]
        else as_new(catalogue, file)
    )


def read_game(catalogue: Catalogue, name: str, text: str) -> GameFile:
    """Returns the game in a .toml file, as `placed` does, once all of it has been checked.

    Such a file names no versions. It counts as a revision of a game here that has its id, title and credit,
    and most of its labels.
    """
    from rolecall.games.from_file.checking import fully_checked

    with error_location(name):
        game = fully_checked(text)
    file = GameFile(id=game.id, name=game.title, text=text, versions=(version_of(text),))
    is_shipped = file.id in catalogue and file.id not in (*catalogue.files, *catalogue.built_in)
    if is_shipped and as_typed(shipped_text(file.id)) == text:
        return file
    if (found := placed(catalogue, file)).id in catalogue:
        return found
    earlier = next((own for own in catalogue.files.values() if game.resembles(catalogue[own.id])), None)
    return replace(revised(earlier, text), partial=False) if earlier else found


@lru_cache(maxsize=16)
def players_copy(file: GameFile) -> GameFile:
    """Returns a game file with only what its players need."""
    from rolecall.exchange.players_game_text import players_text

    return file if file.partial else replace(file, text=players_text(file.text), partial=True)


def with_games_renamed(plain: dict[str, Any], new_ids: Mapping[str, str]) -> None:
    """Changes some games' ids all through a .rolecall file's plain JSON, in place."""

    def renamed(key: Any) -> Any:
        return new_ids.get(key, key) if isinstance(key, str) else key

    def in_key(key: str) -> str:
        start, mark, rest = key.partition("/")
        return new_ids.get(start, start) + mark + rest

    for character in objects_at(plain, "characters"):
        for sheets in objects_at(character, "sheets"):
            character["sheets"] = {renamed(key): sheet for key, sheet in sheets.items()}
    for campaign in objects_at(plain, "campaigns"):
        campaign["games"] = [renamed(each) for each in campaign.get("games", ())]
        campaign["access"] = {in_key(key): each for key, each in campaign.get("access", {}).items()}
    holders = ("packs",), ("fights",), ("campaigns", "encounters"), ("campaigns", "stash")
    for holder in (each for path in holders for each in objects_at(plain, *path)):
        holder["game"] = renamed(holder.get("game"))
    cell_keys = re.compile(r'(?<="sheets/)[a-z0-9-]+(?=[/"])')
    plain["ancestry"] = json.loads(
        cell_keys.sub(lambda found: renamed(found[0]), json.dumps(plain.get("ancestry", {})))
    )
