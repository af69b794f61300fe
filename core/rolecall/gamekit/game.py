"""What the rest of Rolecall needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.fight.state import S
from rolecall.forecast.tactics import Tactics
from rolecall.gamekit.combat import GameCombat
from rolecall.gamekit.outline.changes import sheet_changes
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.outline.keywords import Keyword
from rolecall.gamekit.party import PartyRules
from rolecall.gamekit.references import Reference
from rolecall.gamekit.upgrade import Upgrade
from rolecall.model import Campaign, Character, Health, Kind, Section
from rolecall.packs.rules import Option, P, Rules
from rolecall.packs.schema import Schema
from rolecall.packs.shipped import shipped_content

if TYPE_CHECKING:
    from rolecall.gamekit.parsing.parser import SheetParser
    from rolecall.gamekit.posts.rules import PostRules


class OwedRoll(Struct, frozen=True):
    """A roll that must be made before a milestone passes.

    `words` describes it for a sheet that owes it, and returns "" for any other. `roll` takes a name too.
    """

    words: Callable[[Any], str]
    roll: Callable[[str, Any, Dice], tuple[Any, Result]]


class Milestone(Struct, frozen=True):
    """Something that a campaign counts, such as missions. `passes` is what its end does to a sheet."""

    key: str
    title: str
    verb: str
    passes: Callable[[Any], Any]
    first: OwedRoll | None = None

    def owed(self, sheet: Any) -> str:
        """Returns the roll that this sheet must make first, in words, or ""."""
        return self.first.words(sheet) if self.first else ""

    def number(self, campaign: Campaign) -> int:
        return int(campaign.options.get(self.key, 1))


class Game(ABC, Generic[S, P]):
    """A game imports its fights, its parser and the like when they are first used, to keep start-up short."""

    id: str
    title: str
    blurb: str
    sheet_type: type[S]
    content_type: type[P]
    options: tuple[Option, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    has_levels: ClassVar[bool] = False  # whether `generate` can start someone above level 1
    referring_keyword: ClassVar[str] = ""  # among the `keywords` of every sheet that can have `references`
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}  # by the format that each one starts from

    @cached_property
    def shipped(self) -> P:
        return shipped_content(self.id, self.content_type)

    @property
    @abstractmethod
    def outline(self) -> Outline[S]: ...

    @property
    @abstractmethod
    def schema(self) -> Schema: ...

    @property
    @abstractmethod
    def parser(self) -> "type[SheetParser[S, P]]": ...

    @property
    @abstractmethod
    def post_rules(self) -> "type[PostRules[S, Any, Any]]": ...

    @property
    @abstractmethod
    def party(self) -> PartyRules[S]: ...

    @abstractmethod
    def combat(self, rules: Rules[P]) -> GameCombat[S, Any, Any, Any]: ...

    @abstractmethod
    def tactics(self, rules: Rules[P]) -> Tactics[S, Any, Any]:
        """Returns new tactics for one forecast."""

    @abstractmethod
    def generate(self, rules: Rules[P], dice: Dice, level: int = 1) -> S:
        """Returns a random, legal, new character. `level` counts only in a game that `has_levels`."""

    @abstractmethod
    def headline(self, sheet: S) -> str:
        """Returns the roster's one-line summary of a sheet."""

    @abstractmethod
    def health(self, sheet: S) -> Health: ...

    def keywords(self, sheet: S) -> list[Keyword]:
        """Returns the things on the sheet by which a search should find it."""
        return self.outline.keywords(sheet)

    def describe(self, sheet: S) -> list[Section]:
        """Returns the whole sheet in words."""
        return self.outline.describe(sheet)

    @abstractmethod
    def summary(self, sheet: S) -> dict[str, Any]:
        """Returns the sheet's entry in `list --json`. Its keys are a public contract."""

    @abstractmethod
    def tidy(self, sheet: S) -> S:
        """Brings every tally back within its bounds, after an edit or a merge."""

    def try_out(self, sheet: S) -> None:
        """Raises if the sheet can't be described. A game may know a quicker way to tell."""
        self.describe(sheet)

    def notices(self, sheet: S, kind: Kind, rules: Rules[P]) -> list[str]:
        """Returns a sentence for each way in which the sheet is off the rules. None blocks anything."""
        return []

    def level(self, sheet: S) -> int:
        """Returns a number that rises whenever the sheet goes up a level."""
        return 0

    def bestiary(self, rules: Rules[P]) -> Sequence[tuple[str, S]]:
        return ()

    def references(self, sheet: S) -> Sequence[Reference]:
        """Returns the other characters whom the sheet names."""
        return ()

    def with_references(self, sheet: S, change: Callable[[Reference], Reference]) -> S:
        """Returns the sheet with `change` applied to each of its `references`."""
        return sheet

    def reconcile(self, before: Character | None, after: Character) -> Character:
        """Returns a character as it is to be stored, with the sheet and the rest made to agree."""
        return after.with_sheet(self.id, self.tidy(after.sheets[self.id]))

    def changes(self, before: S, after: S) -> list[str]:
        return sheet_changes(self.outline, before, after)


AnyGame = Game[Any, Any]
