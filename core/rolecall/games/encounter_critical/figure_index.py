"""Indexes the latest sheet and its charts, since fifty skills rest on the same nine scores."""

from collections.abc import Callable
from operator import itemgetter

from rolecall.figures import Figure
from rolecall.games.encounter_critical.content import (
    GREAT_FEAT,
    INITIATIVE,
    MISSILE_DAMAGE,
    NOT_SKILLS,
    SCORES,
    Chart,
    Trait,
    TraitEffect,
)
from rolecall.games.encounter_critical.sheet import Sheet

Derived = tuple[Figure, bool]  # a figure, and whether it rests on a stand-in


class ChartColumn(dict[int, tuple[str, int, bool]]):
    """One column of a chart. For a score it gives a label, an amount, and whether that is a stand-in."""

    def __init__(self, chart: Chart, name: str) -> None:
        self.code, self._chart, self._name = chart.name, chart, name

    def __missing__(self, score: int) -> tuple[str, int, bool]:
        chart, name = self._chart, self._name
        self[score] = f"{self.code} {score}", chart.look_up(score, name), chart.is_stand_in(score, name)
        return self[score]


class ChartIndex:
    """`sources` has the columns that give each figure.

    `by_scores` has a pair for each skill: a function that takes its own scores from all of a sheet's, and the
    values that have been worked out so far, by those scores.
    """

    def __init__(self, charts: tuple[Chart, ...]) -> None:
        self.charts = charts
        self.sources: dict[str, list[ChartColumn]] = {}
        for name in {INITIATIVE, *(column for chart in charts for column in chart.columns)}:
            pairs = ((e, MISSILE_DAMAGE if name == INITIATIVE and e.name == "DEX" else name) for e in charts)
            self.sources[name] = [
                ChartColumn(chart, column) for chart, column in pairs if column in chart.columns
            ]
        self.by_scores: dict[str, tuple[Callable[[dict[str, int]], object], dict[object, int]]] = {}
        for name in self.sources.keys() - NOT_SKILLS - {GREAT_FEAT}:
            if set(codes := [column.code for column in self.sources[name]]) <= set(SCORES):
                self.by_scores[name] = itemgetter(*codes), {}


class SheetIndex:
    """One sheet's `figures`, as far as they have been worked out, and what changes each.

    `trained` are the skills that a class adds to. `touched` are those, and whatever a trait or the user
    changes. `scored` has the code of each score that the sheet has.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.charts = sheet, _chart_index(sheet.charts)
        self.figures: dict[str, Derived] = {}
        self.effects: dict[str, list[tuple[Trait, TraitEffect]]] = {}  # by the figure that they change
        for trait in sheet.traits:
            for effect in trait.effects:
                self.effects.setdefault(effect.target, []).append((trait, effect))
        self.trained = {bonus.skill for each in sheet.classes for bonus in each.entry.skills}
        self.touched = self.trained.union(self.effects, sheet.overrides)
        self.scored = {each.name for each in sheet.scores}.union(sheet.overrides)


_NO_CHARTS = ChartIndex(())
_latest_charts = [_NO_CHARTS]
_latest_sheet: list[SheetIndex | None] = [None]


def index_of(sheet: Sheet) -> SheetIndex:
    """Returns a sheet's index, which is kept until another sheet's is asked for."""
    if (index := _latest_sheet[0]) is None or index.sheet is not sheet:
        index = _latest_sheet[0] = SheetIndex(sheet)
    return index


def _chart_index(charts: tuple[Chart, ...]) -> ChartIndex:
    if not charts:  # a foe has none, and must not push out the index that the characters share
        return _NO_CHARTS
    if (index := _latest_charts[0]).charts != charts:
        index = _latest_charts[0] = ChartIndex(charts)
    return index
