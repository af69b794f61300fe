"""Reads and writes Roles sheets as text."""
