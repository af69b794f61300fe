"""The rules in force in one campaign: a game's content, and the house options."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rolecall.dice.notation import bounds, parse
from rolecall.errors import RolecallError
from rolecall.model import OptionValue

P = TypeVar("P")


class Option(Struct, frozen=True):
    """A choice that the rules leave to the campaign. The first of `choices` is the default.

    With `read`, they are only suggestions: it tidies anything else that is typed, or refuses it.
    """

    key: str
    title: str
    choices: dict[str, str]
    read: Callable[[str], str] | None = None

    def accept(self, value: str) -> str:
        if value in self.choices:
            return value
        if self.read is None:
            raise RolecallError(f"“{value}” is not a choice for {self.title}.")
        return self.read(value)


class Rules(Struct, Generic[P], frozen=True):
    """`content` leaves out what is `banned`. That and `on_approval` hold entries' names."""

    content: P
    options: dict[str, OptionValue] = {}
    banned: frozenset[str] = frozenset()
    on_approval: frozenset[str] = frozenset()

    def chosen(self, option: Option) -> str:
        try:
            return option.accept(str(self.options[option.key]))
        except (KeyError, RolecallError):
            return next(iter(option.choices))


AnyRules = Rules[Any]


def score_dice(game_id: str) -> Option:
    def read(text: str) -> str:
        expression = parse(text)
        low, high = bounds(expression.root)
        if low < 1 or high > 99:
            raise RolecallError(f"{expression.text} gives {low} to {high}, and a score runs from 1 to 99.")
        return expression.text

    choices = {dice: dice for dice in ("3d6", "4d6kh3", "2d6 + 6")}
    return Option(f"{game_id}.score_dice", "Dice for each score", choices, read)
