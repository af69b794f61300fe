"""Copies any of the dice tray's rolls for a forum."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rolecall.dice.rolling import Result
from rolecall.errors import RolecallError
from rolecall.exchange import forum_text
from rolecall_gui.widgets.controls import DropDown, button
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import row
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import tr

_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class CopyRollsDialog(Form):
    """Lists the rolls to tick. Those at the places in `ticked` start ticked."""

    keeps_draft = False

    def __init__(self, tray: QWidget, results: Sequence[Result], ticked: Collection[int], forum: str) -> None:
        self._tray, self._results = tray, list(results)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Rolls to copy"))
        self.list.setProperty("look", "boxed")
        for place, result in enumerate(results):
            totals = ", ".join(str(roll.total) for roll in result.rolls)
            item = QListWidgetItem(f"{result.title} → {totals or result.verdict}", self.list)
            item.setCheckState(_STATES[place in ticked])
        self.list.setCurrentRow(max(ticked, default=0))
        self.format = DropDown(tr("Forum"), forum_text.FORUM.choices)
        self.format.show_value(forum)
        tools = row(button(tr("Tick them all"), self._tick_all, "link"), None, self.format)
        super().__init__(tray.window(), tr("Copy rolls"), tr("Copy"), self._copy, (self.list, 1), tools)

    def _tick_all(self) -> None:
        for place in range(self.list.count()):
            self.list.item(place).setCheckState(_STATES[True])

    def _copy(self) -> None:
        chosen = [
            result
            for place, result in enumerate(self._results)
            if self.list.item(place).checkState() == _STATES[True]
        ]
        if not chosen:
            raise RolecallError(tr("Tick the rolls to copy."))
        copy_text(self._tray, forum_text.results(chosen, self.format.value), self.format.value)
