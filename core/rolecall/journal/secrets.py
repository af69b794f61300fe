"""Secret passages in a page's text: `%%like this%%`, `<!-- this -->` or `||this||`.

One that is never closed runs to the end of the page, so that a slip hides too much and not too little.
"""

import re
from collections.abc import Iterator

MARK = "%%"
_CLOSING = {MARK: MARK, "<!--": "-->", "||": "||"}
CLOSING_MARKS = tuple(_CLOSING.values())
_OPENING = re.compile("|".join(map(re.escape, _CLOSING)))

Span = tuple[int, int]


def in_line(line: str, awaited: str) -> tuple[list[Span], str]:
    """Returns where a line is secret, marks included, and the closing mark that is still awaited at its end.

    `awaited` is the same for the line before.
    """
    spans: list[Span] = []
    start = at = 0
    while True:
        if awaited:
            if (end := line.find(awaited, at)) < 0:
                return [*spans, (start, len(line))], awaited
            at, awaited = end + len(awaited), ""
            spans.append((start, at))
        if not (found := _OPENING.search(line, at)):
            return spans, ""
        start, at = found.span()
        is_empty_cell = (
            found[0] == "||" and re.fullmatch(r"\s*\|[^|].*[^|]\|\s*", line) and "||" not in line[at:]
        )
        awaited = "" if is_empty_cell else _CLOSING[found[0]]


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the text in runs, each with whether it is secret. A secret run has its marks."""
    if not _OPENING.search(text):
        yield text, False
        return
    awaited, at, offset, start = "", 0, 0, 0
    for line in text.split("\n"):
        was_open = bool(awaited)
        spans, awaited = in_line(line, awaited)
        for number, (first, last) in enumerate(spans):
            if number or not was_open:
                start = offset + first
                yield text[at:start], False
            if not (awaited and number == len(spans) - 1):
                at = offset + last
                yield text[start:at], True
        offset += len(line) + 1
    yield (text[start:], True) if awaited else (text[at:], False)


def bare(secret: str) -> str:
    """Returns a secret run without its marks."""
    opening = next(mark for mark in _CLOSING if secret.startswith(mark))
    return secret.removeprefix(opening).removesuffix(_CLOSING[opening])


def closed(text: str) -> str:
    """Returns the text with any secret that it leaves open closed, so that more can safely follow."""
    awaited = ""
    for line in text.split("\n"):
        _, awaited = in_line(line, awaited)
    return f"{text} {awaited}" if awaited else text


def unmarked(text: str) -> str:
    """Returns the text as the GM reads it, secrets and all, on the same lines and without the marks."""
    return "".join(bare(run) if is_secret else run for run, is_secret in pieces(text))


def without_secrets(text: str) -> str:
    """Returns the text as players may read it, with no gap, bullet or blank line left by a secret."""
    found = list(pieces(text))
    if len(found) == 1:
        return found[0][0]
    lines = []
    for line in "".join("\0" if is_secret else run for run, is_secret in found).split("\n"):
        if "\0" in line:
            line = re.sub(r"(?<=\S) *\0[\0 ]*(?=[.,;:!?)]|$)", "", line)
            line = re.sub(r"(?<![^ ])\0[\0 ]*", "", line).replace("\0", "")
            if re.fullmatch(r"[\s>#*+-]*(?:[0-9]+[.)])?\s*", line):
                continue
        lines.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
