"""The manual, read offline."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextBlockFormat, QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from rolecall_gui import theme
from rolecall_gui.widgets import window_menus
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr
from rolecall_resources import FOLDER

# An installed copy carries the manual as package data. In a clone, it is the docs folder itself.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parents[1] / "docs"
# The other pages in that folder are for developers.
_PAGES = (
    *("start-player", "start-gm", "start-referee", "players", "gms", "party", "journal", "secrets"),
    *("fights", "abilities", "table", "forecast", "posts"),
    *("roles", "west-sector", "west-sector-ships", "encounter-critical"),
    *("packs", "printing", "formats", "merging", "safety", "commands", "shortcuts"),
)
_PICTURE_WIDTH = 700


def pages() -> list[Path]:
    """Returns the manual's Markdown files, in the order of its contents list."""
    return [MANUAL / f"{name}.md" for name in _PAGES]


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Returns one of the manual's pictures, scaled to fit the page."""
        picture, ratio = QImage(str(MANUAL / QUrl(name).path())), self.devicePixelRatio()
        if not picture.isNull():
            picture = picture.scaledToWidth(
                round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(ratio)
        return picture


class ManualWindow(Dialog):
    """Shows the manual, open at the page whose file name is `start`."""

    keeps_draft = False

    def __init__(self, parent: QWidget, start: str = _PAGES[0]) -> None:
        super().__init__(parent, tr("Rolecall manual"))
        self._texts = {path.stem: path.read_text(encoding="utf-8") for path in pages()}
        self.contents = Picker(tr("Contents"), lines=1, look="")
        self.contents.setFixedWidth(scaled(220))
        self.page = _Browser()
        self.page.setAccessibleName(tr("Page"))
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        self.contents.changed.connect(self._show)
        self.setLayout(row(self.contents, (Card("", self.page), 1), margin=14, gap=12))
        window_menus.give(self, {tr("Window"): [window_menus.close_action(self)]})
        self.resize(1040, 680)
        self._open(start)

    def _open(self, name: str) -> None:
        titles = [PickerItem(key, text.partition("\n")[0].lstrip("# ")) for key, text in self._texts.items()]
        self.contents.offer(titles, name)
        self._show()

    def _show(self) -> None:
        self.page.setMarkdown(self._texts[self.contents.value])
        document = self.page.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setBorderBrush(QColor(theme.colors().line))
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderCollapse(True)
                look.setCellPadding(5)
                look.setTopMargin(8)
                look.setBottomMargin(8)
                frame.setFormat(look)
        for heading in self._headings():
            spacing = QTextBlockFormat()
            spacing.setTopMargin(18 if heading.position() else 0)
            spacing.setBottomMargin(6)
            heading.mergeBlockFormat(spacing)

    def _headings(self) -> list[QTextCursor]:
        document = self.page.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        return [QTextCursor(block) for block in blocks if block.blockFormat().headingLevel()]

    def _follow(self, link: QUrl) -> None:
        if (name := Path(link.path()).stem) in self._texts:
            self._open(name)
        for heading in self._headings():
            if heading.block().text().lower().replace(" ", "-") == link.fragment():
                bar = self.page.verticalScrollBar()
                bar.setValue(bar.value() + self.page.cursorRect(heading).top())
