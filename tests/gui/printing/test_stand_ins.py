from rolecall.games.encounter_critical.figures import skills
from tests.gui.printing.test_pdf import read, words


def test_fifty_skills_print_on_one_page_and_the_unarmed_die_is_starred(make):
    for character in make(6, "encounter-critical"):
        (page,) = read(character)
        assert all(
            name.upper() in words(page).upper() for name in skills(character.sheets["encounter-critical"])
        )
        assert "*" in words(page).partition("Unarmed")[2].partition("SKILLS")[0]


def test_the_outcomes_of_a_challenge_print_as_stand_ins(make):
    assert "These outcomes are stand-ins." in words(read(*make(1, "roles"))[0])
