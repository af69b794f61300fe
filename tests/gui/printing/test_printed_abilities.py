import pytest

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.registry import GAMES
from rolecall.structs import replace
from tests.gui.printing.test_pdf import read, words


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_abilities_print_and_one_without_any_has_no_heading(make, game):
    (plain,) = make(1, game)
    stomp = Ability(AbilityEntry(name="Stomp", text="The floor shakes", damage="d6", uses=1))
    able = plain.with_sheet(game, replace(plain.sheets[game], abilities=(stomp,)))
    printed = words(read(able)[0]).partition("ABILITIES")[2]
    assert all(part in printed for part in ("Stomp", "d6 damage, once a fight", "The floor shakes"))
    assert "ABILITIES" not in words(read(plain)[0])
