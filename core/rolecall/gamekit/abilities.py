"""Abilities: anything with a cost, targets, a test and results, as pack data."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.errors import RuleError
from rolecall.gamekit.conditions import duration_words
from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import Items, always
from rolecall.merge.fields import Gauge, Parts
from rolecall.packs.entries import Entry, HeldEntry
from rolecall.packs.schema import FieldRule
from rolecall.structs import replace
from rolecall.text import clauses, fold, one_line, signed

Targets = Literal["foe", "friend", "self", "spot", "foes", "friends", "everyone"]
TARGETS: dict[Targets, str] = {
    "foe": "one foe",
    "friend": "one friend",
    "self": "themselves",
    "spot": "everyone at one spot",
    "foes": "every foe",
    "friends": "every friend",
    "everyone": "everyone else",
}
Period = Literal["fight", "day", "ever"]
PERIODS: dict[Period, str] = {"fight": "a fight", "day": "a day", "ever": "in all"}
Reach = Literal["Close", "Nearby", "Faraway"]


class AbilityEntry(Entry, frozen=True, kw_only=True):
    """What an ability costs, whom it reaches, what is tested, and what follows.

    One in a pack belongs to everyone who has a feature or an item of the same name, and using it spends one
    of that feature's uses or uses the item up.
    """

    free: bool = False  # it takes no Action, or no turn
    uses: int = 0  # in each period that `per` names. With 0 there is no limit
    per: Period = "fight"
    targets: Targets = "foe"
    reach: Reach = "Close"  # in a game with distances
    test: str = ""  # the attribute, skill or role to roll. With none, it simply works
    damage: str = ""
    piercing: bool = False  # armour and saves are no help
    healing: str = ""
    condition: str = ""
    turns: int = 1  # that the condition lasts. With 0, it lasts until it is ended
    modifier: int = 0  # of a condition that the pack lacks
    until: str = ""  # the test that ends the condition, in a game that has such tests
    cost: str = ""  # a die of its user's that it wears down or, in a game that is a file, an amount
    effects: tuple[str, ...] = ()  # further conditions, for a turn, or effects that the game knows by name
    weaker_only: bool = False  # its target must be of no higher level than its user
    needs_item: bool = False  # a sheet's own copy of an item's ability can't be used without one

    @property
    def is_aimed(self) -> bool:
        """Whether its user picks a target."""
        return self.targets in ("foe", "friend", "spot")

    @property
    def is_hostile(self) -> bool:
        return self.targets in ("foe", "spot", "foes", "everyone")


class Ability(HeldEntry, frozen=True):
    """An ability on a sheet."""

    entry: Annotated[AbilityEntry, Parts()]
    spent: Gauge = 0  # uses, since they were last restored

    @property
    def left(self) -> int | None:
        """How many uses are left, or None where there is no limit."""
        return max(0, self.entry.uses - self.spent) if self.entry.uses else None


class Usable(Struct, frozen=True):
    """An ability that someone has, from their sheet or by what they carry. `left` is None with no limit."""

    entry: AbilityEntry
    left: int | None


def usable(
    own: Iterable[Ability], packed: Iterable[AbilityEntry], supplies: dict[str, int | None]
) -> list[Usable]:
    """Returns a sheet's own abilities, and those of the pack that its features and items give.

    `supplies` has how much is left of each of those, by folded name.
    """
    held = {fold(each.name): each for each in own}
    for entry in packed:
        if fold(entry.name) in supplies:
            held.setdefault(fold(entry.name), Ability(entry))
    found = []
    for key, each in held.items():
        limits = [
            left
            for left in (each.left, supplies.get(key, 0 if each.entry.needs_item else None))
            if left is not None
        ]
        found.append(Usable(each.entry, min(limits, default=None)))
    return found


def with_use_spent(own: tuple[Ability, ...], entry: AbilityEntry) -> tuple[Ability, ...]:
    """Returns a sheet's abilities after one use. A pack's ability joins them if it has uses to count."""
    if not entry.uses:
        return own
    if all(each.name != entry.name for each in own):
        return (*own, Ability(entry, 1))
    return tuple(replace(each, spent=each.spent + 1) if each.name == entry.name else each for each in own)


def restored(own: tuple[Ability, ...], *periods: Period) -> tuple[Ability, ...]:
    """Returns a sheet's abilities, with the uses of those periods given back."""
    return tuple(replace(each, spent=0) if each.entry.per in periods else each for each in own)


def validated(entry: AbilityEntry) -> AbilityEntry:
    """Returns an ability that someone typed, or raises with what is wrong with it."""
    if not one_line(entry.name):
        raise RuleError("An ability needs a name.")
    for dice in filter(None, (entry.damage, entry.healing)):
        parse(dice)
    return replace(entry, name=one_line(entry.name))


def is_amount(cost: str) -> bool:
    """Whether a cost is so much of something, as "2 Mana" or "+1 Stress" is, and not the name of a die."""
    return cost.lstrip("+")[:1].isdecimal()


def cost_words(cost: str) -> str:
    if is_amount(cost):
        return f"adds {cost[1:]}" if cost[0] == "+" else f"costs {cost}"
    return cost and f"wears the {cost}"


def _test_words(test: str) -> str:
    """Returns "DEX test" for "DEX". A name that already says what it is, such as "DEX save", is kept."""
    return test if test.endswith((" save", " test", " check", " roll")) else f"{test} test"


def ability_words(entry: AbilityEntry, distances: bool = False) -> str:
    """Returns what an ability does, such as "every foe Nearby, d6 damage, once a fight"."""
    lasts = f"until {entry.until} test" if entry.until else duration_words(entry.turns)
    modifier = f" {signed(entry.modifier)}" if entry.modifier else ""
    return clauses(
        TARGETS[entry.targets] + (f" {entry.reach}" if distances and entry.targets != "self" else ""),
        entry.test and _test_words(entry.test),
        entry.damage and f"{entry.damage} {'piercing ' if entry.piercing else ''}damage",
        entry.healing and f"heals {entry.healing}",
        entry.condition and f"{entry.condition}{modifier} {lasts}",
        *entry.effects,
        entry.weaker_only and "weaker foes only",
        cost_words(entry.cost),
        entry.uses and f"{'once' if entry.uses == 1 else f'{entry.uses} times'} {PERIODS[entry.per]}",
        entry.free and "free",
    )


class HasAbilities(Protocol):
    """A sheet of a game that has fights."""

    @property
    def abilities(self) -> tuple[Ability, ...]: ...


WithAbilities = TypeVar("WithAbilities", bound=HasAbilities)
ABILITIES = "Abilities"


def abilities_group(
    weight: int, distances: bool = False, when: Callable[[WithAbilities], object] = always
) -> Group[WithAbilities]:
    """Returns the group of a sheet's own abilities, for its outline."""

    def state(sheet: WithAbilities, held: Ability) -> str:
        return clauses(ability_words(held.entry, distances), held.spent and f"{held.left} left")

    return Group(ABILITIES, [Items(ABILITIES, "abilities", keyword="Ability", state=state)], weight, when)


# For a game's pack schema.
TABLES = {"abilities": "Abilities", "conditions": "Conditions"}
FIELD_RULES = {
    "free": FieldRule("Takes no action"),
    "AbilityEntry.uses": FieldRule("Uses (0 for no limit)", high=99),
    "per": FieldRule("Uses come back each"),
    "AbilityEntry.test": FieldRule("Test"),
    "AbilityEntry.damage": FieldRule(dice=True),
    "piercing": FieldRule("Ignores armour and saves"),
    "healing": FieldRule(dice=True),
    "turns": FieldRule("Condition lasts, in turns", high=99),
    "modifier": FieldRule("Modifier to their rolls", low=-100, high=100),
    "AbilityEntry.until": FieldRule("Condition lasts until a test of"),
    "cost": FieldRule("Wears down the die called"),
    "AbilityEntry.effects": FieldRule("Further effects"),
    "AbilityEntry.needs_item": FieldRule("A sheet's copy needs the item"),
    "AbilityEntry.weaker_only": FieldRule("Only on foes of no higher level"),
    "cannot_act": FieldRule("Can't act"),
}
