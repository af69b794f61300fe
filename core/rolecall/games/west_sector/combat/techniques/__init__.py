"""Careful Aim, lightsaber forms and duels."""
