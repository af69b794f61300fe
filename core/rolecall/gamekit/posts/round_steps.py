"""Keeps the steps of a round that is being resolved, and joins them into the one that is stored."""

from functools import reduce

from rolecall.dice.sources import Dice, RandomDice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action
from rolecall.fight.events import LogLine, TurnBegan, apply
from rolecall.fight.record import decide_step
from rolecall.fight.steps import Step, action_of
from rolecall.fight.throws import StepDice
from rolecall.fight.wording import INITIATIVE_ROLL
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.gamekit.posts.posted_dice import PostedDice, PostedRolls
from rolecall.structs import replace


class RoundSteps:
    """The `steps` played so far, the `state` that they lead to, and the `posted` rolls still unused."""

    def __init__(self, fight: PostedFight, dice: Dice) -> None:
        self._fight, self._combat, self._dice = fight, fight.combat, dice
        self.state, self.posted = fight.state, PostedRolls(fight)
        self.steps: list[Step] = []
        self.notes: list[LogLine] = []  # for the next step
        self._replaced = 0  # how many of the history's last steps were decided again

    def use_posted_initiative(self) -> None:
        """Decides the start of the round again, if it began before its initiative was posted."""
        posted = {
            who for (who, purpose), left in self.posted.left.items() if purpose == INITIATIVE_ROLL and left
        }
        history, number = self._fight.record.history, self._fight.inbox.round
        since = [played for played in history if played.after.round == number]
        rolled = [each.key for each in since[0].step.keyed_throws] if since else []
        if not any(key.name == INITIATIVE_ROLL and key.who in posted for key in rolled):
            return
        try:
            if self.state.acted or not all(played.step.is_replayable for played in since):
                raise RuleError("it is under way")
            self.state = since[0].before
            for old in (played.step for played in since):
                kept = [
                    t for t in old.keyed_throws if not (t.key.name == INITIATIVE_ROLL and t.key.who in posted)
                ]
                dice = PostedDice(self._dice, self.posted, kept)
                action = action_of(self._combat, old)
                self.keep(decide_step(self._combat, self.state, action, dice, old.rulings, old.paused), dice)
        except RuleError:
            self.state, self.steps, self.posted = self._fight.state, [], PostedRolls(self._fight)
            self.note("The round was already under way, so the posted initiative is not used.")
            return
        self._replaced = len(since)

    def go_on_unless_initiative_is_due(self) -> None:
        """Begins the next round, unless that takes rolls, which the next posts will bring."""
        if self._combat.is_paused(self.state) and not self._combat.choosers(self.state):
            dice = StepDice(self._dice, is_called=lambda _: True)
            step = decide_step(self._combat, self.state, actions.Proceed(), dice)
            if not dice.missing:
                self.keep(step)

    def refusal(self, *planned: Action) -> str:
        """Returns why the rules would refuse these actions, found by trying them with other dice."""
        try:
            self._combat.decide(self.state, actions.Several(planned), StepDice(RandomDice(0)), paused=True)
        except RuleError as error:
            return str(error)
        return ""

    def keep(self, step: Step, dice: PostedDice | None = None) -> None:
        """Adds a step, with any notes ahead of the turn that it opens."""
        events, notes = step.events, (*self.notes, *(dice.notes if dice else ()))
        place = next((n for n, event in enumerate(events) if isinstance(event, TurnBegan)), len(events))
        self.steps.append(replace(step, events=(*events[:place], *notes, *events[place:])))
        self.state, self.notes = reduce(apply, events, self.state), []

    def note(self, text: str) -> None:
        """Adds a line for the GM to the next step."""
        self.notes.append(LogLine(text, "ruling", kind="post note"))

    def as_one_step(self) -> Step:
        """Returns a step that holds all of these, and empties the inbox for the next round."""
        inbox = self._fight.inbox
        emptied = actions.SetInbox(replace(inbox, round=inbox.round + 1, posts=()), resolved=inbox.round)
        last = decide_step(self._combat, self.state, emptied, StepDice(self._dice), paused=True)
        last = replace(last, events=(*self.notes, *last.events), earlier=tuple(self.steps))
        return replace(last, overrides=True, reach=self._replaced) if self._replaced else last
