"""The letters on the sheets, and what the system's fonts make of them."""

import re
import unicodedata
from collections.abc import Sequence

import msgspec
from PySide6.QtGui import QTextLayout

from rolecall.model import Character
from rolecall_gui.paper import drawing

_RADICALS = range(0x2E80, 0x2FE0)
_RANGES = re.compile(rb"(?<=beginbfrange\n)[<>\[\]0-9A-Fa-f\s]+(?=endbfrange)")
# A glyph's letter is an item of an array, or else ends a range of one glyph.
_LETTERS = re.compile(rb"(?P<glyph><\w{4}> )(?P=glyph)(?P<one><\w{4}>)|(?P<many>\[[^\]]*\])")


def non_ascii_letters(characters: Sequence[Character]) -> set[str]:
    """Those beyond ASCII."""
    found: set[str] = set()
    for character in characters:
        found.update(msgspec.json.encode(character).decode())
    return {letter for letter in found if not letter.isascii()}


def lacks_a_font(letter: str) -> bool:
    if letter.isspace() or unicodedata.category(letter) in ("Cc", "Cf"):
        return False
    return any(glyph == 0 for _, glyph in _glyphs(letter))


def with_ideographs(pdf: bytes, letters: set[str]) -> bytes:
    """Qt names a glyph by its lowest code, so 山 would be copied and searched for as the radical ⼭.

    Each code is swapped for one of the same length, which leaves the file's offsets true.
    """
    typed = {_glyphs(letter): letter for letter in sorted(letters) if _RADICALS.stop <= ord(letter) <= 0xFFFF}

    def code(found: re.Match[bytes]) -> bytes:
        number = int(found[0], 16)
        letter = typed.get(_glyphs(chr(number))) if number in _RADICALS else None
        return b"%04X" % ord(letter) if letter else found[0]

    def targets(found: re.Match[bytes]) -> bytes:
        codes = found["one"] or found["many"]
        return found[0].removesuffix(codes) + re.sub(rb"\w{4}", code, codes)

    return _RANGES.sub(lambda ranges: _LETTERS.sub(targets, ranges[0]), pdf) if typed else pdf


def _glyphs(letter: str) -> tuple[tuple[str, int], ...]:
    layout = QTextLayout(letter, drawing.font(drawing.BODY.size))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    return tuple((run.rawFont().familyName(), glyph) for run in runs for glyph in run.glyphIndexes())
