"""Portraits, and reading and scaling images."""
