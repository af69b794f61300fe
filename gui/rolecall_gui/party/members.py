"""The list of party members: a card for each, with a tick that includes them in party actions."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rolecall.games.registry import GAMES
from rolecall.library import party
from rolecall.model import Character, Chip, Health
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace

_SMALL = 0.92


@dataclass(frozen=True)
class GameSummary:
    """A character's health, figures and conditions in one game. `game` is "" in a one-game party."""

    game: str
    health: Health
    figures: list[str]
    chips: list[Chip]


@dataclass(frozen=True)
class Member:
    """What one character's card shows."""

    character: Character
    money: str
    summaries: list[GameSummary]

    @classmethod
    def of(cls, character: Character, mixed: bool) -> "Member":
        """Builds a character's card. `mixed` says that the party plays several games, so each is named."""
        sheets = [(GAMES[game_id], sheet) for game_id, sheet in character.sheets.items()]
        money = {party.currency(game): party.money(character, game) for game, _ in sheets}
        summaries = [
            GameSummary(
                game.title if mixed else "",
                game.health(sheet),
                game.party.figures(sheet),
                game.party.conditions(sheet),
            )
            for game, sheet in sheets
        ]
        return cls(character, " · ".join(f"{amount:,} {name}" for name, amount in money.items()), summaries)

    @property
    def description(self) -> str:
        """The card's contents as plain text, for its tooltip and for screen readers."""
        lines = [
            ", ".join(filter(None, [s.game, s.health.text, *s.figures, *(chip.text for chip in s.chips)]))
            for s in self.summaries
        ]
        return "\n".join([self.money, *lines])


class _Model(QAbstractListModel):
    members: tuple[Member, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.members)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        member = self.members[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return member.character.name
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(f"{member.character.name}\n{member.description}")
        return member.description if role == Qt.ItemDataRole.AccessibleDescriptionRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: _Model, view: QListView) -> None:
        super().__init__(view)
        self._workspace, self._model, self._view = workspace, model, view

    def _indent(self) -> int:
        return 2 * painting.line_height() + 44

    def _lay_out(self, summary: GameSummary) -> list[tuple[str | Chip, QRect]]:
        """Returns where each figure and chip goes, from (0, 0), wrapped to leave room for the health bar."""
        width = self._view.viewport().width() - self._indent() - painting.scaled(84)
        metrics, line = QFontMetrics(theme.font(_SMALL)), painting.line_height() + 2
        items: list[str | Chip] = [*([f"{summary.game}:"] if summary.game else []), *summary.figures]
        places, x, y = [], 0, 0
        for item in [*items, *summary.chips]:
            words, pad = (item, 2) if isinstance(item, str) else (item.text, 14)
            wide = min(width, metrics.horizontalAdvance(words) + pad)
            if x and x + wide > width:
                x, y = 0, y + line
            places.append((item, QRect(x, y, wide, line - 1)))
            x += wide + 8
        return places

    def _height(self, summary: GameSummary) -> int:
        bottoms = [rect.bottom() + 3 for _, rect in self._lay_out(summary)]
        return max([painting.line_height() + 8, *bottoms])

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        summaries = self._model.members[index.row()].summaries
        return QSize(100, painting.line_height() + 14 + sum(map(self._height, summaries)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member, colors, line = self._model.members[index.row()], theme.colors(), painting.line_height()
        card, who, size = option.rect.adjusted(0, 2, -2, -2), member.character, 2 * line + 4
        ticked = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.save()
        painting.box(painter, card, colors.card, colors.accent if focused else colors.line, 8)
        tick = QRect(card.x() + 8, card.y() + line, 16, 16)
        painting.box(painter, tick, colors.primary if ticked else "", "" if ticked else colors.faint, 4)
        if ticked:
            theme.icon("tick").paint(painter, tick)
        picture = self._workspace.thumbnail(who.portrait_id, who.name)(size)
        painter.drawPixmap(QRect(card.x() + 31, card.y() + 6, size, size), picture)
        top = QRect(card.x() + self._indent(), card.y() + 5, card.width() - self._indent() - 8, line)
        wide = painting.text(painter, top, member.money, colors.muted, _SMALL, align=painting.RIGHT)
        painting.text(painter, top.adjusted(0, 0, -wide - 8, 0), who.name, colors.text, bold=True)
        y = top.bottom() + 3
        for summary in member.summaries:
            health = QRect(top.right() - painting.scaled(68), y, painting.scaled(68), line)
            painting.text(painter, health, summary.health.text, colors.text, _SMALL, align=painting.RIGHT)
            painting.health_bar(painter, QRect(health.x(), y + line, health.width(), 6), summary.health)
            for item, rect in self._lay_out(summary):
                if isinstance(item, Chip):
                    painting.chip(painter, rect.translated(top.x(), y), item)
                else:
                    color = colors.accent if item == f"{summary.game}:" else colors.muted
                    painting.text(painter, rect.translated(top.x(), y), item, color, _SMALL)
            y += self._height(summary)
        painter.restore()


class MemberList(QListView):
    """Shows a card for each party member. A click ticks or unticks it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName(tr("The party"))
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(workspace, self._model, self))
        self.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def members(self) -> tuple[Member, ...]:
        return self._model.members

    @property
    def ticked(self) -> list[Character]:
        return [self.members[row].character for row in sorted(each.row() for each in self.selectedIndexes())]

    def show_members(self, members: tuple[Member, ...]) -> None:
        """Replaces the cards and keeps their ticks. A newly listed player character starts ticked."""
        known, ticked = {each.character.id for each in self.members}, {each.id for each in self.ticked}
        current, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.members = members
        self._model.endResetModel()
        self.selectAll()
        flags, selection = QItemSelectionModel.SelectionFlag, self.selectionModel()
        for place, who in enumerate(each.character for each in members):
            if not (who.id in ticked if who.id in known else who.kind == "pc"):
                selection.select(self._model.index(place), flags.Deselect)
        selection.setCurrentIndex(self._model.index(current), flags.NoUpdate)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
