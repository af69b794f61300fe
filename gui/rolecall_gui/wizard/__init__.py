"""The wizard that makes a character."""
