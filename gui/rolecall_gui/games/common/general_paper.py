"""The printed layouts of a game that arranges none of its own."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from rolecall.gamekit.abilities import ABILITIES
from rolecall.gamekit.conditions import CONDITIONS
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.outline.parts import Amount, EntryPick, Figures, FreeText, Items, SheetPart
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.common.paper import abilities_block, ability_entries, ability_items
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, blank_lines, entry, grid, ruled, section, stack, text
from rolecall_gui.paper.boxes import HEALTH_HEIGHT, ScoreBox, for_each_copy, health, scores, ticks
from rolecall_gui.paper.items import packed_line, packed_list
from rolecall_gui.paper.layout import PaperLayout, stand_in_names
from rolecall_gui.paper.outline import figure_boxes, printed_items
from rolecall_gui.widgets.text import tr

_BOXES_ACROSS, _MOST_TICKS, _COLUMN = 10, 100, 220
_SPARE_LINES, _BLANK_LINES = 1, 7  # under a list, in each of two columns


def general_layout(game: AnyGame) -> PaperLayout:
    """Returns layouts of the health, every other number in boxes, any words, and then the lists."""
    paper = _GeneralPaper(game)
    return PaperLayout(paper.full, paper.brief, paper.blank, paper.stand_ins, lambda: game.credit)


class _GeneralPaper:
    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def full(self, sheet: Any, rules: AnyRules) -> Block:
        lists = (_list(each, sheet, _SPARE_LINES) for each in self._lists(sheet))
        abilities = abilities_block(self._game.combat(rules), sheet) if self._game.has_rolls else None
        words = text(" · ".join(self._phrases(sheet)))
        return stack(words, self._health(sheet, 1, 12), *_rows(self._boxes(sheet)), *lists, abilities, gap=9)

    def brief(self, sheet: Any, rules: AnyRules, copies: int) -> Block:
        figures = (f"{each.title} {each.value}" for each in self._boxes(sheet))
        abilities = ability_items(self._game.combat(rules), sheet) if self._game.has_rolls else []
        return stack(
            self._health(sheet, copies, 8),
            packed_line(tr("Figures"), *figures, *self._phrases(sheet)),
            *(packed_list(tr(each.label), printed_items(each, sheet, 11)) for each in self._lists(sheet)),
            packed_list(tr("Abilities"), abilities),
            gap=4,
        )

    def blank(self, rules: AnyRules) -> Block:
        sheet = self._game.tidy(self._game.sheet_type())
        boxes = [ScoreBox(each.title, "", each.note) for each in self._boxes(sheet, with_health=True)]
        fields = [
            stack(text(tr(each.label).upper(), drawing.LABEL), blank_lines(1))
            for each in self._parts(sheet)
            if isinstance(each, FreeText | EntryPick)
        ]
        lists = [_list(each, sheet, _BLANK_LINES) for each in self._lists(sheet)]
        return stack(grid(fields, 160, row_gap=6), *_rows(boxes), *lists, gap=10)

    def stand_ins(self, sheet: Any, rules: AnyRules) -> list[str]:
        abilities = ability_entries(self._game.combat(rules), sheet) if self._game.has_rolls else []
        return list(dict.fromkeys(stand_in_names([*self._game.outline.entries(sheet), *abilities])))

    def _parts(self, sheet: Any) -> Iterator[SheetPart[Any]]:
        return (part for group in self._game.outline.groups for part in group.parts_of(sheet))

    def _lists(self, sheet: Any) -> Iterator[Items[Any, Any]]:
        """Yields each list but the abilities. One that a player seldom writes in is left out while empty."""
        for part in self._parts(sheet):
            if isinstance(part, Items) and not part.is_second_view and part.label != ABILITIES:
                is_seldom_used = part.label == CONDITIONS or not part.empty
                yield from () if is_seldom_used and not part.items(sheet) else (part,)

    def _boxes(self, sheet: Any, with_health: bool = False) -> list[ScoreBox]:
        found, held = [], self._game.health(sheet)
        for part in self._parts(sheet):
            if isinstance(part, Figures):
                found += figure_boxes(part, sheet)
            elif isinstance(part, Amount):
                found += [ScoreBox(tr(each.label), each.value) for each in part.lines(sheet)]
        is_tracked = not with_health and 0 < held.most <= _MOST_TICKS
        return [each for each in found if not (is_tracked and f"{each.value} {each.title}" == held.text)]

    def _phrases(self, sheet: Any) -> list[str]:
        parts = (each for each in self._parts(sheet) if not isinstance(each, Amount | Figures | Items))
        lines = (each for part in parts for each in part.lines(sheet))
        return [": ".join(filter(None, (tr(each.label), each.value))) for each in lines]

    def _health(self, sheet: Any, copies: int, size: float) -> Block | None:
        held = self._game.health(sheet)
        if not 0 < held.most <= _MOST_TICKS:
            return None
        track = for_each_copy(copies, ticks(held.most, held.most - held.now, size))
        title = held.text.partition(" ")[2] or tr("Health")
        return health(
            ScoreBox(title, str(held.most), held.text if held.now < held.most else ""), track, size * 2.5
        )


def _rows(boxes: list[ScoreBox]) -> Iterator[Block]:
    """Yields rows of boxes that are as even as they can be."""
    across = ceil(len(boxes) / ceil(len(boxes) / _BOXES_ACROSS)) if boxes else 1
    return (scores(boxes[at : at + across], 18, HEALTH_HEIGHT * 0.8) for at in range(0, len(boxes), across))


def _list(part: Items[Any, Any], sheet: Any, spare: int) -> Block:
    items = [
        ruled(entry(each.name, " · ".join(filter(None, each.details)), tally=each.tally))
        for each in printed_items(part, sheet, 11)
    ]
    lines = grid([blank_lines(spare)] * 2, _COLUMN)
    return section(tr(part.label), grid(items, _COLUMN), lines)
