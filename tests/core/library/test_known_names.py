"""An NPC's true name reaches the players only if the GM writes it for them or shares it."""

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal, journal_links, sharing
from rolecall.library.party import party_money
from rolecall.model import Campaign, Character, Introduction
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.library.helpers import stored_page
from tests.games import GAMES

GAME = GAMES["west-sector"]
PORT = Campaign(id="port", name="Port", games=(GAME.id,))
DUKE = "0" * 32


@pytest.fixture(autouse=True)
def cast(library):
    sheets = {GAME.id: GAME.generate(Rules(GAME.shipped), RandomDice(1))}
    hero = Character(id="ren", campaign_id="", name="Ren", sheets=sheets)
    characters.add(library, PORT, [hero, replace(hero, id=DUKE, name="Duke Vex", kind="npc")])


def directory(library):
    return journal_links.directory(library, PORT, journal.list_all(library, PORT.id))


def write(library, typed):
    page = Page(campaign_id=PORT.id, name="Ferry", text=directory(library).for_storing(typed))
    return journal.create(library, page)


def told(library):
    copy = sharing.copy_of(library, campaigns.get(library, PORT.id))
    words = (text for page in copy.pages for text in (page.text, *(each.sentence for each in page.events)))
    return copy.directory.plain(" ".join(filter(None, words)))


def meet(library):
    sharing.introduce(library, DUKE, Introduction("The Stranger"))


@pytest.mark.parametrize("is_written_first", [True, False])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_link_keeps_the_name_that_the_players_read_and_never_tells_who_someone_is(
    library, is_written_first, is_deleted
):
    if not is_written_first:
        meet(library)
    page = write(library, "[[Duke Vex]] rows.")
    if is_written_first:
        meet(library)
    words = "Duke Vex rows." if is_written_first else "The Stranger rows."
    assert told(library) == words
    assert (DUKE in sharing.copy_of(library, PORT).pages[0].text) != is_written_first
    characters.delete(library, [DUKE]) if is_deleted else sharing.introduce(library, DUKE, None)
    assert told(library) == words
    assert directory(library).plain(stored_page(library, page.id).text) == "Duke Vex rows."


def test_editing_a_page_after_a_renaming_keeps_the_shared_name(library):
    meet(library)
    page = write(library, "[[Duke Vex]] rows.")
    characters.edit(library, [DUKE], "Rename", lambda old: replace(old, name="Duke Orlan Vex"))
    typed = directory(library).for_editing(page.text, shared=True)
    assert typed == "[[Duke Orlan Vex]] rows."
    with library.write("Write") as transaction:
        journal.put(transaction, replace(page, text=directory(library).for_storing(typed)))
    assert told(library) == "The Stranger rows."


def test_an_event_that_play_writes_does_not_name_an_unmet_npc(library):
    party_money.pay_each(library, PORT.id, [DUKE, "ren"], GAME, 5)
    party_money.pay_each(library, PORT.id, ["ren"], GAME, 2, source=DUKE)
    assert told(library) == "Someone and Ren got 5 Credits each. Ren got 2 Credits from someone."
    (entry,) = journal.list_all(library, PORT.id)
    assert directory(library).plain(entry.events[1].sentence) == "Ren got 2 Credits from Duke Vex."
    meet(library)
    party_money.pay_each(library, PORT.id, ["ren"], GAME, 3, source=DUKE)
    assert told(library).endswith("2 Credits from someone. Ren got 3 Credits from The Stranger.")


def test_an_event_keeps_the_shared_name_once_an_npc_is_out_of_the_copy(library):
    meet(library)
    party_money.pay_each(library, PORT.id, ["ren", DUKE], GAME, 5, why="[[Duke Vex]] asked")
    sharing.introduce(library, DUKE, None)
    assert told(library) == "Ren and The Stranger got 5 Credits each (The Stranger asked)."
