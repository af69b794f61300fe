"""The blocks that a game lays out its printed sheet with."""
