"""What every game's combat is built on: damage, healing, conditions, abilities and playing by tactics."""

from collections.abc import Callable
from typing import Any, get_args

from rolecall.fight.actions import Action, PlayTurns
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import A
from rolecall.fight.state import C, FightState, S, T
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit import abilities, ability_use, facts
from rolecall.gamekit.actions import Afflict, Heal, Hurt, KitAction, Lift, UseAbility
from rolecall.gamekit.kit_rules import KitContent, KitRules, kit_of
from rolecall.gamekit.tactics import autoplay
from rolecall.structs import with_fields
from rolecall.text import one_line


class GameCombat(KitRules[S, T, C, A]):
    """Plays the shared actions, such as damage and abilities, through a game's own rules."""

    def __init__(self, content: KitContent, new_tactics: Callable[[], AnyTactics] | None) -> None:
        """`new_tactics` may be None for rules that only run from a sheet."""
        self.content = content
        self._new_tactics = new_tactics

    @property
    def all_action_types(self) -> tuple[type[Action], ...]:
        return (*super().all_action_types, *get_args(KitAction))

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
                return ability_use.forbidden(self, state, action)
        return ""

    def is_overruled(self, action: Action) -> bool:
        return bool(getattr(action, "overruled", False))

    def play(self, context: ActionContext[S, T, C], action: Action) -> None:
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
                ability_use.use(self, context, action)
            case PlayTurns() if self._new_tactics:
                autoplay.play_turns(context, action, self._new_tactics())
            case _:
                super().play(context, action)

    def on_finish(self, context: ActionContext[S, T, C], aftermath: Any) -> None:
        for each in context.state.lineup():
            own = abilities.restored(kit_of(each.sheet).abilities, "fight")
            context.set_sheet(each.id, with_fields(each.sheet, {"abilities": own}))
            self.keep_conditions(
                context, each.id, tuple(held for held in self.conditions_of(each) if not held.turns)
            )


AnyGameCombat = GameCombat[Any, Any, Any, Any]
