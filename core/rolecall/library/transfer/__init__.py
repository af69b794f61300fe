"""Imports into the library, and exports from it."""
