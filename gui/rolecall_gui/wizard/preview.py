"""A read-only preview of a sheet, for the wizard and the Import dialog."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from rolecall.model import Section
from rolecall_gui import theme
from rolecall_gui.widgets.text import tr


class SheetPreview(QTextBrowser):
    """Shows a sheet's sections, and highlights the lines that the latest choice changed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The sheet so far"))
        self.setTabChangesFocus(True)
        self._lines: set[tuple[str, str]] = set()
        self._changed: set[tuple[str, str]] = set()

    def show_sheet(self, name: str, sections: Sequence[Section], highlight: bool = True) -> None:
        colors, scrolled = theme.colors(), self.verticalScrollBar().value()
        if highlight and (lines := {line for section in sections for line in section.lines}) != self._lines:
            known = {label for label, _ in self._lines}
            self._changed, self._lines = {line for line in lines - self._lines if line[0] in known}, lines
        self.document().setDefaultStyleSheet(
            f"""h4 {{ color: {colors.accent}; margin: 8px 0 1px 0 }} .muted {{ color: {colors.muted} }}
            .changed {{ background: {colors.warm} }}"""
        )
        body = "".join(self._section(section) for section in sections if section.lines)
        empty = "<p class=muted>" + tr("The sheet grows here as you choose.") + "</p>"
        title = escape(name or tr("Someone new"))
        self.setHtml(f"<h2>{title}</h2>{body or empty}")
        self.verticalScrollBar().setValue(scrolled)

    def _section(self, section: Section) -> str:
        if len(section.lines) > 3 and all(len(label) <= 3 for label, _ in section.lines):
            # Scores go three across, with only their final value.
            cells = [
                f"<td{self._mark(line)}>{escape(line[0])} <b>{escape(line[1].partition(',')[0])}</b></td>"
                for line in section.lines
            ]
            rows = ["".join(cells[start : start + 3]) for start in range(0, len(cells), 3)]
        else:
            rows = [self._row(*line) for line in section.lines]
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return (
            f"<h4>{escape(section.title)}</h4><table width=100% cellspacing=0 cellpadding=0>{table}</table>"
        )

    def _row(self, label: str, value: str) -> str:
        mark = self._mark((label, value))
        if not value:
            return f"<td colspan=2>{escape(label)}</td>"
        if len(value) < 10 or len(label) + len(value) < 28:
            return f"<td{mark}>{escape(label)}</td><td{mark} align=right><b>{escape(value)}</b></td>"
        return f"<td{mark} colspan=2>{escape(label)}: <span class=muted>{escape(value)}</span></td>"

    def _mark(self, line: tuple[str, str]) -> str:
        return " class=changed" if line in self._changed else ""
