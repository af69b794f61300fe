"""A step that is waiting for real dice, all of which are typed on one line."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.dice.tree import DiceError
from rolecall.fight.calls import GAP, Call, TooFewFaces, readings
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest, StepDice, Throw, ThrowKey
from rolecall.fight.wording import FREE_ROLL, TARGET_ROLL

WhoRolls = Literal["app", "players", "everyone"]
Decide = Callable[[StepDice, bool], Step]  # given the dice, and whether to stop short of the next turn
_MOST_READINGS = 64  # of one line, to bound the search through its ambiguities
MAX_CALLS = 200  # on one line
APP_ROLLS = "?"  # typed in place of a roll, which the app then makes


def called_rolls(who_rolls: WhoRolls, players: Collection[int]) -> Callable[[ThrowKey], bool]:
    """Returns the test of whether a roll is made at the table. `players` are the players' combatants."""
    return lambda key: (
        key.name not in (TARGET_ROLL, FREE_ROLL)
        and (who_rolls == "everyone" or (who_rolls == "players" and key.who in players))
    )


class CallReading(Struct, frozen=True):
    """What a typed line comes to: the rolls that it gives, those still `missing`, and any `problem`.

    A problem that `is_unfinished` is only that the line stops part of the way through a roll.
    """

    calls: tuple[tuple[RollRequest, Call], ...]
    missing: list[RollRequest]
    problem: str = ""
    is_unfinished: bool = False

    @property
    def is_complete(self) -> bool:
        return not (self.missing or self.problem)


class PendingStep:
    """Decides an action again after each roll that is called, to learn what it still needs.

    A roll keeps its place in the list, and one that a call brings on goes to the end. So each number goes to
    the row that was showing when it was typed. The app's own dice are rolled once and kept, so trying another
    call never rolls them anew.
    """

    def __init__(
        self, decide: Decide, dice: Dice, is_called: Callable[[ThrowKey], bool], known: Iterable[Throw] = ()
    ) -> None:
        self._decide, self._dice, self._is_called = decide, dice, is_called
        self._known = tuple(known)
        self.title = ""  # what the step is called, once it has been read
        self._app_rolls: dict[tuple[ThrowKey, str], Throw] = {}
        self._missing: dict[tuple[Throw, ...], list[RollRequest]] = {}

    def read(self, text: str) -> CallReading:
        """Returns the likeliest reading: a complete one, or one that uses all the text, or the longest."""
        found = []
        for reading in islice(self._readings((), [], text), _MOST_READINGS):
            if reading.is_complete:
                return reading
            found.append(reading)
        sound = next((each for each in found if not each.problem), None)
        return sound or max(found, key=lambda each: len(each.calls))

    def roll_the_rest(self, reading: CallReading) -> Step:
        """Returns the step, with the app's dice for whatever the reading lacks."""
        throws = tuple(call.throw for _, call in reading.calls)
        while missing := self._still_missing(throws):
            throws += (self._rolled(missing[0]),)
        return self._step(throws)

    def _rolled(self, request: RollRequest) -> Throw:
        """Returns the app's roll in place of one at the table. Asking again gives the same."""
        return request.with_faces(StepDice(self._dice, rolled=self._app_rolls).app_roll(request))

    def _step(self, throws: tuple[Throw, ...]) -> Step:
        """Returns the step. It pauses if the next turn needs real dice, so its own result shows first."""
        step, missing = self._try(throws, paused=False)
        return self._try(throws, paused=True)[0] if missing else step

    def _still_missing(self, throws: tuple[Throw, ...]) -> list[RollRequest]:
        if throws not in self._missing:
            self._missing[throws] = self._try(throws, paused=True)[1]
        return self._missing[throws]

    def _try(self, throws: tuple[Throw, ...], paused: bool) -> tuple[Step, list[RollRequest]]:
        dice = StepDice(self._dice, (*self._known, *throws), self._is_called, self._app_rolls)
        step = self._decide(dice, paused)
        self.title = step.label
        return step, dice.missing

    def _readings(
        self, calls: tuple[tuple[RollRequest, Call], ...], listed: list[RollRequest], text: str
    ) -> Iterator[CallReading]:
        """`listed` are the rolls that were showing below the latest call."""
        places = {each.key: place for place, each in enumerate(listed)}
        needed = self._still_missing(tuple(call.throw for _, call in calls))
        missing = sorted(needed, key=lambda each: places.get(each.key, len(places)))
        if not (text := text.strip(GAP)):
            yield CallReading(calls, missing)
            return
        if not missing or len(calls) >= MAX_CALLS:
            yield CallReading(calls, missing, f"No roll is left for “{text[:20]}”.")
            return
        try:
            by_app = text.startswith(APP_ROLLS)
            options = (
                [Call(self._rolled(missing[0]), text[1:])] if by_app else list(readings(missing[0], text))
            )
        except DiceError as error:
            options = []
            yield CallReading(calls, missing, str(error), isinstance(error, TooFewFaces))
        for call in options:
            yield from self._readings((*calls, (missing[0], call)), missing[1:], call.rest)
