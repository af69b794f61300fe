import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecall.snippets import marked, snippet
from rolecall.text import fold


def test_a_snippet_starts_just_before_the_first_match_and_says_where_it_is_cut():
    text = " ".join(f"w{number}" for number in range(100))
    assert snippet(text, ["w70", "w50"]) == f"…{' '.join(f'w{number}' for number in range(46, 70))}…"
    assert snippet("Owes  the\tFérryman", ["ferry"]) == "Owes the Férryman"
    assert snippet("x" * 1000, ["x"]) == "x" * 240 + "…"


@pytest.mark.parametrize(
    ("text", "query", "shown"),
    [
        ("Pip Anselmé", "SELME pi", ["Pi", "selmé"]),
        ("Anselme\u0301 too", "me", ["me\u0301"]),
        ("Große Straße", "strass", ["Straß"]),
        ("banana", "an", ["anan"]),
        ("a b", "ab", []),
    ],
)
def test_the_letters_that_match_are_marked_as_they_were_written(text, query, shown):
    assert [text[start:end] for start, end in marked(text, fold(query).split())] == shown


@given(st.text(), st.text(max_size=3))
def test_marks_are_in_order_and_within_the_text(text, query):
    places = [place for span in marked(text, fold(query).split()) for place in span]
    assert places == sorted(set(places))
    assert all(0 <= place <= len(text) for place in places)
