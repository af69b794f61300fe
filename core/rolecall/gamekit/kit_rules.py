"""What a game supplies so that the shared actions can be played by its rules."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, cast

from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import A, Combat
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.gamekit import abilities, facts
from rolecall.gamekit.abilities import AbilityEntry, HasAbilities, Usable
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.gamekit.sheet_conditions import add_condition, count_down, set_conditions
from rolecall.model import Chip
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import one_line


class KitContent(Protocol):
    """The two lists that every game's pack has."""

    @property
    def abilities(self) -> Sequence[AbilityEntry]: ...

    @property
    def conditions(self) -> Sequence[ConditionEntry]: ...


class KitSheet(HasAbilities, Protocol):
    """The two lists that every game's sheet has: its abilities and its conditions."""

    @property
    def conditions(self) -> tuple[Condition, ...]: ...


def kit_of(sheet: object) -> KitSheet:
    """Returns a sheet of any game that has fights, as what they all have in common."""
    return cast(KitSheet, sheet)


class KitRules(Combat[S, T, C, A]):
    """A game's own rules for damage, healing, tests, conditions and abilities.

    Its sheets are KitSheets. One that stores its conditions in another field overrides the methods that
    change them.
    """

    protection = ""  # what `Hurt.protected` allows, in words, where anything
    modifier_unit: ClassVar[str] = ""  # what a condition's modifier is counted in, in words
    ending_tests: ClassVar[Sequence[str]] = ()  # the tests that can end a condition
    turn_cost: ClassVar[str] = "the turn"  # what an ability that is not free takes, in words
    has_distances: ClassVar[bool] = False
    content: KitContent

    # Each game has its own rules for these.

    @abstractmethod
    def health_share(self, sheet: S) -> float:
        """Returns how much of their health someone has left, from 0 to 1."""

    @abstractmethod
    def hurt(self, context: ActionContext[S, T, C], action: Hurt) -> None: ...

    @abstractmethod
    def heal(self, context: ActionContext[S, T, C], who: int, amount: str) -> None:
        """Heals by a number or by dice."""

    @abstractmethod
    def ability_hits(
        self, context: ActionContext[S, T, C], action: UseAbility, targets: list[int]
    ) -> dict[int, int]:
        """Makes an ability's test. Returns those whom it affects, each with 1, or 2 for double damage."""

    @abstractmethod
    def ability_chance(self, state: FightState[S, T, C], action: UseAbility, target: int) -> float:
        """Returns the chance that `ability_hits` includes this target."""

    @abstractmethod
    def ability_damage(
        self, context: ActionContext[S, T, C], action: UseAbility, target: int, rolled: int, times: int
    ) -> None:
        """Deals one target the damage that was rolled for all, as many `times` as `ability_hits` said."""

    @abstractmethod
    def tests_for(self, combatant: Combatant[S, T]) -> list[str]:
        """Returns the attributes, skills or roles that someone can test."""

    @abstractmethod
    def test_action(self, combatant: Combatant[S, T], name: str, modifier: int) -> Action:
        """Returns a test that takes no turn. A positive `modifier` helps."""

    @abstractmethod
    def test_chance(
        self, state: FightState[S, T, C], combatant: Combatant[S, T], name: str, modifier: int
    ) -> float:
        """Returns the chance that `test_action` succeeds."""

    # A game overrides whichever of these its rules need.

    def own_effect(self, context: ActionContext[S, T, C], name: str, who: int, target: int) -> bool:
        """Applies one of an ability's `effects`, or returns False if the game has none of that name."""
        return False

    def after_ability(self, context: ActionContext[S, T, C], action: UseAbility, targets: list[int]) -> None:
        """Runs once an ability has done its work on these, hit or missed."""
        return

    def cost_unpaid(self, user: Combatant[S, T], cost: str) -> str:
        """Returns why someone can't pay an ability's `cost`, or ""."""
        return f"{user.name} has no {cost}."

    def pay_cost(self, context: ActionContext[S, T, C], who: int, cost: str) -> None:
        return

    def rank(self, sheet: S) -> int:
        """Returns the level or Hit Dice by which an ability tells who is weaker."""
        return 0

    def save_chance(self, combatant: Combatant[S, T], modifier: int) -> float | None:
        """Returns the chance of a save against `Hurt`, or None in a game that has no saves."""
        return None

    def usual_ending_test(self, condition: str) -> str:
        """Returns the test that ends a condition where nobody names another, or ""."""
        return ""

    def supplies(self, sheet: S) -> dict[str, int | None]:
        """Returns what is left of each feature and item that could give an ability, by folded name."""
        return {}

    def with_supply_used(self, sheet: S, name: str) -> S:
        """Returns the sheet with one use of the feature or item of that name spent."""
        return sheet

    def spot_of(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> int | None:
        """Returns where someone is, or None where distances are not tracked."""
        return None

    def can_be_helped(self, combatant: Combatant[S, T]) -> bool:
        """Whether someone can be healed or given a condition, though they may be down."""
        return not combatant.left

    def held_fast(self, who: Combatant[S, T]) -> str:
        """Returns why someone can't use even a free ability, or ""."""
        return ""

    def turn_forbidden(self, state: FightState[S, T, C], who: Combatant[S, T]) -> str:
        """Returns why the combatant whose turn it is can't spend it on an ability, or ""."""
        return ""

    def spend_turn(self, context: ActionContext[S, T, C], action: UseAbility) -> None:
        self.end_turn(context, action.who)

    def conditions_of(self, combatant: Combatant[S, T]) -> tuple[Condition, ...]:
        return kit_of(combatant.sheet).conditions

    def states_of(self, sheet: S) -> list[Chip]:
        """Returns the conditions that follow from a sheet's figures, in a game that has such."""
        return []

    def afflict(self, context: ActionContext[S, T, C], action: Afflict, by: int = 0) -> None:
        """Gives a condition. It is `by` whoever's ability left it, or 0 for the GM."""
        add_condition(context, action.who, self.condition_entry(action), action.turns)

    def keep_conditions(self, context: ActionContext[S, T, C], who: int, held: tuple[Any, ...]) -> None:
        set_conditions(context, who, held)

    def lift(self, context: ActionContext[S, T, C], who: int, name: str) -> None:
        self.keep_conditions(
            context, who, tuple(each for each in self.conditions_of(context[who]) if each.name != name)
        )
        context.report(facts.ConditionEnded(who, name))

    def on_turn_end(self, context: ActionContext[S, T, C], who: int) -> None:
        count_down(context, who)

    # What follows is the same in every game.

    def condition_entry(self, action: Afflict) -> ConditionEntry:
        """Returns the pack's condition of that name, or a bare one. A modifier replaces the pack's."""
        entry = find(self.content.conditions, action.name) or ConditionEntry(name=one_line(action.name))
        return replace(entry, modifier=action.modifier or entry.modifier)

    def abilities_of(self, sheet: S) -> list[Usable]:
        return abilities.usable(kit_of(sheet).abilities, self.content.abilities, self.supplies(sheet))
