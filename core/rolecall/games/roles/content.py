"""What a Roles pack holds."""

from msgspec import Struct

from rolecall.packs.entries import Entry, find
from rolecall.packs.rules import Option
from rolecall.text import fold, one_line

TIE_DICE = Option(
    "roles.tie_dice",
    "Dice lost in a tie",
    {"fight": "Stay lost, like any other", "round": "Come back when the round ends"},
)


class RoleEntry(Entry, frozen=True, kw_only=True):
    """`numbers` are its places on the catalogue, for random creation. `text` is its hint."""

    combat: bool = True
    species: bool = False
    tools: str = ""
    numbers: tuple[int, ...] = ()


class FightType(Entry, frozen=True, kw_only=True):
    """It suits `roles` and, if `combat_roles` is set, every combat role but those in `unfit`."""

    combat_roles: bool = False
    roles: tuple[str, ...] = ()
    unfit: tuple[str, ...] = ()
    vehicles: bool = False

    def suits(self, role: RoleEntry) -> bool:
        name = fold(role.name)
        if name in map(fold, self.unfit):
            return False
        return (self.combat_roles and role.combat) or name in map(fold, self.roles)


class ChallengeResult(Entry, frozen=True, kw_only=True):
    face: int


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    roles: tuple[RoleEntry, ...] = ()
    fight_types: tuple[FightType, ...] = ()
    challenge: tuple[ChallengeResult, ...] = ()

    def role(self, name: str) -> RoleEntry:
        """The catalogue's role, or a custom one. That counts as a combat role until someone says not."""
        return find(self.roles, name) or RoleEntry(name=one_line(name))

    def result(self, face: int) -> str:
        """Where two results share a face, the later pack's counts."""
        return next((each.name for each in reversed(self.challenge) if each.face == face), f"A {face}")
