"""The sizes of a usage die, from the largest down to 0 for one that is used up."""

USAGE_DICE = (20, 12, 10, 8, 6, 4, 0)
