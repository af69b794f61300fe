"""Reads Foundry VTT actors from JSON: a single actor, an array of them, or one on each line."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from rolecall.errors import RolecallError, error_location
from rolecall.exchange.drafts import Draft, SheetParsers
from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.model import Character
from rolecall.text import listed, one_line, printable

_PROSE_FIELDS = ("description", "notes", "biography")
_MAX_DEPTH = 12
_SEPARATORS = re.compile(r"[\s,]*")


def is_foundry_data(text: str) -> bool:
    """Returns whether the text starts like a JSON object or an array of objects."""
    return bool(re.match(r'\s*+(?:\[\s*+)*+\{\s*+(?:["}]|$)|\s*+\[\s*+\]\s*+$', text))


def read(parsers: SheetParsers, text: str) -> list[Character]:
    """Returns a character for each actor in the text."""
    found: dict[object, Draft] = {}
    for where, plain in _actors(parsers.name, text):
        if not isinstance(plain, dict):
            raise RolecallError(f"{where}: This is not a Foundry actor.")
        # A `.db` pack is a journal, in which a later line replaces or deletes an earlier one.
        key = plain["_id"] if isinstance(plain.get("_id"), str) else object()
        if plain.get("$$deleted"):
            found.pop(key, None)
        else:
            with error_location(where):
                found[key] = _draft(parsers, where, _actor(plain))
    return parsers.build_characters(list(found.values()))


def _actors(name: str, text: str) -> Iterator[tuple[str, Any]]:
    """Yields each actor's location, for error messages, and its decoded JSON."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    at, line = 0, 1
    while (start := _skip_separators(text, at)) < len(text):
        line += text.count("\n", at, start)
        try:
            plain, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise RolecallError(
                f"{name}, line {error.lineno}: The JSON is cut short or damaged ({cause})."
            ) from None
        except RecursionError:
            raise RolecallError(f"{name}, line {line}: The JSON is nested too deeply.") from None
        if isinstance(plain, list):
            yield from ((f"{name}, actor {place}", each) for place, each in enumerate(plain, 1))
        else:
            yield f"{name}, line {line}", plain
        line += text.count("\n", start, at)


def _skip_separators(text: str, at: int) -> int:
    between = _SEPARATORS.match(text, at)
    return between.end() if between else at


def _actor(plain: Any, is_item: bool = False) -> FoundryActor:
    what = "An item" if is_item else "A Foundry actor"
    if not isinstance(plain, dict) or not isinstance(plain.get("name"), str) or not one_line(plain["name"]):
        raise RolecallError(f"{what} needs a “name”.")
    payload = plain.get("system") or plain.get("data") or {}
    items = [] if is_item else plain.get("items") or []
    if not isinstance(payload, dict) or not isinstance(items, list):
        raise RolecallError(f"{what} needs an object under “system” or “data”, and a list under “items”.")
    kind = plain.get("type")
    return FoundryActor(
        one_line(plain["name"]),
        one_line(kind) if isinstance(kind, str) else "",
        dict(_flattened(payload, ())),
        [_actor(item, is_item=True) for item in items],
    )


def _flattened(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yields the dotted path and the text of each non-empty value in nested JSON."""
    if len(path) > _MAX_DEPTH:
        raise RolecallError(f"The field “{path[0]}” is nested too deeply.")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(inner, (*path, one_line(str(key))[:80]))
    elif value and (text := "yes" if value is True else _plain_text(value)):
        yield ".".join(path), text


def _plain_text(markup: str) -> str:
    text = re.sub(r"(?i)<br ?/?>|</(?:p|div|li|h\d|tr)>", "\n", markup)
    text = re.sub(
        r"&#?\w{1,12};", lambda code: html.unescape(code[0]), re.sub(r"</?[a-zA-Z][^<>]*+>", "", text)
    )
    return "\n".join(filter(None, map(one_line, printable(text).split("\n"))))


def _draft(parsers: SheetParsers, where: str, actor: FoundryActor) -> Draft:
    """Reads an actor with the first game that recognises it. Whatever is left over becomes notes."""
    draft = Draft(where, actor.name)
    for game, parser in parsers.by_game.items():
        if (fields := parser.from_foundry(actor)) is not None:
            draft.games = [game]
            for label, value in fields:
                draft.add(
                    parsers.read(f"{where} ({actor.name[:40]})", label, value, f"{label}: {value}", game)
                )
            break
    else:
        if not (parsers.requested_game and parsers.by_game[parsers.requested_game].foundry_system):
            systems = listed(
                parser.foundry_system for parser in parsers.by_game.values() if parser.foundry_system
            )
            raise RolecallError(f"Rolecall reads actors of the {systems} systems, and this is of neither.")
    parsers.set_common_field(draft, "Player", actor.payload.pop("playerName", ""))
    parsers.set_common_field(
        draft, "Kind", {"character": "pc", "creature": "foe"}.get(actor.type, actor.type)
    )
    for path, value in actor.payload.items():
        draft.note(value if path.partition(".")[0] in _PROSE_FIELDS else f"{path}: {value}")
    for item in actor.items:
        rest = ", ".join(
            value if path in _PROSE_FIELDS else f"{path} {value}" for path, value in item.payload.items()
        )
        title = item.name if item.taken or not item.type else f"{item.name} ({item.type})"
        if rest or not item.taken:
            draft.note(f"{title}: {rest}" if rest else title)
    return draft
