"""The printed layout of an Encounter Critical sheet."""

from rolecall.games.encounter_critical import figures
from rolecall.games.encounter_critical.content import (
    FIGHTING_SKILLS,
    HP,
    MODIFIERS,
    SCORES,
    UNARMED,
    Trait,
    figure_text,
)
from rolecall.games.encounter_critical.sheet import Career, Gear, Sheet
from rolecall.games.encounter_critical.skill_groups import grouped_skills
from rolecall_gui.games.common.abilities import abilities_block
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import (
    Block,
    Strip,
    beside,
    blank_lines,
    entry,
    figure_list,
    ruled,
    section,
    stack,
    table,
    text,
)
from rolecall_gui.paper.boxes import Score, scores, stand_in_note, starred, ticks
from rolecall_gui.paper.drawing import at
from rolecall_gui.widgets.text import tr

_SKILL_COLUMNS = 5
_SKILL_LINE = 9.5  # points


def paper(sheet: Sheet) -> Block:
    """Returns the block that prints the sheet."""
    skills = figures.skills(sheet)
    named = (*SCORES, HP, *MODIFIERS, *skills)
    stand_ins = {name for name in named if figures.rests_on_stand_in(sheet, name)}
    value = {name: figure_text(name, figures.figure(sheet, name).value) for name in named}

    def boxes(*names: str) -> list[Score]:
        return [Score(starred(tr(name), name in stand_ins), value[name]) for name in names]

    rolled = [
        Score(starred(code, code in stand_ins), value[code], tr(name))
        for code, name in SCORES.items()
        if sheet.has_score(code)
    ]
    if len(rolled) > 2:
        top = stack(scores(rolled), scores(boxes(*FIGHTING_SKILLS), 14), gap=5)
    else:  # a foe's one or two scores are too few for a row of their own
        top = scores(boxes(*FIGHTING_SKILLS, *filter(sheet.has_score, SCORES)))
    origins = stack(_classes(sheet), _traits(sheet), gap=8)
    has_origins = sheet.classes or sheet.races or sheet.forms or sheet.mutations
    entries = (*sheet.traits, *(each.entry for each in sheet.gear), *(each.entry for each in sheet.abilities))
    return stack(
        top,
        beside(
            (stack(_hit_points(sheet, HP in stand_ins), scores(boxes(*MODIFIERS), 14), gap=5), 1),
            (_attacks(sheet), 1),
        ),
        abilities_block(sheet.abilities),
        _skills(sheet, value, stand_ins),
        beside((origins, 1), (_gear(sheet), 1)) if has_origins else _gear(sheet),
        stand_in_note(
            bool(stand_ins) or UNARMED in figures.attacks(sheet) or any(each.stand_in for each in entries)
        ),
        gap=7,
    )


def _skills(sheet: Sheet, value: dict[str, str], stand_ins: set[str]) -> Block:
    """Returns the skills that have no box of their own, under their scores, in columns of like length."""
    groups = {
        code: rest
        for code, names in grouped_skills(sheet).items()
        if (
            rest := [
                (starred(name, name in stand_ins), value[name])
                for name in names
                if name not in FIGHTING_SKILLS
            ]
        )
    }
    if len(groups) < _SKILL_COLUMNS:
        return section(tr("Skills"), figure_list([each for rest in groups.values() for each in rest], 3))
    down = -(-sum(len(rest) + 1 for rest in groups.values()) // _SKILL_COLUMNS)
    lines: list[Block] = []
    for code, rest in groups.items():
        if len(lines) % down == down - 1:  # a heading never ends a column
            lines.append(stack())
        lines += [_skill_line(tr(SCORES.get(code, code)).upper(), ""), *(_skill_line(*each) for each in rest)]
    columns = (stack(*lines[top : top + down]) for top in range(0, len(lines), down))
    return section(tr("Skills"), beside(*((each, 1) for each in columns), gap=8))


def _skill_line(name: str, chance: str) -> Block:
    """Returns one line of the small list of skills. With no `chance` it is a group's heading."""

    def lay_out(width: float) -> list[Strip]:
        if not chance:
            return [Strip(_SKILL_LINE, (at(0, 1.5, drawing.line(name, drawing.LABEL, width)),))]
        shown = drawing.line(chance, drawing.Style(7, True, align=drawing.RIGHT), width)
        return [Strip(_SKILL_LINE, (drawing.line(name, drawing.Style(7), width - 18), shown))]

    return lay_out


def _hit_points(sheet: Sheet, stand_in: bool) -> Block:
    most, now = figures.figure(sheet, HP).value, figures.hp(sheet)
    boxes = ticks(most, most - now, 13 if most <= 30 else 9)
    return section(starred(tr("Hit points"), stand_in), boxes, aside=tr("{} of {}").format(now, most))


def _attacks(sheet: Sheet) -> Block:
    rows = [
        (
            entry(attack.name),
            text(tr(attack.reach)),
            text(figure_text(attack.skill, figures.figure(sheet, attack.skill).value), drawing.STRONG),
            text(starred(figures.damage_text(sheet, attack), attack == UNARMED), drawing.STRONG),
        )
        for attack in figures.attacks(sheet)
    ]
    columns = (tr("Attack"), 4), (tr("Reach"), 1.7), (tr("To hit"), 1.5), (tr("Damage"), 2)
    return section(tr("Attacks"), table(columns, rows, max(0, 3 - len(rows))))


def _classes(sheet: Sheet) -> Block:
    return section(tr("Class"), *(ruled(_career(sheet, career)) for career in sheet.classes))


def _career(sheet: Sheet, career: Career) -> Block:
    held = career.entry
    name = tr("{}, level {}").format(starred(held.name, held.stand_in), career.level)
    xp = tr("{} of {} XP").format(figures.xp(sheet, career).value, held.xp_for(career.level + 1))
    deed = (tr("Deed, done: {}") if career.deed else tr("Deed: {}")).format(held.deed) if held.deed else ""
    title = beside((entry(name), 3), (text(xp, drawing.Style(align=drawing.RIGHT)), 2), gap=4)
    return stack(title, text(deed, drawing.Style(8, color=drawing.MUTED)))


def _traits(sheet: Sheet) -> Block:
    lines = [_trait(each) for each in (*sheet.races, *sheet.forms)]
    lines += [_trait(each.entry, each.note) for each in sheet.mutations]
    aside = tr("Awaiting the JM's approval") * sheet.awaiting_approval
    return section(
        tr("Race and mutations") if sheet.mutations else tr("Race"), *map(ruled, lines), aside=aside
    )


def _trait(trait: Trait, note: str = "", suffix: str = "") -> Block:
    words = " · ".join(filter(None, (trait.does or trait.text, note)))
    name = entry(starred(trait.name, trait.stand_in) + suffix)
    return beside((name, 5), (text(words, drawing.Style(8, color=drawing.MUTED)), 6), gap=4, middle=True)


def _gear(sheet: Sheet) -> Block:
    aside = tr("{} Gold Credits").format(sheet.credits) if sheet.credits or sheet.kind == "character" else ""
    lines = [ruled(_item(each)) for each in sheet.gear]
    return section(tr("Gear"), *lines, blank_lines(max(1, 3 - len(lines))), aside=aside)


def _item(gear: Gear) -> Block:
    suffix = f" ×{gear.count}" * (gear.count > 1) + (" " + tr("(not in use)")) * (not gear.in_use)
    return _trait(gear.entry, gear.note, suffix)
