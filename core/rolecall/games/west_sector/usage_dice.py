"""The sizes of a usage die, and stepping between them."""

from rolecall.gamekit.outline.parts import Track

USAGE_DICE = (20, 12, 10, 8, 6, 4, 0)  # 0 is one that is used up


def usage_die(most: int) -> int:
    """Returns the largest usage die of no more than `most` sides, or 0."""
    return next((die for die in USAGE_DICE if die <= most), 0)


def raised_usage_die(die: int, full: int) -> int:
    """Returns a usage die one size larger, unless it is already full. One that is gone comes back as a d4."""
    return die if die >= full else min([full, *(size for size in USAGE_DICE if size > die)])


def force_die_sizes(level: int) -> tuple[int, ...]:
    """Returns the sizes of a Force die at this level, from full down to 0."""
    return USAGE_DICE[max(0, USAGE_DICE.index(6) - (level - 1) // 2) :]


def steps_left(die: int) -> int:
    """Returns how many times a usage die can step down before it is gone."""
    return sum(0 < size <= die for size in USAGE_DICE)


def usage_die_choices(nothing: str = "", most: int = max(USAGE_DICE)) -> dict[int, str]:
    """Returns the usage dice up to a size, largest first. With words for `nothing`, that is last."""
    return {die: f"d{die}" if die else nothing for die in USAGE_DICE if die <= most and (die or nothing)}


def usage_track(full: int, now: int) -> Track:
    """Returns a box for each step of a usage die, with those already taken spent."""
    dice = [die for die in USAGE_DICE if 0 < die <= max(full, now)]
    return Track(len(dice), sum(die > now for die in dice), tuple(f"d{die}" for die in dice))
