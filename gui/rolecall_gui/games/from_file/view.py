"""The editor for a sheet of a game that is a file, and the dialog in which it gains a level."""

from functools import partial

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice, RandomDice
from rolecall.errors import RuleError
from rolecall.games.from_file.building import StepAnswer, Steps
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.levels import FileLevels
from rolecall.games.from_file.sheet import Sheet
from rolecall_gui.games.from_file.picking import StepPicker, entry_figures
from rolecall_gui.games.sheet.roll_dialog import RollDialog
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, holder
from rolecall_gui.widgets.text import tr


class FileSheetView(SheetView[Sheet, Content]):
    game: FileGame

    def entry_figures(self, entry: object) -> str:
        return entry_figures(entry)

    def start_level_up(self) -> None:
        if not isinstance(levels := self.game.levels, FileLevels):
            return super().start_level_up()
        if reason := levels.forbidden(self.sheet):
            raise RuleError(reason)
        return LevelDialog(self, levels).open()


class LevelDialog(RollDialog):
    """Asks for each step's picks, and then rolls."""

    def __init__(self, view: FileSheetView, levels: FileLevels) -> None:
        self._combat, self._levels = view.game.combat(view.rules), levels
        self._steps, self._start = Steps(self._combat, levels.rules.steps), levels.begun(view.sheet)
        self._answers = [StepAnswer() for _ in levels.rules.steps]
        self.pickers = {
            place: StepPicker(self._steps, step, partial(self._answered, place))
            for place, step in enumerate(levels.rules.steps)
            if step.picks_from or step.raises
        }
        self._counts = {place: label(wrap=True) for place in self.pickers}
        self._parts = {
            place: holder(column(self._counts[place], (e, 1))) for place, e in self.pickers.items()
        }
        super().__init__(view, levels.rules.label, levels.rules.text, self._gain, *self._parts.values())
        for each in self._parts.values():
            each.setMinimumHeight(340 if len(self._parts) == 1 else 150)
        resize_for_text(self, 640, 660 if self.pickers else 420)
        self._show()
        if self.pickers:
            next(iter(self.pickers.values())).setFocus()

    def draft(self) -> list[StepAnswer]:
        return list(self._answers)

    def show_draft(self, draft: list[StepAnswer]) -> None:
        self._answers = list(draft)
        self._show()

    def _answered(self, place: int, answer: StepAnswer) -> None:
        self._answers[place] = answer
        self._show()

    def _show(self) -> None:
        everything = range(len(self._answers))  # rolled only to see what the later steps would offer
        progress = self._steps.replayed(self._start, self._answers, RandomDice(0), everything)[1]
        for place, picker in self.pickers.items():
            step, stands = self._steps.steps[place], progress[place]
            picker.show_progress(stands)
            chosen = tr("{} of {} chosen.").format(len(stands.answer.taken), stands.wanted)
            self._counts[place].setText(f"{step.text or f'{step.title}.'} {chosen}")
            self._parts[place].setVisible(stands.wanted > 0)

    def _gain(self, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return self._levels.gain(self._combat, sheet, self._answers, dice)
