"""The interface through which each game reads and writes its sheets as text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from rolecall.fight.state import S
from rolecall.model import Kind
from rolecall.packs.rules import P
from rolecall.text import fold

# How strongly a fact points to its game: "loose" could be ordinary prose, "shared" could belong to another
# game, and "telling" identifies this one.
Evidence = Literal["loose", "shared", "telling"]
NOTE = "note"
DOUBT = "doubt"
BLANK = "blank"
BARE = "bare"
Likelihood = Literal["yes", "probably", "probably not", "no"]  # the two in the middle are shown as doubts


class ParsedFact(Struct, frozen=True):
    """One value read from a line of text, such as a score or an attack.

    `evidence` says how strongly the line points to this game. `many` is set if a sheet can hold several facts
    with this key. The key NOTE holds text that fitted no field, and DOUBT a sentence for the user. BLANK
    marks an unfilled line of a form, and BARE a line such as "Thug 2" or "Elf" that could be a name instead.
    """

    key: str
    value: Any
    evidence: Evidence = "shared"
    many: bool = False

    @property
    def is_hit_dice(self) -> bool:
        """Whether it is a level given as Hit Dice, as a foe's is. Only such a level is telling."""
        return self.key == "level" and self.evidence == "telling"


BARE_LINE = ParsedFact(BARE, True, "loose", many=True)


def doubt(sentence: str) -> ParsedFact:
    """Returns a fact that tells the user what the reader was unsure of."""
    return ParsedFact(DOUBT, sentence, "loose", many=True)


class LineBreak(Struct, frozen=True):
    """The end of a line, which may only have been wrapped.

    `text` is the line so far, `previous` the one before it and `following` the next few. `full` is set if the
    next word would not have fitted on the line, and `before_label` if the next line opens with a known label.
    """

    previous: str
    text: str
    following: Sequence[str]
    full: bool
    before_label: bool = False


class TypedField(Struct, frozen=True):
    """A labelled line or list in a written sheet. In a table it is one column, or the columns in `cells`."""

    label: str
    value: str | tuple[str, ...]
    cells: dict[str, str] = {}


class FoundryActor(Struct):
    """A Foundry actor or item, with its data flattened into `payload` under dotted paths.

    A game's parser pops the paths that it understands, and the rest go to the character's notes.
    """

    name: str
    type: str
    payload: dict[str, str]
    items: "list[FoundryActor]" = []
    taken: bool = False
    doubts: list[str] = []

    def take(self, *types: str) -> "list[FoundryActor]":
        """Returns the items of these types, and marks them as read so that the notes don't list them."""
        found = [item for item in self.items if item.type in types]
        for item in found:
            item.taken = True
        return found


class Facts:
    """All the facts read for one sheet, by key.

    `exact` is set if Rolecall wrote the text, which then leaves nothing out. `kind` is what the text or the
    user says that the character is. A parser adds whatever it can't place on the sheet to `notes`, and
    whatever it is unsure of to `doubts`.
    """

    def __init__(self, facts: Iterable[ParsedFact], exact: bool, kind: Kind | None = None) -> None:
        self.exact, self.kind = exact, kind
        self.notes: list[str] = []
        self._values: dict[str, list[Any]] = {}
        self.doubts: list[str] = []
        self.in_order = list(facts)
        for fact in self.in_order:
            self._values.setdefault(fact.key, []).append(fact.value)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    @property
    def keys(self) -> set[str]:
        return set(self._values)

    def get(self, key: str, default: Any = None) -> Any:
        """Returns the first value with this key, or `default`."""
        return self._values[key][0] if key in self._values else default

    def all(self, key: str) -> list[Any]:
        """Returns every value with this key, in the order read."""
        return self._values.get(key, [])

    def under(self, prefix: str) -> dict[str, Any]:
        """Returns the first value of each key that starts with `prefix`, by the rest of the key."""
        return {key.removeprefix(prefix): self.get(key) for key in self._values if key.startswith(prefix)}


Reader = Callable[[str], list[ParsedFact]]


class SheetParser(ABC, Generic[S, P]):
    """Reads and writes one game's sheets. Lines, table cells and Foundry fields all go through `read`."""

    foundry_system: ClassVar[str] = ""
    foundry_items: ClassVar[Collection[str]] = ()  # the types of that system's items

    def __init__(self, content: P) -> None:
        self.content = content
        self.readers: Mapping[str, Reader] = {}  # by folded label
        self.figures: Mapping[str, Reader] = {}  # those that read one number, which may be part of a run

    def knows_label(self, label: str) -> bool:
        """Returns whether `label` is a field or a column heading of this game."""
        return fold(label) in self.readers

    def read(self, label: str, value: str) -> list[ParsedFact]:
        """Returns the facts in a labelled value, if any. A bad value in a known field is refused."""
        if reader := self.readers.get(fold(label)):
            return reader(value)
        return self.read_line(f"{label}: {value}" if label else value)

    @abstractmethod
    def read_line(self, text: str) -> list[ParsedFact]:
        """Returns the facts in a line that has none of the labels in `readers`."""

    def continues(self, wrap: LineBreak) -> Likelihood:
        """Returns whether the line stops in the middle of something that the next line goes on with."""
        return "no"

    def starts_new_character(
        self, current: Sequence[ParsedFact], following: Sequence[ParsedFact], titled: bool, gap: bool
    ) -> Likelihood:
        """Returns whether the next lines are another character's.

        `current` holds the facts so far, and `following` those of the next lines. `titled` is set if they
        have what looks like a name above them, and `gap` if they open a paragraph.
        """
        keys = {fact.key for fact in current if not fact.many}
        if any(fact.key in keys for fact in following):
            return "yes"
        return "probably not" if titled and gap and any(not fact.many for fact in following) else "no"

    def is_stat_line(self, facts: Sequence[ParsedFact]) -> bool:
        """Returns whether a line with these facts sums up someone, so that words before them are a name."""
        return False

    def guess_label(self, heading: str, cells: Sequence[str], others: Collection[str]) -> tuple[str, bool]:
        """Returns the label that a table's unknown heading means, or "", and whether that is certain.

        `cells` are some of the values under it, and `others` the table's folded headings.
        """
        return "", False

    @abstractmethod
    def unused_figure(self, text: str, facts: Facts) -> str:
        """Returns the part of a line of notes that looks as if it belonged on the sheet, or ""."""

    @abstractmethod
    def build(self, facts: Facts) -> S:
        """Returns the sheet that the facts describe."""

    @abstractmethod
    def is_foe(self, sheet: S) -> bool:
        """Returns whether the sheet looks like a foe's, for input that does not state its kind."""

    def may_be_foe(self, sheet: S) -> bool:
        """Returns whether a sheet that `is_foe` passed over is still too slight to be surely a player's."""
        return False

    @abstractmethod
    def write(self, sheet: S) -> list[TypedField]:
        """Returns the sheet as fields, which `read` turns back into the same figures."""

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        """Returns labels and values for `read`, or None if the actor is from another Foundry system."""
        return None


AnyParser = SheetParser[Any, Any]
