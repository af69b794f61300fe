"""The sheet of any game that is a file. It has a mapping for each way of merging, keyed by the file's labels.

So it reads whatever the file now says, and keeps whatever the file no longer names.
"""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Struct

from rolecall.gamekit.abilities import Ability
from rolecall.gamekit.conditions import Condition
from rolecall.gamekit.score_rolls import ScoreRolls
from rolecall.games.from_file.content import GearEntry, PickEntry
from rolecall.merge.fields import Gauge, Gauged, Listed, ListItem, Parts, Prose, Summed, Tally, Text
from rolecall.packs.entries import HeldEntry
from rolecall.structs import replace

SheetKind = Literal["character", "foe"]


class Carried(HeldEntry, frozen=True, omit_defaults=True):
    """Gear on a sheet. Its figures count once however many there are, and only while it `works`."""

    entry: Annotated[GearEntry, Parts()]
    count: Tally = 1
    in_use: bool = True
    wear: Gauge = 0  # the quality that it has lost
    note: Text = ""

    @property
    def is_broken(self) -> bool:
        return 0 < self.entry.quality <= self.wear

    @property
    def works(self) -> bool:
        return self.in_use and self.count > 0 and not self.is_broken


class Picked(HeldEntry, frozen=True, omit_defaults=True):
    """Something that was chosen or learned. `rank` counts from 1, in a list that has ranks."""

    entry: Annotated[PickEntry, Parts()]
    rank: int = 1
    note: Text = ""


class OwedRow(ListItem, frozen=True):
    """A table's row whose `later` changes are still to be made."""

    name: str
    table: str
    total: int


class Advance(Struct, frozen=True, omit_defaults=True):
    """One level gained: what it brought in words, what it added to each number, and the picks it raised."""

    name: str
    gains: str = ""
    added: dict[str, int] = {}
    picks: tuple[str, ...] = ()


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    kind: SheetKind = "character"
    numbers: dict[str, int] = {}  # scores, ticks and the maxima of gauges
    adjustments: dict[str, int] = {}  # to what a formula gives
    lost: Annotated[dict[str, int], Parts(each=Gauged())] = {}
    tallies: Annotated[dict[str, int], Parts(each=Summed())] = {}
    texts: Annotated[dict[str, str], Parts(each=Prose())] = {}
    choices: Annotated[tuple[Picked, ...], Listed(lambda each: each.entry.listed_in, whole=True)] = ()
    picks: tuple[Picked, ...] = ()
    gear: Annotated[tuple[Carried, ...], Listed(carried=True)] = ()
    abilities: tuple[Ability, ...] = ()
    conditions: Annotated[tuple[Condition, ...], Listed(whole=True)] = ()
    owed: tuple[OwedRow, ...] = ()
    advances: Annotated[tuple[Advance, ...], Listed(whole=True)] = ()
    score_rolls: ScoreRolls | None = None

    @property
    def is_character(self) -> bool:
        return self.kind == "character"

    # What has been worked out from this sheet, by whatever did so. A copy starts with none of it.

    @cached_property
    def known(self) -> dict[object, Any]:
        """The results that a gauge has no part in."""
        return {}

    @cached_property
    def known_for_now(self) -> dict[object, Any]:
        """The others."""
        return {}

    def with_lost(self, label: str, amount: int) -> "Sheet":
        """Returns the sheet with a gauge changed. It shares what is `known`, which a forecast relies on."""
        sheet = replace(self, lost=self.lost | {label: amount})
        vars(sheet).update(known=self.known, known_for_now={})
        return sheet
