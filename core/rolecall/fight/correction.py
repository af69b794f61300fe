"""Corrects an earlier step, and plays what followed again with the same dice."""

from functools import reduce
from typing import Any, cast

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action
from rolecall.fight.context import Rulings
from rolecall.fight.events import LogLine, RoundBegan, apply
from rolecall.fight.record import FightRecord, Played, decide_step, with_rulings
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step, action_of
from rolecall.fight.throws import RollRequest, StepDice, Throw, ThrowKey
from rolecall.fight.wording import INITIATIVE_ROLL
from rolecall.structs import differences, replace, with_fields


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
    """`rolls` are those of the corrected step. `state` is how the fight would then stand."""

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
        self._initiative: dict[
            int, dict[ThrowKey, Throw]
        ] = {}  # by round, since another step may now begin it
        for played in self._history:
            if played.after.round > played.before.round:
                self._keep_initiative(played.after.round, played.step)

    def set_throw(self, throw: Throw) -> None:
        self._throws[0][throw.key] = throw

    def set_ruling(self, step: Step, key: str, value: str | int) -> None:
        """`step` is the corrected step as it now comes out."""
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
        words = f"The GM {done} a step: {self.original.step.label.removeprefix('Override: ')}."
        note = LogLine(words, "ruling", kind="correction")
        if self.removed or not steps:
            steps.insert(
                0,
                decide_step(
                    self._combat, self.original.before, actions.Narrate(""), StepDice(self._dice), paused=True
                ),
            )
        steps[0] = replace(steps[0], events=(*steps[0].events, note))
        label = f"Correct: {self.original.step.label}"
        return replace(
            steps[-1], label=label, overrides=True, reach=len(self._history), earlier=tuple(steps[:-1])
        )

    def _replay_one(
        self, state: AnyState, offset: int, played: Played
    ) -> tuple[list[Replayed], list[tuple[RollRequest, Throw]]]:
        combat, old, place = self._combat, played.step, self.place + offset
        found = []
        while offset and (catch_up := self._catch_up(state, played)):
            step = self._decide(state, catch_up, {}, {}, paused=False)[0]
            found.append(Replayed(place, None, step))
            state = reduce(apply, step.events, state)
        action = self.action if offset == 0 else action_of(combat, old)
        acting, was_acting = combat.current(state), combat.current(played.before)
        if isinstance(action, actions.EndTurn) and was_acting and (not acting or acting.id != was_acting.id):
            raise RuleError(f"It is no longer {was_acting.name}'s turn.")
        if isinstance(action, actions.Amend):  # only what the GM changed, and not the whole old sheet
            edits = differences(played.before.combatants[action.who].sheet, action.sheet)
            action = replace(action, sheet=with_fields(state.combatants[action.who].sheet, edits))
        rulings = self.rulings if offset == 0 else old.rulings
        step, dice = self._decide(state, action, self._throws[offset], rulings, old.paused)
        had = {throw.key for throw in old.keyed_throws}
        new_rolls = any(each.key not in had and each.key.name != INITIATIVE_ROLL for each, _ in dice.made)
        return [*found, Replayed(place, old, step, new_rolls=new_rolls)], dice.made

    def _catch_up(self, state: AnyState, played: Played) -> Action | None:
        """Returns what brings play to the turn in which a step was taken, if someone new is now in the
        way.
        """
        combat = self._combat
        wanted, acting = combat.current(played.before), combat.current(state)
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
        self, state: AnyState, action: Action, throws: dict[ThrowKey, Throw], rulings: Rulings, paused: bool
    ) -> tuple[Step, StepDice]:
        next_round = self._initiative.get(state.round + 1, {})
        dice = StepDice(self._dice, (next_round | throws).values())
        step = decide_step(self._combat, state, action, dice, rulings, paused)
        used = {throw.key: throw for _, throw in dice.made}
        throws |= used
        step = replace(step, throws=tuple(throws.values()))
        if any(isinstance(event, RoundBegan) for event in step.events):
            self._keep_initiative(state.round + 1, step)
        return step, dice

    def _keep_initiative(self, round: int, step: Step) -> None:
        rolls = {each.key: each for each in step.keyed_throws if each.key.name == INITIATIVE_ROLL}
        self._initiative[round] = self._initiative.get(round, {}) | rolls

    def _retargeted(self, action: Any, actor: int, old: int, new: int) -> Action:
        if isinstance(action, actions.Several):
            return actions.Several(tuple(self._retargeted(each, actor, old, new) for each in action.actions))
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


_AIMED = ("attack", "ability", "aid", "start grapple", "hurt", "heal", "give condition")
