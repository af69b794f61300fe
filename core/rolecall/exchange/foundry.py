"""Foundry VTT actors: one in a file, an array of them, or one a line."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from rolecall.errors import RolecallError, located
from rolecall.exchange.drafts import Draft, SheetParsers
from rolecall.gamekit.parsing.parser import Actor
from rolecall.model import Character
from rolecall.text import listed, one_line, printable

_PROSE = ("description", "notes", "biography")
_MOST_DEPTH = 12
_BETWEEN = re.compile(r"[\s,]*")


def is_foundry_data(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)*+\{\s*+(?:["}]|$)|\s*+\[\s*+\]\s*+$', text))


def read(desk: SheetParsers, text: str) -> list[Character]:
    found: dict[object, Draft] = {}
    for where, plain in _actors(desk.name, text):
        if not isinstance(plain, dict):
            raise RolecallError(f"{where}: This is not a Foundry actor.")
        # A `.db` pack is a journal, in which a later line replaces or deletes an earlier one.
        key = plain["_id"] if isinstance(plain.get("_id"), str) else object()
        if plain.get("$$deleted"):
            found.pop(key, None)
        else:
            with located(where):
                found[key] = _draft(desk, where, _actor(plain))
    return desk.finish(list(found.values()))


def _actors(name: str, text: str) -> Iterator[tuple[str, Any]]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    at, line = 0, 1
    while (start := _skip(text, at)) < len(text):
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


def _skip(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _actor(plain: Any, is_item: bool = False) -> Actor:
    what = "An item" if is_item else "A Foundry actor"
    if not isinstance(plain, dict) or not isinstance(plain.get("name"), str) or not one_line(plain["name"]):
        raise RolecallError(f"{what} needs a “name”.")
    payload = plain.get("system") or plain.get("data") or {}
    items = [] if is_item else plain.get("items") or []
    if not isinstance(payload, dict) or not isinstance(items, list):
        raise RolecallError(f"{what} needs an object under “system” or “data”, and a list under “items”.")
    kind = plain.get("type")
    return Actor(
        one_line(plain["name"]),
        one_line(kind) if isinstance(kind, str) else "",
        dict(_flattened(payload, ())),
        [_actor(item, is_item=True) for item in items],
    )


def _flattened(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if len(path) > _MOST_DEPTH:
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


def _draft(desk: SheetParsers, where: str, actor: Actor) -> Draft:
    draft = Draft(where, actor.name)
    for game, form in desk.forms.items():
        if (fields := form.from_foundry(actor)) is not None:
            draft.games = [game]
            for label, value in fields:
                draft.add(desk.read(f"{where} ({actor.name[:40]})", label, value, f"{label}: {value}", game))
            break
    else:
        if not (desk.asked and desk.forms[desk.asked].foundry_system):
            systems = listed(form.foundry_system for form in desk.forms.values() if form.foundry_system)
            raise RolecallError(f"Rolecall reads actors of the {systems} systems, and this is of neither.")
    desk.fill(draft, "Player", actor.payload.pop("playerName", ""))
    desk.fill(draft, "Kind", {"character": "pc", "creature": "foe"}.get(actor.type, actor.type))
    for path, value in actor.payload.items():
        draft.note(value if path.partition(".")[0] in _PROSE else f"{path}: {value}")
    for item in actor.items:
        rest = ", ".join(
            value if path in _PROSE else f"{path} {value}" for path, value in item.payload.items()
        )
        title = item.name if item.taken or not item.type else f"{item.name} ({item.type})"
        if rest or not item.taken:
            draft.note(f"{title}: {rest}" if rest else title)
    return draft
