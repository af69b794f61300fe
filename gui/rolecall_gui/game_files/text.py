"""The text of a game file, in colour, with its problems listed below it."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QColor, QFont, QFontDatabase, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rolecall.games.from_file.loading.problems import GameProblem
from rolecall_gui import theme
from rolecall_gui.widgets.layout import column
from rolecall_gui.widgets.numbered_text import REFUSED, NumberedText
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tr

_TOKENS = re.compile(
    r"""(?P<header>^\s*\[[^#"]*(?:"[^"]*"[^#"]*)*\]\s*$)|(?P<text>"(?:[^"\\]|\\.)*+"(?!\s*=))|"[^"]*"|(?P<comment>#.*)"""
)


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.colors()
        inks = {"header": colors.accent, "text": colors.good, "comment": colors.muted}
        for token in _TOKENS.finditer(text[:2_000]):
            if token.lastgroup:
                look = QTextCharFormat()
                look.setForeground(QColor(inks[token.lastgroup]))
                look.setFontWeight(QFont.Weight.Bold if token.lastgroup == "header" else QFont.Weight.Normal)
                self.setFormat(token.start(), len(token[0]), look)


class GameText(QWidget):
    """`text` is the editor. Choosing one of `problems` goes to its line."""

    def __init__(self) -> None:
        super().__init__()
        self.text = NumberedText(tr("The game file"))
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self.text.setStyleSheet(f'QPlainTextEdit {{ font-family: "{font.family()}", monospace }}')
        self._colouring = _Colouring(self.text.document())
        self.problems = QListWidget()
        self.problems.setAccessibleName(tr("Problems"))
        self.problems.setWordWrap(True)
        self.problems.setFixedHeight(scaled(96))
        self._found: Sequence[GameProblem] = ()
        for signal in (self.problems.clicked, self.problems.activated):
            signal.connect(self._go_to_problem)
        self.setLayout(column((self.text, 1), self.problems))
        self.setFocusProxy(self.text)

    def replace_text(self, text: str) -> None:
        """Puts another text in the editor, as a step that its Undo takes back."""
        cursor = self.text.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.text.go_to(1)

    def show_problems(self, problems: Sequence[GameProblem], otherwise: str = "") -> None:
        """Lists some problems, or with none says `otherwise`.

        The list keeps its size, so the text stays put.
        """
        self._found = problems
        self.text.marks = {each.line: REFUSED for each in problems}
        self.text.viewport().update()
        self.text.update_margin()
        self.problems.clear()
        for words in [tr("Line {}: {}").format(each.line, each.message) for each in problems] or [otherwise]:
            QListWidgetItem(words, self.problems).setForeground(
                QColor(theme.colors().harm if problems else theme.colors().muted)
            )

    def _go_to_problem(self, index: QModelIndex) -> None:
        if self._found:
            self.text.go_to(self._found[index.row()].line)
            self.text.setFocus()
