"""The Roles sheet on screen."""
