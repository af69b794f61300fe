"""Reads and writes Encounter Critical sheets as text."""
