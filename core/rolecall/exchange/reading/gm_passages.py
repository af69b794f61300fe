"""Takes the GM's passages out of typed text before it is read, so that no field can get them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from rolecall.exchange.reading import gm_labels, markup_reader, names
from rolecall.exchange.reading.drafts import NAME_LABELS, NOTE_LABELS, Draft, SheetParsers
from rolecall.exchange.reading.gm_labels import Cut
from rolecall.exchange.reading.markup_reader import SourceLine
from rolecall.exchange.reading.one_liners import one_liner
from rolecall.gamekit.parsing.tokens import is_blank
from rolecall.structs import replace
from rolecall.text import fold

_WINDOW = 400  # characters that are enough to tell a field from prose
_PROSE = re.compile(r"\b[a-z]+ (?:\d+ )?[a-z]+\b|^[A-Z][a-z]+s (?:an? |\d+ [a-zA-Z]{2})")
_NEXT_FIELD = re.compile(r"[,;|.] ?(?=([^\W\d_][^\d,;|.:]{0,24}?)(?:(: )| [\d/d+-]+%? ?(?:[,;|.(]|$)))")


def _with_spoilers_set_off(lines: Iterable[str]) -> Iterator[str]:
    """Puts a space before a spoiler in a compact table's row, as in `|Rat|1|||shy|||`.

    Its bars look like empty cells, but the row then has more bars than the table's first.
    """
    bars = 0
    for line in lines:
        bars = (bars or line.count("|")) if line.lstrip().startswith("|") else 0
        has_spoiler = 0 < bars <= line.count("|") - len("||||")
        yield re.sub(r"(?<=\S)(?=\|\|[^|\s\d][^|]*\|\|)", " ", line) if has_spoiler else line


class GmPassages:
    """Collects the GM's text from the lines of `source`. `is_own` is set if Rolecall wrote a sheet there."""

    def __init__(self, parsers: SheetParsers, source: list[str], is_own: bool) -> None:
        self._parsers, self._source = parsers, source
        self._written = _written_by_rolecall(parsers, markup_reader.lines(source)) if is_own else set()
        self._found: list[tuple[int, str]] = []  # each piece of text, after the number of its line

    def without_marked(self) -> list[str]:
        """Returns the source without its comments and spoilers. A bare bar keeps an emptied line's number."""
        typed = ("" if number in self._written else line for number, line in enumerate(self._source, 1))
        text = gm_labels.secrets_as_comments("\n".join(_with_spoilers_set_off(typed)))
        pieces, start, number, touched = [], 0, 1, set[int]()
        while found := gm_labels.PASSAGE.search(text, start):
            number += text.count("\n", start, found.start())
            words, breaks = gm_labels.words_inside(found), found[0].count("\n")
            if self._parts_cells(found, words, number):
                # Bars on a later line are not this row's, and may open a spoiler.
                end = found.start() + len("||") if breaks else found.end()
                pieces.append(text[start:end])
                start = end
                continue
            self._found.append((number, re.sub(r"</?[a-z]+>", "", words)))
            touched.update(range(number, number + breaks + 1))
            pieces += [text[start : found.start()], "\n" * breaks]
            start, number = found.end(), number + breaks
        lines = list(self._source)
        for number, line in enumerate(("".join(pieces) + text[start:]).split("\n"), 1):
            if number in touched and number not in self._written:
                lines[number - 1] = line if line.strip(" \t-*") else "|"
        return lines

    def _parts_cells(self, found: re.Match[str], words: str, number: int) -> bool:
        """Returns whether double bars only part cells, as in `|Rat||2||` or `Rat || HD 2 || HP 9`."""
        if not found[0].startswith("||"):
            return False
        if re.match(r"\s*\|(?!\|)", self._source[number - 1]):
            return found.string[found.start() - 1] != " " or found[0][2].isspace()
        return self._parsers.knows_label(words[:40].rstrip("0123456789/%: "))

    def without_labelled(self, lines: Sequence[SourceLine]) -> list[SourceLine]:
        """Returns the lines without each passage that has a label such as "GM notes"."""
        kept: list[SourceLine] = []
        at, gap = 0, False
        while at < len(lines):
            line, end = lines[at], at + 1
            if cut := self._cut(lines, at):
                self._found += [(line.number, text) for text in cut.private]
                while cut.runs_on and end < len(lines) and self._goes_on(lines, at, end, cut, kept):
                    more = lines[end]
                    self._found.append((more.number, f"- {more.text}" if more.bullet else more.text))
                    end += 1
            if cut and not cut.shared:
                gap = gap or line.gap
            elif line.text != "|" or line.number in self._written:
                kept.append(replace(line, text=cut.shared if cut else line.text, gap=gap or line.gap))
                gap = False
            at = end
        return kept

    def _cut(self, lines: Sequence[SourceLine], at: int) -> Cut | None:
        line = lines[at]
        if line.number in self._written:
            return None
        if gm_labels.is_gm_label(line.text) and (line.text.endswith(":") or not line.bullet):
            is_name = gm_labels.could_be_a_name(line.text) and self._field_follows(lines, at, 1)
            return None if is_name else Cut("", [""])
        raw = self._source[line.number - 1]
        is_tabbed = "\t" in raw and gm_labels.is_gm_label(raw.partition("\t")[0])
        cut = gm_labels.cut_at_labels(raw.strip() if is_tabbed else line.text)
        if cut and re.match(r"Secret [–—-] ", line.text) and self._is_stat_line(line.text):
            return None
        return self._up_to_next_field(cut) if cut and cut.runs_on else cut

    def _up_to_next_field(self, cut: Cut) -> Cut:
        """Gives the last figures of `Ogre: HD 4, Secret: fears fire, HP 20` back to the stat block."""
        parsers, text = self._parsers, cut.private[-1]
        is_note = any(fold(word) in NOTE_LABELS for word in re.findall(r"\b(\w+):", cut.shared))
        if is_note or not (parsers.split_label(cut.shared)[0] or self._is_stat_line(cut.shared)):
            return cut
        for mark in _NEXT_FIELD.finditer(text[:2_000]):
            if parsers.knows_label(mark[1]) if mark[2] else parsers.is_figure_label(mark[1]):
                rest = text[mark.end() :]
                more = gm_labels.cut_at_labels(rest) or Cut(rest, [], runs_on=False)
                private = [*cut.private[:-1], text[: mark.start()], *more.private]
                return Cut(f"{cut.shared.rstrip('.')}, {more.shared}", private, more.runs_on)
        return cut

    def _goes_on(
        self, lines: Sequence[SourceLine], start: int, at: int, cut: Cut, above: list[SourceLine]
    ) -> bool:
        """Returns whether the line at `at` belongs to the passage that opens at `start`."""
        opener, line = lines[start], lines[at]
        is_first = at == start + 1 and not cut.private[-1]
        if not line.text or line.number in self._written or line.number in self._parsers.corrections.splits:
            return False
        if (another := self._cut(lines, at)) and not another.shared:
            return False
        if line.bullet:
            is_sibling = opener.bullet and self._depth(line) <= self._depth(opener)
            if is_sibling or (line.gap and not (is_first or opener.heading or lines[at - 1].bullet)):
                return is_first and not self._is_field(line)
            return True
        if self._is_field(line) or self._starts_a_character(lines, at, above):
            return False
        if line.heading and line.gap and not is_first:
            return opener.heading and self._depth(line) > self._depth(opener) > 0
        return not line.gap or is_first or opener.heading

    def _starts_a_character(self, lines: Sequence[SourceLine], at: int, above: list[SourceLine]) -> bool:
        """Returns whether a line is a name over fields: after a gap, or with a field that was given above."""
        line = lines[at]
        if not (line.heading or names.is_name_like(line.text[:_WINDOW])):
            return False
        if line.gap or line.heading:
            return self._field_follows(lines, at, 2)
        start = max((place for place, each in enumerate(above[-12:]) if each.gap), default=0)
        words = {each.text.partition(" ")[0] for each in above[-12:][start:]}
        return self._field_follows(lines, at, 1) and lines[at + 1].text.partition(" ")[0] in words

    def _is_field(self, line: SourceLine) -> bool:
        """Returns whether a line is plainly a field. Prose that only mentions a figure is not."""
        parsers, text = self._parsers, line.text[:_WINDOW]
        if parsers.split_label(text)[0] or parsers.knows_label(text) or self._is_stat_line(text):
            return True
        is_terse = re.search(r"\d[)\]%]$", text) or not _PROSE.search(text)
        return bool(is_terse and re.search(r"\d", text) and parsers.read_line(text).firm_facts)

    def _is_stat_line(self, text: str) -> bool:
        whole = self._parsers.read_line(text[:_WINDOW])
        found = one_liner(self._parsers, whole)
        if found:
            return found.sums_up and names.is_name_like(found.name)
        return whole.has_figure and not _PROSE.search(text[:_WINDOW])

    def _field_follows(self, lines: Sequence[SourceLine], at: int, reach: int) -> bool:
        return any(map(self._is_field, lines[at + 1 : at + 1 + reach]))

    def _depth(self, line: SourceLine) -> int:
        """Returns how far a bullet is indented, or the level of a Markdown heading."""
        raw = self._source[line.number - 1]
        return len(raw) - len(raw.lstrip(" \t#"))

    def give_to(self, drafts: Sequence[Draft]) -> None:
        """Adds each passage to the character that it is in or after. The drafts are in the text's order."""
        starts = [draft.place.first for draft in drafts]
        for number, text in sorted(self._found, key=lambda each: each[0]) if drafts else ():
            draft = drafts[max(0, bisect_right(starts, number) - 1)]
            draft.gm_notes += [] if is_blank(text) else [text.strip()]
            draft.place = replace(draft.place, last=max(draft.place.last, number))


def _written_by_rolecall(parsers: SheetParsers, lines: Sequence[SourceLine]) -> set[int]:
    """Returns the numbers of the lines that are as Rolecall writes them: names, lists and quoted notes."""
    found: set[int] = set()
    is_own = under_a_game = in_notes = False
    for line, following in zip(lines, [*lines[1:], SourceLine(0, "")], strict=False):
        label = fold(parsers.split_label(line.text[:80])[0])
        if line.verbatim or line.bullet:
            cut = gm_labels.cut_at_labels(line.text)
            is_item = under_a_game and not (cut and not cut.shared)
            found.update([line.number] if (in_notes if line.verbatim else is_item) else [])
        elif line.heading and following.text.startswith("Kind: "):
            is_own, under_a_game, in_notes = True, False, False
            found.add(line.number)
        elif is_own and parsers.game_called(line.text[:40]):
            under_a_game = True
        elif label in NOTE_LABELS:
            in_notes, under_a_game = under_a_game, False
        elif not label or label in NAME_LABELS:
            under_a_game = in_notes = False
    return found
