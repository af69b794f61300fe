"""Sets up a fight, to start now or to keep as an encounter: its name, its sides and the game's settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.fight.record import set_up
from rolecall.fight.state import MAX_COMBATANTS
from rolecall.forecast.balance import Balance
from rolecall.forecast.simulation import Forecast
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, encounters, fights
from rolecall.model import Campaign, Encounter
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.combat.lineup import Lineup
from rolecall_gui.forecast.balance import BalanceBar
from rolecall_gui.forecast.view import ForecastView
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.widgets.controls import Choice, Field, button, restyle
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, clear, column, fill, holder, row, scrolling
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.odds_bar import odds_shown
from rolecall_gui.widgets.painting import line_height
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
        self._encounter: Encounter | None = None
        self._preparing = False
        self._forecast_scene: Any = None
        self.name = Field(tr("Fight name"), tr("Name the fight, or it is named after the foes"))
        self.game = Choice(tr("Game"), {game_id: GAMES[game_id].title for game_id in campaign.games})
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setAccessibleName(tr("Encounter notes"))
        self.notes.setPlaceholderText(tr("Notes, kept if you save it as an encounter"))
        self.notes.setFixedHeight(4 * line_height())
        self.forecast, self.balance = ForecastView(wide=True), BalanceBar(self._balance)
        outlook = Card("", self.forecast, self.balance)
        self._picking, self._settings = row(), row()
        left, right = column((self._picking, 1), outlook, gap=10), column((self._settings, 1), self.notes)
        top, body = row((self.name, 1), self.game), row((left, 5), (right, 2), gap=14)
        super().__init__(
            parent, tr("Start a fight"), tr("Start the fight"), self._start, top, (scrolling(holder(body)), 1)
        )
        self._keep = button(tr("Save as an encounter"), self._save)
        self.buttons.insertWidget(2, self._keep)
        outlook.setVisible(odds_shown(campaign))
        self.balance.found.connect(self._balanced)
        self.game.setVisible(len(campaign.games) > 1)
        self.game.changed.connect(self._lay_out)
        workspace.restore_geometry(self, "setup", 1280, 730)
        self._lay_out()
        self.lineup.roster.setFocus()
        watch = QTimer(self, interval=150)  # a game's settings do not say when they change
        watch.timeout.connect(self._watch_scene)
        watch.start()

    def prepare(self, encounter: Encounter | None, ready: encounters.ReadyEncounter | None) -> None:
        """Turns it to editing an encounter, or a new one, so that Enter saves."""
        self.setWindowTitle(tr("Prepare an encounter"))
        self._preparing = True
        self.confirm.setText(tr("Save and start"))
        self.confirm.setAccessibleName(self.confirm.text())
        restyle(self.confirm, "")
        restyle(self._keep, "primary")
        self.buttons.addWidget(self._keep)
        self._keep.setDefault(True)
        if encounter and ready:
            self._encounter = encounter
            self.name.setText(encounter.name)
            self.notes.setPlainText(encounter.notes)
            self.game.offer({encounter.game: GAMES[encounter.game].title})
            self._lay_out(ready.scene)
            self.lineup.set_entrants(ready.entrants)

    def _lay_out(self, scene: Any = None) -> None:
        game = GAMES[self.game.value]
        self._rules = campaigns.rules(self._workspace.library, self._campaign, game.id)
        self._combat = game.combat(self._rules)
        self._new_tactics = partial(game.tactics, self._rules)
        self.lineup = Lineup(self._workspace, self._campaign.id, game, self._rules)
        self.scene = GAME_UIS[game.id].scene_editor(self._rules, scene)
        self.lineup.changed.connect(self._lineup_changed)
        clear(self._picking)
        clear(self._settings)
        fill(self._picking, self.lineup)
        fill(self._settings, Card(tr("The fight"), (self.scene, 1)))
        rows = self.lineup.rows
        party = [each.id for each in rows if each.kind == "pc" and each.state == "active"]
        if len(chosen := set(self._selected)) > 1:
            self.lineup.add_characters([each.id for each in rows if each.id in chosen][:MAX_COMBATANTS])
        else:
            self.lineup.add_characters(party if len(party) <= _LARGEST_PARTY else [])

    def _lineup_changed(self) -> None:
        self.scene.show_entrants(self.lineup.entrants)
        self._show_forecast()

    def _watch_scene(self) -> None:
        if self.scene.scene() != self._forecast_scene:
            self._show_forecast()

    def _show_forecast(self) -> None:
        scene = self._forecast_scene = self.scene.scene()
        if odds_shown(self._campaign):
            self.balance.show_entrants(self.lineup.entrants)
            self.forecast.show_forecast(
                lambda: Forecast.of_lineup(self._new_tactics(), scene, self.lineup.entrants)
            )

    def _balance(self, place: int, wanted: float) -> Balance:
        self._watch_scene()  # now, or a change just made would stop the search
        return Balance(self._new_tactics, self.scene.scene(), self.lineup.entrants, place, wanted)

    def _balanced(self, entrants: tuple[Entrant, ...]) -> None:
        self.lineup.set_entrants(entrants)

    def _title(self) -> str:
        entrants = self.lineup.entrants
        foes = [each.name for each in entrants if each.side != entrants[0].side] or [e.name for e in entrants]
        return self.name.value or tr("Against {}").format(listed(list(dict.fromkeys(foes))[:3]))

    def _save(self) -> None:
        self._keep.setFocus()  # commits whatever is still being typed
        with reporting(self):
            self._store()
            self.accept()

    def _settle(self) -> None:
        if self.balance.searching:
            raise RolecallError(tr("Balance is still working. Wait for it, or stop it."))
        self.lineup.add_quick_foe()

    def _store(self) -> None:
        self._settle()
        scene, notes = self.scene.scene(), self.notes.toPlainText()
        made = encounters.prepare(self._title(), self.game.value, scene, self.lineup.entrants, notes)
        made = replace(made, id=self._encounter.id) if self._encounter else made
        encounters.save(self._workspace.library, self._campaign.id, made)
        self._encounter = made

    def _start(self) -> None:
        self._settle()
        setup = set_up(self._combat, self.scene.scene(), self.lineup.entrants, self._workspace.dice)
        if self._preparing:
            self._store()
        fight = fights.start(
            self._workspace.library, self._campaign.id, self.game.value, self._title(), setup
        )
        self.hide()
        self._done(fight)
