"""The text that is being imported, with a mark beside each line for what the reader made of it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from rolecall.exchange.reading.readings import Reading
from rolecall_gui.widgets.numbered_text import DOUBTED, REFUSED, USED, NumberedText
from rolecall_gui.widgets.text import tr


class SourceView(NumberedText):
    """An editor that tints and marks the lines that were used, doubted or refused, and rules off characters.

    `lines_moved` gives a line number and a count, when an edit adds or removes that many lines after it.
    """

    lines_moved = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(tr("Sheets to import"), tr("Paste or type sheets here, one or several."))
        self._line_count = 1
        self.document().contentsChange.connect(self._contents_changed)

    def show_readings(self, readings: Sequence[Reading]) -> None:
        self.marks = {line: USED for each in readings for line in each.used}
        self.marks |= {doubt.line: DOUBTED for each in readings for doubt in each.doubts}
        refused = (each for each in readings if each.problem)
        self.marks |= {line: REFUSED for each in refused for line in range(each.first, each.last + 1)}
        self.starts = {each.first for each in readings[1:]}
        self.viewport().update()

    def select(self, reading: Reading | None, scroll: bool) -> None:
        """Marks a character's lines in the margin and, with `scroll`, goes to their first doubt."""
        self.selected = range(reading.first, reading.last + 1) if reading else range(0)
        if reading and scroll and self.line not in self.selected:
            self.go_to(reading.doubts[0].line if reading.doubts else reading.first)
        self.update_margin()

    def _contents_changed(self, position: int) -> None:
        change, self._line_count = self.blockCount() - self._line_count, self.blockCount()
        if change:
            block = self.document().findBlock(position)
            self.lines_moved.emit(block.blockNumber() + (position > block.position()), change)
