"""The Encounter Critical sheet on screen."""
