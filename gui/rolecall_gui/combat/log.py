"""The fight's log: a line or two for each action, with the working a click away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from rolecall.dice.rolling import Roll
from rolecall.fight.events import LogLine, RoundBegan, Tone
from rolecall.fight.record import FightRecord, Played
from rolecall.fight.short_log import Paragraph, paragraphs, told
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step
from rolecall.structs import replace
from rolecall_gui.widgets.rolls.roll_log import RollLog, dice_images, roll_lines, sentence
from rolecall_gui.widgets.text import tooltip, tr


def short_lines(step: Step, state: AnyState) -> list[str]:
    """Returns a line for each action in a step, with the roll that decided it."""
    return [line for each in paragraphs(step, state) for line in paragraph_lines(each)]


def paragraph_lines(paragraph: Paragraph) -> list[str]:
    """Returns an action's line, and one more for each of its targets if it had several."""
    items = (
        replace(e, sentences=[(f"• {name}:", "plain"), *e.sentences]) for name, e in paragraph.items.items()
    )
    return [
        _short(paragraph) or sentence(tr("Round {}").format(paragraph.round), "round"),
        *map(_short, items),
    ]


def _short(paragraph: Paragraph) -> str:
    words = [_sentence(*said) for said in paragraph.sentences]
    if paragraph.rolls:
        words.insert(1, _deciding(list(paragraph.rolls.values())))
    return " ".join(words)


def _deciding(kinds: list[list[Roll]]) -> str:
    """Returns the dice of tests, with what any modifiers made of them, or else each side's total."""
    rolls = [roll for kind in kinds for roll in kind]
    if not all(roll.dice and roll.dice[0].sides >= 20 for roll in rolls):
        totals = (str(sum(roll.total for roll in kind)) for kind in kinds)
        return sentence(("\u00a0" + tr("v") + "\u00a0").join(totals) + ".", "aside")
    return " ".join(
        dice_images(roll.dice, 1.25)
        + (
            ""
            if any(die.kept and die.face == roll.total for die in roll.dice)
            else sentence(f"\u00a0→\u00a0{roll.total}.", "aside")
        )
        for roll in rolls
    )


def full_lines(step: Step) -> list[str]:
    """Returns every sentence and roll of a step."""
    lines: list[str] = []
    for event in step.events:
        if isinstance(event, RoundBegan):
            lines.append(sentence(tr("Round {}").format(event.number), "round"))
        elif isinstance(event, LogLine):
            lines += [_sentence(*told(event, event.text))] if event.text else []
            lines += [line for roll in event.rolls for line in roll_lines(roll)]
    return lines


def _sentence(text: str, tone: Tone) -> str:
    return sentence(f"“{text}”" if tone == "narration" and not set(text) & set('"“”') else text, tone)


class FightLog(RollLog):
    """A click on a step shows or hides its working. `correct` carries the place of a step to correct."""

    correct = Signal(int)
    gap, line_gap = 7, 5

    def __init__(self) -> None:
        super().__init__(tr("Log"))
        self._shown: list[Played] = []
        self._opened: set[int] = set()
        self.last_opened: int | None = None  # the place of a step, until it closes or the fight moves on
        self._can_correct = False
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(tr("Click a step to see its dice, or to correct it.")))

    def follow(self, record: FightRecord, can_correct: bool) -> None:
        """Shows the fight as it now reads, rewriting only the steps that have changed."""
        self._can_correct, shown, new = can_correct, self._shown, []
        played: Played | None = record.latest
        while played and not (played.place < len(shown) and shown[played.place] is played):
            new.append(played)
            played = played.previous
        same = played.place + 1 if played else 0
        if new or same < len(shown):
            shown[same:], self._opened = new[::-1], {place for place in self._opened if place < same}
            self.last_opened = None
            self.keep(same)
            self.add(*(short_lines(each.step, each.after) for each in shown[same:]))

    def toggle(self, place: int) -> None:
        """Shows a step's working, or hides it again."""
        step = self._shown[place].step
        self._opened ^= {place}
        self.last_opened = place if place in self._opened else None
        lines = full_lines(step) if place in self._opened else short_lines(step, self._shown[place].after)
        if place in self._opened and place and self._can_correct and step.is_replayable:
            words = sentence(tr("Correct this step…"), "link")
            lines.append(f"<a href='{place}'>{words}</a>")
        self.rewrite(place, lines)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if link := self.anchorAt(point):
            self.setTextCursor(self.cursorForPosition(point))  # Qt has selected the link
            self.correct.emit(int(link))
        elif not self.textCursor().hasSelection() and (place := self.entry_at(point)) is not None:
            self.toggle(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self._shown:
            self.toggle(len(self._shown) - 1)
        else:
            super().keyPressEvent(event)
