"""Reads anything that can be imported."""

import codecs
import re
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.exchange import game_file
from rolecall.exchange.decoding import decode, unfenced
from rolecall.exchange.reading.character_reader import read_document
from rolecall.exchange.reading.readings import Corrections
from rolecall.exchange.rolecall_file import MAX_BYTES, Bundle, read_bundle
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.house_rules import rules_for
from rolecall.games.registry import SHIPPED
from rolecall.library import packs
from rolecall.library.library import Library
from rolecall.library.transfer.importing import Source
from rolecall.model import Campaign
from rolecall.packs.rules import AnyRules, Rules

_PIECE = 65_536  # bytes


def file_bytes(path: Path) -> bytes:
    """Returns a file's contents, or raises RolecallError if it is too large or can't be read."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise RolecallError(
                f"{path.name} is past the limit: 500 MB for a .rolecall file, and 20 MB for others."
            )
        return path.read_bytes()
    except OSError as error:
        raise RolecallError(f"{path} can't be read: {error.strerror}.") from error


def _is_bundle(data: bytes) -> bool:
    """Returns whether renamed or pasted data is a .rolecall file, even if an editor has sorted its keys."""
    plain = data.replace(b"\0", b"")
    return bool(re.match(rb"\W{0,8}(?:json\s+)?\{", plain) and re.search(rb'"rolecall"\s*:\s*[0-9]', plain))


def _json_in(name: str, data: bytes) -> str | bytes:
    """Returns a .rolecall file's JSON, which an editor or a chat may have re-encoded or fenced."""
    if not _is_utf8(data):
        return unfenced(decode(name, data))
    return data if data.startswith(b"{") else unfenced(data.decode("utf-8-sig"))


def _is_utf8(data: bytes) -> bool:
    """Checks a piece at a time, since a large file's whole text would take twice its memory."""
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    try:
        deque(codecs.iterdecode(pieces, "utf-8"), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def read_source(
    name: str,
    data: bytes,
    game_id: str | None = None,
    library: Library | None = None,
    into: Campaign | None = None,
    games: Catalogue | None = None,
) -> Source:
    """Reads a file of any supported format, or raises RolecallError if any character in it can't be read."""
    source = preview_source(name, data, game_id, library, into, games=games)
    source.check()
    return source


def read_in_turn(
    files: Sequence[tuple[str, bytes]],
    game_id: str | None,
    library: Library | None,
    into: Campaign | None,
    read: Callable[..., Source] = read_source,
) -> list[Source]:
    """Reads several files, each knowing of the games that those before it brought."""
    games, found = library.games if library else SHIPPED, []
    for name, data in files:
        found.append(read(name, data, game_id, library, into, games=games))
        games = games.with_files(found[-1].bundle.games)
    return found


def preview_source(
    name: str,
    data: bytes,
    game_id: str | None = None,
    library: Library | None = None,
    into: Campaign | None = None,
    corrections: Corrections | None = None,
    games: Catalogue | None = None,
) -> Source:
    """Reads a file, leaving out any character that can't be read. Its `document` says which, and why.

    Names in text sheets are looked up in the packs of `into`. `games` stands in for the library's.
    """
    games = games or (library.games if library else SHIPPED)
    if name.lower().endswith(".rolecall") or _is_bundle(data):
        bundle = read_bundle(games, name, _json_in(name, data))
        if game_id:
            games.with_files(bundle.games).named(game_id)
        return Source(name, bundle)
    if is_a_game(data):
        return Source(
            name, Bundle(games=(game_file.read_game(games, name, game_file.game_text(name, data)),))
        )
    if game_id:
        games.named(game_id)
    used = packs.get_many(library, into.packs) if library and into else []

    def rules(key: str) -> AnyRules:
        return rules_for(games[key], into, used) if into else Rules(games[key].shipped)

    document = read_document(games, name, data, rules, game_id, corrections, into.games if into else ())
    found = tuple(each.character for each in document.readings if each.character)
    return Source(name, Bundle(characters=found), document)


def is_a_game(data: bytes) -> bool:
    """Returns whether data is a game file, whatever it is called and however it is encoded."""
    return game_file.is_game_file(data[:1_000_000].replace(b"\0", b"").decode("ascii", "ignore"))
