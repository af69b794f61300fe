"""Reads a game file into a rulebook, and says what is wrong with it, line by line."""
