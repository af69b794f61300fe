"""The record of how a character's scores were made, for their GM to see."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rolecall.structs import replace
from rolecall.text import listed

Source = Literal["app", "real", "mixed", "typed"]
_DICE = {"app": "the app's dice", "real": "real dice", "mixed": "real dice and the app's"}
_TIMES = {1: "once", 2: "twice"}


class ScoreRoll(Struct, frozen=True):
    """Where one score's `total` came from, and how many `times` that score was rolled in all."""

    total: int
    source: Source
    times: int = 0


class ScoreRolls(Struct, frozen=True):
    """The `dice` that each score was rolled with, and what became of each score, by its code.

    It keeps the totals that it speaks of, so it stays true when a score is edited, imported or merged.
    """

    dice: str
    scores: dict[str, ScoreRoll] = {}
    swap: tuple[str, ...] = ()  # the two that changed places, if any did

    def with_totals(self, totals: Mapping[str, int], source: Source) -> "ScoreRolls":
        """Returns the record after those scores have been rolled or typed."""
        times = {code: each.times for code, each in self.scores.items()}
        made = {
            code: ScoreRoll(total, source, times.get(code, 0) + (source != "typed"))
            for code, total in totals.items()
        }
        return replace(self, scores=self.scores | made)

    def swapped(self, first: str, second: str) -> "ScoreRolls":
        """Returns the record after two scores have changed places, if it has both."""
        if not {first, second} <= self.scores.keys():
            return self
        scores = self.scores | {first: self.scores[second], second: self.scores[first]}
        return replace(self, scores=scores, swap=() if {first, second} == set(self.swap) else (first, second))


def how_rolled(record: ScoreRolls | None, totals: Mapping[str, int]) -> str:
    """Returns how the scores that now stand at `totals` were made, or "" where that is not known.

    What holds for most of them comes first, and the rest are named.
    """
    if record is None:
        return ""
    groups: dict[str, list[str]] = {}
    for code, total in totals.items():
        groups.setdefault(_origin(record.dice, record.scores.get(code), total), []).append(code)
    commonest = sorted(groups, key=lambda words: -len(groups[words]))
    return "; ".join([*commonest[:1], *(f"{listed(groups[words])}: {words}" for words in commonest[1:])])


def _origin(dice: str, roll: ScoreRoll | None, total: int) -> str:
    if roll is None or roll.total != total:
        return "changed after creation"
    if roll.source == "typed":
        return f"typed in after rolling {_times(roll.times)}" if roll.times > 0 else "typed in"
    again = f"rolled again {_times(roll.times - 1)}" if roll.times > 1 else "first roll"
    return f"{dice}, {_DICE[roll.source]}, {again}"


def _times(count: int) -> str:
    return _TIMES.get(count, f"{count} times")
