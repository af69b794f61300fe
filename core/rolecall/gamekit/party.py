"""What the party overview needs from a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.state import S
from rolecall.model import Chip, Goods
from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules

T = TypeVar("T")
_NO_GEAR = "This game has no gear to pass."


class Possession(Struct, frozen=True):
    """Something that one character can give to another. `kind` and `place` locate it on the sheet."""

    kind: str
    place: int
    name: str
    count: int = 1


class Offer(Struct, frozen=True):
    """Something in a game's shop. `price` is None if the packs give none. `stand_in` is about the price."""

    entry: Entry
    price: int | None
    stand_in: bool = False


def packed(game_id: str, kind: str, name: str, details: Struct, count: int = 1) -> Goods:
    """Returns goods that hold a part of a sheet, just as they would come back from the library."""
    return Goods(name, game_id, kind, count, msgspec.json.decode(msgspec.json.encode(details)))


def unpacked(goods: Goods, shape: type[T]) -> T:
    """Returns the part of a sheet that the goods hold, or raises RuleError if a file has damaged it."""
    try:
        return msgspec.convert(goods.details, shape)
    except msgspec.ValidationError as error:
        raise RuleError(f"{goods.name} can't be read: {error}.") from error


class PartyRules(Generic[S]):
    """A game's rules for resting, healing, testing, rewarding and trading between fights.

    A rule that can't apply to a sheet raises RuleError. That character is skipped, and the others are not.
    """

    has_experience = False
    currency = ""  # the name of the sheet's money. If it is empty, money is a counter on the character
    has_money = True  # if not, a sheet to play from shows that counter only while it holds something
    rest_description = ""  # a sentence that tells the user what a rest does
    heal_description = ""  # a sentence that tells the user what healing does

    # In a game that has several kinds of rest: what each does, by name, the usual one first.
    rests: Mapping[str, str] = {}

    def unit_of(self, tally: str) -> str:
        """Returns what the ledger calls the sheet's tally of this name, or "" to leave it out."""
        return "XP" if tally == "xp" else self.currency

    def conditions(self, sheet: S) -> list[Chip]:
        """Returns a chip for each condition or reminder to show beside the character."""
        return []

    def take_rest(self, kind: str, name: str, sheet: S, rules: AnyRules, dice: Dice) -> tuple[S, Result]:
        """Returns the sheet after a rest, and the result to report.

        `kind` is one of `rests`, or "" for the usual one.
        """
        raise RuleError("This game has no rule for rest.")

    def heal(self, name: str, sheet: S, amount: str, dice: Dice) -> tuple[S, Result]:
        """Returns the sheet healed by `amount`, a number or dice, and the result to report."""
        raise RuleError("This game has no rule for healing.")

    def possessions(self, sheet: S) -> list[Possession]:
        """Returns everything on the sheet that can be given away."""
        return []

    def remove(self, sheet: S, holding: Possession, count: int) -> tuple[S, Goods]:
        """Returns the sheet without `count` of a possession, and those as goods. The sheet has that many."""
        raise RuleError(_NO_GEAR)

    def add(self, sheet: S, goods: Goods) -> tuple[S, Goods | None]:
        """Returns the sheet with the goods, and anything that had to come off it to make room."""
        raise RuleError(_NO_GEAR)

    def new_goods(self, entry: Entry, count: int) -> Goods:
        """Returns unused goods for an entry of the game's packs, or for a bare Entry that the GM named."""
        raise RuleError(_NO_GEAR)

    def shop(self, content: Any) -> list[Offer]:
        """Returns what the packs have for sale."""
        return []

    def tests(self, sheets: Sequence[S]) -> list[str]:
        """Returns the names of the tests that a party with these sheets can make, the usual one first."""
        return []

    def test(self, sheet: S, name: str, rules: AnyRules, dice: Dice) -> tuple[bool, Result]:
        """Rolls one of `tests`, and returns whether it was passed, with the result to show."""
        raise RuleError("This game has no tests.")

    def can_level(self, sheet: S) -> bool:
        """Returns whether the character has all that a new level takes."""
        return False

    def takes_a_share(self, sheet: S) -> bool:
        """Returns whether the sheet counts as a person when money is split."""
        return True

    def award_xp(self, sheet: S, amount: int) -> S:
        raise RuleError("This game has no experience.")

    def purse(self, sheet: S) -> int:
        """Returns the money on the sheet. It is called only for a game that sets `currency`."""
        raise NotImplementedError

    def with_purse(self, sheet: S, money: int) -> S:
        """Returns the sheet with its money set. It is called only for a game that sets `currency`."""
        raise NotImplementedError
