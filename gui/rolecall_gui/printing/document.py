"""A printable document: a party summary, and then each character's pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from rolecall.errors import RolecallError
from rolecall.model import Character
from rolecall_gui.paper import drawing
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.printing.sheets import character_pages
from rolecall_gui.printing.summary import summary_page
from rolecall_gui.widgets.text import tr

PAGE_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_MARGIN, _FOOTER = 36, 16


@dataclass(frozen=True)
class Document:
    """The characters to print and the paper size. `portrait` returns an image's bytes, given its id.

    It is laid out one part at a time, so that a preview need not wait for every page.
    """

    title: str
    characters: Sequence[Character]
    portrait: Callable[[str], bytes]
    paper: str

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(PAGE_SIZES[self.paper])

    @property
    def size(self) -> QSizeF:
        """The size of a page, in points."""
        return QSizeF(self.page_size.sizePoints())

    @property
    def parts(self) -> range:
        """The part numbers. Part n is the nth character. Part 0 is the summary, unless there is only one."""
        return range(len(self.characters) == 1, len(self.characters) + 1)

    def pages(self, part: int) -> list[Mark]:
        """Lays out one part, and returns a mark for each of its pages."""
        width, page_height = self.size.width() - 2 * _MARGIN, self.size.height() - 2 * _MARGIN - _FOOTER
        if not part:
            return [summary_page(self.title, self.characters, self._image, width, page_height)]
        character = self.characters[part - 1]
        return character_pages(character, self._image(character), width, page_height)

    def draw(self, painter: QPainter, page: Mark, part: int, number: int, scale: float) -> None:
        """Draws a page of `part` with a footer for page `number`. `scale` is painter units per point."""
        width = self.size.width() - 2 * _MARGIN
        names = dict.fromkeys((self.title, self.characters[part - 1].name if part else ""))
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
            number, begun = 0, False
            for part in self.parts:
                for page in self.pages(part):
                    number += 1
                    if not wanted(number):
                        continue
                    if begun and not device.newPage():
                        raise RolecallError(tr("Printing stopped at page {}.").format(number))
                    self.draw(painter, page, part, number, scale)
                    begun = True
                if part and progress:
                    progress(part)
        finally:
            painter.end()

    def _image(self, character: Character) -> bytes:
        return self.portrait(character.portrait_id) if character.portrait_id else b""
