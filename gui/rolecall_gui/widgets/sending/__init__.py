"""Copying text and saving files."""
