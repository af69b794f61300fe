"""Protects the library: backups, integrity checks, and edits that wait to be saved."""
