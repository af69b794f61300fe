"""Finds letters that have no font, and keeps Chinese and Japanese text searchable in a PDF.

"Letter" means any Unicode character here, since a "character" is someone in a game.
"""

import re
import unicodedata
from collections.abc import Iterable

import msgspec
from PySide6.QtGui import QTextLayout

from rolecall_gui.paper import drawing

_RADICALS = range(0x2E80, 0x2FE0)
_RANGES = re.compile(rb"(?<=beginbfrange\n)[<>\[\]0-9A-Fa-f\s]+(?=endbfrange)")
# In a PDF's ToUnicode table, a glyph's code point is in an array, or follows a range of one glyph.
_LETTERS = re.compile(rb"(?P<glyph><\w{4}> )(?P=glyph)(?P<one><\w{4}>)|(?P<many>\[[^\]]*\])")


def non_ascii_letters(records: Iterable[object]) -> set[str]:
    """Returns every non-ASCII letter in the records, which are structs or plain data."""
    found: set[str] = set()
    for record in records:
        found.update(msgspec.json.encode(record).decode())
    return {letter for letter in found if not letter.isascii()}


def lacks_a_font(letter: str) -> bool:
    """Returns whether the letter would print as an empty box, because no installed font has it."""
    if letter.isspace() or unicodedata.category(letter) in ("Cc", "Cf"):
        return False
    return any(glyph == 0 for _, glyph in _glyphs(letter))


def fix_ideograph_codes(pdf: bytes, letters: set[str]) -> bytes:
    """Returns the PDF with its glyphs mapped back to the ideographs in `letters`.

    Qt maps a glyph to the lowest code point that uses it, so 山 would be copied and searched for as the
    radical ⼭. Each code is replaced by one of the same length, so the file's byte offsets stay valid.
    """
    by_glyphs = {
        _glyphs(letter): letter for letter in sorted(letters) if _RADICALS.stop <= ord(letter) <= 0xFFFF
    }

    def code(found: re.Match[bytes]) -> bytes:
        number = int(found[0], 16)
        letter = by_glyphs.get(_glyphs(chr(number))) if number in _RADICALS else None
        return b"%04X" % ord(letter) if letter else found[0]

    def targets(found: re.Match[bytes]) -> bytes:
        codes = found["one"] or found["many"]
        return found[0].removesuffix(codes) + re.sub(rb"\w{4}", code, codes)

    return _RANGES.sub(lambda ranges: _LETTERS.sub(targets, ranges[0]), pdf) if by_glyphs else pdf


def _glyphs(letter: str) -> tuple[tuple[str, int], ...]:
    """Returns the font family and glyph index of each glyph that prints the letter."""
    layout = QTextLayout(letter, drawing.font(drawing.BODY.size))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    return tuple((run.rawFont().familyName(), glyph) for run in runs for glyph in run.glyphIndexes())
