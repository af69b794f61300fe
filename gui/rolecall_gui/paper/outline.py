"""An outline's parts on paper."""

from typing import Any

from rolecall.gamekit.outline.parts import Figures, Items, S, Track, name_of
from rolecall_gui.paper.blocks import Block
from rolecall_gui.paper.boxes import ScoreBox, ticks
from rolecall_gui.paper.items import PrintedItem
from rolecall_gui.widgets.text import tr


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
