"""The drawing primitives for printed sheets. All sizes are in points.

A `Mark` is a function that draws something with its top left corner at the painter's origin. Colours and
fonts are fixed, and do not follow the screen's theme.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

Mark = Callable[[QPainter], None]

TEXT, MUTED, EDGE, RULE = "#1b1d29", "#565c6e", "#7d8294", "#c9ccd6"
ACCENT, TINT, WHITE = "#352c8c", "#efeef8", "#ffffff"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_FAMILIES = ("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
_TEXT_SCALE = 10  # text is set in tenths of a point, so that no device's resolution changes where it wraps
_IMAGE_DPI = 300


@dataclass(frozen=True)
class Style:
    """How text is printed. `align` runs from 0 for left to 1 for right."""

    size: float = 9
    bold: bool = False
    color: str = TEXT
    align: float = LEFT

    @property
    def leading(self) -> float:
        """The height of one line of text."""
        return self.size * 1.34


BODY, STRONG = Style(), Style(bold=True)
SMALL, LABEL = Style(7.5, color=MUTED), Style(6.5, True, MUTED)


@cache
def font(size: float, bold: bool = False) -> QFont:
    """Returns the font for printed text, at `_TEXT_SCALE` times `size`. Marks scale it down as they draw."""
    family = next(filter(QFontDatabase.hasFamily, _FAMILIES), "")
    made = QFont(family or QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family())
    made.setPixelSize(round(size * _TEXT_SCALE))
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for feature in ("liga", "calt"):  # their glyphs can't be searched for or copied from a PDF
        made.setFeature(QFont.Tag(feature), 0)
    return made


def measure(text: str, style: Style) -> float:
    """Returns the width of the text on one line."""
    return QFontMetricsF(font(style.size, style.bold)).horizontalAdvance(text) / _TEXT_SCALE


def lines(text: str, style: Style, width: float) -> list[Mark]:
    """Wraps the text to `width`, and returns a mark for each line. Each is `style.leading` high."""
    return [mark for each in text.expandtabs(4).splitlines() for mark in paragraph(each, style, width)]


def paragraph(
    text: str, style: Style, width: float, emphases: Sequence[QTextLayout.FormatRange] = ()
) -> list[Mark]:
    """Returns a mark for each line of one paragraph. `emphases` make parts of it bold, italic and so on."""
    marks = []
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout = QTextLayout(text, font(style.size, style.bold))
    layout.setTextOption(option)
    if emphases:
        layout.setFormats(emphases)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (each := layout.createLine()).isValid():
        each.setLineWidth(width * _TEXT_SCALE)
        marks.append(_line_of(layout, each.lineNumber(), style, width))
    layout.endLayout()
    return marks


def emphasis(before: str, words: str, form: QTextCharFormat) -> QTextLayout.FormatRange:
    """Returns the emphasis that gives `form` to `words`, which follow `before` in a paragraph."""
    made = QTextLayout.FormatRange()
    made.start, made.length = (len(each.encode("utf-16-le", "replace")) // 2 for each in (before, words))
    made.format = form
    return made


def _line_of(layout: QTextLayout, number: int, style: Style, width: float) -> Mark:
    def draw(painter: QPainter) -> None:
        shown = layout.lineAt(number)
        left = (width * _TEXT_SCALE - shown.naturalTextWidth()) * style.align
        painter.save()
        painter.scale(1 / _TEXT_SCALE, 1 / _TEXT_SCALE)
        painter.setPen(QColor(style.color))
        # The line is placed by its baseline, since a fallback font may have a different ascent.
        shown.draw(painter, QPointF(left, style.size * 1.03 * _TEXT_SCALE - shown.ascent()))
        painter.restore()

    return draw


def line(text: str, style: Style, width: float) -> Mark:
    """Returns the text on one line. If it is too wide, it is set smaller and then cut with an ellipsis."""
    text, size = " ".join(text.split()), style.size
    if (needed := measure(text, style)) > width:
        size = max(size * 0.7, min(size, 6), int(size * width / needed * 2 - 0.2) / 2)
        metrics = QFontMetricsF(font(size, style.bold))
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, (width - 0.2) * _TEXT_SCALE)
    fitted = Style(size, style.bold, style.color, style.align)
    return at(0, (style.leading - fitted.leading) / 2, *lines(text, fitted, width + 0.5)[:1])


def at(x: float, y: float, *marks: Mark) -> Mark:
    """Returns one mark that draws all of `marks`, moved right by `x` and down by `y`."""

    def draw(painter: QPainter) -> None:
        painter.translate(x, y)
        for mark in marks:
            mark(painter)
        painter.translate(-x, -y)

    return draw


def scaled(factor: float, mark: Mark) -> Mark:
    """Returns the mark at `factor` times its size."""

    def draw(painter: QPainter) -> None:
        painter.save()
        painter.scale(factor, factor)
        mark(painter)
        painter.restore()

    return draw


def box(
    width: float, height: float, edge: str = EDGE, fill: str = "", radius: float = 4, weight: float = 0.7
) -> Mark:
    """Returns a rounded rectangle. An empty `edge` or `fill` colour leaves that part undrawn."""

    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(edge), weight) if edge else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(0, 0, width, height), radius, radius)

    return draw


def stroke(across: float, down: float = 0, color: str = RULE, weight: float = 0.5) -> Mark:
    """Returns a straight line from the origin to the point (`across`, `down`)."""

    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(color), weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(0, 0), QPointF(across, down))

    return draw


def picture(data: bytes, width: float, height: float) -> tuple[float, Mark] | None:
    """Fits an image inside `width` by `height`, uncropped and centred vertically.

    Returns the fitted width and the mark, or None if `data` is not an image.
    """
    image = QImage.fromData(data) if data else QImage()
    if image.isNull():
        return None
    scale = min(width / image.width(), height / image.height())
    wide, high = image.width() * scale, image.height() * scale
    if (shrink := scale * _IMAGE_DPI / 72) < 1:
        across, down = (max(1, round(side * shrink)) for side in (image.width(), image.height()))
        image = image.scaled(across, down, mode=Qt.TransformationMode.SmoothTransformation)

    def draw(painter: QPainter) -> None:
        painter.drawImage(QRectF(0, 0, wide, high), image)

    return wide, at(0, (height - high) / 2, draw, box(wide, high, radius=0))


def picture_at_top(data: bytes, width: float, tallest: float) -> tuple[float, Mark] | None:
    """Does the same with no room above or below, at a point to a pixel at most, and returns the height."""
    size = QImage.fromData(data).size()
    height = min(tallest, size.height(), width * size.height() / max(size.width(), 1))
    return (height, fitted[1]) if (fitted := picture(data, width, height)) else None
