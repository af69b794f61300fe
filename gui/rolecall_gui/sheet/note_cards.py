"""The cards for a character's notes, and for the GM's notes on them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolecall.model import Character
from rolecall.structs import replace
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.notes import Notes
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.text import tr


class NoteCards(QObject):
    """The GM's card stays out of sight until it has text or is asked for.

    `save` takes the words for Undo, the edit, and the token of `Notes`. `tool` goes on the first card.
    `gm_card_opened` fires once that card has been asked for and laid out.
    """

    gm_card_opened = Signal()

    def __init__(
        self,
        parent: QWidget,
        save: Callable[[str, Callable[[Character], Character], object], None],
        tool: QWidget,
    ) -> None:
        super().__init__(parent)
        self._save, self._is_gm_offered = save, True
        self.notes = Notes(tr("Notes"), tr("History, looks, debts, plans…"), self._save_notes)
        self.gm_notes = Notes(
            tr("GM's notes"), tr("Never printed, posted or put in a player's file."), self._save_gm_notes
        )
        for notes in (self.notes, self.gm_notes):
            notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.gm_card = Card(tr("GM's notes, hidden from players"), self.gm_notes)
        self._add_gm_notes = button(tr("Add GM's notes"), self._open_gm_card, "link")
        self.card = Card(tr("Notes"), self.notes, tools=(tool, self._add_gm_notes))

    def show_character(self, character: Character, fresh: bool) -> None:
        """Shows their notes. They are `fresh` if someone else was on show before."""
        self.notes.show_value(character.notes, fresh)
        self.gm_notes.show_value(character.gm_notes, fresh)
        stays_open = not fresh and not self.gm_card.isHidden()
        self._show_gm_card(bool(character.gm_notes) or stays_open)

    def offer_gm_notes(self, offered: bool) -> None:
        self._is_gm_offered = offered
        self._show_gm_card(not self.gm_card.isHidden())

    def fit(self, column_count: int) -> None:
        """Sets the least heights. Among several columns, the notes grow to fill theirs."""
        self.notes.setMinimumHeight(line_height() * (3 if column_count > 1 else 12))
        self.gm_notes.setMinimumHeight(line_height() * 5)

    def _save_notes(self, text: str, burst: object) -> None:
        self._save(tr("Edit the notes of {}"), lambda old: replace(old, notes=text), burst)

    def _save_gm_notes(self, text: str, burst: object) -> None:
        self._save(tr("Edit the GM's notes on {}"), lambda old: replace(old, gm_notes=text), burst)

    def _show_gm_card(self, shown: bool) -> None:
        self.gm_card.setVisible(shown)
        self._add_gm_notes.setVisible(self._is_gm_offered and not shown)

    def _open_gm_card(self) -> None:
        self._show_gm_card(True)
        self.gm_notes.setFocus()
        QTimer.singleShot(0, self, self.gm_card_opened.emit)
