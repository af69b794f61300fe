"""The text area in which a page is written: it colours Markdown, and offers a link when @ is typed."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)

from rolecall.journal import secrets
from rolecall.journal.links import LINK, Directory, Target, label
from rolecall.text import fold
from rolecall_gui import theme
from rolecall_gui.widgets.notes import Notes
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.text import tr

_QUERY = re.compile(r"(?<![\w@\[])@((?:[^\s@\[\]|][^@\[\]|]{0,59})?)$")  # not in an e-mail address
_HEADING = re.compile(r"^#{1,6} .*")
_BOLD = re.compile(r"\*\*[^*\s][^*]*\*\*")
_ITALIC = re.compile(r"(?<![*\w])[*_][^*_\s][^*_]*[*_](?![*\w])")
_AWAITED = ("", *secrets.CLOSING_MARKS)  # by the state of a paragraph
_MOST_OFFERED = 7
_MOST_WORDS = 4  # in the name of a page that is made from an @


def _units(text: str) -> int:
    """Returns the length of the text as Qt counts it, with two for an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


class _Highlighter(QSyntaxHighlighter):
    directory = Directory()

    def highlightBlock(self, text: str) -> None:
        bold, italic, link, missing = (QTextCharFormat() for _ in range(4))
        bold.setFontWeight(QFont.Weight.Bold)
        italic.setFontItalic(True)
        link.setForeground(QColor(theme.colors().accent))
        missing.setForeground(QColor(theme.colors().muted))
        missing.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        for pattern, look in ((_ITALIC, italic), (_BOLD, bold), (_HEADING, bold), (LINK, link)):
            for found in pattern.finditer(text):
                leads_nowhere = pattern is LINK and not self.directory.read(found).target
                start = found.start() if text.isascii() else _units(text[: found.start()])
                self.setFormat(start, _units(found[0]), missing if leads_nowhere else look)
        spans, awaited = secrets.in_line(text, _AWAITED[max(0, self.previousBlockState())])
        self.setCurrentBlockState(_AWAITED.index(awaited))
        for first, last in spans:
            self.setFormat(_units(text[:first]), _units(text[first:last]), _secret_format())


def _secret_format() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setBackground(QColor(theme.colors().warm))
    look.setFontItalic(True)
    return look


class PageEditor(Notes):
    """Shows stored text with plain names in its links, and passes `save` the text as it is to be stored.

    `followed` carries a Link that was Ctrl-clicked, and `page_wanted` the name for a new page.
    """

    followed = Signal(object)
    picture_offered = Signal(QMimeData)
    page_wanted = Signal(str)

    def __init__(self, save: Callable[[str, object], object]) -> None:
        super().__init__(
            tr("Page text"),
            tr("Write in Markdown. Type @ to link a character or a page."),
            lambda text, burst: save(self._directory.for_storing(text), burst),
        )
        self._directory = Directory()
        self._highlighter = _Highlighter(self.document())
        self.offers = Picker(tr("Link to"), lines=1, look="popup")
        self.offers.setParent(self)
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers.hide()
        self.offers.clicked.connect(self._link)
        self.cursorPositionChanged.connect(self._cursor_moved)

    def show_page(self, stored: str, directory: Directory, fresh: bool, shared: bool) -> None:
        old, self._directory = self._directory, directory
        self._highlighter.directory = directory
        if (
            directory is not old and self._unsaved and not fresh
        ):  # what is not yet saved follows a renaming too
            self._stored, typed = (
                directory.for_editing(old.for_storing(text), shared)
                for text in (self._stored, self.toPlainText())
            )
            if typed != self.toPlainText():
                self._replace_text(typed, keep_cursor=True)
        self.show_value(directory.for_editing(stored, shared), fresh)
        if directory is not old:
            self._recolour()
        if fresh:
            self.offers.hide()

    def toggle_secret(self) -> None:
        """Makes the selection a secret passage, or begins one. Inside one, it takes its marks away.

        After a passage's last word it only steps out, as a key for bold would, and shares nothing.
        """
        cursor, start = self.textCursor(), 0
        for run, is_secret in secrets.pieces(self.toPlainText()):
            end = start + _units(run)
            is_inside = start < cursor.position() < end or (
                cursor.hasSelection() and start <= cursor.selectionStart() and cursor.selectionEnd() <= end
            )
            is_last = not cursor.hasSelection() and cursor.position() == end - len(secrets.MARK)
            if is_secret and is_last and run.endswith(secrets.MARK) and secrets.bare(run):
                cursor.setPosition(end)
                break
            if is_secret and is_inside:
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                cursor.insertText(secrets.bare(run))
                break
            start = end
        else:
            runs = secrets.pieces(cursor.selection().toPlainText())
            words = "".join(secrets.bare(run) if is_secret else run for run, is_secret in runs)
            cursor.insertText(f"{secrets.MARK}{words}{secrets.MARK}")
            cursor.setPosition(cursor.position() - len(secrets.MARK))
            cursor.setPosition(cursor.position() - _units(words), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.setFocus()

    def canInsertFromMimeData(self, offered: QMimeData) -> bool:
        return images.has_picture(offered) or super().canInsertFromMimeData(offered)

    def insertFromMimeData(self, offered: QMimeData) -> None:
        if images.has_picture(offered):
            self.picture_offered.emit(offered)
        else:
            super().insertFromMimeData(offered)

    def _recolour(self) -> None:
        self._showing = True  # Qt reports new colours as an edit
        self._highlighter.rehighlight()
        self._showing = False

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_highlighter"):
            self._recolour()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Lets Tab choose an offer, where it would otherwise move the focus."""
        if forwards and self._has_chosen_offer():
            self._link()
            return True
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, offering = event.key(), not self.offers.isHidden()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._has_chosen_offer():
            self._link()
        elif offering and key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            place = self.offers.currentIndex().row() + (1 if key == Qt.Key.Key_Down else -1)
            self.offers.setCurrentIndex(self.offers.model().index(place % len(self.offers.entries), 0))
        elif offering and key == Qt.Key.Key_Escape:
            self.offers.hide()
        else:
            super().keyPressEvent(event)
            if "@" in event.text():
                self._offer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            cursor = self.cursorForPosition(event.position().toPoint())
            at = len(_line_before(cursor))
            for found in LINK.finditer(cursor.block().text()):
                if found.start() <= at <= found.end():
                    self.followed.emit(self._directory.read(found))
                    return

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.offers.hide()

    def _has_chosen_offer(self) -> bool:
        return not self.offers.isHidden() and self.offers.value is not None

    def _cursor_moved(self) -> None:
        if not (self.offers.isHidden() or self._showing):
            self._offer()

    def _offer(self) -> None:
        """Lists what the words after @ may mean. A new page is never preselected, so Enter can't make one."""
        found = _QUERY.search(_line_before(self.textCursor())[-80:])
        query = found[1].strip() if found else ""
        targets = self._directory.matching(query, _MOST_OFFERED) if found else []
        items = [PickerItem(each, each.name, aside=each.detail) for each in targets]
        if 0 < len(query.split()) <= _MOST_WORDS and all(fold(each.name) != fold(query) for each in targets):
            items.append(PickerItem(query, tr("New page “{}”").format(query), dim=True))
        self.offers.offer([])
        self.offers.offer(items, first=bool(targets))
        self.offers.setVisible(bool(items))
        if items:
            self._place_offers()

    def _place_offers(self) -> None:
        caret = self.cursorRect().translated(self.viewport().pos())
        width = min(scaled(340), self.width())
        above, below = caret.top() - 2, self.height() - caret.bottom() - 4
        height = min(self.offers.sizeHintForRow(0) * len(self.offers.entries) + 4, max(above, below))
        top = caret.bottom() + 4 if height <= below else above - height
        self.offers.setGeometry(max(0, min(caret.left() - 16, self.width() - width)), top, width, height)
        self.offers.raise_()

    def _link(self) -> None:
        """Puts a link to the chosen offer in place of the @ and the words after it."""
        chosen, cursor = self.offers.value, self.textCursor()
        self.offers.hide()
        if chosen is None or not (found := _QUERY.search(_line_before(cursor)[-80:])):
            return
        cursor.setPosition(cursor.position() - _units(found[0]), QTextCursor.MoveMode.KeepAnchor)
        is_new = not isinstance(chosen, Target)
        cursor.insertText(f"[[{label(chosen)}]]" if is_new else self._directory.typed_link(chosen))
        if is_new:
            self.page_wanted.emit(chosen)


def _line_before(cursor: QTextCursor) -> str:
    """Returns the cursor's paragraph as far as the cursor."""
    whole = cursor.block().text().encode("utf-16-le", "replace")
    return whole[: 2 * cursor.positionInBlock()].decode("utf-16-le", "replace")
