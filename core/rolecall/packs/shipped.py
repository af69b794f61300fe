"""Reads the packs that come with Rolecall."""

import tomllib
from functools import cache
from typing import Any, TypeVar

import msgspec

from rolecall.dice.sources import Dice, pick
from rolecall_resources import FOLDER

P = TypeVar("P")


def read_resource(path: str) -> dict[str, Any]:
    """Returns the parsed contents of a TOML file in the resources."""
    return tomllib.loads((FOLDER / path).read_text(encoding="utf-8"))


_SHIPPED: dict[str, Any] = {}


def shipped_content(game_id: str, content_type: type[P]) -> P:
    """Returns a built-in game's own pack, which is read only once."""
    if game_id not in _SHIPPED:
        _SHIPPED[game_id] = msgspec.convert(read_resource(f"packs/{game_id}.toml"), content_type)
    found: P = _SHIPPED[game_id]
    return found


@cache
def _names() -> dict[str, list[str]]:
    return read_resource("packs/names.toml")


def name_parts() -> dict[str, list[str]]:
    return {"Given names": _names()["given"], "Family names": _names()["family"]}


def random_name(dice: Dice, pack: Any = None) -> str:
    """Returns a given name and a family name, from a game's own `pack` if it has lists of those."""
    own = {each.name: each.text.split("\n") for each in (pack.random_tables if pack else ()) if each.text}
    parts = (pick(dice, own.get(title, words), title[:-1]) for title, words in name_parts().items())
    return " ".join(parts)
