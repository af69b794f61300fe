"""The top of a sheet: who the character is."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rolecall.model import KINDS, STATES, Character, Portrait
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.widgets.controls import DropDown, Field
from rolecall_gui.widgets.fitting import fit_title
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.pictures.portrait import PortraitButton
from rolecall_gui.widgets.text import tr


class _NameField(Field):
    """The name, in type that is as large as leaves room for all of it."""

    def __init__(self) -> None:
        super().__init__(tr("Name"), look="title")
        self.textChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if self.isVisible():
            fit_title(self, self.width() - 16)


class Header(QWidget):
    """`edit` gets an undo label, and the change to make to the character."""

    def __init__(
        self,
        edit: Callable[[str, Callable[[Character], Character]], object],
        set_portrait: Callable[[Portrait | None], object],
    ) -> None:
        super().__init__()
        self.portrait = PortraitButton(58, set_portrait)
        self.name = _NameField()
        self.player = Field(tr("Player"), look="quiet")
        self.tags = Field(tr("Tags"), tr("Tags, by commas"), "quiet")
        self.kind = DropDown(tr("Kind"), {key: tr(title) for key, title in KINDS.items()}, "quiet")
        self.state = DropDown(tr("State"), {key: tr(title) for key, title in STATES.items()}, "quiet")
        self.name.committed.connect(lambda name: edit(tr("Rename {}"), lambda old: replace(old, name=name)))
        self.player.committed.connect(
            lambda player: edit(tr("Change the player of {}"), lambda old: replace(old, player=player))
        )
        self.tags.committed.connect(
            lambda tags: edit(tr("Tag {}"), lambda old: replace(old, tags=tuple(tags.split(","))))
        )
        self.kind.changed.connect(
            lambda: edit(tr("Change the kind of {}"), lambda old: replace(old, kind=self.kind.value))
        )
        self.state.changed.connect(
            lambda: edit(tr("Change the state of {}"), lambda old: replace(old, state=self.state.value))
        )
        for field, icon in ((self.player, "player"), (self.tags, "tag")):
            field.addAction(theme.icon(icon), Field.ActionPosition.LeadingPosition)
        self.tools = row((self.name, 1), gap=0)
        details = row(self.kind, self.state, (self.player, 4), (self.tags, 5), gap=2)
        words = column(self.tools, details, gap=0)
        self.setLayout(row(self.portrait, (words, 1), gap=12))

    def show_character(self, character: Character, image: bytes) -> None:
        self.portrait.show_portrait(image, character.name)
        self.name.show_value(character.name)
        self.player.show_value(character.player)
        self.player.setVisible(character.kind != "foe" or bool(character.player))
        self.tags.show_value(", ".join(character.tags))
        self.kind.show_value(character.kind)
        self.state.show_value(character.state)
