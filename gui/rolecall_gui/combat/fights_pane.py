"""A campaign's fights, running and past."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rolecall.library.fighting import fights
from rolecall.library.fighting.fights import FightRow
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign
from rolecall_gui.widgets.controls import action, button, without_double_click
from rolecall_gui.widgets.dialogs import ask_text, bring_up, stand_alone
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import date_and_time, tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.combat.window import FightWindow


class FightsPane(QWidget):
    """`running` carries how many of the campaign's fights have not ended."""

    running = Signal(int)

    def __init__(self, workspace: Workspace, selected_ids: Callable[[], list[str]]) -> None:
        super().__init__()
        self._workspace, self._library, self._selected_ids = workspace, workspace.library, selected_ids
        self._campaign: Campaign | None = None
        self._dialogs: dict[str, FightWindow] = {}  # by the fight's id
        self.start_action = action(self, tr("Start a &fight…"), self._set_up, "Ctrl+B", "swords")
        empty = tr("No fights yet. They are saved at every step, and stay here to read afterwards.")
        self.list = Picker(tr("Fights"), look="", empty=empty)
        action(self.list, tr("Rename…"), self._rename)
        action(self.list, tr("Delete"), self._delete, "Del", "trash", local=True)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._open = button(tr("Open"), self._open_selected)
        self._remove = without_double_click(button(tr("Delete"), self._delete))
        start = button(tr("Start a fight"), self._set_up, "primary", "swords")
        self.setLayout(column(row(start, None, self._open, self._remove), (self.list, 1), margin=10))
        self.list.chosen.connect(self._open_selected)
        workspace.changed.connect(self._library_changed)

    def show_campaign(self, campaign: Campaign | None) -> None:
        self._campaign = campaign
        rows = fights.list_all(self._library, campaign.id) if campaign else []
        self.list.offer(
            [
                PickerItem(
                    each,
                    each.name,
                    f"{self._library.games[each.game].title} · {date_and_time(each.started_at)}",
                    each.verdict or tr("In progress"),
                )
                for each in rows
            ]
        )
        self._open.setEnabled(bool(rows))
        self._remove.setEnabled(bool(rows))
        self.running.emit(sum(each.verdict is None for each in rows))

    def open_fight(self, fight: FightRow) -> None:
        from rolecall_gui.combat.window import FightWindow

        with reporting(self):
            if (dialog := self._dialogs.get(fight.id)) is None:
                dialog = self._dialogs[fight.id] = FightWindow(self.window(), self._workspace, fight)
                dialog.finished.connect(lambda: self._dialogs.pop(fight.id, None))
                stand_alone(dialog)
            bring_up(dialog)

    def in_front(self) -> "FightWindow | None":
        return next((each for each in self._dialogs.values() if each.isActiveWindow()), None)

    def close_dialogs(self) -> None:
        for dialog in list(self._dialogs.values()):
            dialog.close()

    def _library_changed(self, changes: Changes) -> None:
        if "fights" in changes:
            self.show_campaign(self._campaign)

    def _set_up(self) -> None:
        from rolecall_gui.combat.preparing.setup import SetupDialog

        commit_typing(self.window())
        if self._campaign:
            with reporting(self):
                SetupDialog(
                    self.window(), self._workspace, self._campaign, self._selected_ids(), self.open_fight
                ).open()

    def _open_selected(self) -> None:
        if self.list.value:
            self.open_fight(self.list.value)

    def _rename(self) -> None:
        if fight := self.list.value:
            submit = partial(fights.rename, self._library, fight)
            ask_text(self, tr("Rename fight"), tr("Fight name"), tr("Rename"), submit, fight.name, fight.id)

    def _delete(self) -> None:
        if self.list.value:
            with reporting(self):
                fights.delete(self._library, self.list.value)
