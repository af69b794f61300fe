"""A sheet as it is played from, outside any fight."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.gamekit.actions import Afflict, Heal, Hurt, Lift
from rolecall.gamekit.choices.act_results import play_act
from rolecall.gamekit.choices.acts import SheetAct, playing
from rolecall.gamekit.choices.choice import ChoiceValue, Selection, settle
from rolecall.gamekit.choices.practice import FOE, FRIEND, OWN, with_friend
from rolecall.gamekit.choices.rules import AnyChoiceRules
from rolecall.gamekit.conditions import Condition
from rolecall.model import Chip

Friend = tuple[str, Any]  # a name and a sheet, or None for someone whose sheet is elsewhere


class SheetInPlay:
    """The `options` for a sheet's next roll, of which `values` were set, and the `acts` that follow."""

    def __init__(
        self, choices: AnyChoiceRules, name: str, sheet: Any, values: Mapping[str, ChoiceValue] | None = None
    ) -> None:
        self.combat, self.sheet = choices.combat, sheet
        offer = partial(choices.sheet_options, sheet)
        self.picked, self.options = settle(Selection(values=dict(values or {})), offer)
        self._state = choices.practice(name, sheet, self.picked)
        self.acts = choices.acts(self._state, self.picked)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        held: tuple[Condition, ...] = self.combat.conditions_of(self._state.combatants[OWN])
        return held

    @property
    def states(self) -> list[Chip]:
        """The conditions that follow from the sheet, and so can't be ended by hand."""
        states: list[Chip] = self.combat.states_of(self.sheet)
        return states

    def forbid(self, reason: str) -> None:
        """Gives every act this reason why not."""
        self.acts = [
            replace(each, reason=reason, second=each.second and replace(each.second, reason=reason))
            for each in self.acts
        ]

    def damage(self, amount: str) -> SheetAct:
        """Armour takes its share. A save is not rolled, since the GM names the damage after it."""
        has_no_save = self.combat.save_chance(self._state.combatants[OWN], 0) is None
        return SheetAct("Damage", playing(self.combat, Hurt(OWN, amount, has_no_save)))

    def healing(self, amount: str) -> SheetAct:
        return SheetAct("Healing", playing(self.combat, Heal(OWN, amount)))

    def gaining(self, condition: str) -> SheetAct:
        """It lasts until it is ended, by hand or by its usual test."""
        action = Afflict(OWN, condition, 0, self.combat.usual_ending_test(condition))
        return SheetAct(condition, playing(self.combat, action))

    def ending(self, condition: str) -> SheetAct:
        return SheetAct(f"End {condition}", playing(self.combat, Lift(OWN, condition)))

    def play(self, act: SheetAct, dice: Dice, friend: Friend | None = None) -> tuple[Any, Any, Result]:
        """Returns the sheet after an act, that of any friend whom it was aimed at, and the result."""
        name, theirs = friend or ("", None)
        state, unknown = self._state, (FOE, FRIEND) if theirs is None else (FOE,)
        if friend:
            state = with_friend(state, name, state.combatants[FOE].sheet if theirs is None else theirs)
        state, result = play_act(self.combat, state, act, dice, unknown)
        return state.combatants[OWN].sheet, None if theirs is None else state.combatants[FRIEND].sheet, result
