"""West Sector, in the window."""
