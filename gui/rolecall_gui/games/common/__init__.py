"""Pieces that more than one game's widgets are made of."""
