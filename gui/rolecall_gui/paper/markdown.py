"""Lays out Markdown for printing. HTML in it stays text, and an image prints as its description."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
    QTextTable,
    QTextTableCell,
)

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, headed, keep_together, ruled, stack
from rolecall_gui.paper.drawing import Mark, Style, at

_Property = QTextFormat.Property
_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_BODY, _CELL = Style(10), Style(9)
_HEADINGS = Style(16, True), Style(13, True, drawing.ACCENT), Style(10.5, True)
_PARAGRAPH_GAP, _ITEM_GAP, _HEADING_GAP = 7, 2.5, 14
_INDENT, _DEEPEST = 18, 6  # anything nested deeper is indented no further, so that its text still has room
_MOST_COLUMNS = 12  # the cells of a wider table print one under another


def markdown_block(markdown: str) -> Block:
    """Returns the block that prints headings, paragraphs, lists, quotations, code and tables."""

    def lay_out(width: float) -> list[Strip]:
        document = QTextDocument()
        document.setMarkdown("\n" + markdown, _FEATURES)  # Qt would drop a first paragraph between two rules
        strips: list[Strip] = []
        previous = QTextBlock()
        place = document.rootFrame().begin()
        while not place.atEnd():
            frame, block = place.currentFrame(), place.currentBlock()
            more = _table(frame)(width) if isinstance(frame, QTextTable) else _paragraph(block, width)
            if more and strips:
                strips.append(Strip(_gap(previous, block), keep_with_next=strips[-1].keep_with_next))
            if more:
                strips += more
                previous = block
            place += 1
        return strips

    return lay_out


def _gap(above: QTextBlock, below: QTextBlock) -> float:
    if not (above.isValid() and below.isValid()):  # one is a table
        return _HEADING_GAP if below.isValid() else _PARAGRAPH_GAP
    if below.blockFormat().headingLevel():
        return _HEADING_GAP
    if _is_code(above) and _is_code(below):
        return 0
    is_close = above.blockFormat().headingLevel() or (above.textList() and below.textList())
    return _ITEM_GAP if is_close else _PARAGRAPH_GAP


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(_Property.BlockCodeLanguage)


def _paragraph(block: QTextBlock, width: float) -> list[Strip]:
    form = block.blockFormat()
    if form.hasProperty(_Property.BlockTrailingHorizontalRulerWidth):
        return [Strip(8, (at(0, 4, drawing.stroke(width, 0, drawing.EDGE)),))]
    if not (block.text() or block.textList() or _is_code(block)):
        return []
    level, quoted = form.headingLevel(), min(form.intProperty(_Property.BlockQuoteLevel), _DEEPEST)
    style = _HEADINGS[min(level, len(_HEADINGS)) - 1] if level else _BODY
    depth = block.textList().format().indent() if block.textList() else form.indent()
    left = _INDENT * (quoted + min(depth, _DEEPEST))
    lines = _lines(block, replace(style, color=drawing.MUTED) if quoted else style, width - left)
    bars = [at(_INDENT * n + 4, 0, drawing.stroke(0, style.leading, weight=2)) for n in range(quoted)]
    if block.textList():
        lines[0] = replace(lines[0], marks=(at(-_INDENT, 0, _bullet(block)), *lines[0].marks))
    strips = [Strip(each.height, (*bars, at(left, 0, *each.marks))) for each in lines]
    if level:
        return keep_together(strips)
    # A page never ends with only a paragraph's first line, or starts with only its last.
    last = len(strips) - 1
    return [replace(each, keep_with_next=n in (0, last - 1) and n < last) for n, each in enumerate(strips)]


def _bullet(item: QTextBlock) -> Mark:
    marker, kinds = item.blockFormat().marker(), QTextBlockFormat.MarkerType
    if marker != kinds.NoMarker:
        tick = [at(1.5, 6.5, drawing.stroke(5, -5, drawing.TEXT, 0.9))] if marker == kinds.Checked else []
        return at(_INDENT - 13, 2.7, drawing.box(8, 8, radius=1.3), *tick)
    is_numbered = item.textList().format().style() == QTextListFormat.Style.ListDecimal
    words = item.textList().itemText(item) if is_numbered else "•"
    return drawing.line(words, replace(_BODY, color=drawing.ACCENT, align=drawing.RIGHT), _INDENT - 5)


def _lines(block: QTextBlock, style: Style, width: float) -> list[Strip]:
    words, emphases = "", []
    for piece, form in _pieces(block):
        emphases.append(drawing.emphasis(words, piece, _emphasis(form, _is_code(block))))
        words += piece
    return [Strip(style.leading, (mark,)) for mark in drawing.paragraph(words, style, width, emphases)]


def _pieces(block: QTextBlock) -> Iterator[tuple[str, QTextCharFormat]]:
    """Yields each run of the block's text that has one format."""
    place = block.begin()
    while not place.atEnd():
        piece, form = place.fragment().text(), place.fragment().charFormat()
        if form.isImageFormat():
            piece = f"[{form.stringProperty(_Property.ImageAltText) or form.toImageFormat().name()}]"
        yield piece.expandtabs(4), form
        place += 1


def _emphasis(form: QTextCharFormat, is_code: bool) -> QTextCharFormat:
    """Returns the part of a format that prints. That leaves out its size and colour."""
    kept = QTextCharFormat()
    if form.fontWeight() > QFont.Weight.Normal:
        kept.setFontWeight(QFont.Weight.Bold)
    kept.setFontItalic(form.fontItalic())
    kept.setFontStrikeOut(form.fontStrikeOut())
    kept.setFontUnderline(form.fontUnderline() and not form.isAnchor())
    if is_code or form.fontFixedPitch():
        kept.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
    return kept


def _table(table: QTextTable) -> Block:
    cells = [[table.cellAt(row, each) for each in range(table.columns())] for row in range(table.rows())]
    blocks = [[_cell_block(cell) for cell in row] for row in cells]
    shares = [min(max(8, *(each.length() for each in column)), 40) for column in zip(*blocks, strict=True)]
    styles = [replace(_CELL, align=_alignment(each)) for each in blocks[-1]]

    def printed(row: list[QTextBlock]) -> Block:
        texts = [partial(_lines, each, style) for each, style in zip(row, styles, strict=True)]
        if len(texts) > _MOST_COLUMNS:
            return ruled(stack(*texts))
        return ruled(beside(*zip(texts, shares, strict=True), gap=8))

    titles, *body = map(printed, blocks)
    if len(shares) > _MOST_COLUMNS or not body:
        return stack(titles, *body)
    return lambda width: headed(titles(width), stack(*body)(width))


def _cell_block(cell: QTextTableCell) -> QTextBlock:
    return cell.firstCursorPosition().block()


def _alignment(block: QTextBlock) -> float:
    flags = block.blockFormat().alignment()
    if flags & Qt.AlignmentFlag.AlignRight:
        return drawing.RIGHT
    return drawing.CENTRE if flags & Qt.AlignmentFlag.AlignHCenter else drawing.LEFT
