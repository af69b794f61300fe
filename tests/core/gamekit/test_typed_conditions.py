import pytest

from rolecall.dice.sources import RandomDice
from rolecall.exchange import forum_text, rosters
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.library.transfer.sources import read_source
from rolecall.model import Character
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.games import GAMES

HELD = (
    Condition("Limping, badly", 0, ConditionEntry(name="Limping, badly", modifier=-1)),
    Condition("Frozen", 2, ConditionEntry(name="Frozen", cannot_act=True)),
)
SHOVE = AbilityEntry(name="Shove", cost="Force die", effects=("push", "Off balance"), weaker_only=True)


@pytest.mark.parametrize("game_id", ["roles", "encounter-critical"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_conditions_and_an_abilitys_effects_read_back(game_id, name):
    game = GAMES[game_id]
    sheet = replace(
        game.generate(Rules(game.shipped), RandomDice(1)), conditions=HELD, abilities=(Ability(SHOVE),)
    )
    group = [Character(campaign_id="", name="Ann", sheets={game_id: sheet})]
    data = (
        rosters.write(GAMES, group) if name == "a.csv" else forum_text.sheets(GAMES, group, "text").encode()
    )
    (read,) = read_source(name, data).bundle.characters
    assert (read.sheets[game_id].conditions, read.sheets[game_id].abilities[0].entry) == (HELD, SHOVE)
