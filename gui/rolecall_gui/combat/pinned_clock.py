"""A clock from the journal, beside a fight."""

from functools import partial

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QMenu

from rolecall.library import clocks
from rolecall.library.storage.change_log import Changes
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.pictures.marks import clock_face
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class PinnedClock(Card):
    """Ticks as each round ends, and goes back if that is undone. `menu` offers the campaign's clocks.

    The pin is in the settings: the clock's key, the last round seen, and the rounds that began with a tick.
    """

    def __init__(self, workspace: Workspace, controller: FightController) -> None:
        self._face, self.text = QLabel(), label(wrap=True)
        tick = button(tr("Tick"), self._tick, "link")
        unpin = button("", partial(self._pin, ""), "link", "close", tr("Unpin the clock"))
        super().__init__("", row(self._face, (self.text, 1), tick, unpin))
        self._library, self._settings, self._controller = workspace.library, workspace.settings, controller
        self._campaign_id, self._setting = (
            controller.fight.row.campaign_id,
            f"pinned/{controller.fight.row.id}",
        )
        rounds, _, self._key = str(self._settings.value(self._setting, "")).partition(":")
        self._round, *self._ticked = [int(each) for each in rounds.split() if each.isdecimal()] or [1]
        self.menu = QMenu(tr("Pin a clock"), self)
        self.menu.aboutToShow.connect(self._offer)
        workspace.changed.connect(self._library_changed)
        controller.changed.connect(self._follow_round)

    def _offer(self) -> None:
        self.menu.clear()
        with reporting(self):
            for key, clock in clocks.in_campaign(self._library, self._campaign_id).items():
                self.menu.addAction(
                    caption(f"{clock.name} {clock.filled}/{clock.size}"), partial(self._pin, key)
                )
        if self.menu.isEmpty():
            self.menu.addAction(tr("Add one to a page of the journal first")).setEnabled(False)

    def _pin(self, key: str) -> None:
        self._key, self._round, self._ticked = key, max(1, self._controller.state.round), []
        self._keep()
        self.refresh()

    def _keep(self) -> None:
        if self._key:
            self._settings.setValue(
                self._setting, f"{' '.join(map(str, (self._round, *self._ticked)))}:{self._key}"
            )
        else:
            self._settings.remove(self._setting)

    def _tick(self) -> None:
        with reporting(self):
            clocks.move(self._library, self._campaign_id, self._key, 1)

    def _follow_round(self) -> None:
        move = partial(clocks.move, self._library, self._campaign_id, self._key)
        with reporting(self):
            while self._key and self._round != (now := max(1, self._controller.state.round)):
                is_later = now > self._round
                self._round += 1 if is_later else -1
                if self._ticked and self._ticked[-1] > self._round:
                    self._ticked.pop()
                    move(-1)
                elif is_later and move(1):
                    self._ticked.append(self._round)
                self._keep()

    def _library_changed(self, changes: Changes) -> None:
        if changes.keys() & {"pages", "campaigns"}:
            self.refresh()

    def refresh(self) -> None:
        clock = None
        with reporting(self):
            clock = clocks.in_campaign(self._library, self._campaign_id).get(self._key) if self._key else None
        if clock:
            face = clock_face(clock.filled, clock.size, 2 * line_height(), self.devicePixelRatio())
            self._face.setPixmap(QPixmap.fromImage(face))
            words = tr("{}: it has run out") if clock.filled == clock.size else tr("{}: {} of {}")
            self.text.setText(words.format(clock.name, clock.filled, clock.size))
        self.setVisible(clock is not None)
