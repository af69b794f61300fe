"""A round's rolls, and what can be rolled out of turn: checks and an early save."""

from collections.abc import Iterator
from functools import cached_property

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection
from rolecall.games.encounter_critical.checks import TOO_MANY, TriedSkill, chance_of
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import PostSave, RecoverWeapon, RollAbilities, RollRound
from rolecall.games.encounter_critical.combat.choices.base import (
    WITH_ATTACK,
    WITH_SAVE,
    EncounterChoice,
    blow_outlook,
    modifier_option,
    skill_titles,
)
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, State, immobilized, is_active
from rolecall.games.encounter_critical.content import SAVE, UNARMED, AttackProfile
from rolecall.games.encounter_critical.figures import damage_text
from rolecall.structs import replace
from rolecall.text import percent


class RoundChoice(EncounterChoice):
    """The attack, its damage and the Saving Throw in one go. With no attack, they are not engaged."""

    verb, is_habit = "Roll my round", True

    def __init__(
        self, combat: EncounterCriticalCombat, state: State, who: Fighter, attack: AttackProfile | None
    ) -> None:
        self.attack = attack
        if attack is None:
            super().__init__(combat, state, who, "idle", "Not engaged")
            self.about, self.can_be_posted = "They still owe the round's Saving Throw.", False
            return
        title = "Attack unarmed" if attack.name == UNARMED.name else f"Attack with {attack.name}"
        super().__init__(combat, state, who, f"attack:{attack.name}", attack.name, title)
        self.aims, self.picks, self.is_usual = "foe", "one", True

    def _round(self, picked: Selection) -> RollRound:
        tried = filter(None, picked.text("alongside").split("\n"))  # a post may name several, one a line
        return RollRound(
            self.who.id,
            picked.target if self.attack else None,
            (self.attack or UNARMED).name,
            picked.number("attack modifier"),
            WITH_ATTACK.read(picked),
            tuple(TriedSkill(skill, picked.number("alongside modifier")) for skill in tried),
            picked.number("save modifier"),
            WITH_SAVE.read(picked),
        )

    def actions(self, picked: Selection) -> list[Action]:
        return [self._round(picked)]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        sheet = self.who.sheet
        if self.attack:
            yield modifier_option("attack modifier", "Modifier to the attack", "Attack ±")
            yield from WITH_ATTACK.options(sheet, picked)
        if self.who.status.save is None:
            yield replace(modifier_option("save modifier", "Modifier to the save", "Save ±"), new_line=True)
        yield from WITH_SAVE.options(sheet, picked)
        yield ChoiceOption(
            "alongside", "Rolled alongside", "", {"": "Nothing alongside"} | skill_titles(sheet)
        )
        if picked.text("alongside"):
            yield modifier_option("alongside modifier", "Modifier to the ability alongside", "±")

    def aside(self, picked: Selection) -> str:
        if not (attack := self.attack):
            return ""
        chance = chance_of(self.who.sheet, TriedSkill(attack.skill))
        return f"{chance.value}%, {damage_text(self.who.sheet, attack)}"

    @cached_property
    def _is_best(self) -> bool:
        return self.attack == odds.best_attack(self.who, self.targets()[0], self.combat.criticals)

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (self._is_best,)

    def outlook(self, picked: Selection) -> Outlook:
        who, criticals, action = self.who, self.combat.criticals, self._round(picked)

        def chance(name: str, ability: TriedSkill) -> str:
            return f"{name} {percent(odds.check_chance(who.sheet, [ability], criticals))}."

        words = [] if who.status.save else [chance("Save", TriedSkill(SAVE, action.save_modifier))]
        if action.save_combo:
            both = odds.posting_chance(who, action.save_modifier, [action.save_combo.ability], criticals)
            words.append(f"Combined save: {percent(both)}.")
        words += [chance(each.skill, each) for each in action.alongside]
        blow = Outlook()
        if self.attack:
            blow = blow_outlook(
                self, self.attack, self.state.combatants[picked.target], action.modifier, action.combo
            )
        notes = (
            who.status.save and "Their save is already rolled.",
            action.combo and action.alongside and TOO_MANY,
        )
        return Outlook(
            blow.shares, " ".join(str(each) for each in notes if each), " ".join([*words, blow.odds])
        )


class PickUpChoice(EncounterChoice):
    verb = "Pick up the weapon"

    def __init__(self, combat: EncounterCriticalCombat, state: State, who: Fighter, weapon: str) -> None:
        super().__init__(combat, state, who, f"recover:{weapon}", f"Recover the {weapon}")
        self.weapon = weapon

    def actions(self, picked: Selection) -> list[Action]:
        return [RecoverWeapon(self.who.id, self.weapon)]


class _AnyonesRoll(EncounterChoice):
    """A roll that takes no turn. Its target is whoever makes it, which is the actor if nobody is picked."""

    cost, picks = "", "one"

    def roller(self, picked: Selection) -> Fighter:
        return self.state.combatants[picked.target or self.who.id]

    def targets(self) -> list[Fighter]:
        return [each for each in self.state.lineup() if is_active(each)]

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (picked.target == self.who.id,)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        yield modifier_option("modifier", "Modifier", "Modifier")
        if immobilized(self.roller(picked)):
            yield ChoiceOption("allowed", "The JM allows it", False)


class CheckChoice(_AnyonesRoll):
    """Where it is all that they do with the turn, they still owe the round's save."""

    verb = "Roll the check"

    def _tried(self, picked: Selection) -> tuple[TriedSkill, ...]:
        named = filter(None, (picked.text(f"skill {place}") for place in range(len(picked.values))))
        return tuple(TriedSkill(skill, picked.number("modifier")) for skill in named)

    def actions(self, picked: Selection) -> list[Action]:
        who = self.roller(picked).id
        check = RollAbilities(who, self._tried(picked), picked.tick("allowed"))
        return [check, RollRound(who)] if picked.end_turn else [check]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        known = skill_titles(self.roller(picked).sheet)
        yield ChoiceOption("skill 0", "Skill", next(iter(known), ""), known)
        for place, label in enumerate(("Second skill", "Third skill"), 1):
            if picked.text(f"skill {place - 1}"):
                yield ChoiceOption(f"skill {place}", label, "", {"": "Combine with…"} | known)
        yield from super().options(picked)

    def chance(self, picked: Selection) -> float:
        return odds.check_chance(self.roller(picked).sheet, self._tried(picked), self.combat.criticals)

    def outlook(self, picked: Selection) -> Outlook:
        return replace(super().outlook(picked), working=TOO_MANY if len(self._tried(picked)) > 2 else "")


class SaveChoice(_AnyonesRoll):
    verb, about, can_be_posted = "Post the save", "Posts the round's save ahead of their turn.", False

    def actions(self, picked: Selection) -> list[Action]:
        combo = WITH_SAVE.read(picked)
        combo = combo and replace(combo, target=picked.number("on whom") or None)
        return [
            PostSave(self.roller(picked).id, picked.number("modifier"), combo, allowed=picked.tick("allowed"))
        ]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        yield from WITH_SAVE.options(self.roller(picked).sheet, picked)
        if WITH_SAVE.read(picked):
            others = {each.id: f"On {each.name}" for each in self.targets() if each.id != picked.target}
            yield ChoiceOption("on whom", "On whom", 0, {0: "On nobody in particular"} | others)
        yield from super().options(picked)

    def chance(self, picked: Selection) -> float:
        combined = [combo.ability] if (combo := WITH_SAVE.read(picked)) else []
        return odds.posting_chance(
            self.roller(picked), picked.number("modifier"), combined, self.combat.criticals
        )

    def outlook(self, picked: Selection) -> Outlook:
        return replace(super().outlook(picked), working=self.about)
