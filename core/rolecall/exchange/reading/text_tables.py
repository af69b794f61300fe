"""Finds tables of characters inside text: in Markdown, in tabs, in spaces, or with each cell on a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rolecall.exchange.reading import roster_reader
from rolecall.exchange.reading.drafts import SheetParsers
from rolecall.exchange.reading.gm_labels import cut_at_labels, is_gm_label
from rolecall.exchange.reading.markup_reader import plain_cell
from rolecall.exchange.reading.roster_columns import SAMPLE_ROWS, columns, describes_people
from rolecall.exchange.reading.roster_reader import Roster
from rolecall.exchange.reading.unwrapping import PAGE_NUMBER, joined
from rolecall.exchange.tabular import Row, split_rows
from rolecall.structs import replace

_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:+=-]*+")
_FIGURE = r"(?:\d{0,2}d)?\d{1,4}(?:[/+–-]\d{1,3})?[%*+]?(?: \(\d{1,2}\))?|½|[–—-]"
_ROW_NAME = r"[^\W\d_a-z](?:[^\d().:;+]|\([^\d()]*\)){0,50}?"
_MAX_HEADING_LENGTH = 400
_MAX_WRAPS = 12  # lines that one row may run on to


def rosters(parsers: SheetParsers, lines: Sequence[str]) -> Iterator[Roster]:
    """Yields each table that has a character in every row, or in every column."""
    at = 0
    while at < len(lines):
        is_short = lines[at].strip() and len(lines[at]) <= _MAX_HEADING_LENGTH
        roster = _roster_at(parsers, lines, at) if is_short else None
        if roster:
            yield roster
        at = max(row.last for row in roster.rows) if roster else at + 1


def pasted_rows(text: str) -> list[list[str]]:
    """Returns the cells of a table of anything: delimited, in Markdown, or lined up with spaces."""
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    if "\t" not in text and any("--" in line and "|" in line and _RULE.fullmatch(line) for line in filled):
        cells = (_PIPE.split(line.strip().removeprefix("|").removesuffix("|").lstrip("# ")) for line in lines)
        return [
            [] if _RULE.fullmatch(line) else list(map(plain_cell, row))
            for line, row in zip(lines, cells, strict=True)
        ]
    if not re.search("[\t;]", text) and 3 * sum("  " in line.strip() for line in filled) > 2 * len(filled):
        return [re.split(r" {2,}", line.strip()) if line.strip() else [] for line in lines]
    return split_rows(text)


def _roster_at(parsers: SheetParsers, lines: Sequence[str], at: int) -> Roster | None:
    line = lines[at]
    if "|" in line or "\t" in line.strip():
        rows = _in_pipes(lines, at) if "|" in line else _in_tabs(lines, at)
    else:
        rows = (
            _in_spaces(parsers, lines, at)
            if len(line.split()) > 1 and _headings(parsers, line)
            else _a_cell_a_line(parsers, lines, at)
        )
    header = next(rows, None)
    if (
        header is None
        or len(header.cells) < 2
        or any(re.search(r"\d\D+\d|: ?\d|^\D+ \d\d", cell[:60]) for cell in header.cells)
    ):
        return None
    sample = [header, *islice(rows, SAMPLE_ROWS)]
    below = [row.cells for row in sample[1:]]
    found = columns(parsers, header.cells, below, is_table=False)
    if found and describes_people(parsers, found, below):
        return Roster([*sample, *rows], 0, found, "line")
    starts_table = not at or not re.search(r"[|\t]", lines[at - 1])
    return roster_reader.turned(parsers, [*sample, *islice(rows, 180)], False) if starts_table else None


def _next_filled(lines: Sequence[str], at: int) -> int:
    """Returns the index of the next line that is not blank or a page number, looking a few lines ahead."""
    for index in range(at, min(len(lines), at + 6)):
        text = lines[index].strip()
        if text and not (
            len(text) < 70 and PAGE_NUMBER.fullmatch(text) and (index > at or not text.isdecimal())
        ):
            return index
    return len(lines)


def _in_pipes(lines: Sequence[str], at: int) -> Iterator[Row]:
    """Yields the rows of a Markdown table."""
    below = range(at + 1, min(len(lines), at + 5))
    end = next((each for each in below if "--" in lines[each] and _RULE.fullmatch(lines[each])), at + 1)
    if _RULE.fullmatch(lines[at]) or not all(map(str.strip, lines[at:end])):
        return
    text = " ".join(lines[at:end]).strip()  # the headings, which may be wrapped
    bars, has_outer_bars = len(_PIPE.findall(text)), text.startswith("|")
    while True:
        cells = [plain_cell(cell) for cell in _PIPE.split(text.removeprefix("|") if has_outer_bars else text)]
        yield Row(cells if cells[-1] else cells[:-1], at + 1, end)
        while end < len(lines) and lines[end].strip() and _RULE.fullmatch(lines[end]):
            end += 1
        at = _next_filled(lines, end)
        if at == len(lines) or "|" not in lines[at]:
            return
        text, end = lines[at].strip(), at + 1
        # A wrapped row goes on until it has as many bars as the headings.
        while end < min(len(lines), at + _MAX_WRAPS) and (more := lines[end].strip()):
            count = len(_PIPE.findall(text))
            is_whole = count >= bars and (has_outer_bars or text.endswith((".", "|")))
            if is_whole or _opens_gm_notes(more) or count + len(_PIPE.findall(more)) > bars:
                break
            text, end = joined(text, more), end + 1


def _in_tabs(lines: Sequence[str], at: int) -> Iterator[Row]:
    while at < len(lines) and "\t" in lines[at].rstrip():
        row = Row([plain_cell(cell) for cell in lines[at].rstrip().split("\t")], at + 1, at + 1)
        while (
            row.last < min(len(lines), at + _MAX_WRAPS)
            and (text := lines[row.last].strip())
            and "\t" not in lines[row.last].rstrip()
        ):
            more_rows = any("\t" in each for each in lines[row.last : row.last + 5])
            if not (
                more_rows or text[0].islower() or (not row.cells[-1].endswith(".") and " " in row.cells[-1])
            ):
                break
            is_after_a_figure = " " not in row.cells[-1] and not row.cells[-1].isalpha()
            if is_after_a_figure and text != "|":  # a title between rows
                yield row
                row = Row([text], row.last + 1, row.last + 1)
            else:
                row = _run_on(row, text)
        yield row
        at = _next_filled(lines, row.last)


def _run_on(row: Row, text: str) -> Row:
    """Returns the row with the next line added to its last cell."""
    start, rest = row.cells[-1], "" if text == "|" else plain_cell(text)  # a bare bar was a comment
    cell = f"{start}\n{rest}" if _opens_gm_notes(text) else joined(start, rest)
    return replace(row, cells=[*row.cells[:-1], cell.strip()], last=row.last + 1)


def _opens_gm_notes(line: str) -> bool:
    cut = cut_at_labels(line)
    return is_gm_label(line) or bool(cut and not cut.shared)


def _headings(parsers: SheetParsers, line: str) -> list[str]:
    """Splits a line such as `Monster Hit Dice Actions` into headings, or returns none if it is not such."""
    if len(line) > _MAX_HEADING_LENGTH or re.search(r"[\d:,;]|\.\s*$", line):
        return []
    found: list[str] = []
    for cell in re.split(r"\s{2,}", line.strip()):
        words, is_unknown = plain_cell(cell).split(), False
        while words:
            sizes = (
                size
                for size in (3, 2, 1)
                if size <= len(words) and parsers.knows_heading(" ".join(words[:size]))
            )
            size = next(sizes, 0)
            if size or not is_unknown:
                found.append(" ".join(words[: size or 1]))
            else:
                found[-1] += f" {words[0]}"
            words, is_unknown = words[size or 1 :], not size
    is_prose = any(len(each.split()) > 4 for each in found)
    return found if not is_prose and any(map(parsers.is_figure_label, found[1:])) else []


def _in_spaces(parsers: SheetParsers, lines: Sequence[str], at: int) -> Iterator[Row]:
    """Yields the rows of a table whose columns are parted only by spaces, as a PDF gives them."""
    headings, first = _headings(parsers, lines[at]), at
    while (
        at + 1 < len(lines)
        and lines[at + 1].strip()
        and not re.search(r"\d", lines[at + 1])
        and at < first + 2
    ):
        if not (wrapped := _headings(parsers, "  ".join(lines[first : at + 2]))):
            break
        headings, at = wrapped, at + 1
    is_figure = [parsers.is_figure_label(each) or each.lower() in ("damage", "dmg") for each in headings[1:]]
    figures = [*is_figure, False].index(False)
    # Words that can't be told apart by column go to the GM's, if there is one.
    skipped = next(([""] * at for at, each in enumerate(headings[figures + 1 :]) if is_gm_label(each)), [])
    pattern = re.compile(rf"({_ROW_NAME})((?:\s+(?:{_FIGURE})){{{max(1, figures)}}})(?:\s+(.*))?")

    def row_at(index: int, after_a_sentence: bool = True) -> Row | None:
        for end in range(index + 1, index + (4 if all(is_figure) else 2)):  # figures may be wrapped too
            text = " ".join(lines[index:end]).strip()[:2_000]
            cells = [plain_cell(cell) for cell in re.split(r"\s{2,}", text)]
            if len(cells) == len(headings):
                return Row(cells, index + 1, end)
            found = pattern.fullmatch(plain_cell(text)) if figures else None
            if found and (after_a_sentence or not re.match(r"[a-z]|H[PD]\b", found[3] or "")):
                words = [*skipped, found[3]] if found[3] else []
                return Row([found[1], *re.findall(_FIGURE, found[2]), *words], index + 1, end)
        return None

    yield Row(headings, first + 1, at + 1)
    at = _next_filled(lines, at + 1)
    row = row_at(at) or row_at(at + 1)  # the second is for a rule under the headings
    while row:
        following = None
        while (
            row.last < min(len(lines), row.first + _MAX_WRAPS) and _next_filled(lines, row.last) == row.last
        ):
            text, has_words = lines[row.last].strip(), len(row.cells) > figures + 1
            following = row_at(row.last, row.cells[-1].endswith((".", ")")) or not has_words)
            if (
                following
                or parsers.split_label(text)[0]
                or _headings(parsers, text) == headings
                or all(is_figure)
            ):
                break
            row = _run_on(row if has_words else replace(row, cells=[*row.cells, ""]), text)
        yield row
        at = _next_filled(lines, row.last)
        if at < len(lines) and _headings(parsers, lines[at]) == headings:  # again, at the top of a page
            at = _next_filled(lines, at + 1)
        row = following or row_at(at)


def _a_cell_a_line(parsers: SheetParsers, lines: Sequence[str], at: int) -> Iterator[Row]:
    """Yields the rows of a table that a web page gave with each cell on its own line."""

    def cells_from(start: int) -> Iterator[tuple[int, str]]:
        blanks = 0
        for index in range(start, len(lines)):
            blanks = 0 if lines[index].strip() else blanks + 1
            if blanks > 4:
                return
            if not blanks:
                yield index + 1, plain_cell(lines[index])

    def is_figure(cells: list[tuple[int, str]], place: int) -> bool:
        return place < len(cells) and bool(re.fullmatch(_FIGURE, cells[place][1]))

    texts = [text for _, text in islice(cells_from(at), 4)] if len(lines[at]) < 30 else []
    column = next((n for n, text in enumerate(texts) if parsers.is_figure_label(text[:30])), 0)
    if not column or not all(map(parsers.knows_label, texts[1:column])):
        return
    cells = list(islice(cells_from(at), 40))
    width = next((place for place in range(len(cells)) if is_figure(cells, place)), 0) - column
    if width <= column or parsers.is_figure_label(cells[width][1]):
        return
    last_figure = max(place for place in range(width) if parsers.is_figure_label(cells[place][1]))
    size = width
    while True:
        texts = [text for _, text in cells[:size]]
        yield Row([*texts[: width - 1], " ".join(texts[width - 1 :])], cells[0][0], cells[:size][-1][0])
        cells = list(islice(cells_from(cells[:size][-1][0]), width + _MAX_WRAPS))
        if not is_figure(cells, column):
            return
        starts = (
            n
            for n in range(last_figure + 1, len(cells))
            if is_figure(cells, n + column) and not is_figure(cells, n)
        )
        size = next(starts, width)
