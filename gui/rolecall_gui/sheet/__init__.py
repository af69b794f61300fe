"""The selected character's sheet."""
