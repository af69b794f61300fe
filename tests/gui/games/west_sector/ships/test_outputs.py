import json

import pytest

from rolecall.model import Character
from rolecall_gui.cli import main
from tests.core.exchange.helpers import INPUTS
from tests.core.games.west_sector.ships.helpers import CREW, ship
from tests.gui.printing.test_pdf import read, words


def test_the_typed_ships_do_no_worse_than_by_only_firing(capsys):
    files = (str(INPUTS / f"west-sector-{name}.txt") for name in ("ship", "enemy-ship"))
    main(["forecast", *files, "--fights", "500", "--seed", "1", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["a_wins"] > 0.830790


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (ship("Corvette", CREW), ("Corvette", "d12", "Opal", "Owned by the party", "Line up", "stand-in")),
        (ship("Warship"), ("Warship", "d10", "ATTACKS", "stand-in")),
    ],
)
def test_a_ship_prints_on_one_page(themed, sheet, shown):
    (page,) = read(Character(campaign_id="", name="Mule", sheets={"west-sector": sheet}))
    assert [part for part in shown if part.lower() not in words(page).lower()] == []
