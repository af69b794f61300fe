"""Describes an Encounter Critical sheet as sections of short, labelled lines."""

from rolecall.gamekit.abilities import abilities_section
from rolecall.games.encounter_critical.content import HP, MODIFIERS, SCORES, figure_text
from rolecall.games.encounter_critical.figures import attacks, damage_text, figure, hp, skills, xp
from rolecall.games.encounter_critical.sheet import Career, Gear, Sheet
from rolecall.model import Section

Lines = list[tuple[str, str]]


def describe(sheet: Sheet) -> list[Section]:
    # A draft has no figures to show before its scores are rolled.
    has_figures = bool(sheet.scores or sheet.overrides)
    sections: dict[str, Lines] = {
        "Character": _character(sheet),
        "Scores": [(code, _score(sheet, code)) for code in SCORES if sheet.has_score(code)],
        "Mutations": [
            (each.name, _clauses(each.origin, each.granted and "granted", each.note))
            for each in sheet.mutations
        ],
        "Attacks": [
            (each.name, f"{figure(sheet, each.skill).value}%, {damage_text(sheet, each)}")
            for each in attacks(sheet)
            if has_figures
        ],
        "Modifiers": [(name, _figure(sheet, name)) for name in MODIFIERS if has_figures],
        "Skills": [(name, _figure(sheet, name)) for name in skills(sheet) if has_figures],
        "Gear": [(each.name, _gear(each)) for each in sheet.gear],
    }
    if sheet.credits or sheet.credits_roll:
        sections["Gear"].append(("Gold Credits", str(sheet.credits)))
    described = [Section(title, tuple(lines)) for title, lines in sections.items()]
    return [*described, abilities_section(sheet.abilities)]


def _character(sheet: Sheet) -> Lines:
    lines: Lines = [("Race", sheet.lineage)] if sheet.lineage else []
    if shrunk := _clauses(sheet.shrunk_bonus, sheet.shrunk_penalty):
        lines.append(("Shrinks", shrunk))
    if any(race.needs_approval for race in sheet.races):
        lines.append(("JM", "approved" if sheet.approved else "awaiting approval"))
    if sheet.how_rolled:
        lines.append(("How rolled", sheet.how_rolled))
    if sheet.expanded:
        lines.append(("Mutation charts", "core and expanded"))
    lines += [(career.name, _career(sheet, career)) for career in sheet.classes]
    if sheet.classes or HP in sheet.overrides or sheet.damage:
        lines.append((HP, f"{hp(sheet)}/{_figure(sheet, HP)}"))
    return lines


def _figure(sheet: Sheet, name: str) -> str:
    # Every figure of a foe is set by hand, so saying so would only be noise.
    return _clauses(
        figure_text(name, figure(sheet, name).value),
        sheet.kind == "character" and name in sheet.overrides and "by hand",
    )


def _score(sheet: Sheet, code: str) -> str:
    rolled = sheet.rolled(code)
    return _clauses(
        _figure(sheet, code), rolled not in (None, figure(sheet, code).value) and f"rolled {rolled}"
    )


def _career(sheet: Sheet, career: Career) -> str:
    return _clauses(f"level {career.level}", f"{xp(sheet, career).value} XP", career.deed and "deed done")


def _gear(gear: Gear) -> str:
    return _clauses(gear.count > 1 and f"× {gear.count}", not gear.in_use and "not in use", gear.note)


def _clauses(*clauses: str | bool) -> str:
    """Joins the clauses with commas, leaving out any that are empty or False."""
    return ", ".join(str(clause) for clause in clauses if clause)
