"""The combat dialog: the order of play, the acting combatant's choices, and the log."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QMenu, QPushButton, QWidget

from rolecall.exchange import forum_text
from rolecall.fight import actions
from rolecall.library.fights import FightRow
from rolecall.library.open_fight import OpenFight
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.ending import EndingDialog
from rolecall_gui.combat.forecast_dialog import ForecastDialog
from rolecall_gui.combat.log import FightLog
from rolecall_gui.combat.order_pane import OrderPane
from rolecall_gui.combat.player_window import PlayerWindow
from rolecall_gui.combat.rulings import RulingsCard
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.widgets.controls import Choice, Field, action, button, label
from rolecall_gui.widgets.copy_menu import copy_menu, menu_button
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.layout import Card, column, holder, row, scrolling
from rolecall_gui.widgets.odds_bar import odds_shown
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.roller import Roller
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace


def _bring_up(window: QWidget) -> None:
    window.show()
    window.raise_()


class FightWindow(Dialog):
    """Not modal. Closing it loses nothing, since every step is already stored."""

    def __init__(self, parent: QWidget, workspace: Workspace, fight: FightRow) -> None:
        super().__init__(parent, fight.name)
        self.setWindowFlags(Qt.WindowType.Window)
        self._workspace = workspace
        self.roller = Roller(workspace.dice)
        self.roller.switch.setChecked(workspace.settings.value("real_dice") in (True, "true"))
        self.controller = FightController(workspace, fight, self.roller)
        host = FightHost(self.controller.perform, workspace.thumbnail, lambda: self.fight.rules)
        self.panel = GAME_UIS[fight.game].action_panel(host)
        self.order = OrderPane(workspace, self.controller, self.panel)
        self.order.setFixedWidth(min(scaled(270), 320))  # large text must still fit a small screen
        self.rulings = RulingsCard(self.controller.override)
        self.log = FightLog()
        self.note = Field(tr("Add a line to the log"))
        self.note.returnPressed.connect(self._narrate)
        self.copy = QMenu(self)
        self.copy.aboutToShow.connect(self._list_copies)
        story = Card(tr("Log"), (self.log, 1), self.note, tools=(menu_button(tr("Copy as…"), self.copy),))
        story.setMinimumWidth(300)
        self._middle = self._make_middle()
        body = row(self.order, (self._middle, 3), (column((story, 1), self.rulings), 2), gap=14)
        self.setLayout(column(self._make_top(), (body, 1), margin=14, gap=10))
        for each in self._tools.findChildren(QAbstractButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.controller.stepped.connect(self.panel.stepped)
        self.controller.changed.connect(self._refresh)
        self.controller.gone.connect(self.close)
        workspace.restore_geometry(self, "combat", 1340, 730)
        self._refresh()
        if (
            self.controller.running
            and not self.fight.record.steps
            and self.fight.record.combat.begins_at_once
        ):
            self._begin()
        self._focus_next_step()

    @property
    def fight(self) -> OpenFight:
        return self.controller.fight

    def _make_top(self) -> QWidget:
        self.title, self.scene = label(look="subtitle", wrap=True), label(look="muted", wrap=True)
        self.undo = button(tr("Undo"), self.controller.undo, icon="undo")
        self.redo = button(tr("Redo"), self.controller.redo, icon="redo")
        action(self, "", self.undo.click, QKeySequence.StandardKey.Undo)
        action(self, "", self.redo.click, QKeySequence.StandardKey.Redo)
        action(self, "", self.close, QKeySequence.StandardKey.Close)
        settings = button(tr("Settings…"), self._edit_scene, icon="sliders")
        end = button(tr("End the fight…"), self._end, icon="flag")
        action(self, "", end.click, "Ctrl+E")
        self.forecast = button(tr("Forecast"), self._open_forecast, hint=tr("Who is likely to win from here"))
        hint = tr("A window for another screen. Hide any foes first, from the order of play.")
        players = button(tr("Player view"), self._open_player_view, hint=hint)
        self._close = button(tr("Close"), self.close)
        self._tools = holder(
            row(self.roller.switch, self.undo, self.redo, self.forecast, players, settings, end, gap=6)
        )
        return holder(row((column(self.title, self.scene, gap=0), 1), self._tools, self._close))

    def _make_middle(self) -> QWidget:
        self.turn = label(look="title", wrap=True)
        self.actor = Choice(tr("Who acts now"))
        self.actor.setToolTip(tooltip(tr("Let someone who has not yet acted go first.")))
        self.actor.setMaximumWidth(scaled(170))
        self.actor.changed.connect(self._jump_in)
        self.skip = button(tr("End &turn"), lambda: self.controller.perform(actions.EndTurn()))
        self.begin = button(tr("&Begin the fight"), self._begin, "primary", "swords")
        self.wrap_up = button(tr("Wrap up…"), self._end, "primary", "flag")
        top = row((self.turn, 1), self.actor, self.skip, self.begin, self.wrap_up)
        return holder(column(top, (scrolling(self.panel), 1), self.roller))

    def _refresh(self) -> None:
        record, state, running = self.fight.record, self.controller.state, self.controller.running
        combat = record.combat
        actor = combat.current(state) if running else None
        # Enter must go back to attacking, and never press Undo or End turn again.
        focused = self.focusWidget()
        spent = isinstance(focused, QAbstractButton) and not self.panel.isAncestorOf(focused)
        spent = spent or bool(focused and self.rulings.isAncestorOf(focused))
        self.setWindowTitle(f"{self.fight.row.name} – Rolecall")
        self.title.setText(self.fight.row.name)
        stage = tr("Round {}").format(state.round) if state.round else tr("Not yet begun")
        self.scene.setText(f"{self.fight.row.verdict or stage} · {combat.wording.scene(state.scene)}")
        self.order.refresh()
        self.log.follow(record)
        for control in (self._tools, self._middle, self.note):
            control.setEnabled(running)
            control.setVisible(running)
        for control, step in ((self.undo, record.last), (self.redo, record.undone)):
            control.setEnabled(step is not None)
            control.setToolTip(tooltip(f"{control.text()}: {step.label}" if step else ""))
        self.forecast.setVisible(odds_shown(self.fight.rules))
        over = combat.is_over(state)
        self.turn.setText(
            actor.name if actor else combat.verdict(state) if over else tr("Ready when you are")
        )
        waiting = [each for each in state.lineup() if each.id not in state.acted and combat.is_active(each)]
        self.actor.offer({each.id: each.name for each in waiting})
        self.actor.show_value(actor and actor.id)
        self.actor.setVisible(actor is not None)
        self.skip.setVisible(actor is not None)
        self.begin.setVisible(not state.round)
        self.wrap_up.setVisible(over)
        self._close.setVisible(not running)
        self.rulings.show_step(record.last if running else None)
        self.panel.display(state, combat, actor)
        if actor is None or spent or not (focused and focused.isVisibleTo(self)):
            self._focus_next_step()

    def _focus_next_step(self) -> None:
        offered = (self.roller.field, self.wrap_up, self.begin, self.panel, self.log)
        next(each for each in offered if each.isVisibleTo(self)).setFocus()

    def _list_copies(self) -> None:
        for old in self.copy.findChildren(QMenu):
            old.deleteLater()
        self.copy.clear()
        rounds = {
            tr("Round {}").format(number): number for number in range(self.controller.state.round, 0, -1)
        }
        for title, number in ({tr("The whole log"): None} | rounds).items():
            write = partial(forum_text.fight_log, self.fight.row.name, self.fight.record, round=number)
            self.copy.addMenu(copy_menu(self.copy, title, write, message_parent=self))

    def _open_forecast(self) -> None:
        _bring_up(self.findChild(ForecastDialog) or ForecastDialog(self, self.controller))

    def _open_player_view(self) -> None:
        _bring_up(self.findChild(PlayerWindow) or PlayerWindow(self, self._workspace, self.controller))

    def _begin(self) -> None:
        self.controller.perform(actions.Begin())

    def _jump_in(self) -> None:
        current = self.fight.record.combat.current(self.controller.state)
        if current and current.id != self.actor.value:
            order = [who for who in self.controller.state.order if who != self.actor.value]
            order.insert(order.index(current.id), self.actor.value)
            self.controller.perform(actions.Reorder(tuple(order)))

    def _narrate(self) -> None:
        if self.note.value:
            self.controller.perform(actions.Narrate(self.note.value))
            self.note.clear()

    def _edit_scene(self) -> None:
        state = self.controller.state
        editor = GAME_UIS[self.fight.game.id].scene_editor(self.fight.rules, state.scene)
        editor.show_entrants([actions.Entrant(each.name, each.side, each.sheet) for each in state.lineup()])

        def submit() -> None:
            if editor.scene() != state.scene:
                self.controller.perform(actions.SetScene(editor.scene()))

        Form(self, tr("The fight's settings"), tr("Apply"), submit, (editor, 1)).open()

    def _end(self) -> None:
        self.roller.cancel()
        EndingDialog(self, self.controller).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and isinstance(focused, QPushButton):
            focused.click()
        elif enter and (isinstance(focused, QCheckBox) or focused is self.order.list):
            self._focus_next_step()  # these have no use for it
            if (heir := self.focusWidget()) and heir is not focused:
                QApplication.sendEvent(heir, event)
        elif event.key() == Qt.Key.Key_Escape:
            self.roller.cancel()  # and never the whole window, mid-fight
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        if players := self.findChild(PlayerWindow):
            players.close()  # so that it remembers its screen
        self._workspace.save_geometry(self, "combat")
        self._workspace.settings.setValue("real_dice", self.roller.switch.isChecked())
        super().done(result)
