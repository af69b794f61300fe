"""Whose turn it is, and the buttons that move play on."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from rolecall.fight import actions
from rolecall.fight.groups import copies_of
from rolecall.gamekit.tactics.autoplay import foes_in_a_row
from rolecall.text import listed
from rolecall_gui import theme
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets.controls import action, button, label
from rolecall_gui.widgets.fitting import fit_title
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.painting import scaled, text_width
from rolecall_gui.widgets.text import tooltip, tr

_ROOM_FOR_A_NAME = 140  # pixels


class TurnBar(QWidget):
    def __init__(self, controller: FightController, wrap_up: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self._group: tuple[int, ...] = ()
        self._foes: tuple[int, ...] = ()
        self.turn, self.next = label(look="title"), label(look="small")
        for each in (self.turn, self.next):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        hint = tr("They take their turns now, and spread their attacks (Ctrl+Shift+P)")
        self.group = button("", lambda: self._play(self._group), icon="crowd", hint=hint)
        self.group.setAccessibleName(tr("The group attacks"))
        hint = tr("Each acts by the forecast's tactics, as one step to undo (Ctrl+P)")
        self.foes = button(
            tr("Play the foes' turn"), lambda: self._play(self._foes), icon="swords", hint=hint
        )
        self.skip = button(tr("End &turn"), lambda: controller.perform(actions.EndTurn()))
        self.begin = button(
            tr("&Begin the fight"), lambda: controller.perform(actions.Begin()), "primary", "swords"
        )
        self.go_on = button(
            tr("Roll and go on"), lambda: controller.perform(actions.Proceed()), "primary", "dice"
        )
        self.wrap_up = button(tr("Wrap up…"), wrap_up, "primary", "flag")
        action(self, "", lambda: self._play(self._foes), "Ctrl+P")
        action(self, "", lambda: self._play(self._group or self._foes), "Ctrl+Shift+P")
        names = column(self.turn, self.next, gap=0)
        self._buttons = row(self.group, self.foes, self.skip, self.begin, self.go_on, self.wrap_up, gap=6)
        self._both = row((names, 1), self._buttons, gap=6)
        self.setLayout(self._both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """Puts the buttons under the name, where beside it they would leave too little of it."""
        wanted = min(text_width(self.turn.text(), theme.TITLE, bold=True), scaled(_ROOM_FOR_A_NAME))
        is_cramped = self.width() - self._buttons.sizeHint().width() < wanted
        self._both.setDirection(
            QBoxLayout.Direction.TopToBottom if is_cramped else QBoxLayout.Direction.LeftToRight
        )
        room = self.width() if is_cramped else self.width() - self._buttons.sizeHint().width() - 6
        fit_title(self.turn, room)

    def refresh(self) -> None:
        state, combat = self._controller.state, self._controller.combat
        actor, over, paused = combat.current(state), combat.is_over(state), combat.is_paused(state)
        waiting, choosers = combat.waiting(state), combat.choosers(state)
        self._foes = () if choosers else foes_in_a_row(combat, state, self._controller.players)
        copies = copies_of(state, actor) if actor and self._foes else []
        group = tuple(each.id for each in waiting if each in copies and not each.hidden)
        self._group = group if len(group) > 1 and set(group) != set(self._foes) else ()
        if choosers:
            title = tr("{} to choose").format(listed(each.name for each in choosers))
        elif actor or over:
            title = actor.name if actor else combat.verdict(state)
        elif paused:
            title = waiting[0].name if waiting else tr("Round {} is over").format(state.round)
        else:
            title = tr("Ready when you are")
        self.turn.setText(title)
        self.turn.setToolTip(tooltip(title))
        following = tr("Next: {}").format(waiting[1].name) if len(waiting) > 1 else tr("Last in this round")
        self.next.setText(following if actor and not choosers else "")
        self.group.setText(tr("All {} attack").format(len(group)))
        self.group.setVisible(bool(self._group))
        self.foes.setVisible(bool(self._foes))
        if actor and self._foes:
            friendly = self._controller.is_friend(actor)
            self.foes.setText(tr("Play the allies' turn") if friendly else tr("Play the foes' turn"))
        self.skip.setVisible(actor is not None and not choosers)
        self.begin.setVisible(not state.round)
        self.go_on.setVisible(paused and not choosers)
        self.wrap_up.setVisible(over)
        self._make_room()

    def _play(self, who: tuple[int, ...]) -> None:
        if who:
            self._controller.perform(actions.PlayTurns(who))
