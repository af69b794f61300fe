"""What a Force-sensitive character has and may learn: forms, powers and the Force die."""

from collections.abc import Iterable

from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.games.west_sector.content import Content, FormEntry, PowerEntry
from rolecall.games.west_sector.sheet import KnownForm, Power, Sheet, class_damage
from rolecall.games.west_sector.usage_dice import USAGE_DICE, force_die_sizes
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import fold

DEFAULT_FORM = FormEntry(name="Sii-Cho", text="The default, with no effect")
FORCE_DIE = "Force die"
PUSH, MEND = "push", "mend"  # the effects that an ability can have here, besides a condition

Lesson = FormEntry | PowerEntry


def form_bonus(level: int) -> int:
    return (level + 1) // 2


def forms_allowed(level: int) -> int:
    """Returns how many forms a sensitive has learned by this level, apart from the default."""
    return level // 2


def powers_allowed(level: int) -> int:
    return 2 + (level - 1) // 2


def known_forms(sheet: Sheet) -> list[FormEntry]:
    """Returns the forms that they can take, with the default first."""
    return [DEFAULT_FORM, *(each.entry for each in sheet.forms)] if sheet.sensitive else []


def unlearned_forms(sheet: Sheet, content: Content) -> list[FormEntry]:
    return [each for each in content.forms if not find((held.entry for held in sheet.forms), each.name)]


def unlearned_powers(sheet: Sheet, content: Content) -> list[PowerEntry]:
    return [each for each in content.powers if not find((held.entry for held in sheet.powers), each.name)]


def lessons_due(sheet: Sheet, content: Content) -> list[tuple[int, list[Lesson]]]:
    """Returns, for forms and then for powers, how many more they may learn and what there is to pick from."""
    shelves: tuple[tuple[int, list[Lesson]], ...] = (
        (forms_allowed(sheet.level) - len(sheet.forms), [*unlearned_forms(sheet, content)]),
        (powers_allowed(sheet.level) - len(sheet.powers), [*unlearned_powers(sheet, content)]),
    )
    return [(max(0, min(due, len(shelf))) if sheet.sensitive else 0, shelf) for due, shelf in shelves]


def with_lessons(sheet: Sheet, lessons: Iterable[Lesson]) -> Sheet:
    """Adds forms and powers. Raises RuleError for one that they already know."""
    for lesson in lessons:
        is_form = isinstance(lesson, FormEntry)
        forms = [DEFAULT_FORM.name, *(each.name for each in sheet.forms)]
        known = forms if is_form else [each.name for each in sheet.powers]
        if fold(lesson.name) in map(fold, known):
            raise RuleError(f"They already know {lesson.name}.")
        if isinstance(lesson, FormEntry):
            sheet = replace(sheet, forms=(*sheet.forms, KnownForm(lesson)))
        else:
            sheet = replace(sheet, powers=(*sheet.powers, Power(lesson)))
    return sheet


def random_lessons(sheet: Sheet, content: Content, dice: Dice) -> tuple[Lesson, ...]:
    """Returns everything that they may still learn, picked at random."""
    picked = []
    for due, shelf in lessons_due(sheet, content):
        for _ in range(due):
            picked.append(pick(dice, shelf, "Form" if isinstance(shelf[0], FormEntry) else "Power"))
            shelf.remove(picked[-1])
    return tuple(picked)


def force_die(sheet: Sheet) -> int:
    """Returns the size of their Force die as it now stands, or 0 if it is gone."""
    sizes = force_die_sizes(sheet.level)
    return sizes[min(sheet.force_spent, len(sizes) - 1)]


def full_die(sheet: Sheet) -> int:
    """Returns the size of their Force die when it is whole."""
    return force_die_sizes(sheet.level)[0]


def with_force_die(sheet: Sheet, die: int) -> Sheet:
    """Sets the Force die, to no more than its full size."""
    sizes = force_die_sizes(sheet.level)
    return replace(sheet, force_spent=max(0, USAGE_DICE.index(die) - USAGE_DICE.index(sizes[0])))


def is_power(ability: AbilityEntry) -> bool:
    """Whether it draws on the Force, so that its user always makes its test."""
    return fold(ability.cost) == fold(FORCE_DIE)


def as_ability(sheet: Sheet, power: PowerEntry) -> AbilityEntry:
    """Returns a power as an ability with its user's dice."""
    return AbilityEntry(
        name=power.name,
        text=power.text,
        stand_in=power.stand_in,
        targets=power.targets,
        reach=power.reach,
        test="WIS",
        damage=power.damage or (class_damage(sheet, power.deals == "armed") if power.deals else ""),
        piercing=power.piercing,
        condition=power.leaves[-1] if power.leaves else "",
        cost=FORCE_DIE,
        effects=effects_of(power),
        weaker_only=power.weaker_only,
    )


def effects_of(power: PowerEntry) -> tuple[str, ...]:
    """Returns what a power does besides its damage and its last condition."""
    own = (name for name, does in ((PUSH, power.pushes), (MEND, power.mends)) if does)
    return (*own, *power.leaves[:-1])
