"""The wizard's first page: who the character is, and which games they play."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from rolecall.dice.sources import Dice
from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import KINDS, Portrait
from rolecall.packs.shipped import random_name
from rolecall.text import listed
from rolecall_gui.games.base import WizardPage
from rolecall_gui.widgets.controls import DropDown, Field, button, label, text_area
from rolecall_gui.widgets.drafts import fill_controls, from_plain, read_controls, to_plain
from rolecall_gui.widgets.layout import Card, column, headed, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.pictures.portrait import PortraitButton
from rolecall_gui.widgets.text import tr

_GAMES_IN_SIGHT = 4.5  # half a row shows that the list goes on


class IdentityPage(WizardPage):
    """Asks for a name, player, kind, portrait, game and notes. It starts on the `games` given."""

    changed = Signal()

    def __init__(
        self,
        catalogue: Catalogue,
        games: Sequence[str],
        app_dice: Dice,
        roll_everything: Callable[[], object],
    ) -> None:
        super().__init__()
        self.title, self.lead = tr("Who"), tr("A name is all that this page needs. The rest can wait.")
        self._catalogue, self._app_dice = catalogue, app_dice
        self.picture: Portrait | None = None
        self.rolled_name = ""
        self.name, self.player = Field(tr("Name")), Field(tr("Player"), tr("Optional"))
        self.kind = DropDown(tr("Kind"), {kind: tr(title) for kind, title in KINDS.items()})
        self.portrait = PortraitButton(116, self._set_picture)
        self.notes = text_area(tr("Notes"), tr("Where are they from, and what do they want?"))
        self.notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.notes.setMinimumHeight(48)
        self.game = Picker(tr("Game"))
        offered = [PickerItem(game.id, game.title, game.blurb) for game in catalogue.values()]
        if len(games) > 1:
            titles, about = listed(catalogue[key].title for key in games), tr("A sheet for each of them")
            offered.insert(0, PickerItem(" ".join(games), titles, about))
        self.game.offer(offered, " ".join(games) or None)
        self.game.setFixedHeight(round(self.game.sizeHintForRow(0) * min(len(offered), _GAMES_IN_SIGHT)) + 10)
        self.game.scrollTo(self.game.currentIndex())
        self.home = label(look="muted", wrap=True)
        for signal in (self.name.textChanged, self.notes.textChanged, self.kind.changed, self.game.changed):
            signal.connect(self.changed)
        fields = column(
            headed(tr("Name"), self.name),
            row((headed(tr("Player"), self.player), 1), headed(tr("Kind"), self.kind)),
            None,
            gap=12,
        )
        hurry = label(
            tr("In a hurry? Get a whole legal character, name and all, then change what you like."), wrap=True
        )
        page = column(row(self.portrait, (fields, 1), gap=16), gap=18)
        page.addLayout(headed(tr("Game"), self.game, self.home))
        page.addWidget(
            Card(
                "",
                row((hurry, 1), button(tr("&Surprise me"), roll_everything, icon="sparkle")),
                look="callout",
            )
        )
        page.addLayout(headed(tr("Notes"), (self.notes, 1)), 1)
        self.setLayout(page)
        self.setFocusProxy(self.name)

    @property
    def games(self) -> Sequence[str]:
        return str(self.game.value or "").split()

    def missing(self) -> list[str]:
        return ([] if self.name.value else [tr("a name")]) + ([] if self.games else [tr("a game")])

    def roll_for_me(self, dice: Dice) -> None:
        pack = next((self._catalogue[each].shipped for each in self.games), None)
        self.rolled_name = random_name(self._app_dice, pack)  # never real dice: a name needs an 80-sided die
        self.name.setText(self.rolled_name)

    def refresh(self) -> None:
        self.portrait.show_portrait(self.picture.image if self.picture else b"", self.name.value)

    def draft(self) -> dict[str, Any]:
        return {
            "controls": read_controls(self),
            "picture": to_plain(self.picture),
            "rolled": self.rolled_name,
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        self.picture = from_plain(draft["picture"], Portrait) if draft["picture"] else None
        self.rolled_name = draft["rolled"]
        fill_controls(self, draft["controls"])

    def _set_picture(self, picture: Portrait | None) -> None:
        self.picture = picture
        self.changed.emit()
