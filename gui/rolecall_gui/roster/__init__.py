"""The campaign's roster."""
