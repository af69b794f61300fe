"""Runs a rule with the app's dice, or asks for the faces of real ones."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rolecall.dice.sources import Dice, FacesNeeded, GivenDice, RandomDice
from rolecall.dice.tree import DiceError
from rolecall.gamekit.score_rolls import Source
from rolecall_gui.widgets.controls import Field, button, check, label, show_text
from rolecall_gui.widgets.drafts import left_out_of_drafts
from rolecall_gui.widgets.fitting import FoldingRow
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tooltip, tr

Job = Callable[[Dice], object]


class AppDice:
    """The app's own dice. Tests put scripted ones in it."""

    def __init__(self) -> None:
        self.source: Dice = RandomDice()

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return self.source.roll(count, sides, why)


class Roller(Card):
    """A prompt that shows only while it waits for faces. Place `switch` somewhere too.

    A job is run again from its start after each answer, so it must roll before it changes anything.
    """

    def __init__(self, cup: Dice) -> None:
        super().__init__("", look="callout")
        self.cup = cup
        self.switch = left_out_of_drafts(check(tr("Real dice"), self._roll_the_rest))
        self.switch.setToolTip(tooltip(tr("Roll at the table, and type in the faces.")))
        self._job: Job | None = None
        self._faces: list[int] = []
        self._rolled_by_app = 0  # how many of those faces
        self._came_from: QWidget | None = None
        self._needed: FacesNeeded | None = None
        self.question, self.problem = label(wrap=True), label(look="error", wrap=True)
        self.field = left_out_of_drafts(Field(tr("Faces rolled")))
        self.field.take_enter(self._answer)
        self.field.setMinimumWidth(scaled(70))
        typing = row((self.field, 1), button(tr("Enter"), self._answer))
        instead = FoldingRow(
            button(tr("Roll it for me"), self._roll_instead),
            button(
                tr("Roll the rest"), self._roll_the_rest, hint=tr("Roll all that this action still needs")
            ),
        )
        cancel = button("", self.cancel, "link", "close", tr("Cancel the roll"))
        fill(self.body, row((self.question, 1), cancel), FoldingRow((typing, 1), instead), self.problem)
        self.hide()

    def twin(self) -> "Roller":
        """Returns a roller for another window, with the same dice and the same choice of real dice."""
        made = Roller(self.cup)
        made.switch.setChecked(self.switch.isChecked())
        return made

    def run(self, job: Job) -> None:
        self.cancel()
        if self.switch.isChecked():
            self._job, self._faces, self._rolled_by_app = job, [], 0
            self._resume(())
        else:
            with reporting(self):
                job(self.cup)

    def source_of(self, dice: Dice) -> Source:
        """Returns whose dice these are, which a job has been given."""
        if dice is self.cup or self._rolled_by_app == len(self._faces):
            return "app"
        return "mixed" if self._rolled_by_app else "real"

    def cancel(self) -> None:
        if self._job:
            self._job = self._needed = None
            self.hide()
            if self._came_from and isValid(self._came_from):
                self._came_from.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def _answer(self) -> None:
        try:
            faces = self._needed.read(self.field.text()) if self._needed else ()
        except DiceError as error:
            show_text(self.problem, str(error))
        else:
            self._resume(faces)

    def _roll_instead(self) -> None:
        if needed := self._needed:
            self._rolled_by_app += needed.count
            self._resume(self.cup.roll(needed.count, needed.sides, needed.why))

    def _roll_the_rest(self) -> None:
        while self._needed:
            self._roll_instead()

    def _resume(self, faces: tuple[int, ...]) -> None:
        if not (job := self._job):
            return
        self._faces += faces
        self.cancel()
        with reporting(self):
            try:
                job(GivenDice(self._faces))
            except FacesNeeded as needed:
                self._ask(job, needed)

    def _ask(self, job: Job, needed: FacesNeeded) -> None:
        self._job, self._needed = job, needed
        dice = f"{needed.count if needed.count > 1 else ''}d{needed.sides}"
        self.question.setText(tr("{why}: roll {dice}").format(why=needed.why, dice=dice))
        self.field.setPlaceholderText(
            tr("The faces, with spaces between") if needed.count > 1 else tr("Face")
        )
        self.field.clear()
        self.problem.hide()
        self._came_from = self.window().focusWidget()
        self.show()
        self.field.setFocus()
