"""Reads characters from typed sheets, rosters and Foundry actors."""
