from rolecall.games.encounter_critical.figures import skills
from rolecall.library.house_rules import add_pack
from rolecall.packs.layers import Pack
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.printing.party import party_document
from tests.games import GAMES
from tests.gui.interact import CTRL, Key, dialog, press
from tests.gui.printing.test_pdf import pages_of, read, words
from tests.gui.sheet.test_room import own_window


def test_fifty_skills_print_on_one_page_and_one_note_names_the_stand_ins(make):
    for character in make(6, "encounter-critical"):
        (printed,) = map(words, read(character))
        assert all(name.upper() in printed.upper() for name in skills(character.sheets["encounter-critical"]))
        _, note = printed.split("Stand-ins, not the book's own:")
        assert all(each in note for each in ("unarmed damage", "hit points", "skill"))
        assert "*" not in printed


def test_the_outcomes_of_a_challenge_print_as_stand_ins(make):
    assert "These outcomes are stand-ins." in words(read(*make(1, "roles"))[0])


def test_a_mixed_character_has_one_note_for_all_their_games(make):
    (page,) = read(*make(1, *GAMES.built_in))
    _, note = words(page).split("Stand-ins, not the book's own:")
    assert all(each in note for each in ("ammunition dice", "unarmed damage", "The Black Hack"))


def test_a_campaigns_own_outcomes_print_and_are_not_called_stand_ins(make):
    shipped = GAMES["roles"].shipped
    own = tuple(replace(each, name=f"Omen {each.face}", stand_in=False) for each in shipped.challenge)
    rules = Rules(replace(shipped, challenge=own))
    (page,) = pages_of(party_document(GAMES, "", make(1, "roles"), bytes, "A4", lambda *_: rules))
    assert "1: omen 1; 2: omen 2" in words(page)
    assert "stand-in" not in words(page).lower()


def test_a_sheets_own_window_prints_by_its_campaigns_packs(app, window):
    roles = GAMES["roles"]
    own = tuple(replace(each, name=f"Omen {each.face}", stand_in=False) for each in roles.shipped.challenge)
    pack = Pack(name="Omens", game=roles.id, content=roles.content_type(challenge=own))
    add_pack(app.library, pack, window.campaigns.current.id)
    press(alone := own_window(window), Key.Key_P, CTRL)
    assert "1: omen 1; 2: omen 2" in words(pages_of(dialog(alone).view.document)[0])
