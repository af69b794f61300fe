"""The dialogs that give experience, money, rest and healing to the ticked characters."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import AnyGame
from rolecall.library import party
from rolecall.library.party import Report
from rolecall.model import Character
from rolecall_gui.party.dialog import PartyDialog, games_of
from rolecall_gui.widgets.controls import Field, Number
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def with_experience(group: Sequence[Character]) -> list[AnyGame]:
    """Returns those of the group's games that have experience points."""
    return [game for game in games_of(group) if game.party.has_experience]


def _group_name(group: Sequence[Character]) -> str:
    return group[0].name if len(group) == 1 else tr("{} characters").format(len(group))


def _by_game(words: dict[str, str]) -> str:
    return "\n".join(f"{game}: {text}" if len(words) > 1 else text for game, text in words.items())


class ExperienceDialog(PartyDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, group: Sequence[Character]) -> None:
        super().__init__(parent, workspace, group)
        self.amount = Number(tr("Experience for each"), 1, 999_999, 1)
        self.lead.setText(tr("Each gets this much."))
        self.build(
            with_experience(group),
            tr("Experience for {}").format(_group_name(group)),
            tr("Award"),
            self.amount,
        )
        self.amount.setFocus()
        self.amount.selectAll()

    def apply(self, dice: Dice) -> list[Report]:
        return party.award_xp(self.library, self.ids, self.games[0], self.amount.value())


class MoneyDialog(PartyDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, group: Sequence[Character]) -> None:
        super().__init__(parent, workspace, group)
        self.amount = Number(tr("Money for each"), -999_999, 999_999, 10)
        self.build(games_of(group), tr("Money for {}").format(_group_name(group)), tr("Pay"), self.amount)
        self.amount.setFocus()
        self.amount.selectAll()

    def refresh(self) -> None:
        words = tr("Each gets this many {}. A negative amount is a charge.")
        self.lead.setText(words.format(party.currency(self.games[0])))

    def apply(self, dice: Dice) -> list[Report]:
        return party.award_money(self.library, self.ids, self.games[0], self.amount.value())


class RestDialog(PartyDialog):
    rolls = True

    def __init__(self, parent: QWidget, workspace: Workspace, group: Sequence[Character]) -> None:
        super().__init__(parent, workspace, group)
        self.build(games_of(group), tr("Rest for {}").format(_group_name(group)), tr("Rest"))

    def refresh(self) -> None:
        self.lead.setText(_by_game({game.title: tr(game.party.rest_description) for game in self.games}))

    def apply(self, dice: Dice) -> list[Report]:
        return party.rest(self.library, self.ids, self.games, dice)


class HealingDialog(PartyDialog):
    rolls = True

    def __init__(self, parent: QWidget, workspace: Workspace, group: Sequence[Character]) -> None:
        super().__init__(parent, workspace, group)
        self.amount = Field(tr("Healing for each"), tr("A number, or dice to roll for each"))
        self.build(games_of(group), tr("Healing for {}").format(_group_name(group)), tr("Heal"), self.amount)
        self.amount.setFocus()

    def refresh(self) -> None:
        self.lead.setText(_by_game({game.title: tr(game.party.heal_description) for game in self.games}))

    def apply(self, dice: Dice) -> list[Report]:
        return party.heal(self.library, self.ids, self.games, self.amount.value, dice)
