"""The manual, read offline."""

from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QTextBlockFormat,
    QTextCursor,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from rolecall.text import having, search_words
from rolecall_gui import theme
from rolecall_gui.help.rules import MANUAL, in_manual
from rolecall_gui.widgets import window_menus
from rolecall_gui.widgets.controls import action, search_field
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr

# The other pages in that folder are for developers.
_PAGES = (
    *("start-player", "start-gm", "start-referee", "players", "gms", "party", "journal", "tables", "secrets"),
    *("fights", "abilities", "table", "forecast", "posts"),
    *("roles", "west-sector", "west-sector-ships", "encounter-critical", "cairn", "knave", "24xx"),
    *("game-files", "game-reference"),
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
        self.search = search_field(tr("Search the manual"))
        self.found = Picker(tr("What was found"), look="", empty=tr("Nothing has all of those words."))
        side = holder(column(self.search, (self.contents, 1), (self.found, 1)))
        side.setFixedWidth(min(scaled(260), 400))
        self.found.hide()
        self.search.textChanged.connect(self._find)
        self.search.take_enter(self.found.setFocus)
        self.found.changed.connect(self._show_found)
        action(self, "", self.search.setFocus, QKeySequence.StandardKey.Find)
        self.page = _Browser()
        self.page.setAccessibleName(tr("Page"))
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        self.contents.changed.connect(self._show)
        self.setLayout(row(side, (Card("", self.page), 1), margin=14, gap=12))
        window_menus.give(self, {tr("Window"): [window_menus.close_action(self)]})
        resize_for_text(self, 1080, 680)
        self._open(start)

    def _open(self, name: str) -> None:
        titles = [PickerItem(key, text.partition("\n")[0].lstrip("# ")) for key, text in self._texts.items()]
        self.contents.offer(titles, name)
        self._show()

    def _find(self) -> None:
        asked = search_words(self.search.text())
        found = [each for page in pages() for each in in_manual(page)] if asked else []
        for spellings in asked:
            found = having(spellings, found, attrgetter("text"))
        found.sort(key=lambda each: not any(word in each.folded_name for words in asked for word in words))
        self.found.offer(
            [PickerItem(each, each.name, f"{each.where}: {each.summary}") for each in found[:200]]
        )
        self.found.setVisible(bool(asked))
        self.contents.setVisible(not asked)
        self._show_found()

    def _show_found(self) -> None:
        if hit := self.found.value:
            page, heading, _ = hit.id.split("#")
            self._open(page)
            start = next((each for each in self._headings() if each.block().text() == heading), None)
            self.page.setTextCursor(start or QTextCursor(self.page.document()))
            self.page.find(hit.summary.removeprefix("- ")[:30]) or self.page.find(hit.name)
            bar = self.page.verticalScrollBar()
            bar.setValue(bar.value() + self.page.cursorRect().top() - self.page.height() // 3)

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
