"""A campaign's saved encounters, each with its forecast and the times that it was played."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from rolecall.errors import RolecallError
from rolecall.forecast.job import Job
from rolecall.forecast.result import ForecastResult
from rolecall.forecast.simulation import FIGHTS, Forecast
from rolecall.library.fighting import encounters
from rolecall.library.fighting.encounters import ReadyEncounter
from rolecall.library.fighting.fights import FightRow
from rolecall.library.library import Library
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign, Encounter
from rolecall.text import listed
from rolecall_gui.combat.preparing.setup import SetupDialog
from rolecall_gui.forecast.job_runner import JobRunner
from rolecall_gui.forecast.view import ForecastView
from rolecall_gui.widgets.controls import action, button, label, show_text, without_double_click
from rolecall_gui.widgets.layout import Card, column, holder, row
from rolecall_gui.widgets.lazy_page import CampaignView
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.text import date_and_time, tooltip, tr
from rolecall_gui.workspace import Workspace

_ROUGH_FIGHTS = 400
_NOTES_SHOWN = 300  # characters
_PLAYS_SHOWN = 3


class _EncounterForecasts(Job):
    """The one forecast of each encounter, which its row and the panel share. All get a rough figure first."""

    def __init__(self, library: Library, campaign: Campaign | None) -> None:
        self._library, self._campaign = library, campaign
        self._ready: dict[str, ReadyEncounter] = {}
        self._made: dict[str, Forecast] = {}

    def lineup(self, encounter: Encounter) -> ReadyEncounter:
        if encounter.id not in self._ready:
            assert self._campaign
            self._ready[encounter.id] = encounters.get_ready(self._library, self._campaign, encounter)
        return self._ready[encounter.id]

    def of(self, encounter: Encounter) -> Forecast:
        """Returns an encounter's forecast. Raises RolecallError if it can't be fought."""
        if encounter.id not in self._made:
            forecast = self._made[encounter.id] = self.lineup(encounter).forecast()
            forecast.stops_when_sure = forecast.explains = True
        return self._made[encounter.id]

    def result(self, encounter: Encounter) -> ForecastResult | None:
        made = self._made.get(encounter.id)
        return made.result if made and made.played_or_solved(_ROUGH_FIGHTS) else None

    def _work(self) -> Iterator[None]:
        if self._campaign is None or not odds_shown(self._campaign):
            return
        for fights, encounter in product((_ROUGH_FIGHTS, FIGHTS), self._campaign.encounters):
            with suppress(RolecallError):  # selecting it shows the reason
                forecast = self.of(encounter)
                for _ in forecast.steps:
                    if forecast.played_or_solved(fights):
                        break
                    yield


class EncountersPane(CampaignView):
    def __init__(self, workspace: Workspace, open_fight: Callable[[FightRow], object]) -> None:
        super().__init__()
        self._workspace, self._library, self._open_fight = workspace, workspace.library, open_fight
        self._campaign: Campaign | None = None
        self._played: dict[str, list[FightRow]] = {}  # by encounter id
        self._forecasts, self._runner = _EncounterForecasts(self._library, None), JobRunner(self)
        self._runner.progressed.connect(self._list)
        empty = tr("No encounters yet. Prepare a fight now, and start it with one click at the table.")
        self.list = Picker(tr("Encounters"), look="", empty=empty)
        action(self.list, tr("Edit…"), self._edit)
        action(self.list, tr("Duplicate"), self._duplicate)
        action(self.list, tr("Print…"), self.print_shown, icon="print")
        action(self.list, tr("Delete"), self._delete, "Del", "trash", local=True)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.changed.connect(self._show_selected)
        self.list.chosen.connect(self._edit)
        self.notes, self.absent = label(wrap=True), label(look="muted", wrap=True)
        self.played = label(look="muted", wrap=True)
        self.view = ForecastView()
        self.view.refreshed.connect(self._list)
        self._card = Card(tr("Forecast"), self.view)
        self._new = button(tr("New encounter"), self._prepare, icon="add")
        self._tools = (
            button(tr("Edit…"), self._edit),
            button(tr("Duplicate"), self._duplicate),
            button(tr("Print…"), self.print_shown),
            without_double_click(button(tr("Delete"), self._delete)),
            button(tr("Start"), self._start, "primary", "swords", tr("Start this fight now")),
        )
        top = row(self._new, None, *self._tools, gap=6)
        self._details = holder(column(self.played, self.notes, self.absent, self._card, None))
        self.setLayout(column(top, (row((self.list, 1), (self._details, 1), gap=14), 1), margin=10))
        workspace.changed.connect(self._library_changed)

    def show_campaign(self, campaign: Campaign | None) -> None:
        known = {each.id for each in self._encounters}
        self._campaign = campaign
        if self.isVisible():
            self._refresh(next((each.id for each in self._encounters if each.id not in known), None))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _encounters(self) -> Sequence[Encounter]:
        return self._campaign.encounters if self._campaign else ()

    @property
    def _selected(self) -> Encounter | None:
        return next((each for each in self._encounters if each.id == self.list.value), None)

    def _library_changed(self, changes: Changes) -> None:
        if changes.keys() & {"characters", "packs"}:
            self.show_campaign(self._campaign)
        elif "fights" in changes and self.isVisible():
            self._read_played()
            self._list()
            self._show_played()

    def _read_played(self) -> None:
        self._played = encounters.played(self._library, self._campaign.id) if self._campaign else {}

    def _refresh(self, select: str | None = None) -> None:
        self._forecasts = _EncounterForecasts(self._library, self._campaign)
        self._runner.run(self._forecasts)
        self._new.setEnabled(self._campaign is not None)
        self._read_played()
        self._list(select)
        self._show_selected()

    def _list(self, select: str | None = None) -> None:
        entries = [self._item(each) for each in self._encounters]
        if select or entries != self.list.entries:
            self.list.offer(entries, select)

    def _item(self, encounter: Encounter) -> PickerItem:
        """Returns an encounter's row. Once it has been played, how that went takes the place of its odds."""
        if not (fights := self._played.get(encounter.id)):
            is_shown = encounter.id == self.list.value and self._card.isVisibleTo(self)
            result = self.view.result if is_shown else self._forecasts.result(encounter)
            side = next(iter(result.wins)) if result else ""
            chance = f"{side} {result.percent(result.wins[side])}" if result else ""
            return PickerItem(encounter.id, encounter.name, _opposition(encounter), chance)
        verdict = fights[0].verdict
        detail = " · ".join(filter(None, (verdict, _opposition(encounter))))
        return PickerItem(
            encounter.id, encounter.name, detail, tr("Played") if verdict else tr("In progress")
        )

    def _show_played(self) -> None:
        fights = self._played.get(self.list.value, [])
        lines = [
            tr("Played {} · {}").format(date_and_time(each.started_at), each.verdict)
            if each.verdict
            else tr("Started {}, and still in progress").format(date_and_time(each.started_at))
            for each in fights[:_PLAYS_SHOWN]
        ]
        if len(fights) > _PLAYS_SHOWN:
            lines.append(tr("{} more in the Fights tab").format(len(fights) - _PLAYS_SHOWN))
        show_text(self.played, "\n".join(lines))

    def _show_selected(self) -> None:
        encounter, campaign = self._selected, self._campaign
        for tool in self._tools:
            tool.setEnabled(encounter is not None)
        notes = " ".join(encounter.notes.split()) if encounter else ""
        show_text(self.notes, notes[:_NOTES_SHOWN] + ("…" if len(notes) > _NOTES_SHOWN else ""))
        self.notes.setToolTip(tooltip(encounter.notes if encounter else ""))
        self._show_played()
        self.absent.hide()
        self._details.setVisible(encounter is not None)
        self._card.setVisible(bool(encounter and campaign and odds_shown(campaign)))
        if encounter and campaign:
            self.view.show_forecast(lambda: self._forecast(encounter))

    def _forecast(self, encounter: Encounter) -> Forecast:
        ready = self._forecasts.lineup(encounter)
        if ready.absent:
            show_text(self.absent, tr("Left out, being dead or gone: {}.").format(listed(ready.absent)))
        return self._forecasts.of(encounter)

    def _prepare(self) -> None:
        self._open(None)

    def _edit(self) -> None:
        if self._selected:
            self._open(self._selected)

    def _open(self, encounter: Encounter | None) -> None:
        commit_typing(self.window())
        if campaign := self._campaign:
            with reporting(self):
                ready = encounters.get_ready(self._library, campaign, encounter) if encounter else None
                dialog = SetupDialog(self.window(), self._workspace, campaign, (), self._open_fight)
                dialog.prepare(encounter, ready)
                dialog.open()

    def _duplicate(self) -> None:
        if self._campaign and self._selected:
            with reporting(self):
                encounters.duplicate(self._library, self._campaign.id, self._selected)

    def print_shown(self) -> bool:
        from rolecall_gui.printing import encounter, preview

        commit_typing(self.window())
        if self._campaign and self._selected:
            with reporting(self):
                make = partial(encounter.encounter_document, self._library, self._campaign, self._selected)
                preview.open_preview(self, make)
        return self._selected is not None

    def _delete(self) -> None:
        if self._campaign and self._selected:
            with reporting(self):
                encounters.delete(self._library, self._campaign.id, self._selected)

    def _start(self) -> None:
        commit_typing(self.window())
        if self._campaign and self._selected:
            with reporting(self):
                dice = self._workspace.dice
                self._open_fight(encounters.start(self._library, self._campaign, self._selected, dice))


def _opposition(encounter: Encounter) -> str:
    members = encounter.members
    foes = [each for each in members if each.side != members[0].side] or members
    return ", ".join(
        each.name
        + (f" ×{each.count}" if each.count > 1 else "")
        + (tr(" in round {}").format(each.round) if each.round > 0 else "")
        for each in foes
    )
