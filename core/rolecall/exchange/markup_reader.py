"""Strips Markdown and BBCode from text, and records which lines were headings, bullets or quoted notes."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rolecall.exchange.markup_writer import BREAKER
from rolecall.text import one_line, printable

_TAG = re.compile(
    r"\[/?(?:b|i|u|s|\*|list|ul|ol|li|size|color|colour|font|quote|code|spoiler|center|left|right|indent"
    r"|h[1-6]|hr|table|tr|td|th)(?:=[^\[\]\\]{0,80})?\]",
    re.IGNORECASE,
)
_BB_HEADING = re.compile(r"(?i)(?:\[(?:center|colou?r|font)[^\]]{0,40}\])*+\[(b|u|size|h\d)[=\]]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(9|32|160);")
_EMPHASIS = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_]{1,200})\1(?![\w*])")
_BULLET = re.compile(r"[-*+–—] |[•◦▪] ?|\d{1,2}[.)] (?=[^(\[]{1,80}[(\[]\d{1,2}\D)")  # "4. Pilot" is a rating
_NOTES = re.compile(r"(?i)notes?:?")
# While markup is stripped, escaped characters are kept in the surrogate range, which `printable` has cleared.
_SURROGATE_BASE = 0xD800
_RESTORED = {_SURROGATE_BASE + code: code for code in range(256)}


class Line(Struct, frozen=True):
    """One line of text without its markup.

    `gap` is set if a blank line or a rule came before it, and `verbatim` if it is in a quoted block of notes.
    """

    number: int
    text: str
    gap: bool = False
    heading: bool = False
    bullet: bool = False
    verbatim: bool = False


def lines(text: str) -> Iterator[Line]:
    """Yields the lines that hold text, without their markup."""
    plain = False  # set inside Rolecall's own plain-text format, where nothing is markup
    after_notes_label = in_quote = False
    gap = True
    for number, raw in enumerate(map(printable, text.split("\n")), 1):
        if in_quote or (after_notes_label and raw.startswith("[quote]")):
            body = raw if in_quote else raw.removeprefix("[quote]")
            in_quote, after_notes_label = not body.rstrip().endswith("[/quote]"), False
            body = body if in_quote else body.rstrip().removesuffix("[/quote]")
            yield Line(number, body.replace(f"[{BREAKER}", "["), verbatim=True)
            continue
        if after_notes_label and raw.startswith(">"):
            body = raw[1:].removeprefix(" ")
            yield Line(number, body if plain else _unescaped(body.strip(" ")), verbatim=True)
            continue
        raw = one_line(raw)
        banner = re.fullmatch(r"(===|---) (?!\1 )(.+) \1", raw)
        if not banner and (not raw.strip("-=_*~`|: ") or raw.lower() == "[hr]"):
            gap = gap or "|" not in raw
            continue
        if banner:
            plain = True
            line = Line(number, banner[2], gap, heading=True)
        elif plain and not re.match(r"[#*\[]", raw):
            line = Line(number, raw.removeprefix("- "), gap, bullet=raw.startswith("- "))
        else:
            plain = False
            line = _bbcode(number, raw, gap) if _TAG.search(raw) else _markdown(number, raw, gap)
        if line.text:
            after_notes_label, gap = bool(_NOTES.fullmatch(line.text)), False
            yield line


def _bbcode(number: int, raw: str, gap: bool) -> Line:
    opening = _BB_HEADING.match(raw)
    closed = raw.lower().partition(f"[/{opening[1].lower()}]") if opening else ("", "", "")
    heading = bool(closed[1]) and not _TAG.sub("", closed[2]).strip()
    text = one_line(_TAG.sub("", re.sub(r"(?i)\[/t[dh]\]", " ", raw))).replace(f"[{BREAKER}", "[")
    bullet = "[*]" in raw or "[li]" in raw.lower()
    if not bullet and (mark := _BULLET.match(raw)):
        text, bullet = text[mark.end() :].strip(), True
    return Line(number, text, gap, heading, bullet)


def _markdown(number: int, raw: str, gap: bool) -> Line:
    text = _ESCAPE.sub(_to_surrogate, raw).lstrip("> ").removesuffix("\\")
    if hashes := re.match(r"#{1,6} ", text):
        text = text[hashes.end() :].rstrip("# ")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    bold = not bullet and re.fullmatch(r"\*\*[^*]++\*\*|__[^_]++__", text)
    text = re.sub(r"(\*\*|__|`)(?=[^\s_*])(.{1,200}?)\1", r"\2", text)
    text = _EMPHASIS.sub(r"\2", text)
    if cells := re.fullmatch(r"\| ?([^|]{1,60}?):? ?\| ?([^|]*+)\|", text):
        text = f"{cells[1]}: {cells[2]}"
    text = text.strip("| ")
    return Line(number, text.translate(_RESTORED), gap, bool(hashes or bold), bool(bullet))


def _to_surrogate(escape: re.Match[str]) -> str:
    return chr(_SURROGATE_BASE + (ord(escape[1]) if escape[1] else int(escape[2])))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_to_surrogate, text).translate(_RESTORED)
