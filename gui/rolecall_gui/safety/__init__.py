"""Keeping work safe: history, backups, recovery and edits that could not be saved."""
