"""Reads a page's Markdown, in which HTML is only text, every line break counts, and `[[…]]` is a link."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rolecall.dice.tables import DICE_IN_TEXT
from rolecall.journal import marks, secrets
from rolecall.journal.links import LINK, Directory, Link

LINK_TOKEN = "journal_link"  # its `meta["link"]` is a Link
# The `content` of these is their plain words. Their `meta` has a picture's "id", or else the "line" that
# they are on, with its "clock" or whether the box is "ticked". They are schemes of addresses too.
PICTURE, CLOCK, BOX = "picture", "clock", "box"
DICE, CLOCK_BACK = "dice", "clock-back"  # more schemes, before dice notation and a line's number

# The schemes of the addresses in `html`: a target's id follows the first two, and a name the last.
CHARACTER, PAGE, MISSING = "character", "page", "missing"

SECRET = "secret"

_OPEN, _CLOSE = "\ufdd1", "\ufdd2"  # stand for a secret's marks while its text is parsed
_PICTURE = re.compile(r"!\[[^\[\]\n]+\]\([^()\n]+\)")
_BAR = "\ufdd0"  # stands for the bar in a link, which would otherwise end a table's cell
_DEEPEST = 40  # levels of blocks, of which a list takes two. Whatever is deeper is a paragraph
_BOX = re.compile(rf"({_OPEN}?)\[([ xX])\] ")


def tokens(text: str, directory: Directory) -> list[Token]:
    """Returns the text's tokens. In code, a link reads as it was typed."""
    hidden = LINK.sub(lambda found: found[0].replace("|", _BAR), text.replace(_BAR, ""))
    found = _parser().parse(hidden, {"directory": directory})
    lines = text.split("\n")
    for place, block in enumerate(found):
        if block.children and block.map:
            is_item = place > 1 and found[place - 2].type == "list_item_open"
            children = _with_marks(block.children, lines, block.map[0], is_item)
            block.children = list(_without_repeated_emphasis(children))
    for token in (each for block in found for each in (block, *(block.children or ()))):
        if token.type != "inline":
            token.content = directory.for_editing(token.content.replace(_BAR, "|"))
    return found


def _with_marks(children: list[Token], lines: Sequence[str], first: int, is_item: bool) -> list[Token]:
    """Gives each clock its line, and an item its tick box. What only looks like one stays text."""
    last = -1
    for token in (each for each in children if each.type == CLOCK):
        line = token.meta["line"] = token.meta["line"] + first
        token.meta["clock"] = marks.clock_in(lines[line]) if last < line < len(lines) else None
        last = line
        token.type = CLOCK if token.meta["clock"] else "text"
    box = is_item and children[0].type == "text" and _BOX.match(children[0].content)
    if not (box and first < len(lines) and marks.has_box(lines[first])):
        return children
    children[0].content = box[1] + children[0].content[box.end() :]
    return [
        Token(BOX, "", 0, content=f"[{box[2]}] ", meta={"line": first, "ticked": box[2] != " "}),
        *children,
    ]


def _without_repeated_emphasis(children: Sequence[Token]) -> Iterator[Token]:
    """Drops bold inside bold, and so on. It adds nothing, and a run of asterisks nests it without end."""
    depths = dict.fromkeys(("em", "strong", "s"), 0)
    for token in children:
        if token.tag in depths:
            depths[token.tag] += token.nesting
            if depths[token.tag] > max(token.nesting, 0):
                continue
        yield token


def lines_in(text: str, *kinds: str) -> dict[int, str]:
    """Returns the type of each line that is in a block with one of these types of token, by number from 0."""
    blocks = ((each.type, each.map) for each in tokens(text, Directory()) if each.type in kinds and each.map)
    return {line: kind for kind, (start, end) in blocks for line in range(start, end)}


def html(text: str, directory: Directory, controls: Mapping[int, str] | None = None) -> str:
    """Returns a page's text as HTML, which loads nothing from outside. Secret passages have the class SECRET.

    With `controls`, its dice, clocks and boxes are links. Each is HTML to put above the block that has that
    line.
    """
    plain = text.translate({ord(_OPEN): None, ord(_CLOSE): None})
    marked = "".join(_between_marks(run) if is_secret else run for run, is_secret in secrets.pieces(plain))
    found = tokens(marked, directory)
    for place, block in enumerate(found):
        kinds = {each.type for each in block.children or ()}
        if PICTURE in kinds:
            found[place - 1].attrSet("class", PICTURE)
        if BOX in kinds:
            found[place - 2].attrSet("class", "task")
    found = found if controls is None else list(_with_controls(found, controls))
    rendered = str(_parser().renderer.render(found, _parser().options, {"live": controls is not None}))
    return _with_secret_spans(rendered) if _OPEN in rendered else rendered


def _with_controls(found: Sequence[Token], controls: Mapping[int, str]) -> Iterator[Token]:
    waiting = sorted(controls, reverse=True)
    for block in found:
        while waiting and block.map and not block.level and waiting[-1] < block.map[1]:
            yield Token("html_block", "", 0, content=controls[waiting.pop()])
        links = 0
        for token in block.children or ():
            links += token.nesting * (token.tag == "a")
            token.type = DICE if token.type == "text" and not links else token.type
        yield block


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


def _read_picture_or_clock(state: StateInline, silent: bool) -> bool:
    meta: dict[str, Any]
    if state.src[state.pos] not in "![":
        return False
    end = end if (end := state.src.find("\n", state.pos, state.posMax)) >= 0 else state.posMax
    if found := marks.PICTURE.match(state.src, state.pos, end):
        kind, words, meta = PICTURE, f"[{found[1]}]", {"id": found[2]}
    elif found := marks.CLOCK.match(state.src, state.pos, end):
        kind, words, meta = CLOCK, found[0], {"line": state.src.count("\n", 0, state.pos)}
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = words, meta
    state.pos = found.end()
    return True


def _read_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


def _skip_picture_mark(state: StateInline, silent: bool) -> bool:
    """Drops the "!" that would fetch a picture from an address, which leaves a link to it."""
    if found := bool(_PICTURE.match(state.src, state.pos, state.posMax)):
        state.pos += 1
    return found


def _write_link(_: Any, found: Sequence[Token], place: int, *__: Any) -> str:
    return _anchor(found[place].meta["link"])


def _write_mark(_: Any, found: Sequence[Token], place: int, __: Any, env: Mapping[str, bool]) -> str:
    token, meta = found[place], found[place].meta
    if token.type == DICE:
        return DICE_IN_TEXT.sub(
            lambda it: f'<a href="{DICE}:{quote(it[0])}">{it[0]}</a>', escape(token.content)
        )
    if token.type == PICTURE:
        return f'<img src="{PICTURE}:{meta["id"]}" alt="{escape(token.content)}">'
    if token.type == BOX:
        face, after = f'<img align="middle" src="{BOX}:{int(meta["ticked"])}">', " "
    else:
        count = f"{meta['clock'].filled}/{meta['clock'].size}"
        face, after = f'<img align="middle" src="{CLOCK}:{count}">&nbsp;{count}', ""
        if env["live"] and meta["clock"].filled:
            after = f' &nbsp;<a class="quiet" href="{CLOCK_BACK}:{meta["line"]}">−1</a>'
    return (f'<a href="{token.type}:{meta["line"]}">{face}</a>' if env["live"] else face) + after


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": _DEEPEST + 5})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.inline.ruler.before("link", LINK_TOKEN, _read_link)
    parser.block.ruler.before("table", "too_deep", _read_too_deep)
    parser.inline.ruler.before("link", "picture_or_clock", _read_picture_or_clock)
    parser.inline.ruler.before("link", "picture_mark", _skip_picture_mark)
    parser.add_render_rule(LINK_TOKEN, _write_link)
    for kind in (DICE, PICTURE, BOX, CLOCK):
        parser.add_render_rule(kind, _write_mark)
    return parser
