"""What an Encounter Critical pack may hold, and how its charts read from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from rolecall.errors import RolecallError
from rolecall.gamekit import abilities
from rolecall.games.encounter_critical.content import (
    NOT_SKILLS,
    SCORES,
    CharacterClass,
    Chart,
    Content,
    Effect,
    Foe,
    Mutation,
    MutationChart,
    Row,
    SkillBonus,
    Trait,
)
from rolecall.packs import cells
from rolecall.packs.entries import find
from rolecall.packs.schema import FieldRule, Grid, Problem, Rows, Schema
from rolecall.packs.validation import spans
from rolecall.structs import replace


def _figure_names(content: Content) -> list[str]:
    return [*sorted(NOT_SKILLS), *(skill.name for skill in content.skills)]


def _effects(text: str, content: Content) -> tuple[Effect, ...]:
    """Parses effects such as "STR +2, Saving Throw ×0.5"."""
    effects = []
    for item in cells.items(text):
        found = re.fullmatch(
            r"(.{1,80}?) ?(?:([-+−–] ?[0-9]{1,4})%?|[x×*] ?([0-9]{1,2}(?:\.[0-9]{1,2})?))", item
        )
        if not found:
            raise RolecallError(f"“{item}” is not an effect such as STR +2 or Saving Throw ×0.5.")
        target = content.figure_name(found[1])
        scaled = Effect(target, round(float(found[3]) * 100), "percent") if found[3] else None
        effects.append(scaled or Effect(target, cells.number(found[2])))
    return tuple(effects)


def _skill_bonuses(text: str, content: Content) -> tuple[SkillBonus, ...]:
    """Parses skill bonuses such as "Sneak 20/5, Argue 10", where slashes separate what each level adds."""
    pairs = (item.rpartition(" ") for item in cells.items(text))
    return tuple(
        SkillBonus(content.figure_name(name), tuple(map(cells.number, gains.split("/"))))
        for name, _, gains in pairs
    )


def _chart_cells(chart: Chart) -> Rows:
    rows = ([spans(range(row.low, row.high + 1)), *map(str, row.values)] for row in chart.rows)
    return [[chart.name, *chart.columns], *rows]


def _read_chart(chart: Chart, rows: Rows, content: Content) -> Chart:
    """Returns the chart as read from rows of cells. New or changed values are not stand-ins."""
    filled = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
    while filled and sum(map(bool, filled[0][1])) < 2 and not (len(filled[0][1]) > 1 and filled[0][1][1]):
        filled.pop(0)
    if len(filled) < 2:
        raise RolecallError("A chart needs a row of headings, then a row for each score or range of scores.")
    (_, headings), *body = filled
    if (code := content.figure_name(headings[0])) in SCORES and code != chart.name:
        raise RolecallError(f"This is headed {headings[0]}, but it would replace the chart for {chart.name}.")
    columns = {place: content.figure_name(text) for place, text in enumerate(headings) if place and text}
    read = []
    for line, row in body:
        heading = headings[0] or "the score"
        try:
            low, high = cells.span(row[0])
            values = []
            for place, heading in columns.items():  # noqa: B007 (it names the cell if this fails)
                values.append(cells.number(row[place] if place < len(row) else ""))
        except RolecallError as error:
            raise RolecallError(f"Row {line}, {heading}: {error}") from error
        read.append(Row(low, high, tuple(values)))
    new = replace(chart, columns=tuple(columns.values()), rows=tuple(sorted(read, key=lambda row: row.low)))
    return _mark_own_values(chart, new)


def _named_chart(rows: Rows, content: Content) -> Chart | None:
    """Returns the chart that a title or the top left cell names, or None."""
    codes = (content.figure_name(row[0]) for row in rows[:5] if row)
    code = next((each for each in codes if each in SCORES), None)
    return find(content.charts, code) or Chart(name=code) if code else None


def _mark_own_values(old: Chart, new: Chart) -> Chart:
    """Returns `new` with every value marked as the JM's own, except stand-ins that are the same in `old`."""

    def own(row: Row, column: str, value: int) -> bool:
        kept = column in old.columns and old.look_up(row.low, column) == value
        return not (kept and old.is_stand_in(row.low, column))

    owned = [
        tuple(c for c, value in zip(new.columns, row.values, strict=True) if own(row, c, value))
        for row in new.rows
    ]
    if all(len(each) == len(new.columns) for each in owned):
        return replace(new, stand_in=False)
    return replace(new, rows=tuple(replace(row, own=each) for row, each in zip(new.rows, owned, strict=True)))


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
    for name in get_args(MutationChart):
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


_FIGURE = FieldRule("Score or skill", low=-999, required=True, known=_figure_names, noun="score or skill")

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
    },
    rules={
        **abilities.FIELD_RULES,
        "target": _FIGURE,
        "skill": _FIGURE,
        "columns": replace(_FIGURE, title="Columns"),
        "figures": replace(_FIGURE, title="Other figures", required=False),
        "effects": FieldRule(read=_effects),
        "skills": FieldRule("Skill bonuses", read=_skill_bonuses),
        "amount": FieldRule(low=-999),
        "values": FieldRule(low=-999),
        "gains": FieldRule("Added at each level", low=-999, required=True),
        "dice": FieldRule("Damage", dice=True, required=True),
        "credits": FieldRule("Starting Gold Credits", dice=True, required=True),
        "Mutation.low": FieldRule("From roll", high=100),
        "Mutation.high": FieldRule("To roll", high=100),
        "hit_die": FieldRule(low=1, high=100),
        "melee_damage": FieldRule(low=-99, high=99),
        "missile_damage": FieldRule(low=-99, high=99),
        "quick": FieldRule("Missile bonus counts for initiative"),
        "xp": FieldRule("XP, from level 2", low=1, high=9_999_999, required=True),
        "subclass_of": FieldRule(known=lambda content: [each.name for each in content.classes], noun="class"),
        "price": FieldRule(high=999_999),
        "hp": FieldRule("HP", low=1),
        "chance": FieldRule("Attack %", high=999),
        "saving_throw": FieldRule("Saving Throw %", high=999),
        "human": FieldRule("Counts as human"),
        "group": FieldRule("Excludes others of group"),
    },
    brief=_brief,
    check=_check,
    restrictable_tables=("races", "forms", "classes"),
    grids={"charts": Grid(("columns", "rows"), _chart_cells, _read_chart, _named_chart)},
)
