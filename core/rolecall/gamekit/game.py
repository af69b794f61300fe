"""What the rest of Rolecall needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.state import Combatant, S
from rolecall.figures import Figure
from rolecall.forecast.tactics import Tactics
from rolecall.gamekit.combat import GameCombat
from rolecall.gamekit.levels import LevelRules
from rolecall.gamekit.outline.changes import sheet_changes
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.outline.keywords import Keyword
from rolecall.gamekit.party import PartyRules
from rolecall.gamekit.references import Reference
from rolecall.gamekit.upgrade import Upgrade
from rolecall.model import Campaign, Character, Health, Kind, Section
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Option, P, Rules
from rolecall.packs.schema import Schema
from rolecall.packs.shipped import shipped_content

if TYPE_CHECKING:
    from rolecall.gamekit.choices.rules import AnyChoiceRules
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

    def owed(self, sheet: object) -> str:
        """Returns the roll that this sheet must make first, in words, or ""."""
        return self.first.words(sheet) if self.first else ""

    def number(self, campaign: Campaign) -> int:
        return int(campaign.options.get(self.key, 1))


class NoContent(Struct, frozen=True):
    """The packs' content in a game that has no lists."""


class Game(ABC, Generic[S, P]):
    """A game needs only an id, a title, a sheet and its outline. Everything else is optional.

    It imports its fights, its parser and the like when they are first used, to keep start-up short.
    """

    id: str
    title: str
    sheet_type: type[S]
    blurb = ""
    content_type: type[P] = NoContent  # type: ignore[assignment]
    options: tuple[Option, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    credit = ""  # for a game that is a file: whose it is, and under what licence
    telling_labels: Sequence[str] = ()  # for such a game, those that any whole typed sheet of it has
    is_whole = True  # False for such a game whose stored text can't be read
    has_rolls = False  # if so, it has `combat` and `choices`, and so a sheet to play from
    has_fights = False  # if so, it also has `tactics` and `post_rules`
    has_levels = False  # whether `generate` can start someone above level 1
    referring_keyword: ClassVar[str] = ""  # among the `keywords` of every sheet that can have `references`
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}  # by the format that each one starts from

    @property
    @abstractmethod
    def outline(self) -> Outline[S]: ...

    @cached_property
    def shipped(self) -> P:
        return shipped_content(self.id, self.content_type) if self.schema.tables else self.content_type()

    @property
    def schema(self) -> Schema:
        return Schema({}, {}, lambda entry: "", lambda own, layered: ())

    @property
    def parser(self) -> "Callable[[P], SheetParser[S, P]] | None":
        """What reads and writes its typed sheets.

        With none, they are written from the outline and not read.
        """
        return None

    @property
    def post_rules(self) -> "type[PostRules[S, Any, Any]]":
        raise self._has_no_fights()

    @property
    def party(self) -> PartyRules[S]:
        return PartyRules()

    @property
    def levels(self) -> LevelRules[S]:
        return LevelRules()

    def combat(self, rules: Rules[P]) -> GameCombat[S, Any, Any, Any]:
        raise self._has_no_fights()

    def choices(self, combat: GameCombat[S, Any, Any, Any]) -> "AnyChoiceRules":
        """Returns what lists the choices in a fight by these rules. Posts are made from the same list."""
        return self.post_rules.choice_rules(combat)

    def tactics(self, rules: Rules[P]) -> Tactics[S, Any, Any]:
        """Returns new tactics for one forecast."""
        raise self._has_no_fights()

    def _has_no_fights(self) -> RuleError:
        return RuleError(f"{self.title} has no rules for fights.")

    def generate(self, rules: Rules[P], dice: Dice, level: int = 1) -> S:
        """Returns a random, legal, new character, or else a blank one.

        `level` counts where it `has_levels`.
        """
        return self.sheet_type()

    def is_built(self, sheet: S) -> bool:
        """Whether a sheet was made by the wizard's choices, which can then be made again."""
        return False

    def headline(self, sheet: S) -> str:
        """Returns the roster's one-line summary of a sheet."""
        return ", ".join(self.outline.summary(sheet))

    def health(self, sheet: S) -> Health:
        return Health(0, 0, "")

    def standing(self, sheet: S) -> str:
        """Returns what a character is, such as their class and level, without their figures."""
        return self.headline(sheet)

    def most_health(self, sheet: S) -> Figure | None:
        """Returns the working of the most health that a sheet can have, where that is worked out."""
        return None

    def keywords(self, sheet: S) -> list[Keyword]:
        """Returns the things on the sheet by which a search should find it."""
        return self.outline.keywords(sheet)

    def describe(self, sheet: S) -> list[Section]:
        """Returns the whole sheet in words."""
        return self.outline.describe(sheet)

    def summary(self, sheet: S) -> dict[str, Any]:
        """Returns the sheet's entry in `list --json`. Its keys are a public contract."""
        return {"figures": self.outline.numbers(sheet), "attacks": []}

    @property
    def former_keys(self) -> Mapping[str, str]:
        """The present key of each cell of a sheet that the game once had under another label."""
        return {}

    def relabelled(self, sheet: S) -> S:
        """Returns a sheet that was stored before the game changed a label, under the present one."""
        return sheet

    def tidy(self, sheet: S) -> S:
        """Brings every tally back within its bounds, after an edit or a merge."""
        return sheet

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

    def quick_foe(self, sheet: S) -> S:
        """Returns the sheet of a foe who was made up for one fight, adjusted to belong in it."""
        return sheet

    def kept_foe(self, sheet: S) -> S:
        """Returns the sheet of a foe who joins the roster after a fight."""
        return sheet

    def recovery(self, combatant: Combatant[S, Any]) -> Action | None:
        """Returns the action that makes the roll which someone owes after a fight, if they owe one."""
        return None

    def loot(self, content: P) -> Sequence[Entry]:
        """Returns the pack's entries that can be found as loot."""
        return ()

    def carried(self, sheet: S) -> Sequence[Entry]:
        """Returns what could be taken from someone as loot."""
        return ()

    def with_loot(self, sheet: S, item: Entry) -> S:
        """Returns the sheet with one more of an item: one from `loot`, or a bare Entry that the GM named.

        By default it is given as the party's goods are. A game in which goods can push something else off the
        sheet overrides this, so that nothing is lost.
        """
        return self.party.add(sheet, self.party.new_goods(item, 1))[0]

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
