"""An outline's parts on paper, and the printed layouts of a game that arranges none of its own."""

from typing import Any

from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import Amount, Figures, Items, S, SheetPart, Track, name_of
from rolecall.packs.rules import AnyRules
from rolecall_gui.paper.blocks import Block, section, stack, text
from rolecall_gui.paper.boxes import HEALTH_HEIGHT, ScoreBox, for_each_copy, health, scores, ticks
from rolecall_gui.paper.items import PrintedItem, full_list, packed_line, packed_list
from rolecall_gui.paper.layout import PaperLayout, stand_in_names
from rolecall_gui.widgets.text import tr

_BOXES_ACROSS, _MOST_TICKS, _SPARE_LINES = 8, 100, 2


def track_boxes(track: Track, size: float = 16) -> Block:
    """Returns a track's boxes. Only those with labels are given the `size`."""
    return (
        ticks(track.count, track.spent, size, track.labels)
        if track.labels
        else ticks(track.count, track.spent)
    )


def printed_items(part: Items[S, Any], sheet: S, size: float = 16) -> list[PrintedItem]:
    return [
        PrintedItem(
            (part.title or name_of)(each),
            part.about(sheet, each),
            track_boxes(track, size) if (track := part.track(each)) else None,
        )
        for each in part.items(sheet)
    ]


def figure_boxes(part: Figures[S], sheet: S, titled: bool = True) -> list[ScoreBox]:
    titles = (titled and part.titles) or {}
    return [
        ScoreBox(tr(name), part.text(sheet, name), tr(titles.get(name, ""))) for name in part.names(sheet)
    ]


def general_layout(game: AnyGame) -> PaperLayout:
    """Returns layouts of the health, and then of each group: its numbers in boxes, then its lists."""

    def full(sheet: object, rules: AnyRules) -> Block:
        groups = (_group(each, sheet, _SPARE_LINES) for each in game.outline.groups)
        return stack(_health(game, sheet, 1, 12), *groups, gap=10)

    def brief(sheet: object, rules: AnyRules, copies: int) -> Block:
        return stack(
            _health(game, sheet, copies, 8), *(_packed(each, sheet) for each in game.outline.groups), gap=4
        )

    def blank(rules: AnyRules) -> Block:
        return stack(
            *(_group(each, game.sheet_type(), 4, is_blank=True) for each in game.outline.groups), gap=10
        )

    return PaperLayout(full, brief, blank, lambda sheet, _: stand_in_names(game.outline.entries(sheet)))


def _health(game: AnyGame, sheet: object, copies: int, size: float) -> Block | None:
    held = game.health(sheet)
    if not 0 < held.most <= _MOST_TICKS:
        return None
    track = for_each_copy(copies, ticks(held.most, held.most - held.now, size))
    return health(
        ScoreBox(tr("Health"), str(held.most), held.text if held.now < held.most else ""), track, size * 2.5
    )


def _group(group: Group[S], sheet: S, spare: int, is_blank: bool = False) -> Block:
    parts = group.parts_of(sheet)
    boxes = [
        ScoreBox(each.title, "" if is_blank else each.value, each.note)
        for part in parts
        for each in _boxes(part, sheet)
    ]
    rows = (boxes[at : at + _BOXES_ACROSS] for at in range(0, len(boxes), _BOXES_ACROSS))
    lists = [
        full_list(tr(each.label), printed_items(each, sheet), spare)
        for each in parts
        if isinstance(each, Items) and not each.is_second_view
    ]
    words = text(
        " · ".join(
            _phrases([each for each in parts if not isinstance(each, Amount | Figures | Items)], sheet)
        )
    )
    figures = section(
        tr(group.title), *(scores(each, 18, HEALTH_HEIGHT * 0.8) for each in rows), words, gap=5
    )
    return stack(figures, *lists, gap=10)


def _packed(group: Group[S], sheet: S) -> Block:
    parts = group.parts_of(sheet)
    lists = (each for each in parts if isinstance(each, Items) and not each.is_second_view)
    return stack(
        packed_line(
            tr(group.title), *_phrases([each for each in parts if not isinstance(each, Items)], sheet)
        ),
        *(packed_list(tr(each.label), printed_items(each, sheet, 11)) for each in lists),
        gap=4,
    )


def _boxes(part: SheetPart[S], sheet: S) -> list[ScoreBox]:
    if isinstance(part, Figures):
        return figure_boxes(part, sheet)
    return (
        [ScoreBox(tr(each.label), each.value) for each in part.lines(sheet)]
        if isinstance(part, Amount)
        else []
    )


def _phrases(parts: list[SheetPart[S]], sheet: S) -> list[str]:
    return [
        ": ".join(filter(None, (tr(each.label), each.value))) for part in parts for each in part.lines(sheet)
    ]
