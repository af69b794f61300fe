"""Decodes stored sheets, so that those with the same pack entries share one copy of them."""

from functools import cache, lru_cache
from typing import Any, get_args

import msgspec
from msgspec import Raw, Struct

from rolecall.gamekit.game import AnyGame
from rolecall.packs.entries import Entry

_MOST_KEPT = 256  # values of one field


class SheetDecoder:
    """Decodes one game's sheets. Much of a sheet is its copies of pack entries, such as a race or charts.

    A field that holds only those is decoded once for each text that it has, and its frozen value is reused.
    """

    def __init__(self, sheet_type: type[Struct]) -> None:
        shared = [field for field in msgspec.structs.fields(sheet_type) if _holds_only_entries(field.type)]
        left_as_json = [(field.name, Raw, Raw(msgspec.json.encode(field.default))) for field in shared]
        self._type = sheet_type
        self._rest = msgspec.json.Decoder(msgspec.defstruct("Sheet", left_as_json, bases=(sheet_type,)))
        self._shared = {
            field.name: lru_cache(_MOST_KEPT)(msgspec.json.Decoder(field.type).decode) for field in shared
        }

    def decode(self, data: Raw) -> Struct:
        """Returns the sheet, or raises as msgspec does."""
        fields = msgspec.structs.asdict(self._rest.decode(data))
        try:
            for name, decode in self._shared.items():
                fields[name] = decode(bytes(fields[name]))
        except msgspec.ValidationError:
            # This raises too, but with the whole path to the fault.
            return msgspec.json.decode(data, type=self._type)
        return self._type(**fields)


@cache
def sheet_decoder(game: AnyGame) -> SheetDecoder:
    return SheetDecoder(game.sheet_type)


def _holds_only_entries(annotation: Any) -> bool:
    """Returns whether a type is a pack entry, or a tuple or option of one."""
    if isinstance(annotation, type):
        return issubclass(annotation, Entry)
    return any(map(_holds_only_entries, get_args(annotation)))
