"""Reads Foundry VTT actors from JSON: a single actor, an array of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rolecall.errors import RolecallError
from rolecall.exchange.markup import without_html
from rolecall.exchange.reading.drafts import Draft, SheetParsers, SourcePlace
from rolecall.exchange.reading.gm_labels import is_gm_label, secrets_as_comments, split_cell
from rolecall.exchange.reading.readings import Doubt
from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.structs import replace
from rolecall.text import counted, fold, listed, one_line

_PROSE_FIELDS = {"description", "notes", "biography"}
_GM_FIELDS = {"gm", "dm", "private"}  # besides those that are named like a label, as `gmNotes` is
_COLLECTIONS = ("actors", "entries", "documents", "items")  # where an exported compendium keeps its contents
_MAX_DEPTH = 12
_SEPARATORS = re.compile(r"[\s,]*")


def is_foundry_data(text: str) -> bool:
    """Returns whether the text starts like a JSON object or an array of objects."""
    return bool(re.match(r'\s*+(?:\[\s*+)*+\{\s*+(?:["}]|$)|\s*+\[\s*+\]\s*+$', text))


def drafts(parsers: SheetParsers, text: str) -> tuple[list[Draft], list[str]]:
    """Returns a draft for each actor in the text, and a remark on anything else that it holds."""
    found: dict[object, Draft | None] = {}
    for place, plain in _documents(parsers.name, text):
        if not isinstance(plain, dict):
            raise RolecallError(f"{parsers.name}, {place.words}: This is not a Foundry actor.")
        # A `.db` pack is a journal, in which a later line replaces or deletes an earlier one.
        key = plain["_id"] if isinstance(plain.get("_id"), str) else object()
        if plain.get("$$deleted"):
            found.pop(key, None)
        elif _is_actor(parsers, plain):
            try:
                draft = found[key] = _draft(parsers, place, _actor(plain))
                draft.foundry_id = key if isinstance(key, str) else ""
            except RolecallError as error:
                found[key] = Draft(place, one_line(str(plain.get("name") or "")), problem=error)
        else:
            found[key] = None
    actors = list(filter(None, found.values()))
    others = counted(
        len(found) - len(actors), "Foundry item or other entry", "Foundry items or other entries"
    )
    if found and not actors:
        raise RolecallError(f"{parsers.name} holds no character: it has {others}, and no actor.")
    return actors, [f"Leaves out {others}."] if len(actors) < len(found) else []


def _is_actor(parsers: SheetParsers, plain: dict[str, Any]) -> bool:
    """Returns False for an item, a folder, a journal or a table, which packs hold as well."""
    kind = plain.get("type")
    if any(isinstance(kind, str) and kind in parser.foundry_items for parser in parsers.by_game.values()):
        return False
    if "$$indexCreated" in plain or plain.get("name") == "#[CF_tempEntity]":  # a database's own bookkeeping
        return False
    return bool({"system", "data", "items"} & plain.keys()) or not (
        {"_id", "pages", "results"} & plain.keys()
    )


def _documents(name: str, text: str) -> Iterator[tuple[SourcePlace, Any]]:
    """Yields the place and the decoded JSON of each object, whether it stands alone or in an array."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=lambda text: re.sub(r"\.0$", "", text), parse_constant=str, strict=False
    )
    at, line, in_array = 0, 1, False
    while (start := _skip_separators(text, at)) < len(text):
        line += text.count("\n", at, start)
        if text[start] == "[]"[in_array]:
            at, in_array = start + 1, not in_array
            continue
        try:
            plain, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise RolecallError(
                f"{name}, line {error.lineno}: The JSON is cut short or damaged ({cause})."
            ) from None
        except RecursionError:
            raise RolecallError(f"{name}, line {line}: The JSON is nested too deeply.") from None
        place = SourcePlace(f"line {line}", line, line := line + text.count("\n", start, at))
        yield from ((place, each) for each in _contents(plain))
    if in_array:
        raise RolecallError(
            f"{name}, line {line}: The JSON is cut short or damaged (a list is never closed)."
        )


def _contents(plain: Any) -> list[Any]:
    """Returns what an exported compendium holds. Anything else is returned alone."""
    if isinstance(plain, dict) and not {"system", "data"} & plain.keys():
        is_actor = "name" in plain and plain.get("type") != "Actor" and "items" in plain
        return next(
            (plain[key] for key in _COLLECTIONS if isinstance(plain.get(key), list) and not is_actor), [plain]
        )
    return plain if isinstance(plain, list) else [plain]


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
    kind, flags = plain.get("type"), plain.get("flags")
    if isinstance(flags, dict):  # where a module such as GM Notes keeps its text
        payload = payload | {key: value for key, value in flags.items() if is_gm_label(key)}
    return FoundryActor(
        one_line(plain["name"]),
        fold(kind).rstrip(".") if isinstance(kind, str) else "",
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
    markup = re.sub(
        r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}|\[\[/\w{1,10} ([^\[\]]{0,80})\]\]", r"\1\2", markup
    )  # links and rolls
    text = re.sub(r"(?i)<br ?/?>|</(?:p|div|li|h\d|tr)>", "\n", secrets_as_comments(markup))
    return "\n".join(filter(None, map(one_line, without_html(text).split("\n"))))


def _draft(parsers: SheetParsers, place: SourcePlace, actor: FoundryActor) -> Draft:
    """Reads an actor with the first game that recognises it. Whatever is left over becomes notes."""
    draft = Draft(place, actor.name, gm_notes=_take_gm_notes(actor))
    for item in actor.items:
        draft.gm_notes += [f"{item.name}: {text}" for text in _take_gm_notes(item)]
    draft.use(place)
    for game, parser in parsers.by_game.items():
        if (fields := parser.from_foundry(actor)) is not None:
            draft.games = [game]
            named = replace(place, words=f"{place.words} ({actor.name[:40]})")
            for label, value in fields:
                draft.add(parsers.read(named, label, value, f"{label}: {value}", game))
            break
    else:
        systems = listed(
            parser.foundry_system for parser in parsers.by_game.values() if parser.foundry_system
        )
        raise RolecallError(f"Rolecall reads actors of the {systems} systems, and this is of neither.")
    draft.doubts = [Doubt(place.first, sentence) for sentence in actor.doubts]
    parsers.set_common_field(draft, "Player", actor.payload.pop("playerName", ""))
    parsers.set_common_field(draft, "Kind", "pc" if actor.type == "character" else actor.type)
    for words in _leftovers(actor):
        draft.note(words)
    for item in actor.items:
        rest = ", ".join(_leftovers(item, " "))
        title = item.name if item.taken or not item.type else f"{item.name} ({item.type})"
        if rest or not item.taken:
            draft.note(f"{title}: {rest}" if rest else title)
    return draft


def _take_gm_notes(actor: FoundryActor) -> list[str]:
    """Removes the GM's fields from the payload, and the GM's passages from the others, and returns them."""
    found = []
    for path, value in list(actor.payload.items()):
        is_private = any(step.lower() in _GM_FIELDS or is_gm_label(step) for step in path.split("."))
        if is_private and value != "yes":  # which is only a ticked box
            shared, private = "", [re.sub(r"<!--|-->", "", value).strip()]
        else:
            shared, private = split_cell(value)
        found += private
        if shared:
            actor.payload[path] = shared
        else:
            del actor.payload[path]
    return found


def _leftovers(actor: FoundryActor, joint: str = ": ") -> Iterator[str]:
    """Yields the values that no game read: prose as it is, and anything else after its field's name."""
    for path, value in actor.payload.items():
        steps = [step for step in path.split(".") if step not in ("value", "details")]
        if _PROSE_FIELDS.intersection(steps):
            yield value
        elif (path, value) != ("quantity", "1"):
            yield re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(steps)).lower() + joint + value
