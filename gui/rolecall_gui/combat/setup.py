"""Sets up a fight: its name, its sides and the game's own settings."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from rolecall.fight.record import set_up
from rolecall.fight.state import MAX_COMBATANTS
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, fights
from rolecall.model import Campaign
from rolecall.text import listed
from rolecall_gui.combat.lineup import Lineup
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.widgets.controls import Choice, Field
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, clear, fill, row
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_LARGEST_PARTY = 12


class SetupDialog(Form):
    """It starts with the roster's selection if that is several characters, and else with the party."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign,
        selected: Sequence[str],
        done: Callable[[fights.FightRow], object],
    ) -> None:
        self._workspace, self._campaign, self._selected, self._done = workspace, campaign, selected, done
        self.name = Field(tr("Fight name"), tr("Name the fight, or it is named after the foes"))
        self.game = Choice(tr("Game"), {game_id: GAMES[game_id].title for game_id in campaign.games})
        self._body = row(gap=14)
        top = row((self.name, 1), self.game)
        super().__init__(
            parent, tr("Start a fight"), tr("Start the fight"), self._start, top, (self._body, 1)
        )
        self.game.setVisible(len(campaign.games) > 1)
        self.game.changed.connect(self._lay_out)
        workspace.restore_geometry(self, "setup", 1200, 660)
        self._lay_out()
        self.lineup.roster.setFocus()

    def _lay_out(self) -> None:
        game = GAMES[self.game.value]
        self._rules = campaigns.rules(self._workspace.library, self._campaign, game.id)
        self.lineup = Lineup(self._workspace, self._campaign.id, game, self._rules)
        self.scene = GAME_UIS[game.id].scene_editor(self._rules, None)
        self.lineup.changed.connect(self._lineup_changed)
        clear(self._body)
        fill(self._body, (self.lineup, 5), (Card(tr("The fight"), (self.scene, 1)), 2))
        rows = self.lineup.rows
        party = [each.id for each in rows if each.kind == "pc" and each.state == "active"]
        if len(chosen := set(self._selected)) > 1:
            self.lineup.enlist([each.id for each in rows if each.id in chosen][:MAX_COMBATANTS])
        elif len(party) <= _LARGEST_PARTY:
            self.lineup.enlist(party)

    def _lineup_changed(self) -> None:
        self.scene.show_entrants(self.lineup.entrants)

    def _start(self) -> None:
        self.lineup.add_quick_foe()
        game, entrants = GAMES[self.game.value], self.lineup.entrants
        setup = set_up(game.combat(self._rules), self.scene.scene(), entrants, self._workspace.dice)
        foes = [each.name for each in entrants if each.side != entrants[0].side]
        name = self.name.value or tr("Against {}").format(listed(list(dict.fromkeys(foes))[:3]))
        fight = fights.start(self._workspace.library, self._campaign.id, game.id, name, setup)
        self.hide()
        self._done(fight)
