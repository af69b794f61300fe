"""The base class of the dialogs that act on several party members at once."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import AnyGame
from rolecall.games.registry import GAMES
from rolecall.library.party import Report
from rolecall.model import Character
from rolecall_gui.widgets.controls import Choice, button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import Card, Item, column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.roll_log import RollLog, roll_lines, sentence
from rolecall_gui.widgets.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def games_of(group: Sequence[Character]) -> list[AnyGame]:
    """Returns the games for which anyone in the group has a sheet."""
    return [game for game in GAMES.values() if any(game.id in each.sheets for each in group)]


class PartyDialog(Dialog):
    """Applies one action to a group of characters, and then stays open to report what it did.

    A subclass calls `build` with its controls, and implements `apply`.
    """

    rolls = False  # if true, the action may roll dice, and can apply to every game at once

    def __init__(self, parent: QWidget, workspace: Workspace, group: Sequence[Character]) -> None:
        super().__init__(parent, "")
        self.library, self.group, self.ids = workspace.library, group, [each.id for each in group]
        self.roller, self.lead = Roller(workspace.dice), label(look="muted", wrap=True)
        self.game = Choice(tr("Game"))
        self.game.changed.connect(self.refresh)
        self.report = RollLog(tr("What was done"))

    def build(self, games: Sequence[AnyGame], title: str, verb: str, *controls: Item) -> None:
        """Lays out the dialog, with a choice of `games`, the `controls`, and a button labelled `verb`."""
        self.setWindowTitle(title)
        choices = {(game,): game.title for game in games}
        self.game.offer({tuple(games): tr("Every game")} | choices if self.rolls else choices)
        self._form = holder(column(self.game, *controls, self.lead))
        self._done = Card("", self.report)
        self._go = button(verb, self._confirmed, "primary")
        self._close = button(tr("Cancel"), self.close)
        bottom = row(self.roller.switch, None, self._close, self._go)
        top = label(title, "subtitle", wrap=True)
        self.setLayout(column(top, self._form, (self._done, 1), self.roller, bottom, margin=18, gap=12))
        self.game.setVisible(len(games) > 1)
        self.roller.switch.setVisible(self.rolls)
        self._done.hide()
        self._go.setDefault(True)
        self.setMinimumWidth(scaled(440))
        self.refresh()

    @property
    def games(self) -> Sequence[AnyGame]:
        """The games that the user has chosen to act on."""
        chosen: Sequence[AnyGame] = self.game.value
        return chosen

    def refresh(self) -> None:
        """Updates the controls for the chosen game. Subclasses override it."""

    def apply(self, dice: Dice) -> list[Report]:
        """Changes the characters in the library, and returns the reports to show."""
        raise NotImplementedError

    def _confirmed(self) -> None:
        self._go.setFocus()  # commits whatever is still being typed
        self.roller.run(self._job)

    def _job(self, dice: Dice) -> None:
        for each in self.apply(dice):
            name = f"{each.name} · {each.game}" if len(self.games) > 1 else each.name
            rolls = [line for roll in each.rolls for line in roll_lines(roll)]
            self.report.add([sentence(name, "strong"), *rolls, *map(sentence, each.lines)])
        for spent in (self._form, self._go, self.roller.switch):
            spent.hide()
        self._go.setEnabled(False)
        self._done.show()
        self._close.setText(tr("Close"))
        self._close.setAccessibleName(tr("Close"))
        self._close.setDefault(True)
        self._close.setFocus()
        self.resize(self.width(), scaled(460))
