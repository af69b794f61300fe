"""Turns text that was pasted from a forum into plain lines, without its markup or its quotations."""

import html
import re

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.markup import without_markdown, without_markup
from rolecall.exchange.markup_writer import BREAKER
from rolecall.text import one_line, printable

MAX_LENGTH = 500_000  # characters in one paste
MAX_LINE = 20_000

_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|div|li|tr)>")
_UNRENDERED = re.compile(
    r"(?i)\[(dice|roll\w?)(?:=[^\]]{0,80})?\][-+\dd%khl ]{1,40}\[/\1\]|\[img\].{0,500}?\[/img\]"
)
_QUOTE = re.compile(r"(?i)\[(/?)quote(?:[= ][^\]]{0,200})?\]|<(/?)blockquote(?: [^<>]{0,300})?>")
_SECRET = re.compile(r"(?i)\[(/?)(?:spoiler|sblock|private|ooc)(?:[= ][^\]]{0,200})?\]|\|\||\[private to ")
_ASIDE = re.compile(
    r"(?i)[(\[ ]*(?:ooc\b|out of character|private\b|secret\b.{0,20}:|spoiler\b|pm to|\(\(|//)"
)
_STARRED_NUMBER = re.compile(
    r"(?<=[^\s*])(\*{2,3}-?[0-9]{1,6}\*{2,3})(?![0-9(])"
)  # a bot's total, with no space
_CHAT_MARKS = re.compile(r"(?<!\\)\|\||^#{1,6} |^-# ")
_SPOKEN = re.compile(r"(\[i\]|<i>|\*|)“(.*)”(?:\[/i\]|</i>|\*|)")
_ODD = str.maketrans({"−": "-", "\ufeff": "", BREAKER: "", "\u200e": "", "\u200f": "", "\u2060": ""})


class PastedLine(Struct, frozen=True):
    """One line as it was pasted (`raw`) and without its markup (`text`).

    An `aside` is private or out of character: its rolls count, but its words are not the post's prose.
    """

    raw: str
    text: str
    aside: bool = False

    @property
    def spoken(self) -> str | None:
        """The words of a line of prose as Rolecall writes it, exactly as typed, or None for any other."""
        if not (found := _SPOKEN.fullmatch(self.raw.strip())):
            return None
        words = found[2].replace(BREAKER, "")
        if found[1] == "*":  # for a chat, which has escapes and no entities
            return without_markdown(re.sub(r"(\\.)|&", lambda each: each[1] or r"\&", words))
        return html.unescape(words) if found[1] == "<i>" else words


def pasted_lines(text: str) -> list[PastedLine]:
    """Returns the lines of a paste. Whatever is marked as a quotation has no `text`."""
    if len(text) > MAX_LENGTH:
        raise RolecallError(f"Posts can be read {MAX_LENGTH:,} characters at a time, and this is more.")
    lines, depth, secret = [], 0, False
    raws = _BREAK.sub("\n", printable(text)).splitlines()
    last_close = max(
        (n for n, raw in enumerate(raws) if re.search(r"(?i)/(block)?quote[\]>]", raw)), default=-1
    )
    for number, raw in enumerate(raws):
        if len(raw) > MAX_LINE:
            raise RolecallError(f"Line {number + 1} is longer than {MAX_LINE:,} characters.")
        if not depth and PastedLine(raw, "").spoken is not None:
            lines.append(PastedLine(raw, _plain(raw), secret))
            continue
        own, depth = _outside_quotes(raw, depth if number <= last_close else 0)
        marks = list(_SECRET.finditer(own))
        was_secret = secret
        for mark in marks:
            secret = secret if mark[1] is None else not mark[1]
        plain = "" if re.match(r"\s*(?:>|&gt;)", own) else _plain(own)
        lines.append(PastedLine(raw, plain, bool(was_secret or marks or _ASIDE.match(plain))))
    return lines


def _plain(raw: str) -> str:
    text = _STARRED_NUMBER.sub(r" \1 ", _CHAT_MARKS.sub("", _UNRENDERED.sub(" ", raw)))
    return one_line(without_markup(text).translate(_ODD))


def _outside_quotes(raw: str, depth: int) -> tuple[str, int]:
    """Returns the part of a line that is outside quote tags, and how many are open at its end."""
    kept, start = [], 0
    for tag in _QUOTE.finditer(raw):
        if not depth:
            kept.append(raw[start : tag.start()])
        depth, start = max(0, depth + (-1 if tag[1] or tag[2] else 1)), tag.end()
    return " ".join([*kept, "" if depth else raw[start:]]), depth
