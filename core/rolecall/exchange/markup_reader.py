"""Takes Markdown and BBCode off lines of text, and remembers what they meant."""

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
_BULLET = re.compile(r"[-*+–—] |[•◦▪] ?|\d{1,2}[.)] (?=[^(\[]{1,80}[(\[]\d{1,2}\D)")  # "4. Pilot" gives dice
_NOTES = re.compile(r"(?i)notes?:?")
# Escaped characters wait among the surrogates, which `printable` has cleared, while the markup comes off.
_ASIDE = 0xD800
_RESTORED = {_ASIDE + code: code for code in range(256)}


class Line(Struct, frozen=True):
    """A `verbatim` line is part of a quoted block of notes. A `gap` is a blank line or a rule before it."""

    number: int
    text: str
    gap: bool = False
    heading: bool = False
    bullet: bool = False
    verbatim: bool = False


def lines(text: str) -> Iterator[Line]:
    plain = False  # in a plain sheet of ours, where nothing is markup
    notes = quoted = False
    gap = True
    for number, raw in enumerate(map(printable, text.split("\n")), 1):
        if quoted or (notes and raw.startswith("[quote]")):
            body = raw if quoted else raw.removeprefix("[quote]")
            quoted, notes = not body.rstrip().endswith("[/quote]"), False
            body = body if quoted else body.rstrip().removesuffix("[/quote]")
            yield Line(number, body.replace(f"[{BREAKER}", "["), verbatim=True)
            continue
        if notes and raw.startswith(">"):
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
            notes, gap = bool(_NOTES.fullmatch(line.text)), False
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
    text = _ESCAPE.sub(_set_aside, raw).lstrip("> ").removesuffix("\\")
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


def _set_aside(escape: re.Match[str]) -> str:
    return chr(_ASIDE + (ord(escape[1]) if escape[1] else int(escape[2])))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_set_aside, text).translate(_RESTORED)
