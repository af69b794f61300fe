"""Rule packs: a game's content, kept as data."""
