"""Starships: their sheets, their crews and space battles."""
