"""The catalogue that tests use where they have no library."""

from rolecall.games.registry import SHIPPED as GAMES
from rolecall.packs.rules import Rules

BUILT_IN = {key: GAMES[key] for key in GAMES.built_in}
FIGHTING = {key: game for key, game in GAMES.items() if game.has_fights}

__all__ = ["BUILT_IN", "FIGHTING", "GAMES"]


def shipped_rules(campaign_id, game_id):
    """A game's rules with no packs or house rules, whatever the campaign."""
    return Rules(GAMES[game_id].shipped)
