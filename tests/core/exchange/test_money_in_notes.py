import pytest

from rolecall.gamekit import purses
from rolecall.gamekit.parsing.money import money_in
from rolecall.library.transfer.sources import preview_source
from tests.games import GAMES


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ("Carries a lamp, 20 ft of wire and 35 credits.", 35),
        ("She has a mule, 1,200 credits and a cough", 1200),
        ("Has 1,200 credits", 1200),
        ("He has a ring worth between 10 and 35 credits", 0),
        ("Has a mule, and owes a favour and 35 credits", 0),
        ("Has a mule and 35 credits of debt", 0),
    ],
)
def test_money_is_found_among_other_belongings_but_not_in_a_price_or_debt(line, amount):
    assert money_in(line) == amount


def test_credits_in_a_list_of_gear_are_money():
    text = "Ada, level 1 Soldier\nSTR 9 DEX 9 CON 9 INT 9 WIS 9 CHA 9\nHP 7\nGear: lamp, rope, 35 credits"
    (reading,) = preview_source("a.txt", text.encode()).document.readings
    assert purses.money(reading.character, GAMES["west-sector"]) == 35
    assert (len(reading.character.sheets["west-sector"].gear), reading.character.notes) == (2, "")
