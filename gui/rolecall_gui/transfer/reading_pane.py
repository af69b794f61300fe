"""The doubts about one character who was read from text, and the controls that settle them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.errors import GameUnknown
from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import KINDS
from rolecall.structs import replace
from rolecall_gui.transfer.inputs import PreviewRow
from rolecall_gui.widgets.controls import DropDown, Field, label, restyle, show_text
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.text import tr

_SHOWN = 3  # doubts: any others open the sheet below


class ReadingPane(QWidget):
    """Shows a reading's doubts over its name, kind and game. `corrected` fires when the user sets one."""

    corrected = Signal()

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self._row: PreviewRow | None = None
        self.doubts = label(look="notice", wrap=True)
        self.name = Field(tr("Character's name"))
        self.kind = DropDown(tr("Kind"), {key: tr(title) for key, title in KINDS.items()})
        self.game = DropDown(tr("This character's game"), {None: "–"} | dict(catalogue.titles))
        self.name.committed.connect(self._set_name)
        self.name.take_enter(self.name.commit)
        self.kind.changed.connect(self._set_kind)
        self.game.changed.connect(self._set_game)
        choices = row((headed(tr("Kind"), self.kind), 1), (headed(tr("Game"), self.game), 1))
        self.setLayout(column(headed(tr("Name"), self.name), choices, self.doubts, gap=8))

    def show_row(self, shown: PreviewRow | None) -> list[str]:
        """Shows the row's reading, or hides if it has none. Returns the doubts that there was no room for."""
        self.name.commit()  # a name that is being typed belongs to the row that it was typed for
        self._row, reading = shown, shown.reading if shown else None
        self.setVisible(reading is not None)
        if reading is None:
            return []
        character = reading.character
        self.name.show_value(reading.name)
        self.kind.setEnabled(character is not None)
        self.kind.show_value(character.kind if character else "pc")
        self.game.show_value(next(iter(character.sheets), None) if character else None)
        self.game.setEnabled(not character or len(character.sheets) < 2)
        lines = [tr("Line {}: {}").format(each.line, each.sentence) for each in reading.doubts]
        if isinstance(reading.problem, GameUnknown):
            lines = [tr("Nothing shows which game this is for. Pick one above.")]
        elif reading.problem:
            lines = [str(reading.problem)]
        restyle(self.doubts, "error" if reading.problem else "notice")
        show_text(self.doubts, "\n".join(lines[:_SHOWN]))
        return lines[_SHOWN:]

    def _set_name(self, name: str) -> None:
        if self._row and (reading := self._row.reading) and (origin := self._row.origin):
            origin.corrections = replace(
                origin.corrections, names=origin.corrections.names | {reading.key: name}
            )
            self.corrected.emit()

    def _set_kind(self) -> None:
        if self._row and (reading := self._row.reading) and (origin := self._row.origin):
            kinds = origin.corrections.kinds | {reading.key: self.kind.value}
            origin.corrections = replace(origin.corrections, kinds=kinds)
            self.corrected.emit()

    def _set_game(self) -> None:
        if self._row and (reading := self._row.reading) and (origin := self._row.origin):
            games = origin.corrections.games | {reading.key: self.game.value}
            origin.corrections = replace(
                origin.corrections, games={key: game for key, game in games.items() if game}
            )
            self.corrected.emit()
