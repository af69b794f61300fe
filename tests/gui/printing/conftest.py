import pytest

from rolecall.dice.sources import RandomDice
from rolecall.library.generation import generate
from rolecall.packs.rules import Rules
from tests.games import GAMES


@pytest.fixture
def make(themed):
    """Random new characters who play these games."""

    def characters(count, *games):
        rules = {game: Rules(GAMES[game].shipped) for game in games}
        return list(generate(GAMES, "", rules, "pc", count, RandomDice(1)))

    return characters
