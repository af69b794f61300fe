"""The character wizard's pages for Encounter Critical."""
