import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecall.journal.secrets import pieces, without_secrets


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("We met Ulm %%the spy%% at dusk.", "We met Ulm at dusk."),
        ("We met Ulm <!-- the spy -->.", "We met Ulm."),
        ("||A spy.|| We met Ulm.", "We met Ulm."),
        ("One\n\n%%Two\n\nThree%%\n\nFour", "One\n\nFour"),
        ("- one\n- %%two%%\n- three", "- one\n- three"),
        ("One %%never closed\n\nTwo", "One"),
        ("%%a <!-- b%% c", "c"),
        ("| A | B | C |\n|---|---|---|\n| 1 || 3 |", "| A | B | C |\n|---|---|---|\n| 1 || 3 |"),
        ("| A | B |\n|---|---|\n| 1 | ||spy|| |", "| A | B |\n|---|---|\n| 1 | |"),
        ("A 50% chance", "A 50% chance"),
    ],
)
def test_a_secret_passage_leaves_no_trace(text, shown):
    assert without_secrets(text) == shown


TEXTS = st.lists(st.sampled_from(["%%", "<!--", "-->", "||", "|", " ", "\n", "a", "- "])).map("".join)


@given(TEXTS)
def test_the_pieces_are_the_whole_text(text):
    assert "".join(run for run, _ in pieces(text)) == text


@given(TEXTS, st.sampled_from(["%%{}%%", "<!--{}-->", "||{}||", "%%{}"]), st.sampled_from(["Z", "Z\n\nZ"]))
def test_what_is_marked_is_never_shown(after, marks, secret):
    assert "Z" not in without_secrets(f"We met {marks.format(secret)}\n{after}")
