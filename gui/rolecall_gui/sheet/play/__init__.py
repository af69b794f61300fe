"""The sheet to play from, which is the same for every game."""
