"""What a reader made of a text: each character, the lines that they came from, and its doubts."""

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.model import Character, Kind

# A character's first line, and how many others start on that line before them, as in JSON with no breaks.
Key = tuple[int, int]


class Doubt(Struct, frozen=True):
    """Something that the reader was unsure of, and the line that it is about."""

    line: int
    sentence: str


class Reading(Struct, frozen=True):
    """One character as read from lines `first` to `last`, or else the `problem` that stopped that.

    `used` holds the lines that gave the name or something on the sheet. The others went to the notes.
    Only a typed sheet, and not a row or a Foundry actor, can be split or joined.
    """

    name: str
    first: int
    last: int
    character: Character | None = None
    problem: RolecallError | None = None
    doubts: tuple[Doubt, ...] = ()
    used: frozenset[int] = frozenset()
    others_on_line: int = 0
    is_typed_sheet: bool = False
    foundry_id: str = ""  # by which the same actor is known when they come again

    @property
    def key(self) -> Key:
        return self.first, self.others_on_line


class InputDocument(Struct, frozen=True):
    """A file as text, and the characters in it. `remarks` say what else it held, such as a hidden sheet."""

    text: str
    readings: tuple[Reading, ...]
    remarks: tuple[str, ...] = ()
    encoding: str = ""  # if it is not Unicode

    def characters(self) -> list[Character]:
        """Returns every character, or raises the problem of the first that could not be read."""
        for reading in self.readings:
            if reading.problem:
                raise reading.problem
        return [reading.character for reading in self.readings if reading.character]


class Corrections(Struct, frozen=True):
    """What the user has settled by hand, by line number.

    A character starts at each line in `splits`, and none starts at a line in `joins`. The names, kinds and
    games are for whichever character holds the key's line.
    """

    splits: frozenset[int] = frozenset()
    joins: frozenset[int] = frozenset()
    names: dict[Key, str] = {}
    kinds: dict[Key, Kind] = {}
    games: dict[Key, str] = {}
    encoding: str = ""  # in place of the one that is guessed
