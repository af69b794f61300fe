from rolecall.library import campaigns, characters, trash
from rolecall.library.fighting import fights
from rolecall.structs import replace
from tests.core.library.helpers import AWAY, HOME, committed, names, stock


def test_what_is_deleted_leaves_sight_and_is_restored_as_it_was(library):
    fight = stock(library)
    before = committed(library)
    characters.delete(library, ["Ann"])
    fights.delete(library, fight.row)
    campaigns.delete(library, AWAY)
    assert (names(library), fights.list_all(library, HOME.id), campaigns.list_all(library)) == (
        ["Bo"],
        [],
        [HOME],
    )
    assert {item.name for item in trash.contents(library)} == {"Ann", "Brawl", "Away"}
    trash.restore(library, trash.contents(library))
    assert committed(library) == before


def test_restoring_a_character_brings_back_their_campaign_under_a_free_name(library):
    stock(library)
    characters.delete(library, ["Ann"])
    campaigns.delete(library, HOME)
    campaigns.create(library, replace(HOME, id="other"))
    trash.restore(library, [item for item in trash.contents(library) if item.kind == "character"])
    assert (campaigns.named(library, "Home 2").id, names(library)) == (HOME.id, ["Ann", "Bo"])


def test_emptying_takes_all_that_a_deleted_campaign_held_and_no_more(library):
    stock(library)
    characters.move(library, ["Bo"], AWAY)
    campaigns.delete(library, HOME)
    before = committed(library)
    trash.empty(library)
    tables = [line.split('"')[1] for line in committed(library) if line.startswith("INSERT")]
    assert (tables, names(library, AWAY)) == (
        ["alembic_version", "campaigns", "characters", "search_texts"],
        ["Bo"],
    )
    library.undo()
    assert committed(library) == before
