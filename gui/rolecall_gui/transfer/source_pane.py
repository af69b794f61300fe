"""The side of the Import dialog where the text is shown, mended, split and joined."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from rolecall.exchange.decoding import ENCODINGS
from rolecall.exchange.reading.readings import Corrections, Reading
from rolecall.structs import replace
from rolecall_gui.transfer.inputs import Input
from rolecall_gui.transfer.source_view import SourceView
from rolecall_gui.widgets.controls import DropDown, button, label
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.text import tr


class SourcePane(QWidget):
    """Shows one input's text at a time.

    `edited` fires on each keystroke, `corrected` after a split or a join, and `pointed` gives the reading
    that the user has put the cursor in.
    """

    edited = Signal()
    corrected = Signal()
    pointed = Signal(object)

    def __init__(self, inputs: Sequence[Input]) -> None:
        super().__init__()
        self._inputs, self._shown = inputs, inputs[0]
        self._is_loading = self._is_edited = False
        self.file, self.text = DropDown(tr("File")), SourceView()
        self.split = button(
            tr("&Split here"), self._split, hint=tr("Starts a new character at the cursor's line")
        )
        self.join = button(
            tr("&Join to the one above"),
            self._join,
            hint=tr("Makes the character at the cursor part of the one before"),
        )
        titles = {key: tr("Not Unicode: read as {}").format(tr(title)) for key, title in ENCODINGS.items()}
        self.encoding = DropDown(tr("Encoding"), titles)
        self.encoding.changed.connect(self._read_in_another_encoding)
        key = label(tr("✓ used   ? in doubt   ✕ can't be read   no mark: a note"), "muted", wrap=True)
        self.setLayout(
            column(
                self.file, self.encoding, (self.text, 1), key, row(self.split, self.join, None, gap=6), gap=8
            )
        )
        self.file.changed.connect(self._file_picked)
        self.text.textChanged.connect(self._text_changed)
        self.text.cursorPositionChanged.connect(self._cursor_moved)
        self.text.lines_moved.connect(self._lines_moved)

    def store_edit(self) -> None:
        """Hands whatever has been typed to the input that it belongs to."""
        if self._is_edited:
            self._shown.edit(self.text.toPlainText())
            self._is_edited = False

    def refresh(self) -> None:
        """Shows the inputs as they have just been read."""
        texts = {number: each.name for number, each in enumerate(self._inputs) if each.text is not None}
        self.setVisible(bool(texts))
        self.file.offer(texts)
        self.file.setVisible(len(self._inputs) > 1)
        if texts:
            self._show(self._shown if self._shown.text is not None else self._inputs[min(texts)])

    def select(self, origin: Input | None, reading: Reading | None) -> None:
        """Brings a character's text into view, unless the user is typing in it."""
        if origin and origin.text is not None and origin is not self._shown:
            self._show(origin)
        with QSignalBlocker(self):
            self.text.select(reading if origin is self._shown else None, scroll=not self.text.hasFocus())

    def _show(self, shown: Input) -> None:
        self.store_edit()
        self._shown = shown
        self.file.show_value(self._inputs.index(shown))
        if shown.text != self.text.toPlainText():
            self._is_loading = True
            self.text.setPlainText(shown.text or "")
            self._is_loading = False
        self.text.show_readings(shown.readings)
        self.encoding.show_value(shown.encoding)
        self.encoding.setVisible(bool(shown.encoding))
        self._enable_buttons()

    def _read_in_another_encoding(self) -> None:
        self._shown.corrections = replace(self._shown.corrections, encoding=self.encoding.value)
        self.corrected.emit()

    def _file_picked(self) -> None:
        self._show(self._inputs[self.file.value])

    def _text_changed(self) -> None:
        if not self._is_loading:
            self._is_edited = True
            self.edited.emit()

    def _lines_moved(self, after: int, count: int) -> None:
        if not self._is_loading:
            self._shown.move_lines(after, count)

    def _at_cursor(self) -> Reading | None:
        return next(
            (each for each in self._shown.readings if each.first <= self.text.line <= each.last), None
        )

    def _cursor_moved(self) -> None:
        self._enable_buttons()
        if not (self._is_loading or self._is_edited) and (reading := self._at_cursor()):
            self.pointed.emit(reading)

    def _enable_buttons(self) -> None:
        reading = self._at_cursor()
        can_move = reading is not None and reading.is_typed_sheet
        self.split.setEnabled(can_move and reading is not None and self.text.line > reading.first)
        self.join.setEnabled(can_move and reading is not self._shown.readings[0])

    def _split(self) -> None:
        old, line = self._shown.corrections, self.text.line
        self._shown.corrections = replace(old, splits=old.splits | {line}, joins=old.joins - {line})
        self.text.setFocus()
        self.corrected.emit()

    def _join(self) -> None:
        if reading := self._at_cursor():
            old, lines = self._shown.corrections, range(reading.first, reading.last + 1)
            names, games = (
                {k: v for k, v in each.items() if k[0] not in lines} for each in (old.names, old.games)
            )
            kinds = {key: kind for key, kind in old.kinds.items() if key[0] not in lines}
            splits = old.splits.difference(lines)
            self._shown.corrections = Corrections(
                splits, old.joins | {reading.first}, names, kinds, games, old.encoding
            )
            self.text.setFocus()
            self.corrected.emit()
