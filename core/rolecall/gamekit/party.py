"""What the party overview needs from a game."""

from abc import ABC, abstractmethod
from typing import Generic

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.state import S
from rolecall.model import Chip


class Possession(Struct, frozen=True):
    """Something that one character can give to another. `kind` and `place` locate it on the sheet."""

    kind: str
    place: int
    name: str
    count: int = 1


class PartyRules(ABC, Generic[S]):
    """A game's rules for resting, healing, rewarding and trading between fights.

    A rule that can't apply to a sheet raises RuleError. That character is skipped, and the others are not.
    """

    has_experience = False
    currency = ""  # the name of the sheet's money. If it is empty, money is a counter on the character
    rest_description: str  # a sentence that tells the user what a rest does
    heal_description: str  # a sentence that tells the user what healing does

    @abstractmethod
    def figures(self, sheet: S) -> list[str]:
        """Returns the sheet's key numbers as short texts, apart from health and money."""

    @abstractmethod
    def conditions(self, sheet: S) -> list[Chip]:
        """Returns a chip for each condition or reminder to show beside the character."""

    @abstractmethod
    def rest(self, name: str, sheet: S, dice: Dice) -> tuple[S, Result]:
        """Returns the sheet after a rest, and the result to report."""

    @abstractmethod
    def heal(self, name: str, sheet: S, amount: str, dice: Dice) -> tuple[S, Result]:
        """Returns the sheet healed by `amount`, a number or dice, and the result to report."""

    @abstractmethod
    def possessions(self, sheet: S) -> list[Possession]:
        """Returns everything on the sheet that can be given away."""

    @abstractmethod
    def hand_over(self, giver: S, taker: S, holding: Possession, count: int) -> tuple[S, S]:
        """Returns both sheets after `count` of the possession changes hands. The giver has that many."""

    def award_xp(self, sheet: S, amount: int) -> S:
        raise RuleError("This game has no experience.")

    def purse(self, sheet: S) -> int:
        """Returns the money on the sheet. It is called only for a game that sets `currency`."""
        raise NotImplementedError

    def with_purse(self, sheet: S, money: int) -> S:
        """Returns the sheet with its money set. It is called only for a game that sets `currency`."""
        raise NotImplementedError
