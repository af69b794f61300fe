"""The rules in force in one campaign: a game's content, and the house options."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from rolecall.model import OptionValue

P = TypeVar("P")


class Option(Struct, frozen=True):
    """A choice that the rules leave to the campaign. The first of `choices` is the default."""

    key: str
    title: str
    choices: dict[str, str]


class Rules(Struct, Generic[P], frozen=True):
    content: P
    options: dict[str, OptionValue] = {}

    def chosen(self, option: Option) -> str:
        value = str(self.options.get(option.key))
        return value if value in option.choices else next(iter(option.choices))


AnyRules = Rules[Any]
