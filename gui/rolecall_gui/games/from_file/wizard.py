"""The wizard's pages for a game that is a file: one for each of its steps."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker

from rolecall.dice.sources import Dice
from rolecall.gamekit.score_rolls import ScoreRolls
from rolecall.games.from_file.building import (
    MOST_TRIES,
    StepAnswer,
    StepProgress,
    Steps,
    blank_sheet,
    can_start,
)
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.sheet import Sheet
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.games.common.wizard_pages import ScoreRoller
from rolecall_gui.games.from_file.picking import StepPicker
from rolecall_gui.widgets.controls import DropDown, label
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.rolls.roll_log import RollLog, roll_lines, sentence
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr


class FileBuilder(Builder):
    """Its draft is an answer for each step, and the sheet is those played through from the start."""

    draft: list[StepAnswer]

    def __init__(self, game: FileGame, rules: Rules[Content], roller: Roller) -> None:
        super().__init__(rules, roller)
        self._game, self.steps = game, Steps(game.combat(rules), game.book.creation)
        self._replay([StepAnswer() for _ in self.steps.steps])
        self._pages = [
            (RollsPage if step.rolls else PicksPage if step.picks_from or step.raises else _StepPage)(
                self, place
            )
            for place, step in enumerate(self.steps.steps)
        ]
        self.pages = list(self._pages)

    def _replay(
        self, answers: Sequence[StepAnswer], dice: Dice | None = None, rolling: Container[int] = ()
    ) -> None:
        self._sheet, self.progress = self.steps.replayed(
            blank_sheet(self._game.layout), answers, dice, rolling
        )
        self.draft = [self.progress[at].answer if at in rolling else each for at, each in enumerate(answers)]

    def answer(self, place: int, answer: StepAnswer, dice: Dice | None = None) -> None:
        """Takes a step's answer. With `dice`, it makes any roll that the step still needs."""
        self._replay([*self.draft[:place], answer, *self.draft[place + 1 :]], dice, [place] if dice else [])
        self.changed.emit()

    def roll_everything(self, dice: Dice) -> None:
        with QSignalBlocker(self):
            for _ in range(MOST_TRIES):
                self._replay([StepAnswer() for _ in self._pages])
                for page in self._pages:
                    page.refresh()
                    page.roll_for_me(dice)
                if can_start(self._game.layout, self._sheet):
                    break
        self.changed.emit()

    def saved(self) -> object:
        rollers = [each.scores.draft() for each in self._pages if isinstance(each, RollsPage)]
        return {"answers": to_plain(self.draft), "scores": rollers}

    def restore(self, saved: Any) -> None:
        for page, draft in zip(
            (e for e in self._pages if isinstance(e, RollsPage)), saved["scores"], strict=True
        ):
            page.scores.show_draft(draft)
        self._replay(from_plain(saved["answers"], list[StepAnswer]))

    def sheet(self) -> Sheet:
        record = next(filter(None, (each.record for each in self._pages)), None)
        if record is None or any(each.missing for each in self.progress):
            return self._sheet
        # What a later step adds to a score is still part of creation.
        fields = self.steps.layout.numbers["character"]
        scores = {
            label: replace(roll, total=fields[label].most(self._sheet))
            for label, roll in record.scores.items()
        }
        return replace(self._sheet, score_rolls=replace(record, scores=scores))


class _StepPage(WizardPage):
    """A step that only rolls on tables, or makes other changes. It shows what came of them."""

    record: ScoreRolls | None = None

    def __init__(self, builder: FileBuilder, place: int) -> None:
        super().__init__()
        self.builder, self.place, self.step = builder, place, builder.steps.steps[place]
        self.title, self.lead = self.step.title, self.step.text
        self.log = RollLog(tr("What came of it"), tr("Press Roll for me, and the results show here."))
        self.results = Card("", (self.log, 1))
        self.lay_out()

    def lay_out(self) -> None:
        self.setLayout(column((self.results, 1)))

    @property
    def progress(self) -> StepProgress:
        return self.builder.progress[self.place]

    def applies(self) -> bool:
        return self.progress.applies

    def missing(self) -> list[str]:
        return list(filter(None, [self.progress.missing]))

    def roll_for_me(self, dice: Dice) -> None:
        if self.applies():
            self.builder.answer(
                self.place, self.builder.steps.random_answer(self.step, self.progress.before, dice), dice
            )

    def answered(self, answer: StepAnswer) -> None:
        """Takes what the user has picked or typed, and goes on to any roll that follows from it."""
        self.builder.answer(self.place, answer)
        if self.progress.needs_dice:
            self.builder.roller.run(partial(self.builder.answer, self.place, answer))

    def refresh(self) -> None:
        self.log.keep(0)
        for line in self.progress.lines:
            rolls = (
                replace(each, label=each.label.lstrip(", ")) for each in line.rolls if line.kind != "pick"
            )
            words = [sentence(line.brief or line.text.lstrip(": "), "strong")] if line.text else []
            if entry := [*(text for each in rolls for text in roll_lines(each)), *words]:
                self.log.add(entry)


class RollsPage(_StepPage):
    """Some numbers to roll or type, of which pairs may then change places."""

    def lay_out(self) -> None:
        fields, dice = self.builder.steps.layout.numbers["character"], self.step.rolls
        names = {label: fields[label].title or label for label in dice}
        self.scores = ScoreRoller(names, self._typed, next(iter(dice.values())), dice)
        choices = {"": tr("nothing")} | names
        self.swaps = [
            (DropDown(tr("Swap"), choices), DropDown(tr("Swap with"), choices))
            for _ in range(self.step.swaps)
        ]
        for each in (each for pair in self.swaps for each in pair):
            each.changed.connect(self._swapped)
        rows = (
            row(label(tr("Swap")), first, label(tr("with")), second, None) for first, second in self.swaps
        )
        self.setLayout(column((self.scores, 2), *rows, (self.results, 1)))
        self.results.setVisible(bool(self.step.do))

    @property
    def record(self) -> ScoreRolls | None:  # type: ignore[override]
        """How the numbers were made, if they all had the same dice."""
        record = self.scores.record
        for pair in self.progress.answer.swaps:
            record = record.swapped(*pair)
        return record if len(set(self.step.rolls.values())) == 1 < len(self.step.rolls) else None

    def roll_for_me(self, dice: Dice) -> None:
        if self.applies():
            totals = self.scores.roll(dice, self.builder.roller.source_of(dice))
            self.builder.answer(self.place, StepAnswer(totals, self.progress.answer.swaps), dice)

    def _typed(self, totals: dict[str, int]) -> None:
        self.answered(replace(self.progress.answer, totals=totals))

    def _swapped(self) -> None:
        self.answered(
            replace(self.progress.answer, swaps=tuple((one.value, other.value) for one, other in self.swaps))
        )

    def refresh(self) -> None:
        super().refresh()
        answer = self.progress.answer
        moved = {
            e: tr("becomes {}").format(total)
            for e, total in answer.swapped.items()
            if total != answer.totals[e]
        }
        self.scores.show_scores(answer.totals, moved)
        for controls, labels in zip_longest(self.swaps, answer.swaps, fillvalue=("", "")):
            for control, value in zip(controls, labels, strict=True):
                cast(DropDown, control).show_value(value)


class PicksPage(_StepPage):
    """Things to pick, or numbers and skills to raise."""

    def lay_out(self) -> None:
        self.picker, self.count = (
            StepPicker(self.builder.steps, self.step, self.answered),
            label(look="subtitle"),
        )
        self.setLayout(column(self.count, (self.picker, 3), (self.results, 1)))
        self.setFocusProxy(self.picker)
        self.finder = self.picker.catalogue.search
        self.templates = self.builder.steps.offered(self.step, Sheet()) if self.step.picks_from else ()

    def take(self, entry: Any) -> None:
        assert self.step.picks_from
        self.picker.take(replace(entry, listed_in=self.step.picks_from.label))

    def refresh(self) -> None:
        super().refresh()
        progress = self.progress
        self.picker.show_progress(progress)
        self.count.setText(tr("{} of {} chosen").format(len(progress.answer.taken), progress.wanted))
        self.results.setVisible(len(progress.lines) > len(progress.answer.taken))
