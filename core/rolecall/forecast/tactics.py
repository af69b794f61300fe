"""How everyone fights when nobody is choosing for them. Each game has its own."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, Generic

from rolecall.dice.sources import Dice, pick
from rolecall.fight.actions import Action
from rolecall.fight.engine import Combat
from rolecall.fight.state import C, Combatant, FightState, S, T

MAX_ROUNDS = 200  # more rounds of a forecast fight, after which it is a draw

# Each way that a fight can end, with its chance. None is a moment at which the work can be paused.
Endings = Iterator[tuple[FightState[S, T, C], float] | None]

SideAbility = tuple[str, str]  # a side, and the name of an ability
Foes = Sequence[Combatant[S, T]]


class Tactics(ABC, Generic[S, T, C]):
    """Chooses everyone's actions.

    Each forecast has its own instance, which may therefore cache whatever a fight leaves unchanged.
    """

    statement: str  # the tactics, as the user is told them
    lethal = False  # whether the rules, and not the GM, say who dies

    def __init__(self, combat: Combat[S, T, C, Any]) -> None:
        self.combat = combat
        # Narrows the foes that an attacker picks from, where the GM has a say.
        self.shortlist: Callable[[Combatant[S, T], Foes[S, T]], Foes[S, T]] | None = None
        self.playing: Container[int] | None = None  # those whom it may commit to a team, where not everyone
        self.used = Counter[SideAbility]()  # how often each ability has been used, in all
        self.withheld: SideAbility | None = None  # one that is not to be used
        self.revived: set[int] = set()  # those who fell in this fight and were then helped

    @abstractmethod
    def choose(self, state: FightState[S, T, C], actor: Combatant[S, T], dice: Dice) -> Sequence[Action]:
        """Returns the actor's next actions, all legal. It is called again while the turn stays open."""

    @abstractmethod
    def strength(self, combatant: Combatant[S, T]) -> int:
        """Returns how much someone has left. Characters attack the foe with the least."""

    def plain_scene(self) -> C:
        """Returns the settings of a physical fight with everyone in reach."""
        return self.combat.scene_type()

    def suited_to(self, sheets: Iterable[S]) -> "Tactics[S, T, C]":
        """Returns the tactics for a fight among only these, which may leave out rules that none can meet."""
        return self

    def new_fight(self) -> None:
        """Forgets whatever it has noted of the last fight, before the same one is played again."""
        self.revived.clear()

    def unweighed(self, combatant: Combatant[S, T]) -> list[str]:
        """Returns the names of whatever on someone's sheet is only text, and so is left out."""
        return []

    def is_character(self, combatant: Combatant[S, T]) -> bool:
        return combatant.character_id is not None

    def death_chance(self, fallen: Combatant[S, T]) -> float:
        return 0.0

    def solve(self, state: FightState[S, T, C]) -> Endings[S, T, C] | None:
        """Returns the exact endings of a fight, or None if it has to be simulated."""
        return None

    def target(self, actor: Combatant[S, T], foes: Sequence[Combatant[S, T]], dice: Dice) -> Combatant[S, T]:
        if self.shortlist:
            foes = self.shortlist(actor, foes)
        if len(foes) == 1:
            return foes[0]
        if not self.is_character(actor):
            return pick(dice, foes, "Target")
        weakest, least = foes[0], math.inf
        for each in foes:
            if (strength := self.strength(each)) < least:
                weakest, least = each, strength
        return weakest


AnyTactics = Tactics[Any, Any, Any]
