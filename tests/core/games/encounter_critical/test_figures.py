from rolecall.dice.sources import RandomDice
from rolecall.games.encounter_critical import figures
from rolecall.packs.rules import Rules
from tests.games import GAMES


def test_many_values_at_once_are_those_of_each_figure():
    game, dice = GAMES["encounter-critical"], RandomDice(4)
    for sheet in (game.generate(Rules(game.shipped), dice, 1 + each % 3) for each in range(150)):
        names = figures.skills(sheet)
        assert figures.values(sheet, names) == {name: figures.figure(sheet, name).value for name in names}
