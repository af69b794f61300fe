"""Fights by a game file's rules."""
