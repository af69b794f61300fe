"""Lays out Markdown for printing, from the same reading of it as the screen's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from PySide6.QtGui import QFont, QFontDatabase, QTextCharFormat

from rolecall.exchange.journal import markdown
from rolecall.journal.links import Directory
from rolecall.journal.marks import Clock
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, headed, keep_together, ruled, stack
from rolecall_gui.paper.drawing import Mark, Style, at

Pictures = Callable[[str], bytes]  # from a picture's id

_BODY, _CELL = Style(10), Style(9)
_HEADINGS = Style(16, True), Style(13, True, drawing.ACCENT), Style(10.5, True)
_PARAGRAPH_GAP, _ITEM_GAP, _HEADING_GAP = 7, 2.5, 14
_INDENT, _NARROWEST = 18, 300  # what is nested is indented only while its text has that much room
_MOST_COLUMNS = 12  # the cells of a wider table print one under another
_TALLEST_PICTURE = 520
_ALIGNMENTS = {"text-align:right": drawing.RIGHT, "text-align:center": drawing.CENTRE}


def markdown_block(text: str, pictures: Pictures = lambda _: b"") -> Block:
    """Returns the block that prints headings, paragraphs, lists, quotations, code, tables and pictures."""
    return partial(_blocks, Node(markdown.tokens(text, Directory())).children, _BODY, pictures)


def _blocks(nodes: Sequence[Node], style: Style, pictures: Pictures, width: float) -> list[Strip]:
    strips: list[Strip] = []
    for node in nodes:
        if (more := _block(node, style, pictures, width)) and strips:
            above = node.previous_sibling
            is_close = (node.level > 0 and node.type != "paragraph") or (above and above.type == "heading")
            gap = _HEADING_GAP if node.type == "heading" else _ITEM_GAP if is_close else _PARAGRAPH_GAP
            strips.append(Strip(gap, keep_with_next=strips[-1].keep_with_next))
        strips += more
    return strips


def _block(node: Node, style: Style, pictures: Pictures, width: float) -> list[Strip]:
    left = _INDENT if width > _NARROWEST else 0
    match node.type:
        case "hr":
            return [Strip(8, (at(0, 4, drawing.stroke(width, 0, drawing.EDGE)),))]
        case "heading":
            return keep_together(_lines(_inline(node), _HEADINGS[min(int(node.tag[1]), 3) - 1], width))
        case "paragraph":
            return list(_paragraph(_inline(node), style, pictures, width))
        case "fence" | "code_block":
            code = (Token("code_inline", "", 0, content=line) for line in node.content.splitlines())
            return [strip for each in code for strip in _lines([each], style, width)]
        case "table":
            return _table(node)(width)
        case "blockquote":
            inside = _blocks(node.children, replace(style, color=drawing.MUTED), pictures, width - left)
            bar = partial(drawing.stroke, 0, weight=2)
            return [_moved(each, left, *[at(4, 0, bar(each.height))] * bool(left)) for each in inside]
        case "list_item":
            first, *rest = _blocks(node.children, style, pictures, width - left) or [Strip(style.leading)]
            bullet = at(left - _INDENT, 0, _bullet(node))
            return [_moved(first, left, bullet), *(_moved(each, left) for each in rest)]
    return _blocks(node.children, style, pictures, width)


def _moved(strip: Strip, left: float, *margin: Mark) -> Strip:
    return replace(strip, marks=(*margin, at(left, 0, *strip.marks)))


def _inline(node: Node) -> list[Token]:
    """Returns the tokens of a heading, paragraph or cell. Any other block has none."""
    is_text = node.children and node.children[0].type == "inline"
    return (node.children[0].to_tokens()[0].children or []) if is_text else []


def _bullet(item: Node) -> Mark:
    assert item.parent
    if item.children and (words := _inline(item.children[0])) and words[0].type == markdown.BOX:
        tick = [at(1.5, 6.5, drawing.stroke(5, -5, drawing.TEXT, 0.9))] if words[0].meta["ticked"] else []
        return at(_INDENT - 13, 2.7, drawing.box(8, 8, radius=1.3), *tick)
    number = int(item.parent.attrs.get("start", 1)) + item.parent.children.index(item)
    mark = f"{number}." if item.parent.type == "ordered_list" else "•"
    return drawing.line(mark, replace(_BODY, color=drawing.ACCENT, align=drawing.RIGHT), _INDENT - 5)


def _paragraph(tokens: Sequence[Token], style: Style, pictures: Pictures, width: float) -> Iterator[Strip]:
    """A page never ends with only a paragraph's first line, or starts with only its last."""
    words: list[Token] = []
    for token in (*tokens, None):
        data = pictures(token.meta["id"]) if token and token.type == markdown.PICTURE else b""
        picture = drawing.picture_at_top(data, width, _TALLEST_PICTURE)
        if token and not picture:
            words.append(token)
            continue
        lines, words = (
            _lines(words, style, width) if any(each.content or each.meta for each in words) else [],
            [],
        )
        last = len(lines) - 1
        yield from (
            replace(each, keep_with_next=n in (0, last - 1) and n < last) for n, each in enumerate(lines)
        )
        if picture:
            yield Strip(picture[0] + _ITEM_GAP, (picture[1],))


def _lines(tokens: Sequence[Token], style: Style, width: float) -> list[Strip]:
    words, emphases, within = "", [], set[str]()
    for token in tokens:
        within ^= {token.tag} if token.nesting else set()
        form = QTextCharFormat()
        if "strong" in within:
            form.setFontWeight(QFont.Weight.Bold)
        form.setFontItalic("em" in within)
        form.setFontStrikeOut("s" in within)
        if token.type == "code_inline":
            form.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
        emphases.append(drawing.emphasis(words, piece := _words(token), form))
        words += piece
    return [Strip(style.leading, (mark,)) for mark in drawing.paragraph(words, style, width, emphases)]


def _words(token: Token) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\N{LINE SEPARATOR}"
        case markdown.LINK_TOKEN:
            return str(token.meta["link"].words)
        case markdown.CLOCK:
            clock: Clock = token.meta["clock"]
            return ("●" * clock.filled).ljust(clock.size, "○") + f" {clock.filled}/{clock.size}"
        case markdown.BOX:
            return ""
    return token.content.expandtabs(4)


def _table(table: Node) -> Block:
    rows = [row.children for part in table.children for row in part.children]
    lengths = [[sum(len(_words(each)) for each in _inline(cell)) for cell in row] for row in rows]
    shares = [min(max(8, *column), 40) for column in zip(*lengths, strict=True)]

    def printed(row: list[Node]) -> Block:
        aligned = (_ALIGNMENTS.get(str(cell.attrs.get("style")), drawing.LEFT) for cell in row)
        texts = [
            partial(_lines, _inline(cell), replace(_CELL, bold=cell.type == "th", align=align))
            for cell, align in zip(row, aligned, strict=True)
        ]
        if len(texts) > _MOST_COLUMNS:
            return ruled(stack(*texts))
        return ruled(beside(*zip(texts, shares, strict=True), gap=8))

    titles, *body = map(printed, rows)
    if len(shares) > _MOST_COLUMNS or not body:
        return stack(titles, *body)
    return lambda width: headed(titles(width), stack(*body)(width))
