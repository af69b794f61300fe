"""What can be done in a fight by a game file's rules."""

from collections.abc import Iterator

from rolecall.fight.actions import Action, EndTurn
from rolecall.gamekit.choices.choice import Choice, ChoiceOption, Outlook, Selection, Share, pass_or_fail
from rolecall.gamekit.tactics.race import Harm
from rolecall.games.from_file.combat.attacks import Blow
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.combat.state import (
    Attack,
    Fighter,
    Flee,
    RollTest,
    Scene,
    State,
    Status,
    TakeAction,
)
from rolecall.games.from_file.combat.wording import verdict_words_of
from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.rules.calculations import UNARMED
from rolecall.games.from_file.rules.instructions import TestCall
from rolecall.games.from_file.rules.rolls import MODIFIER, ReadyTest
from rolecall.games.from_file.rules.rulebook import GameAction
from rolecall.games.from_file.sheet import Sheet
from rolecall.text import clauses

FileChoice = Choice[Sheet, Status, Scene, FileCombat]
_COLOURS = ("harm", "ruling", "good")


def modifier_option() -> ChoiceOption:
    return ChoiceOption(
        MODIFIER, "Modifier", low=-100, high=100, caption="Modifier", hint="A positive one helps."
    )


def shares_of(test: ReadyTest) -> tuple[Share, ...]:
    """Returns each outcome of a test with its chance, the best first."""
    words, chances = verdict_words_of(test), test.chances
    worst = next(iter(chances))
    return tuple(
        (words[each], chances[each], _COLOURS[2 if test.passes(each) else each != worst]) for each in words
    )


class AttackChoice(FileChoice):
    verb, aims, is_usual, is_habit = "Attack", "foe", True, True

    def __init__(self, combat: FileCombat, state: State, who: Fighter, weapon: Thing) -> None:
        title = "Attack unarmed" if weapon.name == UNARMED.name else f"Attack with {weapon.name}"
        super().__init__(combat, state, who, f"attack:{weapon.name}", weapon.name, title)
        worn = next((each for each in who.sheet.gear if each.entry == weapon and each.wear), None)
        quality = worn and f"quality {worn.entry.quality - worn.wear} of {worn.entry.quality}"
        self.weapon, self.about = weapon, clauses(quality, *weapon.traits, weapon.text)
        is_blast = any(combat.blow(who.sheet, each.sheet, weapon, {}).is_blast for each in self.targets())
        self.picks = "several" if is_blast else "one"

    def blow(self, picked: Selection) -> Blow:
        target = (
            self.state.combatants[picked.target] if picked.target else next(iter(self.targets()), self.who)
        )
        return self.combat.blow(self.who.sheet, target.sheet, self.weapon, dict(picked.values))

    def actions(self, picked: Selection) -> list[Action]:
        chosen = {key: value for key, value in picked.values.items() if key != "foe"}
        return [
            Attack(self.who.id, picked.target, self.weapon.name, picked.targets[1:], chosen, picked.overruled)
        ]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        assert self.combat.fight
        rules = self.combat.fight.attack
        yield from (each.offer for each in rules.options)
        if rules.test or rules.defence:
            yield modifier_option()

    def chance(self, picked: Selection) -> float | None:
        blow = self.blow(picked)
        return blow.chance if blow.test else None

    def aside(self, picked: Selection) -> str:
        return self.blow(picked).usual_damage()

    def target_note(self, picked: Selection) -> str:
        return "" if self.blow(picked).test else self.aside(picked)

    def first_targets(self, picked: Selection) -> tuple[int, ...]:
        return self.best_target(picked)

    def merit(self, picked: Selection) -> tuple[float, ...]:
        """Prefers a target whom no blow is waiting for, and then the most damage."""
        is_fresh = not picked.target or self.state.combatants[picked.target].status.blow is None
        return is_fresh, Harm(self.blow(picked).odds().items()).mean

    def outlook(self, picked: Selection) -> Outlook:
        blow = self.blow(picked)
        test, harm = blow.test, Harm(blow.odds().items())
        words = [test.working if test else "It always hits.", f"Damage {blow.usual_damage()}."]
        if self.combat.fight and self.combat.fight.armour and blow.is_piercing:
            words.append("Armour is no help.")
        shares = pass_or_fail(blow.chance, ("Hit", "Miss")) if test else ()
        return Outlook(shares, " ".join(words), f"Average damage {harm.mean:.1f}.")


class TestChoice(FileChoice):
    """A test by anyone, which takes no turn. Its target is whoever rolls it."""

    __test__ = False  # for pytest, which would collect it by its name

    verb, cost, picks = "Roll it", "", "one"

    def _roller(self, picked: Selection) -> Fighter:
        return self.state.combatants[picked.target or self.who.id]

    def _ready(self, picked: Selection) -> ReadyTest:
        who = self._roller(picked)
        name = picked.text("which test") or next(iter(self.combat.tests_for(who)), "")
        return self.combat.book.ready_test(who.sheet, name, picked.values)

    def targets(self) -> list[Fighter]:
        return [each for each in self.state.lineup() if not each.left and self.combat.tests_for(each)]

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (picked.target == self.who.id,)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        known = self.combat.tests_for(self._roller(picked))
        yield ChoiceOption("which test", "Test", known[0], {each: each for each in known})
        yield from (each.offer for each in self.combat.book.find_test(picked.text("which test"))[0].options)
        yield modifier_option()

    def actions(self, picked: Selection) -> list[Action]:
        test = RollTest(self._roller(picked).id, self._ready(picked).title, dict(picked.values))
        return [test, EndTurn()] if picked.end_turn else [test]

    def chance(self, picked: Selection) -> float:
        return self._ready(picked).chance

    def outlook(self, picked: Selection) -> Outlook:
        test = self._ready(picked)
        return Outlook(shares_of(test), test.working)


class ActionChoice(FileChoice):
    def __init__(self, combat: FileCombat, state: State, who: Fighter, action: GameAction) -> None:
        super().__init__(combat, state, who, f"action:{action.label}", action.label)
        self.about, self.applies = action.text, not action.reason(who.name, who.sheet)

    def actions(self, picked: Selection) -> list[Action]:
        return [TakeAction(self.who.id, self.name, picked.overruled)]

    def outlook(self, picked: Selection) -> Outlook:
        return Outlook(working=self.about)


class FleeChoice(FileChoice):
    verb = "Try to flee"

    def actions(self, picked: Selection) -> list[Action]:
        return [Flee(self.who.id, picked.overruled)]

    def chance(self, picked: Selection) -> float | None:
        """Returns the chance where fleeing takes one test, and nothing else."""
        match self.combat.fight.flee if self.combat.fight else ():
            case (TestCall(test, passes),):
                chance = self.combat.test_chance(self.state, self.who, test, 0)
                return chance if passes else 1 - chance
        return None
