"""The controls that roll one test for everyone who is ticked."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.gamekit.game import AnyGame
from rolecall.library import campaigns, characters
from rolecall.library.party import party_actions, party_wording
from rolecall.text import listed
from rolecall_gui.party.model import PartyModel
from rolecall_gui.widgets.controls import DropDown, button
from rolecall_gui.widgets.layout import row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_SAMPLED = 30  # members of each game, whose sheets supply the tests on offer
_MOST_WITH_REAL_DICE = 50


class RollBar(QWidget):
    """Has a choice of test for each game on show. Place `roller` somewhere too. `rolled` gives a summary."""

    rolled = Signal(str)

    def __init__(self, workspace: Workspace, model: PartyModel) -> None:
        super().__init__()
        self._library, self._model, self._campaign_id = workspace.library, model, ""
        self.roller = Roller(workspace.dice)
        self.choices: dict[str, DropDown] = {}  # by game, made when it is first shown
        self._menus = row(gap=4)
        self.go = button(tr("Test everyone"), self._ask, icon="dice", hint=tr("Rolls for each who is ticked"))
        self.setLayout(row(self._menus, self.go, self.roller.switch, gap=4))
        model.modelReset.connect(self.roller.cancel)
        model.ticks_changed.connect(self.roller.cancel)  # the faces so far were for other people

    def show_tests(self, campaign_id: str) -> None:
        """Offers the tests of the games that the table now shows."""
        self._campaign_id = campaign_id
        tests = {game.id: self._tests(game) for game in self._model.games}
        for game in (each for each in self._model.games if each.id not in self.choices):
            choice = self.choices[game.id] = DropDown(tr("{} test").format(game.title))
            choice.setMaximumWidth(scaled(140))
            self._menus.addWidget(choice)
        for key, choice in self.choices.items():
            choice.setVisible(bool(tests.get(key)))
            if key in tests:
                choice.offer({name: name for name in tests[key]})
        for each in (self.go, self.roller.switch):
            each.setVisible(any(tests.values()))

    def _tests(self, game: AnyGame) -> list[str]:
        ids = islice((who.id for who, key in self._model.rows if key == game.id), _SAMPLED)
        group = characters.get_many(self._library, list(ids))
        return game.party.tests([each.sheets[game.id] for each in group if game.id in each.sheets])

    def _ask(self) -> None:
        with reporting(self):
            if self.roller.switch.isChecked() and len(self._model.ticked) > _MOST_WITH_REAL_DICE:
                raise RolecallError(tr("Real dice test up to {} at once.").format(_MOST_WITH_REAL_DICE))
            tests = {
                game.id: self.choices[game.id].value
                for game in self._model.games
                if self.choices[game.id].value
            }
            self.roller.run(partial(self._roll, tests))

    def _roll(self, tests: dict[str, str], dice: Dice) -> None:
        campaign = campaigns.get(self._library, self._campaign_id)
        ids = [each.id for each in self._model.ticked]
        with progress(self, tr("Rolling…")):
            results = party_actions.roll_test(self._library, campaign, ids, tests, dice)
        self._model.show_tests(results)
        failed = [each for each in results if not each.passed]
        words = tr("{}: {:,} of {:,} pass.").format(
            listed(tests.values()), len(results) - len(failed), len(results)
        )
        self.rolled.emit(
            f"{words} " + tr("{} failed.").format(party_wording.names(failed)) if failed else words
        )
