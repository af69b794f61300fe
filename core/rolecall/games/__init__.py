"""One folder for each game. Nothing outside a game's folder asks which game it has."""
