"""Clocks, tick boxes and pictures in a page. They are plain text, so they undo and merge as text does."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.journal import links
from rolecall.text import fold, one_line, unused_name_among

MOST_SEGMENTS = 12
# Such as "Alarm [2/6]", at the end of a line or before a secret, whose marks may have a stand-in.
CLOCK = re.compile(r"(?<!\\)\[([0-9]{1,2})/([0-9]{1,2})\](?=[^\w\[\]()]*$| *(?:%%|<!--|\|\||\ufdd1))")
_NOT_IN_A_NAME = re.compile(r"[*_`#>]|%%|<!--|\|\||\[[ xX]\]")
_CELLS = re.compile(r"(?<!\|)\|(?!\|)")
PICTURE = re.compile(r"!\[([^\[\]\n]{0,200})\]\(picture:([0-9a-f]{64})\)")
_BOX = re.compile(r"^(\W*(?:[-*+]|[0-9]+[.)]) +[^\w\s\\\[]*)\[([ xX])\](?= )")


class Clock(Struct, frozen=True):
    name: str
    filled: int
    size: int


def clock_in(line: str) -> Clock | None:
    """Returns the line's first clock. A row of a table has none."""
    found = CLOCK.search(line)
    if (
        not found
        or _CELLS.search(links.plain(line))
        or not max(int(found[1]), 1) <= int(found[2]) <= MOST_SEGMENTS
    ):
        return None
    name = one_line(_NOT_IN_A_NAME.sub("", links.plain(line[: found.start()]))).strip("-+: ")
    return Clock(name, int(found[1]), int(found[2]))


def clocks(text: str) -> Iterator[tuple[int, Clock]]:
    """Yields each clock, secret or not, after the number of its line.

    Of namesakes, all but the first get a number.
    """
    taken = set[str]()
    for number, line in enumerate(text.split("\n")):
        if clock := clock_in(line):
            taken.add(fold(name := unused_name_among(clock.name, taken)))
            yield number, Clock(name, clock.filled, clock.size)


def with_clock_moved(text: str, line: int, segments: int) -> str:
    """Returns the text with the clock on a line moved on or back. It stops at either end."""
    lines = text.split("\n")
    if line < len(lines) and (clock := clock_in(lines[line])):
        filled = min(max(clock.filled + segments, 0), clock.size)
        lines[line] = CLOCK.sub(f"[{filled}/{clock.size}]", lines[line], count=1)
    return "\n".join(lines)


def has_box(line: str) -> bool:
    return bool(_BOX.match(line))


def with_box_toggled(text: str, line: int) -> str:
    lines = text.split("\n")
    if line < len(lines):
        lines[line] = _BOX.sub(lambda found: f"{found[1]}[{'x' if found[2] == ' ' else ' '}]", lines[line])
    return "\n".join(lines)


def picture_mark(picture_id: str) -> str:
    """Returns the Markdown that shows a picture, without the file's name, which may give a secret away."""
    return f"![Picture](picture:{picture_id})"


def picture_ids(texts: Iterable[str]) -> list[str]:
    return [found[2] for text in texts for found in PICTURE.finditer(text)]
