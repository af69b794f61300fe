"""The fight's log: a line or two for each action, with the working a click away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from rolecall.fight.events import LogLine, RoundBegan, TurnBegan
from rolecall.fight.record import FightRecord, Played
from rolecall.fight.steps import Step
from rolecall_gui.widgets.roll_log import RollLog, dice_images, roll_lines, sentence
from rolecall_gui.widgets.text import tooltip, tr

_INLINE_DICE = 2  # a roll with more dice than this shows only in the working


def short_lines(step: Step) -> list[str]:
    """Returns a paragraph for each action in a step, without its rolls and asides."""
    lines: list[list[str]] = []
    is_open = shows_die = False
    for event in step.events:
        if isinstance(event, RoundBegan):
            lines.append([sentence(tr("Round {}").format(event.number), "round")])
        if isinstance(event, RoundBegan | TurnBegan):
            is_open = False
        if not isinstance(event, LogLine) or event.tone == "aside":
            continue
        if event.text:
            if event.tone == "action" or not is_open:
                lines.append([])
                is_open, shows_die = True, event.tone == "action"
            lines[-1].append(_sentence(event))
        if is_open and shows_die and event.rolls:
            shows_die = False
            if len(event.rolls[0].dice) <= _INLINE_DICE:
                lines[-1].append(dice_images(event.rolls[0].dice, 1.25))
    return [" ".join(words) for words in lines]


def full_lines(step: Step) -> list[str]:
    """Returns every sentence and roll of a step."""
    lines: list[str] = []
    for event in step.events:
        if isinstance(event, RoundBegan):
            lines.append(sentence(tr("Round {}").format(event.number), "round"))
        elif isinstance(event, LogLine):
            lines += [_sentence(event)] if event.text else []
            lines += [line for roll in event.rolls for line in roll_lines(roll)]
    return lines


def _sentence(event: LogLine) -> str:
    return sentence(f"“{event.text}”" if event.tone == "narration" else event.text, event.tone)


class FightLog(RollLog):
    """A click on a step shows or hides its working. `correct` carries the place of a step to correct."""

    correct = Signal(int)
    gap = 7

    def __init__(self) -> None:
        super().__init__(tr("Log"))
        self._shown: list[Played] = []
        self._opened: set[int] = set()
        self._can_correct = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(tr("Click a step to see its dice, or to correct it.")))

    def follow(self, record: FightRecord, can_correct: bool) -> None:
        """Rewrites only the end of the log."""
        history, self._can_correct = record.history, can_correct
        same = min(len(history), len(self._shown))
        while same and history[same - 1] is not self._shown[same - 1]:
            same -= 1
        if not same == len(history) == len(self._shown):
            self._shown, self._opened = history, {place for place in self._opened if place < same}
            self.keep(same)
            self.add(*(short_lines(played.step) for played in history[same:]))

    def toggle(self, place: int) -> None:
        step = self._shown[place].step
        self._opened ^= {place}
        lines = full_lines(step) if place in self._opened else short_lines(step)
        if place in self._opened and place and self._can_correct and step.is_replayable:
            words = sentence(tr("Correct this step…"), "link")
            lines.append(f"<a href='{place}'>{words}</a>")
        self.rewrite(place, lines)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or self.textCursor().hasSelection():
            return
        if link := self.anchorAt(point):
            self.correct.emit(int(link))
        elif (place := self.entry_at(point)) is not None:
            self.toggle(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self._shown:
            self.toggle(len(self._shown) - 1)
        else:
            super().keyPressEvent(event)
