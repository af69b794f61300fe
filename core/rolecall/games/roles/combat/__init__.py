"""Fights in Roles."""
