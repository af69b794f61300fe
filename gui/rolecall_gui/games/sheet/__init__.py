"""The one sheet view, whose cards follow a game's outline."""
