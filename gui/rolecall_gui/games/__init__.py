"""Each game's wizard pages, sheet sections and action panel."""
