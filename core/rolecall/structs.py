"""Copies and compares frozen structs."""

from typing import TYPE_CHECKING, Any, TypeVar

import msgspec.structs
from msgspec import Struct

__all__ = ["at_path", "differences", "replace", "with_fields", "with_path"]

if TYPE_CHECKING:
    # mypy checks the field names and types given to this function, and not those given to msgspec's.
    from dataclasses import replace
else:
    replace = msgspec.structs.replace

T = TypeVar("T", bound=Struct)
Holder = TypeVar("Holder")


def with_fields(struct: T, fields: dict[str, Any]) -> T:
    """Returns a copy with these fields changed. Use `replace` wherever the names are known beforehand."""
    return msgspec.structs.replace(struct, **fields)


def differences(old: Struct, new: Struct) -> dict[str, Any]:
    """Returns the fields of `new` that differ from `old`, by name."""
    values = ((name, getattr(new, name)) for name in new.__struct_fields__)
    return {name: value for name, value in values if value != getattr(old, name)}


def at_path(record: object, path: str) -> Any:
    """Returns the value at a dotted path, such as "entry.name", or None if something on the way is None."""
    for name in path.split("."):
        record = None if record is None else getattr(record, name)
    return record


def with_path(record: Holder, path: str, value: object) -> Holder:
    """Returns a copy of a frozen struct with a new value at a dotted path."""
    name, _, rest = path.partition(".")
    assert isinstance(record, Struct)
    return with_fields(record, {name: with_path(getattr(record, name), rest, value) if rest else value})
