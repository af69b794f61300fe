"""A printable document: parts that are laid out as pages, each with its margins and footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from rolecall.errors import RolecallError
from rolecall_gui.paper import drawing
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.widgets.text import tr

PAGE_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_MARGIN, _FOOTER = 36, 16


@dataclass(frozen=True)
class DocumentPart:
    """A run of pages that starts on a new one, such as a character's sheet. `name` goes in their footers.

    `lay_out` takes the width and height inside the margins, and returns a mark for each page. `characters`
    is how many it prints, for counting progress.
    """

    name: str
    lay_out: Callable[[float, float], list[Mark]]
    characters: int = 0


@dataclass(frozen=True)
class Document:
    """The parts to print and the paper size. `sources` are the structs and strings that its text comes from.

    It is laid out one part at a time, so that a preview need not wait for every page.
    """

    title: str
    parts: Sequence[DocumentPart]
    paper: str
    sources: Sequence[object] = ()

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(PAGE_SIZES[self.paper])

    @property
    def size(self) -> QSizeF:
        """The size of a page, in points."""
        return QSizeF(self.page_size.sizePoints())

    @property
    def characters(self) -> int:
        """How many characters it prints."""
        return sum(part.characters for part in self.parts)

    def pages(self, part: DocumentPart) -> list[Mark]:
        """Lays out one part, and returns a mark for each of its pages."""
        return part.lay_out(self.size.width() - 2 * _MARGIN, self.size.height() - 2 * _MARGIN - _FOOTER)

    def draw(self, painter: QPainter, page: Mark, part: DocumentPart, number: int, scale: float) -> None:
        """Draws a page of `part` with a footer for page `number`. `scale` is painter units per point."""
        width = self.size.width() - 2 * _MARGIN
        names = dict.fromkeys((self.title, part.name))
        footer = drawing.line(" · ".join(filter(None, names)), drawing.SMALL, width - 70)
        count = drawing.line(
            tr("Page {}").format(number), Style(7.5, False, drawing.MUTED, drawing.RIGHT), width
        )
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        at(_MARGIN, _MARGIN, page)(painter)
        at(_MARGIN, self.size.height() - _MARGIN - 8, footer, count)(painter)
        painter.restore()

    def print_on(
        self,
        device: QPagedPaintDevice,
        progress: Callable[[int], None] | None = None,
        wanted: Callable[[int], bool] = lambda number: True,
    ) -> None:
        """Prints the pages whose numbers are `wanted`, telling `progress` how many characters are done.

        Pages are scaled to the device's paper, which the user may have changed in the print dialog.
        """
        painter = QPainter()
        if not painter.begin(device):
            raise RolecallError(tr("Printing could not start. Check the printer, or the file's folder."))
        try:
            scale = min(device.width() / self.size.width(), device.height() / self.size.height())
            number, done, begun = 0, 0, False
            for part in self.parts:
                for page in self.pages(part):
                    number += 1
                    if not wanted(number):
                        continue
                    if begun and not device.newPage():
                        raise RolecallError(tr("Printing stopped at page {}.").format(number))
                    self.draw(painter, page, part, number, scale)
                    begun = True
                done += part.characters
                if part.characters and progress:
                    progress(done)
        finally:
            painter.end()
