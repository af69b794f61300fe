"""Writing a game file."""
