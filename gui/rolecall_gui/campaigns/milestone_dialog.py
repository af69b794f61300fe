"""The dialog that ends a mission or starts a day."""

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import AnyGame, Milestone
from rolecall.library import milestones
from rolecall.structs import replace
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.rolls.roll_log import RollLog, result_lines
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class MilestoneDialog(Form):
    """Lists a milestone's changes, and makes them. Any rolls that come first are shown afterwards."""

    keeps_draft = False

    def __init__(
        self, parent: QWidget, workspace: Workspace, campaign_id: str, game: AnyGame, milestone: Milestone
    ) -> None:
        self._window, self._step = parent, (workspace.library, campaign_id, game, milestone)
        self._done = False
        changes, verb = ChangesView(), tr(milestone.verb)
        changes.show_changes(milestones.preview(*self._step))
        self.roller = Roller(workspace.dice)
        card = Card(tr("What changes on the roster"), changes)
        super().__init__(parent, verb, verb, lambda: self.roller.run(self._advance), (card, 1), self.roller)
        self.buttons.insertWidget(0, self.roller.switch)
        self.roller.switch.setVisible(milestones.owes_rolls(*self._step))

    def accept(self) -> None:
        if self._done:  # and not still waiting for real dice
            self._done = False
            super().accept()

    def _advance(self, dice: Dice) -> None:
        rolled = milestones.advance(*self._step, dice)
        self._done = True
        self.accept()
        if rolled:
            log, shown = RollLog(tr("Rolls")), Dialog(self._window, self.windowTitle())
            log.add(*(result_lines(replace(each, title=f"{name}: {each.title}")) for name, each in rolled))
            close = button(tr("Close"), shown.accept, "primary")
            heading = label(tr("Rolled first"), "subtitle")
            shown.setLayout(column(heading, (Card("", log), 1), row(None, close), margin=18, gap=12))
            close.setDefault(True)
            resize_for_text(shown, 480, 380)
            shown.open()
