"""The dice tray: type a roll, or click one on a sheet."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from rolecall.dice.notation import DiceError, DiceTerm, parse
from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.exchange.forum_text import forum_of
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall_gui.widgets.controls import Field, button, label, restyle, show_text
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.rolls.odds_chart import OddsChart
from rolecall_gui.widgets.rolls.roll_log import RollLog, result_lines
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr

_WIDTH_BESIDE = 226
_NO_LIMIT = 16_777_215  # Qt's QWIDGETSIZE_MAX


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


class DiceTray(QFrame):
    """Rolls typed dice expressions, charts their odds, and logs rolls made here or on a sheet.

    Under a pane, it folds to one line while its log is empty. Beside a sheet, it is a tall, narrow column.
    `refolded` fires when its greatest height has changed.
    """

    refolded = Signal()

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.roller = Roller(dice)
        self.history = RollLog(tr("Rolls"), tr("Click a roll, or type one below."))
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
        self._tools = (
            button(tr("Copy…"), self._copy, "link", hint=tr("Copy any of these rolls for a forum")),
            button(tr("Clear"), self._clear, "link"),
        )
        top = row(label(tr("Dice tray"), "heading"), None, *self._tools)
        self._log = holder(column(top, (self.history, 1), gap=4))
        typing = row((self.field, 1), button(tr("Roll"), self._roll_typed, icon="dice"))
        self._entry = row((typing, 1), self.roller.switch)
        self.setLayout(
            column(
                (self._log, 1),
                self.roller,
                self.problem,
                row(self.chart, None),
                self._entry,
                margin=10,
                gap=4,
            )
        )
        self._beside = self._put_away = False
        self._fold_or_unfold()

    def stand_beside(self, beside: bool) -> None:
        """Shapes the tray to stand beside a sheet, or else to lie under a pane."""
        self._beside = beside
        restyle(self, "rail" if beside else "")
        direction = QBoxLayout.Direction.TopToBottom if beside else QBoxLayout.Direction.LeftToRight
        for each in (self._entry, self.roller.answers):
            each.setDirection(direction)
        self._fold_or_unfold()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a question, a problem or the odds came or went
            self._fold_or_unfold()
        return super().event(event)

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Follows a campaign's choice of forum, and of whether odds are shown."""
        self.show_odds(campaign is None or odds_shown(campaign))
        self.forum = forum_of(campaign) if campaign else "text"

    @property
    def folded(self) -> bool:
        return not self._beside and (self._put_away or not self._results)

    def put_away(self, away: bool) -> None:
        """Folds the tray until the next roll, to give a page its height, or shows its rolls again."""
        self._put_away = away
        self._fold_or_unfold()

    def _fold_or_unfold(self) -> None:
        self._log.setVisible(not self.folded)
        for tool in self._tools:
            tool.setVisible(bool(self._results))
        tallest = max(self.heightForWidth(self.width()), self.minimumSizeHint().height())
        widest = max(scaled(_WIDTH_BESIDE), self.minimumSizeHint().width())
        self.setMinimumWidth(widest if self._beside else 0)
        self.setMaximumWidth(widest if self._beside else _NO_LIMIT)
        if (height := tallest if self.folded else _NO_LIMIT) != self.maximumHeight():
            self.setMaximumHeight(height)
            self.refolded.emit()

    def add(self, result: Result, who: str = "") -> None:
        """Adds a result to the log, under the name `who` if one is given."""
        self._results.append(replace(result, title=f"{who}: {result.title}") if who else result)
        self.put_away(False)
        self.history.add(result_lines(self._results[-1]))

    def show_odds(self, shown: bool) -> None:
        """Turns the odds chart on or off."""
        if shown != self._odds_shown:
            self._odds_shown = shown
            self._draw_odds()

    def _draw_odds(self) -> None:
        self.chart.show_expression(self.field.text() if self._odds_shown else "")

    def _copy(self) -> None:
        from rolecall_gui.posts.copy_rolls import CopyRollsDialog

        CopyRollsDialog(self, self._results, self.history.selected_entries(), self.forum).open()

    def _clear(self) -> None:
        self._results.clear()
        self.history.keep(0)
        self.field.setFocus()  # since the button that had it may fold away
        self._fold_or_unfold()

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
