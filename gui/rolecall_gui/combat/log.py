"""The fight's log, written from its stored events."""

from itertools import zip_longest

from rolecall.fight.events import LogLine, RoundBegan
from rolecall.fight.record import FightRecord
from rolecall.fight.steps import Step
from rolecall_gui.widgets.roll_log import RollLog, roll_lines, sentence
from rolecall_gui.widgets.text import tr


def step_lines(step: Step, overridden: bool = False) -> list[str]:
    if overridden:
        return [
            sentence(event.text, "struck")
            for event in step.events
            if isinstance(event, LogLine) and event.text
        ]
    lines: list[str] = []
    for event in step.events:
        if isinstance(event, RoundBegan):
            lines.append(sentence(tr("Round {}").format(event.number), "round"))
        elif isinstance(event, LogLine):
            if event.text:
                words = f"“{event.text}”" if event.tone == "narration" else event.text
                lines.append(
                    sentence(
                        words,
                        "strong"
                        if event.tone == "action" or (event.tone == "plain" and not lines)
                        else event.tone,
                    )
                )
            for roll in event.rolls:
                lines += roll_lines(roll)
    return lines


class FightLog(RollLog):
    def __init__(self) -> None:
        super().__init__(tr("Log"))
        self._shown: list[Step] = []

    def follow(self, record: FightRecord) -> None:
        """Rewrites only the end of the log."""
        steps = [record.setup.opening, *record.steps[: record.position]]
        same = min(len(steps), len(self._shown))
        while same and steps[same - 1] is not self._shown[same - 1]:
            same -= 1
        if same == len(steps) == len(self._shown):
            return
        same = max(0, same - 1)  # the step before a change may have been overridden, or no longer be
        self.keep(same)
        fresh = zip_longest(steps[same:], steps[same + 1 :])
        self.add(*(step_lines(step, bool(following and following.overrides)) for step, following in fresh))
        self._shown = steps
