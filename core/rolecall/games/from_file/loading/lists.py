"""Reads a game file's lists into its pack."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from msgspec.structs import asdict

from rolecall.dice.formulas import Chart, name_key
from rolecall.errors import RuleError
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.content import (
    Content,
    FoeEntry,
    GearEntry,
    NamedNumber,
    PickEntry,
    RuleRow,
    RuleTable,
    Thing,
)
from rolecall.games.from_file.loading.problems import Problems
from rolecall.games.from_file.loading.sheet_parts import choice_spec, condition_spec, plain_roll
from rolecall.games.from_file.loading.spec import (
    OTHERS,
    BestiarySpec,
    EntrySpec,
    GameSpec,
    RowSpec,
    TableSpec,
    as_list,
)
from rolecall.games.from_file.rules.fields import ListField
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.vocabulary import suggestion, unknown
from rolecall.packs.table_entries import TableEntry
from rolecall.structs import differences, replace
from rolecall.text import one_line

_RANGE = re.compile(r"(-?[0-9]{1,4})(?:-([0-9]{1,4}))?")
_QUOTED = re.compile(r'"[^"\n]*"(?! *=)')
_OF_GEAR = ("slots", "quality", "worn", "price", "used_up")


def read_content(file: GameSpec, layout: Layout, problems: Problems) -> Content:
    """Returns the file's pack. It notes the traits and figures of its entries in the layout."""
    things = list(_things(file, layout, problems))
    words = (
        *file.traits,
        *(name for each in things for name in (*each.traits, *(f.name for f in each.figures))),
    )
    layout.traits.update({name_key(each): each for each in words})
    conditions = {label: condition_spec(each) for label, each in file.conditions.items()}
    foes = {k: e if isinstance(e, BestiarySpec) else BestiarySpec(sheet=e) for k, e in file.bestiary.items()}
    return Content(
        gear=tuple(each for each in things if isinstance(each, GearEntry)),
        picks=tuple(each for each in things if isinstance(each, PickEntry)),
        foes=tuple(FoeEntry(name=name, **asdict(each)) for name, each in foes.items()),
        tables=tuple(_table(name, each, problems) for name, each in file.tables.items()),
        abilities=tuple(AbilityEntry(name=name, **asdict(each)) for name, each in file.abilities.items()),
        conditions=tuple(
            ConditionEntry(name=label, text=each.text, modifier=each.modifier, cannot_act=each.cannot_act)
            for label, each in conditions.items()
            if not each.when
        ),
        random_tables=tuple(
            TableEntry(name=name, text="\n".join(map(one_line, rows)))
            for name, rows in file.random_tables.items()
        ),
    )


def note_misspelt_traits(file: GameSpec, layout: Layout, text: str, problems: Problems) -> None:
    """Notes each trait or figure of an entry that no formula names, and that is nearly one which some do."""
    quoted = f" {name_key(' '.join(re.findall(_QUOTED, text)))} "
    named = [*(key for key in layout.traits if f" {key} " in quoted), *map(name_key, layout.numbers["foe"])]
    meant = {key: get_close_matches(key, named, 1, 0.82) for key in layout.traits if key not in named}
    for label, entries in file.entries.items():
        for name, entry in entries.items():
            for key in entry.others if isinstance(entry, EntrySpec) else ():
                for near in meant.get(name_key(key), ()):
                    message = f"No rule uses {shortened(key)}. Did you mean {layout.traits.get(near, near)}?"
                    problems.add(("entries", label, name), message, key)


def read_charts(file: GameSpec, problems: Problems) -> dict[str, Chart]:
    charts = {}
    for name, steps in file.charts.items():
        starts = {key: _RANGE.fullmatch(key) for key in steps}
        for key in (key for key, found in starts.items() if not found):
            problems.add(
                ("charts", name, key), f"{shortened(key)} should be a number, or a range such as 4-5."
            )
        if not steps:
            problems.add(("charts", name), "A chart needs at least one step, such as 3 = -2.")
        found = sorted((int(start[1]), steps[key]) for key, start in starts.items() if start)
        charts[name_key(name)] = tuple(found) or ((0, 0),)
    return charts


def _things(file: GameSpec, layout: Layout, problems: Problems) -> Iterator[Thing]:
    specs = {label: choice_spec(each) for label, each in (*file.choices.items(), *file.lists.items())}
    for label in (each for each in file.entries if each not in specs):
        problems.add(("entries", label), str(unknown(label, "list or choice", specs)))
    for label, spec in specs.items():
        entries = {one_line(name): "" for name in spec.options if one_line(name)} | file.entries.get(
            label, {}
        )
        for name, given in entries.items():
            entry = given if isinstance(given, EntrySpec) else EntrySpec(text=given)
            with problems.at("entries", label, name):
                yield _thing(
                    name, replace(entry, stand_in=entry.stand_in or spec.stand_in), layout.lists[label]
                )


def _thing(name: str, spec: EntrySpec, field: ListField) -> Thing:
    for key in spec.others:
        if meant := get_close_matches(key.lower(), set(EntrySpec.__struct_fields__) - {OTHERS}, 1, 0.85):
            raise RuleError(f"{shortened(key)} means nothing here. Did you mean {meant[0]}?")
    if spec.damage:
        plain_roll(spec.damage)
    common: dict[str, Any] = {
        "name": name,
        "text": spec.text,
        "aliases": tuple(spec.also),
        "stand_in": spec.stand_in,
        "listed_in": field.label,
        "damage": str(spec.damage),
        "figures": tuple(NamedNumber(key, each) for key, each in spec.others.items() if type(each) is int),
        "traits": tuple(key for key, each in spec.others.items() if each is True),
    }
    if field.kind != "gear":
        if wrong := [key for key in _OF_GEAR if key in differences(EntrySpec(), spec)]:
            raise RuleError(f"Only gear has {wrong[0]}, and {field.label} is not carried.")
        return PickEntry(**common, do=tuple(as_list(spec.do)))
    if spec.do:
        raise RuleError("Gear can't have “do”. Give the changes to a step, an action or an ability.")
    quality = field.quality if spec.quality is None else spec.quality
    return GearEntry(
        **common, slots=spec.slots, quality=quality, worn=spec.worn, price=spec.price, used_up=spec.used_up
    )


def _table(name: str, spec: TableSpec, problems: Problems) -> RuleTable:
    rows = []
    for key, given in ({str(at): each for at, each in enumerate(spec.rows, 1)} | spec.others).items():
        row = given if isinstance(given, RowSpec) else RowSpec(result=given)
        if span := _RANGE.fullmatch(key):
            changes = (tuple(as_list(each)) for each in (row.do, row.later))
            rows.append(
                RuleRow(int(span[1]), int(span[2] or span[1]), one_line(row.result), row.text, *changes)
            )
        else:
            hint = suggestion(key, set(TableSpec.__struct_fields__) - {OTHERS})
            problems.add(
                ("tables", name, key), f"{shortened(key)} should be a total, or a range such as 4-14.{hint}"
            )
    if re.search(r"[^\W\d_]{2}", re.sub(r"(?i)max|min|if|floor|count|k[hl]|d[hl]", "", spec.roll)):
        advice = f"For a formula, write “look up {shortened(spec.roll).strip('“”')} on {name}” as the change."
        problems.add(("tables", name, "roll"), f"A table's roll is plain dice. {advice}")
    dice = spec.roll or f"d{max([1, *(each.high for each in rows)])}"
    return RuleTable(
        name=name, text=spec.text, stand_in=spec.stand_in, dice=dice, into=spec.into, rows=tuple(rows)
    )
