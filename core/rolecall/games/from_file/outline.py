"""The outline of a sheet, from what its game file puts on it. Its lists are in `list_outline.py`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from rolecall.gamekit.abilities import abilities_group
from rolecall.gamekit.conditions import conditions_group
from rolecall.gamekit.outline.groups import Group, Outline
from rolecall.gamekit.outline.parts import (
    Amount,
    Figures,
    Flag,
    FreeText,
    Glance,
    History,
    Items,
    Remark,
    SheetPart,
)
from rolecall.gamekit.score_rolls import how_rolled
from rolecall.games.from_file.list_outline import choice_part, list_parts
from rolecall.games.from_file.rules.fields import NumberField, SheetField
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Sheet, SheetKind
from rolecall.structs import replace

LEFTOVERS, OWED = "No longer in the game", "Still to apply"
_MOST_COLUMNS = 8  # of the party's table
_FEW = 3  # figures, which then need no tiles in play
_Part = SheetPart[Sheet]


def outline_of(book: Rulebook) -> Outline[Sheet]:
    layout, growth = book.layout, book.advancement
    level, experience = (growth.level, growth.experience) if growth else ("", "")
    # The sheet to play from already has these as tiles to roll.
    tested = {label for test in book.tests for label in test.scores}
    lists = list(layout.lists.values())

    def settings(wanted: Callable[[NumberField], bool]) -> list[_Part]:
        fields = (
            (kind, each) for kind, own in layout.numbers.items() for each in own.values() if each.is_shown
        )
        on_cards = layout.health, layout.money, experience, level
        return [
            part
            for kind, e in fields
            if wanted(e)
            for part in _settings(layout, e, kind, e.label not in on_cards)
        ]

    def is_score(field: NumberField) -> bool:
        return field.kind == "score" and field.label != level

    who = [
        *(choice_part(each) for each in lists if each.kind == "choice"),
        *settings(lambda field: field.kind == "tick" or field.label == level),
        *map(_text, layout.texts.values()),
    ]
    scores: list[_Part] = [
        _tiles("Scores", layout, lambda field: is_score(field) and field.label in tested),
        _tiles("Scores", layout, lambda field: is_score(field) and field.label not in tested, in_play=True),
        *settings(lambda field: field.kind == "gauge"),
        _tiles("Maxima", layout, lambda field: field.kind == "gauge" and bool(field.formula), "Max "),
    ]
    figures = [
        _tiles("Figures", layout, lambda field: field.kind == "figure" and field.label in tested),
        _tiles(
            "Figures",
            layout,
            lambda field: field.kind == "figure" and field.label not in tested,
            in_play=True,
        ),
    ]
    how = Remark[Sheet]("How rolled", "score_rolls", words=partial(_how_rolled, layout))
    return Outline[Sheet](
        _group("Character", who, 6),
        Group("Scores", [*scores, how], 9, lambda sheet: any(each.when(sheet) for each in scores)),
        _group("Figures", figures, 8),
        *(_group(e.label, list_parts(book, e), 7 if e.ranks else 4) for e in lists if e.kind != "choice"),
        _group("Tallies", settings(lambda field: field.kind == "tally"), 5),
        abilities_group(3),
        conditions_group(2, ""),
        Group(OWED, [Items(OWED, "owed", state=lambda _, each: each.table)], 1, lambda sheet: sheet.owed),
        Group(LEFTOVERS, _leftovers(layout), 0, layout.leftovers),
        Group("", [History("Levels", "advances", also=("kind",), glances=_glances(layout))]),
    )


def _group(title: str, parts: Sequence[_Part], weight: int) -> Group[Sheet]:
    return Group(title, parts, weight, lambda sheet: any(each.when(sheet) for each in parts))


def _is_set(field: NumberField, sheet: Sheet) -> bool:
    """A draft lacks whatever is still to be rolled."""
    return field.is_shown and (bool(field.formula) or field.kind == "tally" or field.label in sheet.numbers)


def _glances(layout: Layout) -> tuple[Glance[Sheet], ...]:
    def words(label: str, sheet: Sheet) -> str:
        field = layout.numbers[sheet.kind][label]
        return (
            field.state(sheet)
            if _is_set(field, sheet) and (field.kind != "tally" or field.most(sheet))
            else ""
        )

    shown = [
        e
        for e in layout.numbers["character"].values()
        if e.kind != "tick" and e.label not in (layout.health, layout.money)
    ]
    columns = [each for each in shown if each.is_shown][:_MOST_COLUMNS]
    return tuple(
        Glance(each.label, 4 if each in columns else 0, partial(words, each.label)) for each in shown
    )


def _tiles(
    title: str, layout: Layout, wanted: Callable[[NumberField], bool], before: str = "", in_play: bool = False
) -> Figures[Sheet]:
    """Returns a row of the numbers that are `wanted`, each with `before` in front of its label."""

    def names(sheet: Sheet) -> list[str]:
        return [
            before + e.label for e in layout.numbers[sheet.kind].values() if wanted(e) and _is_set(e, sheet)
        ]

    def field(sheet: Sheet, name: str) -> NumberField:
        return layout.numbers[sheet.kind][name.removeprefix(before)]

    shown = [{label: e for label, e in each.items() if e.is_shown} for each in layout.numbers.values()]
    return Figures[Sheet](
        title,
        "numbers",
        also=("adjustments",),
        when=names,
        in_play=in_play,
        as_words=in_play and all(sum(map(wanted, each.values())) <= _FEW for each in shown),
        names=names,
        figure=lambda sheet, name: field(sheet, name).most_figure(sheet),
        words=lambda sheet, name: field(sheet, name).words(field(sheet, name).most(sheet)),
        by_hand=lambda sheet, name, value: field(sheet, name).with_most(sheet, value),
        titles={before + each.label: each.title for each in layout.numbers["foe"].values()},
        low=-9_999,
    )


def _settings(layout: Layout, field: NumberField, kind: SheetKind, in_play: bool) -> Iterator[_Part]:
    """Yields what edits a number that is not on a tile, on one kind of sheet."""
    label, meaning = field.label, " ".join(filter(None, (field.title, field.text)))

    def when(sheet: Sheet) -> bool:
        return sheet.kind == kind

    def line(sheet: Sheet) -> tuple[str, str] | None:
        state = f"{field.value(sheet)}/{field.most(sheet)}" if label == layout.health else field.state(sheet)
        return (label, state) if _is_set(field, sheet) else None

    def ticked(sheet: Sheet, is_set: bool) -> Sheet:
        return field.with_most(sheet, int(is_set))

    common: dict[str, Any] = {"when": when, "meaning": meaning, "in_play": in_play}
    if field.kind == "tick":
        yield Flag[Sheet](
            label, "numbers", **common, read=lambda sheet: bool(field.most(sheet)), write=ticked
        )
        return
    yield Amount[Sheet](
        label,
        {"tally": "tallies", "gauge": "lost"}.get(field.kind, "numbers"),
        **common,
        read=field.left if field.kind == "gauge" else field.most,
        write=field.with_value,
        line=line,
        low=field.low,
        high=field.high if field.kind == "tally" and not in_play else min(field.high, 999_999),
        balance=field.kind == "tally" and not in_play,
    )
    if field.kind == "gauge" and not field.formula:
        yield Amount[Sheet](
            f"Max {label}",
            "numbers",
            when=when,
            read=field.most,
            write=field.with_most,
            line=lambda _: None,
            high=999_999,
        )


def _how_rolled(layout: Layout, sheet: Sheet) -> str:
    fields = layout.numbers[sheet.kind]
    rolled = (label for label in (sheet.score_rolls.scores if sheet.score_rolls else ()) if label in fields)
    return how_rolled(sheet.score_rolls, {label: fields[label].most(sheet) for label in rolled})


def _text(field: SheetField) -> _Part:
    return FreeText[Sheet](
        field.label,
        "texts",
        when=lambda sheet: sheet.is_character,
        keyword=field.label,
        placeholder=field.text,
        read=lambda sheet: sheet.texts.get(field.label, ""),
        write=lambda sheet, text: replace(sheet, texts=sheet.texts | {field.label: text}),
    )


def _leftovers(layout: Layout) -> list[_Part]:
    """What a changed file no longer shows stays on the sheet, until its owner lets it go."""
    return [
        Remark[Sheet]("Kept", words=lambda sheet: "; ".join(layout.leftovers(sheet))),
        Flag[Sheet](
            "Remove these", read=lambda _: False, write=lambda sheet, _: layout.without_leftovers(sheet)
        ),
    ]
