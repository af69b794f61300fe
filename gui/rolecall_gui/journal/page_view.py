"""One page of the journal, to read or to write."""

import datetime
from collections.abc import Callable, Sequence

from PySide6.QtCore import QDate, QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QApplication, QDateEdit, QWidget

from rolecall.journal import marks
from rolecall.journal.links import Directory
from rolecall.journal.pages import PAGE_KINDS, Page, is_front_page
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.structs import replace, with_fields
from rolecall_gui import theme
from rolecall_gui.journal.editor import PageEditor
from rolecall_gui.journal.reader import Reader, events_html, page_html
from rolecall_gui.widgets.controls import DropDown, Field, action, button, check, label
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.text import tooltip, tr

# Takes the page as it was shown, the step's name, the change and a token for a run of typing.
Save = Callable[[Page, str, Callable[[Page], Page], object], None]


class _DateField(QDateEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Date"))
        self.setCalendarPopup(True)
        self.setDisplayFormat("d MMM yyyy")
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PageView(QWidget):
    """Every edit goes to the page that is on show. The signals are those of PageEditor."""

    followed = Signal(object)
    page_wanted = Signal(str)

    def __init__(self, library: Library, save: Save, tools: Sequence[QWidget]) -> None:
        super().__init__()
        self._library, self._save = library, save
        self.page: Page | None = None
        self._mentions: Sequence[Page] = ()
        self._directory = Directory()
        self.name = Field(tr("Page name"), look="title")
        self.kind = DropDown(
            tr("Kind of page"), {key: tr(title) for key, title in PAGE_KINDS.items()}, "quiet"
        )
        self.date = _DateField()
        self.gm_only = check(tr("GM only"), self._set_gm_only)
        self.gm_only.setToolTip(tooltip(tr("Left out of everything that is made for the players")))
        self._about = label(tr("For the GM alone"), "muted")
        self._switch = button(tr("Write"), self.toggle, icon="pencil", hint=tr("Write or read (F2)"))
        self.reader, self.events = Reader(tr("Page"), library), Reader(tr("What happened"), library)
        self.editor = PageEditor(self._save_text)
        self.editor.hide()
        hint = tr("Make the selection a passage that players never see, or undo that (Ctrl+/)")
        self._secret = button(tr("Secret"), self.editor.toggle_secret, hint=hint)
        action(self.editor, "", self.editor.toggle_secret, "Ctrl+/", local=True)
        hint = tr("Add a clock: a name, and then how many of its segments are filled")
        self._clock = button(tr("Clock"), self._add_clock, hint=hint)
        self.setAcceptDrops(True)
        self.reader.paste_wanted.connect(self._paste)
        body = Card("", (self.reader, 1), (self.editor, 1), self.events)
        details = Flow()
        for control in (self.kind, self.date, self.gm_only, self._about, *tools):
            details.addWidget(control)
        self.setLayout(
            column(row((self.name, 1), self._clock, self._secret, self._switch), details, (body, 1), gap=6)
        )

        self.name.committed.connect(lambda name: self._edit(tr("Rename {}"), name=name))
        self.name.take_enter(self._named)
        self.kind.changed.connect(lambda: self._edit(tr("Change the kind of {}"), kind=self.kind.value))
        self.date.dateChanged.connect(self._set_date)
        for each in (self.reader, self.events, self.editor):
            each.followed.connect(self.followed)
        self.editor.page_wanted.connect(self.page_wanted)
        self.reader.writing_wanted.connect(self.write)
        self.reader.marked.connect(self._mark)
        self.editor.picture_offered.connect(self._add_pictures)
        self.events.removed.connect(self._remove_event)
        self.events.secrecy_toggled.connect(self._toggle_secrecy)
        self.events.document().documentLayout().documentSizeChanged.connect(self._fit_events)

    @property
    def writing(self) -> bool:
        return not self.editor.isHidden()

    def show_page(self, page: Page, mentions: Sequence[Page], directory: Directory) -> None:
        """Shows a page. Another than the last opens for reading, unless it has nothing to read."""
        fresh = self.page is None or self.page.id != page.id
        self.page, self._mentions, self._directory = page, mentions, directory
        is_front = is_front_page(page)
        if fresh:
            self.name.setModified(False)
        self.name.show_value(tr("Campaign notes") if is_front else page.name)
        self.name.setReadOnly(is_front)
        self.kind.show_value(page.kind)
        self.gm_only.setChecked(page.gm_only)
        for each in (self.kind, self.gm_only):
            each.setVisible(not is_front)
        self._about.setVisible(is_front)
        self.date.setVisible(page.kind == "entry")
        if page.date:
            with QSignalBlocker(self.date):
                self.date.setDate(QDate(page.date.year, page.date.month, page.date.day))
        self.editor.show_page(page.text, directory, fresh, shared=not page.gm_only)
        self._show_mode(not page.text.strip() if fresh else self.writing, fresh)

    def write(self, typed: str = "") -> None:
        """Turns to writing, at the end of the text. Anything `typed` starts a line there."""
        if not self.writing:
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self._show_mode(True)
        self.editor.setFocus()
        if typed:
            if self.editor.textCursor().positionInBlock():
                self.editor.insertPlainText("\n")
            plain = Qt.KeyboardModifier.NoModifier
            self.editor.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, plain, typed))

    def toggle(self) -> None:
        """Turns from reading to writing, or back."""
        if self.writing:
            self.editor.commit()
            self._show_mode(False)
            self.reader.setFocus()
        else:
            self.write()

    def _show_mode(self, writing: bool, fresh: bool = False) -> None:
        if self.page is None:
            return
        self.editor.setVisible(writing)
        self._secret.setVisible(writing and not self.page.gm_only)
        self._clock.setVisible(writing)
        self.reader.setVisible(not writing)
        self.events.setVisible(writing and bool(self.page.events))
        self._switch.setText(tr("Read") if writing else tr("Write"))
        self._switch.setAccessibleName(self._switch.text())
        self._switch.setIcon(theme.icon("book" if writing else "pencil"))
        if writing:
            self.events.show_html(
                events_html(self.page.events, self._directory, True), self._directory, fresh
            )
        else:
            self.reader.show_html(
                page_html(self.page, self._mentions, self._directory, True), self._directory, fresh
            )

    def _mark(self, change: Callable[[str], str]) -> None:
        if self.page:
            with reporting(self):
                self._save(self.page, tr("Tick in {}"), lambda old: replace(old, text=change(old.text)), None)

    def _add_clock(self) -> None:
        name, count = tr("Countdown"), " [0/6]"
        self.editor.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
        self.editor.insertPlainText("\n" * bool(self.editor.textCursor().positionInBlock()) + name + count)
        cursor = self.editor.textCursor()
        cursor.setPosition(cursor.position() - len(count))
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.editor.setTextCursor(cursor)
        self.editor.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(images.has_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add_pictures(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _paste(self) -> None:
        offered = QApplication.clipboard().mimeData()
        if offered and images.has_picture(offered):
            self._add_pictures(offered)
        elif offered:
            self.write()
            self.editor.insertPlainText("\n\n" * bool(self.editor.toPlainText()) + offered.text())

    def _add_pictures(self, offered: QMimeData) -> None:
        """Puts them at the cursor, or else at the end of a page that is being read."""
        was_reading = not self.writing
        with reporting(self):
            pictures = images.pictures_in(offered, images.PAGE_PICTURE_SIZE)
            with self._library.write("") as write:
                added = [marks.picture_mark(characters.put_portrait(write, each)) for each in pictures]
            self.write()
            self.editor.insertPlainText(
                "\n\n" * bool(self.editor.textCursor().positionInBlock()) + "\n\n".join(added) + "\n"
            )
            if was_reading:
                self.toggle()

    def _fit_events(self) -> None:
        self.events.setFixedHeight(min(round(self.events.document().size().height()) + 4, scaled(190)))

    def _named(self) -> None:
        self.name.commit()
        self.write()

    def _set_gm_only(self) -> None:
        hidden = self.gm_only.isChecked()
        self._edit(tr("Hide {} from players") if hidden else tr("Share {} with players"), gm_only=hidden)

    def _set_date(self, date: QDate) -> None:
        self._edit(tr("Change the date of {}"), date=datetime.date(date.year(), date.month(), date.day()))

    def _remove_event(self, event_id: str) -> None:
        if self.page:
            kept = tuple(each for each in self.page.events if each.id != event_id)
            self._edit(tr("Remove an event from {}"), events=kept)

    def _toggle_secrecy(self, event_id: str) -> None:
        if self.page:
            events = tuple(
                replace(each, gm_only=each.gm_only != (each.id == event_id)) for each in self.page.events
            )
            self._edit(tr("Change who sees an event of {}"), events=events)

    def _edit(self, words: str, **fields: object) -> None:
        if self.page and not is_front_page(self.page):
            with reporting(self):
                self._save(self.page, words, lambda old: with_fields(old, fields), None)
            self.show_page(self.page, self._mentions, self._directory)  # a refused edit goes back

    def _save_text(self, text: str, burst: object) -> None:
        if self.page:
            self._save(self.page, tr("Write in {}"), lambda old: replace(old, text=text), burst)
