"""Writes the text of a game file for players, by naming the parts that go in."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rolecall.errors import RolecallError
from rolecall.games.from_file.loading.shapes import read_toml
from rolecall.text import fold

# All that a player needs. The bestiary, random tables, examples and comments stay with the GM.
_FOR_PLAYERS = (
    *("game_format", "id", "title", "about", "credit", "licence", "health", "money", "traits"),
    *("scores", "gauges", "figures", "tallies", "ticks", "texts", "choices", "lists", "foe", "charts"),
    *("conditions", "options", "tests", "rests", "actions", "creation", "advancement", "fight", "entries"),
)


def players_text(whole_text: str) -> str:
    """Returns the rules, the entries, and the tables and abilities that those use, or "" for bad TOML."""
    try:
        whole = read_toml(whole_text)
    except RolecallError:
        return ""
    kept = {key: whole[key] for key in _FOR_PLAYERS if key in whole}
    held = {fold(name) for names in kept.get("entries", {}).values() for name in names}
    listed_as = (*kept.get("choices", {}).values(), *kept.get("lists", {}).values())
    held |= {
        fold(name)
        for each in listed_as
        for name in (each if isinstance(each, list) else each.get("options", ()))
    }
    kept["abilities"] = {
        name: each for name, each in whole.get("abilities", {}).items() if fold(name) in held
    }
    kept["tables"] = {}
    while True:
        text = _as_toml(kept)
        called = {fold(each) for each in re.findall(r'(?i)\b(?:roll|look up [^;"]+?) on ([^;"]+)', text)}
        tables = {name: each for name, each in whole.get("tables", {}).items() if fold(name) in called}
        if tables == kept["tables"]:
            return text
        kept["tables"] = tables


def _as_toml(plain: dict[str, Any]) -> str:
    """Writes TOML with its keys in the order given, which a sheet follows and tomli-w would not keep."""

    def value(given: Any) -> str:
        if isinstance(given, dict):
            return f"{{ {', '.join(lines(given))} }}"
        if isinstance(given, list):
            is_long = any(isinstance(each, dict) for each in given)
            return "[{}]".format(
                "".join(f"\n    {value(e)}," for e in given) + "\n"
                if is_long
                else ", ".join(map(value, given))
            )
        return str(json.dumps(given, ensure_ascii=False))

    def lines(table: dict[str, Any]) -> Iterator[str]:
        return (f"{key_of(key)} = {value(each)}" for key, each in table.items())

    def key_of(key: str) -> str:
        return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value(key)

    found = list(lines({key: each for key, each in plain.items() if not isinstance(each, dict)}))
    for key, section in (
        (key, each) for key, each in plain.items() if isinstance(each, dict) and (each or key == "fight")
    ):
        parts = (
            {f"{key}.{key_of(k)}": e for k, e in section.items()}
            if key in ("entries", "tables")
            else {key: section}
        )
        for header, table in parts.items():
            found += ["", f"[{header}]", *lines(table)]
    return "\n".join(found) + "\n"
