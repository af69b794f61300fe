"""The list of what a search has found, with the letters that matched marked."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rolecall.library.search import Hit
from rolecall.snippets import marked
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import Index, Picker, PickerItem
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_ICONS = {
    "page": "book",
    "tie": "person",
    "stash": "tag",
    "encounter": "flag",
    "fight": "swords",
    "campaign": "crowd",
    "command": "sparkle",
    "rule": "sheet",
}


def row_height() -> int:
    return 2 * painting.line_height() + 16


def _item(hit: Hit) -> PickerItem:
    """Returns a hit's row: its name, why it matched or else what it is, and where it is."""
    kind = {
        "character": tr("Character"),
        "page": tr("Journal"),
        "tie": tr("Tie"),
        "stash": tr("Party stash"),
        "encounter": tr("Encounter"),
        "fight": tr("Fight"),
        "campaign": tr("Campaign"),
        "rule": tr("Rule"),
        "command": tr("{} menu").format(hit.where) if hit.where else tr("Command"),
    }[hit.kind]
    where = kind if hit.kind in ("campaign", "command") else f"{kind} · {hit.where}"
    why = "  ·  ".join(f"{label}: {words}" if label else words for label, words in hit.reasons)
    return PickerItem(hit, hit.name, why or hit.summary, where)


class HitList(Picker):
    """Shows hits. It never takes the focus, which stays in the search field."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Search results"), look="")
        self.words: Sequence[str] = ()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setItemDelegate(_HitPainter(self, workspace))

    def show_hits(self, hits: Sequence[Hit], words: Sequence[str]) -> None:
        """Replaces the hits, and selects the first. The folded `words` are marked in them."""
        self.words = words
        self.offer([_item(hit) for hit in hits], hits[0] if hits else None)
        self.scrollToTop()

    def move_selection(self, rows: int) -> None:
        """Selects the hit that many rows further down. A single step goes round past either end."""
        if count := len(self.entries):
            row = self.currentIndex().row() + rows
            row = row % count if abs(rows) == 1 else max(0, min(row, count - 1))
            self.setCurrentIndex(self.model().index(row, 0))


class _HitPainter(QStyledItemDelegate):
    def __init__(self, hits: HitList, workspace: Workspace) -> None:
        super().__init__(hits)
        self._hits, self._workspace = hits, workspace

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(80, row_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colors = self._hits.entries[index.row()], theme.colors()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            painting.box(painter, option.rect.adjusted(0, 1, 0, -1), colors.tint, colors.accent)
        hit, words, rect = entry.value, self._hits.words, option.rect.adjusted(7, 0, -12, 0)
        size = rect.height() - 14
        self._paint_picture(painter, QRect(rect.x(), rect.y() + 7, size, size), hit)
        rect.setLeft(rect.x() + size + 10)
        top, bottom = painting.halves(rect) if entry.detail else (rect, rect)
        aside = top.adjusted(top.width() // 2, 0, 0, 0)
        taken = painting.text(painter, aside, entry.aside, colors.muted, 0.92, align=painting.RIGHT)
        _paint_marked(painter, top.adjusted(0, 0, -taken - 12, 0), hit.name, words, is_name=True)
        if not hit.reasons:
            painting.text(painter, bottom, " ".join(hit.summary.split()), colors.muted, 0.92)
        for place, (label, snippet) in enumerate(hit.reasons):
            room = QRect(bottom)
            if later := len(hit.reasons) - place - 1:
                room.setWidth(bottom.width() * 2 // (later + 2))  # a long snippet leaves room for the others
            if label:
                room.setLeft(room.x() + painting.text(painter, room, f"{label}: ", colors.muted, 0.92))
            bottom.setLeft(room.x() + _paint_marked(painter, room, snippet, words, is_name=False) + 16)

    def _paint_picture(self, painter: QPainter, rect: QRect, hit: Hit) -> None:
        if hit.kind == "character":
            painter.drawPixmap(rect, self._workspace.thumbnail(hit.portrait_id, hit.name)(rect.width()))
        else:
            colors, gap = theme.colors(), rect.width() // 5
            painting.box(painter, rect, colors.card, colors.line)
            theme.icon(_ICONS[hit.kind], colors.accent).paint(painter, rect.adjusted(gap, gap, -gap, -gap))


def _paint_marked(painter: QPainter, rect: QRect, text: str, words: Sequence[str], is_name: bool) -> int:
    """Paints one line, with what matches the `words` tinted and underlined, and returns its width."""
    colors, scale = theme.colors(), 1.0 if is_name else 0.92
    metrics = QFontMetrics(theme.font(scale, is_name))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    for start, end in marked(text, words):
        left, right = (metrics.horizontalAdvance(text[:place]) for place in (start, end))
        top = rect.center().y() - metrics.height() // 2
        mark = QRect(rect.x() + left - 1, top, right - left + 2, metrics.height() + 1)
        painting.box(painter, mark, colors.warm, radius=3)
        painter.fillRect(mark.adjusted(1, mark.height() - 1, -1, 0), colors.ruling)
    return painting.text(painter, rect, text, colors.text, scale, is_name)
