"""The manual, About and Settings."""
