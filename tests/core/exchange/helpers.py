"""Short ways to read text, and to compare what was read."""

from pathlib import Path

from rolecall.exchange.character_reader import read_characters
from rolecall.games.registry import GAMES
from rolecall.packs.rules import Rules
from rolecall.structs import replace

RULES = {game_id: Rules(game.shipped) for game_id, game in GAMES.items()}
INPUTS = Path(__file__).with_name("inputs")


def read(text, game=None, name="pasted.txt"):
    return read_characters(name, text if isinstance(text, bytes) else text.encode(), RULES, game)


def sample(name):
    return read((INPUTS / name).read_bytes(), name=name)


def summary(character):
    ((game_id, sheet),) = character.sheets.items()
    return GAMES[game_id].summary(sheet)


def roles(character):
    return [(role.name, role.dice) for role in character.sheets["roles"].roles]


def anonymous(characters):
    return [replace(character, id="") for character in characters]
