"""The fight as the players see it."""
