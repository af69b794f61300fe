"""Treats a fight as a race, so as to value anything that a turn could do as health saved for one's side.

Each side wears the other down at its usual rate. Damage to a foe brings their fall nearer, and the fall of
every foe who is to be fought after them, so it saves the harm that those would have done in that time. A turn
that a foe loses saves their usual harm, and healing saves what it heals.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from rolecall.dice import totals
from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds

# What comes later is less sure than a blow now: its bearer may fall first, or never be attacked.
_SURE_OF_HELP, _SURE_OF_HINDRANCE, _FEAR_OF_HARM = 0.55, 0.8, 2.0
_WIDEST = 2_000  # the range of a roll that is worked out exactly. A wider one counts as its middle


def spread_of(dice: str) -> Mapping[int, float]:
    """Returns the chance of each total of the dice."""
    low, high = bounds(parse(dice).root)
    return totals.distribution(dice) if high - low <= _WIDEST else {(low + high) // 2: 1.0}


class Harm:
    """The chance of each amount of damage from one try. Whatever is left over is a miss."""

    def __init__(self, chances: Iterable[tuple[int, float]]) -> None:
        self._chances = [(amount, chance) for amount, chance in chances if amount > 0 and chance]
        self.mean = sum(amount * chance for amount, chance in self._chances)
        self.per_hit = self.mean / (sum(chance for _, chance in self._chances) or 1)
        self._against: dict[int, tuple[float, float]] = {}

    def against(self, health: int) -> tuple[float, float]:
        """Returns the mean damage up to this much health, and the chance of dealing all of it."""
        if (known := self._against.get(health)) is None:
            dealt = sum(min(amount, health) * chance for amount, chance in self._chances)
            falls = sum(chance for amount, chance in self._chances if amount >= health)
            known = self._against[health] = dealt, falls
        return known


class Sway(Struct, frozen=True):
    """What a condition does in a turn: the shares that it adds to the harm that is dealt and taken."""

    deals: float = 0.0
    takes: float = 0.0
    drains: int = 0  # health


class Race:
    """One side's view of the race at one moment.

    `foes` has each one's id, health and usual harm in a turn. A side that is `focused` fights them in that
    order. `waste` is the damage that a felling blow usually has to spare.
    """

    def __init__(
        self, foes: list[tuple[int, int, float]], ours: float, friends: int, waste: float, focused: bool
    ) -> None:
        self.ours, self.friends, self._waste = max(ours, 0.05), max(1, friends), waste
        self.theirs = to_come = max(sum([harm for _, _, harm in foes]), 0.05)
        # For each foe: the worth of a point of damage, their usual harm, the rounds until they are fought,
        # and the rounds until they fall.
        self._foes: dict[int, tuple[float, float, float, float]] = {}
        rounds, spread_out = 0.0, to_come * (len(foes) + 1) / (2 * len(foes) or 1)
        for who, health, harm in foes:
            falls = rounds + (health + waste) / self.ours
            self._foes[who] = (to_come if focused else spread_out) / self.ours, harm, rounds, falls
            rounds, to_come = falls, max(0.05, to_come - harm)
        self.rounds = rounds
        if not focused and len(foes) > 1:
            for who, (worth, harm, _, _) in self._foes.items():
                self._foes[who] = worth, harm, rounds / 3, rounds * 2 / 3

    def hurting_foe(self, who: int, harm: Harm, health: int) -> float:
        worth, theirs, wait, _ = self._foes[who]
        dealt, falls = harm.against(health)
        return dealt * worth + falls * (self._waste * worth + theirs * wait)

    def hurting_friend(self, harm: Harm, health: int, usual_harm: float) -> float:
        dealt, falls = harm.against(health)
        return -dealt - falls * (self._waste + self._turns_of(usual_harm, self.rounds / 2))

    def swaying_foe(self, who: int, sway: Sway, turns: float) -> float:
        worth, theirs, wait, falls = self._foes[who]
        aimed_at = self.ours / (len(self._foes) if wait else 1)
        a_turn = -sway.deals * theirs + (sway.takes * aimed_at + sway.drains) * worth
        return _SURE_OF_HINDRANCE * a_turn * min(turns, max(0.5, falls - 0.5))

    def swaying_friend(self, sway: Sway, turns: float, usual_harm: float) -> float:
        a_turn = (
            self._turns_of(usual_harm, sway.deals) - sway.takes * self.theirs / self.friends - sway.drains
        )
        if a_turn < 0:
            return _FEAR_OF_HARM * a_turn * min(turns, 2 * self.rounds + 1)
        return _SURE_OF_HELP * a_turn * min(turns, max(0.0, self.rounds - 1))

    def reviving(self, health: float, usual_harm: float) -> float:
        """Returns the worth of a friend who gets up with this health: a blow drawn, and turns gained."""
        stands = (self.friends + 1) * (health + self._waste) / self.theirs
        return health + self._waste + self._turns_of(usual_harm, min(stands, max(0.0, self.rounds - 1)))

    def _turns_of(self, usual_harm: float, turns: float) -> float:
        return usual_harm * turns * self.theirs / self.ours
