"""Sheets as a PDF."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPdfWriter

from rolecall.model import Character
from rolecall_gui.paper import glyphs
from rolecall_gui.printing.document import Document
from rolecall_gui.widgets.text import tr

PAPERS = ("A4", "Letter")

# Unicode's locale data gives these territories US Letter.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_MOST_NAMED = 8


def default_paper() -> str:
    """Returns "Letter" or "A4", whichever is usual in the user's locale."""
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER else "A4"


def pdf_bytes(
    title: str,
    characters: Sequence[Character],
    portrait: Callable[[str], bytes],
    paper: str,
    progress: Callable[[int], None] | None = None,
) -> bytes:
    """Returns the sheets as a PDF. `progress` gets the number of characters done, and may raise to cancel."""
    document = Document(title, characters, portrait, paper)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Rolecall")
    writer.setPageSize(document.page_size)
    writer.setPageMargins(QMarginsF())
    document.print_on(writer, progress)
    return glyphs.fix_ideograph_codes(
        bytes(buffer.data().data()), glyphs.non_ascii_letters(characters) | set(title)
    )


def missing_font_warning(characters: Sequence[Character]) -> str:
    """Returns a sentence that names the letters for which the system has no font, or "" if none."""
    missing = sorted(filter(glyphs.lacks_a_font, glyphs.non_ascii_letters(characters)))
    if not missing:
        return ""
    # The screen can't show these letters either, so each is given with its code point.
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        named = tr("{} and {} more").format(named, len(missing) - _MOST_NAMED)
    return tr("This computer has no font for {}, which will print as empty boxes.").format(named)
