"""Choices that are no attack: moving, a test, first aid, recovery and shaking off an effect."""

from collections.abc import Iterator

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection, pass_or_fail
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat import harm, legality
from rolecall.games.west_sector.combat.actions import Aid, Attempt, Move, Recover, ShakeOff
from rolecall.games.west_sector.combat.choices.base import WestSectorChoice, adjustment_options, adjustments
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, State
from rolecall.games.west_sector.combat.turn_actions import attempt_check
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.games.west_sector.sheet import Effect
from rolecall.structs import replace
from rolecall.text import percent


class MoveChoice(WestSectorChoice):
    """Moves someone to a spot. Out of their turn, that is the GM placing them."""

    verb, cost = "Move", "the Move"

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, spot: int) -> None:
        super().__init__(combat, state, who, "move", "Move")
        self._spot = spot

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(Move(who=self.who.id, spot=self._spot), picked)


class CloseInChoice(WestSectorChoice):
    verb, cost, aims, picks, is_usual = "Close in", "the Move", "foe", "one", True

    def actions(self, picked: Selection) -> list[Action]:
        target = self.state.combatants[picked.target]
        return self.on_turn(legality.towards(self.who, target, 2 if picked.tick("run") else 1), picked)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        yield ChoiceOption("run", "Two spots, with the Action too", False)

    def target_note(self, picked: Selection) -> str:
        return legality.range_name(self._spots(picked))

    def urgency(self, picked: Selection) -> int:
        return -3

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (-self._spots(picked),)

    def _spots(self, picked: Selection) -> int:
        return legality.distance(self.state, self.who, self.state.combatants[picked.target])


class FallBackChoice(WestSectorChoice):
    """Two spots away from the nearest foe. At the table, the token is dragged instead."""

    cost, applies = "the Move and the Action", False

    def actions(self, picked: Selection) -> list[Action]:
        here, spots = (
            self.who.status.spot,
            (each.status.spot for each in self.combat.foes(self.state, self.who)),
        )
        nearest = min(spots, key=lambda spot: abs(spot - here), default=here)
        away = here + (2 if nearest < here else -2)
        return self.on_turn(Move(who=self.who.id, spot=max(0, min(away, SPOTS - 1))), picked)


class AttemptChoice(WestSectorChoice):
    """Any other test. Its target is whoever makes it, which is the actor if nobody is picked."""

    verb, picks = "Roll the test", "one"

    def _attempt(self, picked: Selection) -> Attempt:
        terms = replace(adjustments(picked), attribute=picked.text("tested") or "STR")
        who, against = picked.target or self.who.id, picked.number("against") or None
        return Attempt(who=who, terms=terms, against=against, uses_action=picked.tick(f"action:{who}"))

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(self._attempt(picked), picked)

    def targets(self) -> list[Fighter]:
        return [
            each for each in self.state.lineup() if each.sheet.is_character and self.combat.is_active(each)
        ]

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (picked.target == self.who.id,)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        others = (each for each in self.state.lineup() if self.combat.is_active(each))
        against = {each.id: f"Against {each.name} (HD {each.sheet.level})" for each in others}
        yield ChoiceOption("tested", "Attribute tested", "STR", ATTRIBUTES)
        yield ChoiceOption("against", "Against whom", 0, {0: "Against nobody"} | against)
        yield from adjustment_options()
        if picked.target == self.who.id:
            yield ChoiceOption(
                f"action:{self.who.id}", "It takes their Action", legality.has_action_left(self.who)
            )

    def test(self, picked: Selection) -> Check:
        return attempt_check(self.state, self._attempt(picked))


class AidChoice(WestSectorChoice):
    verb, aims, picks = "Give first aid", "friend", "one"

    def actions(self, picked: Selection) -> list[Action]:
        aid = Aid(who=self.who.id, target=picked.target, terms=adjustments(picked))
        return self.on_turn(aid, picked, self.step_for(aid, picked))

    def targets(self) -> list[Fighter]:
        """Returns the fallen, and then the friends who may yet fall."""
        others = [
            each for each in self.state.lineup() if each is not self.who and self.combat.can_be_helped(each)
        ]
        standing = [each for each in others if each.sheet.hp and each.side == self.who.side]
        return [each for each in others if each.sheet.out_of_action] + standing

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        return adjustment_options()

    def target_note(self, picked: Selection) -> str:
        return "standing" if self.state.combatants[picked.target].sheet.hp else self.range_note(picked)

    def test(self, picked: Selection) -> Check | None:
        return own_check(self.who.sheet, "INT", adjustments(picked)) if self.who.sheet.is_character else None

    def outlook(self, picked: Selection) -> Outlook:
        return replace(super().outlook(picked), odds=_risk(self.state.combatants[picked.target]))


class RecoverChoice(WestSectorChoice):
    """The recovery roll of someone who is safe again. Its target is whoever makes it."""

    verb, cost, picks, can_be_posted = "Safe again: roll recovery", "", "one", False

    def actions(self, picked: Selection) -> list[Action]:
        return [Recover(who=picked.target, overruled=picked.overruled)]

    def targets(self) -> list[Fighter]:
        return [each for each in self.state.lineup() if each.sheet.out_of_action]

    def chance(self, picked: Selection) -> float:
        return 1 - harm.death_chance(self.state.combatants[picked.target].sheet)

    def outlook(self, picked: Selection) -> Outlook:
        return Outlook(pass_or_fail(self.chance(picked), ("Wakes", "Dies")))


class ShakeOffChoice(WestSectorChoice):
    verb, is_usual = "Roll the test", True

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, effect: Effect) -> None:
        super().__init__(combat, state, who, f"shake:{effect.name}", f"Shake off {effect.name}")
        self._effect = effect

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(ShakeOff(who=self.who.id, effect=self._effect.name), picked)

    def test(self, picked: Selection) -> Check:
        return own_check(self.who.sheet, self._effect.test)

    def urgency(self, picked: Selection) -> int:
        return -2


def _risk(fallen: Fighter) -> str:
    return f"Their recovery roll is fatal {percent(harm.death_chance(fallen.sheet))} of the time."
