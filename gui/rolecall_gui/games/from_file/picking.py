"""The control for a step's picks or raises, in the wizard and when gaining a level."""

from collections.abc import Callable

from rolecall.errors import RuleError
from rolecall.games.from_file.building import StepAnswer, StepProgress, Steps
from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.rules.belongings import thing_words
from rolecall.games.from_file.rules.rulebook import BuildStep
from rolecall.structs import replace
from rolecall.text import clauses
from rolecall_gui.games.common.wizard_pages import EquipmentPicker
from rolecall_gui.widgets.text import tr


def entry_figures(entry: object) -> str:
    return clauses(*thing_words(entry)) if isinstance(entry, Thing) else ""


class StepPicker(EquipmentPicker):
    """Shows what a step offers beside what has been taken. `answered` gets the step's new answer."""

    def __init__(self, steps: Steps, step: BuildStep, answered: Callable[[StepAnswer], object]) -> None:
        self._steps, self._step, self._answered = steps, step, answered
        own = steps.own_list(step)
        super().__init__(
            (), self._describe, self.take, self._put_back, tr("Chosen"), own.own_entry if own else None
        )

    def show_progress(self, progress: StepProgress) -> None:
        self._progress = progress
        self.catalogue.offer(self._steps.offered(self._step, progress.before))
        self.show_taken(progress.answer.taken)

    def _describe(self, entry: Thing) -> str:
        return self._steps.standing(self._step, self._progress.before, entry) or entry_figures(entry)

    def take(self, entry: Thing) -> None:
        """One too many takes the place of the earliest."""
        progress, own = self._progress, self._steps.own_list(self._step)
        entry = (
            replace(entry, listed_in=own.label)
            if own and not entry.listed_in and not self._step.raises
            else entry
        )
        taken = [*progress.answer.taken, entry][-max(1, progress.wanted) :]
        if taken.count(entry) > self._steps.room_for(self._step, progress.before, entry):
            raise RuleError(tr("{} can't be taken again here.").format(entry.name))
        self._answered(StepAnswer().taking(taken))

    def _put_back(self, place: int) -> None:
        self._answered(
            StepAnswer().taking(e for at, e in enumerate(self._progress.answer.taken) if at != place)
        )
