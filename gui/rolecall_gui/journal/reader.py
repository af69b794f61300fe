"""Shows a page, or just its events, as text to read with links to follow."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape
from urllib.parse import quote, unquote

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from rolecall.errors import RolecallError
from rolecall.exchange.journal import markdown
from rolecall.journal import links, marks
from rolecall.journal.links import Directory, Link
from rolecall.journal.pages import LEDGER_KINDS, EventKind, JournalEvent, Page
from rolecall.library import characters, random_tables
from rolecall.library.library import Library
from rolecall_gui import theme
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.pictures.marks import clock_face, tick_box
from rolecall_gui.widgets.text import tr

_REMOVE, _HIDE, _TABLE = "remove", "hide", "table"
_OUTSIDE = ("http", "https", "mailto")
_STYLE = """
p, li {{ line-height: 128%; font-size: {size}pt; }}
p {{ margin-top: 0; margin-bottom: 9px; }}
p.picture {{ line-height: 100%; }}
li.task {{ list-style-type: none; }}
ul, ol {{ margin-top: 0; margin-bottom: 9px; }}
li ul, li ol {{ margin-bottom: 0; }}
h1, h2, h3, h4 {{ margin-top: 12px; margin-bottom: 5px; }}
h1 {{ font-size: x-large; }} h2 {{ font-size: large; }} h3 {{ font-size: medium; }}
a {{ color: {c.accent}; text-decoration: none; font-weight: 600; }}
a.missing {{ color: {c.muted}; text-decoration: underline; font-weight: 400; }}
a.quiet {{ color: {c.muted}; text-decoration: underline; font-weight: 400; }}
blockquote {{ color: {c.muted}; font-style: italic; margin-left: 18px; }}
span.secret {{ background: {c.warm}; font-style: italic; }}
pre {{ white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-bottom: 9px; }}
th, td {{ padding: 4px 14px 4px 0; border-bottom: 1px solid {c.line}; }}
th {{ text-align: left; }}
td.kind, p.heading, span.mark {{ color: {c.muted}; font-size: {small}pt; font-weight: 700; }}
td.kind {{ vertical-align: middle; white-space: nowrap; }}
p.heading {{ margin-top: 14px; margin-bottom: 2px; }}
"""


def events_html(events: Sequence[JournalEvent], directory: Directory, editable: bool = False) -> str:
    """Returns the events as a table under a heading, or nothing if there are none."""
    kinds: dict[EventKind, str] = {
        "fight": tr("Fight"),
        "xp": tr("XP"),
        "money": tr("Money"),
        "item": tr("Gear"),
        "level": tr("Level"),
        "death": tr("Death"),
    }
    rows = ""
    for event in events:
        rows += f'<tr><td class="kind">{escape(kinds[event.kind].upper())}</td>'
        sentence = markdown.line_as_html(event.sentence, directory)
        mark = f' &nbsp;<span class="mark">{escape(tr("GM only").upper())}</span>' if event.gm_only else ""
        rows += f'<td width="100%">{sentence}{mark}{_tools(event) * editable}</td></tr>'
    return rows and _heading(tr("What happened")) + f'<table width="100%">{rows}</table>'


def _tools(event: JournalEvent) -> str:
    """Returns the links that change an event. The ledger's lines stay, so that it adds up."""
    tools = {_HIDE: tr("Share") if event.gm_only else tr("Hide from players")}
    if event.kind not in LEDGER_KINDS:
        tools[_REMOVE] = tr("Remove")
    return "".join(
        f' &nbsp;<a class="quiet" href="{scheme}:{quote(event.id, safe="")}">{escape(words)}</a>'
        for scheme, words in tools.items()
    )


def _table_links(page: Page) -> dict[int, str]:
    found: dict[int, str] = {}
    for place, (line, table) in enumerate(random_tables.in_page(page)):
        words = escape(tr("Roll {} on {}").format(table.dice, table.name))
        doubts = f' &nbsp;<span class="mark">{escape(" ".join(table.doubts))}</span>'
        found[line] = found.get(line, "") + f'<p><a href="{_TABLE}:{place}">▸ {words}</a>{doubts}</p>'
    return found


def page_html(page: Page, mentions: Sequence[Page], directory: Directory, live: bool = False) -> str:
    """Returns the page's text, its events, and the pages that link to it.

    On a `live` page, the tables, dice, clocks and boxes can be clicked.
    """
    named = " · ".join(markdown.line_as_html(links.to(each), directory) for each in mentions)
    mentioned = named and _heading(tr("Mentioned in")) + f"<p>{named}</p>"
    text = markdown.html(page.text, directory, _table_links(page) if live else None)
    return text + events_html(page.events, directory) + mentioned


def _heading(words: str) -> str:
    return f'<p class="heading">{escape(words.upper())}</p>'


class Reader(QTextBrowser):
    """`followed` carries a Link. `removed` and `secrecy_toggled` carry an event's id.

    `writing_wanted` fires on a double-click, Enter or typing, and carries whatever was typed.
    `table_wanted` carries a table's place in the page, and `marked` what a click does to the page's text.
    """

    followed = Signal(object)
    removed = Signal(str)
    secrecy_toggled = Signal(str)
    writing_wanted = Signal(str)
    paste_wanted = Signal()
    dice_wanted = Signal(str)
    table_wanted = Signal(int)
    marked = Signal(object)
    spare_lines = 0  # of text that a picture leaves room for
    _html, _directory, _drawn_at = "", Directory(), QSize()

    def __init__(self, name: str, library: Library, scale: float = 1) -> None:
        super().__init__()
        self._library, self._scale = library, scale
        self._picture = lru_cache(maxsize=32)(self._fitted_picture)
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setIndentWidth(22)
        self.anchorClicked.connect(self._follow)

    def show_html(self, html: str, directory: Directory, fresh: bool) -> None:
        """Shows the HTML, from its top if it is `fresh` and otherwise scrolled as before."""
        self._directory = directory
        if fresh or html != self._html:
            self._html = html
            self._draw(0 if fresh else self.verticalScrollBar().value())

    def _draw(self, scrolled: int) -> None:
        size, small = (theme.font(scale * self._scale).pointSizeF() for scale in (1.1, 0.9))
        self.document().setDefaultStyleSheet(_STYLE.format(c=theme.colors(), size=size, small=small))
        self.document().setDefaultFont(theme.font(self._scale))  # which headings and tables go by
        self._drawn_at = self.size()
        self.document().clear()  # or it would keep pictures of the last size and theme
        self.setHtml(self._html)
        self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Draws a clock or box, or reads a picture from the library. No other address loads anything."""
        scheme, key, ratio = QUrl(name).scheme(), QUrl(name).path(), self.devicePixelRatio()
        size = round(line_height() * self._scale)
        width, height = self.width() - 40, self.height() - 30 - self.spare_lines * size
        if scheme == markdown.CLOCK:
            filled, segments = map(int, key.split("/"))
            return clock_face(
                filled,
                segments,
                max(40, min(width, height)) if QUrl(name).fragment() else size * 3 // 2,
                ratio,
            )
        if scheme == markdown.BOX:
            return tick_box(key == "1", size - 2, ratio)
        return self._picture(key, width, height) if scheme == markdown.PICTURE else QImage()

    def _fitted_picture(self, key: str, width: int, height: int) -> QImage:
        image, ratio = QImage(), self.devicePixelRatio()
        with suppress(RolecallError):  # a message must not come up on the players' screen
            image = QImage.fromData(characters.portrait(self._library, key))
        room = QSize(max(width, 80), max(height, 80)) * ratio
        if image.width() > room.width() or image.height() > room.height():
            image = image.scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        image.setDevicePixelRatio(ratio)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "<img" in self._html and self._drawn_at != self.size():
            self._draw(self.verticalScrollBar().value())

    def event(self, event: QEvent) -> bool:
        """Takes the Paste shortcut, which the window would otherwise read as sheets to import."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            if event.type() == QEvent.Type.KeyPress:
                self.paste_wanted.emit()
            event.accept()
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._html:
            self._draw(self.verticalScrollBar().value())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.anchorAt(event.position().toPoint()):
            self.writing_wanted.emit("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        has_command_key = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_enter and not self.textCursor().hasSelection():  # Tab selects a link, for Enter to follow
            self.writing_wanted.emit("")
        elif event.text().strip() and event.text().isprintable() and not has_command_key:
            self.writing_wanted.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _follow(self, address: QUrl) -> None:
        scheme, key = address.scheme(), unquote(address.path(QUrl.ComponentFormattingOption.FullyEncoded))
        if scheme in _OUTSIDE:
            QDesktopServices.openUrl(address)
        elif scheme == _REMOVE:
            self.removed.emit(key)
        elif scheme == markdown.DICE:
            self.dice_wanted.emit(key)
        elif scheme == _TABLE and key.isdecimal():
            self.table_wanted.emit(int(key))
        elif scheme == markdown.BOX and key.isdecimal():
            self.marked.emit(lambda text: marks.with_box_toggled(text, int(key)))
        elif scheme in (markdown.CLOCK, markdown.CLOCK_BACK) and key.isdecimal():
            self.marked.emit(
                lambda text: marks.with_clock_moved(text, int(key), 1 if scheme == markdown.CLOCK else -1)
            )
        elif scheme == _HIDE:
            self.secrecy_toggled.emit(key)
        elif scheme == markdown.MISSING:
            self.followed.emit(Link(key, "", None))
        elif scheme in (markdown.CHARACTER, markdown.PAGE) and (target := self._directory.targets.get(key)):
            self.followed.emit(Link(target.name, "", target))
