"""What happens between fights: experience, levels, rest and new mutations."""

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.abilities import restored
from rolecall.gamekit.levels import LevelRules, NextLevel
from rolecall.games.encounter_critical.content import HP, Content, gained_by
from rolecall.games.encounter_critical.figures import figure, hp, tidy, xp
from rolecall.games.encounter_critical.levels import raised_figures, with_hand_figures_moved
from rolecall.games.encounter_critical.mutations import mutate
from rolecall.games.encounter_critical.sheet import Career, Sheet
from rolecall.games.encounter_critical.spells import spells_due
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import clauses, counted, fold, listed

REST = "d6"


def award_xp(sheet: Sheet, amount: int, to: str = "") -> tuple[Sheet, Result]:
    """Gives XP to the class named `to`, or splits it evenly with any odd point going to the first class."""
    careers = [_career_named(sheet, to)] if to else sheet.classes
    if not careers:
        raise RuleError("XP needs a class to go to.")
    each, odd = divmod(amount, len(careers))
    words = []
    for place, career in enumerate(careers):
        raised = replace(career, xp=max(0, career.xp + each + (place < odd)))
        sheet = _with_career(sheet, raised)
        words.append(f"{career.name} has {xp(sheet, raised).value} XP")
    return sheet, Result(f"Award {amount} XP", (), f"{listed(words)}.")


def _xp_lacking(sheet: Sheet, career: Career) -> int:
    return max(0, career.entry.xp_for(career.level + 1) - xp(sheet, career).value)


def level_forbidden(sheet: Sheet, career: Career) -> str:
    """Returns a sentence on what the class's next level still needs, or "" if it can level up."""
    wants = []
    if lacking := _xp_lacking(sheet, career):
        wants.append(f"{lacking} more XP")
    if not career.deed:
        wants.append("a deed, ticked by the JM")
    return f"{career.name} level {career.level + 1} takes {listed(wants)}." if wants else ""


def level_up(sheet: Sheet, name: str, dice: Dice) -> tuple[Sheet, Result]:
    """Raises the named class by a level, rolls its hit die, and reports the figures that rose."""
    career = _career_named(sheet, name)
    if reason := level_forbidden(sheet, career):
        raise RuleError(reason)
    title = f"{name} level {career.level + 1}"
    rolled = roll(f"d{career.entry.hit_die}", dice, f"Hit die for {title}")
    faces = (*career.level_faces, rolled.total)
    raised = _with_career(sheet, replace(career, level=career.level + 1, deed=False, hp_rolls=faces))
    raised = with_hand_figures_moved(sheet, raised)
    before, after = figure(sheet, HP).value, figure(raised, HP).value
    note = " Two classes take half the roll, rounded up." if len(sheet.classes) > 1 else ""
    if gains := raised_figures(sheet, raised):
        note += f" {', '.join(gains)}."
    if due := spells_due(raised):
        note += f" {counted(due, 'spell')} to learn."
    return raised, Result(title, (rolled,), f"Maximum HP {before} → {after}.{note}")


def rest(sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
    """Heals the HP of one night's rest."""
    rolled = roll(REST, dice, "HP healed by a night's rest")
    abilities = restored(sheet.abilities, "day", "fight")
    rested = replace(sheet, damage=max(0, tidy(sheet).damage - rolled.total), abilities=abilities)
    return rested, Result("A night's rest", (rolled,), f"HP {hp(sheet)} → {hp(rested)}.")


def heal(sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
    """Heals the character by a number or dice."""
    rolled = roll(amount, dice, "Healing")
    after = tidy(replace(sheet, damage=sheet.damage - max(0, rolled.total)))
    return after, Result("Healing", (rolled,) if rolled.dice else (), f"HP {hp(sheet)} → {hp(after)}.")


def mutate_in_play(sheet: Sheet, content: Content, dice: Dice) -> tuple[Sheet, Result]:
    """Rolls a mutation that the JM has granted, which does not count against the usual limit."""
    sheet, rolls = mutate(sheet, content, dice, granted=True)
    entry = sheet.mutations[-1].entry
    verdict = f"{entry.name}{f' ({entry.does})' if entry.does else ''}. {entry.text}"
    return tidy(sheet), Result("A new mutation", tuple(rolls), verdict.strip())


def _career_named(sheet: Sheet, name: str) -> Career:
    for career in sheet.classes:
        if career.name == name:
            return career
    raise RuleError(f"This sheet has no class called {name}.")


def _with_career(sheet: Sheet, career: Career) -> Sheet:
    return replace(sheet, classes=tuple(career if old.name == career.name else old for old in sheet.classes))


def taken_back(sheet: Sheet, career: Career) -> Sheet:
    """Returns the sheet without one class's latest level, its hit die or its spells.

    The XP and the deed stay.
    """
    level = career.level - 1
    lower = replace(
        career, level=level, hp_rolls=career.hp_rolls[: level - 1], alone_until=min(career.alone_until, level)
    )
    after = with_hand_figures_moved(sheet, _with_career(sheet, replace(lower, deed=True)))
    spells = [each for each in sheet.abilities if fold(each.name) in map(fold, career.entry.spells)]
    allowed = (gained_by(each, career.entry.spells_gained) for each in (level, career.level))
    lost = spells[slice(*allowed)]
    return tidy(replace(after, abilities=tuple(each for each in after.abilities if each not in lost)))


class EncounterCriticalLevels(LevelRules[Sheet]):
    def next_level(self, sheet: Sheet, rules: AnyRules) -> NextLevel:
        if not sheet.classes or sheet.kind == "foe":
            return NextLevel()
        career = min(sheet.classes, key=lambda each: (_xp_lacking(sheet, each), not each.deed))
        if not (reason := level_forbidden(sheet, career)):
            return NextLevel(f"{career.name} level {career.level + 1} is due", True)
        tick = (
            "The JM confirms the deed",
            lambda old: _with_career(old, replace(_career_named(old, career.name), deed=True)),
        )
        return NextLevel(reason.removesuffix("."), tick=None if _xp_lacking(sheet, career) else tick)

    def growth(self, sheet: Sheet) -> list[tuple[str, str]]:
        found: list[tuple[str, str]] = []
        while career := max(
            (each for each in sheet.classes if each.level > 1), key=lambda e: e.level, default=None
        ):
            before = taken_back(sheet, career)
            gained = figure(sheet, HP).value - figure(before, HP).value
            found.append(
                (
                    f"{career.name} level {career.level}",
                    clauses(f"+{gained} HP", *raised_figures(before, sheet)),
                )
            )
            sheet = before
        return [("Level 1", f"{figure(sheet, HP).value} HP"), *reversed(found)] if sheet.classes else []

    def ways_back(self, sheet: Sheet) -> dict[str, Sheet]:
        return {f"{e.name} level {e.level}": taken_back(sheet, e) for e in sheet.classes if e.level > 1}
