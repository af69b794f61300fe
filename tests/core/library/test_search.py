import pytest

from rolecall.dice.sources import RandomDice
from rolecall.journal import links
from rolecall.journal.pages import JournalEvent, Page
from rolecall.library import campaigns, characters, journal, roster, trash
from rolecall.library.fighting import fights
from rolecall.library.library import Library
from rolecall.library.search import MOST_HITS, Search
from rolecall.model import Campaign, Encounter, Goods, Member
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.roles.helpers import role, sheet
from tests.core.library.helpers import AWAY, HOME, committed, damage, person, stock
from tests.games import GAMES


@pytest.fixture
def search(library):
    return Search(library)


def found(search, query, campaign_id=""):
    return [hit.name for hit in search.find(query, campaign_id).hits]


def edit(library, key, **fields):
    characters.edit(library, [key], "Edit", lambda old: replace(old, **fields))


def test_names_come_before_contents_and_the_start_of_a_word_before_its_middle(library, search):
    names = ["Ion", "Iona", "Old Ion", "Marion"]
    group = [person("Abe", notes="A potion"), person("Zed", notes="An ion gun"), *map(person, names[::-1])]
    characters.add(library, HOME, group)
    assert found(search, "ION") == [*names, "Zed", "Abe"]
    assert found(search, " ") == found(search, "ion sword") == []


def test_a_hit_says_where_it_is_and_why_it_matched(library, search):
    notes = "Tall.\nShe has never once in her life repaid the Férryman."
    ann = person("Ann", player="Zoë", notes=notes, gm_notes="A spy")
    characters.add(library, HOME, [ann.with_sheet("roles", sheet(role("Tree Bear")))])
    (hit,) = search.find("ferryman ann wookies").hits
    assert (hit.kind, hit.campaign_id, hit.id, hit.where) == ("character", "home", "Ann", "Home")
    assert hit.reasons == (("Role", "Tree Bear"), ("Notes", "…her life repaid the Férryman."))
    assert search.find("zoe spy").hits[0].reasons == (("Player", "Zoë"), ("GM's notes", "A spy"))
    assert search.find("ann").hits[0].reasons == ()


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_kind_of_loot_is_found_on_whoever_holds_it(library, search, game):
    made = game.generate(Rules(game.shipped), RandomDice(1))
    characters.add(library, HOME, [replace(person("Ann"), sheets={game.id: made})])
    kinds = {type(item): item for item in game.loot(game.shipped)}
    for item in kinds.values() or [Entry(name="A tool")]:
        edit(library, "Ann", sheets={game.id: game.with_loot(made, replace(item, name="Zöllner's widget"))})
        assert [words for _, words in search.find("zollner").hits[0].reasons] == ["Zöllner's widget"]
        assert "zollner" in roster.search_texts(library, ["Ann"])["Ann"]


def test_pages_notes_encounters_fights_and_campaigns_are_found(library, search):
    ambush = Encounter(id="e", name="Ambush", game="roles", members=(Member("Moon ogre", "Foes", "Ann"),))
    campaigns.create(
        library,
        Campaign(id="m", name="Moon", games=("roles",), notes="The moon is hollow", encounters=(ambush,)),
    )
    fight = stock(library).row
    fights.rename(library, fight, "Moonlit brawl")
    journal.create(library, Page(id="p", campaign_id="home", name="Inn", text="# Under the **moon**"))
    assert [(hit.kind, hit.campaign_id, hit.id, hit.reasons) for hit in search.find("moon").hits] == [
        ("campaign", "m", "m", ()),
        ("fight", "home", fight.id, ()),
        ("page", "m", "m", (("", "The moon is hollow"),)),
        ("page", "home", "p", (("", "Under the moon"),)),
        ("encounter", "m", "e", (("Line-up", "Moon ogre"),)),
    ]


def test_a_table_on_a_page_is_shown_without_its_rules(library, search):
    campaigns.create(library, replace(HOME, notes="| Level | Holds |\n|---|:--|\n| Lowest | Geese |"))
    assert search.find("geese").hits[0].reasons == (("", "Lowest · Geese"),)
    assert found(search, "--") == []


def test_gear_in_the_partys_stash_is_found(library, search):
    campaigns.create(library, replace(HOME, stash=(Goods("Rope", "roles", count=2, id="r"),)))
    (hit,) = search.find("rope").hits
    assert (hit.kind, hit.id, hit.where, hit.summary) == ("stash", "r", "Home", "× 2")


def test_a_page_is_found_by_todays_name_of_whoever_it_links_and_never_by_an_id(library, search):
    (ann,) = characters.add(library, HOME, [replace(person("Ann"), id="xyzzy")])
    event = JournalEvent(kind="death", who=links.to(ann), what="died")
    journal.create(
        library, Page(campaign_id="home", name="Inn", text=f"Met {links.to(ann)}.", events=(event,))
    )
    assert (found(search, "met ann"), found(search, "xyzzy")) == (["Inn"], [])
    edit(library, "xyzzy", name="Beth")
    assert (found(search, "met ann"), search.find("beth died").hits[0].reasons) == ([], (("", "Beth died."),))


def test_the_search_follows_edits_undo_and_the_trash(library, search):
    stock(library)
    assert found(search, "geese") == []
    edit(library, "Ann", notes="Fears geese")
    for step, names in (
        (lambda: None, ["Ann"]),
        (library.undo, []),
        (library.redo, ["Ann"]),
        (lambda: characters.delete(library, ["Ann"]), []),
        (library.undo, ["Ann"]),
        (lambda: campaigns.delete(library, HOME), []),
        (lambda: trash.restore(library, trash.contents(library)), ["Ann"]),
    ):
        step()
        assert found(search, "geese") == found(Search(library), "geese") == names


def test_emptying_the_trash_leaves_no_search_text_behind(library):
    characters.add(library, HOME, [person("Ann", gm_notes="A spy")])
    characters.delete(library, ["Ann"])
    trash.empty(library)
    assert [line for line in committed(library) if "spy" in line] == []


def test_the_search_follows_another_program(library, search):
    stock(library)
    assert found(search, "geese") == []
    with Library(library.path) as other:
        edit(other, "Bo", notes="Fears geese")
    library.poll_changes()
    assert found(search, "geese") == ["Bo"]


def test_a_crowd_is_cut_short_and_buries_neither_a_page_nor_the_current_campaign(library, search):
    characters.add(library, HOME, [person(f"Thug {number}") for number in range(1, 601)])
    characters.add(library, AWAY, [person("Thug 99 of Away"), person("Thug 100 of Away")])
    journal.create(library, Page(campaign_id="home", name="Thugs' den"))
    results = search.find("thug", AWAY.id)
    assert (len(results.hits), results.total) == (MOST_HITS, 603)
    assert [hit.name for hit in results.hits[:4]] == [
        "Thugs' den",
        "Thug 99 of Away",
        "Thug 100 of Away",
        "Thug 1",
    ]


def test_a_character_who_cannot_be_read_is_still_found_by_name(library, search):
    stock(library)
    damage(library.path, "UPDATE characters SET data = 'x'")
    damage(library.path, "DELETE FROM search_texts WHERE id = 'Ann'")
    for name in ("Ann", "Bo"):
        assert [(hit.name, hit.summary) for hit in search.find(name).hits] == [(name, "Can't be read")]
