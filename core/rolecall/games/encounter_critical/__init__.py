"""Encounter Critical, the science-fantasy game, as one play-by-post table runs it."""
