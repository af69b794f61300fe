"""A rule pack as a TOML file."""

import re
import tomllib
from typing import Any

import msgspec

from rolecall.errors import RolecallError
from rolecall.exchange import upgrades
from rolecall.exchange.upgrades import FORMAT
from rolecall.gamekit.catalogue import Catalogue
from rolecall.packs import validation
from rolecall.packs.layers import Pack, layered
from rolecall.packs.schema import Problem
from rolecall.structs import replace
from rolecall.text import one_line


def problems(catalogue: Catalogue, pack: Pack) -> list[Problem]:
    game = catalogue[pack.game]
    return validation.problems(game.schema, pack.content, layered(game.shipped, [pack]))


def validated(catalogue: Catalogue, pack: Pack, strict: bool = False) -> Pack:
    """Returns the pack, or raises if it has a fatal problem or, when `strict`, any problem."""
    if not one_line(pack.name):
        raise RolecallError("A pack needs a name.")
    if unknown := set(pack.replaces) - set(catalogue[pack.game].schema.tables):
        raise RolecallError(f"replaces: this game has no list called “{min(unknown)}”.")
    if found := [problem for problem in problems(catalogue, pack) if strict or problem.fatal]:
        raise RolecallError(
            f"{found[0]}" + (f" There are {len(found) - 1} more problems." if len(found) > 2 else "")
        )
    return replace(pack, name=one_line(pack.name))


def from_plain(catalogue: Catalogue, plain: Any) -> Pack:
    try:
        pack = msgspec.convert(plain, Pack)
    except msgspec.ValidationError as error:
        raise RolecallError(f"{error}.") from error
    if pack.game not in catalogue:
        raise RolecallError(f"game: “{pack.game}” is not one of {', '.join(catalogue)}.")
    try:
        return replace(pack, content=msgspec.convert(pack.content, catalogue[pack.game].content_type))
    except msgspec.ValidationError as error:
        raise RolecallError(_located(str(error), pack.content)) from error


def _located(message: str, content: Any) -> str:
    """Turns msgspec's path, such as `$.races[2].effects`, into the entry's name and field."""
    found = re.fullmatch(r"(.*) - at `\$\.(\w+)\[([0-9]+)\]\.?(.*)`", message, re.DOTALL)
    if not found:
        return f"{message}."
    cause, table, place, field = found.groups()
    entry = content[table][int(place)]
    name = entry.get("name") if isinstance(entry, dict) else None
    return (
        ", ".join(filter(None, (table, f"“{name}”" if name else f"entry {int(place) + 1}", field)))
        + f": {cause}."
    )


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(text.replace("\u00a0", " "))  # as copied from a web page


def read_pack(catalogue: Catalogue, name: str, data: bytes) -> Pack:
    from rolecall.exchange.decoding import decode, unfenced

    text = unfenced(decode(name, data))
    try:
        plain = _parsed(text)
        version = plain.pop("format", None)
        if type(version) is not int or version < 1:
            raise RolecallError(f"It has no “format = {FORMAT}” line, so it is not a Rolecall pack.")
        if version > FORMAT:
            raise RolecallError(f"It is in format {version}, from a newer version of Rolecall.")
        header = {key: plain.pop(key) for key in ("id", "name", "game", "replaces") if key in plain}
        pack = header | {"content": plain}
        for old in upgrades.formats_since(version):
            upgrades.pack(pack, old)
        return validated(catalogue, from_plain(catalogue, pack), strict=True)
    except (RolecallError, ValueError, RecursionError) as error:
        raise RolecallError(f"{name}: {error}") from error


def write_pack(catalogue: Catalogue, pack: Pack) -> bytes:
    """Only a pack without problems is written, so every file that we write reads back."""
    import tomli_w

    plain = msgspec.to_builtins(validated(catalogue, pack, strict=True))
    content = plain.pop("content")
    kept = {key: value for key, value in (plain | content).items() if value}
    return tomli_w.dumps({"format": FORMAT} | kept).encode()
