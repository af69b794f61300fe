"""Clocks, tick boxes and pictures in a page. They are plain text, so they undo and merge as text does."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.journal import links, secrets
from rolecall.text import one_line

MOST_SEGMENTS = 12
CLOCK = re.compile(r"(?<!\\)\[([0-9]{1,2})/([0-9]{1,2})\](?=[^\w\[\]()]*$)")  # ends a line: "Alarm [2/6]"
PICTURE = re.compile(r"!\[([^\[\]\n]{0,200})\]\(picture:([0-9a-f]{64})\)")
_BOX = re.compile(r"^(\W*(?:[-*+]|[0-9]+[.)]) +[^\w\s\\\[]*)\[([ xX])\](?= )")


class Clock(Struct, frozen=True):
    name: str
    filled: int
    size: int


def clock_in(line: str) -> Clock | None:
    if (found := CLOCK.search(line)) and int(found[1]) <= int(found[2]) <= MOST_SEGMENTS and int(found[2]):
        name = one_line(re.sub(r"[*_`#>]", "", links.plain(line[: found.start()]))).strip("-+: ")
        return Clock(name, int(found[1]), int(found[2]))
    return None


def clocks(text: str) -> Iterator[tuple[int, Clock]]:
    """Yields each clock, secret or not, after the number of its line."""
    for number, line in enumerate(secrets.unmarked(text).split("\n")):
        if clock := clock_in(line):
            yield number, clock


def with_clock_moved(text: str, line: int, segments: int) -> str:
    """Returns the text with the clock on a line moved on or back. It stops at either end."""
    lines = text.split("\n")
    if line < len(lines) and (clock := clock_in(lines[line])):
        filled = min(max(clock.filled + segments, 0), clock.size)
        lines[line] = CLOCK.sub(f"[{filled}/{clock.size}]", lines[line])
    return "\n".join(lines)


def has_box(line: str) -> bool:
    return bool(_BOX.match(line))


def with_box_toggled(text: str, line: int) -> str:
    lines = text.split("\n")
    if line < len(lines):
        lines[line] = _BOX.sub(lambda found: f"{found[1]}[{'x' if found[2] == ' ' else ' '}]", lines[line])
    return "\n".join(lines)


def picture_mark(picture_id: str) -> str:
    """It leaves out the file's name, which may give a secret away."""
    return f"![Picture](picture:{picture_id})"


def picture_ids(texts: Iterable[str]) -> list[str]:
    return [found[2] for text in texts for found in PICTURE.finditer(text)]
