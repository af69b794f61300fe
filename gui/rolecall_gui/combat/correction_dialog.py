"""Corrects a roll, a target or a ruling in an earlier step, and shows what would come out differently."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from rolecall.errors import RolecallError
from rolecall.fight import calls
from rolecall.fight.correction import CORRECTION, Correction, Replay, Replayed, aimed_at
from rolecall.fight.events import Outcome
from rolecall.fight.short_log import paragraphs
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest, Throw
from rolecall.fight.wording import TARGET_ROLL
from rolecall.gamekit.posts.inbox import changes_inbox
from rolecall.structs import replace
from rolecall.text import counted
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.log import paragraph_lines
from rolecall_gui.combat.turn.roll_prompt import roll_titles
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.drafts import told_apart
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, Scroller, clear, column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.rolls.roll_log import RollLog, sentence
from rolecall_gui.widgets.text import tr

_MOST_STEPS_LISTED = 200


def _told(step: Step | None, state: AnyState) -> dict[str, str]:
    """Returns each line of a step's short log, as plain text and as it is drawn."""
    if step is None:
        return {}
    events = tuple(each for each in step.events if getattr(each, "kind", "") != CORRECTION)
    step = replace(step, events=events)
    told = {}
    for each in paragraphs(step, state):
        words = (words for part in (each, *each.items.values()) for words, _ in part.sentences)
        told[" ".join(words)] = "<br>".join(paragraph_lines(each))
    return {words: drawn for words, drawn in told.items() if words}


class CorrectionDialog(Form):
    """Edits the step at `place` in the history, or else the latest. Nothing is stored until it is applied."""

    def __init__(self, parent: QWidget, controller: FightController, place: int | None = None) -> None:
        self._controller, self._record = controller, controller.fight.record
        self._latest = self._record.latest
        listed = [
            (at, each)
            for at, each in enumerate(self._record.history)
            if at and each.step.label and each.step.is_replayable and not changes_inbox(each.step)
        ]
        titles = {
            at: tr("Round {}: {}").format(max(1, each.before.round), each.step.label)
            for number, (at, each) in enumerate(reversed(listed))
            if number < _MOST_STEPS_LISTED or at == place
        }
        if not titles:
            raise RolecallError(tr("There is no step to correct yet."))
        self.step = DropDown(tr("Step to correct"), titles)
        self.step.show_value(place)
        self._first_place = self.step.value
        self.step.changed.connect(self._start)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 1)
        self._layout: object = None  # which controls the grid holds
        self.remove = check(tr("Take this step out altogether"), self._toggle_removed)
        self.problem = label(look="error", wrap=True)
        self.differences = RollLog(tr("What comes out differently"), tr("Nothing yet."))
        self.drop = check("", self._enable)
        self._editors = Scroller(holder(column(self._grid, None)))
        self._rulings: dict[str, Any] = {}  # the control for each result, by its key
        left = column(self.step, (self._editors, 1), self.problem, self.remove)
        right = column((Card(tr("What comes out differently"), self.differences), 1), self.drop)
        body = row((left, 1), (right, 1), gap=14)
        super().__init__(parent, tr("Correct a step"), tr("Apply the correction"), self._apply, (body, 1))
        resize_for_text(self, 900, 540)
        self._start()

    def starting_point(self) -> object:
        return self._first_place, self._latest.step, self._record.state, self._controller.fight.rules

    def draft(self) -> Correction | None:
        """Returns the correction itself, since that holds any dice that its replay has had to roll."""
        return self._correction if self._changed else None

    def show_draft(self, draft: Correction | None) -> None:
        self.step.show_value(draft.place if draft else self._first_place)
        self._start()
        if draft:
            self._correction, self._layout = draft, None
            self.remove.setChecked(draft.removed)
            self._toggle_removed()

    def _start(self) -> None:
        self._correction = Correction(self._record, self.step.value, self._controller.dice)
        self._changed, self._layout = False, None
        self.remove.setChecked(False)
        self.drop.setChecked(False)
        self._editors.setEnabled(True)
        self._replay_now()

    def _edit(self, change: Callable[[], object]) -> None:
        try:
            change()
        except RolecallError as error:
            self.problem.setText(str(error))
            self.confirm.setEnabled(False)
            return
        self._changed = True
        self._replay_now()

    def _toggle_removed(self) -> None:
        self._correction.removed = self.remove.isChecked()
        self._editors.setEnabled(not self.remove.isChecked())
        self._edit(lambda: None)

    def _replay_now(self) -> None:
        self._replay = replay = self._correction.replay()
        first = replay.steps[0]
        self.problem.setText(first.reason)
        if first.new:
            self._show_editors(first.new, replay)
        self._show_differences(replay)
        impossible = sum(bool(each.reason) for each in replay.steps[1:])
        self.drop.setText(tr("Drop what is no longer possible ({})").format(counted(impossible, tr("step"))))
        self.drop.setAccessibleName(tr("Drop what is no longer possible"))
        self.drop.setVisible(bool(impossible))
        self._enable()

    def _enable(self) -> None:
        agreed = self.drop.isHidden() or self.drop.isChecked()
        self.confirm.setEnabled(self._changed and agreed and not self._replay.steps[0].reason)

    def _show_editors(self, step: Step, replay: Replay) -> None:
        """Builds the controls again only when the step needs other ones, so that typing is not cut off."""
        rolls = [(request, throw) for request, throw in replay.rolls if request.key.name != TARGET_ROLL]
        dice = [(request.key, request.dice) for request, _ in rolls]
        layout = aimed_at(step), dice, [(each.key, each.label) for each in step.outcomes]
        if layout != self._layout:
            self._layout = layout
            self._build_editors(step, rolls)
        for each in step.outcomes:
            control = self._rulings[each.key]
            if not (isinstance(control, Number) and control.value() == each.value):
                control.show_value(each.value)

    def _build_editors(self, step: Step, rolls: list[tuple[RollRequest, Throw]]) -> None:
        state, focused = self._correction.original.after, self.focusWidget()
        names = {who: each.name for who, each in state.combatants.items()}
        in_use = focused.accessibleName() if focused and self._editors.isAncestorOf(focused) else None
        typed = focused.text() if isinstance(focused, Field) else ""
        clear(self._grid)
        controls: list[QWidget] = []
        for actor, target in aimed_at(step):
            title = tr("Target of {}").format(names[actor]) if actor else tr("Target")
            controls.append(self._target_choice(title, actor, target, names))
        for title, (request, throw) in zip(
            roll_titles([each for each, _ in rolls], state), rolls, strict=True
        ):
            controls.append(self._roll_field(f"{title}: {request.dice}", request, throw))
        labels, self._rulings = Counter(each.label for each in step.outcomes), {}
        for each in step.outcomes:
            title = f"{each.label} ({names.get(each.target)})" if labels[each.label] > 1 else each.label
            self._rulings[each.key] = self._ruling_control(title, each)
        controls += self._rulings.values()
        for control, name in zip(
            controls, told_apart(each.accessibleName() for each in controls), strict=True
        ):
            control.setAccessibleName(name)
            self._add(name, control)
            if name == in_use:
                control.show()
                control.setFocus()
                if isinstance(control, Field):
                    control.setText(typed)

    def _add(self, title: str, control: QWidget) -> None:
        place = self._grid.count() // 2
        self._grid.addWidget(label(title, wrap=True), place, 0)
        self._grid.addWidget(control, place, 1)

    def _target_choice(self, title: str, actor: int, target: int, names: dict[int, str]) -> DropDown:
        choice = DropDown(title, {who: name for who, name in names.items() if who != actor})
        choice.show_value(target)

        def aim() -> None:
            nonlocal target
            old, target = target, choice.value
            self._edit(lambda: self._correction.set_target(actor, old, target))

        choice.changed.connect(aim)
        return choice

    def _roll_field(self, title: str, request: RollRequest, throw: Throw) -> Field:
        field = Field(title)
        field.setFixedWidth(scaled(150))
        field.setText(calls.as_text(request, throw))

        def read() -> None:
            if not field.value:
                raise RolecallError(tr("Type the roll for {}.").format(request.label))
            self._correction.set_throw(calls.read_one(request, field.value).throw)

        field.textEdited.connect(lambda: self._edit(read))
        return field

    def _ruling_control(self, title: str, outcome: Outcome) -> Any:
        def rule(value: str | int) -> None:
            if step := self._replay.steps[0].new:
                self._edit(lambda: self._correction.set_ruling(step, outcome.key, value))

        name = tr("Ruling: {}").format(title)
        if outcome.choices:
            choice = DropDown(name, outcome.choices)
            choice.changed.connect(lambda: rule(choice.value))
            return choice
        number = Number(name, 0, 9999)
        number.setKeyboardTracking(True)  # so that the difference shows before Enter applies it
        number.changed.connect(rule)
        return number

    def _show_differences(self, replay: Replay) -> None:
        self.differences.keep(0)
        everyone = replace(replay.state, combatants=self._record.state.combatants | replay.state.combatants)
        entries = [lines for each in replay.steps if (lines := _difference(each, everyone))]
        health, now = self._controller.fight.game.health, self._record.state.combatants
        ends = [
            sentence(f"{each.name}: {health(now[who].sheet).text} → {health(each.sheet).text}")
            for who, each in replay.state.combatants.items()
            if who in now and health(now[who].sheet) != health(each.sheet)
        ]
        if entries := [*entries, *([[sentence(tr("In the end"), "verdict"), *ends]] if ends else [])]:
            self.differences.add(*entries)

    def _apply(self) -> None:
        if self._controller.fight.record.latest is not self._latest:
            raise RolecallError(
                tr("The fight has moved on since this opened. Close it and correct the step again.")
            )
        if not self.confirm.isEnabled():
            raise RolecallError(self.problem.text() or tr("Tick the steps that are to be dropped."))
        self._controller.take(self._correction.as_step(self._replay))


def _difference(each: Replayed, state: AnyState) -> list[str]:
    """Returns the lines that show how one step changes, or none if it does not."""
    if each.reason and each.old:
        return [sentence(tr("No longer possible: {}.").format(each.old.label), "down"), sentence(each.reason)]
    old, new = _told(each.old, state), _told(each.new, state)
    if old.keys() == new.keys():
        return []
    lines = [sentence(tr("Was: {}").format(words), "aside") for words in old if words not in new]
    lines += [] if each.old else [sentence(tr("Added, to keep later steps in their turn:"), "aside")]
    lines += [drawn for words, drawn in new.items() if words not in old]
    lines += [] if each.new else [sentence(tr("Taken out."), "ruling")]
    return lines + (
        [sentence(tr("With dice that were not rolled before."), "ruling")] if each.new_rolls else []
    )
