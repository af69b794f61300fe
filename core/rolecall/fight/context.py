"""What a rule works through: the fight's state, its dice, the GM's rulings and the log."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar, TypeVarTuple

from rolecall.fight.events import SHARED, Changed, Event, LogLine, Outcome, TurnBegan, TurnEnded, apply
from rolecall.fight.facts import Fact, Harm, Narrated
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.fight.throws import RollRequest, StepDice, Test, Throw, ThrowKey
from rolecall.fight.wording import FREE_ROLL, GM_ONLY, TARGET_ROLL, Line, Wording, fill_names, split_names
from rolecall.structs import differences, replace
from rolecall.text import printable

Rulings = dict[str, str | int]  # by Outcome.key
V = TypeVar("V")
Inputs = TypeVarTuple("Inputs")


class ActionContext(ABC, Generic[S, T, C]):
    """Gives a rule the state, the dice and the log.

    Every change applies at once, so a rule always reads the state as it now is.

    A real step uses a RecordingContext and a forecast a SimulationContext, and no rule can tell which. Each
    roll and result has a `name`: a stable word such as "damage", which the game's wording knows.
    """

    state: FightState[S, T, C]
    is_secret = False  # while it is set, whatever happens is for the GM alone, apart from any Harm

    def __getitem__(self, who: int) -> Combatant[S, T]:
        return self.state.combatants[who]

    @abstractmethod
    def emit(self, event: Event) -> None:
        """Applies an event to the state."""

    def mark_opened(self, who: int) -> None:
        """Notes that someone's turn has begun."""
        self.emit(TurnBegan(who))

    def mark_acted(self, who: int) -> None:
        """Notes that someone's turn has ended."""
        self.emit(TurnEnded(who))

    @abstractmethod
    def set_sheet(self, who: int, sheet: S) -> None: ...

    @abstractmethod
    def set_status(self, who: int, status: T) -> None: ...

    @abstractmethod
    def report(self, fact: Fact) -> None:
        """Puts a fact in the log."""

    @abstractmethod
    def roll(self, name: str, dice: str, who: int, other: int = 0, about: object = None) -> int:
        """Returns the total of `dice`, as rolled by `who`."""

    @abstractmethod
    def test(self, name: str, test: Test, who: int, other: int = 0) -> tuple[str, int]:
        """Returns the verdict and the face, which is 0 where a player called out only the verdict."""

    @abstractmethod
    def outcome(self, name: str, target: int, rolled: str, about: object = None) -> str:
        """Returns `rolled`, or what the GM has ruled in its place for this target."""

    @abstractmethod
    def amount(self, name: str, target: int, rolled: int, about: object = None) -> int:
        """Returns `rolled`, or what the GM has ruled in its place for this target. It is never negative."""

    @abstractmethod
    def ask(self, name: str, target: int, about: object = None) -> bool | None:
        """Returns the GM's answer to a question, or None while there is none. Play does not wait for it."""

    @property
    def awaits_dice(self) -> bool:
        """Whether some roll so far is a placeholder. A rule that rolls until dice differ must then stop."""
        return False

    def cached(self, key: Hashable, compute: Callable[[*Inputs], V], *inputs: *Inputs) -> V:
        """Returns `compute(*inputs)`, which a forecast calls only once for each key.

        The key must include every input that can change during a fight.
        """
        return compute(*inputs)

    def remark(self, make: Callable[[], Fact | None]) -> None:
        """Reports a fact that is costly to make, which a forecast therefore never makes."""
        if fact := make():
            self.report(fact)

    def narrate(self, who: int, text: str, shared: bool = True) -> None:
        """Logs some prose. An action's own narration is typed for the players, and so is `shared`."""
        if text and (text := printable(text).strip()):
            self.report(Narrated(who, text, SHARED if shared else ""))


class RecordingContext(ActionContext[S, T, C]):
    """Decides one step. It keeps the events, has them put into words, and applies the GM's rulings."""

    def __init__(
        self,
        state: FightState[S, T, C],
        wording: Wording[S, T, C],
        dice: StepDice,
        rulings: Rulings | None = None,
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self.label = ""  # what Undo calls this step
        self.last_title = ""  # of the latest action in it
        self._wording, self._dice, self._rulings = wording, dice, rulings or {}
        self._repeats = Counter[Hashable]()

    @property
    def awaits_dice(self) -> bool:
        return bool(self._dice.missing)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def set_sheet(self, who: int, sheet: S) -> None:
        if fields := differences(self[who].sheet, sheet):
            self.emit(Changed(who, sheet=fields))

    def set_status(self, who: int, status: T) -> None:
        if fields := differences(self[who].status, status):
            self.emit(Changed(who, status=fields))

    def report(self, fact: Fact) -> None:
        targets = getattr(fact, "targets", None) or (getattr(fact, "target", 0),)
        kind = str(fact.__struct_config__.tag)
        line = self._wording.line(self.state, fact)
        actor, result = getattr(fact, "actor", 0), getattr(fact, "result", "")
        self._log(line, kind, actor, targets, result, isinstance(fact, Harm))

    def roll(self, name: str, dice: str, who: int, other: int = 0, about: object = None) -> int:
        request = self._request(name, dice, who, other, about)
        throw = self._dice.throw(request) if request.sizes else request.with_faces(())
        total = request.as_roll(throw).total
        self._log_roll(request, throw, total)
        return total

    def test(self, name: str, test: Test, who: int, other: int = 0) -> tuple[str, int]:
        request = self._request(name, test.dice, who, other, test)
        throw = self._dice.throw(request)
        verdict, face = (throw.verdict, 0) if throw.verdict else test.read(throw.faces or (throw.total or 0,))
        self._log_roll(request, throw, verdict)
        return verdict, face

    def outcome(self, name: str, target: int, rolled: str, about: object = None) -> str:
        outcome = self._outcome(name, target, rolled, about)
        value, choices = str(self._rulings.get(outcome.key, rolled)), outcome.choices
        if value not in choices:
            value = rolled
        if value != rolled:
            self._log_override(outcome, value, f"{choices[value]} (by the dice: {choices[rolled]})")
        self.events.append(replace(outcome, value=value))
        return value

    def amount(self, name: str, target: int, rolled: int, about: object = None) -> int:
        rolled = max(0, rolled)
        outcome = self._outcome(name, target, rolled, about)
        value = max(0, int(self._rulings.get(outcome.key, rolled)))
        if value != rolled:
            self._log_override(outcome, value, f"{value} (by the rules: {rolled})")
        self.events.append(replace(outcome, value=value))
        return value

    def ask(self, name: str, target: int, about: object = None) -> bool | None:
        outcome = self._outcome(name, target, "no", about)
        answer = self._rulings.get(outcome.key)
        question = "" if answer else fill_names(self._wording.question(name, target, about), self.state)
        self.events.append(replace(outcome, value=answer or "no", ask=question))
        return None if answer is None else answer == "yes"

    def _repeat(self, key: Hashable) -> int:
        """Returns how many times this key has come up before in the step."""
        self._repeats[key] += 1
        return self._repeats[key] - 1

    def _request(self, name: str, dice: str, who: int, other: int, about: object) -> RollRequest:
        request = RollRequest(ThrowKey(who, name, other, self._repeat((who, name, other))), dice, about)
        if name in (FREE_ROLL, TARGET_ROLL):
            return replace(request, label=dice)
        label = fill_names(self._wording.roll_label(request), self.state)
        return replace(
            request,
            label=label,
            hint=self._wording.roll_hint(request),
            verdicts=self._wording.verdicts(request),
        )

    def _outcome(self, name: str, target: int, value: str | int, about: object) -> Outcome:
        key = f"{target}.{name}"
        if repeat := self._repeat(key):
            key += f"#{repeat + 1}"
        label, choices = self._wording.ruling(name, target, about)
        choices = {choice: fill_names(words, self.state) for choice, words in choices.items()}
        return Outcome(key, fill_names(label, self.state), value, choices, name=name, target=target)

    def _log_override(self, outcome: Outcome, value: str | int, words: str) -> None:
        line = Line(f"GM override. {outcome.label}: {words}.", "ruling", GM_ONLY)
        self._log(line, "override", 0, (outcome.target,), value)

    def _log_roll(self, request: RollRequest, throw: Throw, result: str | int) -> None:
        if request.key.name == FREE_ROLL:
            rolled = request.as_roll(throw)
            self._log(
                Line(f"{request.dice}: {result}.", "action", GM_ONLY, rolls=(rolled,)),
                FREE_ROLL,
                0,
                (),
                result,
            )
        elif request.key.name != TARGET_ROLL and (line := self._roll_line(request, throw)):
            line = replace(line, public=GM_ONLY) if throw.secret else line
            self._log(line, request.key.name, request.key.who, (request.key.other,), result)

    def _roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        if not throw.verdict:
            return self._wording.roll_line(request, throw)
        called = request.verdicts[throw.verdict].lower()
        return Line(f"{self._wording.roll_label(request)}: {called}, as called.", "aside")

    def _log(
        self,
        line: Line,
        kind: str,
        actor: int,
        targets: tuple[int, ...],
        result: str | int,
        is_harm: bool = False,
    ) -> None:
        state = self.state
        if line.title:
            title = fill_names(line.title, state)
            self.label = self.label or title
            self.last_title = title if line.tone == "action" else self.last_title or title
        if not (line.text or line.rolls):
            return
        public = (line.text or line.rolls[0].label) if line.public is None else line.public
        event = LogLine(
            fill_names(line.text, state),
            line.tone,
            tuple(replace(roll, label=fill_names(roll.label, state)) for roll in line.rolls),
            kind,
            actor,
            tuple(filter(None, targets)),
            result,
            public=split_names(public, state),
            title=split_names(line.title, state) if line.tone == "action" else (),
            brief=fill_names(line.brief, state),
        )
        if hidden := {who for who, each in state.combatants.items() if each.hidden}:
            event = event.without(hidden)
        if public and (is_harm or not self.is_secret) and hidden.isdisjoint(event.involves):
            event = replace(event, audience="everyone")
        self.events.append(event)
