"""Everything that follows from a sheet: scores, skills, HP, XP and attacks, each with its reasons."""

from collections.abc import Iterable

from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.games.encounter_critical.content import (
    FIGHTING_SKILLS,
    GREAT_FEAT,
    HP,
    INITIATIVE,
    LESSER_FEAT,
    MISSILE_DAMAGE,
    MODIFIERS,
    NOT_SKILLS,
    SCORES,
    UNARMED,
    AttackProfile,
    Race,
)
from rolecall.games.encounter_critical.figure_index import Derived, index_of
from rolecall.games.encounter_critical.sheet import Career, Sheet
from rolecall.structs import replace
from rolecall.text import signed

PORTRAIT_XP = 50
MAX_LEVEL = 99
BY_HAND = "set by hand"

_FOE_FIGURES = {LESSER_FEAT: 40, GREAT_FEAT: 10, "STR": 10}
_ZERO = Figure()


def figure(sheet: Sheet, name: str) -> Figure:
    """Returns a score (by its code), a skill, HP, a damage modifier or initiative. An unknown skill is 0."""
    return _derive(sheet, name)[0]


def values(sheet: Sheet, names: Iterable[str]) -> dict[str, int]:
    """Returns the values of many figures. A skill that only the charts touch is alike for equal scores."""
    known = index_of(sheet)
    scores = {code: figure(sheet, code).value for code in SCORES if code in known.scored}
    remembered = known.charts.by_scores if len(scores) == len(SCORES) else {}
    found = {}
    for name in names:
        if name in known.touched or name not in remembered:
            found[name] = figure(sheet, name).value
            continue
        scores_for, seen = remembered[name]
        if (value := seen.get(key := scores_for(scores))) is None:
            value = seen[key] = figure(sheet, name).value
        found[name] = value
    return found


def rests_on_stand_in(sheet: Sheet, name: str) -> bool:
    """Returns whether the figure is derived from any stand-in value."""
    return _derive(sheet, name)[1]


def unbounded_figure(sheet: Sheet, name: str) -> Figure:
    """Returns a figure before any floor or ceiling is applied."""
    return _unbounded(sheet, name)[0]


def _derive(sheet: Sheet, name: str) -> Derived:
    known = index_of(sheet).figures
    if (found := known.get(name)) is None:
        total, stand_in = _unbounded(sheet, name)
        found = known[name] = _bounded(sheet, name, total), stand_in
    return found


def _unbounded(sheet: Sheet, name: str) -> Derived:
    if name in SCORES:
        total, stand_in = _score(sheet, name)
    elif name == HP:
        total, stand_in = _hit_points(sheet)
    else:
        total, stand_in = _from_charts(sheet, name)
    if name == INITIATIVE and MISSILE_DAMAGE in sheet.overrides:
        derived = figure(sheet.with_override(MISSILE_DAMAGE, None), MISSILE_DAMAGE).value
        total = total.plus(f"{MISSILE_DAMAGE} {BY_HAND}", sheet.overrides[MISSILE_DAMAGE] - derived)
    scalings = []
    for trait, effect in index_of(sheet).effects.get(name, ()):
        stand_in |= trait.stand_in
        if effect.operation == "add":
            total = total.plus(trait.name, effect.amount)
        else:
            scalings.append((trait.name, effect.amount))
    if name in (sheet.shrunk_bonus, sheet.shrunk_penalty):
        total = total.plus("half-human", _shrinkage(sheet, name))
    for label, percent in scalings:
        total = total.scaled(label, percent)
    if name in sheet.overrides:
        total, stand_in = total.set_to(BY_HAND, sheet.overrides[name]), False
    return total, stand_in


def _bounded(sheet: Sheet, name: str, total: Figure) -> Figure:
    if name in MODIFIERS:
        return total
    if name == GREAT_FEAT and total.value >= (lesser := figure(sheet, LESSER_FEAT).value):
        return total.set_to("always below Lesser Feat", lesser - 1)
    if name in NOT_SKILLS or name == LESSER_FEAT:
        return total.at_least("never below 1", 1)
    return total.at_least("never below 0", 0)


def _score(sheet: Sheet, code: str) -> Derived:
    rolled = sheet.rolled(code)
    return _default_figure(sheet, code) if rolled is None else (Figure.of("rolled", rolled), False)


def _default_figure(sheet: Sheet, name: str) -> Derived:
    """Returns the default for a figure that no roll or chart gives: a foe's usual value, or 0."""
    if name in _FOE_FIGURES and name not in sheet.overrides:
        return Figure.of("usual for a foe", _FOE_FIGURES[name]), True
    return _ZERO, False


def _hit_points(sheet: Sheet) -> Derived:
    total, dual = _ZERO, len(sheet.classes) > 1
    starting = [career for career in sheet.classes if career.alone_until] or sheet.classes
    for career in starting:
        total = total.plus(f"{career.name} maximum", career.entry.hit_die)
    if len(starting) > 1:
        total = total.scaled("the mean of two classes", 50)
    for career in sheet.classes:
        bounded = career if career.level <= MAX_LEVEL else _tidy_career(career)
        for level, face in enumerate(bounded.level_faces, 2):
            halved = dual and level > career.alone_until
            total = total.plus(f"{career.name} level {level}", (face + 1) // 2 if halved else face)
    return total, any(career.entry.stand_in for career in sheet.classes)


def _from_charts(sheet: Sheet, name: str) -> Derived:
    """Returns a figure from the score charts, plus the best class bonus to it."""
    total, stand_in, found, known = _ZERO, False, False, index_of(sheet)
    for column in known.charts.sources.get(name, ()):
        if column.code in known.scored:
            score, score_is_stand_in = _derive(sheet, column.code)
            label, amount, cell_is_stand_in = column[score.value]
            total = total.plus(label, amount)
            stand_in, found = stand_in or score_is_stand_in or cell_is_stand_in, True
    if not found:
        total, stand_in = _default_figure(sheet, name)
    classes = sheet.classes if name in known.trained or name in MODIFIERS else ()
    bonuses = [(bonus, each) for each in classes if (bonus := each.entry.bonus(name, each.level))]
    if bonuses:
        bonus, career = max(bonuses, key=lambda pair: pair[0])
        total, stand_in = total.plus(career.name, bonus), stand_in or career.entry.stand_in
    return total, stand_in


def shrinkable(sheet: Sheet) -> tuple[list[str], list[str]]:
    """Returns the scores in which a half-human's other race has a bonus, and those with a penalty."""
    race = sheet.other_half
    changes = dict.fromkeys(SCORES, 0)
    for effect in race.effects if race else ():
        if effect.target in SCORES and effect.operation == "add":
            changes[effect.target] += effect.amount
    return [code for code in SCORES if changes[code] > 0], [code for code in SCORES if changes[code] < 0]


def _shrinkage(sheet: Sheet, code: str) -> int:
    """Returns a half-human's adjustment to a score: -1 to the chosen bonus, and +1 to the chosen penalty."""
    bonuses, penalties = shrinkable(sheet)
    if code == sheet.shrunk_bonus and code in bonuses:
        return -1
    return 1 if code == sheet.shrunk_penalty and code in penalties else 0


def races_in_force(sheet: Sheet) -> list[Race]:
    """Returns the races with a half-human's shrinking applied. A modifier that shrinks to 0 is left out."""

    def shrunk(race: Race) -> Race:
        left = {code: _shrinkage(sheet, code) for code in SCORES}
        effects = (
            replace(each, amount=each.amount + left.pop(each.target, 0)) if each.operation == "add" else each
            for each in race.effects
        )
        return replace(
            race, effects=tuple(each for each in effects if each.amount or each.operation != "add")
        )

    return [shrunk(race) if race is sheet.other_half else race for race in sheet.races]


def skills(sheet: Sheet) -> list[str]:
    """Returns the five fighting skills, then every other skill that the sheet mentions, sorted by name."""
    named = {column for chart in sheet.charts if sheet.has_score(chart.name) for column in chart.columns}
    named |= index_of(sheet).touched
    return [*FIGHTING_SKILLS, *sorted(named.difference(NOT_SKILLS, FIGHTING_SKILLS), key=str.casefold)]


def attacks(sheet: Sheet) -> list[AttackProfile]:
    """Returns the sheet's own attacks, then those from gear and traits, then unarmed, each name only once."""
    found: dict[str, AttackProfile] = {}
    for attack in (*sheet.own_attacks, *[trait.attack for trait in sheet.traits], UNARMED):
        if attack:
            found.setdefault(attack.name, attack)
    return list(found.values())


def with_attacks(sheet: Sheet, edited: tuple[AttackProfile, ...]) -> Sheet:
    """Applies an edited copy of `attacks(sheet)`. Changing an attack from gear or a mutation is refused."""
    granted = [each for each in attacks(sheet) if each not in sheet.own_attacks]
    for attack in granted:
        if attack not in edited and attack != UNARMED:
            raise RuleError(f"{attack.name} comes from gear or a mutation. Remove that, or add an attack.")
    names = [each.name for each in edited]
    if not all(names) or len(set(names)) < len(names):
        raise RuleError("Each attack needs a name of its own.")
    return replace(sheet, own_attacks=tuple(each for each in edited if each not in granted))


def attack_named(sheet: Sheet, name: str) -> AttackProfile:
    for attack in attacks(sheet):
        if attack.name == name:
            return attack
    raise RuleError(f"This sheet has no attack called {name}.")


def damage_text(sheet: Sheet, attack: AttackProfile) -> str:
    """Returns the attack's damage dice with the sheet's modifier, such as "d8+1"."""
    modifier = figure(sheet, attack.damage_figure).value
    return attack.dice + (signed(modifier) if modifier else "")


def hp(sheet: Sheet) -> int:
    """Returns the current hit points. The maximum is `figure(sheet, HP)`."""
    return max(0, figure(sheet, HP).value - sheet.damage)


def xp(sheet: Sheet, career: Career) -> Figure:
    """Returns one class's XP. The first class gets a bonus if the character has a portrait."""
    earned = Figure.of("earned", career.xp)
    first = sheet.portrait and career.name == sheet.classes[0].name
    return earned.plus("portrait", PORTRAIT_XP) if first else earned


def total_xp(sheet: Sheet) -> int:
    return sum(xp(sheet, career).value for career in sheet.classes)


def _tidy_career(career: Career) -> Career:
    return replace(career, level=min(max(1, career.level), MAX_LEVEL), xp=max(0, career.xp))


def tidy(sheet: Sheet) -> Sheet:
    """Returns the sheet with its numbers within bounds, and without choices that no longer apply."""
    bonuses, penalties = shrinkable(sheet)
    sheet = replace(
        sheet,
        # If the dice no longer add up to the score, the user typed over it, so they are dropped.
        scores=tuple(
            each if sum(each.faces) == each.rolled else replace(each, faces=()) for each in sheet.scores
        ),
        shrunk_bonus=sheet.shrunk_bonus if sheet.shrunk_bonus in bonuses else "",
        shrunk_penalty=sheet.shrunk_penalty if sheet.shrunk_penalty in penalties else "",
        classes=tuple(map(_tidy_career, sheet.classes)),
        gear=tuple(each for each in sheet.gear if each.count > 0),
    )
    return replace(sheet, damage=min(max(0, sheet.damage), figure(sheet, HP).value))
