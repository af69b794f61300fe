"""The game files that a library holds: adding, changing and removing them."""

import json
import re

from sqlalchemy import Connection, select

from rolecall.errors import RolecallError
from rolecall.exchange import game_file
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.outline.changes import compare
from rolecall.games.from_file.checking import checked_game, fully_checked
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.loading.problems import Problems
from rolecall.games.registry import TEMPLATE, shipped_text
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.catalogue import stored_files, user_of
from rolecall.library.storage.tables import games, versions
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.model import Character, GameFile, Section, new_id
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold

FORMER_TEXT = "game"  # the kind of a row in `versions` that holds an earlier text of a game
_MOST_PREVIEWED = 200  # characters


def starting_texts(catalogue: Catalogue) -> dict[str, str]:
    """Returns what a new game can start from, by title: a small template, or a copy of any game file."""
    found = {"": _as_a_copy(catalogue, shipped_text(TEMPLATE), "my-game", "My game")}
    for key, title in catalogue.titles.items():
        if key not in catalogue.built_in:
            text = catalogue.files[key].text if key in catalogue.files else shipped_text(key)
            found[title] = _as_a_copy(catalogue, text, f"my-{key}"[:36], f"My {title}"[:56])
    return found


def _as_a_copy(catalogue: Catalogue, text: str, game_id: str, title: str) -> str:
    free = game_file.as_new(catalogue, GameFile(id=game_id, name=title, text=""))
    text = re.sub(r"(?m)^id\s*=.*", f'id = "{free.id}"', text, count=1)
    return re.sub(
        r"(?m)^title\s*=.*", lambda _: f"title = {json.dumps(free.name, ensure_ascii=False)}", text, count=1
    )


def edited(catalogue: Catalogue, old: GameFile | None, text: str) -> GameFile:
    """Returns the file that saving a text would store, over `old` or as a new game. Raises BadGameFile."""
    game, text = checked_game(text), game_file.as_typed(text)
    others = [title for key, title in catalogue.titles.items() if old is None or key != old.id]
    was = catalogue.with_files([old])[old.id] if old else None
    before = was.book.file if isinstance(was, FileGame) and was.is_whole else None
    problems = Problems(text)
    if old is None and game.id in catalogue:
        problems.add(("id",), f"{catalogue.titles[game.id]} already has the id {game.id}. Pick another.")
    elif before and game.id != before.id:
        problems.add(
            ("id",), f"A saved game keeps its id, {before.id}. For another, start a new game from a copy."
        )
    name = old.name if old and before and before.title == game.book.file.title else game.title
    if fold(name) in map(fold, others):
        problems.add(("title",), f"There is already a game called {name}. Pick another title.")
    problems.raise_any()
    if old:
        return old if text == old.text else replace(game_file.revised(old, text), name=name)
    # Everyone's untouched template is the same text, but each is the start of a different game.
    is_untouched = text in map(game_file.as_typed, starting_texts(catalogue).values())
    return GameFile(
        id=game.id, name=name, text=text, versions=(new_id() if is_untouched else game_file.version_of(text),)
    )


def save(library: Library, old: GameFile | None, text: str) -> GameFile:
    """Stores a game's text, with its characters' sheets brought into line, as one step to undo."""
    fully_checked(text)
    with library.write("") as write:
        if old and write.games.files.get(old.id) != old:
            raise RolecallError(
                f"{old.name} has changed since it was opened. Copy your text, and open it again."
            )
        file = edited(write.games, old, text)
        write.label = f"{'Change' if old else 'Add'} the game {file.name}"
        put(write, file)
    return file


def put(write: Transaction, file: GameFile) -> None:
    """Stores a game file if it has changed, and then each character of that game afresh."""
    if (old := write.games.files.get(file.id)) == file:
        return
    if old:
        write.add_versions(FORMER_TEXT, {_history_key(old.id): encode(old)})
    write.put(games.c.id, [file.id], [{"id": file.id, "name": file.name, "data": encode(file)}])
    played, game = characters_of(write.connection, file.id), write.games[file.id]
    tidied = [each.with_sheet(file.id, game.tidy(each.sheets[file.id])) for each in played]
    characters.store(write, tidied, known={each.id for each in played})


def remove(library: Library, game_id: str) -> None:
    with library.write(f"Remove the game {library.games.titles[game_id]}") as write:
        if user := user_of(write.connection, game_id):
            raise RolecallError(
                f"“{user}” still uses this game. Delete that first, and empty it from the trash."
            )
        write.put(games.c.id, [game_id], [])


def former_versions(connection: Connection, game_id: str) -> list[GameFile]:
    """Returns what a game has been in this library, the latest first."""
    query = select(versions.c.record_id, versions.c.kind, versions.c.data).filter_by(
        record_id=_history_key(game_id)
    )
    return list(stored_files(connection.execute(query.order_by(versions.c.number.desc())).all()))


def _history_key(game_id: str) -> str:
    return f"game/{game_id}"


def characters_of(connection: Connection, game_id: str, most: int | None = None) -> list[Character]:
    """Returns those who have a sheet for a game, in the trash or not."""
    table = tables.characters
    query = (
        select(table.c.id).where(table.c.data.contains(f'"{game_id}":{{')).order_by(table.c.name).limit(most)
    )
    found = characters.load(connection, list(connection.scalars(query)), trashed_too=True)
    return [each for each in found if game_id in each.sheets]


def consequences(library: Library, file: GameFile) -> list[tuple[str, list[str]]]:
    """Returns what storing a game file would change: each character's name, with a line for each change."""
    if file.id not in library.games:
        return []
    old, new = library.games[file.id], library.games.with_files([file])[file.id]
    with library.read() as connection:
        played = characters_of(connection, file.id, _MOST_PREVIEWED + 1)
    found = []
    for each in watched(played[:_MOST_PREVIEWED]):
        sheet = each.sheets[file.id]
        before, after = old.describe(sheet), new.describe(new.tidy(sheet))
        if lines := compare(*([Section("", part.lines) for part in parts] for parts in (before, after))):
            found.append((each.name, lines))
    if len(played) > _MOST_PREVIEWED:
        found.append(("Everyone else", [f"Only the first {_MOST_PREVIEWED} characters are listed."]))
    return found
