"""Posts in a game that is a file: an attack and its damage, a test, an action, or flight."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from rolecall.errors import RuleError
from rolecall.fight.posts import Plan
from rolecall.fight.throws import RollRequest
from rolecall.fight.wording import INITIATIVE_ROLL
from rolecall.gamekit.choices.choice import AnyChoice, Selection
from rolecall.gamekit.posts.rules import (
    ATTACK_WORDS,
    DAMAGE_WORDS,
    DEFENCE_WORDS,
    INITIATIVE_WORDS,
    UNARMED_NAMES,
    PostMove,
    PostRules,
    Slot,
    kind_of,
    posted_as,
)
from rolecall.games.from_file.combat.choice_rules import FileChoices
from rolecall.games.from_file.combat.choices import AttackChoice, FleeChoice, TestChoice
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.combat.state import Fighter, Scene, State, Status
from rolecall.games.from_file.rules.calculations import UNARMED, Scope
from rolecall.games.from_file.rules.instructions import TestCall
from rolecall.games.from_file.rules.rolls import ReadyTest
from rolecall.games.from_file.sheet import Sheet
from rolecall.structs import replace


class FilePosts(PostRules[Sheet, Status, Scene]):
    choice_rules = FileChoices
    combat: FileCombat

    def ways_to_post(self, choice: AnyChoice) -> list[PostMove]:
        match choice:
            case AttackChoice(weapon=weapon) if weapon.name == UNARMED.name:
                return [posted_as(choice, (), UNARMED_NAMES, ATTACK_WORDS, 1)]
            case AttackChoice(weapon=weapon):
                return [posted_as(choice, (), (weapon.name, *weapon.aliases), ATTACK_WORDS)]
            case TestChoice():
                tests = self.combat.tests_for(choice.who)
                return [PostMove(f"test:{each}", f"Roll {each}", verbs=(each,), rank=0) for each in tests]
            case FleeChoice():
                return [
                    posted_as(
                        choice, ("flee", "run away", "runs away", "retreat", "run for it", "runs for it")
                    )
                ]
        return super().ways_to_post(choice)

    def selection(self, choice: AnyChoice, plan: Plan) -> Selection:
        picked = super().selection(choice, plan)
        if isinstance(choice, AttackChoice) and picked.target and choice.blow(picked).is_blast:
            everyone = choice.state.combatants
            near = self.combat.also_in_blast(choice.state, choice.who, everyone[picked.target], choice.weapon)
            return picked.at(picked.target, *(who for who in near if not everyone[who].hidden))
        if isinstance(choice, TestChoice):
            return replace(picked, values={"which test": kind_of(plan.move)[1]})
        return picked

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        fight, (kind, name) = self.combat.fight, kind_of(plan.move)
        if fight is None:
            return []
        is_ordering = len(state.combatants) > 1 and (
            fight.each_round or (state.round <= 1 and not state.acted)
        )
        found = []
        if fight.initiative and isinstance(dice := fight.initiative.result(Scope(who.sheet, who.sheet)), str):
            found.append(Slot(INITIATIVE_ROLL, "Initiative", dice, INITIATIVE_WORDS, usual=is_ordering))
        if kind == "attack" and (weapon := self.combat.weapon(who.sheet, name)):
            aimed_at = state.combatants.get(plan.target)  # who is not there when a player writes a post alone
            target = aimed_at.sheet if aimed_at else self.choices.plain_foe(who.sheet, 0)
            blow, hints = self.combat.blow(who.sheet, target, weapon, {}), (weapon.name, *ATTACK_WORDS)
            if test := blow.test:
                found.append(Slot("attack", "Attack", test.dice, ("attack", "to hit"), hints))
            if "d" in (dice := blow.usual_damage()):
                after, known_by = ("attack", hints[:1]) if test else ("", hints)
                found.append(
                    Slot("damage", "Damage", dice, DAMAGE_WORDS, known_by, after=after, repeats=blow.is_blast)
                )
        needed = [each.name for each in fight.flee if isinstance(each, TestCall)] if kind == "flee" else []
        needed += [name] if kind == "test" else []
        with suppress(RuleError):
            if (ability := self.ability(who, plan)) and ability.test:
                needed += [] if self.combat.book.find_test(ability.test)[0].resists else [ability.test]
        return [*found, *self.ability_slots(who, plan), *self._test_slots(who, needed)]

    def _test_slots(self, who: Fighter, needed: Sequence[str]) -> Iterator[Slot]:
        """Any test can be posted ahead, in case the round calls for it."""
        book, defence = self.combat.book, self.combat.fight and self.combat.fight.attack.defence
        wanted = [book.ready_test(who.sheet, each).title for each in needed]
        for rule, subject in book.tests_of(who.sheet):
            test = book.ready_test(who.sheet, rule.title_for(subject))
            words = (test.title, subject or rule.label, *(DEFENCE_WORDS if test.title == defence else ()))
            yield Slot(
                f"test:{test.title}",
                test.title,
                test.dice,
                words,
                goal=f"needs {test.goal_words}",
                usual=test.title in wanted,
                repeats=True,
            )

    def purpose(self, request: RollRequest) -> str:
        is_test = isinstance(request.about, ReadyTest) and request.key.name != "attack"
        return f"test:{cast(ReadyTest, request.about).title}" if is_test else request.key.name
