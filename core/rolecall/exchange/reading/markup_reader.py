"""Turns a sheet's text into plain lines, and records which were headings, bullets or quoted notes."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from rolecall.exchange.markup import (
    BBCODE_TAG,
    has_html,
    without_bbcode,
    without_html,
    without_markdown,
    without_markup,
)
from rolecall.exchange.markup_writer import BREAKER
from rolecall.structs import replace
from rolecall.text import one_line, printable

_HTML_HEADING = re.compile(r"(?i)(?:<\w{1,9}>)*?<(b|strong|h\d)>(?:(?!</\1>).)*+</\1>(?:</\w{1,9}>)*")
_OWN_KIND = re.compile(
    r"(?m)^(?:\*\*|\[b\]|<b>)?Kind:(?:\*\*|\[/b\]|</b>)? (?:Player character|NPC|Foe template)"
)
_FROM_A_PDF = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_FRONT_MATTER = re.compile(r"(?m)^--- *\n(?:(?:\w+:| +\S|- ).*\n| *\n){1,40}+--- *$")
_SITE_SETTING = re.compile(
    r"(?m)^(?:---|(?:layout|title|permalink|\w*parent|(?:redirect|nav|search|has)_\w+):.*(?:\n[ -] .*)*)"
)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]|\xad(?!$)")
_BB_HEADING = re.compile(r"(?i)(?:\[(?:center|colou?r|font)[^\]]{0,40}\])*+\[(b|u|size|h\d)[=\]]")
_BULLET = re.compile(
    r"[-*+–—] |[•◦▪●○■□‣►▸➤✦·\uf0b7\uf0a7] ?|\d{1,2}[.)] (?=[^(\[]{1,80}[(\[]\d{1,2}\D)"
)  # "4. Pilot" is a rating
_NOTES = re.compile(r"(?i)notes?:?")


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
    return one_line(without_markup(cell))


def without_site_settings(text: str) -> str:
    """Blanks what a web site's front matter says about a page.

    Its title stays as a heading, if there is none.
    """

    def blanked(found: re.Match[str]) -> str:
        block = found[0]
        if not re.search(r"(?m)^(?:layout|parent|permalink):", block):
            return block
        if not re.compile(r"\s*#").match(text, found.end()):
            block = re.sub(r"""(?m)^title: *["']?(.+?)["']?$""", r"# \1", block)
        return _SITE_SETTING.sub(lambda each: "\n" * each[0].count("\n"), block)

    return _FRONT_MATTER.sub(blanked, text) if "---" in text else text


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
            found.append(SourceLine(number, _unbroken(body), verbatim=True))
        elif after_notes_label and (mark := re.match("(?:>|&gt;) ?", raw)):
            found.append(SourceLine(number, _quoted_note(raw[mark.end() :], style), verbatim=True))
        else:
            has_breaks = style != "plain" and not (raw.startswith("=== ") or BBCODE_TAG.search(raw))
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


def _unbroken(bbcode: str) -> str:
    return bbcode.replace(f"[{BREAKER}", "[").replace(f"8{BREAKER})", "8)")


def _quoted_note(body: str, style: str) -> str:
    """Returns a line of quoted notes as it was written."""
    if style == "html":
        return without_html(body)
    return body if style == "plain" else without_markdown(body.strip(" ")).replace(f"@{BREAKER}", "@")


def _line(number: int, raw: str, gap: bool, style: str) -> tuple[SourceLine | None, str]:
    """Returns the line, or None if it is blank or a rule, and the style that holds from there on."""
    if banner := re.fullmatch(r"(===|---(?! --- )) (.+) \1", raw):
        return SourceLine(number, banner[2], gap, heading=True), "plain"
    if not raw.strip("-=_*~`|: ") or raw.lower() in ("[hr]", "<hr>", "<br>", "&nbsp;"):
        return None, style
    if style == "plain" and not re.match(r"[#*\[<]", raw):
        return _bulleted(SourceLine(number, raw, gap)), style
    if raw.startswith(("**", "#")) or (style == "markdown" and raw.startswith("- ")):
        return _markdown(number, raw, gap), "markdown"
    if BBCODE_TAG.search(raw) and not raw.startswith("<") and not (style == "html" and raw[0] != "["):
        return _bbcode(number, raw, gap), ""
    if has_html(raw) or style == "html":
        raw = re.sub(r"(?i)<br ?/?>$", "", raw)
        heading, is_item = bool(_HTML_HEADING.fullmatch(raw)), raw.lower().startswith("<li>")
        return _bulleted(SourceLine(number, one_line(without_html(raw)), gap, heading, is_item)), "html"
    return _markdown(number, raw, gap), ""


def _bulleted(line: SourceLine) -> SourceLine:
    mark = None if line.heading else _BULLET.match(line.text)
    return replace(line, text=line.text[mark.end() :], bullet=True) if mark else line


def _bbcode(number: int, raw: str, gap: bool) -> SourceLine:
    opening = _BB_HEADING.match(raw)
    closed = raw.lower().partition(f"[/{opening[1].lower()}]") if opening else ("", "", "")
    heading = bool(closed[1]) and not without_bbcode(closed[2]).strip()
    text = _unbroken(one_line(without_bbcode(raw)))
    bullet = "[*]" in raw or "[li]" in raw.lower()
    if not bullet and (mark := _BULLET.match(raw)):
        text, bullet = text[mark.end() :].strip(), True
    return SourceLine(number, text, gap, heading, bullet)


def _markdown(number: int, raw: str, gap: bool) -> SourceLine:
    raw = re.sub(r"(?i)(?<!\\)<br ?/?>$", "", raw)
    text = re.sub(r"(?<!\\)\\$", "", raw.lstrip("> "))  # a backslash there only breaks the line
    if hashes := re.match(r"#{1,6} ", text):
        text = re.sub(r" #{1,6}$", "", text[hashes.end() :])
    if bullet := None if hashes else _BULLET.match(text):
        text = text[bullet.end() :]
    bold = not bullet and re.fullmatch(r"\*{2,3}(?:\\.|[^*])++\*{2,3}|__[^_]++__", text)
    if cells := re.fullmatch(r"\| ?([^|]{1,60}?):? ?\| ?([^|]*+)\|", text):
        text = f"{without_markdown(cells[1]).removesuffix(':')}: {cells[2]}"
    text = without_markdown(re.sub(r"^[| ]+|(?<!\\)\|[| ]*$", "", text).strip(" "))
    return SourceLine(number, text, gap, bool(hashes or bold), bool(bullet))
