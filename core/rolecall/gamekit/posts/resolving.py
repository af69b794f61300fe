"""Resolves a round: the posts, the standing orders and the foes, in the game's order."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import reduce
from typing import TypeVar

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action
from rolecall.fight.context import Rulings
from rolecall.fight.events import LogLine, apply
from rolecall.fight.groups import copies_of
from rolecall.fight.posts import MOVE, NO_POST, Plan, Post
from rolecall.fight.record import decide_step
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.fight.steps import Step
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.actions import Afflict
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.gamekit.posts.posted_dice import PostedDice
from rolecall.gamekit.posts.round_steps import RoundSteps
from rolecall.gamekit.posts.rules import FIGHT_ON, HOLD, Moment
from rolecall.structs import replace

_MOST_ACTIONS = 8  # that tactics take in one turn
V = TypeVar("V")


class GmQuestion(Struct, frozen=True):
    """A decision for the GM, who answers with the place of one of the `options`."""

    text: str
    options: tuple[str, ...]
    post: Post | None = None  # that it is about


Asking = Generator[GmQuestion, int, V]


def resolve(fight: PostedFight, tactics: AnyTactics, dice: Dice) -> Asking[Step]:
    """Yields each question for the GM, and returns the whole round as one step. It stores nothing."""
    if fight.combat.is_over(fight.state):
        raise RuleError("The fight is over.")
    if lacks := next(filter(None, map(fight.lacks, fight.inbox.posts)), ""):
        raise RuleError(lacks)
    return (yield from _Round(fight, tactics, dice).play())


def resolve_after_doubts(fight: PostedFight, tactics: AnyTactics, dice: Dice) -> Asking[Step]:
    """Does as `resolve` does, but first puts each post that is still in doubt to the GM."""
    for post in () if any(map(fight.lacks, fight.inbox.posts)) else fight.inbox.posts:
        problems = (fight.roll_problem(post, roll) for roll in post.rolls)
        if doubts := " ".join(dict.fromkeys(filter(None, (*post.doubts, *problems)))):
            name = fight.state.combatants[post.who].name
            yield GmQuestion(f"{name}'s post is in doubt. {doubts}", ("Play it as it is read",), post)
    return (yield from resolve(fight, tactics, dice))


def _ask(text: str, options: Mapping[str, V]) -> Asking[V]:
    return list(options.values())[(yield GmQuestion(text, tuple(options)))]


def _without(extras: Sequence[str], plan: Plan) -> Plan:
    return replace(plan, extras=tuple(each for each in plan.extras if each not in extras))


class _Round:
    """Settles what each combatant does in a round, and asks the GM whatever a post leaves open."""

    def __init__(self, fight: PostedFight, tactics: AnyTactics, dice: Dice) -> None:
        self._tactics, self._dice = tactics, dice
        self._combat, self._rules, self._inbox = fight.combat, fight.rules, fight.inbox
        self._played = RoundSteps(fight, dice)
        self._plans = {who: fight.order_of(who) for who in fight.players}
        self._plans |= {post.who: post.plan for post in fight.inbox.posts}
        self._attacks = Counter[int]()  # by target, to spread the foes' out
        self._moves = Counter[tuple[int, int]]()  # by round and combatant
        self._told: set[int] = set()  # whose prose is in the log
        self._lurking: dict[int, bool] = {}  # whether each hidden combatant sits this round out
        tactics.shortlist = self._shortlist
        tactics.playing = {
            who for who, each in fight.state.combatants.items() if not (who in fight.players or each.hidden)
        }

    @property
    def _state(self) -> AnyState:
        return self._played.state

    def play(self) -> Asking[Step]:
        number = self._inbox.round
        self._played.use_posted_initiative()
        if self._state.round < number:
            yield from self._finish_round()
            if not self._combat.is_over(self._state) and self._state.round < number:
                yield from self._take(actions.Proceed() if self._state.round else actions.Begin())
        for each in self._combat.waiting(self._state):
            yield from self._side_actions(each.id, "round")
        yield from self._finish_round()
        self._played.go_on_unless_initiative_is_due()
        return self._played.as_one_step()

    def _finish_round(self) -> Asking[None]:
        combat, number = self._combat, self._state.round
        while number and self._state.round == number and not combat.is_over(self._state):
            if owing := combat.choosers(self._state):
                if not (yield from self._settle(owing)):
                    return
            elif actor := combat.current(self._state):
                yield from self._turn(actor)
            elif combat.waiting(self._state):
                yield from self._take(actions.Proceed())
            else:
                break
            for who in sorted(self._state.acted):  # a turn may have been spent by someone else's action
                yield from self._tell(who)

    def _settle(self, owing: list[AnyCombatant]) -> Asking[bool]:
        """Makes or postpones a choice that is owed. Returns False if it is all that is left of the round."""
        who = next((each for each in owing if self._inbox.post_of(each.id)), None)
        who = who or next((each for each in owing if each.id in self._plans), owing[0])
        plan, is_old = self._plans.get(who.id, Plan()), self._state.round < self._inbox.round
        made = self._rules.choice_made(self._state, who, plan) if who.id in self._plans else None
        if made is None and self._inbox.post_of(who.id):
            if is_old:
                question = f"{who.name} owes a choice from last round, and the post does not make it."
                made = yield from _ask(question, self._rules.owed(self._state, who))
            elif set(tied := self._rules.tied_to_choice(who)) <= self._state.acted:
                return False
            else:
                made = actions.Postpone(tied)
        for action in [made] if made else self._tactics.choose(self._state, who, self._dice):
            yield from self._take(action)
        return True

    def _turn(self, actor: AnyCombatant) -> Asking[None]:
        """Plays the next part of a turn."""
        who, key = actor.id, (self._state.round, actor.id)
        self._moves[key] += 1
        plan = self._plans.get(who, Plan(FIGHT_ON))
        if self._moves[key] == 1 and who in self._plans:
            if not self._inbox.post_of(who):
                text = f"{actor.name} has not posted, and follows their standing order."
                public = (who, " follows their standing order.")
                self._played.notes.append(
                    LogLine(text, "ruling", (), NO_POST, who, (), "", "everyone", public)
                )
            yield from self._tell(who)
            yield from self._side_actions(who, "before")
            if self._is_acting(who):
                yield from self._play_plan(who, plan)
        elif self._moves[key] > _MOST_ACTIONS or plan.move != FIGHT_ON or (yield from self._lurks(actor)):
            if self._moves[key] == 2:
                yield from self._side_actions(who, "after")
            if self._is_acting(who):
                yield from self._take(actions.EndTurn())
        else:
            for action in self._tactics.choose(self._state, self._state.combatants[who], self._dice):
                self._attacks[getattr(action, "target", 0)] += 1
                yield from self._take(self._as_told(who, (yield from self._as_answered(action))))

    def _play_plan(self, who: int, plan: Plan) -> Asking[None]:
        """Plays a post or a standing order. Only a post is worth a question when it can't be played."""
        actor, asks = self._state.combatants[who], self._inbox.post_of(who) is not None
        move = self._rules.move(self._state, actor, plan)
        targets = dict(sorted((each.id, each.name) for each in self._rules.targets(self._state, actor, move)))
        if targets and plan.target not in targets:
            gone = self._state.combatants.get(plan.target)
            why = f"{gone.name} is no longer a target" if gone else "The post names no target"
            plan = replace(plan, target=min(targets))
            if asks and len(targets) > 1:
                options = {name: replace(plan, target=each) for each, name in targets.items()}
                plan = yield from _ask(f"{why}. Whom does {actor.name} go for?", options)
            elif asks:
                self._played.note(f"{why}, so {actor.name} goes for {targets[plan.target]}.")
        planned, reason = ([], "") if plan.move == FIGHT_ON else self._tried(actor, plan)
        if reason and asks:
            ways: dict[str, tuple[Plan, bool]] = {}
            if not self._tried(actor, plan, allowed=True)[1]:
                ways["Allow it"] = plan, True
            for each, name in targets.items():
                if not self._tried(actor, other := replace(plan, target=each))[1]:
                    ways[f"Go for {name}"] = other, False
            ways |= {"Fight on as seems best": (Plan(FIGHT_ON), False), "Lose the turn": (Plan(HOLD), False)}
            title = move.title if move else "The posted action"
            plan, allowed = yield from _ask(f"{actor.name}: {title}. {reason}", ways)
            planned = [] if plan.move == FIGHT_ON else self._tried(actor, plan, allowed)[0]
        self._plans[who] = plan if planned else replace(plan, move=FIGHT_ON, target=0)
        succeeded: list[str] = []
        for action in planned:
            yield from self._take(self._as_told(who, action))
            succeeded += self._rules.to_rule_on(plan, self._played.steps[-1])
        for skill in succeeded:
            yield from self._rule_on(actor, skill)

    def _rule_on(self, actor: AnyCombatant, skill: str) -> Asking[None]:
        """Asks what comes of a skill, before anyone else acts."""
        foes = [
            each for each in self._state.lineup() if each.side != actor.side and self._combat.is_active(each)
        ]
        effects: dict[str, Callable[[int], Action] | None] = {"Nothing in the fight": None}
        if foes:
            effects["A foe is stunned for a turn"] = lambda who: Afflict(who, "Stunned")
            effects["A foe leaves the fight"] = lambda who: actions.Withdraw((who,))
            effects["A foe changes sides"] = lambda who: actions.ChangeSide(who, actor.side)
        effect = yield from _ask(f"{actor.name}'s {skill} succeeds. What comes of it?", effects)
        if effect:
            who = (
                foes[0].id
                if len(foes) == 1
                else (yield from _ask("Which foe?", {e.name: e.id for e in foes}))
            )
            yield from self._take(effect(who))

    def _secrets_of(self, who: int) -> tuple[str, ...]:
        post = self._inbox.post_of(who)
        return (post and post.secrets) or ()

    def _public_plan(self, who: int) -> Plan:
        """Returns someone's plan without whatever the GM has made secret."""
        told = _without(secrets := self._secrets_of(who), self._plans[who])
        return Plan(extras=told.extras) if MOVE in secrets else told

    def _as_told(self, who: int, action: Action) -> Action:
        """Returns a turn's main action, as a secret if the GM made it one. An extra may be a part of it."""
        secrets, plan = self._secrets_of(who), self._plans.get(who, Plan())
        is_secret = MOVE in secrets
        if secrets and not is_secret:
            is_secret = action not in self._tried(self._state.combatants[who], _without(secrets, plan))[0]
        return actions.Several((action,), secret=True) if is_secret else action

    def _tried(self, actor: AnyCombatant, plan: Plan, allowed: bool = False) -> tuple[list[Action], str]:
        """Returns a plan's actions, or else why it can't be played now."""
        move = self._rules.move(self._state, actor, plan)
        if move and move.aims and plan.target not in self._state.combatants:
            return [], "There is nobody in sight to aim it at."
        try:
            planned = self._rules.actions(self._state, actor, plan)
        except RuleError as error:
            return [], str(error)
        planned = [self._rules.allowed(each) for each in planned] if allowed else planned
        reason = self._played.refusal(*planned)
        return [] if reason else planned, reason

    def _side_actions(self, who: int, moment: Moment) -> Asking[None]:
        """Plays those extras of someone's plan that fall at this moment."""
        if who not in self._plans:
            return
        actor, plan = self._state.combatants[who], self._plans[who]
        open_to_all = self._rules.side_actions(self._state, actor, self._public_plan(who), moment)
        for action in self._rules.side_actions(self._state, actor, plan, moment):
            if reason := self._played.refusal(action):
                self._played.note(f"Part of {self._state.combatants[who].name}'s plan is left out. {reason}")
            else:
                yield from self._take(action if action in open_to_all else actions.Several((action,), True))

    def _as_answered(self, action: Action) -> Asking[Action]:
        """Returns a foe's action, met as its target's plan says if the rules or the GM allow that.

        It is secret where the way in which they meet it is.
        """
        answered = self._rules.answered(self._state, action, self._plans)
        if answered == action:
            return action
        public_plans = {who: self._public_plan(who) for who in self._plans}
        is_secret = answered != self._rules.answered(self._state, action, public_plans)
        if reason := self._played.refusal(answered):
            answered = self._rules.allowed(answered)
            if not (yield from self._gm_allows_defence(answered, reason)):
                return action
        return actions.Several((answered,), secret=True) if is_secret else answered

    def _gm_allows_defence(self, attack: Action, reason: str) -> Asking[bool]:
        """Asks about a defence that the rules refuse for `reason`, if a ruling could permit it."""
        if self._played.refusal(attack):
            return False
        target = self._state.combatants[getattr(attack, "target", 0)]
        options = {"Allow it": True, "Defend as usual": False}
        return (yield from _ask(f"{target.name} is attacked. {reason}", options))

    def _lurks(self, actor: AnyCombatant) -> Asking[bool]:
        """Returns whether someone hidden sits the round out, which the GM says once for all their copies."""
        if actor.hidden and actor.id not in self._lurking and actor.id not in self._plans:
            group = tuple(each.id for each in copies_of(self._state, actor) if each.hidden)
            options = {"Wait in hiding": "wait", "Come out and fight": "reveal", "Fight unseen": "fight"}
            answer = yield from _ask(f"{actor.name} is hidden. What do they do this round?", options)
            self._lurking |= dict.fromkeys(group, answer == "wait")
            if answer == "reveal":
                yield from self._take(actions.Hide(group, hidden=False))
        return self._lurking.get(actor.id, False)

    def _shortlist(self, actor: AnyCombatant, foes: Sequence[AnyCombatant]) -> Sequence[AnyCombatant]:
        """Returns the foes whom tactics may pick. The GM's combatants go for the least attacked."""
        seen = [each for each in foes if not each.hidden] or foes
        if actor.id in self._plans:
            return seen
        fewest = min(self._attacks[each.id] for each in seen)
        return [each for each in seen if self._attacks[each.id] == fewest]

    def _tell(self, who: int) -> Asking[None]:
        """Puts the prose of someone's post in the log, once."""
        post, is_due = self._inbox.post_of(who), self._state.round == self._inbox.round
        if post and post.prose and is_due and who not in self._told:
            self._told.add(who)
            yield from self._take(actions.Narrate(post.prose, who, post.shared))

    def _is_acting(self, who: int) -> bool:
        current = self._combat.current(self._state)
        return current is not None and current.id == who and not self._combat.choosers(self._state)

    def _take(self, action: Action) -> Asking[None]:
        """Plays an action, and on to the next turn of this round. It asks what the rules ask the GM."""
        dice, rulings = PostedDice(self._dice, self._played.posted), Rulings()
        paused = not isinstance(action, actions.Begin)
        while True:
            step = decide_step(self._combat, self._state, action, dice, dict(rulings), paused)
            if asked := next((each for each in step.outcomes if each.ask), None):
                rulings[asked.key] = yield from _ask(asked.ask, {"Confirm": "yes", "Wave off": "no"})
            elif paused and self._combat.waiting(reduce(apply, step.events, self._state)):
                paused = False
            else:
                return self._played.keep(step, dice)
