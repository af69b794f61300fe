"""What an Encounter Critical pack may hold, and the checks on it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rolecall.gamekit import abilities
from rolecall.games.encounter_critical.content import (
    NOT_SKILLS,
    SCORES,
    CharacterClass,
    Chart,
    Content,
    Foe,
    Mutation,
    Trait,
)
from rolecall.games.encounter_critical.text import book_tables, score_charts
from rolecall.packs import table_entries
from rolecall.packs.schema import FieldRule, Grid, Problem, Schema, names_in
from rolecall.packs.validation import spans
from rolecall.structs import replace


def _figure_names(content: Content) -> list[str]:
    return [*sorted(NOT_SKILLS), *(skill.name for skill in content.skills)]


def _chart_problems(chart: Chart) -> Iterator[Problem]:
    def problem(field: str, message: str, fatal: bool = False) -> Problem:
        return Problem("charts", chart.name, field, message, fatal)

    if chart.name not in SCORES:
        yield problem("name", f"A chart is named for its score: one of {', '.join(SCORES)}.", True)
    for column, count in Counter(chart.columns).items():
        if column in SCORES or count > 1:
            yield problem(
                "columns", f"{column} is a score." if count == 1 else f"{column} is there twice.", True
            )
    for row in chart.rows:
        if len(row.values) != len(chart.columns) or row.low > row.high:
            yield problem(
                "rows", f"The row from {row.low} needs a rising range and a value for each column.", True
            )
    for first, second in pairwise(chart.rows):
        if second.low > first.high + 1:
            yield problem("rows", f"A gap: no row covers {spans(range(first.high + 1, second.low))}.")
        elif second.low <= first.high:
            yield problem(
                "rows",
                f"An overlap: two rows cover {spans(range(second.low, min(first.high, second.high) + 1))}.",
            )


def _check(own: Content, layered: Content) -> Iterator[Problem]:
    for chart in own.charts:
        yield from _chart_problems(chart)
    for name in dict.fromkeys(each.chart for each in layered.mutations):
        holders: dict[int, Mutation] = {}
        for entry in (each for each in own.mutations if each.chart == name and (each.low or each.high)):
            faces = range(entry.low, min(entry.high, 100) + 1)
            if not faces or not entry.low:
                yield Problem("mutations", entry.name, "low", "Its range must rise, and start at 1 or more.")
            elif shared := [face for face in faces if face in holders]:
                yield Problem(
                    "mutations",
                    entry.name,
                    "low",
                    f"An overlap: {holders[shared[0]].name} also covers {spans(shared)}.",
                )
            holders |= dict.fromkeys(faces, entry)
        covered = {
            face
            for each in layered.mutations
            if each.chart == name
            for face in range(each.low, min(each.high, 100) + 1)
        }
        if covered - {0} and (gaps := set(range(1, 101)) - covered):
            yield Problem("mutations", f"{name} chart", "low", f"A gap: nothing comes up on {spans(gaps)}.")
    for each in own.classes:
        if any(first >= second for first, second in pairwise(each.xp)):
            yield Problem("classes", each.name, "xp", "Each level must take more XP than the one before.")


def _brief(entry: object) -> str:
    match entry:
        case Mutation():
            return f"{entry.chart} {spans(range(entry.low, entry.high + 1))}" if entry.low else "never rolled"
        case Trait():
            return entry.does if len(entry.does) < 24 else ""
        case CharacterClass():
            return f"d{entry.hit_die}"
        case Foe():
            return f"{entry.hp} HP"
    return ""


_FIGURE = FieldRule(
    "Score or skill", low=-999, required=True, known=_figure_names, noun="score or skill", listed_in="skills"
)
_ABILITY = FieldRule("Abilities", known=names_in("abilities"), noun="ability")

SCHEMA = Schema(
    tables={
        "charts": "Score charts",
        "races": "Races",
        "forms": "Forms",
        "mutations": "Mutations",
        "classes": "Classes",
        "items": "Weapons, armour, gear",
        "skills": "Skills",
        "foes": "Foes",
        **abilities.TABLES,
        **table_entries.TABLES,
    },
    players_tables=("charts", "races", "forms", "mutations", "classes", "items", "skills", *abilities.TABLES),
    rules={
        **abilities.FIELD_RULES,
        **table_entries.FIELD_RULES,
        "specials": _ABILITY,
        "spells": replace(_ABILITY, title="Spells to learn from"),
        "spells_gained": FieldRule("Spells gained at each level", high=99),
        "target": _FIGURE,
        "skill": _FIGURE,
        "columns": replace(_FIGURE, title="Columns"),
        "figures": replace(_FIGURE, title="Other figures", required=False),
        "effects": FieldRule(
            read=book_tables.read_effects, write=lambda effects: ", ".join(map(str, effects))
        ),
        "skills": FieldRule(
            "Skill bonuses", read=book_tables.read_skill_bonuses, write=book_tables.write_skill_bonuses
        ),
        "amount": FieldRule(low=-999),
        "values": FieldRule(low=-999),
        "gains": FieldRule("Added at each level", low=-999, required=True),
        "dice": FieldRule("Damage", dice=True, required=True),
        "credits": FieldRule(
            "Starting Gold Credits", dice=True, required=True, headings=("gold credits", "money")
        ),
        "chart": FieldRule(required=True),
        "Mutation.low": FieldRule("From roll", high=100),
        "Mutation.high": FieldRule("To roll", high=100),
        "hit_die": FieldRule(low=1, high=100, is_die=True, headings=("hit dice", "hd", "hit points")),
        "melee_damage": FieldRule(low=-99, high=99),
        "missile_damage": FieldRule(low=-99, high=99),
        "quick": FieldRule("Missile bonus counts for initiative"),
        "xp": FieldRule("XP, from level 2", low=1, high=9_999_999, required=True),
        "subclass_of": FieldRule(known=names_in("classes"), noun="class"),
        "price": FieldRule(high=999_999, headings=("cost", "gc")),
        "hp": FieldRule("HP", low=1, headings=("hit points",)),
        "chance": FieldRule("Attack %", high=999, headings=("att", "to hit")),
        "saving_throw": FieldRule("Saving Throw %", high=999, headings=("save", "saving throw", "save %")),
        "human": FieldRule("Counts as human"),
        "group": FieldRule("Excludes others of group"),
    },
    brief=_brief,
    check=_check,
    restrictable_tables=("races", "forms", "classes"),
    grids={"charts": Grid(("columns", "rows"), score_charts.chart_cells, score_charts.edited_chart)},
    layouts={"charts": score_charts.read_charts, "classes": book_tables.read_class_levels},
    extra_column=book_tables.extra_column,
)
