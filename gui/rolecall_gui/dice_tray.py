"""The dice tray: type a roll, or click one on a sheet."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolecall.dice.notation import DiceError, DiceTerm, parse
from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.structs import replace
from rolecall_gui.posts.copy_rolls import CopyRollsDialog
from rolecall_gui.widgets.controls import Field, button, label, show_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.odds_chart import OddsChart
from rolecall_gui.widgets.roll_log import RollLog, result_lines
from rolecall_gui.widgets.roller import Roller
from rolecall_gui.widgets.text import tr


class _RollField(Field):
    """The field that a roll is typed in. Up and Down recall earlier rolls."""

    def __init__(self) -> None:
        super().__init__(tr("Dice to roll"), tr("3d6 + 2,  4d6kh3,  d% # a comment"))
        self._typed: list[str] = []
        self._recalled = 0

    def remember(self) -> None:
        """Adds the current text to the rolls that Up and Down recall."""
        self._typed = [self.text(), *(text for text in self._typed if text != self.text())]
        self._recalled = 0
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._typed and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if self.text() == self._typed[self._recalled]:
                self._recalled += 1 if event.key() == Qt.Key.Key_Up else -1
            self._recalled = min(max(self._recalled, 0), len(self._typed) - 1)
            self.setText(self._typed[self._recalled])
        else:
            super().keyPressEvent(event)


class DiceTray(QWidget):
    """Rolls typed dice expressions, charts their odds, and logs rolls made here or on a sheet."""

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.roller = Roller(dice)
        self.history = RollLog(tr("Rolls"), tr("Rolls land here. Type one below, or click one on a sheet."))
        self.history.setMinimumHeight(40)
        self._results: list[Result] = []
        self.forum = "text"  # the current campaign's
        self.field = _RollField()
        self.problem = label(look="error", wrap=True)
        self.problem.hide()
        self.field.returnPressed.connect(self._roll_typed)
        self.field.textEdited.connect(self.problem.hide)
        self.chart, self._odds_shown = OddsChart(), True
        self.field.textChanged.connect(self._draw_odds)
        top = row(
            label(tr("Dice tray"), "heading"),
            None,
            self.roller.switch,
            button(tr("Copy…"), self._copy, "link", hint=tr("Copy any of these rolls for a forum")),
            button(tr("Clear"), self._clear, "link"),
        )
        entry = row((self.field, 1), self.chart, button(tr("Roll"), self._roll_typed, icon="dice"))
        self.setLayout(column(top, (self.history, 1), self.roller, self.problem, entry, margin=10, gap=4))

    def add(self, result: Result, who: str = "") -> None:
        """Adds a result to the log, under the name `who` if one is given."""
        self._results.append(replace(result, title=f"{who}: {result.title}") if who else result)
        self.history.add(result_lines(self._results[-1]))

    def show_odds(self, shown: bool) -> None:
        """Turns the odds chart on or off."""
        if shown != self._odds_shown:
            self._odds_shown = shown
            self._draw_odds()

    def _draw_odds(self) -> None:
        self.chart.show_expression(self.field.text() if self._odds_shown else "")

    def _copy(self) -> None:
        if self._results:
            CopyRollsDialog(self, self._results, self.history.selected_entries(), self.forum).open()
        else:
            notify(self, tr("Nothing has been rolled yet."))

    def _clear(self) -> None:
        self._results.clear()
        self.history.keep(0)

    def _roll_typed(self) -> None:
        text = self.field.text()
        try:
            expression = parse(text)
        except DiceError as error:
            show_text(self.problem, str(error))
            return
        self.field.remember()
        title = f"{expression.comment}: {expression.text}" if expression.comment else expression.text
        plain = isinstance(expression.root, DiceTerm) and expression.dice <= 40

        def job(dice: Dice) -> None:
            rolled = roll(text, dice)
            self.add(Result(title, (replace(rolled, working="") if plain else rolled,)))

        self.roller.run(job)
