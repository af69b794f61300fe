"""What every game's combat is built on: damage, healing, conditions, abilities and playing by tactics."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol, cast, get_args

from rolecall.errors import RuleError
from rolecall.fight.actions import Action, PlayTurns
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import A, Combat
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit import abilities, autoplay, facts
from rolecall.gamekit.abilities import AbilityEntry, Usable
from rolecall.gamekit.actions import Afflict, Heal, Hurt, KitAction, Lift, UseAbility
from rolecall.gamekit.conditions import Condition, ConditionEntry, helpless
from rolecall.gamekit.status_conditions import add_condition, count_down, set_conditions
from rolecall.packs.entries import find
from rolecall.structs import replace, with_fields
from rolecall.text import listed, one_line


class KitContent(Protocol):
    """The two lists that every game's pack has."""

    @property
    def abilities(self) -> Sequence[AbilityEntry]: ...

    @property
    def conditions(self) -> Sequence[ConditionEntry]: ...


class GameCombat(Combat[S, T, C, A]):
    """Plays the shared actions through a game's own rules.

    Its sheets have a list of `abilities`. Its statuses have a list of `conditions`, unless it overrides the
    methods for those.
    """

    protection: ClassVar[str] = ""  # what `Hurt.protected` allows, in words, where anything
    modifier_unit: ClassVar[str] = ""  # what a condition's modifier is counted in, in words
    ending_tests: ClassVar[Sequence[str]] = ()  # the tests that can end a condition
    has_distances: ClassVar[bool] = False

    def __init__(self, content: KitContent, new_tactics: Callable[[], AnyTactics] | None) -> None:
        """Rules that only run from a sheet need no tactics."""
        self.content = content
        self._new_tactics = new_tactics

    @property
    def all_action_types(self) -> tuple[type[Action], ...]:
        return (*super().all_action_types, *get_args(KitAction))

    # Each game has its own rules for these.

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
        self, context: ActionContext[S, T, C], action: UseAbility, target: int, rolled: int
    ) -> None:
        """Deals one target the damage that was rolled for all."""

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

    def turn_forbidden(self, state: FightState[S, T, C], who: Combatant[S, T]) -> str:
        """Returns why the combatant whose turn it is can't spend it on an ability, or ""."""
        return ""

    def spend_turn(self, context: ActionContext[S, T, C], action: UseAbility) -> None:
        self.end_turn(context, action.who)

    def conditions_of(self, combatant: Combatant[S, T]) -> tuple[Condition, ...]:
        held: tuple[Condition, ...] = cast(Any, combatant.status).conditions
        return held

    def afflict(self, context: ActionContext[S, T, C], action: Afflict) -> None:
        add_condition(context, action.who, self.condition_entry(action), action.turns)

    def lift(self, context: ActionContext[S, T, C], who: int, name: str) -> None:
        set_conditions(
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
        return abilities.usable(cast(Any, sheet).abilities, self.content.abilities, self.supplies(sheet))

    def in_reach(self, state: FightState[S, T, C], action: UseAbility) -> list[Combatant[S, T]]:
        """Returns everyone whom the ability could be aimed at, or would catch, from where its user is."""
        user, ability = state.combatants[action.who], action.ability
        here, most = self.spot_of(state, user), get_args(abilities.Reach).index(ability.reach)

        def suits(each: Combatant[S, T]) -> bool:
            if not (self.is_active(each) if ability.is_hostile else self.can_be_helped(each)):
                return False
            if (
                here is not None
                and abs((self.spot_of(state, each) or 0) - here) > most
                and not action.overruled
            ):
                return False
            if ability.targets in ("spot", "everyone"):
                return each is not user or (ability.targets == "spot" and here is not None)
            return (
                each is user if ability.targets == "self" else (each.side != user.side) == ability.is_hostile
            )

        return list(filter(suits, state.lineup()))

    def caught(self, state: FightState[S, T, C], action: UseAbility) -> list[Combatant[S, T]]:
        """Returns whom the ability would reach. Without distances, a spot is whoever was picked."""
        near = self.in_reach(state, action)
        if not action.ability.is_aimed:
            return near
        picked = [each for each in near if each.id in action.targets]
        if action.ability.targets != "spot":
            return picked[:1]
        spot = self.spot_of(state, picked[0]) if picked else None
        return picked if spot is None else [each for each in near if self.spot_of(state, each) == spot]

    def forbidden(self, state: FightState[S, T, C], action: Action) -> str:
        match action:
            case Hurt() | Heal() if not action.amount.strip():
                return "Give a number or dice."
            case Afflict() if not one_line(action.name):
                return "Name the condition."
            case Lift(who, name) if all(
                each.name != name for each in self.conditions_of(state.combatants[who])
            ):
                return f"{state.combatants[who].name} is not {name}."
            case UseAbility():
                return self._ability_forbidden(state, action)
        return ""

    def is_overruled(self, action: Action) -> bool:
        return bool(getattr(action, "overruled", False))

    def play(self, context: ActionContext[S, T, C], action: Action) -> None:
        if isinstance(action, self.action_types):
            self.act(context, action)
            return
        match action:
            case Hurt():
                context.report(facts.HurtByHand(action.who))
                self.hurt(context, action)
            case Heal(who, amount):
                context.report(facts.HealedByHand(who))
                self.heal(context, who, amount)
            case Afflict():
                context.report(facts.AfflictedByHand(action.who, one_line(action.name)))
                self.afflict(context, action)
            case Lift(who, name):
                self.lift(context, who, name)
            case UseAbility():
                self._use_ability(context, action)
            case PlayTurns() if self._new_tactics:
                autoplay.play_turns(context, action, self._new_tactics())
            case _:
                super().play(context, action)

    def on_finish(self, context: ActionContext[S, T, C], aftermath: Any) -> None:
        for each in context.state.lineup():
            own = abilities.restored(cast(Any, each.sheet).abilities, "fight")
            context.set_sheet(each.id, with_fields(each.sheet, {"abilities": own}))

    def use_from_sheet(self, context: ActionContext[S, T, C], who: int, ability: AbilityEntry) -> None:
        """Uses an ability with nobody else at hand: on its user if it is friendly, and else just rolled."""
        if all(each.left == 0 for each in self.abilities_of(context[who].sheet) if each.entry == ability):
            raise RuleError(f"{ability.name} has no uses left.")
        action = UseAbility(who, ability, (who,))
        if not ability.is_hostile:
            self._apply_ability(context, action, [who])
        elif ability.damage:
            context.roll("damage", ability.damage, who)
        if ability.per != "fight" or not ability.uses:
            self._pay(context, action)

    def _ability_forbidden(self, state: FightState[S, T, C], action: UseAbility) -> str:
        user, ability = state.combatants[action.who], action.ability
        held = next((each for each in self.abilities_of(user.sheet) if each.entry.name == ability.name), None)
        if held is None or held.left == 0:
            return f"{user.name} has no {ability.name} left."
        if unable := helpless(self.conditions_of(user)):
            return f"{user.name} is {listed(unable)}, and can't act."
        if not self.is_active(user):
            return f"{user.name} is out of the fight."
        if not ability.free and not self.is_over(state):
            if (acting := self.current(state)) is None or acting.id != user.id:
                return f"It is not {user.name}'s turn."
            if reason := self.turn_forbidden(state, user):
                return reason
        if not self.caught(state, replace(action, overruled=False)):
            reach = f" {ability.reach}" if self.spot_of(state, user) is not None else ""
            return f"{ability.name} needs {abilities.TARGETS[ability.targets]}{reach}, and reaches nobody."
        return ""

    def _use_ability(self, context: ActionContext[S, T, C], action: UseAbility) -> None:
        if not (targets := [each.id for each in self.caught(context.state, action)]):
            raise RuleError(f"{action.ability.name} has no target.")
        acting = self.current(context.state)
        context.report(facts.UsedAbility(action.who, tuple(targets), action.ability.name))
        context.narrate(action.who, action.narration)
        self._apply_ability(context, action, targets)
        self._pay(context, action)
        if acting and acting.id == action.who and not action.ability.free:
            self.spend_turn(context, action)

    def _apply_ability(self, context: ActionContext[S, T, C], action: UseAbility, targets: list[int]) -> None:
        ability, who = action.ability, action.who
        hits = self.ability_hits(context, action, targets) if ability.test else dict.fromkeys(targets, 1)
        if missed := tuple(target for target in targets if target not in hits):
            context.report(facts.Unaffected(who, missed))
        damage = context.roll("damage", ability.damage, who) if ability.damage and hits else 0
        for target, multiple in hits.items():
            if ability.damage:
                self.ability_damage(context, action, target, max(0, damage) * multiple)
            if ability.healing:
                self.heal(context, target, ability.healing)
            if ability.condition and self.can_fight(context[target]):
                until = ability.until or self.usual_ending_test(ability.condition)
                given = Afflict(target, ability.condition, ability.turns, until, modifier=ability.modifier)
                self.afflict(context, given)

    def _pay(self, context: ActionContext[S, T, C], action: UseAbility) -> None:
        name, sheet = action.ability.name, context[action.who].sheet
        own = abilities.with_use_spent(cast(Any, sheet).abilities, action.ability)
        limited = any(each.entry.name == name and each.left is not None for each in self.abilities_of(sheet))
        sheet = self.with_supply_used(with_fields(sheet, {"abilities": own}), name)
        context.set_sheet(action.who, sheet)
        if limited:
            left = next((each.left or 0 for each in self.abilities_of(sheet) if each.entry.name == name), 0)
            context.report(facts.UsesLeft(action.who, left, name))


AnyGameCombat = GameCombat[Any, Any, Any, Any]
