"""Reads a page's Markdown, in which HTML is only text, every line break counts, and `[[…]]` is a link."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rolecall.journal import secrets
from rolecall.journal.links import LINK, Directory, Link

LINK_TOKEN = "journal_link"  # its `meta["link"]` is a Link

# The schemes of the addresses in `html`: a target's id follows the first two, and a name the last.
CHARACTER, PAGE, MISSING = "character", "page", "missing"

SECRET = "secret"

_OPEN, _CLOSE = "\ufdd1", "\ufdd2"  # stand for a secret's marks while its text is parsed
_PICTURE = re.compile(r"!\[[^\[\]\n]+\]\([^()\n]+\)")
_BAR = "\ufdd0"  # stands for the bar in a link, which would otherwise end a table's cell


def tokens(text: str, directory: Directory) -> list[Token]:
    """Returns the text's tokens. In code, a link reads as it was typed."""
    hidden = LINK.sub(lambda found: found[0].replace("|", _BAR), text.replace(_BAR, ""))
    found = _parser().parse(hidden, {"directory": directory})
    for token in (each for block in found for each in (block, *(block.children or ()))):
        if token.type != "inline":
            token.content = directory.for_editing(token.content.replace(_BAR, "|"))
    return found


def table_lines(text: str) -> set[int]:
    """Returns the numbers of the lines that are in tables, counted from 0."""
    tables = (each.map for each in tokens(text, Directory()) if each.type == "table_open" and each.map)
    return {line for start, end in tables for line in range(start, end)}


def html(text: str, directory: Directory) -> str:
    """Returns a page's text as HTML, which loads nothing from outside.

    Secret passages have the class SECRET.
    """
    plain = text.translate({ord(_OPEN): None, ord(_CLOSE): None})
    marked = "".join(_between_marks(run) if is_secret else run for run, is_secret in secrets.pieces(plain))
    rendered = str(_parser().renderer.render(tokens(marked, directory), _parser().options, {}))
    return _with_secret_spans(rendered) if _OPEN in rendered else rendered


def _between_marks(secret: str) -> str:
    """Puts each line of a secret between marks, after whatever makes it a heading or an item of a list."""
    return re.sub(
        r"(?m)^([ >]*(?:(?:[-*+|]|#+|[0-9]+[.)]) +)?)(?![-|: ]*$)(.+?)( *\|?)$",
        rf"\1{_OPEN}\2{_CLOSE}\3",
        secrets.bare(secret),
    )


def _with_secret_spans(rendered: str) -> str:
    """Wraps each run of text that stands between the marks, since a secret may cross tags."""
    found, is_secret = [], False
    for piece in re.split(f"(<[^>]*>|[{_OPEN}{_CLOSE}])", rendered):
        if piece in (_OPEN, _CLOSE):
            is_secret = piece == _OPEN
        else:
            is_text = piece.strip("\n") and not piece.startswith("<")
            found.append(f'<span class="{SECRET}">{piece}</span>' if is_secret and is_text else piece)
    return "".join(found)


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
    if not silent and (whole := LINK.fullmatch(found[0].replace(_BAR, "|"))):
        state.push(LINK_TOKEN, "", 0).meta["link"] = state.env["directory"].read(whole)
    elif not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _skip_picture_mark(state: StateInline, silent: bool) -> bool:
    """Drops the "!" that would show a picture, which leaves a link to it."""
    if found := bool(_PICTURE.match(state.src, state.pos, state.posMax)):
        state.pos += 1
    return found


def _write_link(_: Any, found: Sequence[Token], place: int, *__: Any) -> str:
    return _anchor(found[place].meta["link"])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.inline.ruler.before("link", LINK_TOKEN, _read_link)
    parser.inline.ruler.before("link", "picture_mark", _skip_picture_mark)
    parser.add_render_rule(LINK_TOKEN, _write_link)
    return parser
