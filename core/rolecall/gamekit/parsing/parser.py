"""The interface through which each game reads and writes its sheets as text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from rolecall.fight.state import S
from rolecall.packs.rules import P
from rolecall.text import fold

# How strongly a fact points to its game: "loose" could be ordinary prose, "shared" could belong to another
# game, and "telling" identifies this one.
Evidence = Literal["loose", "shared", "telling"]
NOTE = "note"
BLANK = "blank"


class Fact(Struct, frozen=True):
    """One value read from a line of text, such as a score or an attack.

    `evidence` says how strongly the line points to this game. `many` is set if a sheet can hold several facts
    with this key. The key NOTE holds text that fitted no field, and BLANK marks an unfilled line of a form.
    """

    key: str
    value: Any
    evidence: Evidence = "shared"
    many: bool = False


class Field(Struct, frozen=True):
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

    def take(self, *types: str) -> "list[FoundryActor]":
        """Returns the items of these types, and marks them as read so that the notes don't list them."""
        found = [item for item in self.items if item.type in types]
        for item in found:
            item.taken = True
        return found


class Facts:
    """All the facts read for one sheet, by key.

    `exact` is set if Rolecall wrote the text, which then leaves nothing out. A parser adds whatever it can't
    place on the sheet to `notes`.
    """

    def __init__(self, facts: Iterable[Fact], exact: bool) -> None:
        self.exact = exact
        self.notes: list[str] = []
        self._values: dict[str, list[Any]] = {}
        for fact in facts:
            self._values.setdefault(fact.key, []).append(fact.value)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, default: Any = None) -> Any:
        """Returns the first value with this key, or `default`."""
        return self._values[key][0] if key in self._values else default

    def all(self, key: str) -> list[Any]:
        """Returns every value with this key, in the order read."""
        return self._values.get(key, [])

    def under(self, prefix: str) -> dict[str, Any]:
        """Returns the first value of each key that starts with `prefix`, by the rest of the key."""
        return {key.removeprefix(prefix): self.get(key) for key in self._values if key.startswith(prefix)}


Reader = Callable[[str], list[Fact]]


class SheetParser(ABC, Generic[S, P]):
    """Reads and writes one game's sheets. Lines, table cells and Foundry fields all go through `read`."""

    foundry_system: ClassVar[str] = ""

    def __init__(self, content: P) -> None:
        self.content = content
        self.readers: Mapping[str, Reader] = {}  # by folded label

    def knows_label(self, label: str) -> bool:
        """Returns whether `label` is a field or a column heading of this game."""
        return fold(label) in self.readers

    def read(self, label: str, value: str) -> list[Fact]:
        """Returns the facts in a labelled value, if any. A bad value in a known field is refused."""
        if reader := self.readers.get(fold(label)):
            return reader(value)
        return self.read_line(f"{label}: {value}" if label else value)

    @abstractmethod
    def read_line(self, text: str) -> list[Fact]:
        """Returns the facts in a line that has none of the labels in `readers`."""

    def starts_new_character(self, current: Sequence[Fact], following: Sequence[Fact], titled: bool) -> bool:
        """Returns whether the next paragraph starts a new character.

        `current` holds the facts so far, `following` holds the paragraph's, and `titled` is set if it has a
        title.
        """
        keys = {fact.key for fact in current if not fact.many}
        return any(fact.key in keys for fact in following)

    @abstractmethod
    def build(self, facts: Facts) -> S:
        """Returns the sheet that the facts describe."""

    @abstractmethod
    def is_foe(self, sheet: S) -> bool:
        """Returns whether the sheet looks like a foe's, for input that does not state its kind."""

    @abstractmethod
    def write(self, sheet: S) -> list[Field]:
        """Returns the sheet as fields, which `read` turns back into the same figures."""

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        """Returns labels and values for `read`, or None if the actor is from another Foundry system."""
        return None


AnyParser = SheetParser[Any, Any]
