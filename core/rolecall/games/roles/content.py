"""What a Roles pack holds."""

from msgspec import Struct

from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.packs.entries import Entry, find
from rolecall.packs.rules import Option
from rolecall.packs.table_entries import TableEntry
from rolecall.text import fold, one_line

TIE_DICE = Option(
    "roles.tie_dice",
    "Dice lost in a tie",
    {"fight": "Stay lost, like any other", "round": "Come back when the round ends"},
)

TEAMS = Option("roles.teams", "Teams", {"off": "Everyone fights alone", "on": "Allies may fight as one"})
PUMPING = Option("roles.pumping", "Pumping", {"off": "Not allowed", "on": "Dice may be spent on one roll"})
ADVANCEMENT = Option(
    "roles.advancement", "Advancement", {"off": "None", "on": "Roles may grow after an adventure"}
)


class RoleEntry(Entry, frozen=True, kw_only=True):
    """A role in the catalogue. `numbers` are the rolls that pick it at random, and `text` is its hint."""

    combat: bool = True
    species: bool = False
    tools: str = ""
    numbers: tuple[int, ...] = ()
    any_fight: bool = False  # it suits every type of fight that does not list it as unfit


class FightType(Entry, frozen=True, kw_only=True):
    """A kind of fight. It suits `roles` and, with `combat_roles`, every combat role, but none in `unfit`."""

    combat_roles: bool = False
    roles: tuple[str, ...] = ()
    unfit: tuple[str, ...] = ()
    vehicles: bool = False
    suggested_by: tuple[str, ...] = ()  # roles that suit other types too, but usually start this one

    def suits(self, role: RoleEntry) -> bool:
        name = fold(role.name)
        if name in map(fold, self.unfit):
            return False
        return role.any_fight or (self.combat_roles and role.combat) or name in map(fold, self.roles)


class ChallengeResult(Entry, frozen=True, kw_only=True):
    """The outcome of a challenge whose best die shows `face`."""

    face: int


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    """The tables of a Roles pack."""

    roles: tuple[RoleEntry, ...] = ()
    fight_types: tuple[FightType, ...] = ()
    challenge: tuple[ChallengeResult, ...] = ()
    abilities: tuple[AbilityEntry, ...] = ()
    conditions: tuple[ConditionEntry, ...] = ()
    random_tables: tuple[TableEntry, ...] = ()

    def role(self, name: str) -> RoleEntry:
        """Returns the catalogue's role of that name, or else a custom role, which starts as a combat role."""
        return find(self.roles, name) or RoleEntry(name=one_line(name))

    def suggested_type(self, role: RoleEntry) -> FightType | None:
        """Returns the type of fight that an aggressor starts by attacking with this role, if any suits it."""
        suited = [each for each in self.fight_types if each.suits(role)]
        return min(suited, key=lambda each: fold(role.name) not in map(fold, each.suggested_by), default=None)

    def result(self, face: int) -> str:
        """Returns the name of the challenge result for a face. If two share it, the later pack's wins."""
        return next((each.name for each in reversed(self.challenge) if each.face == face), f"A {face}")
