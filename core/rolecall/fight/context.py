"""The scratch pad on which one action is decided."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from rolecall.dice.rolling import Result, Roll
from rolecall.dice.sources import Dice
from rolecall.fight.events import Changed, Event, LogLine, Outcome, Tone, apply, differences
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.text import printable

Rulings = dict[str, str | int]
V = TypeVar("V")


class RuleContext:
    """Passes each result by the GM, whose ruling, where there is one, takes its place."""

    quiet = False  # nobody will read what is said, so a rule may skip the wording, though never a roll

    def __init__(self, dice: Dice, rulings: Rulings | None = None) -> None:
        self.dice = dice
        self.events: list[Event] = []
        self._rulings = rulings or {}

    def say(self, text: str, tone: Tone = "plain", *rolls: Roll) -> None:
        self.events.append(LogLine(text, tone, rolls))

    def outcome(self, key: str, label: str, rolled: str, choices: dict[str, str]) -> str:
        value = str(self._rulings.get(key, rolled))
        if value not in choices:
            value = rolled
        if value != rolled:
            self.say(f"GM override. {label}: {choices[value]} (by the dice: {choices[rolled]}).", "ruling")
        self.events.append(Outcome(key, label, value, choices))
        return value

    def ask(self, key: str, label: str, question: str) -> bool | None:
        """The GM's answer, or None while there is none. Play goes on without waiting for it."""
        answer = self._rulings.get(key)
        choices = {"no": "Waved off", "yes": "Confirmed"}
        self.events.append(Outcome(key, label, answer or "no", choices, "" if answer else question))
        return None if answer is None else answer == "yes"

    def amount(self, key: str, label: str, rolled: int) -> int:
        value = max(0, int(self._rulings.get(key, rolled)))
        if value != rolled:
            self.say(f"GM override. {label}: {value} (by the rules: {rolled}).", "ruling")
        self.events.append(Outcome(key, label, value))
        return value


def run_outside_fight(title: str, dice: Dice, rule: Callable[[RuleContext], S]) -> tuple[S, Result]:
    """Runs a fight's rule outside a fight, and gathers what it said into a result."""
    context = RuleContext(dice)
    sheet = rule(context)
    said = [event for event in context.events if isinstance(event, LogLine)]
    rolls = tuple(roll for each in said for roll in each.rolls)
    return sheet, Result(title, rolls, " ".join(each.text for each in said if each.text))


class ActionContext(RuleContext, Generic[S, T, C]):
    """Each event is applied as it is emitted, so a rule always reads the state as it now stands."""

    def __init__(self, state: FightState[S, T, C], dice: Dice, rulings: Rulings | None = None) -> None:
        super().__init__(dice, rulings)
        self.state = state
        self.label = ""  # what Undo calls this step

    def __getitem__(self, who: int) -> Combatant[S, T]:
        return self.state.combatants[who]

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def set_sheet(self, who: int, sheet: S) -> None:
        if fields := differences(self[who].sheet, sheet):
            self.emit(Changed(who, sheet=fields))

    def set_status(self, who: int, **fields: Any) -> None:
        self.emit(Changed(who, status=fields))

    def recall(self, key: Hashable, work_out: Callable[[], V]) -> V:
        """A rehearsal works it out once. `key` must hold all it rests on that blows and turns can change."""
        return work_out()

    def narrate(self, text: str) -> None:
        if text := printable(text).strip():
            self.say(text, "narration")
