"""The order of play, and what the GM does to those in it."""
