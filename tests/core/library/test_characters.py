import pytest

from rolecall.library import campaigns, characters, roster
from rolecall.library.library import Library
from rolecall.model import Counter, Portrait
from rolecall.structs import replace
from rolecall.text import matches
from tests.core.games.roles.helpers import role, sheet
from tests.core.library.helpers import AWAY, HOME, names, person, stock


def test_a_character_is_whole_after_reopening(library):
    ann = person("Ann", player="Zoë", tags=("crew",), notes="a\n\tb", counters=(Counter("Credits", 3, 9),))
    ann = ann.with_sheet("roles", sheet(role("Soldier", lost=1), vehicle="Pod", vehicle_damage=2))
    characters.add(library, HOME, [ann], Portrait(b"large", b"small"))
    library.close()
    with Library(library.path) as reopened:
        found = characters.get(reopened, "Ann")
        pictures = [characters.portrait(reopened, found.portrait_id, small) for small in (False, True)]
    assert (replace(found, portrait_id=None), pictures) == (ann, [b"large", b"small"])


def test_tags_are_kept_once_and_in_order(library):
    (ann,) = characters.add(library, HOME, [person("Ann", tags=("Villain", " crew", "", "villain"))])
    assert ann.tags == ("crew", "Villain")


def test_a_duplicate_is_a_character_of_its_own(library):
    stock(library)
    (copy,) = characters.duplicate(library, ["Ann"])
    characters.delete(library, ["Ann"])
    assert (names(library), copy.sheets) == (["Ann (copy)", "Bo"], person("Ann").sheets)


def test_a_campaign_takes_up_the_game_of_whoever_moves_in(library):
    stock(library)
    characters.move(library, ["Ann"], AWAY)
    assert (names(library), names(library, AWAY)) == (["Bo"], ["Ann"])
    assert campaigns.get(library, AWAY.id).games == ("roles",)


@pytest.mark.parametrize("query", ["ESME", "zoe", "stowaway", "tree bear", "wookies", "pod esm"])
def test_the_roster_finds_names_players_tags_and_roles_as_last_edited(library, query):
    stock(library)
    sheets = {"roles": sheet(role("Tree Bear"), vehicle="Pod")}
    fields = {"name": "Esmé", "player": "Zoë", "tags": ("Stowaway",), "sheets": sheets}
    characters.edit(library, ["Ann"], "Edit", lambda old: replace(old, **fields))
    assert [row.id for row in roster.rows(library, HOME.id) if matches(query, row.search_text)] == ["Ann"]


def test_two_programs_that_each_make_one_campaign_share_it(library):
    for name in ("Ann", "Bo"):
        characters.add(library, replace(HOME, id=name), [person(name)])
    (campaign,) = campaigns.list_all(library)
    assert names(library, campaign) == ["Ann", "Bo"]
