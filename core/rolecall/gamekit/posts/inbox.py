"""A fight as it is played by post: the round that posts are for, who has posted, and what is in doubt."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import pairwise

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import SetInbox
from rolecall.fight.player_view import Names, public_names
from rolecall.fight.posts import Inbox, Plan, Post, PostedRoll
from rolecall.fight.record import FightRecord, Played, decide_step
from rolecall.fight.state import AnyCombatant
from rolecall.fight.steps import Step, action_of
from rolecall.fight.throws import StepDice
from rolecall.gamekit.posts.fitting import fit
from rolecall.gamekit.posts.rules import FIGHT_ON, AnyPostRules, Slot
from rolecall.structs import replace
from rolecall.text import fold, listed

MAX_POSTS = 200  # in one round's inbox
UNUSED = "unused"  # the purpose of a roll that the GM has put aside


def changes_inbox(step: Step) -> bool:
    return isinstance(step.action, dict) and step.action.get("type") == SetInbox.__name__


def inbox_action(record: FightRecord, played: Played) -> SetInbox | None:
    """Returns a step's action, if it is one that changed the inbox."""
    action = action_of(record.combat, played.step) if changes_inbox(played.step) else None
    return action if isinstance(action, SetInbox) else None


def stored_inbox(record: FightRecord) -> Inbox | None:
    """Returns the inbox as it was last changed, or None for a fight that has never had one."""
    played: Played | None = record.latest
    while played:
        if action := inbox_action(record, played):
            return action.inbox
        played = played.previous
    return None


class PostedFight:
    """A fight at one moment, with its inbox. `players` are the ids of the combatants who post.

    `known` has any names that the players have already been shown, as for `public_names`.
    """

    def __init__(
        self, record: FightRecord, rules: AnyPostRules, players: Collection[int], known: Names | None = None
    ) -> None:
        self.record, self.rules, self.players = record, rules, players
        self.combat, self.state = rules.combat, record.state
        self.names = public_names(record, known or {})
        waiting = any(each.id in players for each in self.combat.waiting(self.state))
        number = self.state.round + (not self.state.round or (bool(self.state.acted) and not waiting))
        stored = stored_inbox(record) or Inbox()
        self.inbox = stored if stored.round >= number else replace(stored, round=number, posts=())
        self._slots: dict[tuple[int, Plan], list[Slot]] = {}

    @property
    def posters(self) -> list[AnyCombatant]:
        """The players' characters who are in the fight, standing or not."""
        return [each for each in self.state.combatants.values() if each.id in self.players and not each.left]

    @cached_property
    def waiting_on(self) -> list[AnyCombatant]:
        """Those who have a turn to come in the inbox's round, and have not posted."""
        done = self.state.acted if self.inbox.round == self.state.round else ()
        return [
            each
            for each in self.posters
            if self.combat.is_active(each) and each.id not in done and not self.inbox.post_of(each.id)
            if self.rules.own_moves(self.state, each)  # a ship has none, for its crew post
        ]

    def waiting_line(self) -> str:
        """Returns a reminder for the thread."""
        names = listed(self.names[each.id] for each in self.waiting_on if each.id in self.names)
        return f"Round {self.inbox.round}: " + (f"waiting on {names}." if names else "everyone has posted.")

    def played_texts(self) -> set[str]:
        """Returns the text of each post that an earlier round has used."""
        history = self.record.history
        changes = [action for played in history if (action := inbox_action(self.record, played))]
        used = (before.inbox for before, after in pairwise(changes) if after.resolved)
        return {post.text for inbox in used for post in inbox.posts}

    def order_of(self, who: int) -> Plan:
        """Returns what someone does in a round for which they have not posted."""
        return self.inbox.orders.get(who, Plan(FIGHT_ON))

    def slots(self, post: Post) -> list[Slot]:
        """Returns the rolls that a post's plan calls for."""
        if not post.who:
            return []
        if (key := (post.who, post.plan)) not in self._slots:
            self._slots[key] = self.rules.slots(self.state, self.state.combatants[post.who], post.plan)
        return self._slots[key]

    def lacks(self, post: Post) -> str:
        """Returns what a post must be given before the round can be resolved, or ""."""
        if not post.who:
            return f"Say whose the post{f' by {post.author}' if post.author else ''} is, or remove it."
        name = self.state.combatants[post.who].name
        if post.may_be_private and post.secrets is None:
            return f"Part of {name}'s post may be private. Say which of its rolls and acts are secret."
        return "" if post.plan.move else f"Pick the action of {name}."

    def doubts(self, post: Post) -> list[str]:
        """Returns everything about a post that the GM should look at, apart from its rolls."""
        if lacks := self.lacks(post):
            return [*post.doubts, lacks]
        move = self.rules.move(self.state, self.state.combatants[post.who], post.plan)
        return list(post.doubts) or (
            ["Pick a target."] if move and move.aims and not post.plan.target else []
        )

    def roll_problem(self, post: Post, roll: PostedRoll) -> str:
        """Returns what is wrong with one of a post's rolls, or ""."""
        if not post.who or roll.purpose == UNUSED:
            return ""
        if not (slot := next((each for each in self.slots(post) if each.purpose == roll.purpose), None)):
            return roll.doubt or "What is this roll for? It is not used until you say."
        return fit(roll, slot.dice, slot.modifiers).problem

    def count_doubts(self, post: Post) -> int:
        return len(self.doubts(post)) + sum(bool(self.roll_problem(post, roll)) for roll in post.rolls)

    def with_posts(self, posts: Iterable[Post], without: Post | None = None) -> Inbox:
        """Returns the inbox with posts added. Each takes the place of any earlier one for that character."""
        kept, authors = [each for each in self.inbox.posts if each is not without], dict(self.inbox.authors)
        for post in posts:
            kept = [each for each in kept if (each.who != post.who if post.who else each.text != post.text)]
            kept.append(post)
            if post.who and post.author:
                authors[fold(post.author)] = post.who
        if len(kept) > MAX_POSTS:
            raise RuleError(f"A round's inbox holds at most {MAX_POSTS} posts.")
        return replace(self.inbox, posts=tuple(kept), authors=authors)

    def step_for(self, inbox: Inbox) -> Step:
        """Returns the step that stores an inbox. It plays nothing."""
        return decide_step(self.combat, self.state, SetInbox(inbox), StepDice(GivenDice()), paused=True)
