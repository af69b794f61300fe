"""Fights in West Sector."""
