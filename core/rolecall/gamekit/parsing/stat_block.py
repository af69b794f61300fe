"""The base parser for games whose sheets are runs of figures, such as `STR 12, DEX 14, HP 9`."""

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from functools import partial
from typing import ClassVar

from rolecall.fight.state import S
from rolecall.gamekit.parsing.attacks import could_be_an_attack
from rolecall.gamekit.parsing.parser import Fact, Reader, SheetParser
from rolecall.gamekit.parsing.tokens import leftover_note, read_pairs
from rolecall.packs.rules import P
from rolecall.text import fold

_NUMBER_WORD = re.compile(
    r"(?i)(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty)(?:-\w+|ish)?"
)


class StatBlockParser(SheetParser[S, P]):
    """Reads runs of labelled numbers and lines of attacks. A game supplies the labels and their readers."""

    scores: ClassVar[Collection[str]]  # the scores' codes, such as "STR"
    reach_mark: ClassVar[str]  # a pattern that marks a line with no label as an attack
    figures: Mapping[str, Reader]  # by folded label

    @abstractmethod
    def attacks(self, text: str) -> list[Fact]:
        """Returns a fact for each attack in the text."""

    def figure_readers(self) -> dict[str, Reader]:
        """Returns entries for `readers` that read a labelled figure and any others after it on the line."""
        return {label: partial(self._read_labelled, label) for label in self.figures}

    def read_pair(self, label: str, value: str) -> list[Fact]:
        """Returns the facts in one label and number, or none if the label is not a figure's."""
        reader = self.figures.get(fold(label))
        return reader(value) if reader else []

    def read_line(self, text: str) -> list[Fact]:
        if facts := self._read_run(text):
            return facts
        label, _, value = text.rpartition(" ")
        if _NUMBER_WORD.fullmatch(value) and (reader := self.figures.get(fold(label))):
            return reader(value)  # raises for a line such as `Strength twelve-ish`
        bad_score = text[:3] in self.scores and text[3:4] == " "
        return self._read_remainder(text) if bad_score or re.search(self.reach_mark, text) else []

    def _read_labelled(self, label: str, text: str) -> list[Fact]:
        return self._read_run(f"{label}: {text}") or self.figures[label](text)

    def _read_run(self, text: str) -> list[Fact]:
        """Reads a line that starts with a run of figures. Any other line gives no facts."""
        facts, rest = read_pairs(text, self.read_pair)
        if not facts or (rest and all(fact.evidence == "loose" for fact in facts)):
            return []
        return facts + (self._read_remainder(rest) or leftover_note("", [rest]))

    def _read_remainder(self, text: str) -> list[Fact]:
        """Reads what follows a run of figures: a field, an attack, or a bad figure, which raises."""
        label, _, value = text.partition(":")
        if value and (reader := self.readers.get(fold(label))) and fold(label) not in self.figures:
            return reader(value.strip())
        word, _, value = text.partition(" ")
        if (word.isupper() or word.endswith(":")) and (reader := self.figures.get(fold(word.rstrip(":")))):
            return reader(value.split(",")[0])
        return self.attacks(text) if could_be_an_attack(text) else []
