"""Sorts a sheet's fifty or so skills into groups, and finds them by name."""

from rolecall.games.encounter_critical.content import FIGHTING_SKILLS, SCORES, Content
from rolecall.games.encounter_critical.figure_index import index_of
from rolecall.games.encounter_critical.figures import skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.text import fold

OTHER = "Other"


def grouped_skills(sheet: Sheet) -> dict[str, list[str]]:
    """Returns the skills by the code of the score that can add most to each. The rest are under OTHER."""
    best: dict[str, tuple[int, str]] = {}
    for chart in sheet.charts:
        for place, name in enumerate(chart.columns):
            most = max((row.values[place] for row in chart.rows), default=0)
            if most > best.get(name, (0, OTHER))[0]:
                best[name] = most, chart.name
    groups: dict[str, list[str]] = {code: [] for code in (*SCORES, OTHER)}
    for name in sorted(skills(sheet), key=str.casefold):
        groups.setdefault(best.get(name, (0, OTHER))[1], []).append(name)
    return {code: names for code, names in groups.items() if names}


def main_skills(sheet: Sheet) -> list[str]:
    """Returns the fighting skills, then any that a class, a race, a mutation, gear or an override changes."""
    changed = index_of(sheet).touched.union(FIGHTING_SKILLS)
    return [name for name in skills(sheet) if name in changed]


def skills_matching(sheet: Sheet, content: Content, typed: str) -> list[str]:
    """Returns the skills that have `typed` in one of their names. Those that start with it come first."""
    wanted, known_as = fold(typed), {skill.name: skill.known_as for skill in content.skills}
    found = [
        name for name in skills(sheet) if any(wanted in fold(each) for each in known_as.get(name, (name,)))
    ]
    return sorted(found, key=lambda name: not fold(name).startswith(wanted))
