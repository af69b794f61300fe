"""The fight window: the order of play, the acting combatant's choices, and the log."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
)

from rolecall.exchange import forum_text
from rolecall.fight import actions
from rolecall.fight.pending import WhoRolls
from rolecall.gamekit.posts.inbox import stored_inbox
from rolecall.library.fighting.fights import FightRow
from rolecall.library.fighting.open_fight import OpenFight
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.correction_dialog import CorrectionDialog
from rolecall_gui.combat.ending import EndingDialog
from rolecall_gui.combat.forecast_dialog import ForecastDialog
from rolecall_gui.combat.log import FightLog
from rolecall_gui.combat.note_box import NoteBox
from rolecall_gui.combat.notes import Cues, NotesCard
from rolecall_gui.combat.party_strip import PartyStrip
from rolecall_gui.combat.pinned_clock import PinnedClock
from rolecall_gui.combat.player_screen.player_window import PlayerWindow
from rolecall_gui.combat.turn.bar import TurnBar
from rolecall_gui.combat.turn.panel import TurnPanel
from rolecall_gui.combat.turn.questions import Questions
from rolecall_gui.combat.turn.roll_prompt import RollPrompt
from rolecall_gui.combat.turn_order.order_pane import OrderPane
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.registry import game_ui
from rolecall_gui.widgets import window_menus
from rolecall_gui.widgets.controls import DropDown, action, button, is_undo_for_window, label
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.layout import Card, Scroller, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.sending.copy_menu import copy_menu, menu_button
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace

_PLAIN_TYPING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier


def _show_in_front(window: QWidget) -> None:
    """Shows the window over the others. Unlike `bring_up`, it does not ask for the keyboard."""
    window.show()
    window.raise_()


class FightWindow(Dialog):
    """Runs one fight. It is not modal, and closing it loses nothing, since every step is stored."""

    keeps_draft = False

    def __init__(self, parent: QWidget, workspace: Workspace, fight: FightRow) -> None:
        super().__init__(parent, fight.name)
        self.subject = fight.id
        self.setWindowFlags(Qt.WindowType.Window)
        self._workspace = workspace
        controller = self.controller = FightController(self, workspace, fight)
        host = self._make_host()
        self.panel = TurnPanel(host, game_ui(self.fight.game).board(host))
        self.panel.options.added.connect(self._watch)
        self.order = OrderPane(workspace, controller, host)
        self.order.setFixedWidth(min(scaled(290), 340))  # large text must still fit a small screen
        self.turn_bar, self.cues = TurnBar(controller, self._end), Cues(controller)
        self._middle = holder(column(self.turn_bar, self.cues, (Scroller(self.panel), 1), gap=6))
        self.notes, self.log = NotesCard(workspace, controller), FightLog()
        self.note_box = NoteBox(controller)
        self.box = self.note_box.field
        self.questions, self.prompt = Questions(controller.override), RollPrompt(controller)
        self.copy = QMenu(self)
        self.copy.aboutToShow.connect(self._list_copies)
        story = Card(tr("Log"), (self.log, 1), self.note_box, tools=(menu_button(tr("Copy as…"), self.copy),))
        story.setMinimumWidth(300)
        self.clock = PinnedClock(workspace, controller)
        right = column(self.clock, self.notes, (story, 1), self.questions, self.prompt)
        body = row(self.order, (self._middle, 8), (right, 5), gap=14)
        self.setLayout(column(self._make_top(), (body, 1), margin=12, gap=8))
        for each in self._tools.findChildren(QAbstractButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for typed_in in (
            *self.findChildren(QLineEdit),
            *self.findChildren(QSpinBox),
            *self.panel.findChildren(Picker),
        ):
            self._watch(typed_in)
        controller.stepped.connect(self.panel.stepped)
        controller.changed.connect(self._refresh)
        controller.gone.connect(self.close)
        self.log.correct.connect(self._correct)
        self.prompt.closed.connect(self._focus_next_step)
        self.order.list.selection_changed.connect(self._show_party)
        workspace.restore_geometry(self, "combat", 1340, 730)
        self.clock.refresh()
        self._refresh()
        if controller.running and not self.fight.record.steps and controller.combat.begins_at_once:
            controller.perform(actions.Begin())
        self._focus_next_step()

    @property
    def fight(self) -> OpenFight:
        return self.controller.fight

    def _watch(self, control: QWidget) -> None:
        control.installEventFilter(self)

    def _make_host(self) -> FightHost:
        controller = self.controller
        return FightHost(
            controller.perform,
            self._workspace.thumbnail,
            lambda: controller.combat,
            lambda: self.fight.rules,
            lambda who: self.fight.game.health(who.sheet),
            lambda who: [
                *([tr("Hidden")] if who.hidden else []),
                *(each.name for each in controller.combat.conditions_of(who)),
            ],
            controller.is_friend,
            lambda ids: self.order.list.select(ids),
            lambda: [each.id for each in self.order.list.selected],
        )

    def _make_top(self) -> QWidget:
        controller, keys = self.controller, QKeySequence.StandardKey
        self.title, self.scene = label(look="subtitle", wrap=True), label(look="muted", wrap=True)
        self.party = PartyStrip()
        modes: dict[WhoRolls, str] = {
            "app": tr("The app rolls"),
            "players": tr("The players roll"),
            "everyone": tr("Everyone rolls"),
        }
        self.who_rolls = DropDown(tr("Who rolls"), modes)
        settings = self._workspace.settings
        self.who_rolls.show_value(
            settings.value("who_rolls", "everyone" if settings.value("real_dice") == "true" else "")
        )
        controller.who_rolls = self.who_rolls.value
        self.who_rolls.changed.connect(self._change_who_rolls)
        self.undo = button(tr("Undo"), controller.undo, icon="undo")
        self.redo = button(tr("Redo"), controller.redo, icon="redo")
        editing = [
            action(self, tr("Undo"), self.undo.click, keys.Undo),
            action(self, tr("Redo"), self.redo.click, keys.Redo),
            action(self, tr("Roll dice, or add a line"), self.box.setFocus, "Ctrl+R"),
        ]
        self.menu = QMenu(self)
        self.forecast = action(self, tr("Forecast"), self._open_forecast, "Ctrl+F")
        self._running_only = [
            self.forecast,
            action(self, tr("Player view"), self._open_player_view, "Ctrl+Shift+V"),
            action(self, tr("Posts…"), self._open_inbox, "Ctrl+M", "import"),
            action(self, tr("Correct a step…"), self._correct, "F2", "pencil"),
        ]
        if controller.state.scene.__struct_fields__:
            self._running_only.append(action(self, tr("Settings…"), self._edit_scene, icon="sliders"))
        for title, own in controller.choices.fight_actions().items():
            self._running_only.append(action(self, tr(title), partial(controller.perform, own)))
        self._running_only.append(self.clock.menu.menuAction())
        self._running_only.append(action(self, tr("End the fight…"), self._end, "Ctrl+E", "flag"))
        self.menu.addActions(self._running_only)
        closing = [window_menus.close_action(self)]
        window_menus.give(self, {tr("Edit"): editing, tr("Fight"): self._running_only, tr("Window"): closing})
        self._close = button(tr("Close"), self.close)
        more = menu_button(tr("Fight"), self.menu, look="")
        self.posts = button(tr("Posts"), self._open_inbox, icon="import", hint="Ctrl+M")
        self._tools = holder(row(self.posts, self.who_rolls, self.undo, self.redo, more, gap=6))
        return holder(
            row((column(self.title, self.scene, gap=0), 2), (self.party, 3), self._tools, self._close)
        )

    def _refresh(self) -> None:
        record, state, running = self.fight.record, self.controller.state, self.controller.running
        combat = self.controller.combat
        actor = combat.current(state) if running else None
        # Enter must go back to attacking, and never press Undo or End turn again.
        focused = self.focusWidget()
        spent = isinstance(focused, QAbstractButton) and not self.panel.isAncestorOf(focused)
        self.setWindowTitle(f"{self.fight.row.name} – Rolecall")
        self.title.setText(self.fight.row.name)
        stage = tr("Round {}").format(state.round) if state.round else tr("Not yet begun")
        self.scene.setText(f"{self.fight.row.verdict or stage} · {combat.wording.scene(state.scene)}")
        for part in (self.order, self.turn_bar, self.cues, self.notes):
            part.refresh()
        self.log.follow(record, running)
        for control in (self._tools, self._middle, self.box):
            control.setEnabled(running)
            control.setVisible(running)
        for each in self._running_only:
            each.setEnabled(running)
        for control, step in ((self.undo, record.last), (self.redo, record.undone)):
            control.setEnabled(step is not None)
            control.setToolTip(tooltip(f"{control.text()}: {step.undo_label}" if step else ""))
        self.forecast.setVisible(odds_shown(self.fight.rules))
        self._close.setVisible(not running)
        self.posts.setVisible(forum_text.FORUM.key in self.fight.rules.options or bool(stored_inbox(record)))
        self.questions.show_step(record.last if running else None)
        self.panel.display(state, self.controller.choices, running)
        self._show_party()
        left_the_list = focused is self.order.list and not self.order.list.selected
        in_a_list = focused in (self.panel.choices, self.panel.targets)
        if (
            actor is None
            or spent
            or left_the_list
            or in_a_list
            or not (focused and focused.isVisibleTo(self))
        ):
            self._focus_next_step()

    def _show_party(self) -> None:
        players, health = self.controller.players, self.fight.game.health
        party = [
            each for each in self.controller.state.combatants.values() if each.id in players and not each.left
        ]
        self.party.show_party(
            [(each.name, health(each.sheet)) for each in party] if self.order.list.overflows else []
        )

    def _focus_next_step(self) -> None:
        bar = self.turn_bar
        offered = (self.prompt.field, bar.wrap_up, bar.begin, bar.go_on, self.panel, self.log)
        next(each for each in offered if each.isVisibleTo(self)).setFocus()

    def _change_who_rolls(self) -> None:
        self.controller.who_rolls = self.who_rolls.value
        self._workspace.settings.setValue("who_rolls", self.who_rolls.value)
        if self.who_rolls.value == "app" and self.controller.pending:
            self.prompt.roll_the_rest()
        self._focus_next_step()

    def _list_copies(self) -> None:
        for old in self.copy.findChildren(QMenu):
            old.deleteLater()
        self.copy.clear()
        self.copy.addAction(tr("A report for the players…"), self._open_report)
        self.copy.addSeparator()
        rounds = {
            tr("My own log of round {}").format(number): number
            for number in range(self.controller.state.round, 0, -1)
        }
        for title, number in ({tr("My own full log, secrets too"): None} | rounds).items():
            write = partial(forum_text.fight_log, self.fight.row.name, self.fight.record, round=number)
            self.copy.addMenu(copy_menu(self.copy, title, write, message_parent=self, forum=self._forum))

    def _forum(self) -> str:
        return self.fight.rules.chosen(forum_text.FORUM)

    def _open_inbox(self) -> None:
        from rolecall_gui.combat.inbox.dialog import InboxDialog

        with reporting(self):
            InboxDialog(self, self._workspace, self.controller).open()

    def _open_report(self) -> None:
        from rolecall_gui.combat.inbox.report import open_report

        with reporting(self):
            open_report(self, self._workspace, self.controller)

    def _open_forecast(self) -> None:
        _show_in_front(self.findChild(ForecastDialog) or ForecastDialog(self, self.controller))

    def _open_player_view(self) -> None:
        players = self.findChild(PlayerWindow) or PlayerWindow(self, self._workspace, self.controller)
        players.cover(None)
        _show_in_front(players)

    def _correct(self, place: int | None = None) -> None:
        with reporting(self):
            CorrectionDialog(self, self.controller, place or self.log.last_opened).open()

    def _edit_scene(self) -> None:
        state = self.controller.state
        editor = game_ui(self.fight.game).scene_editor(self.fight.rules, state.scene)
        editor.leave_out_the_opening()
        editor.show_entrants([actions.Entrant(each.name, each.side, each.sheet) for each in state.lineup()])

        def submit() -> None:
            if editor.scene() != state.scene:
                self.controller.perform(actions.SetScene(editor.scene()))

        Form(self, tr("The fight's settings"), tr("Apply"), submit, (editor, 1)).open()

    def _end(self) -> None:
        self.controller.cancel()
        EndingDialog(self, self.controller).open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # Undo belongs to the fight, unless there is typing under way for it to take back.
            is_typing = isinstance(watched, QLineEdit) and watched.isModified() and bool(watched.text())
            return is_undo_for_window(event, is_typing)
        is_call = event.text().isalnum() and not event.modifiers() & ~_PLAIN_TYPING
        if event.type() == QEvent.Type.KeyPress and isinstance(watched, Picker) and is_call:
            return self._start_with_call(event.text())
        return False

    def _start_with_call(self, typed: str) -> bool:
        """Starts the ready action with the first key of a call, and returns whether it asks for dice."""
        if self.controller.who_rolls == "app" or (ready := self.panel.ready_action()) is None:
            return False
        self.controller.perform(ready, typed)
        return self.controller.pending is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and isinstance(focused, QPushButton):
            focused.click()
        elif enter and (isinstance(focused, QCheckBox) or focused is self.order.list):
            self._focus_next_step()  # these have no use for it
            if (heir := self.focusWidget()) and heir is not focused:
                QApplication.sendEvent(heir, event)
        elif event.key() == Qt.Key.Key_Escape:  # it never closes the window, mid-fight
            self.controller.cancel()
            self.order.list.select(())
            self._focus_next_step()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        if players := self.findChild(PlayerWindow):
            players.close()  # so that it remembers its screen
        super().done(result)
