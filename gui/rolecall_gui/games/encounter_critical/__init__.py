"""The widgets for Encounter Critical."""
