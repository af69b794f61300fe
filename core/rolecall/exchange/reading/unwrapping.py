"""Undoes a page's layout: it joins wrapped lines and hyphenated words, and drops page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

from rolecall.exchange.reading import names
from rolecall.exchange.reading.drafts import NAME_LABELS, ParsedLine, SheetParsers
from rolecall.exchange.reading.markup_reader import SourceLine
from rolecall.exchange.reading.one_liners import one_liner, sums_up
from rolecall.gamekit.parsing.parser import Likelihood, LineBreak
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold

PAGE_NUMBER = re.compile(
    r"(?i)\d{1,3}|[-–—\[] ?\d{1,3} ?[-–—\]]"
    r"|(?:.{0,50}[-–—|•·] )?(?:page|p\.|pg\.?) ?\d{1,3}(?: (?:of|/) \d{1,3})?"
    r"|page \d{1,3} [-–—|•·] .{1,50}|\d{1,3} [|•·] \D{1,50}|\D{8,50} [|•·] \d{1,3}"
)
_NARROWEST = 29  # columns: no page is narrower, so a shorter line ended by choice
_WINDOW = 400  # characters at a line's end that decide whether it goes on
_OPEN_END = re.compile(
    r"(?:[,;/&+(]| [–—-]|\b(?:a|an|the|and|or|of|to|in|on|for|with|from|by|at|who|that"
    r"|his|her|their|its|against|into|than|when|is|Of|The|And|With|From))$"
)
_KEEPS_HYPHEN = re.compile(
    r"(?i)\b(?:one|two|three|four|half|self|well|ill|non|would|double|semi|vibro|cyber|psi|ne'er)- "
    r"|- (?:eyed|handed|headed|legged|armed|born|like|folk|time|class|level|in|at|of|up|off|to)\b"
)


def unwrapped(parsers: SheetParsers, lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Returns the lines as their writer typed them, each with the range of lines that it came from."""
    return _Unwrapper(parsers, _pair_labels_with_numbers(parsers, lines)).joined()


def joined(start: str, rest: str, compounds: frozenset[str] = frozenset()) -> str:
    """Returns two parts of a line as one. A word that was split loses its hyphen, unless it is a compound."""
    split = re.search(r"([^\W\d_]{1,30})[-\u2010\xad]$", start[-32:])
    if not split or not rest[:1].isalnum():
        return f"{start} {rest}"
    word = re.split(r"\W", rest[:30])[0]
    is_compound = start[-1] != "\xad" and (
        not (rest[0].islower() or (split[1].isupper() and len(split[1]) > 1 and word.isupper()))
        or _KEEPS_HYPHEN.search(f"{split[1]}- {word}")
        or f"{split[1]}-{word}".lower() in compounds
        or "-" in start[:-1].rpartition(" ")[2] + rest.partition(" ")[0][:-1]
    )
    return (start if is_compound else start[:-1]) + rest


def _pair_labels_with_numbers(parsers: SheetParsers, lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Merges labels such as `STR DEX CON` with the numbers after them, in a row or a line each."""
    found: list[SourceLine] = []
    at = 0
    while at < len(lines):
        line, count = replace(lines[at], last=lines[at].number), 0
        while (
            at + count < len(lines)
            and count < 12
            and parsers.is_figure_label(lines[at + count].text[:30].rstrip(":"))
        ):
            count += 1
        if count > 1:
            labels = [each.text.rstrip(":") for each in lines[at : at + count]]
            values = [each.text for each in lines[at + count : at + 2 * count]]
        else:
            count = 1
            labels = _cells(line.text)
            values = _cells(lines[at + 1].text) if at + 1 < len(lines) else []
        are_numbers = all(re.fullmatch(r"[+−-]?d?\d[\d/]*%?(?: \([+−-]?\d\))?", each) for each in values)
        are_labels = len(labels) > 2 or all(map(parsers.is_figure_label, labels))
        if (
            are_numbers
            and len(labels) == len(values) > 1
            and are_labels
            and not (line.verbatim or lines[at + 1].verbatim)
        ):
            at += 2 * count - 1
            line = replace(
                line,
                text=", ".join(map(" ".join, zip(labels, values, strict=True))),
                last=lines[at].number,
                heading=False,
            )
        found.append(line)
        at += 1
    return found


def _cells(text: str) -> list[str]:
    if len(text) > 200:
        return [text]
    return [cell.strip() for cell in text.split("|")] if "|" in text else re.split(r" (?!\()", text)


class _Unwrapper:
    """Decides at each line's end whether the next line goes on with it."""

    def __init__(self, parsers: SheetParsers, lines: list[SourceLine]) -> None:
        self._parsers, self._lines = parsers, lines
        self._after_page_break: set[int] = set()
        words = (word for line in lines for word in re.findall(r"\b\w++-\w++", line.text))
        self._compounds = frozenset(map(str.lower, words))
        self._lines = self._without_page_furniture()

    def _without_page_furniture(self) -> list[SourceLine]:
        """Returns the lines without page numbers, or the titles that recur beside them."""
        lines = self._lines
        pages = {at for at, line in enumerate(lines) if not line.verbatim and self._is_page_number(at)}
        beside = {near for at in pages for near in (at - 1, at + 1) if 0 <= near < len(lines)} - pages
        counts = Counter(lines[at].text for at in beside)
        pages |= {
            at
            for at in beside
            if counts[lines[at].text] > 1
            and not self._is_field(lines[at].text)
            and not self._label(lines[at].text)
        }
        self._after_page_break = {lines[at + 1].number for at in pages if at + 1 < len(lines)}
        return [line for at, line in enumerate(lines) if at not in pages]

    def _is_page_number(self, at: int) -> bool:
        line, before = self._lines[at], self._lines[at - 1]
        if len(line.text) > 70 or not PAGE_NUMBER.fullmatch(line.text) or line.heading:
            return False
        if not line.text.isdecimal():
            return not self._is_field(line.text)
        if not at:
            return True
        wrap = LineBreak("", before.text, [line.text], not line.gap)
        if self._ask_parsers(wrap) == "yes" or (not line.gap and self._is_open_bracket(before.text)):
            return False
        beside = [each for each in self._lines[max(0, at - 2) : at + 3] if each.text.isdecimal()]
        is_rating = int(line.text) <= 6 and not line.gap and not re.search(r"[\d.]", before.text)
        is_rating = is_rating and (len(beside) > 1 or not before.gap)
        return not (is_rating or (not line.gap and before.text.isdecimal()))

    def joined(self) -> list[SourceLine]:
        lines = self._lines
        found: list[SourceLine] = []
        parts: list[str] = []  # the text of the last line found, in pieces, so that joining stays linear
        has_wraps = False  # whether some line was clearly wrapped
        for at, line in enumerate(watched(lines)):
            previous = found[-2].text[-_WINDOW:] if len(found) > 1 else ""
            verdict = self._goes_on(found[-1], _abridged(parts), previous, at) if found else "no"
            if verdict in ("yes", "probably"):
                has_wraps = has_wraps or verdict == "yes"
                end = parts.pop()
                whole = joined(end, line.text, self._compounds)
                parts += [whole] if len(whole) < _WINDOW else [whole[:-100], whole[-100:]]
                unsure = f"{shortened(line.text)} is read as the end of the line above it."
                found[-1] = replace(
                    found[-1], last=line.last, doubt=unsure if verdict == "probably" else found[-1].doubt
                )
                continue
            if found:
                unsure = f"{shortened(found[-1].text)} is only a note, and may start the line below it."
                found[-1] = replace(
                    found[-1],
                    text="".join(parts),
                    doubt=unsure if verdict == "probably not" else found[-1].doubt,
                )
            found.append(line)
            parts = [line.text]
        if found:
            found[-1] = replace(found[-1], text="".join(parts))
        if has_wraps:  # where other lines were clearly wrapped, a full one probably was too
            found = [replace(line, doubt="") if line.doubt.endswith("above it.") else line for line in found]
        return found

    def _goes_on(self, start: SourceLine, text: str, previous: str, at: int) -> Likelihood:
        """Returns whether the line at `at` continues `text`, which began with the line `start`."""
        line, following = self._lines[at], self._lines[at].text
        if line.verbatim or start.verbatim or line.heading or line.number in self._parsers.corrections.splits:
            return "no"
        page_break = line.number in self._after_page_break
        if line.bullet or (line.gap and not page_break and following[0].isupper()):
            return "no"
        full = self._is_full(at)
        if (
            re.search(r"[^\W\d_][-\u2010\xad]$", text[-2:])
            and following[0].isalpha()
            and not self._label(following)
        ):
            return "yes"
        if self._label(following):  # which may be the end of a longer label
            return self._ask_parsers(LineBreak(previous, text, self._ahead(at), full, before_label=True))
        if self._is_open_bracket(text) and any(re.match(r"[^(\[]*[)\]]", each) for each in self._ahead(at)):
            return "yes"
        verdict = self._ask_parsers(LineBreak(previous, text, self._ahead(at), full))
        if verdict != "no" and not (start.heading and verdict != "yes"):
            return verdict
        if following.isdecimal() and not line.gap and not re.search(r"[\d.:]", text):
            return "yes"  # a table's cell on a line of its own
        if start.heading or (line.gap and not page_break and not (full and following[0].islower())):
            return "no"
        return self._sentence_goes_on(text, at, full)

    def _sentence_goes_on(self, text: str, at: int, full: bool) -> Likelihood:
        """Judges by punctuation, capitals and width, where no game's grammar settles it."""
        following = self._lines[at].text
        is_long = len(text) + 1 + len(following.partition(" ")[0]) > _NARROWEST
        if _OPEN_END.search(text[-12:]) and (is_long or self._is_field(text)):
            return "no" if text[-1] in ",;" and self._is_name(at) and not self._is_field(text) else "yes"
        if not is_long or text.endswith((".", "!", "?", "”")):
            return "no"
        is_complete = bool(re.search(r"[\d%)\]]$", text))
        if text.endswith(":"):
            return "yes" if full and self._label(text) and " " in text.partition(":")[2] else "no"
        if re.match(r"[,;)/+]|\([+−–-]\d|[x×]\d", following):
            return "yes"
        if re.match(r"\d*d\d|\d+[–-]\d|\d+ ?%", following):
            return "yes" if full and self._is_field(text) and not re.search(r"\d%?$", text) else "no"
        is_field = self._is_field(following)
        if following[0].islower():
            if is_field and (
                is_complete or fold(self._label(text)) in NAME_LABELS or self._is_lower_case_list(text, at)
            ):
                return "no"
            return "yes" if full or not is_complete else "no"
        if not full or self._is_name(at) or re.match(r"[^:,]{1,30}:", following):
            return "no"
        if not self._is_field(text):
            is_prose = not names.is_name_like(text) and not is_complete
            return (
                "yes"
                if not is_field and (is_prose or names.split_tagline(text)[1]) and following[0] != "("
                else "no"
            )
        if following[0] == "(" or (
            is_field
            and self._label(text)
            and re.search(r", [^\d,]+$", text)
            and not self._may_have_figure(following)
        ):
            return "yes"
        if is_field or is_complete or self._parsers.knows_label(self._parsers.plain_label(following[:50])):
            return "no"
        if "," in following or " " not in following:
            return "yes"
        return "probably" if text.rpartition(" ")[2][0].isupper() else "no"

    def _ask_parsers(self, wrap: LineBreak) -> Likelihood:
        verdicts = (self._parsers.by_game[game].continues(wrap) for game in self._parsers.active)
        return next((each for each in verdicts if each != "no"), "no")

    def _ahead(self, at: int) -> list[str]:
        """Returns the text of the next few lines, as far as their paragraph or the next label."""
        texts = [self._lines[at].text[:_WINDOW]]
        for line in self._lines[at + 1 : at + 4]:
            if (
                (line.gap and line.number not in self._after_page_break)
                or line.bullet
                or self._label(line.text)
            ):
                break
            texts.append(line.text[:_WINDOW])
        return texts

    def _is_full(self, at: int) -> bool:
        """Returns whether the first word of this line would not have fitted on the one before it."""
        width = max(len(line.text) for line in self._lines[max(0, at - 5) : at + 4])
        before = self._lines[at - 1]
        needed = len(before.text) + 2 * before.bullet + 1 + len(self._lines[at].text.partition(" ")[0])
        return needed > max(_NARROWEST, 0.85 * width)

    def _is_name(self, at: int) -> bool:
        """Returns whether this line looks like a name, with figures under it that were given above too."""
        text = self._lines[at].text
        if (
            at + 1 == len(self._lines)
            or not names.is_name_like(text)
            or ("," in text and not self._parsed(text).facts)
        ):
            return False
        ahead = (self._parsed(line.text) for line in self._lines[at + 1 : at + 3])
        below = next((each for each in ahead if each.is_field), None)
        if below is None:
            return False
        is_sheet = sums_up(self._parsers, below)
        keys = {fact.key for fact in below.firm_facts if is_sheet or not fact.many}
        return bool(keys & self._keys_above(at))

    def _keys_above(self, at: int) -> set[str]:
        """Returns the keys of the facts in the paragraph so far."""
        above = self._lines[max(0, at - 12) : at]
        start = max((place for place, line in enumerate(above) if line.gap), default=0)
        return {fact.key for line in above[start:] for fact in self._parsed(line.text).all_facts}

    def _is_lower_case_list(self, text: str, at: int) -> bool:
        """Returns whether `text` is a name, above fields that someone typed without capitals."""
        below = self._ahead(at)[1:2]
        return names.is_name_like(text) and bool(below) and below[0][0].islower() and self._is_field(below[0])

    def _may_have_figure(self, text: str) -> bool:
        return any(not fact.many for fact in self._parsers.read_line(text[:_WINDOW]).all_facts)

    def _label(self, text: str) -> str:
        return self._parsers.split_label(text[:80])[0]

    def _is_field(self, text: str) -> bool:
        return self._parsed(text).is_field

    def _parsed(self, text: str) -> ParsedLine:
        """Returns the start of a line as parsed, leaving out any name that it opens with."""
        whole = self._parsers.read_line(text[: 2 * _WINDOW])
        found = one_liner(self._parsers, whole)
        return found.rest if found else whole

    @staticmethod
    def _is_open_bracket(text: str) -> bool:
        return bool(re.search(r"[(\[][^()\[\]]{0,200}$", text[-201:]))


def _abridged(parts: list[str]) -> str:
    """Returns a line's text, with the middle left out if it is very long."""
    if len(parts) == 1 and len(parts[0]) <= 2 * _WINDOW:
        return parts[0]
    return parts[0][:80] + " " + "".join(part[-_WINDOW:] for part in parts[-3:])[-_WINDOW:]
