"""A game file's rules, ready to be played."""
