"""The character wizard's pages for West Sector."""
