"""Every reader takes out the same markup, and leaves what only looks like it."""

import pytest

from rolecall.errors import RolecallError
from rolecall.exchange.posts.pasted import pasted_lines
from rolecall.exchange.reading import foundry, markup_reader
from rolecall.library.transfer.sources import preview_source


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ("[url=https://example.com/a]Big Ned[/url]", "Big Ned"),
        ("She got <a gift> and <b>kept</b> it", "She got <a gift> and kept it"),
        ('<a href="https://example.com">Tom &amp; Jo</a>', "Tom & Jo"),
        ("**HP:**7, _at most_", "HP:7, at most"),
        ("1d6*2 or 1d4*3 [sic], snake_case_name", "1d6*2 or 1d4*3 [sic], snake_case_name"),
        ("See [the map](https://example.com/map)", "See the map"),
    ],
)
def test_a_sheet_a_cell_and_a_post_agree(raw, plain):
    read = markup_reader.lines([raw])[0].text, markup_reader.plain_cell(raw), pasted_lines(raw)[0].text
    assert read == (plain,) * 3


def test_a_foundry_text_keeps_what_only_looks_like_a_tag():
    assert foundry._plain_text("<p>She got <a gift>.</p><p>Twice.</p>") == "She got <a gift>.\nTwice."


def test_one_endless_sheet_is_refused():
    with pytest.raises(RolecallError, match="over 50,000 lines"):
        preview_source("a.txt", b"Name: A\nRoles: Chef (4)\n" + b"She had 3 cats.\n" * 60_000)
