"""Encounters and fights in the library, and what a fight's end writes back."""
