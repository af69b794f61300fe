"""What a merge reports: each change that the other side made, and how it was settled."""

from enum import Enum
from typing import Any, Literal

from msgspec import Struct

# "base" takes neither side's change. It is for working out ancestors and wording, and is never offered.
Answer = Literal["mine", "theirs", "both", "base"]
Path = tuple[Any, ...]  # field names, dict keys and `Place`s, from the record down to one value


class _Absent(Enum):
    ABSENT = "absent"


ABSENT = _Absent.ABSENT  # stands for a key that a dict lacks, or for an ancestor that is not known


class Place(Struct, frozen=True, order=True):
    """Identifies an item of a list in all three versions. `repeat` tells items of one identity apart."""

    added: bool
    identity: str
    name: str
    repeat: int = 0


class Change(Struct, frozen=True):
    """One thing that they changed. It is a `conflict` if I changed it too, and differently.

    For an "item" the three values are tuples of list items, which are empty where that version has none. For
    "text" they are the passage that changed. `both` is the value with both changes, if there is one.
    """

    path: Path
    kind: Literal["choice", "tally", "gauge", "text", "item", "order"]
    base: Any
    mine: Any
    theirs: Any
    conflict: bool
    both: Any = ABSENT
    answer: Answer = "theirs"

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The answers that a user can give."""
        return ("mine", "theirs") if self.both is ABSENT else ("mine", "theirs", "both")


class Merged(Struct, frozen=True):
    value: Any
    changes: list[Change]

    @property
    def conflicts(self) -> list[Change]:
        return [change for change in self.changes if change.conflict]
