"""The base classes of the dialogs that act on the party, and what they know of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.library.party.party_actions import Report
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import Campaign
from rolecall_gui.widgets.controls import DropDown, Field, button, label
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.layout import Card, Item, column, fill, headed, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.rolls.roll_log import RollLog, roll_lines, sentence
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def games_of(catalogue: Catalogue, group: Sequence[RosterRow]) -> list[AnyGame]:
    """Returns the games for which anyone in the group has a sheet."""
    played = {key for games in {each.games for each in group} for key in games}
    return [catalogue[key] for key in catalogue if key in played]


def group_name(group: Sequence[RosterRow]) -> str:
    return group[0].name if len(group) == 1 else tr("{:,} characters").format(len(group))


@dataclass(frozen=True)
class Party:
    """The party as the tab shows it when a dialog opens. `announce` puts a line on the tab."""

    workspace: Workspace
    campaign: Campaign
    games_on_show: Sequence[AnyGame]
    everyone: Sequence[RosterRow]
    ticked: Sequence[RosterRow]
    announce: Callable[[str], object]

    @property
    def games(self) -> list[AnyGame]:
        """The games on show, followed by the campaign's others."""
        own = (self.workspace.library.games[key] for key in self.campaign.games)
        return list(
            dict.fromkeys([*self.games_on_show, *games_of(self.workspace.library.games, self.everyone), *own])
        )

    def games_of(self, group: Sequence[RosterRow]) -> list[AnyGame]:
        """Returns the games for which anyone in the group has a sheet, with those on show first."""
        return sorted(games_of(self.workspace.library.games, group), key=self.games.index)

    @property
    def subject(self) -> str:
        """Whom a dialog's draft is for: the campaign, and those who are ticked."""
        return ",".join([self.campaign.id, *(each.id for each in self.ticked)])

    def names(self, *games: AnyGame) -> dict[str, str]:
        """Returns by id the names of those who have a sheet for any of the games."""
        wanted = {game.id for game in games}
        return {each.id: each.name for each in self.everyone if not wanted.isdisjoint(each.games)}


class LedgerForm(Form):
    """A dialog for something that the ledger records, with an optional reason. It closes once that is done.

    A subclass calls `build` with its controls, and implements `apply`.
    """

    def __init__(self, parent: QWidget, party: Party, title: str, verb: str) -> None:
        self.party, self.library, self.campaign_id = party, party.workspace.library, party.campaign.id
        self.game = DropDown(tr("Game"))
        self.why = Field(tr("Why"), tr("For the ledger, if you like"))
        self.why.setMaxLength(200)
        self.note = label(look="muted", wrap=True)
        self._body = column(self.game, gap=12)
        super().__init__(parent, title, verb, self._apply_and_announce, (self._body, 1))
        self.subject = party.subject
        self.game.changed.connect(self.refresh)
        self.setMinimumWidth(scaled(460))

    def build(self, games: Mapping[AnyGame, str], *controls: Item) -> None:
        """Lays out the dialog, with a choice of `games` if there are several."""
        self.game.offer(games)
        self.game.setVisible(len(games) > 1)
        fill(self._body, *controls, headed(tr("Why"), self.why), self.note)
        self.refresh()

    def refresh(self) -> None:
        """Updates the controls for the chosen game. Subclasses override it."""

    def apply(self) -> str:
        """Changes the library, and returns a line on what was done."""
        raise NotImplementedError

    def _apply_and_announce(self) -> None:
        with progress(self, tr("Working through the party…")):
            line = self.apply()
        self.party.announce(line)


def titled(games: Sequence[AnyGame]) -> dict[AnyGame, str]:
    return {game: game.title for game in games}


class ReportDialog(Dialog):
    """Rolls something for each ticked character, and then stays open to report what came of it.

    A subclass calls `build` with its controls, and implements `apply`.
    """

    def __init__(self, parent: QWidget, party: Party) -> None:
        super().__init__(parent, "")
        self.subject = party.subject
        self.library, self.ids = party.workspace.library, [each.id for each in party.ticked]
        self.roller, self.lead = Roller(party.workspace.dice), label(look="muted", wrap=True)
        self.game = DropDown(tr("Game"))
        self.game.changed.connect(self.refresh)
        self.report = RollLog(tr("What was done"))

    def build(self, games: Sequence[AnyGame], title: str, verb: str, *controls: Item) -> None:
        """Lays out the dialog, with a choice of `games`, the `controls`, and a button labelled `verb`."""
        self.setWindowTitle(title)
        choices = {(game,): game.title for game in games}
        self.game.offer({tuple(games): tr("Every game")} | choices)
        self._form = holder(column(self.game, *controls, self.lead))
        self._done = Card("", self.report)
        self._go = button(verb, self._confirmed, "primary")
        self._close = button(tr("Cancel"), self.close)
        bottom = row(self.roller.switch, None, self._close, self._go)
        top = label(title, "subtitle", wrap=True)
        self.setLayout(column(top, self._form, (self._done, 1), self.roller, bottom, margin=18, gap=12))
        self.game.setVisible(len(games) > 1)
        self._done.hide()
        self._go.setDefault(True)
        self.setMinimumWidth(scaled(440))
        self.refresh()

    @property
    def games(self) -> Sequence[AnyGame]:
        """The games that the user has chosen to act on."""
        chosen: Sequence[AnyGame] = self.game.value
        return chosen

    def refresh(self) -> None:
        """Updates the controls for the chosen game. Subclasses override it."""

    def apply(self, dice: Dice) -> list[Report]:
        """Changes the characters in the library, and returns the reports to show."""
        raise NotImplementedError

    def _confirmed(self) -> None:
        self._go.setFocus()  # commits whatever is still being typed
        self.roller.run(self._job)

    def _job(self, dice: Dice) -> None:
        with progress(self, tr("Working through the party…")):
            reports = self.apply(dice)
        self.forget_draft()
        entries = []
        for each in reports:
            name = f"{each.name} · {each.game}" if len(self.games) > 1 else each.name
            rolls = [line for roll in each.rolls for line in roll_lines(roll)]
            entries.append([sentence(name, "strong"), *rolls, *map(sentence, each.lines)])
        self.report.add(*entries)
        for spent in (self._form, self._go, self.roller.switch):
            spent.hide()
        self._go.setEnabled(False)
        self._done.show()
        self._close.setText(tr("Close"))
        self._close.setAccessibleName(tr("Close"))
        self._close.setDefault(True)
        self._close.setFocus()
        self.resize(self.width(), scaled(460))
