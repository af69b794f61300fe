"""Corrects an earlier step, and plays what followed again with the same dice."""

from collections import Counter
from functools import reduce
from typing import Any, cast

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action
from rolecall.fight.context import Rulings
from rolecall.fight.events import Changed, LogLine, TurnEnded, apply
from rolecall.fight.posts import NO_POST, ROLLED_FOR
from rolecall.fight.record import FightRecord, Played, decide_step, with_rulings
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step, action_of
from rolecall.fight.throws import RollRequest, StepDice, Throw, ThrowKey
from rolecall.fight.wording import INITIATIVE_ROLL, TARGET_ROLL
from rolecall.structs import replace, with_fields

CORRECTION = "correction"  # the kind of the log's line that says so
_KEPT_NOTES = (CORRECTION, ROLLED_FOR, NO_POST)  # which no action writes, so no replay would
_AIMED = ("attack", "ability", "aid", "start grapple", "hurt", "heal", "give condition")


class Replayed(Struct, frozen=True):
    """A step as it was and as it now comes out, or else the `reason` why it is no longer possible.

    `place` is its place in the history. One with no `old` was added, to keep later steps in their turn.
    """

    place: int
    old: Step | None
    new: Step | None
    reason: str = ""
    new_rolls: bool = False  # it needed dice that were not rolled the first time


class Replay(Struct, frozen=True):
    """The steps as they now come out, the `rolls` of the corrected one, and the `state` that they lead to."""

    steps: list[Replayed]
    rolls: list[tuple[RollRequest, Throw]]
    state: AnyState


class Correction:
    """Gathers changes to the step at `place` in the history. Nothing is stored until `as_step` is taken.

    Any new roll is made once and kept, so the replay that the GM is shown is the one that is applied.
    """

    def __init__(self, record: FightRecord, place: int, dice: Dice) -> None:
        self._combat, self._dice, self.place = record.combat, dice, place
        self._history = record.history[place:]
        if place < 1 or not all(played.step.is_replayable for played in self._history):
            raise RuleError("This step can't be corrected: it is the set-up, or from an older Rolecall.")
        self.original = self._history[0]
        self.action = action_of(self._combat, self.original.step)
        self.rulings = dict(self.original.step.rulings)
        self.removed = False  # whether the step is to be taken out altogether
        self._throws = [{each.key: each for each in played.step.keyed_throws} for played in self._history]
        self._rolled: list[dict[tuple[ThrowKey, str], Throw]] = [{} for _ in self._history]
        # Initiative is kept by round, since another step may now be the one that begins that round.
        self._initiative: dict[int, dict[ThrowKey, Throw]] = {}
        for played in self._history:
            if played.after.round > played.before.round:
                rolls = (each for each in played.step.keyed_throws if each.key.name == INITIATIVE_ROLL)
                self._initiative[played.after.round] = {each.key: each for each in rolls}

    def set_throw(self, throw: Throw) -> None:
        self._throws[0][throw.key] = throw

    def set_ruling(self, step: Step, key: str, value: str | int) -> None:
        """Rules on one result of `step`, which is the corrected step as it now comes out."""
        self.rulings = with_rulings(step, {key: value})

    def set_target(self, actor: int, old: int, new: int) -> None:
        """Aims what `actor` did to `old` at `new`. The dice go with it."""
        self.action = self._retargeted(self.action, actor, old, new)
        self.rulings = {key: value for key, value in self.rulings.items() if not key.startswith(f"{old}.")}
        for key, throw in list(self._throws[0].items()):
            if (key.who, key.other) == (actor, old):
                self.set_throw(replace(throw, key=replace(key, other=new)))
            elif (key.who, key.other) == (old, actor):
                self.set_throw(replace(throw, key=replace(key, who=new)))

    def replay(self) -> Replay:
        state, steps = self.original.before, []
        rolls: list[tuple[RollRequest, Throw]] = []
        for offset, played in enumerate(self._history):
            if offset == 0 and self.removed:
                steps.append(Replayed(self.place, played.step, None))
                continue
            try:
                replayed, made = self._replay_one(state, offset, played)
            except (RuleError, KeyError) as error:
                reason = (
                    str(error) if isinstance(error, RuleError) else "Someone in it never joined the fight."
                )
                steps.append(Replayed(self.place + offset, played.step, None, reason))
                continue
            rolls = made if offset == 0 else rolls
            steps += replayed
            state = reduce(
                apply, (event for each in replayed if each.new for event in each.new.events), state
            )
        return Replay(steps, rolls, state)

    def as_step(self, replay: Replay) -> Step:
        """Returns the one step that applies a replay. Whatever is no longer possible is dropped."""
        steps = [each.new for each in replay.steps if each.new]
        done = "removed" if self.removed else "corrected"
        name = self.original.step.label.removeprefix("Override: ")
        note = LogLine(
            f"The GM {done} a step: {name}.",
            "ruling",
            kind=CORRECTION,
            brief="" if self.removed else f"The GM {done} this.",
        )
        if self.removed or not steps:
            nothing, dice = actions.Narrate(""), StepDice(self._dice)
            steps.insert(0, decide_step(self._combat, self.original.before, nothing, dice, paused=True))
        steps[0] = _with_notes(steps[0], [note])
        return replace(
            steps[-1], overrides=True, reach=len(self._history), earlier=tuple(steps[:-1]), corrects=name
        )

    def _replay_one(
        self, state: AnyState, offset: int, played: Played
    ) -> tuple[list[Replayed], list[tuple[RollRequest, Throw]]]:
        combat, old, place = self._combat, played.step, self.place + offset
        found = []
        while offset and (catch_up := self._catch_up(state, played)):
            step = self._decide(state, catch_up, offset, {}, {}, paused=False)[0]
            found.append(Replayed(place, None, step))
            state = reduce(apply, step.events, state)
        action = self.action if offset == 0 else action_of(combat, old)
        acting, was_acting = combat.current(state), combat.current(played.before)
        if isinstance(action, actions.EndTurn) and was_acting and (not acting or acting.id != was_acting.id):
            raise RuleError(f"It is no longer {was_acting.name}'s turn.")
        if isinstance(action, actions.Amend):  # only what the GM changed, and not the whole old sheet
            edits = _sheet_edits(old, action.who)
            action = replace(action, sheet=with_fields(state.combatants[action.who].sheet, edits))
        if isinstance(action, actions.PlayTurns):
            action = replace(action, aims=_sole_targets(old) | action.aims)
        rulings = self.rulings if offset == 0 else old.rulings
        step, dice = self._decide(state, action, offset, self._throws[offset], rulings, old.paused)
        notes = [each for each in old.events if isinstance(each, LogLine) and each.kind in _KEPT_NOTES]
        new_rolls = any(key.name != TARGET_ROLL for key in dice.fresh)
        return [*found, Replayed(place, old, _with_notes(step, notes), new_rolls=new_rolls)], dice.made

    def _catch_up(self, state: AnyState, played: Played) -> Action | None:
        """Returns the action that brings play to the turn in which a step was taken, if any is needed."""
        combat = self._combat
        wanted, acting = combat.current(played.before), combat.current(state)
        if isinstance(action_of(combat, played.step), actions.SetInbox):
            return None
        if wanted is None or combat.is_over(state) or combat.choosers(state):
            return None
        if acting is None:
            return actions.Proceed() if state.round else None
        if state.round < played.before.round:
            return actions.EndTurn()
        has_turn = any(each.id == wanted.id for each in combat.waiting(state))
        same_round = state.round == played.before.round
        return actions.GiveTurn(wanted.id) if same_round and has_turn and acting.id != wanted.id else None

    def _decide(
        self,
        state: AnyState,
        action: Action,
        offset: int,
        own: dict[ThrowKey, Throw],
        rulings: Rulings,
        paused: bool,
    ) -> tuple[Step, StepDice]:
        """Decides an action for the step at `offset`, with its `own` throws and any round's initiative."""
        known = (self._initiative.get(state.round + 1, {}) | own).values()
        dice = StepDice(self._dice, known, rolled=self._rolled[offset])
        step = decide_step(self._combat, state, action, dice, rulings, paused)
        throws = own | {throw.key: throw for _, throw in dice.made}
        return replace(step, throws=tuple(throws.values())), dice

    def _retargeted(self, action: Any, actor: int, old: int, new: int) -> Action:
        if isinstance(action, actions.Several):
            parts = tuple(self._retargeted(each, actor, old, new) for each in action.actions)
            return replace(action, actions=parts)
        if isinstance(action, actions.PlayTurns):
            return replace(action, aims=action.aims | {actor: new})
        if getattr(action, "target", None) == old:
            action = self._combat.retargeted(self.original.before, action, new)
        elif old in getattr(action, "targets", ()):
            action = with_fields(
                action, {"targets": tuple(new if who == old else who for who in action.targets)}
            )
        elif not actor and getattr(action, "who", None) == old:  # the GM's own damage, healing or condition
            action = with_fields(action, {"who": new})
        return cast(Action, action)


def aimed_at(step: Step) -> list[tuple[int, int]]:
    """Returns who did something to whom in a step, as pairs of ids. The GM is 0."""
    lines = (event for event in step.events if isinstance(event, LogLine) and event.kind in _AIMED)
    pairs = ((line.actor, target) for line in lines if line.text for target in line.targets)
    return list(dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]))


def _sheet_edits(step: Step, who: int) -> dict[str, Any]:
    """Returns the fields that an Amend set, which are in its first change to that sheet.

    The action's own sheet can't tell: one from an older format lacks the conditions that its bearer had.
    """
    changes = (each for each in step.events if isinstance(each, Changed) and each.who == who)
    return next((each.sheet for each in changes if each.sheet), {})


def _sole_targets(step: Step) -> dict[int, int]:
    """Returns the target of each attacker who had only one, so that a replay keeps to it."""
    pairs = aimed_at(step)
    count = Counter(actor for actor, _ in pairs)
    return {actor: target for actor, target in pairs if count[actor] == 1}


def _with_notes(step: Step, notes: list[LogLine]) -> Step:
    """Returns the step with the notes added once each, before any turn that it goes on to open."""
    events = step.events
    end = max((at for at, each in enumerate(events) if isinstance(each, TurnEnded)), default=len(events))
    new = [note for note in notes if note not in events]
    return replace(step, events=(*events[:end], *new, *events[end:]))
