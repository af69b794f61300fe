"""The lane of spots, with a token for each combatant."""

from typing import cast

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from rolecall.games.west_sector.combat.actions import TakeCover
from rolecall.games.west_sector.combat.choices.helping import MoveChoice
from rolecall.games.west_sector.combat.initiative import is_powerful
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, State
from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.ships import crew
from rolecall_gui import theme
from rolecall_gui.games.base import Board, FightHost
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import action, check
from rolecall_gui.widgets.text import tooltip, tr


class Lane(Board):
    """Shows where everyone is.

    Drag a token, or pick one with Up and Down and move it with Left and Right.

    """

    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self.setAccessibleName(tr("Positions"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._acting, self.held = 0, 0
        self.cover = check(tr("In &cover"), lambda: self._toggle_cover(self._acting))
        self.switches = (self.cover,)
        action(self, "", lambda: self.step(self.held, -1), "Alt+Left")
        action(self, "", lambda: self.step(self.held, 1), "Alt+Right")
        self._fighters: dict[int, Fighter] = {}
        self._powerful: set[int] = set()
        self._dragged_to: QPoint | None = None

    def show_state(self, state: State, actor: Fighter | None) -> None:
        self._state, on_foot = state, not crew.is_space_battle(state)
        self.setVisible(on_foot and state.scene.distances)
        self.cover.setVisible(on_foot and actor is not None)
        self.cover.setChecked(bool(actor and actor.status.cover))
        on_lane = (each for each in state.combatants.values() if not each.left)
        self._fighters = {each.id: each for each in on_lane if each.sheet.hp or each.sheet.out_of_action}
        self._powerful = {each.id for each in self._fighters.values() if is_powerful(state, each)}
        acting = actor.id if actor else 0
        if acting != self._acting or self.held not in self._fighters:
            self.held = acting or next(iter(self._fighters), 0)
        self._acting = acting
        spots = (f"{each.name}: {each.status.spot + 1}" for each in self._fighters.values())
        self.setAccessibleDescription(", ".join(spots))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(SPOTS * 44, 100 + painting.line_height())

    def spot_rect(self, spot: int) -> QRect:
        """Returns where a spot is drawn. Crowded spots are wider than empty ones."""
        crowds = [
            sum(each.status.spot == place for each in self._fighters.values()) for place in range(SPOTS)
        ]
        shares = [1 + min(crowd, 12) * 0.22 for crowd in crowds]
        left, right = (round(self.width() * sum(shares[:end]) / sum(shares)) for end in (spot, spot + 1))
        return QRect(left, 0, right - left - 3, self.height())

    def tokens(self) -> dict[int, QRect]:
        places = {}
        for spot in range(SPOTS):
            here = [each for each in self._fighters.values() if each.status.spot == spot]
            room = self.spot_rect(spot).adjusted(13, painting.line_height() + 6, -3, -1)
            size = next(
                (s for s in range(48, 8, -1) if (room.width() // s) * (room.height() // s) >= len(here)), 8
            )
            across = max(1, min(len(here), room.width() // size))
            left = room.x() + (room.width() - across * size) // 2
            for place, each in enumerate(here):
                places[each.id] = QRect(
                    left + place % across * size, room.y() + place // across * size, size - 3, size - 3
                )
        return places

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, held = theme.colors(), self._fighters.get(self.held)
        with QPainter(self) as painter:
            for spot in range(SPOTS):
                rect, away = self.spot_rect(spot), abs(spot - held.status.spot) if held else SPOTS
                aimed = self._dragged_to is not None and spot == self._spot_at(self._dragged_to)
                painting.box(
                    painter,
                    rect,
                    colors.tint if away == 0 else colors.card,
                    colors.accent if aimed else colors.line,
                    8,
                )
                words = tr(RANGES[away]) if away < len(RANGES) else ""
                top = QRect(rect.x(), 3, rect.width(), painting.line_height())
                painting.text(painter, top, words, colors.muted, 0.82, align=painting.CENTRE)
                foot = QRect(rect.x(), rect.bottom() - top.height(), 18, top.height())
                painting.text(painter, foot, str(spot + 1), colors.muted, 0.75, align=painting.CENTRE)
            for who, rect in self.tokens().items():
                if who == self.held and self._dragged_to is not None:
                    rect.moveCenter(self._dragged_to)
                self._paint_token(painter, rect, self._fighters[who])

    def _paint_token(self, painter: QPainter, rect: QRect, fighter: Fighter) -> None:
        colors, host = theme.colors(), self.host
        friend = host.is_friend(fighter)
        bar, side = QRect(rect.x(), rect.bottom() - 3, rect.width(), 4), max(1, rect.width() - 6)
        rect = QRect(rect.x() + 3, rect.y(), side, side)
        if fighter.id == self._acting or (fighter.id == self.held and self.hasFocus()):
            ring = colors.text if fighter.id == self.held and self.hasFocus() else colors.accent
            painting.box(painter, rect.adjusted(-3, -3, 3, 3), ring, radius=side / 2 + 3 if friend else 5)
        painter.setOpacity(1 if fighter.sheet.hp else 0.35)
        painting.portrait(painter, rect, host.thumbnail(fighter.portrait_id, fighter.name)(side), friend)
        painter.setOpacity(1)
        painting.health_bar(painter, bar, host.health(fighter), 4)
        conditions = host.conditions(fighter)
        number = painting.copy_number(fighter.name) if fighter.portrait_id else ""
        marks = (
            "★" if fighter.id in self._powerful else "",
            "▙" if fighter.status.cover else "",
            number,
            "".join(name[0] for name in conditions[:1]) + ("+" if len(conditions) > 1 else ""),
        )
        corners = rect.topRight(), rect.bottomLeft(), rect.bottomRight(), rect.topLeft()
        for mark, corner in zip(marks, corners, strict=True):
            if mark:
                badge = QRect(0, 0, 15, 15)
                badge.moveCenter(corner + (rect.center() - corner) * 0.25)
                painting.box(painter, badge, colors.card, colors.edge, 7)
                painting.text(
                    painter, badge.adjusted(-4, 0, 4, 0), mark, colors.ruling, 0.7, True, painting.CENTRE
                )

    def _token_at(self, point: QPoint) -> int:
        return next((who for who, rect in self.tokens().items() if rect.contains(point)), 0)

    def _spot_at(self, point: QPoint) -> int:
        return max((spot for spot in range(SPOTS) if self.spot_rect(spot).left() <= point.x()), default=0)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = self._fighters.get(self._token_at(event.pos()))
            help_text = tr(
                "Drag a token to move it, or double-click it for cover. Click a spot to select all there."
            )
            QToolTip.showText(
                event.globalPos(), self.host.row_for(under).tooltip if under else tooltip(help_text), self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            who := self._token_at(event.position().toPoint())
        ):
            self.held, self._dragged_to = who, self.tokens()[who].center()
            self.update()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._pick_spot(self._spot_at(event.position().toPoint()))

    def _pick_spot(self, spot: int) -> None:
        self.group_picked.emit([each.id for each in self._fighters.values() if each.status.spot == spot])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if who := self._token_at(event.position().toPoint()):
            self._toggle_cover(who)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is not None:
            self._dragged_to = event.position().toPoint()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is None:
            return
        self._dragged_to, who, spot = None, self.held, self._spot_at(event.position().toPoint())
        self.held = self._acting or who
        self.update()
        if spot == self._fighters[who].status.spot:
            self.picked.emit(who)
        else:
            self._move(who, spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, ids = event.key(), list(self._fighters)
        if self.held and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(self.held, 1 if key == Qt.Key.Key_Right else -1)
        elif self.held and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.held = ids[(ids.index(self.held) + (1 if key == Qt.Key.Key_Down else -1)) % len(ids)]
            self.update()
        elif self.held and key == Qt.Key.Key_Space:
            self._pick_spot(self._fighters[self.held].status.spot)
        else:
            super().keyPressEvent(event)

    def step(self, who: int, spots: int) -> None:
        if who in self._fighters and 0 <= (spot := self._fighters[who].status.spot + spots) < SPOTS:
            self._move(who, spot)

    def _move(self, who: int, spot: int) -> None:
        combat = cast(WestSectorCombat, self.host.combat())
        self.taken.emit(MoveChoice(combat, self._state, self._fighters[who], spot))

    def _toggle_cover(self, who: int) -> None:
        self.host.perform(TakeCover(who, not self._fighters[who].status.cover))
