"""When pumping pays: only to finish the last foe, and then only if the duel's exact odds say so."""

from functools import lru_cache

from rolecall.games.roles.combat.odds import exchange_odds

DiceLeft = tuple[int, ...]  # those left in each role that someone would use, the most first


def best_pump(ours: DiceLeft, theirs: DiceLeft, stakes: tuple[int, int]) -> int:
    """Returns how many dice to pump. `stakes` are the dice that they, and we, lose in a lost exchange."""
    if theirs[0] > stakes[0] or sum(ours) > 40:
        return 0
    return max(range(ours[0]), key=lambda pump: round(_win_chance(ours, theirs, stakes, pump), 6))


def _less(dice: DiceLeft, lost: int) -> DiceLeft:
    """Returns the dice after a loss from the largest role, or () for a defeat."""
    return tuple(sorted((dice[0] - lost, *dice[1:]), reverse=True)) if dice[0] > lost else ()


@lru_cache(maxsize=20_000)
def _win_chance(ours: DiceLeft, theirs: DiceLeft, stakes: tuple[int, int], pump: int = 0) -> float:
    """Returns the chance to win a duel in which only this exchange is pumped."""
    if not (ours and theirs):
        return float(bool(ours))
    win, tie, lose = exchange_odds(ours[0] + pump, theirs[0])
    return (
        win * _win_chance(_less(ours, pump), _less(theirs, stakes[0]), stakes)
        + tie * _win_chance(_less(ours, pump + 1), _less(theirs, 1), stakes)
        + lose * _win_chance(_less(ours, pump + stakes[1]), theirs, stakes)
    )
