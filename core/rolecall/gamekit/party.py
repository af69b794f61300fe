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
    """Something that can change hands. `kind` and `place` say where on the sheet it is."""

    kind: str
    place: int
    name: str
    count: int = 1


class PartyRules(ABC, Generic[S]):
    """A rule that can't apply to a sheet raises RuleError, and the others are served without them."""

    has_experience = False
    currency = ""  # of the sheet's own purse. Without one, money is a counter on the character
    resting: str
    healing: str

    @abstractmethod
    def figures(self, sheet: S) -> list[str]:
        """The key numbers, apart from health and money."""

    @abstractmethod
    def conditions(self, sheet: S) -> list[Chip]: ...

    @abstractmethod
    def rest(self, name: str, sheet: S, dice: Dice) -> tuple[S, Result]: ...

    @abstractmethod
    def heal(self, name: str, sheet: S, amount: str, dice: Dice) -> tuple[S, Result]: ...

    @abstractmethod
    def possessions(self, sheet: S) -> list[Possession]: ...

    @abstractmethod
    def hand_over(self, giver: S, taker: S, holding: Possession, count: int) -> tuple[S, S]:
        """`holding` is one of the giver's, who has at least `count` of it."""

    def award_xp(self, sheet: S, amount: int) -> S:
        raise RuleError("This game has no experience.")

    def purse(self, sheet: S) -> int:
        raise NotImplementedError

    def with_purse(self, sheet: S, money: int) -> S:
        raise NotImplementedError
