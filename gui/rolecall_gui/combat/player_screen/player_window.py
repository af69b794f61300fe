"""The window for another screen, with a fight or a handout as the players see it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from rolecall.fight import player_view
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.player_screen.player_canvas import PlayerCanvas
from rolecall_gui.widgets import window_menus
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class PlayerWindow(Dialog):
    """Shows only what the players may see. It leaves out even the fight's name, which may name a foe."""

    keeps_draft = False

    def __init__(
        self, parent: QWidget, workspace: Workspace, controller: FightController | None = None
    ) -> None:
        super().__init__(parent, tr("Player view – Rolecall"))
        self.setWindowFlags(Qt.WindowType.Window)
        self._controller = controller
        self.stage = PlayerCanvas(workspace.library)
        self._layers = QStackedLayout(self)
        self._layers.addWidget(self.stage)
        for other in QApplication.topLevelWidgets():  # there is one screen, which this takes over
            if isinstance(other, PlayerWindow) and other is not self:
                other.close()
        keys = "Ctrl+Meta+F" if window_menus.SHARED_MENU_BAR else "F11"  # macOS keeps F11 for itself
        full_screen = action(self, tr("Full screen"), self._toggle_full_screen, keys)
        window_menus.give(self, {tr("Window"): [full_screen, window_menus.close_action(self)]})
        workspace.restore_geometry(self, "players", 1100, 660)
        if controller:
            controller.changed.connect(self._refresh)
            self._refresh()
        else:
            self.cover(QWidget())

    @property
    def shown(self) -> QWidget:
        return self._layers.currentWidget() or self.stage

    def cover(self, handout: QWidget | None) -> None:
        """Shows something in place of whatever was there. None goes back to the fight, if there is one."""
        if handout is None and self._controller is None:
            return
        old = self.shown
        if handout:
            self._layers.addWidget(handout)
        self._layers.setCurrentWidget(handout or self.stage)
        if old is not self.stage:
            self._layers.removeWidget(old)
            old.deleteLater()

    def _refresh(self) -> None:
        assert self._controller
        fight = self._controller.fight
        known, state = self._controller.public_names, self._controller.state
        players = {state.combatants[who].character_id or "" for who in self._controller.players}
        spot_of = self._controller.combat.spot_of
        view = player_view.player_view(
            fight.record, fight.game.health, players, known, spot_of, fight.introductions()
        )
        self.stage.show_view(view, self._controller.running)
        if state.acted or state.round > 1:  # until someone acts, the GM is still setting the scene
            self._controller.known_as |= player_view.public_names(fight.record, known)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.isFullScreen():  # closing would show the players whatever lies behind
            self._toggle_full_screen()
