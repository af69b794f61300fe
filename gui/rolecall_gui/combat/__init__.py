"""Setting up, running and ending fights."""
