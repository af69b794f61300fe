import pytest

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.west_sector.content import GearEntry
from rolecall.games.west_sector.sheet import Gear, Sheet
from rolecall.model import Character
from rolecall.structs import replace
from tests.games import GAMES
from tests.gui.printing.test_pdf import read, words


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_abilities_print_and_one_without_any_has_no_heading(make, game):
    (plain,) = make(1, game)
    stomp = Ability(AbilityEntry(name="Stomp", text="The floor shakes", damage="d6", uses=1))
    able = plain.with_sheet(game, replace(plain.sheets[game], abilities=(stomp,)))
    printed = words(read(able)[0]).partition("ABILITIES")[2]
    assert all(part in printed for part in ("Stomp", "d6 damage, once a fight", "The floor shakes"))
    bare = plain.with_sheet(game, GAMES[game].sheet_type())
    assert "ABILITIES" not in words(read(bare)[0])


def test_the_ability_that_a_pack_gives_an_item_prints(themed):
    sheet = Sheet(gear=(Gear(GearEntry(name="Frag grenade")),))
    (page,) = read(Character(campaign_id="", name="Ann", sheets={"west-sector": sheet}))
    assert "DEX test, 2d6 damage" in words(page).partition("ABILITIES")[2]
