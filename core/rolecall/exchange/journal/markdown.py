"""Reads a page's Markdown, in which HTML is only text, every line break counts, and `[[…]]` is a link."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rolecall.journal.links import LINK, Directory, Link

LINK_TOKEN = "journal_link"  # its `meta["link"]` is a Link

# The schemes of the addresses in `html`: a target's id follows the first two, and a name the last.
CHARACTER, PAGE, MISSING = "character", "page", "missing"


def tokens(text: str, directory: Directory) -> list[Token]:
    return _parser().parse(text, {"directory": directory})


def html(text: str, directory: Directory) -> str:
    """Returns a page's text as HTML, which loads nothing from outside."""
    return str(_parser().render(text, {"directory": directory}))


def line_as_html(text: str, directory: Directory) -> str:
    """Returns a line that may hold links, but no Markdown, as HTML."""
    return directory.rewritten(text, _anchor, escape)


def _anchor(link: Link) -> str:
    if link.target:
        return f'<a href="{link.target.kind}:{quote(link.target.id, safe="")}">{escape(link.words)}</a>'
    return f'<a class="{MISSING}" href="{MISSING}:{quote(link.name, safe="")}">{escape(link.words)}</a>'


def _read_link(state: StateInline, silent: bool) -> bool:
    if not (found := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push(LINK_TOKEN, "", 0)
        token.meta["link"] = state.env["directory"].read(found)
    state.pos = found.end()
    return True


def _write_link(_: Any, found: Sequence[Token], place: int, *__: Any) -> str:
    return _anchor(found[place].meta["link"])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.inline.ruler.before("link", LINK_TOKEN, _read_link)
    parser.add_render_rule(LINK_TOKEN, _write_link)
    return parser
