"""The dice tray: type a roll, or click one on a sheet."""

from collections.abc import Callable
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.dice.tables import roll_in_text
from rolecall.dice.tree import DiceError, DiceTerm
from rolecall.exchange.forum_text import forum_of
from rolecall.journal.secrets import unmarked, without_secrets
from rolecall.library.kept_rolls import KeptRoll
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall_gui.widgets.controls import CommandField, action_button, button, label, restyle, show_text
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.rolls.odds_chart import OddsChart
from rolecall_gui.widgets.rolls.roll_log import RollLog, result_lines, sentence
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_WIDTH_BESIDE = 226
_NO_LIMIT = 16_777_215  # Qt's QWIDGETSIZE_MAX


def _titled(kept: KeptRoll, named: bool) -> Result:
    title = f"{kept.who}: {kept.result.title}" if kept.who and named else kept.result.title
    return replace(kept.result, title=tr("{} (undone)").format(title) if kept.is_undone else title)


def _for_players(result: Result) -> Result:
    """Leaves out the secrets in a table's row, and with them the rolls that they may have called for."""
    public = without_secrets(result.verdict)
    return result if public == result.verdict else replace(result, verdict=public, rolls=result.rolls[:1])


class _RollField(CommandField):
    """The field that a roll is typed in. Up and Down recall earlier rolls."""

    def __init__(self) -> None:
        super().__init__(tr("Dice to roll"), tr("3d6+2, or dex"))
        self._typed: list[str] = []
        self._recalled = 0

    def remember(self) -> None:
        """Adds the current text to the rolls that Up and Down recall."""
        self._typed = [self.text(), *(text for text in self._typed if text != self.text())]
        self._recalled = 0
        self.keep_for_next_time()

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
    There it has only the rolls of the character on show. `call` makes their roll of a name, if they have one.
    `refolded` fires when its greatest height has changed.
    """

    refolded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.roller = workspace, Roller(workspace.dice)
        self.call: Callable[[str], bool] = lambda _: False
        self._character_id = self._campaign_id = ""
        self._opened: list[KeptRoll] = []  # those whose working has been asked for
        workspace.rolls_changed.connect(self._show_rolls)
        self.history = RollLog(tr("Rolls"), tr("Click a roll, or type one below."))
        self.history.setMinimumHeight(40)
        self.history.anchorClicked.connect(lambda link: self._open_working(int(link.path())))
        self._shown: list[KeptRoll] = []
        self._drawn: list[tuple[KeptRoll, bool, bool]] = []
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
        self._step_row = row(gap=4)
        self._steps = holder(self._step_row)
        self._steps.hide()
        self.setLayout(
            column(
                self._steps,
                (self._log, 1),
                self.roller,
                self.problem,
                row(self.chart, None),
                self._entry,
                margin=10,
                gap=4,
            )
        )
        self.is_beside = self._put_away = False
        self._fold_or_unfold()

    def offer_undo(self, *actions: QAction) -> None:
        """Has buttons for Undo and Redo while it stands beside a sheet, where there is no tool bar."""
        for each in actions:
            self._step_row.addWidget(action_button(each))
        self._step_row.addStretch()

    def stand_beside(self, beside: bool) -> None:
        """Shapes the tray to stand beside a sheet, or else to lie under a pane."""
        self.is_beside = beside
        self._steps.setVisible(beside)
        restyle(self, "rail" if beside else "")
        direction = QBoxLayout.Direction.TopToBottom if beside else QBoxLayout.Direction.LeftToRight
        self._entry.setDirection(direction)
        self._show_rolls()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a question, a problem or the odds came or went
            self._fold_or_unfold()
        return super().event(event)

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Follows a campaign's tables, and its choice of forum and of whether odds are shown."""
        self._campaign_id = campaign.id if campaign else ""
        self.show_odds(campaign is None or odds_shown(campaign))
        self.forum = forum_of(campaign) if campaign else "text"

    @property
    def folded(self) -> bool:
        return not self.is_beside and (self._put_away or not self._shown)

    def put_away(self, away: bool) -> None:
        """Folds the tray until the next roll, to give a page its height, or shows its rolls again."""
        self._put_away = away
        self._fold_or_unfold()

    def _fold_or_unfold(self) -> None:
        self._log.setVisible(not self.folded)
        for tool in self._tools:
            tool.setVisible(bool(self._shown))
        tallest = max(self.heightForWidth(self.width()), self.minimumSizeHint().height())
        widest = max(scaled(_WIDTH_BESIDE), self.minimumSizeHint().width())
        self.setMinimumWidth(widest if self.is_beside else 0)
        self.setMaximumWidth(widest if self.is_beside else _NO_LIMIT)
        if (height := tallest if self.folded else _NO_LIMIT) != self.maximumHeight():
            self.setMaximumHeight(height)
            self.refolded.emit()

    def show_character(self, character_id: str) -> None:
        """Has that character's rolls from earlier runs too, and keeps typed rolls as theirs."""
        if character_id != self._character_id:
            self._character_id = character_id
            self._show_rolls()

    def add(self, result: Result, who: str = "", store: Callable[[], object] = lambda: None) -> None:
        """Adds a result to the log, under the name `who` if one is given.

        It first calls `store`, so that the result is marked if the step which that makes is undone.
        """
        library, owner = self._workspace.library, self._character_id
        before = library.latest_step
        store()
        step = "" if library.latest_step == before else library.latest_step
        self._put_away = False
        self._workspace.rolls.recent.append(KeptRoll(result, owner, who, step))
        self._workspace.keep_rolls()

    def roll_notation(self, notation: str) -> None:
        """Rolls dice that were clicked in a page."""
        self.roller.run(lambda dice: self.add(Result(notation, (roll_in_text(notation, dice),))))

    def _show_rolls(self) -> None:
        """Draws again from the first roll that differs."""
        rolls, owner = self._workspace.rolls, self._character_id
        self._shown = [each for each in rolls.earlier if each.character_id == owner]
        self._shown += (each for each in rolls.recent if not self.is_beside or each.character_id == owner)
        drawn, self._drawn = self._drawn, [(each, each.is_undone, self.is_beside) for each in self._shown]
        if drawn != self._drawn:
            same = len(list(takewhile(bool, map(eq, drawn, self._drawn))))
            self.history.keep(same)
            self.history.add(*map(self._lines, range(same, len(self._shown))))
        self._fold_or_unfold()

    def _lines(self, place: int) -> list[str]:
        kept = self._shown[place]
        result = replace(_titled(kept, named=not self.is_beside), verdict=unmarked(kept.result.verdict))
        if kept.is_undone:
            return [sentence(result.title, "aside") + " " + sentence(result.verdict, "undone")]
        return result_lines(result, "" if kept in self._opened else f"working:{place}")

    def _open_working(self, place: int) -> None:
        self._opened.append(self._shown[place])
        self.history.rewrite(place, self._lines(place))

    def show_odds(self, shown: bool) -> None:
        """Turns the odds chart on or off."""
        if shown != self._odds_shown:
            self._odds_shown = shown
            self._draw_odds()

    def _draw_odds(self) -> None:
        self.chart.show_expression(self.field.text() if self._odds_shown else "")

    def _copy(self) -> None:
        from rolecall_gui.posts.copy_rolls import CopyRollsDialog

        results = [_for_players(_titled(each, named=True)) for each in self._shown]
        CopyRollsDialog(self, results, self.history.selected_entries(), self.forum).open()

    def _clear(self) -> None:
        self.field.setFocus()  # since the button that had it may fold away
        self._workspace.rolls.forget(self._shown)
        self._workspace.keep_rolls()

    def _roll_on_table(self, name: str) -> bool:
        from rolecall_gui.table_dialog import TableFinder

        return TableFinder(self, self._workspace, self._campaign_id).roll(name)

    def _roll_typed(self) -> None:
        text = self.field.text()
        try:
            expression = parse(text)
        except DiceError as error:
            if self.call(text) or self._roll_on_table(text):
                self.field.remember()
            else:
                show_text(self.problem, str(error))
            return
        self.field.remember()
        title = f"{expression.comment}: {expression.text}" if expression.comment else expression.text
        plain = isinstance(expression.root, DiceTerm) and expression.dice <= 40

        def job(dice: Dice) -> None:
            rolled = roll(text, dice)
            self.add(Result(title, (replace(rolled, working="") if plain else rolled,)))

        self.roller.run(job)
