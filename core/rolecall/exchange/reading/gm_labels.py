"""Recognises the labels that mark text as the GM's, and cuts such text out of a line or a cell."""

import re
from collections import deque

from msgspec import Struct

from rolecall.gamekit.parsing.tokens import masked
from rolecall.text import fold

_GM = r"(?:the )?(?:[gjd]m|referee|judge|(?:game|dungeon|journey) ?master)"
_SECRET = r"secrets?(?:\(s\))?"  # which is an ordinary word too, and may be a name
_LABEL = (
    rf"{_GM}(?:['’]?s['’]?)?[ _-]?(?:notes?|secrets?|info|(?:eyes )?only)"
    rf"|(?:(?:notes? )?for|private to) {_GM}(?: only)?|(?:private|secret|hidden)[ _-]?notes?"
    rf"|notes? \((?:(?:for )?{_GM}(?: only)?|private|secret)\)|(?P<word>{_SECRET})"
)
_ALONE = re.compile(rf"(?i)[\W_]{{0,6}}(?:{_LABEL})(?: \((?:{_GM} only|private|hidden)\))?[\W_]{{0,6}}")
_OPENING = re.compile(
    rf"(?i)(?<![^\W_])(?:{_LABEL})(?: \([^()\d]{{1,30}}\))?[*_]{{0,3}}"
    r"(?P<mark> ?[:=\uff1a]| [–—-] | ?—|\t|[)\]])[*_]{0,3} ?"
)
_OPEN_BRACKET = re.compile(r"([(\[])((?:[^()\[\]]|\([^()]*+\))*+)$")
_CLOSING = {"(": ")", "[": "]"}
# Text in `%% %%`, `<!-- -->` or `|| ||`.
PASSAGE = re.compile(
    r"(?s)<!--((?:(?!<!--|-->).)*+)-->|(?<![\d%])%%((?:(?!%%).)*+)%%|(?<![|\\])\|\|([^|]++)\|\|"
    r"|(?:<!--|(?<![\d%])%%)([^\n]*+)"  # one that is never closed ends with its line
)
# A tag that opens or closes what a forum folds away, with its title.
_SPOILER_TAG = re.compile(
    r"(?i)([\[<]/?(?:spoiler|sblock|private)(?:[= ][^\[\]<>]{0,200})?[\]>]"
    r"|<details[^<>]{0,200}>\s{0,40}<summary[^<>]{0,200}>.{0,200}?</summary>|</details>)"
)
_DEEPEST_SPOILER = 8
_PRIVATE_TITLE = re.compile(rf"(?i)\b(?:{_GM}|{_SECRET}|private|hidden|spoilers?|do ?n.?t read)\b")
_SECTION = re.compile(r"(?i)(</?section\b[^<>]*+>)")


class Cut(Struct, frozen=True):
    """A line's shared text, and the GM's passages. The last `runs_on` unless a bracket closed it."""

    shared: str
    private: list[str]
    runs_on: bool = True


def is_gm_label(text: str) -> bool:
    """Returns whether the text is only a label, such as "GM's notes" or "Secret"."""
    return bool(_ALONE.fullmatch(text))


def could_be_a_name(label: str) -> bool:
    """Returns whether a label is the bare word "Secret", which someone could also be called."""
    return bool(re.fullmatch(_SECRET, fold(label)))


def cut_at_labels(line: str) -> Cut | None:
    """Cuts a line such as `HD 2, Secret: a spy` or `Ring (GM only: cursed), rope`, or returns None."""
    shared, private, start = "", [], 0
    for found in _OPENING.finditer(masked(line) if _OPENING.search(line) else ""):
        if found.start() < start or not _is_label(found):
            continue
        shared, start = shared + line[start : found.start()].rstrip(" *_,;|–—-"), found.end()
        bracket = _OPEN_BRACKET.search(shared[-200:])
        end = _closed_at(line, start, bracket[1]) if bracket and found["mark"] not in ")]" else len(line)
        private.append(line[start:end])
        start = end
        if bracket and not bracket[2].strip("!"):  # the brackets hold nothing else, and go too
            shared, start = shared.removesuffix(bracket[0]).rstrip(), end + 1
        if end == len(line):
            return Cut(shared if re.search(r"\w", shared) else "", private)
    return Cut(shared + line[start:], private, runs_on=False) if private else None


def _is_label(found: re.Match[str]) -> bool:
    """Returns False for words such as those in "She has a secret: cats", "Door (secret)" or "Secret: 35%"."""
    lead = found.string[max(0, found.start() - 20) : found.start()].rstrip(" *_")
    rest, starts_line = found.string[found.end() : found.end() + 20], not re.search(r"\w", lead)
    if found["mark"] in ")]":
        return bool(rest) and lead.endswith(("(", "[", "[!")) and (starts_line or not found["word"])
    if not found["word"]:
        return True
    is_set_off = starts_line or (":" in found["mark"] and not lead[-1].isalpha())
    return is_set_off and not re.match(r"\d+ ?%(?! ?\w)", rest)


def _closed_at(text: str, start: int, bracket: str) -> int:
    """Returns the index at which a bracket that is open at `start` closes, or the text's length."""
    depth = 1
    for at in range(start, len(text)):
        depth += (text[at] == bracket) - (text[at] == _CLOSING[bracket])
        if not depth:
            return at
    return len(text)


def words_inside(passage: re.Match[str]) -> str:
    """Returns a match of `PASSAGE` without its marks."""
    return passage[passage.lastindex or 0].strip()


def _is_private(tag: str, words: str) -> bool:
    """Returns False for a spoiler that only folds a sheet or a part away, as `[spoiler=Gear]` does."""
    if tag[1:-1].lower() in ("spoiler", "sblock"):
        return sum(bool(re.search(r"\d", line)) for line in words.split("\n")) < 2
    return bool(_PRIVATE_TITLE.search(re.sub(r"(?i)^.spoiler", "", tag)))


def _spoilers_as_comments(markup: str, opening: str, closing: str) -> str:
    pieces, opened = _SPOILER_TAG.split(markup), deque[int](maxlen=_DEEPEST_SPOILER)
    for at in range(1, len(pieces), 2):
        if pieces[at][1] != "/":
            opened.append(at)
        elif opened:
            first = opened.pop()
            if _is_private(pieces[first], words := "".join(pieces[first + 1 : at])):
                words = re.sub(f"<!--|-->|{opening}|{closing}", "", _SPOILER_TAG.sub("", words))
                pieces[first : at + 1] = [f"{opening}{words}{closing}"] + [""] * (at - first)
    # One that is never closed is RPoL's "[Private to GM: words]", or else hides the rest of its line.
    for at in opened:
        tag = pieces[at][1:-1]
        if not tag.isalpha() and _is_private(pieces[at], ""):
            pieces[at] = f"{opening}{tag.partition(':')[2]}{closing}" if ":" in tag else opening
    return "".join(pieces)


def secrets_as_comments(markup: str, opening: str = "<!--", closing: str = "-->") -> str:
    """Returns markup in which each private spoiler and each `<section class="secret">` is a comment."""
    pieces, depth = _SECTION.split(_spoilers_as_comments(markup, opening, closing)), 0
    for at, piece in enumerate(pieces):
        if not at % 2:
            pieces[at] = re.sub(r"<!--|-->", "", piece) if depth else piece
        elif depth:
            depth += -1 if piece.startswith("</") else 1
            pieces[at] = "" if depth else closing
        elif re.search(r"""(?i)\bclass=["']?(?:[\w-]+ )*secret\b""", piece):
            pieces[at], depth = opening, 1
    return "".join(pieces) + (closing if depth else "")


def split_cell(text: str) -> tuple[str, list[str]]:
    """Returns a cell or a Foundry field without the GM's text, and that text. A blank line ends a passage."""
    marked = secrets_as_comments(text)
    private = list(map(words_inside, PASSAGE.finditer(marked)))
    shared, is_open = [], False
    lines = PASSAGE.sub("", marked).split("\n")
    for line in lines:
        if is_open and (line.strip() or not private[-1]):
            private.append(line.strip())
        elif cut := Cut("", [""]) if len(lines) > 1 and is_gm_label(line) else cut_at_labels(line):
            shared += [cut.shared] if cut.shared else []
            private += cut.private
            is_open = cut.runs_on
        else:
            shared.append(line)
            is_open = False
    return ("\n".join(shared).strip(), list(filter(None, private))) if private else (text, [])
