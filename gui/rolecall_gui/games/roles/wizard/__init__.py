"""The character wizard's pages for Roles."""
