"""Sets up a fight, to start now or to keep as an encounter: its name, its sides and the game's settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.fight.arrivals import Arrival
from rolecall.fight.player_view import title_after_foes
from rolecall.fight.record import set_up
from rolecall.fight.state import MAX_COMBATANTS
from rolecall.fight.steps import Script
from rolecall.forecast.balance import Balance
from rolecall.forecast.waves import check_lineup, forecast_lineup
from rolecall.library import campaigns
from rolecall.library.fighting import encounters, fights
from rolecall.model import Campaign, Encounter, Member, Reminder
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.combat.preparing.lineup import Lineup
from rolecall_gui.combat.preparing.script_editor import ScriptEditor
from rolecall_gui.forecast.balance import BalanceBar
from rolecall_gui.forecast.view import ForecastView
from rolecall_gui.games.registry import game_ui
from rolecall_gui.widgets.controls import DropDown, Field, button, check, restyle
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.fitting import ColumnScroller
from rolecall_gui.widgets.layout import Card, Scroller, clear, column, fill, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace

_LARGEST_PARTY = 12


class SetupDialog(Form):
    """The set-up. Its line-up starts as `selected` if that is several characters, or else the party."""

    draft_outlasts_restart = True

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign,
        selected: Sequence[str],
        done: Callable[[fights.FightRow], object],
    ) -> None:
        played = [game for key in campaign.games if (game := workspace.library.games[key]).has_fights]
        if not played:
            raise RolecallError(tr("This campaign's game has no rules for fights."))
        self._workspace, self._campaign, self._selected, self._done = workspace, campaign, selected, done
        self._encounter: Encounter | None = None
        self._preparing = False
        self._absent: tuple[Member, ...] = ()  # those of the encounter who can't take part now
        self._keep_absent = check(tr("Keep a place for the absent"), checked=True)
        self._keep_absent.setMinimumWidth(90)  # or many names would widen the window
        self._keep_absent.hide()
        self._forecast_scene: Any = None
        self.name = Field(tr("Fight name"), tr("A name that players will see, or none"))
        self._played = [each.id for each in played]
        self.game = DropDown(tr("Game"), {each.id: each.title for each in played})
        self.script = ScriptEditor()
        self.notes = self.script.notes
        self.forecast, self.balance = ForecastView(), BalanceBar(self._balance)
        outlook = Card("", (self.forecast, 1), self.balance)
        self._picking, self._settings = row(), row()
        self._right = column(self._settings, (outlook, 1), gap=10)
        left = column(row((self.name, 1), self.game), (self._picking, 1), self._keep_absent, gap=10)
        body = row((left, 8), (ColumnScroller(holder(self._right)), 5), gap=14)
        super().__init__(
            parent, tr("Start a fight"), tr("Start the fight"), self._start, (Scroller(holder(body)), 1)
        )
        self.subject = campaign.id
        self._keep = button(tr("Save as an encounter"), self._save)
        self.buttons.insertWidget(2, self._keep)
        if not odds_shown(campaign):
            outlook.hide()
            self._right.addStretch(1)
        self.balance.found.connect(self._balanced)
        self.game.setVisible(len(played) > 1)
        self.game.changed.connect(self._lay_out)
        workspace.restore_geometry(self, "setup", 1340, 730)
        self._lay_out()
        self.lineup.roster.setFocus()
        watch = QTimer(self, interval=150)  # a game's settings do not say when they change
        watch.timeout.connect(self._watch_scene)
        watch.start()

    def prepare(self, encounter: Encounter | None, ready: encounters.ReadyEncounter | None) -> None:
        """Switches the dialog to editing an encounter, or a new one. Enter then saves, and does not start."""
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
            self.script.show_reminders(encounter.reminders)
            self.game.offer({encounter.game: self._workspace.library.games[encounter.game].title})
            self._lay_out(ready.scene)
            self.lineup.set_arrivals(ready.lineup)
            present = {None, *(each.character_id for each in ready.lineup)}
            self._absent = tuple(each for each in encounter.members if each.character_id not in present)
            self._keep_absent.setText(caption(tr("Keep a place for {}").format(listed(ready.absent))))
            self._keep_absent.setVisible(bool(self._absent))
            if encounter.name == self._default_title():  # so that it goes on following its foes
                self.name.clear()

    def starting_point(self) -> object:
        """It leaves out the party, so that a draft outlasts their wounds and their comings and goings."""
        return self._preparing, self._encounter, sorted(self._selected) if len(self._selected) > 1 else []

    def draft(self) -> dict[str, Any]:
        return {
            "name": self.name.text(),
            "game": self.game.value,
            "line-up": self.lineup.draft(),
            "scene": self.scene.draft(),
            "notes": self.notes.toPlainText(),
            "reminders": to_plain(self.script.reminders.records),
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        if draft["game"] != self.game.value:
            self.game.setCurrentIndex(self._played.index(draft["game"]))
            self._lay_out()
        self.name.setText(draft["name"])
        self.lineup.show_draft(draft["line-up"])
        self.scene.show_draft(draft["scene"])
        self.notes.setPlainText(draft["notes"])
        self.script.show_reminders(from_plain(draft["reminders"], list[Reminder]))

    def _lay_out(self, scene: Any = None) -> None:
        game = self._workspace.library.games[self.game.value]
        self._rules = campaigns.rules(self._workspace.library, self._campaign, game.id)
        self._combat = game.combat(self._rules)
        self._new_tactics = partial(game.tactics, self._rules)
        self.lineup = Lineup(self._workspace, self._campaign.id, game, self._rules, waves=True)
        self.lineup.picked.addWidget(self.script)
        self.scene = game_ui(game).scene_editor(self._rules, scene)
        self.lineup.changed.connect(self._lineup_changed)
        clear(self._picking)
        clear(self._settings)
        fill(self._picking, self.lineup)
        fill(self._settings, Card(tr("The fight"), (self.scene, 1)))
        has_list = self.scene.findChild(RecordTable) is not None
        self._right.setStretch(0, 100 if has_list else 0)  # spare height is of most use to a list
        rows = self.lineup.rows
        party = [each.id for each in rows if each.kind == "pc" and each.state == "active"]
        if len(chosen := set(self._selected)) > 1:
            self.lineup.add_characters([each.id for each in rows if each.id in chosen][:MAX_COMBATANTS])
        else:
            self.lineup.add_characters(party if len(party) <= _LARGEST_PARTY else [], vehicles=False)

    def _lineup_changed(self) -> None:
        self.scene.show_entrants(self.lineup.arrivals)
        self._show_forecast()

    def _watch_scene(self) -> None:
        if self.scene.scene() != self._forecast_scene:
            self._show_forecast()

    def _show_forecast(self) -> None:
        scene = self._forecast_scene = self.scene.scene()
        if odds_shown(self._campaign):
            self.balance.show_entrants(self._by_arrival())
            self.forecast.show_forecast(
                lambda: forecast_lineup(self._new_tactics(), scene, self.lineup.arrivals)
            )

    def _balance(self, place: int, wanted: float) -> Balance:
        self._watch_scene()  # now, or a change just made would stop the search
        return Balance(self._new_tactics, self.scene.scene(), self._by_arrival(), place, wanted)

    def _balanced(self, arrivals: tuple[Arrival, ...]) -> None:
        self.lineup.set_arrivals(arrivals)

    def _by_arrival(self) -> tuple[Arrival, ...]:
        """Returns the line-up with the starters first, since Balance goes by the first side to join."""
        return tuple(sorted(self.lineup.arrivals, key=lambda each: each.round))

    def _script(self) -> Script:
        reminders = self.script.reminders.records
        return encounters.script_of(self.notes.toPlainText(), reminders, self.lineup.arrivals)

    def _title(self) -> str:
        return self.name.value or self._default_title()

    def _default_title(self) -> str:
        entrants = self.lineup.entrants
        foes = [each.name for each in entrants if each.side != entrants[0].side] or [e.name for e in entrants]
        return title_after_foes(foes)

    def _save(self) -> None:
        self._keep.setFocus()  # commits whatever is still being typed
        with reporting(self):
            self._store()
            self.accept()

    def _settle(self) -> None:
        if self.balance.searching:
            raise RolecallError(tr("Balance is still working. Wait for it, or stop it."))
        self.script.reminders.finish_editing()
        self.lineup.table.finish_editing()
        self.lineup.add_quick_foe()

    def _store(self) -> Encounter:
        self._settle()
        scene, script = self.scene.scene(), self._script()
        made = encounters.prepare(self._title(), self.game.value, scene, self.lineup.entrants, script)
        made = replace(made, id=self._encounter.id) if self._encounter else made
        if self._keep_absent.isChecked():
            made = replace(made, members=(*made.members, *self._absent))
        encounters.save(self._workspace.library, self._campaign.id, made)
        self._encounter = made
        return made

    def _start(self) -> None:
        self._settle()
        scene = self.scene.scene()
        check_lineup(self._combat, scene, self.lineup.arrivals)
        setup = set_up(self._combat, scene, self.lineup.entrants, self._workspace.dice, self._script())
        if self._preparing:
            setup = replace(setup, encounter_id=self._store().id)
        fight = fights.start(
            self._workspace.library, self._campaign.id, self.game.value, self._title(), setup
        )
        self.hide()
        self._done(fight)
