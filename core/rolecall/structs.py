"""Copies and compares frozen structs."""

from typing import TYPE_CHECKING, Any, TypeVar

import msgspec.structs
from msgspec import Struct

__all__ = ["differences", "replace", "with_fields"]

if TYPE_CHECKING:
    # mypy checks the field names and types given to this function, and not those given to msgspec's.
    from dataclasses import replace
else:
    replace = msgspec.structs.replace

T = TypeVar("T", bound=Struct)


def with_fields(struct: T, fields: dict[str, Any]) -> T:
    """Returns a copy with these fields changed. Use `replace` wherever the names are known beforehand."""
    return msgspec.structs.replace(struct, **fields)


def differences(old: Struct, new: Struct) -> dict[str, Any]:
    """Returns the fields of `new` that differ from `old`, by name."""
    values = ((name, getattr(new, name)) for name in new.__struct_fields__)
    return {name: value for name, value in values if value != getattr(old, name)}
