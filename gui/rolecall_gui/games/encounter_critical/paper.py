"""The printed layouts of an Encounter Critical sheet."""

from collections.abc import Callable
from functools import partial

from rolecall.games.encounter_critical import figures, outline
from rolecall.games.encounter_critical.content import (
    FIGHTING_SKILLS,
    HP,
    MODIFIERS,
    SCORES,
    UNARMED,
    Content,
    figure_text,
)
from rolecall.games.encounter_critical.game import EncounterCriticalGame
from rolecall.games.encounter_critical.sheet import Score as RolledScore
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.games.encounter_critical.skill_groups import grouped_skills
from rolecall.packs.rules import Rules
from rolecall_gui.games.common.paper import abilities_block, ability_entries, ability_items, condition_items
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import (
    Block,
    Strip,
    beside,
    blank_lines,
    entry,
    grid,
    ruled,
    section,
    stack,
    table,
    text,
)
from rolecall_gui.paper.boxes import HEALTH_HEIGHT, ScoreBox, for_each_copy, health, scores, ticks
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.paper.items import WIDEST_CARD, PrintedItem, full_list, packed, packed_line, packed_list
from rolecall_gui.paper.layout import PaperLayout, stand_in_names
from rolecall_gui.paper.outline import printed_items
from rolecall_gui.widgets.text import tr

_GAME = EncounterCriticalGame()
_SKILL_WIDTH, _SKILL_LINE, _BLANK_SKILL_LINE = 94, 9.5, 13  # points
_BLANK_HP = 30

_Value = Callable[[str], str]  # returns a figure as it is printed, given its name


def _full(sheet: Sheet, rules: Rules[Content]) -> Block:
    most = figures.figure(sheet, HP).value
    attacks = [
        (
            entry(attack.name),
            text(tr(attack.reach)),
            text(_value(sheet, attack.skill), drawing.STRONG),
            text(figures.damage_text(sheet, attack), drawing.STRONG),
        )
        for attack in figures.attacks(sheet)
    ]
    gear = printed_items(outline.GEAR, sheet)
    credits = _credits(sheet) if sheet.credits or sheet.kind == "character" else ""
    approval = tr("Awaiting the JM's approval") if sheet.awaiting_approval else ""
    return stack(
        _figures(
            sheet, partial(_value, sheet), health(_hp(sheet), _hp_track(sheet, 13 if most <= 40 else 9))
        ),
        beside(
            (_attack_table(attacks, max(0, 3 - len(attacks))), 1),
            (
                section(
                    tr("Gear"), *map(_two_columns, gear), blank_lines(max(1, 3 - len(gear))), aside=credits
                ),
                1,
            ),
        ),
        abilities_block(_GAME.combat(rules), sheet),
        full_list(tr("Conditions"), condition_items(_GAME, sheet)),
        section(tr("Skills"), _skills(sheet, partial(_value, sheet))),
        beside(
            (full_list(tr("Class"), printed_items(outline.CLASSES, sheet)), 1),
            (section(_traits_title(sheet), *map(_two_columns, _traits(sheet)), aside=approval), 1),
        ),
        gap=7,
    )


def _blank(rules: Rules[Content]) -> Block:
    sheet = Sheet(scores=tuple(RolledScore(code, 10) for code in SCORES), charts=rules.content.charts)
    return stack(
        _figures(sheet, lambda _: "", health(ScoreBox(tr("Hit points"), ""), ticks(_BLANK_HP, size=13))),
        beside((_attack_table([], 4), 1), (full_list(tr("Gear and Gold Credits"), (), 4), 1)),
        section(tr("Skills"), _skills(sheet, lambda _: "", _BLANK_SKILL_LINE)),
        beside(
            (full_list(tr("Class, level and XP"), (), 3), 1), (full_list(tr("Race and mutations"), (), 3), 1)
        ),
        gap=8,
    )


def _brief(sheet: Sheet, rules: Rules[Content], copies: int) -> Block:
    value = partial(_value, sheet)

    def fighting(width: float) -> list[Strip]:
        short = tr("Melee"), tr("Missile"), tr("Save"), tr("Lesser Feat"), tr("Great Feat")
        titles = map(tr, FIGHTING_SKILLS) if width > WIDEST_CARD else short
        return scores(
            [ScoreBox(title, value(name)) for title, name in zip(titles, FIGHTING_SKILLS, strict=True)], 12
        )(width)

    own = [ScoreBox(code, value(code)) for code in SCORES if sheet.has_score(code)]
    others = [f"{each.title} {each.value}" for each in own if len(own) <= 2]
    others += [f"{tr(name)} {value(name)}" for name in MODIFIERS if figures.figure(sheet, name).value]
    attacks = [
        PrintedItem(
            each.name, (tr(each.reach),), figure=f"{value(each.skill)}, {figures.damage_text(sheet, each)}"
        )
        for each in figures.attacks(sheet)
    ]
    hit_points = health(_hp(sheet), for_each_copy(copies, _hp_track(sheet, 8)), 20)
    return stack(
        grid([hit_points, scores(own, 12, 42)], 215, row_gap=4) if len(own) > 2 else hit_points,
        fighting,
        packed_list(tr("Attacks"), attacks),
        packed_line(tr("Also"), *others),
        packed_list(tr("Abilities"), ability_items(_GAME.combat(rules), sheet)),
        packed_list(tr("Conditions"), condition_items(_GAME, sheet)),
        packed(tr("Skills"), _skills(sheet, value)),
        packed_list(tr("Origins"), [*printed_items(outline.CLASSES, sheet), *_traits(sheet)]),
        packed_list(
            tr("Gear"),
            [*printed_items(outline.GEAR, sheet), *([PrintedItem(_credits(sheet))] if sheet.credits else [])],
        ),
        gap=4,
    )


def _stand_ins(sheet: Sheet, rules: Rules[Content]) -> list[str]:
    def resting(*names: str) -> list[str]:
        return [tr(name) for name in names if figures.rests_on_stand_in(sheet, name)]

    skills = figures.skills(sheet)
    made_up = resting(*skills)
    if len(made_up) > len(FIGHTING_SKILLS):
        made_up = [
            tr("every skill") if len(made_up) == len(skills) else tr("the skills from charts and classes")
        ]
    return [
        *([tr("hit points")] if resting(HP) else []),
        *made_up,
        *([tr("damage and initiative modifiers")] if resting(*MODIFIERS) else []),
        *([tr("unarmed damage")] if UNARMED in figures.attacks(sheet) else []),
        *stand_in_names([*_GAME.outline.entries(sheet), *ability_entries(_GAME.combat(rules), sheet)]),
    ]


def _value(sheet: Sheet, name: str) -> str:
    return figure_text(name, figures.figure(sheet, name).value)


def _figures(sheet: Sheet, value: _Value, hit_points: Block) -> Block:
    """Returns the boxes at the top of a sheet: HP and modifiers, the scores, and the fighting skills."""

    def boxes(*names: str) -> list[ScoreBox]:
        return [ScoreBox(tr(name), value(name)) for name in names]

    rolled = [ScoreBox(code, value(code), tr(name)) for code, name in SCORES.items() if sheet.has_score(code)]
    few = len(rolled) <= 2  # a foe's one or two scores are too few for a row of their own
    return stack(
        beside((hit_points, 4), (scores(boxes(*MODIFIERS), 16, HEALTH_HEIGHT), 3)),
        None if few else scores(rolled, 20),
        scores(boxes(*FIGHTING_SKILLS, *(each.title for each in rolled if few)), 14),
        gap=6,
    )


def _hp(sheet: Sheet) -> ScoreBox:
    return ScoreBox(
        tr("Hit points"), _value(sheet, HP), tr("{} left").format(figures.hp(sheet)) if sheet.damage else ""
    )


def _hp_track(sheet: Sheet, size: float) -> Block:
    most = figures.figure(sheet, HP).value
    return ticks(most, most - figures.hp(sheet), size)


def _attack_table(rows: list[tuple[Block, Block, Block, Block]], spare: int) -> Block:
    columns = (tr("Attack"), 4), (tr("Reach"), 1.7), (tr("To hit"), 1.5), (tr("Damage"), 2)
    return section(tr("Attacks"), table(columns, rows, spare))


def _skills(sheet: Sheet, value: _Value, tall: float = _SKILL_LINE) -> Block:
    """Returns the skills that have no box of their own, in columns. A long list is grouped by score."""
    listed = {
        code: [name for name in names if name not in FIGHTING_SKILLS]
        for code, names in grouped_skills(sheet).items()
    }
    groups = {code: names for code, names in listed.items() if names}
    runs: list[list[Block]] = []  # a heading shares a run with its first skill, so it never ends a column
    for code, names in groups.items():
        first, *rest = (_skill(name, value(name), tall) for name in names)
        heading = [_group_heading(tr(SCORES.get(code, code)), tall)] if len(groups) > 2 else []
        runs += [[*heading, first], *([each] for each in rest)]

    def lay_out(width: float) -> list[Strip]:
        across = max(1, int((width + 8) // (_SKILL_WIDTH + 8)))
        down = max(1, -(-sum(map(len, runs)) // across))
        while len(columns := _in_columns(runs, down)) > across:
            down += 1
        columns += [[]] * (across - len(columns))
        return beside(*((stack(*each), 1) for each in columns), gap=8)(width)

    return lay_out


def _in_columns(runs: list[list[Block]], down: int) -> list[list[Block]]:
    """Returns the lines in columns of at most `down`, without splitting any run."""
    columns: list[list[Block]] = [[]]
    for run in runs:
        if columns[-1] and len(columns[-1]) + len(run) > down:
            columns.append([])
        columns[-1] += run
    return columns


def _group_heading(title: str, tall: float) -> Block:
    return lambda width: [Strip(tall, (at(0, tall - 8, drawing.line(title.upper(), drawing.LABEL, width)),))]


def _skill(name: str, chance: str, tall: float) -> Block:
    """Returns one line of the list of skills. With no `chance` it has a rule to write one on."""

    def lay_out(width: float) -> list[Strip]:
        shown = drawing.line(chance, Style(7, True, align=drawing.RIGHT), width)
        figure = shown if chance else at(width - 20, _SKILL_LINE, drawing.stroke(20, 0, drawing.EDGE))
        return [Strip(tall, (at(0, tall - _SKILL_LINE, drawing.line(name, Style(7), width - 21), figure),))]

    return lay_out


def _traits_title(sheet: Sheet) -> str:
    return tr("Race and mutations") if sheet.mutations else tr("Race")


def _traits(sheet: Sheet) -> list[PrintedItem]:
    born = (
        PrintedItem(each.name, [outline.does(each)])
        for each in (*figures.races_in_force(sheet), *sheet.forms)
    )
    return [*born, *printed_items(outline.MUTATIONS, sheet)]


def _credits(sheet: Sheet) -> str:
    return tr("{} Gold Credits").format(sheet.credits)


def _two_columns(item: PrintedItem) -> Block:
    words = text(" · ".join(filter(None, item.details)), Style(8, color=drawing.MUTED))
    return ruled(beside((entry(item.name), 5), (words, 6), gap=4, middle=True))


paper = PaperLayout(_full, _brief, _blank, _stand_ins)
