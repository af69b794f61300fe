"""Campaigns and characters, whatever their game. These structs are stored, so fields only get added."""

import uuid
from typing import Annotated, Any, Literal

from msgspec import Struct, field

from rolecall.merge.fields import Listed, ListItem, Parts, Tally, Text
from rolecall.structs import replace

Kind = Literal["pc", "npc", "foe"]
State = Literal["active", "retired", "dead"]
Access = Literal["allowed", "approval", "banned"]
OptionValue = str | int | bool

KINDS: dict[Kind, str] = {"pc": "Player character", "npc": "NPC", "foe": "Foe template"}
STATES: dict[State, str] = {"active": "Active", "retired": "Retired", "dead": "Dead"}


def new_id() -> str:
    return str(uuid.uuid4())


class Counter(ListItem, frozen=True):
    """A tally of the user's own, such as credits. `most` is 0 where there is no maximum."""

    name: str
    value: Tally = 0
    most: int = 0


class Introduction(Struct, frozen=True):
    """What the players were told of an NPC whom they have met. It does not follow a later renaming."""

    name: str
    line: str = ""
    portrait_id: str | None = None


class Character(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    campaign_id: str
    name: str
    player: str = ""
    kind: Kind = "pc"
    state: State = "active"
    tags: Annotated[tuple[str, ...], Listed()] = ()
    portrait_id: str | None = None
    notes: Text = ""
    gm_notes: Text = ""  # they leave the library only in the export of a whole campaign
    counters: Annotated[tuple[Counter, ...], Listed(from_zero=True)] = ()
    approved: Annotated[tuple[str, ...], Listed()] = ()  # the approval-only entries that the GM has allowed
    sheets: Annotated[dict[str, Any], Parts(each=Parts())] = {}  # by game id, each of that game's sheet type
    met: Introduction | None = None

    @property
    def is_acquaintance(self) -> bool:
        """Whether they came in a players' copy, as an NPC with no sheet."""
        return self.kind != "pc" and not self.sheets

    def with_sheet(self, game_id: str, sheet: object) -> "Character":
        return replace(self, sheets=self.sheets | {game_id: sheet})


class Member(Struct, frozen=True, omit_defaults=True):
    """One line of an encounter: a roster character by id, or `count` copies of `sheet`."""

    name: str
    side: str
    character_id: str | None = None
    sheet: Any = None
    portrait_id: str | None = None
    count: int = 1
    round: int = 0  # in which they arrive as reinforcements, or 0 to be there from the start


class Reminder(Struct, frozen=True):
    """Something for the GM to be told as a round of a fight begins."""

    round: int
    text: str


class Encounter(Struct, frozen=True, kw_only=True):
    """A fight that is prepared. Its scene and sheets are plain JSON, in the shapes of its game."""

    id: str = field(default_factory=new_id)
    name: str
    game: str
    notes: Text = ""
    scene: Any = None
    members: Annotated[tuple[Member, ...], Listed(lambda each: each.character_id or each.name)] = ()
    reminders: tuple[Reminder, ...] = ()


class Tie(ListItem, frozen=True):
    """How one character stands to another: `source` "owes 200 to" `target`. Both are ids."""

    source: str
    words: str
    target: str

    @property
    def name(self) -> str:
        """What a merge calls it."""
        return self.words


class Goods(ListItem, frozen=True):
    """Gear that is on no sheet, as in the party's stash. `details` is plain JSON, in its game's shape."""

    name: str
    game: str
    kind: str = "gear"
    count: Tally = 1
    details: Any = None


class Campaign(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    name: str
    games: Annotated[tuple[str, ...], Listed()]
    notes: Text = ""
    options: dict[str, OptionValue] = {}  # by Option.key; absent means the default
    packs: Annotated[tuple[str, ...], Listed()] = ()  # ids, each laid over those before it
    access: dict[str, Access] = {}  # by "game/table/name"; absent means as the pack has it
    encounters: tuple[Encounter, ...] = ()
    ties: tuple[Tie, ...] = ()
    # The party's, by currency. A merge can repeat one, and those add up.
    purse: Annotated[tuple[Counter, ...], Listed(from_zero=True)] = ()
    stash: Annotated[tuple[Goods, ...], Listed(carried=True)] = ()

    def in_purse(self, currency: str) -> int:
        """Returns how much of a currency the party's purse holds."""
        return sum(each.value for each in self.purse if each.name == currency)


class GameFile(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A game that is a file, under the `id` and `name` that it has in one library.

    `versions` name each text that it has had, ending with this one. A `partial` one is the players' copy of
    that version.
    """

    id: str
    name: str
    text: str
    versions: tuple[str, ...] = ()
    partial: bool = False


class Portrait(Struct, frozen=True):
    """Encoded images, already upright and scaled down."""

    image: bytes
    thumbnail: bytes


class Health(Struct, frozen=True):
    """Someone's health, as a bar and its caption show it."""

    now: int
    most: int
    text: str

    @property
    def share(self) -> float:
        return self.now / self.most if self.most else 0.0


class Chip(Struct, frozen=True):
    """A small label for a condition: a word or two, with a sentence of `detail` for its tooltip."""

    text: str
    detail: str = ""
    bad: bool = False
    gives_odds: bool = False  # in its detail, which a campaign may hide
    other: int = 0  # another combatant whom it names
    public: str = ""  # its text for the players, where that differs


class Section(Struct, frozen=True):
    """Part of a sheet in words: a heading over (label, value) lines."""

    title: str
    lines: tuple[tuple[str, str], ...]
