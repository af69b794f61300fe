"""The window's parts for any game that is a file."""
