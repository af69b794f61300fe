"""Reads a game file's TOML into its structs. Unlike msgspec, it finds every misfit, and where it is."""

import re
import tomllib
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.loading.problems import BadGameFile, GameProblem, KeyPath, Problems
from rolecall.games.from_file.loading.spec import GAME_FORMAT, OTHERS, GameSpec
from rolecall.games.from_file.rules.vocabulary import suggestion
from rolecall.text import listed, one_line, printable

MAX_CHARACTERS = 500_000
MAX_IN_A_LIST = 1_000
MAX_TEXT = 5_000  # characters in one text
_MOST_DOTS = 100  # on one line. tomllib is slow with a key of thousands of parts
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?""")
_WANTED = {str: "text in quotation marks", int: "a whole number", bool: "true or false", float: "a number"}
_HINTS = {
    "Invalid value": "Text and formulas go in quotation marks, and a tick is true or false.",
    "Expected '=' after a key": "A name that has a space in it goes in quotation marks.",
    "Cannot overwrite a value": "This name is already used in this section.",
    "Cannot declare": "This section is there twice.",
    "Illegal character": "A quotation mark is missing.",
    "Unclosed inline table": "A comma or a } is missing, and a { must be closed on its line.",
    "Unclosed array": "A comma or a ] is missing.",
    "Expected newline or end of document": 'Text and formulas, such as "3d6", go in quotation marks.',
}


def read_toml(text: str) -> dict[str, Any]:
    """Returns a game file as plain values, or raises BadGameFile."""
    if len(text) > MAX_CHARACTERS:
        raise BadGameFile([GameProblem(1, f"A game file can be at most {MAX_CHARACTERS:,} characters long.")])
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS and _QUOTED.sub("", line).count(".") > _MOST_DOTS:
            raise BadGameFile(
                [
                    GameProblem(
                        number, f"A line can have at most {_MOST_DOTS} full stops outside quotation marks."
                    )
                ]
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadGameFile([GameProblem(1, "Its lists or tables are nested too deep.")]) from None
    except ValueError as error:
        cause, where = re.sub(r" \(at .*", "", str(error))[:200], re.search(r"\(at line (\d+)", str(error))
        hint = next((words for start, words in _HINTS.items() if cause.startswith(start)), "")
        number = int(where[1]) if where else text.rstrip().count("\n") + 1
        if re.search("[“”]", _QUOTED.sub("", text.split("\n")[number - 1])):
            hint = 'Use straight quotation marks, as in "3d6", and not curly ones.'
        raise BadGameFile([GameProblem(number, f"{cause}. {hint}".strip())]) from error


def read_spec(text: str, problems: Problems) -> GameSpec:
    """Returns what a game file says, or raises BadGameFile if any of it has the wrong shape."""
    plain = read_toml(text)
    if type(version := plain.get("game_format")) is not int or version < 1:
        problems.add(("game_format",), f"A game file begins with the line game_format = {GAME_FORMAT}.")
    elif version > GAME_FORMAT:
        problems.add(("game_format",), f"It is in game format {version}, from a newer version of Rolecall.")
    problems.raise_any()
    found: GameSpec = _shaped(plain, GameSpec, (), problems)
    problems.raise_any()
    return found


def _shaped(value: Any, wanted: Any, place: KeyPath, problems: Problems) -> Any:
    """Returns a value as the type wanted, or None after noting a problem."""
    options = [each for each in get_args(wanted) if each is not NoneType] if _is_union(wanted) else [wanted]
    fitting = next((each for each in options if _fits(value, each)), None)
    name = next((each for each in reversed(place) if isinstance(each, str)), "")
    if fitting is None:
        words = " or ".join(dict.fromkeys(map(_described, options)))
        return problems.add(place, f"{shortened(name)} should be {words}.")
    if isinstance(value, list | dict) and len(value) > MAX_IN_A_LIST:
        return problems.add(place, f"{shortened(name)} can hold at most {MAX_IN_A_LIST:,} things.")
    if isinstance(value, list):
        return [_shaped(each, get_args(fitting)[0], (*place, at), problems) for at, each in enumerate(value)]
    if isinstance(value, dict) and get_origin(fitting) is dict:
        for key in (each for each in value if one_line(each) != each or not 0 < len(each) <= 200):
            problems.add(
                (*place, key), f"{shortened(one_line(key))} can't be a name. Use 1 to 200 plain letters."
            )
        return {
            key: _shaped(each, get_args(fitting)[1], (*place, key), problems) for key, each in value.items()
        }
    if isinstance(value, dict):
        return _struct(value, fitting, place, problems)
    if isinstance(value, str) and (len(value) > MAX_TEXT or printable(value) != value):
        return problems.add(
            place, f"{shortened(name)} must be plain text, of at most {MAX_TEXT:,} characters."
        )
    try:
        return value if isinstance(fitting, type) else msgspec.convert(value, fitting)
    except msgspec.ValidationError:
        hint = suggestion(value, get_args(fitting)) if isinstance(value, str) else ""
        return problems.add(place, f"{shortened(name)} should be {_described(fitting, exactly=True)}.{hint}")


def _struct(given: dict[str, Any], kind: Any, place: KeyPath, problems: Problems) -> Any:
    fields, before = _fields(kind), len(problems.found)
    known = {key: each for key, each in given.items() if key in fields and key != OTHERS}
    others = {key: each for key, each in given.items() if key not in known}
    values = {
        fields[key].name: _shaped(each, fields[key].type, (*place, key), problems)
        for key, each in known.items()
    }
    if OTHERS in fields:
        values[OTHERS] = _shaped(others, fields[OTHERS].type, place, problems)
    for key in () if OTHERS in fields else others:
        hint = suggestion(key, fields) or f" It can have {listed(fields)}."
        is_misplaced = place and key in _fields(GameSpec) and not isinstance(given[key], dict)
        hint = " It goes at the top, above every [section]." if is_misplaced else hint
        problems.add((*place, key), f"{shortened(one_line(key))} means nothing here.{hint}")
    for key in (key for key, each in fields.items() if each.required and key not in given):
        problems.add(place, f"This needs a line that begins {key} =.")
    return kind(**values) if len(problems.found) == before else None


@cache
def _fields(kind: Any) -> dict[str, msgspec.structs.FieldInfo]:
    return {each.encode_name: each for each in msgspec.structs.fields(kind)}


def _is_union(wanted: Any) -> bool:
    return get_origin(wanted) in (Union, UnionType)


def _plain_type(wanted: Any) -> Any:
    """Returns the type of the TOML value that is wanted."""
    origin = get_origin(wanted)
    if origin is Annotated:
        return get_args(wanted)[0]
    return str if origin is Literal else origin or (dict if issubclass(wanted, Struct) else wanted)


def _fits(value: object, wanted: Any) -> bool:
    return type(value) is _plain_type(wanted) or (wanted is float and type(value) is int)


def _described(wanted: Any, exactly: bool = False) -> str:
    if get_origin(wanted) is Literal:
        return "one of " + ", ".join(f'"{each}"' for each in get_args(wanted) if each)
    if exactly:
        limits = get_args(wanted)[1]
        return f"from {limits.ge:,} to {limits.le:,}"
    kind = _plain_type(wanted)
    if kind is list and _plain_type(next(iter(get_args(wanted)), str)) is dict:
        return "a list in [ ], or sections whose names are in double brackets, [[ ]]"
    return (
        "a list in [ ]" if kind is list else "a [section], or keys in { }" if kind is dict else _WANTED[kind]
    )
