"""What an operation is about to change, character by character."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from rolecall_gui.widgets.text import tr


class ChangesView(QTextBrowser):
    """A read-only list of changes, grouped under headings."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Changes to the roster"))
        self.setTabChangesFocus(True)

    def show_changes(self, changes: Sequence[tuple[str, Sequence[str]]]) -> None:
        """Shows each heading, such as a character's name, with its lines under it."""
        html = "".join(
            f"<p><b>{escape(name)}</b><br>{'<br>'.join(map(escape, lines))}</p>" for name, lines in changes
        )
        empty = tr("Nothing on the roster changes.")
        self.setHtml(html or f"<p>{empty}</p>")
