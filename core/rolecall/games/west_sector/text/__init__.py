"""Reads and writes West Sector sheets as text."""
