from rolecall.games.encounter_critical.figures import skills
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.printing.party import party_document
from tests.games import GAMES
from tests.gui.printing.test_pdf import pages_of, read, words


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
