"""A live sheet of a random character, for trying a game out while it is written. Nothing here is stored."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice, RandomDice
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.sheet import Sheet
from rolecall.model import Character
from rolecall.packs.rules import Rules
from rolecall.packs.shipped import random_name
from rolecall_gui.games.registry import sheet_view
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.sheet.play.view import PlayView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.layout import Card, Scroller, clear, column, fill, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.rolls.roll_log import RollLog, result_lines
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class TrialSheet(QWidget):
    """Its character stays the same one, as far as the text allows, until another is asked for."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._seed = 1
        self._game: FileGame | None = None
        self.roller, self.rolls = (
            Roller(workspace.dice),
            RollLog(tr("Rolls"), tr("Rolls from the sheet show here.")),
        )
        self.rolls.setFixedHeight(scaled(84))
        self.name = label(look="subtitle")
        self.another = button(tr("Another"), self._another, icon="dice", hint=tr("Roll another character"))
        self.edit_switch = button(tr("Edit"), self._show, "chip", "pencil", tr("Show all of the sheet"))
        self.edit_switch.setCheckable(True)
        self._views = column()
        self._scroller = Scroller(holder(self._views))
        top = row(self.name, None, self.edit_switch, self.another)
        self.setLayout(column(top, (self._scroller, 1), self.roller, Card("", self.rolls)))

    def show_game(self, game: FileGame) -> None:
        self._game, self._rules = game, Rules(game.shipped)
        self.roller.cancel()
        clear(self._views)
        host = SheetHost[Any](self._edit_sheet, self._play, self.roller, self.name.text)
        self.playing = PlayView(None, host, game, self._edit, self._report)
        self.editing = sheet_view(game, host)
        self.playing.progress.level_wanted.connect(self._level_up)
        self._ends = QWidget(), QWidget()  # which take the spare height under each view
        fill(self._views, self.playing, self.editing)
        self._roll_character()

    def _another(self) -> None:
        self._seed += 1
        self._roll_character()

    def _roll_character(self) -> None:
        if game := self._game:
            dice = RandomDice(self._seed)
            name, sheet = random_name(dice, game.shipped), game.tidy(Sheet())
            with reporting(self):
                sheet = game.generate(self._rules, dice)
            self.character = Character(campaign_id="", name=name, sheets={game.id: sheet})
            self._show(fresh=True)

    def _show(self, fresh: bool = False) -> None:
        if game := self._game:
            self.name.setText(self.character.name)
            self.playing.display(self.character, self._rules, fresh)
            self.editing.display(self.character.sheets[game.id], self._rules)
            self.playing.setVisible(not self.edit_switch.isChecked())
            self.editing.setVisible(self.edit_switch.isChecked())
            self._arrange()

    def _arrange(self) -> None:
        for columns, end in zip((self.playing.columns, self.editing.columns()), self._ends, strict=True):
            columns.arrange(self.width() - 14, [end], end)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._game:
            self._arrange()

    def _edit(self, words: str, change: Callable[[Character], Character]) -> None:
        if game := self._game:
            with reporting(self):
                self.character = game.reconcile(self.character, change(self.character))
            self._show()

    def _edit_sheet(self, words: str, change: Callable[[Any], Any]) -> None:
        (game_id,) = self.character.sheets
        self._edit(words, lambda old: old.with_sheet(game_id, change(old.sheets[game_id])))

    def _play(self, rule: Callable[[Any, Dice], tuple[Any, Result]]) -> None:
        def job(dice: Dice) -> None:
            sheet, result = rule(self.playing.sheet, dice)
            self._report(result, partial(self._edit_sheet, result.title, lambda _: sheet))

        self.roller.run(job)

    def _report(self, result: Result, store: Callable[[], object]) -> None:
        self.rolls.add(result_lines(result))
        store()

    def _level_up(self) -> None:
        with reporting(self):
            self.editing.start_level_up()
