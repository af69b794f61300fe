"""Adds a foe template to the roster, from the bestiary or from a few figures, or else a vehicle."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from rolecall.gamekit.references import Reference
from rolecall.library import campaigns, characters, roster
from rolecall.model import Campaign, Character, Kind
from rolecall.text import natural_sort_key
from rolecall_gui.games.base import FoeForm
from rolecall_gui.games.registry import game_ui
from rolecall_gui.games.vehicles import VehicleForm, Vehicles
from rolecall_gui.widgets.controls import DropDown, Field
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
        self.game = DropDown(
            tr("Game"), {game_id: workspace.library.games[game_id].title for game_id in campaign.games}
        )
        self.bestiary_choice = DropDown(tr("Bestiary"))
        self.what = DropDown(tr("What to add"))
        self._figures = column()
        fields = (
            self.game,
            self.what,
            self.bestiary_choice,
            headed(tr("Name"), self.name),
            self._figures,
            None,
        )
        super().__init__(parent, tr("New foe"), tr("Add to the roster"), self._add, *fields)
        self.game.setVisible(len(campaign.games) > 1)
        self.game.changed.connect(self._lay_out)
        self.what.changed.connect(self._lay_out)
        self.bestiary_choice.changed.connect(self._picked)
        self._lay_out()
        self.name.setFocus()

    def _lay_out(self) -> None:
        game = self._library.games[self.game.value]
        rules = campaigns.rules(self._library, self._campaign, game.id)
        self._bestiary_sheets = dict(game.bestiary(rules))
        self.bestiary_choice.offer(
            {"": tr("One of your own, or pick from the bestiary")}
            | {name: name for name in self._bestiary_sheets}
        )
        ui = game_ui(game)
        offered = [ui.vehicles] if ui.vehicles else []
        self.what.offer({None: tr("A foe")} | {each: tr("A {}").format(each.noun()) for each in offered})
        self.what.setVisible(bool(offered))
        vehicles: Vehicles | None = self.what.value
        noun = vehicles.noun() if vehicles else tr("foe")
        self.setWindowTitle(tr("New {}").format(noun))
        self.name.setAccessibleName(tr("{}'s name").format(noun.capitalize()))
        self.name.setPlaceholderText(self.name.accessibleName())
        self.bestiary_choice.setVisible(bool(self._bestiary_sheets) and not vehicles)
        self.form: FoeForm | VehicleForm = (
            vehicles.form(rules, self._people()) if vehicles else ui.foe_form(rules)
        )
        self.form.setEnabled(bool(vehicles) or not self.bestiary_choice.value)
        clear(self._figures)
        fill(self._figures, self.form)

    def _people(self) -> list[Reference]:
        """Returns those who could crew a vehicle, with the player characters first."""
        game_id, rows = self.game.value, roster.rows(self._library, self._campaign.id)
        able = [
            each.id
            for each in rows
            if each.kind != "foe" and each.state == "active" and game_id in each.games
        ]
        found = characters.get_many(self._library, able)
        people = [
            each
            for each in found
            if game_ui(self._library.games[game_id]).crew_of(each.sheets[game_id]) is None
        ]
        return [
            Reference(each.name, each.id)
            for each in sorted(people, key=lambda each: (each.kind != "pc", natural_sort_key(each.name)))
        ]

    def _picked(self) -> None:
        self.name.setText(self.bestiary_choice.value)
        self.form.setEnabled(not self.bestiary_choice.value)

    def _add(self) -> None:
        kind: Kind = "foe"
        if isinstance(self.form, VehicleForm):
            kind, sheet = self.form.kind(), self.form.sheet()
        else:
            sheet = self._bestiary_sheets.get(self.bestiary_choice.value) or self.form.sheet(self.name.value)
        foe = Character(
            campaign_id=self._campaign.id, name=self.name.value, kind=kind, sheets={self.game.value: sheet}
        )
        self._done(characters.add(self._library, self._campaign, [foe]))
