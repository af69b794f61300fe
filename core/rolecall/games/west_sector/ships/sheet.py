"""What a pack and a sheet hold about a starship."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from rolecall.gamekit.references import Reference
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.merge.fields import Gauged, ListItem, Parts, Unseen
from rolecall.packs.entries import Entry
from rolecall.structs import replace

Post = Literal["Commander", "Operator", "Pilot", "Gunner", "Passenger"]
POSTS: tuple[Post, ...] = ("Commander", "Operator", "Pilot", "Gunner", "Passenger")  # in the order they act

MAX_ATTACKS = 8
MAX_DEX_MODIFIER = 20
MAX_OCCUPANTS = 9_999
MAX_SEATS = 99


class ShipEntry(Entry, frozen=True, kw_only=True):
    """A type of ship, with its dice at full size. An enemy ship has `hd` and `attacks` in place of a crew."""

    ship_die: int = 6
    shield_die: int = 0
    dex_modifier: int = 0
    seats: int = 0
    occupants: int = 1
    hd: int = 0
    attacks: int = 1

    @property
    def is_foe(self) -> bool:
        return self.hd > 0


class ShipActionEntry(Entry, frozen=True, kw_only=True):
    """The attribute that one of a crew's actions tests. The rules find it by name."""

    attribute: Literal["STR", "DEX", "CON", "INT", "WIS", "CHA"] = "DEX"


class CrewMember(ListItem, frozen=True):
    """Someone's post on a ship. `name` and `character_id` make a `Reference` to them in the roster."""

    name: str
    post: Post = "Passenger"
    # UNSET is not stored, so an unlinked ship reads as it always did.
    character_id: Annotated[str | UnsetType, Unseen("name")] = UNSET

    @property
    def who(self) -> Reference:
        return Reference(self.name, self.character_id or "")

    def held_by(self, who: Reference) -> "CrewMember":
        return replace(self, name=who.name, character_id=who.character_id or UNSET)


class Ship(Struct, frozen=True):
    """A ship, with its usage dice as they now stand. With no `owner` it is the party's."""

    entry: Annotated[ShipEntry, Parts()]
    ship_die: Annotated[int, Gauged(steps=lambda _: USAGE_DICE)] = 0
    shield_die: Annotated[int, Gauged(steps=lambda _: USAGE_DICE)] = 0
    owner: str = ""
    crew: tuple[CrewMember, ...] = ()
    owner_id: Annotated[str | UnsetType, Unseen("owner")] = UNSET

    @property
    def owned_by(self) -> Reference:
        return Reference(self.owner, self.owner_id or "")

    @property
    def references(self) -> list[Reference]:
        """The crew, and the owner if there is one."""
        crew = [each.who for each in self.crew]
        return [*crew, self.owned_by] if self.owner else crew

    def with_owner(self, who: Reference) -> "Ship":
        return replace(self, owner=who.name, owner_id=who.character_id or UNSET)

    def with_references(self, change: Callable[[Reference], Reference]) -> "Ship":
        ship = replace(self, crew=tuple(each.held_by(change(each.who)) for each in self.crew))
        return ship.with_owner(change(self.owned_by)) if self.owner else ship

    @property
    def is_crewed(self) -> bool:
        return not self.entry.hd

    def places(self, post: Post) -> int:
        """Returns how many people can hold a post."""
        return {"Gunner": self.entry.seats, "Passenger": self.entry.occupants}.get(post, 1)

    def holders(self, post: Post) -> list[str]:
        """Returns the names of those who hold a post."""
        return [each.name for each in self.crew if each.post == post]
