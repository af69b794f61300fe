import pytest

from rolecall import text


@pytest.mark.parametrize(
    ("typed", "name"), [("ESME", "Esmé"), ("lodz", "Łódź"), ("o'n  str", "Straße O’Neil")]
)
def test_search_ignores_case_accents_and_word_order(typed, name):
    assert text.matches(typed, text.fold(name))
    assert not text.matches(f"{typed} q", text.fold(name))


def test_numbers_in_names_sort_by_value():
    assert sorted(["Thug 10", "thug 2", "Éa"], key=text.natural_sort_key) == ["Éa", "thug 2", "Thug 10"]


def test_a_pasted_name_loses_its_control_codes():
    assert text.one_line(" A\x00n\x9bn\ud800\n\x85Lee") == "Ann Lee"


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-9, "<1%"), (0.005, "<1%"), (0.5, "50%"), (0.995, ">99%"), (1, "100%")],
)
def test_only_what_is_certain_shows_as_certain(chance, shown):
    assert text.percent(chance) == shown
