"""The rules in force in one campaign: a game's content, and the house options."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds
from rolecall.errors import RolecallError
from rolecall.model import OptionValue

P = TypeVar("P")


class Option(Struct, frozen=True):
    """A choice that the rules leave to the campaign.

    `choices` maps values to titles, and the first is the default. If `read` is given, other values can be
    typed too: it returns the tidied value or raises RolecallError.
    """

    key: str
    title: str
    choices: dict[str, str]
    read: Callable[[str], str] | None = None

    def accept(self, value: str) -> str:
        """Returns the value as it should be stored, or raises RolecallError if it is not allowed."""
        if value in self.choices:
            return value
        if self.read is None:
            raise RolecallError(f"“{value}” is not a choice for {self.title}.")
        return self.read(value)


class Rules(Struct, Generic[P], frozen=True):
    """One game's content and options, as a campaign plays it.

    `banned` and `on_approval` hold names of entries. Banned entries are already left out of `content`.
    """

    content: P
    options: dict[str, OptionValue] = {}
    banned: frozenset[str] = frozenset()
    on_approval: frozenset[str] = frozenset()

    def chosen(self, option: Option) -> str:
        """Returns the campaign's value for the option, or the default if it is unset or invalid."""
        try:
            return option.accept(str(self.options[option.key]))
        except (KeyError, RolecallError):
            return next(iter(option.choices))


AnyRules = Rules[Any]


def score_dice_option(game_id: str) -> Option:
    """Returns the game's option for which dice are rolled for each score of a new character."""

    def read(text: str) -> str:
        expression = parse(text)
        low, high = bounds(expression.root)
        if low < 1 or high > 99:
            raise RolecallError(f"{expression.text} gives {low} to {high}, and a score runs from 1 to 99.")
        return expression.text

    choices = {dice: dice for dice in ("3d6", "4d6kh3", "2d6 + 6")}
    return Option(f"{game_id}.score_dice", "Dice for each score", choices, read)
