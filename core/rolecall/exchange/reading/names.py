"""Judges which line above a character's figures is their name, and parts it from any tagline."""

import re
from enum import IntEnum

from rolecall.exchange.reading.markup_reader import SourceLine
from rolecall.gamekit.parsing.tokens import is_title
from rolecall.text import fold


class Rank(IntEnum):
    """How much a line looks like a name."""

    NONE = 0
    WEAK = 1  # it will do if there is nothing better, with a doubt
    FAIR = 2  # it could as well be a race, a class or a label
    TITLE = 3
    HEADING = 4
    STATED = 5  # it opens a line of figures


_NUMBERING = re.compile(r"(?:#|No\. ?)?\d{1,3}[.):] (?=\D)|#\d{1,3} (?:[–—-] )?")
_TAGLINE = re.compile(
    r" ?[–—] ?(?=\D|\d+\D)| - | \| |: | (?=[(\[](?:\S+ \S|\d))"
    r"|, (?!(?:Jr|Sr|Esq|[IVX]+|PhD|MD)\b|(?:The|THE)(?:$| ?[–—:,|(\[]| - ))"  # but not "Great Hunger, The"
    r"| (?=(?:(?:created |written |submitted )?by|aka|a\.k\.a\.) )"
)
_INVERTED = re.compile(r"[\w'’-]+, [A-Z][\w'’-]*")  # as an index lists "Rat, Giant"
_SENTENCE_SUBJECT = re.compile(r"((?:[A-Z][\w'’.-]* ){1,4})(?:is|was) (?:an?|the) ")
_CREDIT = re.compile(
    r"(?i)[(\[©]|https?:|\S+@"
    r"|(?:by|from|source|copyright|(?:sent|submitted|created|posted|written) (?:in|by|on))\b"
)
_PARTS_OF_A_SHEET = re.compile(
    r"(?:special |other |combat |basic |personal |physical )?"
    r"(?:background|backstory|appearance|personality|history|tactics|tools|spells|powers|traits|quirks|goals?"
    r"|quote|motto|story|bio|biography|details|info|information|stats|rules|treasure|loot|habitat|languages"
    r"|moves|tasks|associated tasks|alignment|gender|sex|occupation|concept|abilities)"
)
_KINDS = {
    "foe": r"\b(?:bestiary|monsters|creatures|foes|enemies|opposition|opponents|villains)\b",
    "npc": r"\b(?:npcs|non-player characters)\b",
    "pc": r"\b(?:pcs|player characters|pre-?gens|party|crew|heroes)\b",
}
_COLLECTION = re.compile(
    r"\b(?:characters|npcs|pcs|monsters|creatures|foes|enemies|opposition|opponents|villains|bestiary|crew"
    r"|party|cast|roster|chapter|appendix|pre-?gens|pre-?generated|character sheet|samples?|examples?"
    r"|introduction|risus|black hack|encounter critical)\b"
)


def split_tagline(text: str) -> tuple[str, str]:
    """Splits a line such as `3. Heron – lighthouse keeper` into the name and the words after it."""
    number = _NUMBERING.match(text)
    text = text[number.end() if number else 0 :].rstrip(":, ")
    if subject := _SENTENCE_SUBJECT.match(text):
        return subject[1].strip(), text
    cut = None if _INVERTED.fullmatch(text) else _TAGLINE.search(text, 1, 120)
    return (text[: cut.start()], text[cut.end() :]) if cut else (text, "")


def is_name_like(text: str) -> bool:
    """Returns whether the line opens with a few capitalised words that are not a sentence."""
    name = split_tagline(text[:200])[0]
    return len(name.split()) <= 7 and is_title(name) and name[0] != "(" and not _is_sentence(name)


def _is_sentence(name: str) -> bool:
    return name.endswith((".", "!", "?")) and not re.search(r"\b(?:Jr|Sr|Esq|[A-Z])\.$", name)


def is_collection_title(text: str) -> bool:
    """Returns whether the line is more likely the title of a page or a list than anyone's name."""
    return bool(_COLLECTION.search(fold(split_tagline(text[:200])[0])))


def kind_under(heading: str) -> str:
    """Returns the kind of the characters under a heading such as "Bestiary", or "" if it names none."""
    words = fold(heading[:200])
    found = (
        kind for kind, pattern in _KINDS.items() if len(words.split()) <= 5 and re.search(pattern, words)
    )
    return next(found, "")


def rank(line: SourceLine, above_fields: bool) -> Rank:
    """Ranks a line that holds no field. `above_fields` is set if someone's figures are directly under it."""
    name, tagline = split_tagline(line.text[:200])
    words = len(name.split())
    if not re.search(r"[^\W_]", name) or _CREDIT.match(name) or _PARTS_OF_A_SHEET.fullmatch(fold(name)):
        return Rank.NONE
    if is_collection_title(name):
        return Rank.WEAK if words <= 7 else Rank.NONE
    if line.heading and words <= 12:
        return Rank.HEADING
    if _is_sentence(name) or words > 9:
        return Rank.WEAK if words <= 4 and is_title(name) and line.gap else Rank.NONE
    if words == 1 and line.text.startswith(f"{name}, ") and tagline[:1].islower() and line.text.endswith("."):
        return Rank.WEAK  # a description, such as "Stooped, dripping and slow."
    if line.bullet or tagline == line.text[:200] or re.match(r"An? |[\"“].*[\"”]$", name):
        return Rank.WEAK
    if line.text.startswith(f"{name}: "):
        return Rank.FAIR if line.gap and is_title(name) and above_fields else Rank.WEAK
    if is_name_like(name) or (line.gap and above_fields and words <= 4):
        return Rank.TITLE
    return Rank.FAIR if line.gap and words <= 4 else Rank.WEAK
