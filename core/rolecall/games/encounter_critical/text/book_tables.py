"""Reads the tables that a rulebook prints: effects, a column for each score, and a class level by level."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.encounter_critical.content import (
    MELEE_DAMAGE,
    MISSILE_DAMAGE,
    NOT_SKILLS,
    AttackProfile,
    CharacterClass,
    Content,
    Foe,
    Item,
    SkillBonus,
    Trait,
    TraitEffect,
)
from rolecall.packs import cells
from rolecall.packs.dates import typed_pair
from rolecall.packs.entries import find
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import CellProblem, Rows, TableReading
from rolecall.packs.tables import Block, blocks
from rolecall.structs import replace, with_fields
from rolecall.text import fold, one_line

_AMOUNT = r"[-+−–] ?[0-9]{1,4}(?: ?%)?"
_TARGET = r"[^\W\d_][^,;+−–×*\d]{0,60}?"
_EFFECT_LAST = re.compile(
    rf"(?P<target>.{{1,80}}?):? ?(?:(?P<amount>{_AMOUNT})|[x×*] ?(?P<factor>[0-9]{{1,2}}(?:\.[0-9]{{1,2}})?)"
    r"| (?P<word>halved|doubled))(?:\.?$| (?=[^\W\d_]))"
)
_EFFECT_FIRST = re.compile(
    rf"(?P<amount>{_AMOUNT}) ?(?:to |on )?(?P<target>{_TARGET})(?:\.?$| (?:and )?(?=[-+−–]))"
)
_EFFECT_HEADINGS = ("effect", "modifier", "modifiers", "adjustments", "bonus", "bonuses", "game effect")
_LEVEL_HEADINGS = ("level", "lvl", "lv")
_XP_HEADINGS = ("xp", "experience", "experience points", "exp", "xp needed", "xp required")
_HIT_DIE_HEADINGS = ("hit die", "hit dice", "hd", "hit points", "hp")
_DAMAGE_FIELDS = {MELEE_DAMAGE: "melee_damage", MISSILE_DAMAGE: "missile_damage"}


def read_effects(text: str, content: Content) -> tuple[TraitEffect, ...]:
    """Parses effects such as "STR +2, +2 LEA, Saving Throw ×0.5"."""
    effects = []
    for item in (each for each in cells.items(text) if fold(each) not in ("-", "—", "none")):
        pattern, at = _EFFECT_FIRST if re.match(_AMOUNT, item) else _EFFECT_LAST, 0
        while at < len(item):
            if not (found := pattern.match(item, at)):
                raise _no_effect_error(item)
            target = content.figure_name(found["target"].removeprefix("and "))
            parts, at = found.groupdict(), found.end()
            factor = {"halved": "0.5", "doubled": "2"}.get(parts.get("word") or "", parts.get("factor"))
            scaled = TraitEffect(target, round(float(factor) * 100), "percent") if factor else None
            effects.append(scaled or TraitEffect(target, cells.number(found["amount"])))
    return tuple(effects)


def _no_effect_error(text: str) -> RolecallError:
    return RolecallError(f"“{text}” is not an effect such as STR +2 or Saving Throw ×0.5.")


def read_skill_bonuses(text: str, content: Content) -> tuple[SkillBonus, ...]:
    """Parses skill bonuses such as "Sneak 20/5, Argue 10", where slashes separate what each level adds."""
    pairs = (item.rpartition(" ") for item in cells.items(text))
    return tuple(
        SkillBonus(content.figure_name(name), tuple(map(cells.number, gains.split("/"))))
        for name, _, gains in pairs
    )


def write_skill_bonuses(bonuses: Sequence[SkillBonus]) -> str:
    return ", ".join(f"{each.skill} {'/'.join(map(str, each.gains))}" for each in bonuses)


def _figure_name(heading: str, content: Content) -> str:
    """Returns the figure that a heading such as "Sneak %" or "Melee Attack bonus" stands for."""
    return content.figure_name(
        re.sub(r"(?i) ?(?:%|\(%\)|bonus|mod\.?|modifier|adj\.?)$", "", heading) or heading
    )


def _is_known(name: str, content: Content) -> bool:
    return name in NOT_SKILLS or find(content.skills, name) is not None


def extra_column(
    kind: type, heading: str, below: Sequence[str], content: Content
) -> Callable[[Any, str], Any] | None:
    """Returns what applies a column that is no field: a score, a skill, damage, or effects in words."""
    name, key = _figure_name(heading, content), fold(heading)
    if key in ("damage", "dmg") and issubclass(kind, Trait | Foe):
        return _with_damage
    if key in _EFFECT_HEADINGS and issubclass(kind, Trait):
        return partial(_with_effects_or_text, content)
    is_signed = bool(below) and all(
        re.fullmatch(rf"{_AMOUNT}|[0-9]{{1,3}} ?%|[-–—0]", each) for each in below
    )
    if not (_is_known(name, content) or is_signed):
        return None
    if issubclass(kind, Trait):
        return partial(_with_effect, name, content)
    if kind is Foe:
        return lambda foe, text: (
            replace(foe, figures=foe.figures | {name: cells.number(text)}) if text else foe
        )
    return partial(_with_bonus, name, content) if kind is CharacterClass and name not in NOT_SKILLS else None


def _own_effects(entry: Trait) -> tuple[TraitEffect, ...]:
    """Returns the effects to build on. A stand-in's are made up, so a book's row starts without them."""
    return () if entry.stand_in else entry.effects


def _with_effect(name: str, content: Content, entry: Trait, text: str) -> Trait:
    effects = (
        read_effects(f"{name} {text}", content)
        if re.match("[x×*]", text)
        else (TraitEffect(name, cells.number(text)),)
    )
    kept = (each for each in _own_effects(entry) if each.target != name)
    return replace(entry, effects=(*kept, *(each for each in effects if each.amount)), stand_in=False)


def _with_effects_or_text(content: Content, entry: Trait, text: str) -> Trait:
    """Takes each part of the cell that is an effect. If any is not, the cell is also the description."""
    effects, is_prose = list(_own_effects(entry)), False
    for part in re.split(r"[,;]|\. ", text):
        try:
            read = read_effects(part, content)
        except RolecallError:
            read = ()
        fits = [each for each in read if _is_known(each.target, content) or each.target.istitle()]
        if len(fits) < len(read) or not read:
            if re.search(r"[-+−–][0-9]", part) and not re.search(r"[0-9][-–][0-9]|d[0-9]", part):
                raise _no_effect_error(part.strip())
            is_prose = is_prose or bool(part.strip(" -—"))
        effects += [each for each in fits if each not in effects]
    return replace(
        entry, effects=tuple(effects), text=one_line(text) if is_prose else entry.text, stand_in=False
    )


def _with_bonus(name: str, content: Content, entry: CharacterClass, text: str) -> CharacterClass:
    kept = (each for each in entry.skills if each.skill != name)
    new = read_skill_bonuses(f"{name} {text.replace(' ', '')}", content) if text.strip("-–— ") else ()
    return replace(entry, skills=(*kept, *new))


def _with_damage(entry: Trait | Foe, text: str) -> Trait | Foe:
    if not text.strip("-–— "):
        return entry
    dice = damage("{}-{}".format(*pair) if (pair := typed_pair(text)) else text)
    if isinstance(entry, Foe):
        first, *others = entry.attacks or [AttackProfile("Attack", dice)]
        return replace(entry, attacks=(replace(first, dice=dice), *others))
    entry = replace(entry, attack=replace(entry.attack or AttackProfile(entry.name, dice), dice=dice))
    return replace(entry, kind="weapon") if isinstance(entry, Item) else entry


def read_class_levels(rows: Rows, content: Content, selected: CharacterClass | None) -> TableReading | None:
    """Reads tables with a row for each level, or returns None if there are none.

    Each is for the class in its title or its Class column, or else for `selected`.
    """
    found = blocks(rows, lambda row: any(fold(cell) in _LEVEL_HEADINGS for cell in row) and len(row) > 1)
    if not found:
        return None
    reading = TableReading()
    for block in found:
        block = block.turned() if all(cell.isdecimal() for cell in block.headings[1:]) else block
        for name, part in _by_class(block):
            name = name or (selected.name if selected and len(found) == 1 else "")
            if not name:
                reading.problems.append(
                    CellProblem(block.number, "", "Put the class's name in a row above this.")
                )
                continue
            if not find(content.classes, name):
                message = f"“{name}” is read as the name of a new class."
                reading.problems.append(CellProblem(block.number, "", message, fatal=False))
            old = find(content.classes, name) or CharacterClass(name=name)
            reading.add(after_edit(old, _levelled(old, part, content, reading)), block.number)
    return reading


def _by_class(block: Block) -> list[tuple[str, Block]]:
    """Splits a block at its Class column, whose empty cells repeat the one above."""
    keys = list(map(fold, block.headings))
    if "class" not in keys:
        title = re.sub(r"(?i)^the |\b(?:class|table|chart|advancement|levels?)\b|[:\d]", "", block.title)
        return [(one_line(title), block)]
    at, name, parts = keys.index("class"), "", dict[str, Block]()
    for number, row in block.rows:
        name = one_line("".join(row[at : at + 1])) or name
        parts.setdefault(name, replace(block, rows=[])).rows.append((number, row))
    return list(parts.items())


def _levelled(old: CharacterClass, block: Block, content: Content, reading: TableReading) -> CharacterClass:
    """Returns the class with the figures of a table that gives each level's totals."""
    rows = [(number, row) for number, row in block.rows if sum(map(bool, row)) > 1]  # without footnotes
    fields: dict[str, Any] = {}
    skills = []

    def numbers(at: int, read: Callable[[str], int]) -> list[int]:
        values: list[int] = []
        for number, row in rows:
            values.append(values[-1] if values else 0)  # an empty cell is as the level before
            with reading.cell(number, block.headings[at]):
                values[-1] = read(row[at]) if at < len(row) and row[at].strip("-–— ") else values[-1]
        return values

    def warn(at: int, message: str) -> None:
        reading.problems.append(CellProblem(block.number, block.headings[at], message, fatal=False))

    for at, heading in enumerate(block.headings if rows else ()):
        key, name = fold(heading), _figure_name(heading, content)
        if key in _LEVEL_HEADINGS:
            levels = numbers(at, lambda text: cells.number(re.sub(r"(?i)(?:st|nd|rd|th|\+)$", "", text)))
            if wrong := [rows[n][0] for n, level in enumerate(levels) if level != n + 1]:
                reading.problems.append(CellProblem(wrong[0], heading, "Levels must run 1, 2, 3 and so on."))
        elif key in _XP_HEADINGS:
            totals = numbers(at, lambda text: cells.number(re.split(r"(?<=\d) ?(?:[-–—+]|to)", text)[0]))
            if totals[0] > 1:
                warn(at, "Level 1 has XP, so each figure is read as what the next level takes.")
            fields["xp"] = tuple(totals if totals[0] > 1 else totals[1:]) or old.xp
        elif key in _HIT_DIE_HEADINGS:
            with reading.cell(rows[0][0], heading):
                fields["hit_die"] = cells.die("".join(rows[0][1][at : at + 1]))
        elif name in _DAMAGE_FIELDS:
            bonuses = numbers(at, cells.number)
            fields[_DAMAGE_FIELDS[name]] = bonuses[0]
            if len(set(bonuses)) > 1:
                warn(at, f"A class has one damage bonus, so level 1's {bonuses[0]:+} serves for every level.")
        elif (
            name not in NOT_SKILLS
            and heading
            and any(re.match(r"[-+−]?\d", cell) for cell in block.column(at))
        ):
            totals = numbers(at, cells.number)
            gains = [after - before for before, after in pairwise([0, *totals])]
            if falls := min(gains[1:], default=0) < 0:
                warn(at, "The figures fall, so they are read as what each level adds, and not as totals.")
            skills.append(SkillBonus(name, tuple(totals if falls else gains)))
        elif heading and key != "class" and heading not in reading.ignored:
            reading.ignored.append(heading)
    return with_fields(old, fields | ({"skills": tuple(skills)} if skills else {}))
