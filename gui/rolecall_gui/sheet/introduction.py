"""Shares an NPC whom the party has met: a name, a portrait and a line."""

from PySide6.QtWidgets import QWidget

from rolecall.library import sharing
from rolecall.library.library import Library
from rolecall.model import Character, Introduction
from rolecall_gui.widgets.controls import DropDown, Field, button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import headed, holder
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class IntroductionDialog(Form):
    def __init__(self, parent: QWidget, library: Library, character: Character) -> None:
        self._library, self._id = library, character.id
        met = character.met or Introduction(character.name, portrait_id=character.portrait_id)
        self.name, self.line = (
            Field(tr("Known as")),
            Field(tr("A line about them"), tr("Such as “Runs the ferry”")),
        )
        self.name.setText(met.name)
        self.line.setText(met.line)
        pictures = {met.portrait_id: tr("The one shared before"), character.portrait_id: tr("Their portrait")}
        self.picture = DropDown(tr("Picture"), pictures | {None: tr("None")})
        self.picture.show_value(met.portrait_id)
        picture = holder(headed(tr("Picture"), self.picture))
        lead = tr("The players get just these, as they are here, even if you rename them later.")
        fields = (
            label(lead, "muted", wrap=True),
            headed(tr("Known as"), self.name),
            headed(tr("A line about them"), self.line),
            picture,
        )
        super().__init__(
            parent, tr("Share {} with the players").format(character.name), tr("Share"), self._share, *fields
        )
        picture.setVisible(self.picture.count() > 1)
        if character.met:
            self.buttons.insertWidget(0, button(tr("Stop sharing"), self._stop, "link"))
        self.line.setFocus()

    def _share(self) -> None:
        sharing.introduce(
            self._library, self._id, Introduction(self.name.value, self.line.value, self.picture.value)
        )

    def _stop(self) -> None:
        with reporting(self):
            sharing.introduce(self._library, self._id, None)
            self.accept()
