"""Lists a game file's choices in a fight, and what can be done from a sheet."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from rolecall.dice.formulas import name_key
from rolecall.errors import RolecallError
from rolecall.gamekit.choices.acts import SheetAct, ability_acts, act_of, playing
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, Selection
from rolecall.gamekit.choices.practice import ENDLESS, OWN
from rolecall.gamekit.choices.rules import ChoiceRules
from rolecall.games.from_file.combat.attacks import weapons_of
from rolecall.games.from_file.combat.choices import (
    ActionChoice,
    AttackChoice,
    FleeChoice,
    TestChoice,
    modifier_option,
    shares_of,
)
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.combat.state import ApplyOwed, Context, Fighter, RollTest, Scene, State, Status
from rolecall.games.from_file.rules.fields import NumberField
from rolecall.games.from_file.rules.rolls import MODIFIER, TestRule
from rolecall.games.from_file.rules.rulebook import GameAction
from rolecall.games.from_file.rules.vocabulary import TARGET
from rolecall.games.from_file.sheet import Sheet
from rolecall.text import listed, percent


class FileChoices(ChoiceRules[Sheet, Status, Scene, FileCombat]):
    can_overrule = True

    def attacks(self, state: State, who: Fighter) -> list[AnyChoice]:
        weapons = weapons_of(self.combat.book, who.sheet) if self.combat.fight else []
        return [AttackChoice(self.combat, state, who, each) for each in weapons]

    def others(self, state: State, who: Fighter) -> list[AnyChoice]:
        moment, fight = (self.combat, state, who), self.combat.fight
        found: list[AnyChoice] = [ActionChoice(*moment, each) for each in self.combat.book.actions.values()]
        if self.combat.tests_for(who):
            found.append(TestChoice(*moment, "test", "Roll a test"))
        return [*found, FleeChoice(*moment, "flee", "Flee")] if fight and fight.flee else found

    @cached_property
    def _foes_figure(self) -> NumberField | None:
        """The one figure of a target's that an attack is rolled against, if there is just one."""
        test = self.combat.fight and self.combat.fight.attack.test
        keys = {*test.roll.formula.names, *test.goal.formula.names} if test else set()
        named = [
            e for e in self.combat.layout.numbers["foe"].values() if name_key(f"{TARGET} {e.label}") in keys
        ]
        return named[0] if len(named) == 1 else None

    def plain_foe(self, sheet: Sheet, strength: int) -> Sheet:
        """Returns a foe whom nothing fells. Its `strength` is the figure that attacks are rolled against."""
        foe, layout = Sheet(kind="foe"), self.combat.layout
        foe = self._foes_figure.with_most(foe, strength) if self._foes_figure and strength else foe
        return health.with_most(foe, ENDLESS) if (health := layout.health_of(foe)) else foe

    def sheet_options(self, sheet: Sheet, picked: Selection) -> Iterator[ChoiceOption]:
        book = self.combat.book
        of_tests = [option for test, _ in book.tests_of(sheet) for option in test.options]
        options = dict.fromkeys((*of_tests, *(book.fight.attack.options if book.fight else ())))
        yield from (each.offer for each in options)
        if figure := self._foes_figure:
            label, usual = f"Foe's {figure.label}", figure.most(Sheet(kind="foe"))
            yield ChoiceOption("foe", label, usual, low=min(1, usual), high=999, caption=label, lasts=True)
        if book.tests:
            yield modifier_option()

    def abilities_on_sheet(self, state: State, picked: Selection) -> list[SheetAct]:
        return ability_acts(self.combat, state, Selection(values={"help": picked.number(MODIFIER)}))

    def sheet_acts(self, state: State, picked: Selection) -> Iterator[SheetAct]:
        who, book = state.combatants[OWN], self.combat.book
        for choice in self.attacks(state, who):
            yield _unless_refused(choice.name, "Attack", partial(act_of, choice, picked, "Attack"))
        for test, subject in book.tests_of(who.sheet):
            yield _unless_refused(
                subject or test.label, "Roll", partial(self._test_act, who.sheet, test, subject, picked)
            )
        longer_rests = list(book.rests.values())[1:]  # the first has a button of its own
        for action in (*book.actions.values(), *longer_rests) if who.sheet.kind == "character" else ():
            reason = action.reason(who.name, who.sheet)
            yield SheetAct(
                action.label, partial(self._take, action), place="button", about=action.text, reason=reason
            )
        if owed := who.sheet.owed:
            about = "Makes the changes that were left for after the fight."
            title = f"Apply {listed(each.name for each in owed)}"
            yield SheetAct(title, playing(self.combat, ApplyOwed(OWN)), place="button", about=about)

    def _take(self, action: GameAction, context: Context) -> str:
        before = context[OWN].sheet
        self.combat.take(context, OWN, action)
        return "Nothing changes." if context[OWN].sheet == before else ""

    def _test_act(self, sheet: Sheet, rule: TestRule, subject: str, picked: Selection) -> SheetAct:
        book, title = self.combat.book, rule.title_for(subject)
        test = book.ready_test(sheet, title, picked.values)
        act = SheetAct(
            subject or ("No skill" if rule.ranked else title),
            playing(self.combat, RollTest(OWN, title, dict(picked.values))),
            verb="Roll",
            title=title,
            aside=test.dice if test.bands else f"{test.dice}, {test.goal_words}",
            chance=test.chance,
            about=" ".join(filter(None, (rule.text, test.working))),
            odds=", ".join(f"{words} {percent(chance)}" for words, chance, _ in shares_of(test))
            if test.bands
            else "",
        )
        if subject not in rule.scores:
            return act
        if next(each for each in book.tests if subject in each.scores) is not rule:
            return dataclasses.replace(act, name=title)
        field = book.layout.numbers[sheet.kind][subject]
        words = (field.title, *field.also)
        return dataclasses.replace(
            act, place="tile", figure=field.figure(sheet), shown=field.words(field.value(sheet)), words=words
        )


def _unless_refused(name: str, verb: str, make: Callable[[], SheetAct]) -> SheetAct:
    """Returns an act, or one that says why its formula can't be rolled as the sheet now stands."""
    try:
        return make()
    except RolecallError as error:
        return SheetAct(name, lambda _: None, verb=verb, reason=str(error))
