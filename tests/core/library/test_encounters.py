import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, encounters
from rolecall.library.open_fight import OpenFight
from rolecall.library.transfer import exporting
from rolecall.model import Portrait
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.roles.helpers import foe, hero, role, scene, sheet
from tests.core.library.helpers import HOME, person

AMBUSH = encounters.prepare("Ambush", "roles", scene(), (hero("Ann"), hero("Bo"), foe("Orc", count=2)))


def stored(library, encounter=AMBUSH):
    """Its campaign and the encounter, as they come back from the file."""
    characters.add(library, HOME, [person("Ann"), person("Bo")])
    encounters.save(library, HOME.id, encounter)
    campaign = campaigns.get(library, HOME.id)
    return campaign, campaign.encounters[0]


def test_characters_are_current_when_an_encounter_starts(library):
    campaign, encounter = stored(library)
    hurt = sheet(role(lost=2))
    characters.edit(library, ["Ann"], "", lambda old: replace(old, name="Anna").with_sheet("roles", hurt))
    fight = OpenFight(library, encounters.start(library, campaign, encounter, RandomDice(0)))
    assert [each.name for each in fight.record.state.lineup()] == ["Anna", "Bo", "Orc 1", "Orc 2"]
    assert fight.record.state.combatants[1].sheet == hurt


def test_a_deleted_character_is_left_out_until_they_are_restored(library):
    campaign, encounter = stored(library)
    characters.delete(library, ["Bo"])
    ready = encounters.get_ready(library, campaign, encounter)
    assert ([each.name for each in ready.entrants], ready.absent) == (["Ann", "Orc"], ("Bo",))
    library.undo()
    assert not encounters.get_ready(library, campaign, encounter).absent


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_games_foes_and_scene_come_back_as_they_were_saved(library, game):
    rules = Rules(game.shipped)
    setting = game.tactics(rules).plain_scene()
    sheets = [game.generate(rules, RandomDice(0)), *(each for _, each in game.bestiary(rules))]
    entrants = tuple(Entrant("Foe", "Foes", each, count=2) for each in sheets)
    ready = encounters.get_ready(
        library, *stored(library, encounters.prepare("All", game.id, setting, entrants))
    )
    assert (ready.scene, ready.entrants) == (setting, entrants)


def test_a_damaged_encounter_is_refused_in_a_sentence(library):
    campaign, encounter = stored(library, replace(AMBUSH, scene=7))
    with pytest.raises(RolecallError, match="Ambush can't be read"):
        encounters.get_ready(library, campaign, encounter)


def test_a_campaigns_file_carries_the_portrait_of_a_foe_who_is_only_in_an_encounter(library):
    with library.write("") as write:
        key = characters.put_portrait(write, Portrait(b"face", b"face"))
    ambush = encounters.prepare("Ambush", "roles", scene(), (replace(foe("Orc"), portrait_id=key),))
    assert list(exporting.bundle_campaigns(library, [stored(library, ambush)[0]]).portraits) == [key]
