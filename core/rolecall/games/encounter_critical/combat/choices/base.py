"""What Encounter Critical's choices share: modifiers, combined skills and the odds of a blow."""

from collections.abc import Iterator

from msgspec import Struct

from rolecall.gamekit.choices.choice import (
    Choice,
    ChoiceOption,
    ChoiceValue,
    Outlook,
    Selection,
    pass_or_fail,
)
from rolecall.games.encounter_critical.checks import TriedSkill, chance_of
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import DISARM, REDIRECT, Combo
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, Scene, Status
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.figures import skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import percent

EncounterChoice = Choice[Sheet, Status, Scene, EncounterCriticalCombat]


def modifier_option(key: str, label: str, caption: str) -> ChoiceOption:
    return ChoiceOption(
        key, label, low=-100, high=100, caption=caption, hint=f"{label}. It adds to the chance."
    )


def skill_titles(sheet: Sheet, before: str = "") -> dict[str, str]:
    """Returns each skill with its chance, conditions counted."""
    return {name: f"{before}{name} {chance_of(sheet, TriedSkill(name)).value}%" for name in skills(sheet)}


class Combining(Struct, frozen=True):
    """The options that combine a skill with a roll: a ready-made pairing, or one with a typed effect."""

    roll: str
    ready_made: Combo
    title: str

    def options(self, sheet: Sheet, picked: Selection) -> Iterator[ChoiceOption]:
        name = f"combined {self.roll}"
        fixed = {"": f"A plain {self.roll}", self.ready_made.kind: self.title}
        yield ChoiceOption(name, name.capitalize(), "", fixed | skill_titles(sheet, "+ "))
        if combo := self.read(picked):
            yield modifier_option(f"{name} modifier", f"Modifier to the ability in a {name}", "±")
            if combo.kind == "typed":
                yield ChoiceOption(f"{name} effect", f"Effect of {name}", "", caption="With what effect?")

    def read(self, picked: Selection) -> Combo | None:
        name = f"combined {self.roll}"
        if not (chosen := picked.text(name)):
            return None
        is_ready_made = chosen == self.ready_made.kind
        combo = self.ready_made if is_ready_made else Combo(chosen, picked.text(f"{name} effect"))
        return replace(combo, modifier=picked.number(f"{name} modifier"))

    def values(self, combo: Combo | None) -> dict[str, ChoiceValue]:
        """Returns the values that `read` takes for this combination."""
        name = f"combined {self.roll}"
        if combo is None:
            return {}
        return {name: combo.skill if combo.kind == "typed" else combo.kind, f"{name} effect": combo.effect}


WITH_ATTACK = Combining("attack", DISARM, "Disarm (Command Matter)")
WITH_SAVE = Combining("save", REDIRECT, "Redirect the blow (Seduce)")


def blow_outlook(
    choice: EncounterChoice, attack: AttackProfile, target: Fighter, modifier: int | None, combo: Combo | None
) -> Outlook:
    """Returns the odds of one blow by whoever has the choice. With no `modifier` it hits."""
    who, criticals = choice.who, choice.combat.criticals
    swing = [] if modifier is None else [TriedSkill(attack.skill, modifier)]
    if (save := target.status.save) and save.redirects and not save.spent:
        words = f"{target.name} is ready to redirect the blow."
    else:
        words = f"Average damage {odds.expected_damage(who, attack, target, criticals, modifier):.1f}."
    if combo:
        words += f" Combined: {percent(odds.check_chance(who.sheet, [*swing, combo.ability], criticals))}."
    return Outlook(pass_or_fail(odds.check_chance(who.sheet, swing, criticals), ("Hit", "Miss")), odds=words)
