import re

import pytest

from rolecall.model import Character, Counter
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.west_sector.ships.helpers import ship
from tests.games import GAMES
from tests.gui.printing.test_pdf import read, words

pytestmark = pytest.mark.usefixtures("themed")


def foe(name, game="encounter-critical", **fields):
    _, sheet = GAMES[game].bestiary(Rules(GAMES[game].shipped))[0]
    return Character(campaign_id="", name=name, kind="foe", sheets={game: sheet}, **fields)


@pytest.mark.parametrize("game", ["west-sector", "encounter-critical"])
def test_foes_share_pages_and_each_page_has_the_note_on_stand_ins(game):
    foes = [foe(f"Brute{number}", game) for number in range(12)]
    pages = list(map(words, read(*foes)))
    assert len(pages) == 2
    assert re.findall("Brute[0-9]+", " ".join(pages)) == [each.name for each in foes]
    assert [page.count("stand-ins") for page in pages] == [1, 1]


def test_foes_follow_the_party_and_stay_out_of_its_summary(make):
    pages = list(map(words, read(foe("Brute"), *make(2, "roles"))))
    assert ["Brute" in page for page in pages] == [False, False, False, True]


def test_a_card_has_the_notes_and_counters_but_never_the_gms_notes():
    (page,) = read(foe("Brute", notes="Hates <b>bells", gm_notes="A spy", counters=(Counter("Coins", 77),)))
    assert all(each in words(page) for each in ("Hates <b>bells", "Coins", "77"))
    assert "A spy" not in words(page)


def test_a_foe_with_too_much_for_a_card_loses_nothing():
    notes = [f"word{number}" for number in range(1500)]
    pages = read(foe("Windbag", notes=" ".join(notes)), foe("Brute"))
    assert re.findall("word[0-9]+", " ".join(map(words, pages))) == notes


def test_any_sheet_can_be_a_card(make):
    foes = [replace(each, kind="foe") for games in (*zip(GAMES), GAMES) for each in make(1, *games)]
    foes += [replace(foe("Hulk"), sheets={"west-sector": ship("Warship")}), replace(foe("Shade"), sheets={})]
    printed = " ".join(map(words, read(*foes)))
    assert all(each.name in printed for each in foes)
    assert "SHIP DIE d10" in printed
