"""Passing gear from one character to another."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.gamekit.game import AnyGame
from rolecall.library import party
from rolecall.library.party import Report
from rolecall.model import Character
from rolecall_gui.party.dialog import PartyDialog, games_of
from rolecall_gui.widgets.controls import Choice, Number
from rolecall_gui.widgets.layout import headed, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def shared_games(group: Sequence[Character]) -> list[AnyGame]:
    """Returns the games for which at least two of the group have a sheet."""
    return [game for game in games_of(group) if sum(game.id in each.sheets for each in group) > 1]


class PassGearDialog(PartyDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, group: Sequence[Character], giver_id: str | None
    ) -> None:
        super().__init__(parent, workspace, group)
        self.giver, self.receiver = Choice(tr("From")), Choice(tr("To"))
        self.possessions = Picker(tr("What to pass"), lines=1, empty=tr("They have nothing to pass on."))
        self.count = Number(tr("How many"), 1, 1)
        self.giver.changed.connect(self.refresh)
        self.possessions.changed.connect(self._show_count)
        self.possessions.chosen.connect(self._confirmed)
        self.possessions.setMinimumHeight(170)
        people = row(
            (headed(tr("From"), self.giver), 1),
            (headed(tr("To"), self.receiver), 1),
            headed(tr("How many"), self.count),
        )
        self.build(shared_games(group), tr("Pass gear"), tr("Pass it"), people, (self.possessions, 1))
        self.lead.hide()
        self.giver.show_value(giver_id)
        self.refresh()

    def refresh(self) -> None:
        game = self.games[0]
        players = {each.id: each for each in self.group if game.id in each.sheets}
        self.giver.offer({key: each.name for key, each in players.items()})
        self.receiver.offer({key: each.name for key, each in players.items() if key != self.giver.value})
        holdings = game.party.possessions(players[self.giver.value].sheets[game.id])
        self.possessions.offer(
            [
                PickerItem(h, h.name if h.count == 1 else f"{h.name} ×{h.count}", aside=tr(h.kind))
                for h in holdings
            ]
        )
        self._show_count()

    def _show_count(self) -> None:
        self.count.setMaximum(self.possessions.value.count if self.possessions.value else 1)
        self.count.setEnabled(self.count.maximum() > 1)

    def apply(self, dice: Dice) -> list[Report]:
        if self.possessions.value is None:
            raise RolecallError(tr("Pick something to pass on."))
        people = self.giver.value, self.receiver.value
        return party.hand_over(
            self.library, *people, self.games[0], self.possessions.value, self.count.value()
        )
