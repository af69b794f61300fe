"""The dialogs that give experience, rest and healing to the ticked characters."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.library.party import party_actions
from rolecall.library.party.party_actions import Report
from rolecall.library.storage.roster_rows import RosterRow
from rolecall_gui.party.dialog import LedgerForm, Party, ReportDialog, games_of, group_name, titled
from rolecall_gui.widgets.controls import DropDown, Field, Number
from rolecall_gui.widgets.layout import headed
from rolecall_gui.widgets.text import tr


def with_experience(catalogue: Catalogue, group: Sequence[RosterRow]) -> list[AnyGame]:
    """Returns those of the group's games that have experience points."""
    return [game for game in games_of(catalogue, group) if game.party.has_experience]


def _by_game(words: dict[str, str]) -> str:
    return "\n".join(f"{game}: {text}" if len(words) > 1 else text for game, text in words.items())


class ExperienceDialog(LedgerForm):
    def __init__(self, parent: QWidget, shown: Party) -> None:
        super().__init__(parent, shown, tr("Experience for {}").format(group_name(shown.ticked)), tr("Award"))
        self.amount = Number(tr("Experience for each"), 1, 999_999, 1)
        games = [game for game in shown.games_of(shown.ticked) if game.party.has_experience]
        self.build(titled(games), headed(tr("Experience for each"), self.amount))
        self.note.hide()
        self.amount.setFocus()
        self.amount.selectAll()

    def apply(self) -> str:
        ids = [each.id for each in self.party.ticked]
        return party_actions.award_xp(self.library, ids, self.game.value, self.amount.value(), self.why.value)


class RestDialog(ReportDialog):
    def __init__(self, parent: QWidget, shown: Party) -> None:
        super().__init__(parent, shown)
        games = games_of(self.library.games, shown.ticked)
        self.kinds = {
            game.id: DropDown(
                tr("Kind of rest in {}").format(game.title), {each: each for each in game.party.rests}
            )
            for game in games
            if len(game.party.rests) > 1
        }
        for each in self.kinds.values():
            each.changed.connect(self.refresh)
        self.build(
            games, tr("Rest for {}").format(group_name(shown.ticked)), tr("Rest"), *self.kinds.values()
        )

    def refresh(self) -> None:
        def description(game: AnyGame) -> str:
            kind = self.kinds.get(game.id)
            return game.party.rests[kind.value] if kind else tr(game.party.rest_description)

        for key, each in self.kinds.items():
            each.setVisible(any(game.id == key for game in self.games))
        self.lead.setText(_by_game({game.title: description(game) for game in self.games}))

    def apply(self, dice: Dice) -> list[Report]:
        kinds = {key: each.value for key, each in self.kinds.items()}
        return party_actions.rest(self.library, self.ids, self.games, dice, kinds)


class HealingDialog(ReportDialog):
    def __init__(self, parent: QWidget, shown: Party) -> None:
        super().__init__(parent, shown)
        self.amount = Field(tr("Healing for each"), tr("A number, or dice to roll for each"))
        self.build(
            games_of(self.library.games, shown.ticked),
            tr("Healing for {}").format(group_name(shown.ticked)),
            tr("Heal"),
            self.amount,
        )
        self.amount.setFocus()

    def refresh(self) -> None:
        self.lead.setText(_by_game({game.title: tr(game.party.heal_description) for game in self.games}))

    def apply(self, dice: Dice) -> list[Report]:
        return party_actions.heal(self.library, self.ids, self.games, self.amount.value, dice)
