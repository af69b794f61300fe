"""Rolls up any number of characters at once."""

import time
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from rolecall.library import campaigns, characters, random_tables
from rolecall.library.generation import MAX_COUNT, MAX_LEVEL, generate
from rolecall.model import KINDS, Campaign, Character
from rolecall.structs import replace
from rolecall_gui.widgets.controls import DropDown, Field, Number
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import headed, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class GenerateDialog(Form):
    """Adds random characters whose names are not in `taken`, and passes them to `done`.

    They are generated between events, so that the dialog can show progress and be cancelled. All are saved in
    one write at the end.
    """

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign,
        taken: Sequence[str],
        done: Callable[[Sequence[Character]], object],
    ) -> None:
        self._workspace, self._campaign, self._taken, self._done = workspace, campaign, taken, done
        self.count = Number(tr("How many"), 1, MAX_COUNT, 5)
        self.kind = DropDown(tr("Kind"), {kind: tr(title) for kind, title in KINDS.items()})
        self.kind.show_value("npc")
        self.level = Number(tr("Level"), 1, MAX_LEVEL, 1)
        level = holder(headed(tr("Level"), self.level))
        self.tag = Field(tr("Tag"), tr("Optional"))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.hide()
        fields = row(
            headed(tr("How many"), self.count),
            headed(tr("Kind"), self.kind),
            level,
            (headed(tr("Tag"), self.tag), 1),
        )
        super().__init__(
            parent, tr("Generate characters"), tr("Generate"), self._start, fields, self.progress
        )
        level.setVisible(any(workspace.library.games[game].has_levels for game in campaign.games))
        self._made: list[Character] = []
        self._generator: Iterator[Character] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._generate_some)
        self.finished.connect(self._timer.stop)
        self.count.setFocus()
        self.count.selectAll()

    def accept(self) -> None:
        if not self._timer.isActive():
            super().accept()

    def _start(self) -> None:
        campaign, library = self._campaign, self._workspace.library
        rules = {game: campaigns.rules(library, campaign, game) for game in campaign.games}
        count, dice = self.count.value(), self._workspace.dice
        self._made, self._generator = (
            [],
            generate(
                self._workspace.library.games,
                campaign.id,
                rules,
                self.kind.value,
                count,
                dice,
                self._taken,
                self.level.value(),
                random_tables.on_hand(library, campaign),
            ),
        )
        self.progress.setRange(0, count)
        self.progress.show()
        self.confirm.setEnabled(False)
        self._timer.start()

    def _generate_some(self) -> None:
        self._timer.stop()
        with reporting(self):
            deadline = time.monotonic() + 0.015
            for character in self._generator:
                self._made.append(replace(character, tags=(self.tag.value,)))
                if time.monotonic() > deadline:
                    self.progress.setValue(len(self._made))
                    self._timer.start()
                    return
            self._done(characters.add(self._workspace.library, self._campaign, self._made))
            self.accept()
        self.confirm.setEnabled(True)
