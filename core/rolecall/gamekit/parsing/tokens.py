"""Reads and writes the pieces of a text sheet: names, lists, numbers and damage.

Text arrives with single spaces. Patterns are anchored or bounded, so that none is slow on a long line.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import NOTE, ParsedFact, doubt
from rolecall.packs.entries import E
from rolecall.text import clauses, fold, one_line

GEAR_LABELS = ("gear", "equipment", "inventory", "items", "possessions", "belongings", "carries", "kit")
MAX_NUMBER = 10**15
QUOTED = r'"(?:[^"]|"")*+"'
_TERM = r"(?:\d{0,9}d(?:\d{1,9}|%)(?:[kd][hl]?\d{0,4})?|\d{1,9})"
DICE = rf"{_TERM}(?: ?[+−–*×-] ?{_TERM}){{0,20}}"  # dice or a number, and whatever is added to them
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})([+-]\d{1,9})?")
_SIGNS = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-"))
_PLAIN_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|(?:[ '’-]|' )[^\W\d_])*+")
_LIST_WORDS = re.compile(r"^(?:an?|some|his|her|their|and|or) | and ")
_PLAIN_NOTE = re.compile(r"\w[\w\u0300-\u036f '’.!?:-]*+")
_TOKEN = re.compile(rf'(?<![^ ,;/(]){QUOTED}|(?:[^",;/()\[\]·•|]|(?<=\d),(?=\d{{3}}\b))++|.')
GROUPED = r"[1-9]\d{0,2}(?:[,. ]\d{3})++(?!\d)"  # thousands, as any country writes them
_SMALL_WORDS = frozenset(
    [
        "a",
        "aka",
        "al",
        "an",
        "and",
        "at",
        "bin",
        "by",
        "da",
        "de",
        "del",
        "della",
        "der",
        "des",
        "di",
        "du",
        "el",
        "for",
        "from",
        "ibn",
        "in",
        "la",
        "le",
        "o",
        "of",
        "on",
        "or",
        "son",
        "the",
        "to",
        "van",
        "von",
        "with",
        "y",
    ]
)
_NOTHING = {"none", "-", "—", "n/a", "nothing", "none."}


class EntryIndex(Generic[E]):
    """Looks up entries by name as `packs.entries.find` does, but through a dictionary."""

    def __init__(self, entries: Iterable[E]) -> None:
        entries = list(entries)[::-1]
        self._entries = {form: entry for entry in entries for form in entry.known_as}
        self._entries |= {fold(entry.name): entry for entry in entries}

    def get(self, name: str) -> E | None:
        return self._entries.get(fold(name))


class Phrase(Struct, frozen=True):
    """A list item with a count, details and a note, written as `Rope ×2 (not in use) - frayed`."""

    name: str
    count: int = 1
    details: tuple[str, ...] = ()
    note: str = ""

    def __str__(self) -> str:
        return _written(self)

    def remarks_besides(self, flag: str) -> str:
        """Returns the details and the note as one text, without the detail `flag`."""
        return clauses(*(each for each in self.details if each != flag), self.note)


@lru_cache(maxsize=4096)  # most of a roster's gear is the same few things
def _written(phrase: Phrase) -> str:
    details = ", ".join(filter(None, phrase.details))
    count = f" ×{phrase.count}" if phrase.count != 1 else ""
    note = one_line(phrase.note)
    note = f" - {note if _PLAIN_NOTE.fullmatch(note) else quote(note)}" if note else ""
    return f"{quote(phrase.name)}{count}{f' ({details})' if details else ''}{note}"


@lru_cache(maxsize=4096)
def quote(name: str) -> str:
    """Returns the name, in quotation marks if any of it could be read as something other than a name."""
    name = one_line(name)
    plain = len(name) <= 40 and _PLAIN_NAME.fullmatch(name)
    return name if plain and not is_nothing(name) and not _LIST_WORDS.search(name) else _quoted(name)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquote(text: str) -> str:
    text = text.strip()
    if re.fullmatch("“[^“”]++”", text):
        return text[1:-1]
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


def written_text(text: str) -> str:
    """Returns a field's free text on one line, quoted only if it would read back as blank or changed."""
    text = one_line(text)
    return quote(text) if text and (is_blank(text) or unquote(text) != text) else text


def typed_name(text: str) -> str:
    """Returns a name without its quotation marks, or without the full stop that ends its sentence."""
    name = unquote(text)
    return name if name != text.strip() else re.sub(r"(?<=[^\W\d_]{3})[.,;]$", "", name)


def masked(text: str, brackets: bool = False) -> str:
    """Returns the text with filler inside its quotations, and inside its brackets if asked, to search it."""
    pattern = rf"(?<![^ ,;/(]){QUOTED}" + (r"|\([^()]*+\)" if brackets else "")
    return re.sub(pattern, lambda found: found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1], text)


def is_title(text: str) -> bool:
    """Returns whether the words are capitalised as in a name, where "of" and "the" need no capital."""
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    lower = [word for word in words if word.islower()]
    return bool(words) and not words[0].islower() and all(word in _SMALL_WORDS for word in lower)


def take_name(text: str, until: str) -> tuple[str, str]:
    """Splits text into its leading name and the rest. An unquoted name ends at the pattern `until`."""
    if (quoted := re.match(f"{QUOTED}|“[^“”]++”", text)) and not re.match(
        r" ?[^\W\d_]{2}", text[quoted.end() :]
    ):
        return unquote(quoted[0]), text[quoted.end() :].strip()
    end = re.search(until, text[1:])
    at = end.start() + 1 if end else len(text)
    return typed_name(text) if at == len(text) else text[:at].strip(), text[at:].strip()


def is_nothing(text: str) -> bool:
    """Returns whether the text is empty or a placeholder such as "none" or "n/a"."""
    return not text or fold(text) in _NOTHING


def is_blank(value: str) -> bool:
    """Returns whether a field was left unfilled, as with "___" or "n/a". The word "none" is an answer."""
    return not value.strip(" _.") or (is_nothing(value) and fold(value) not in ("none", "nothing"))


def split(text: str, marks: str = ",;·•|") -> list[str]:
    """Splits a list at any of `marks` outside brackets and quotation marks, dropping empty items."""
    items: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(text):
        depth = max(0, depth + (token in ("(", "[")) - (token in (")", "]")))
        if not depth and len(token) == 1 and token in marks:
            items.append([])
        else:
            items[-1].append(token)
    return [item for tokens in items if not is_nothing(item := "".join(tokens).strip())]


def phrase(text: str) -> Phrase:
    """Parses one list item, such as `Rope ×2 (not in use) - frayed`."""
    count = 1
    if lead := re.match(r"(\d{1,6}) ?[x×] (?=.)", text):
        count, text = int(lead[1]), text[lead.end() :]
    name, rest = take_name(text, r"\(| [x×] ?\d|×\d| [–—-] |: ")
    if times := re.match(r"[x×] ?(\d{1,9})\b ?", rest):
        count, rest = int(times[1]), rest[times.end() :]
    details: list[str] = []
    if bracket := re.match(rf"\(((?:(?<= ){QUOTED}|[^()])*+)\)", rest):
        details, rest = split(bracket[1]), rest[bracket.end() :]
    return Phrase(name, count, tuple(details), unquote(rest.lstrip(" :–—-")))


def phrases(text: str) -> list[Phrase]:
    """Parses each item of a list."""
    return list(map(phrase, split(text)))


def belongings(text: str) -> list[str]:
    """Splits a list that may be a sentence, such as `a club, a rope and 12 GC.`, into its items."""
    items = split(text)
    if items and '"' not in items[-1]:
        last = items.pop().removeprefix("and ")
        joint = re.search(r" and (?=an? |some |\d)" if not items else " and ", masked(last, brackets=True))
        items += [last[: joint.start()], last[joint.end() :]] if joint and " - " not in last else [last]
    return [re.sub(r"^(?:an?|some|his|her|their) ", "", item) for item in items]


def leftover_note(name: str, words: Iterable[str]) -> list[ParsedFact]:
    """Returns a note of the words about `name` that fitted no field, or no fact if there are none."""
    text = ", ".join(filter(None, words))
    return [ParsedFact(NOTE, f"{name}: {text}" if name else text, many=True)] if text else []


def unplaced(text: str) -> list[ParsedFact]:
    """Returns a note of part of a line that fitted no field, with a doubt if it looks like a figure."""
    is_figure = re.search(r"\d", text) and len(text.split()) <= 8
    unsure = [doubt(f"{shortened(text)} fits no field, and went to the notes.")] if is_figure else []
    return [*leftover_note("", [text]), *unsure]


def only_a_note_on(name: str, detail: str) -> str:
    """Returns the sentence of a doubt about a detail, of the thing called `name`, that fitted no field."""
    return f"{shortened(detail)} is only a note on {shortened(name)}."


def shortened(text: str) -> str:
    """Returns the text in quotation marks, cut to a length that suits an error message."""
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"


def number(what: str, text: str, least: int = 0, most: int = MAX_NUMBER) -> int:
    """Parses a whole number from `least` to `most`, or raises an error that calls it `what`."""
    plain = text.translate(_SIGNS).strip()
    if least >= 0:
        plain = plain.removeprefix("- ")  # as in "Luck - 9"
    if re.fullmatch(rf"[+-]?{GROUPED}", plain):
        plain = re.sub("[,. ]", "", plain)
    if re.fullmatch(r"(?i)-?[0-9](?:\.[0-9]{1,15})?e\+?[0-9]{1,2}", plain):  # as a spreadsheet may show it
        plain = f"{float(plain):.2f}"
    found = re.fullmatch(r"([+-]?) ?(\d++)(?:[.,]00?)? ?%?", plain)
    if not found:
        raise RolecallError(f"{what} must be a whole number, not {shortened(text)}.")
    if len(found[2]) > 18 or not least <= int(found[1] + found[2]) <= most:
        raise RolecallError(f"{what} must be from {least:,} to {most:,}, not {shortened(text)}.")
    return int(found[1] + found[2])


def read_count(key: str, title: str, text: str) -> list[ParsedFact]:
    """Reads a whole number of 0 or more as the fact `key`. An error calls it `title`.

    Text with no digit gives no fact, since "Experience: ten years at sea" is a note.
    """
    return [ParsedFact(key, number(title, text))] if re.search(r"\d", text) else []


def damage(text: str) -> str:
    """Returns typed damage in dice notation. A range such as 2-12 becomes the dice that give it.

    Notation in quotation marks is taken as it stands.
    """
    if re.fullmatch(QUOTED, text):
        parse(unquote(text))
        return unquote(text)
    text = text.translate(_SIGNS).replace(" ", "").lower()
    if span := _RANGE.fullmatch(text):
        low, high = int(span[1]), int(span[2])
        if high <= low:
            raise RolecallError(f"No dice give damage of {shortened(text)}.")
        if low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20, 100):
            count, sides = low, high // low
        else:
            shapes = (
                (n, s) for n in range(1, 11) for s in (4, 6, 8, 10, 12, 20) if n * (s - 1) == high - low
            )
            count, sides = next(shapes, (1, high - low + 1))
        bonus = low - count + int(span[3] or 0)
        text = f"{count}d{sides}" + (f"{bonus:+}" if bonus else "")
    parse(text)
    return re.sub(r"(?<!\d)1d", "d", text)


def same_damage(first: str, second: str) -> bool:
    """Returns whether two pieces of dice notation differ only in spaces, case or a count of one."""
    return len({re.sub(r"(?<!\d)1d", "d", each.lower().replace(" ", "")) for each in (first, second)}) == 1


def written_damage(dice: str) -> str:
    """Returns dice notation as `damage` reads it back: in quotation marks, if it could be misread."""
    plain = dice.replace(" ", "")
    return plain if re.fullmatch(DICE, plain) and not _RANGE.fullmatch(plain) else _quoted(dice)
