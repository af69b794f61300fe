"""Attacking, and what goes with it: the extra attack, Careful Aim and reloading."""

from collections.abc import Iterator

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection
from rolecall.games.west_sector.combat import attacks, legality
from rolecall.games.west_sector.combat.actions import Attack, Reload, TakeAim
from rolecall.games.west_sector.combat.choices.base import WestSectorChoice, adjustment_options, adjustments
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import aim
from rolecall.games.west_sector.description import on_a_hit
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.games.west_sector.sheet import Weapon
from rolecall.structs import replace
from rolecall.text import clauses


class AttackChoice(WestSectorChoice):
    aims, picks, is_usual = "foe", "one", True

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, weapon: Weapon | None) -> None:
        self.weapon, self._held = weapon, weapon.name if weapon else ""
        title = f"Attack with {weapon.name}" if weapon else "Attack unarmed"
        super().__init__(combat, state, who, f"attack:{self._held}", self._held or "Unarmed", title)
        self.about = f"Reaches {weapon.entry.reach if weapon else 'Close'}."
        if weapon and weapon.entry.ammo:
            self.cost += " and a roll of ammunition"

    def attack(self, picked: Selection) -> Attack:
        attack = Attack(who=self.who.id, target=picked.target, weapon=self._held)
        return replace(attack, terms=adjustments(picked), off_hand=picked.text("off hand"))

    def actions(self, picked: Selection) -> list[Action]:
        attack = self.attack(picked)
        return self.on_turn(attack, picked, self.step_for(attack, picked))

    def targets(self) -> list[Fighter]:
        """Returns the foes, and then the allies, whom only the GM's leave lets them attack."""
        others = (
            each for each in self.state.lineup() if each is not self.who and self.combat.is_active(each)
        )
        return sorted(others, key=lambda each: each.side == self.who.side)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        if others := off_hands(self.who.sheet, self._held):
            titles = {"": "One hand"} | {each.name: f"With {each.name}" for each in others}
            yield ChoiceOption("off hand", "Off hand", "", titles, lasts=not self.who.status.aim)
        yield from adjustment_options(attribute=True)

    def aside(self, picked: Selection) -> str:
        weapon = self.weapon
        ammo = weapon and ("empty" if weapon.empty else weapon.ammo and f"ammo d{weapon.ammo}")
        return clauses(attacks.attack_damage(self.who, self.attack(Selection()), weapon), ammo)

    def target_note(self, picked: Selection) -> str:
        return (
            "ally" if self.state.combatants[picked.target].side == self.who.side else self.range_note(picked)
        )

    def button(self, picked: Selection) -> str:
        closes_in = picked.target and len(self.actions(picked)) > 1
        return "Close in and attack" if closes_in else "Roll the attack"

    def chance(self, picked: Selection) -> float:
        return 1 - attacks.hit_odds(self.state, self.attack(picked))[2]

    def urgency(self, picked: Selection) -> int:
        return int(aim.is_aimed(self.who, self.attack(picked)))

    def merit(self, picked: Selection) -> tuple[float, ...]:
        state, attack, target = self.state, self.attack(picked), self.state.combatants[picked.target]
        nearness = -legality.spots_short(state, attack), -legality.distance(state, self.who, target)
        return (
            target.side != self.who.side,
            *nearness,
            attacks.expected_damage(state, attack),
            -target.sheet.hp,
        )

    def outlook(self, picked: Selection) -> Outlook:
        state, attack = self.state, self.attack(picked)
        test, (critical, hit, miss) = attacks.attack_check(state, attack), attacks.hit_odds(state, attack)
        rolls = test.words if test else "No test"
        if defends := bool(test and test.critical == 20):
            rolls = f"{state.combatants[attack.target].name} defends: {rolls}"
        ours, theirs = ("harm", "good") if defends else ("good", "harm")
        working = f"{rolls}. Damage {attacks.attack_damage(self.who, attack, self.weapon)}."
        if self.weapon and (leaves := on_a_hit(self.weapon.entry, self.combat.content)):
            working += f" On a hit: {leaves}."
        if aim.is_aimed(self.who, attack):
            return Outlook((("Kill", hit + critical, ours), ("Normal damage", miss, "ruling")), working)
        return Outlook(
            (("Hit", hit, ours), ("Critical", critical, "ruling"), ("Miss", miss, theirs)),
            working + (" Attacking gives up the aim." if self.who.status.aim else ""),
            f"{attacks.expected_damage(state, attack):.1f} an attack on average.",
        )


class ExtraAttackChoice(AttackChoice):
    """The attack that a class feature buys, with the feature's own weapons."""

    can_be_posted = False  # it is posted beside the main move

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, feature: str) -> None:
        super().__init__(combat, state, who, None)
        self.feature, self.key, self.name = feature, "extra", "Extra attack"
        self.title, self.cost = f"Extra attack, with {feature}", f"a roll of {feature}"

    def attack(self, picked: Selection) -> Attack:
        return replace(super().attack(picked), feature=self.feature)

    def urgency(self, picked: Selection) -> int:
        return -1


class AimChoice(WestSectorChoice):
    verb, cost, aims, picks = "Take aim", "the whole turn", "foe", "one"
    about = "Two whole turns, and then a DEX test that kills outright on a pass."

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, weapon: Weapon) -> None:
        self.weapon, held = weapon, who.status.aim
        name = weapon.name
        super().__init__(combat, state, who, f"aim:{name}", f"Aim {name}", f"Take Careful Aim with {name}")
        self._turns = held.turns if held and held.weapon == name else 0
        self.is_usual, self.applies = self._turns > 0, self._turns < aim.TURNS and not weapon.empty

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(TakeAim(who=self.who.id, target=picked.target, weapon=self.weapon.name), picked)

    def aside(self, picked: Selection) -> str:
        return f"{self._turns} of {aim.TURNS} turns" if self._turns else ""

    def target_note(self, picked: Selection) -> str:
        return self.range_note(picked)

    def urgency(self, picked: Selection) -> int:
        return 1 if aim.turns_spent(self.who, picked.target, self.weapon.name) else -3

    def outlook(self, picked: Selection) -> Outlook:
        return Outlook(working=self.about)


class ReloadChoice(WestSectorChoice):
    verb = "Reload"

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, weapon: Weapon) -> None:
        super().__init__(combat, state, who, f"reload:{weapon.name}", f"Reload {weapon.name}")
        self.weapon, self.about = weapon, f"Its ammunition goes back to d{weapon.entry.ammo}."
        self.applies, self.is_usual = weapon.ammo < weapon.entry.ammo, weapon.empty

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(Reload(who=self.who.id, weapon=self.weapon.name), picked)

    def urgency(self, picked: Selection) -> int:
        return -2
