"""A document as a PDF."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPdfWriter

from rolecall_gui.paper import glyphs
from rolecall_gui.printing.document import PAGE_SIZES, Document
from rolecall_gui.settings import user_settings
from rolecall_gui.widgets.text import tr

PAPERS = tuple(PAGE_SIZES)

# Unicode's locale data gives these territories US Letter.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_MOST_NAMED = 8


def default_paper() -> str:
    """Returns "Letter" or "A4", whichever is usual in the user's locale."""
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER else "A4"


def chosen_paper() -> str:
    """Returns the paper that the user chose in Settings, or else the usual one."""
    chosen = str(user_settings().value("paper"))
    return chosen if chosen in PAPERS else default_paper()


def pdf_bytes(document: Document, progress: Callable[[int], None] | None = None) -> bytes:
    """Returns the document as a PDF. `progress` gets the count of characters done, and may raise to stop."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("Rolecall")
    writer.setPageSize(document.page_size)
    writer.setPageMargins(QMarginsF())
    document.print_on(writer, progress)
    return glyphs.fix_ideograph_codes(
        bytes(buffer.data().data()), glyphs.non_ascii_letters((document.title, *document.sources))
    )


def missing_font_warning(sources: Sequence[object]) -> str:
    """Returns a sentence that names the letters for which the system has no font, or "" if none."""
    missing = sorted(filter(glyphs.lacks_a_font, glyphs.non_ascii_letters(sources)))
    if not missing:
        return ""
    # The screen can't show these letters either, so each is given with its code point.
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        named = tr("{} and {} more").format(named, len(missing) - _MOST_NAMED)
    return tr("This computer has no font for {}, which will print as empty boxes.").format(named)
