"""The parts that a game's text parser is built from."""
