"""Adds a foe template to the roster, from the bestiary or from a few figures."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters
from rolecall.model import Campaign, Character
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.widgets.controls import Choice, Field
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import clear, column, fill, headed
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class FoeDialog(Form):
    """Adds a foe template to the campaign, and passes it to `done` in a list."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign,
        done: Callable[[Sequence[Character]], object],
    ) -> None:
        self._library, self._campaign, self._done = workspace.library, campaign, done
        self.name = Field(tr("Foe's name"))
        self.game = Choice(tr("Game"), {game_id: GAMES[game_id].title for game_id in campaign.games})
        self.bestiary_choice = Choice(tr("Bestiary"))
        self._figures = column()
        fields = (self.game, self.bestiary_choice, headed(tr("Name"), self.name), self._figures, None)
        super().__init__(parent, tr("New foe"), tr("Add to the roster"), self._add, *fields)
        self.game.setVisible(len(campaign.games) > 1)
        self.game.changed.connect(self._lay_out)
        self.bestiary_choice.changed.connect(self._picked)
        self._lay_out()
        self.name.setFocus()

    def _lay_out(self) -> None:
        game = GAMES[self.game.value]
        rules = campaigns.rules(self._library, self._campaign, game.id)
        self._bestiary_sheets = dict(game.bestiary(rules))
        self.bestiary_choice.offer(
            {"": tr("One of your own, or pick from the bestiary")}
            | {name: name for name in self._bestiary_sheets}
        )
        self.bestiary_choice.setVisible(bool(self._bestiary_sheets))
        self.form = GAME_UIS[game.id].foe_form(rules)
        clear(self._figures)
        fill(self._figures, self.form)

    def _picked(self) -> None:
        self.name.setText(self.bestiary_choice.value)
        self.form.setEnabled(not self.bestiary_choice.value)

    def _add(self) -> None:
        sheet = self._bestiary_sheets.get(self.bestiary_choice.value) or self.form.sheet(self.name.value)
        foe = Character(
            campaign_id=self._campaign.id, name=self.name.value, kind="foe", sheets={self.game.value: sheet}
        )
        self._done(characters.add(self._library, self._campaign, [foe]))
