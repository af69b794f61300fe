"""What reading and writing sheets as text needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from rolecall.fight.state import S
from rolecall.packs.rules import P
from rolecall.text import fold

Evidence = Literal["loose", "shared", "telling"]
NOTE = "note"
BLANK = "blank"


class Fact(Struct, frozen=True):
    """One thing that a line says. `sign` is how surely it marks the line as this game's.

    A sheet may hold `many` facts with one key. The key NOTE holds text that fitted nothing, and BLANK
    marks a line of a form that was not filled in.
    """

    key: str
    value: Any
    sign: Evidence = "shared"
    many: bool = False


class Field(Struct, frozen=True):
    """A line of a written sheet, or a list. In a table it is one column, unless `cells` names others."""

    label: str
    value: str | tuple[str, ...]
    cells: dict[str, str] = {}


class Actor(Struct):
    """A Foundry actor or item, with its payload by dotted path. A game pops what it understands."""

    name: str
    type: str
    payload: dict[str, str]
    items: "list[Actor]" = []
    taken: bool = False

    def take(self, *types: str) -> "list[Actor]":
        """Its items of these types, which are then not listed in the notes."""
        found = [item for item in self.items if item.type in types]
        for item in found:
            item.taken = True
        return found


class Facts:
    """All that was read for one sheet. It is `exact` where Rolecall wrote it, and so left nothing out."""

    def __init__(self, facts: Iterable[Fact], exact: bool) -> None:
        self.exact = exact
        self.notes: list[str] = []
        self._values: dict[str, list[Any]] = {}
        for fact in facts:
            self._values.setdefault(fact.key, []).append(fact.value)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, default: Any = None) -> Any:
        return self._values[key][0] if key in self._values else default

    def all(self, key: str) -> list[Any]:
        return self._values.get(key, [])

    def under(self, prefix: str) -> dict[str, Any]:
        return {key.removeprefix(prefix): self.get(key) for key in self._values if key.startswith(prefix)}


Reader = Callable[[str], list[Fact]]


class SheetParser(ABC, Generic[S, P]):
    """A game's typed form. Lines of text, cells of a table and Foundry's fields all arrive through `read`."""

    foundry_system: ClassVar[str] = ""

    def __init__(self, content: P) -> None:
        self.content = content
        self.readers: Mapping[str, Reader] = {}  # by folded label

    def knows(self, label: str) -> bool:
        """Whether it is the label of a field, or the heading of a column."""
        return fold(label) in self.readers

    def read(self, label: str, value: str) -> list[Fact]:
        """No facts where it fits nothing. A bad value in a field of this game's raises RolecallError."""
        if reader := self.readers.get(fold(label)):
            return reader(value)
        return self.read_line(f"{label}: {value}" if label else value)

    @abstractmethod
    def read_line(self, text: str) -> list[Fact]:
        """A line with no label from `readers`."""

    def another(self, held: Sequence[Fact], more: Sequence[Fact], titled: bool) -> bool:
        """Whether the next paragraph, which may have a title, is someone else's."""
        keys = {fact.key for fact in held if not fact.many}
        return any(fact.key in keys for fact in more)

    @abstractmethod
    def build(self, facts: Facts) -> S: ...

    @abstractmethod
    def is_foe(self, sheet: S) -> bool: ...

    @abstractmethod
    def write(self, sheet: S) -> list[Field]:
        """Fields that `read` turns back into the same figures."""

    def from_foundry(self, actor: Actor) -> list[tuple[str, str]] | None:
        """Labels and values for `read`, or None where the actor is not of this game's system."""
        return None


AnyParser = SheetParser[Any, Any]
