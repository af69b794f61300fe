"""Starships in the window: their sheets, paper and space battles."""
