"""Fights in Encounter Critical."""
