"""Strips Markdown, BBCode and inline HTML, and records which lines were headings, bullets or quoted notes."""

import html
import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from rolecall.exchange.markup_writer import BREAKER
from rolecall.structs import replace
from rolecall.text import one_line, printable

# HTML's inline tags, and the colours and sizes that RPoL adds to them.
_HTML_TAG = re.compile(
    r"</?(?:b|i|u|s|em|strong|span|font|a|big|small|sub|sup|tt|code|pre|center|p|div|li|ul|ol|hr|h[1-6]|quote"
    r"|spoiler|large|larger|smaller|mono|(?:dark)?(?:red|blue|green)|orange|yellow|purple|brown|pink|aqua|gr[ae]y"
    r"|black|white|coral|gold|lime|navy|olive|royal|sienna|teal|violet|rose|tan|cyan|magenta|silver)"
    r"(?: [^<>=]{1,20}=[^<>]{0,300})? ?/?>",
    re.IGNORECASE,
)
_HTML_HEADING = re.compile(r"(?i)(?:<\w{1,9}>)*?<(b|strong|h\d)>(?:(?!</\1>).)*+</\1>(?:</\w{1,9}>)*")
_ENTITY = re.compile(r"&#?\w{1,8};")
_OWN_KIND = re.compile(
    r"(?m)^(?:\*\*|\[b\]|<b>)?Kind:(?:\*\*|\[/b\]|</b>)? (?:Player character|NPC|Foe template)"
)
_FROM_A_PDF = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]|\xad(?!$)")
_TAG = re.compile(
    r"\[/?(?:b|i|u|s|\*|list|ul|ol|li|size|color|colour|font|quote|code|spoiler|center|left|right|indent"
    r"|h[1-6]|hr|table|tr|td|th|url)(?:=[^\[\]\\]{0,400})?\]",
    re.IGNORECASE,
)
_BB_HEADING = re.compile(r"(?i)(?:\[(?:center|colou?r|font)[^\]]{0,40}\])*+\[(b|u|size|h\d)[=\]]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(9|32|160);")
_EMPHASIS = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_]{1,200})\1(?![\w*])")
_BULLET = re.compile(
    r"[-*+–—] |[•◦▪●○■□‣►▸➤✦·\uf0b7\uf0a7] ?|\d{1,2}[.)] (?=[^(\[]{1,80}[(\[]\d{1,2}\D)"
)  # "4. Pilot" is a rating
_NOTES = re.compile(r"(?i)notes?:?")
# While markup is stripped, escaped characters are kept in the surrogate range, which `printable` has cleared.
_SURROGATE_BASE = 0xD800
_RESTORED = {_SURROGATE_BASE + code: code for code in range(256)}


class SourceLine(Struct, frozen=True):
    """One line of text without its markup.

    `gap` is set if a blank line or a rule came before it, and `verbatim` if it is in a quoted block of notes.
    A line that was wrapped runs from `number` to `last`, and `doubt` is set if that was only a guess.
    """

    number: int
    text: str
    gap: bool = False
    heading: bool = False
    bullet: bool = False
    verbatim: bool = False
    last: int = 0
    doubt: str = ""


def is_own_sheet(text: str) -> bool:
    """Returns whether the text holds a sheet that Rolecall wrote."""
    return bool(_OWN_KIND.search(text))


def tidied(text: str) -> str:
    """Returns pasted text without the ligatures, split accents and invisible marks that PDFs leave in it."""
    if text.isascii():
        return text
    return "\n".join(
        _INVISIBLE.sub("", line.rstrip())
        for line in unicodedata.normalize("NFC", text).translate(_FROM_A_PDF).split("\n")
    )


def with_whole_rows(source: Sequence[str]) -> list[str]:
    """Returns the lines with each wrapped row of a Markdown table joined. A bare bar keeps the numbering."""
    found, row = list(source), -1
    for at, line in enumerate(source):
        is_open = row >= 0 and not found[row].rstrip().endswith("|") and line.count("|") < 3
        if row >= 0 and at < row + 6 and "|" in line and (is_open or not line.startswith("|")):
            found[row], found[at] = f"{found[row]} {line}", "|"
        else:
            row = at if line.startswith("|") and len(line) < 400 and found[at].count("|") > 1 else -1
    return found


def plain_cell(cell: str) -> str:
    """Returns a table's cell without its markup."""
    if not re.search(r"[*_`<\[&\\]", cell):
        return one_line(cell)
    cell = one_line(_TAG.sub("", _without_html(re.sub(r"(?i)<br ?/?>", " ", cell))))
    return _inline_markdown(_ESCAPE.sub(_to_surrogate, cell)).translate(_RESTORED)


def lines(source: Sequence[str]) -> list[SourceLine]:
    """Returns the lines that hold text, without their markup."""
    found: list[SourceLine] = []
    style = ""  # "plain", "markdown" or "html" inside such a sheet, where other markups are only text
    after_notes_label = in_quote = False
    gap = True
    for number, raw in enumerate(map(printable, source), 1):
        if in_quote or (after_notes_label and raw.startswith("[quote]")):
            body = raw if in_quote else raw.removeprefix("[quote]")
            in_quote, after_notes_label = not body.rstrip().endswith("[/quote]"), False
            body = body if in_quote else body.rstrip().removesuffix("[/quote]")
            found.append(SourceLine(number, body.replace(f"[{BREAKER}", "["), verbatim=True))
        elif after_notes_label and (mark := re.match("(?:>|&gt;) ?", raw)):
            found.append(SourceLine(number, _quoted_note(raw[mark.end() :], style), verbatim=True))
        else:
            has_breaks = style != "plain" and not (raw.startswith("=== ") or _TAG.search(raw))
            for piece in map(one_line, re.split(r"(?i)(?<!\\)<br ?/?>(?=.)", raw) if has_breaks else [raw]):
                if re.fullmatch(r"={3,}|-{3,}", piece) and not gap and found[-1].gap:
                    found[-1] = replace(found[-1], heading=True)  # it is underlined
                line, style = _line(number, piece, gap, style)
                if line is None:
                    gap = gap or "|" not in piece
                elif line.text:
                    found.append(line)
                    after_notes_label, gap = bool(_NOTES.fullmatch(line.text)), False
    return found


def _quoted_note(body: str, style: str) -> str:
    """Returns a line of quoted notes as it was written."""
    if style == "html":
        return _without_html(body)
    return body if style == "plain" else _unescaped(body.strip(" ")).replace(f"@{BREAKER}", "@")


def _line(number: int, raw: str, gap: bool, style: str) -> tuple[SourceLine | None, str]:
    """Returns the line, or None if it is blank or a rule, and the style that holds from there on."""
    if banner := re.fullmatch(r"(===|---(?! --- )) (.+) \1", raw):
        return SourceLine(number, banner[2], gap, heading=True), "plain"
    if not raw.strip("-=_*~`|: ") or raw.lower() in ("[hr]", "<hr>", "<br>", "&nbsp;"):
        return None, style
    if style == "plain" and not re.match(r"[#*\[<]", raw):
        return _bulleted(SourceLine(number, raw, gap)), style
    if raw.startswith(("**", "#")) or (style == "markdown" and raw.startswith("- ")):
        return _markdown(number, re.sub(r"(?i)(?<!\\)<br ?/?>$", "", raw), gap), "markdown"
    if _TAG.search(raw) and not raw.startswith("<") and not (style == "html" and raw[0] != "["):
        return _bbcode(number, raw, gap), ""
    if _HTML_TAG.search(_ESCAPE.sub("", raw)) or style == "html":
        raw = re.sub(r"(?i)<br ?/?>$", "", raw)
        heading, is_item = bool(_HTML_HEADING.fullmatch(raw)), raw.lower().startswith("<li>")
        return _bulleted(SourceLine(number, one_line(_without_html(raw)), gap, heading, is_item)), "html"
    return _markdown(number, re.sub(r"(?i)(?<!\\)<br ?/?>$", "", raw), gap), ""


def _bulleted(line: SourceLine) -> SourceLine:
    mark = None if line.heading else _BULLET.match(line.text)
    return replace(line, text=line.text[mark.end() :], bullet=True) if mark else line


def _without_html(text: str) -> str:
    return printable(_ENTITY.sub(lambda code: html.unescape(code[0]), _HTML_TAG.sub("", text)))


def _bbcode(number: int, raw: str, gap: bool) -> SourceLine:
    opening = _BB_HEADING.match(raw)
    closed = raw.lower().partition(f"[/{opening[1].lower()}]") if opening else ("", "", "")
    heading = bool(closed[1]) and not _TAG.sub("", closed[2]).strip()
    text = one_line(_TAG.sub("", re.sub(r"(?i)\[/t[dh]\]", " ", raw))).replace(f"[{BREAKER}", "[")
    bullet = "[*]" in raw or "[li]" in raw.lower()
    if not bullet and (mark := _BULLET.match(raw)):
        text, bullet = text[mark.end() :].strip(), True
    return SourceLine(number, text, gap, heading, bullet)


def _markdown(number: int, raw: str, gap: bool) -> SourceLine:
    text = _ESCAPE.sub(_to_surrogate, raw).lstrip("> ").removesuffix("\\")
    if hashes := re.match(r"#{1,6} ", text):
        text = re.sub(r" #{1,6}$", "", text[hashes.end() :])
    if bullet := None if hashes else _BULLET.match(text):
        text = text[bullet.end() :]
    bold = not bullet and re.fullmatch(r"\*{2,3}[^*]++\*{2,3}|__[^_]++__", text)
    text = _inline_markdown(text)
    if cells := re.fullmatch(r"\| ?([^|]{1,60}?):? ?\| ?([^|]*+)\|", text):
        text = f"{cells[1]}: {cells[2]}"
    text = text.strip("| ")
    return SourceLine(number, text.translate(_RESTORED), gap, bool(hashes or bold), bool(bullet))


def _inline_markdown(text: str) -> str:
    text = re.sub(r"!?\[([^\[\]]{0,200})\]\((?:https?:|[/#.])[^() ]{0,400}\)", r"\1", text)  # a link
    text = re.sub(r"(\*\*|__|`)(?=[^\s_*]|\*[^\s_*])(.{1,200}?)\1(?!\*)", r"\2", text)
    return _EMPHASIS.sub(r"\2", text).replace("&nbsp;", " ").replace("&amp;", "&")


def _to_surrogate(escape: re.Match[str]) -> str:
    return chr(_SURROGATE_BASE + (ord(escape[1]) if escape[1] else int(escape[2])))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_to_surrogate, text).translate(_RESTORED)
