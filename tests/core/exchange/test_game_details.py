"""Details of a Roles or Encounter Critical sheet that must survive a trip through text or CSV."""

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.exchange import forum_text, rosters
from rolecall.games.encounter_critical.figures import total_xp
from rolecall.games.encounter_critical.levels import starting_at
from rolecall.games.encounter_critical.spells import random_spells, spells_due
from rolecall.model import Character
from rolecall.structs import replace
from tests.core.exchange.helpers import read
from tests.core.games.encounter_critical import helpers as critical
from tests.core.games.roles import helpers as roles
from tests.games import GAMES


@pytest.fixture(params=["text", "csv"])
def trip(request):
    def there_and_back(game, sheet):
        party = [Character(campaign_id="", name="Ann", sheets={game.id: sheet})]
        is_text = request.param == "text"
        (back,) = (
            read(forum_text.sheets(GAMES, party, "text"))
            if is_text
            else read(rosters.write(GAMES, party), name="a.csv")
        )
        assert not back.notes
        return back.sheets[game.id]

    return there_and_back


def test_a_portrait_added_again_after_an_import_counts_once(trip):
    back = trip(critical.GAME, critical.hero(portrait=True))
    assert (total_xp(back), total_xp(replace(back, portrait=True))) == (0, 50)


def test_a_warlocks_spells_come_back_as_spells(trip):
    sheet = random_spells(
        starting_at(critical.hero(classes=("Warlock",)), 2), critical.PACK, GivenDice((1, 1))
    )
    back = trip(critical.GAME, sheet)
    assert (len(back.abilities), spells_due(back)) == (2, 0)
    assert critical.GAME.summary(back) == critical.GAME.summary(sheet)


def test_missile_damage_set_by_hand_does_not_come_back_as_initiative_set_by_hand(trip):
    assert trip(critical.GAME, critical.hero().with_override("Missile Damage", 8)).overrides == {
        "Missile Damage": 8
    }


@pytest.mark.parametrize("damage", [0, 2])
def test_a_kept_last_die_the_partys_vehicle_and_growth_come_back(trip, damage):
    sheet = roles.sheet(
        roles.role(lost=3), vehicle="Tub", vehicle_damage=damage, party_vehicle=True, grown=True
    )
    sheet = roles.edited(sheet, "Fighter", tools="lost")
    assert trip(roles.GAME, sheet) == sheet
