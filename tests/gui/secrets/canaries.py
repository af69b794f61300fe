"""Puts a word of its own in every text field of a record. The fields are found from the structs' types."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase

from msgspec import UNSET, Struct, inspect

from rolecall.dice.notation import parse
from rolecall.errors import RolecallError
from rolecall.structs import replace

DICE = {"damage", "healing", "dice"}
# The fields that hold an id, a key or dice. Any other, including one that is added later, gets a canary.
KEYS = {"id", "campaign_id", "character_id", "portrait_id", "game", "games", "packs", "replaces", "edited"}
KEYS |= {"source", "target", "options", "access", "plan", "purpose", "meant_for", "secrets"} | DICE
_BLANKS = {inspect.StrType: "", inspect.IntType: 1, inspect.BoolType: False, inspect.VarTupleType: ()}


class Canaries:
    def __init__(self):
        self.places = {}  # by canary

    def word(self, place):
        """Returns a new canary. It is all letters, so that no format escapes it and no fight numbers it."""
        word = "Zq" + "".join("abcdefghij"[int(digit)] for digit in f"{len(self.places):04}") + "x"
        self.places[word.lower()] = place
        return word

    def found(self, text):
        """Returns the places whose canaries are in some text."""
        return {self.places[word] for word in re.findall("zq[a-j]{4}x", text.lower())}

    def matching(self, *patterns):
        return {place for place in self.places.values() if any(fnmatchcase(place, each) for each in patterns)}

    def planted(self, record, place, check=lambda record: None):
        """Returns the record with a canary wherever `check` takes one. An empty list gains an item for it."""
        check(record)
        return self._plant(inspect.AnyType(), record, place, check)

    def _plant(self, kind, value, place, check):
        if value is UNSET:
            return value
        if isinstance(value, Struct):
            kind = inspect.type_info(type(value))
        match kind:
            case inspect.Metadata():
                return self._plant(kind.type, value, place, check)
            case inspect.UnionType() if any(isinstance(each, inspect.StrType) for each in kind.types):
                is_text = value is None or isinstance(value, str)
                return (is_text and self._plant(inspect.StrType(), value or "", place, check)) or value
            case inspect.UnionType() if value is None:
                return self._new(kind.types[0], place, check)
            case inspect.StrType() if not _is_dice(value) and _passes(check, f"{value} Canary".strip()):
                return f"{value} {self.word(place)}".strip()
            case inspect.StructType():
                for field in (each for each in kind.fields if each.name not in KEYS):

                    def check_field(new, value=value, name=field.name):
                        check(replace(value, **{name: new}))

                    new = self._plant(
                        field.type, getattr(value, field.name), f"{place}.{field.name}", check_field
                    )
                    value = replace(value, **{field.name: new})
            case inspect.VarTupleType() if value:
                first = self._plant(kind.item_type, value[0], place, lambda new: check((new, *value[1:])))
                return (first, *value[1:])
            case inspect.VarTupleType():
                return tuple(filter(None, [self._new(kind.item_type, place, lambda new: check((new,)))]))
            case inspect.DictType():
                for key, old in value.items():

                    def check_item(new, value=value, key=key):
                        check(value | {key: new})

                    value = value | {key: self._plant(kind.value_type, old, place, check_item)}
        return value

    def _new(self, kind, place, check):
        """Returns a new value with canaries in it, or None if none is taken."""
        with suppress(ValueError):
            if (made := _blank(kind)) is not None and (new := self._plant(kind, made, place, check)) != made:
                return new
        return None


def _passes(check, value):
    try:
        check(value)
    except (RolecallError, LookupError, ValueError):
        return False
    return True


def _blank(kind):
    """Returns the simplest value of a type, or None."""
    match kind:
        case inspect.Metadata():
            return _blank(kind.type)
        case inspect.UnionType():
            return _blank(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.StructType():
            needed = {
                each.name: "1"
                if each.name in DICE and isinstance(each.type, inspect.StrType)
                else _blank(each.type)
                for each in kind.fields
                if each.required
            }
            return None if None in needed.values() else kind.cls(**needed)
    return _BLANKS.get(type(kind))


def _is_dice(text):
    try:
        return bool(parse(text))
    except RolecallError:
        return False
