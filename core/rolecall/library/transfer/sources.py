"""Reads anything that can be imported."""

import codecs
import re
from collections import deque
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.exchange.decoding import decode, unfenced
from rolecall.exchange.reading.character_reader import read_document
from rolecall.exchange.reading.readings import Corrections
from rolecall.exchange.rolecall_file import MAX_BYTES, Bundle, read_bundle
from rolecall.games.registry import BUILT_IN
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.transfer.importing import Source
from rolecall.model import Campaign
from rolecall.packs.rules import Rules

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
) -> Source:
    """Reads a file of any supported format, or raises RolecallError if any character in it can't be read."""
    source = preview_source(name, data, game_id, library, into)
    source.check()
    return source


def preview_source(
    name: str,
    data: bytes,
    game_id: str | None = None,
    library: Library | None = None,
    into: Campaign | None = None,
    corrections: Corrections | None = None,
) -> Source:
    """Reads a file, leaving out any character that can't be read. Its `document` says which, and why.

    Names in text sheets are looked up in the packs of `into`.
    """
    games = library.games if library else BUILT_IN
    if game_id:
        games.named(game_id)
    if name.lower().endswith(".rolecall") or _is_bundle(data):
        return Source(name, read_bundle(games, name, _json_in(name, data)))
    rules = {
        key: campaigns.rules(library, into, key) if library and into else Rules(game.shipped)
        for key, game in games.items()
    }
    document = read_document(games, name, data, rules, game_id, corrections)
    found = tuple(each.character for each in document.readings if each.character)
    return Source(name, Bundle(characters=found), document)
