"""Encounters, and setting up a fight."""
