from contextlib import closing

import pytest

from rolecall import api
from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Entrant, Finish
from rolecall.library import campaigns, characters
from rolecall.library.fighting import encounters, fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Portrait
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.roles.helpers import foe, hero, role, scene, sheet
from tests.core.library.helpers import HOME, person
from tests.games import FIGHTING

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


@pytest.mark.parametrize("game", FIGHTING.values(), ids=list(FIGHTING))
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


def end(library, row):
    """Ends a fight as it stands, and returns its verdict."""
    fight = OpenFight(library, row)
    fight.end(fight.record.plan(Finish(), RandomDice(0)))
    return fights.get(library, row.id).verdict


def test_a_duplicate_has_the_next_free_name_and_has_not_been_played(library):
    campaign, encounter = stored(library)
    encounters.start(library, campaign, encounter, RandomDice(0))
    for place in (0, 1):
        encounters.duplicate(library, HOME.id, campaigns.get(library, HOME.id).encounters[place])
    found = campaigns.get(library, HOME.id).encounters
    assert [each.name for each in found] == ["Ambush", "Ambush 2", "Ambush 3"]
    assert all(replace(each, id=encounter.id, name="Ambush") == encounter for each in found)
    assert list(encounters.played(library, HOME.id)) == [encounter.id]


def test_an_encounter_is_played_for_as_long_as_its_fight_is_there(library):
    campaign, encounter = stored(library)

    def verdicts():
        return [each.verdict for each in encounters.played(library, HOME.id).get(encounter.id, ())]

    row = encounters.start(library, campaign, encounter, RandomDice(0))
    library.undo()
    assert verdicts() == []
    library.redo()
    verdict = end(library, row)
    assert verdict
    assert verdicts() == [verdict]
    fights.delete(library, row)
    assert verdicts() == []
    library.undo()
    library.undo()
    assert verdicts() == [None]


def test_being_played_travels_in_a_campaigns_file(library, tmp_path):
    campaign, encounter = stored(library)
    end(library, encounters.start(library, campaign, encounter, RandomDice(0)))
    bundle = exporting.bundle_campaigns(library, [campaign], exporting.members(library, campaign))
    (tmp_path / "home.rolecall").write_bytes(write_bundle(bundle))
    api.import_file(tmp_path / "home.rolecall", library=tmp_path / "other.sqlite")
    with closing(Library(tmp_path / "other.sqlite")) as other:
        assert encounters.played(other, HOME.id) == encounters.played(library, HOME.id) != {}
