"""Typed sheets of a game that is a file."""
