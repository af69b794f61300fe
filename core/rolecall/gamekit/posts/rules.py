"""What a game says about posts: the moves that can be posted, their rolls, and the actions they become."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct

from rolecall.errors import RuleError
from rolecall.fight.actions import Action, EndTurn
from rolecall.fight.posts import Plan
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.choices import practice
from rolecall.gamekit.choices.ability import ABILITY, AbilityChoice
from rolecall.gamekit.choices.choice import AnyChoice, Outlook, Selection
from rolecall.gamekit.choices.rules import AnyChoiceRules
from rolecall.gamekit.combat import GameCombat
from rolecall.structs import replace, with_fields

Moment = Literal["round", "before", "after"]  # as the round begins, and before or after someone's own move
Words = tuple[str, ...]

# The moves that every game has.
FIGHT_ON, HOLD = "tactics", "hold"
# What players write, for a game's moves and rolls to be recognised by.
ATTACK_VERBS = ("attack", "hit", "strike", "atk")
MELEE_VERBS = (
    "melee",
    "swing",
    "slash",
    "stab",
    "chop",
    "hack",
    "smash",
    "charge",
    "lunge",
    "bash",
    "cleave",
)
RANGED_VERBS = (
    "missile",
    "ranged",
    "shoot",
    "shot",
    "fire",
    "blast",
    "snipe",
    "arrow",
    "aim",
    "zap",
    "hurl",
)
UNARMED_NAMES = ("unarmed", "punch", "kick", "fist", "headbutt")
ATTACK_WORDS = (*ATTACK_VERBS, *MELEE_VERBS, *RANGED_VERBS, "att", "to hit")
DAMAGE_WORDS = ("damage", "dmg", "dam")
DEFENCE_WORDS = ("defence", "defense", "defend", "def", "dodge", "parry", "block", "avoid", "evade")
INITIATIVE_WORDS = ("initiative", "init", "ini")


class PostMove(Struct, frozen=True):
    """Something that can be posted: a round's main move, or an extra that goes with it.

    A post is read as this move only if it has one of the words that it `needs`. Beyond that, its `names`
    count for more than its `verbs`. Of two that fit equally, the higher `rank` wins, and a move of rank 0 is
    considered only where nothing else fits. `detail` labels what the player may add in their own words.
    """

    key: str
    title: str
    aims: Literal["", "foe", "friend"] = ""
    needs: Words = ()
    names: Words = ()
    verbs: Words = ()
    rank: int = 2
    detail: str = ""


def posted_as(
    choice: AnyChoice, needs: Words = (), names: Words = (), verbs: Words = (), rank: int = 2
) -> PostMove:
    """Returns a choice as a move that is known by these words."""
    return PostMove(choice.key, choice.title, choice.aims, needs, names, verbs, rank)


class Slot(Struct, frozen=True):
    """A roll that a round can use. A posted roll's label is matched to its `words`, or else its `hints`."""

    purpose: str
    label: str
    dice: str
    words: Words = ()
    hints: Words = ()
    goal: str = ""  # what it takes to succeed, in words
    chance: int | None = None  # the highest total that succeeds, where the sheet alone decides that
    after: str = ""  # the purpose of a roll that must succeed for this one to be needed
    usual: bool = True  # whether a post is expected to have it
    times: int = 1  # that a post is expected to have it
    repeats: bool = False  # whether a round can use any number more
    modifiers: tuple[int, ...] = ()  # that a player may add to a test, whose face alone is used


def kind_of(key: str) -> tuple[str, str]:
    """Returns the two parts of a key such as "attack:Sword"."""
    kind, _, name = key.partition(":")
    return kind, name


def chosen(plan: Plan, kind: str) -> list[str]:
    """Returns the names in those of a plan's extras that are of this kind."""
    return [name for each, name in map(kind_of, plan.extras) if each == kind]


class PostRules(ABC, Generic[S, T, C]):
    """One game's posts. Their moves are the game's choices, with holding and fighting on by the tactics.

    A player writes a post outside any fight, so `state` may hold only them, and a plan's target may be 0.
    """

    choice_rules: ClassVar[type[AnyChoiceRules]]

    def __init__(self, combat: GameCombat[S, T, C, Any]) -> None:
        self.combat, self.choices = combat, self.choice_rules(combat)

    @abstractmethod
    def slots(self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan) -> list[Slot]:
        """Returns the rolls that a round can use for a plan, in the order in which they are posted."""

    # A game overrides whichever of these its rules need.

    def ways_to_post(self, choice: AnyChoice) -> list[PostMove]:
        """Returns the moves by which a choice is posted. Each has the choice's key, or adds ":" and more."""
        if isinstance(choice, AbilityChoice):
            return [_ability_move(choice.ability)]
        return [posted_as(choice, (choice.name,))]

    def selection(self, choice: AnyChoice, plan: Plan) -> Selection:
        """Returns how a plan takes its choice."""
        return Selection((plan.target,) if plan.target and choice.aims else (), end_turn=True)

    def extras(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[PostMove]:
        """Returns what can be posted beside the main move."""
        return [_ability_move(each) for each in self._abilities(who) if each.free]

    def side_actions(
        self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan, moment: Moment
    ) -> list[Action]:
        """Returns the actions for a plan's extras. Any that the rules forbid is left out, with a note."""
        names = chosen(plan, ABILITY) if moment == "before" else []
        return [
            UseAbility(who.id, each, (plan.target if each.is_hostile else who.id,))
            for each in self._abilities(who)
            if each.name in names
        ]

    def purpose(self, request: RollRequest) -> str:
        """Returns the purpose of the posted roll that answers a request."""
        return request.key.name

    def to_rule_on(self, plan: Plan, step: Step) -> list[str]:
        """Returns each skill of a plan that succeeded in a step, and whose effect is the GM's to say."""
        return []

    def allowed(self, action: Action) -> Action:
        """Returns an action with the GM's leave to take it although the rules forbid it, if there is such."""
        return with_fields(action, {"overruled": True}) if hasattr(action, "overruled") else action

    def answered(self, state: FightState[S, T, C], action: Action, plans: Mapping[int, Plan]) -> Action:
        """Returns a foe's action, with whatever its target's plan has to say about how they meet it."""
        return action

    def choice_made(self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan) -> Action | None:
        """Returns the choice that a plan makes in advance, if it makes one that is on offer."""
        return None

    def tied_to_choice(self, who: Combatant[S, T]) -> tuple[int, ...]:
        """Returns those whose turns end with a choice that `who` owes, with `who` first."""
        return (who.id,)

    # What follows is the same in every game.

    def own_moves(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[PostMove]:
        """Returns the moves for someone's choices, the likeliest first."""
        choices = (each for each in self.choices.of(state, who) if each.can_be_posted)
        return [move for each in choices for move in self.ways_to_post(each)]

    def moves(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[PostMove]:
        return [
            *self.own_moves(state, who),
            PostMove(
                HOLD,
                "Do nothing",
                verbs=("do nothing", "does nothing", "not engaged", "skip", "wait"),
                rank=0,
            ),
            PostMove(
                FIGHT_ON, "Fight on as seems best", verbs=("bot me", "npc me", "standing order"), rank=0
            ),
        ]

    def move(self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan) -> PostMove | None:
        return next((each for each in self.moves(state, who) if each.key == plan.move), None)

    def targets(
        self, state: FightState[S, T, C], who: Combatant[S, T], move: PostMove | None
    ) -> list[Combatant[S, T]]:
        """Returns those in the players' sight at whom a move can be aimed."""
        choice = self.choice(state, who, move.key) if move and move.aims else None
        if choice is None:
            return []
        possible = {
            each.id for each in choice.targets() if (each.side == who.side) == (choice.aims == "friend")
        }
        return [each for each in state.lineup() if each.id in possible and not each.hidden]

    def choice(self, state: FightState[S, T, C], who: Combatant[S, T], move: str) -> AnyChoice | None:
        """Returns the choice that a move's key stands for, if they still have it."""
        choices = {each.key: each for each in self.choices.of(state, who)}
        return choices.get(move) or choices.get(kind_of(move)[0])

    def actions(self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan) -> list[Action]:
        """Returns the actions for a plan's move, now that it is their turn. It may raise RuleError."""
        if plan.move == HOLD:
            return [EndTurn()]
        if (choice := self.choice(state, who, plan.move)) is None:
            raise RuleError(f"{who.name} can no longer do that.")
        if choice.aims and not plan.target:
            raise RuleError(f"{choice.title} needs a target.")
        return choice.actions(self.selection(choice, plan))

    def prospect(self, state: FightState[S, T, C], who: Combatant[S, T], plan: Plan) -> tuple[str, Outlook]:
        """Returns what a plan's move costs, and its outlook.

        Someone alone is given an equal foe to aim at.
        """
        if len(state.combatants) == 1:
            state = self.choices.practice(who.name, who.sheet, Selection())
            who, plan = state.combatants[practice.OWN], replace(plan, target=practice.FOE)
        if (choice := self.choice(state, who, plan.move)) is None:
            return "", Outlook()
        picked = self.selection(choice, plan if choice.aims == "foe" else replace(plan, target=0))
        return choice.cost, choice.outlook(picked) if picked.targets or not choice.aims else Outlook()

    def owed(self, state: FightState[S, T, C], who: Combatant[S, T]) -> dict[str, Action]:
        """Returns what one of `Combat.choosers` may choose, by title."""
        return {each.title: each.as_step(Selection()) for each in self.choices.owed(state, who)}

    def ability(self, who: Combatant[S, T], plan: Plan) -> AbilityEntry | None:
        """Returns the ability that is a plan's main move, if it is one."""
        return next((each for each in self._abilities(who) if plan.move == f"{ABILITY}:{each.name}"), None)

    def ability_slots(self, who: Combatant[S, T], plan: Plan) -> list[Slot]:
        """Returns the damage and healing that a plan's ability rolls. Its test is the game's to add."""
        if not (ability := self.ability(who, plan)):
            return []
        found = [
            Slot("damage", "Damage", ability.damage, DAMAGE_WORDS, (ability.name,)),
            Slot("healing", "Healing", ability.healing, ("heal",), (ability.name,)),
        ]
        return [each for each in found if "d" in each.dice.lower()]

    def alone(self, name: str, sheet: S) -> FightState[S, T, C]:
        """Returns the state in which a player writes a post: one that holds only their sheet."""
        return self.combat.alone(name, sheet)

    def stations(
        self, name: str, sheet: S, party: Mapping[str, S], character_id: str | None = None
    ) -> dict[str, FightState[S, T, C]]:
        """Returns a state like `alone`'s for each other place that they could post from, under its title.

        `party` has the party's sheets by name, a ship that they crew among them.
        """
        return {}

    def _abilities(self, who: Combatant[S, T]) -> list[AbilityEntry]:
        return [each.entry for each in self.combat.abilities_of(who.sheet) if each.left != 0]


AnyPostRules = PostRules[Any, Any, Any]


def _ability_move(ability: AbilityEntry) -> PostMove:
    aims: Literal["", "foe", "friend"] = "foe" if ability.is_hostile else "friend"
    key, title = f"{ABILITY}:{ability.name}", f"Use {ability.name}"
    needs = (ability.name, *(word for word in ability.name.split()[-1:] if len(word) > 5))
    return PostMove(key, title, aims if ability.is_aimed else "", needs, (ability.name,), ATTACK_WORDS)
