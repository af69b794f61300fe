"""The sheet as it grows beside the wizard."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from rolecall.model import Section
from rolecall_gui import theme
from rolecall_gui.widgets.text import tr


def _line(label: str, value: str) -> str:
    if len(value) < 10 or len(label) + len(value) < 30:
        return f"<tr><td>{escape(label)}</td><td align=right><nobr><b>{escape(value)}</b></nobr></td></tr>"
    return f"<tr><td colspan=2>{escape(label)}<br><span class=muted>{escape(value)}</span></td></tr>"


class Preview(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The sheet so far"))
        self.setTabChangesFocus(True)

    def show_sheet(self, name: str, sections: Sequence[Section]) -> None:
        colors, scrolled = theme.colors(), self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(
            f".muted {{ color: {colors.muted} }} h4 {{ color: {colors.accent}; margin: 10px 0 2px 0 }}"
        )
        body = "".join(
            f"<h4>{escape(section.title)}</h4><table width=100% cellspacing=0 cellpadding=1>"
            f"{''.join(_line(*line) for line in section.lines)}</table>"
            for section in sections
            if section.lines
        )
        empty = f"<p class=muted>{tr('The sheet grows here as you choose.')}</p>"
        self.setHtml(f"<h2>{escape(name or tr('Someone new'))}</h2>{body or empty}")
        self.verticalScrollBar().setValue(scrolled)
