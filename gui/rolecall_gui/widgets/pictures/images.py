"""Portraits: reading a user's picture, and drawing one."""

import zlib
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMargins, QMimeData, QRect, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QImageReader, QImageWriter, QPainter, QPixmap

from rolecall.errors import RolecallError
from rolecall.model import Portrait
from rolecall_gui import theme
from rolecall_gui.widgets.text import tr

MAX_BYTES = 50_000_000
MAX_PIXELS = 64_000_000
_STORED_SIZE, _THUMBNAIL_SIZE = 1024, 160
PAGE_PICTURE_SIZE = 3072  # pixels on the longer side, at which a map's lettering can still be read


def _files(offered: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]


def has_picture(offered: QMimeData) -> bool:
    """Whether a paste or drop is a picture. Copied cells come with one of themselves, but are text."""
    if files := _files(offered):
        return all(QImageReader(str(each)).canRead() for each in files)
    return offered.hasImage() and "\t" not in offered.text()


def pictures_in(offered: QMimeData | None, longest: int = _STORED_SIZE) -> list[Portrait]:
    """Returns each picture in a paste or drop."""
    if offered and (files := _files(offered)):
        return [portrait_from_file(each, longest) for each in files]
    if offered and offered.hasImage() and not (image := QImage(offered.imageData())).isNull():
        return [portrait_from_image(image, longest)]
    raise RolecallError(tr("That holds no picture. Copy the picture itself, or its file."))


def portrait_from_file(path: Path, longest: int = _STORED_SIZE) -> Portrait:
    """Reads a picture as a portrait. Raises a RolecallError if it is too large, damaged or unreadable."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise RolecallError(tr("{} is over the 50 MB limit for a picture.").format(path.name))
        data = path.read_bytes()
    except OSError as error:
        raise RolecallError(tr("{} can't be read: {}.").format(path.name, error.strerror)) from error
    buffer = QBuffer()
    buffer.setData(data)
    QImageReader.setAllocationLimit(512)  # megabytes: room for 64 megapixels at 16 bits a channel
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if not reader.canRead():
        raise RolecallError(tr("{} is not a picture that Rolecall can read.").format(path.name))
    # Qt would paint the missing part of a JPEG grey. Its last scan must be followed by the end marker.
    cut_short = data.startswith(b"\xff\xd8") and not _jpeg_is_whole(data)
    if not cut_short:
        _check_size(reader.size().width() * reader.size().height(), path.name)
    if cut_short or (image := reader.read()).isNull():
        raise RolecallError(tr("{} is damaged or cut short.").format(path.name))
    return portrait_from_image(image, longest)


def portrait_from_image(image: QImage, longest: int = _STORED_SIZE) -> Portrait:
    """Returns the image scaled down and encoded for storage, with a thumbnail."""
    _check_size(image.width() * image.height(), tr("The picture"))
    return Portrait(_encoded(image, longest), _encoded(image, _THUMBNAIL_SIZE))


def _jpeg_is_whole(data: bytes) -> bool:
    """Skips the headers, which may hold a whole thumbnail, and looks for the end marker after them."""
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] != b"\xda":
        at += 1 if data[at + 1 : at + 2] == b"\xff" else 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) >= 0


def _check_size(pixels: int, name: str) -> None:
    if pixels > MAX_PIXELS:
        raise RolecallError(tr("{} is over the limit of 64 megapixels for a picture.").format(name))


def _encoded(image: QImage, longest: int) -> bytes:
    if (scale := longest / max(image.width(), image.height())) < 1:
        width, height = (max(1, round(side * scale)) for side in (image.width(), image.height()))
        image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    data = QByteArray()
    buffer = QBuffer(data)
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpg")
    if not image.hasAlphaChannel():
        writer.setQuality(90)
    writer.write(image)
    return bytes(data.data())


def tile(image: bytes, name: str, size: int, ratio: float) -> QPixmap:
    """Returns the image cropped to a rounded square, or the name's initials if there is no image.

    `ratio` is the screen's device pixel ratio.
    """
    pixels = round(size * ratio)
    square = QRect(0, 0, pixels, pixels)
    pixmap = QPixmap(square.size())
    pixmap.fill(Qt.GlobalColor.transparent)
    picture = QImage.fromData(image) if image else QImage()
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if picture.isNull():
            hue = zlib.crc32(name.rstrip("0123456789 ").encode()) % 360  # numbered copies match
            painter.setBrush(QColor.fromHsl(hue, 85, 105) if name else QColor(theme.colors().line))
        else:
            side = min(picture.width(), picture.height())
            # Faces sit high in a tall picture, so more of the bottom is cropped than of the top.
            crop = picture.copy((picture.width() - side) // 2, (picture.height() - side) // 5, side, side)
            painter.setBrush(
                QBrush(crop.scaled(square.size(), mode=Qt.TransformationMode.SmoothTransformation))
            )
        painter.drawRoundedRect(square, pixels * 0.2, pixels * 0.2)
        if picture.isNull() and not name:
            theme.icon("person").paint(painter, square.marginsRemoved(QMargins() + pixels // 4))
        elif picture.isNull():
            font = theme.font(bold=True)
            font.setPixelSize(max(1, round(pixels * 0.38)))
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(square, Qt.AlignmentFlag.AlignCenter, _initials(name))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def _initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or ["?"]
    last = "" if len(words) == 1 else words[-1][:2] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last).upper()
