"""Ways to fit large text on a small screen: windows that grow, rows that fold, and text that shrinks."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayoutItem, QLineEdit, QTabWidget, QWidget

from rolecall_gui import theme
from rolecall_gui.widgets.layout import Item, Scroller, fill
from rolecall_gui.widgets.painting import scaled

_SCROLL_BAR = 10
_TAB_PADDING = 17  # around each title, as style.qss has it
_FRAME = QSize(24, 48)  # left free around a window, for its border and title bar


def resize_for_text(window: QWidget, width: int, height: int) -> None:
    """Gives a window a size that suits 9-point text, enlarged for larger text as far as the screen allows."""
    room = window.screen().availableGeometry().size() - _FRAME
    window.resize(QSize(scaled(width), scaled(height)).boundedTo(room).expandedTo(QSize(width, height)))


def _shrunk_points(text: str, room: int, usual: float, least: float) -> float | None:
    """Returns the point size at which bold text fits, or None if it fits already.

    `usual` and `least` are sizes, as multiples of the application's.
    """
    font = theme.font(usual)
    font.setBold(True)
    share = room / max(1, QFontMetrics(font).horizontalAdvance(text))
    return None if share >= 1 else int(2 * font.pointSizeF() * max(share * 0.98, least / usual)) / 2


def _set_style(widget: QWidget, style: str) -> None:
    if style != widget.styleSheet():  # since restyling is slow
        widget.setStyleSheet(style)


def fit_title(title: QLabel | QLineEdit, room: int) -> None:
    """Shrinks a title's type until its text fits in `room`, though never below that of the text around it."""
    points = _shrunk_points(title.text(), room, theme.TITLE, 1.1)
    _set_style(title, f'[look="title"] {{ font-size: {points}pt; }}' if points else "")


class FittedTabs(QTabWidget):
    """Tabs whose titles shrink, as far as the system's own text size, before any is scrolled out of sight."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)

    def fit(self) -> None:
        titles = "".join(map(self.tabText, range(self.count())))
        style = ""
        if _shrunk_points(titles, self.width() - _TAB_PADDING * self.count(), 1, 1):
            room = self.width() - _TAB_PADDING // 2 * self.count()
            points = _shrunk_points(titles, room, 1, min(1, 1 / theme.text_size.scale))
            style = "QTabBar::tab { padding: 8px 3px; }" + (
                f"QTabBar {{ font-size: {points}pt; }}" if points else ""
            )
        _set_style(self.tabBar(), style)


class FoldingRow(QBoxLayout):
    """A row whose items stand one under another, wherever it is too narrow for them side by side."""

    def __init__(self, *items: Item, gap: int = 8) -> None:
        super().__init__(QBoxLayout.Direction.LeftToRight)
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(gap)
        fill(self, *items)

    def _shown(self) -> list[QLayoutItem]:
        return [each for each in map(self.itemAt, range(self.count())) if each and not each.isEmpty()]

    def _unfolded_width(self) -> int:
        """Returns the least width in which it and any such row inside it stay on one line."""
        widths = [
            each._unfolded_width() if isinstance(each, FoldingRow) else each.minimumSize().width()
            for each in self._shown()
        ]
        return sum(widths) + self.spacing() * (len(widths) - 1)

    def minimumSize(self) -> QSize:
        width = max((each.minimumSize().width() for each in self._shown()), default=0)
        return QSize(width, super().minimumSize().height())

    def setGeometry(self, rect: QRect) -> None:
        fits = self._unfolded_width() <= rect.width()
        self.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        super().setGeometry(rect)


class ColumnScroller(Scroller):
    """Scrolls only up and down: it asks its layout for all the width that its content needs."""

    def minimumSizeHint(self) -> QSize:
        width = (content.minimumSizeHint().width() if (content := self.widget()) else 0) + _SCROLL_BAR
        return QSize(width, super().minimumSizeHint().height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)


class ShortScroller(Scroller):
    """Is only as tall as its content, up to the height that `most` returns. Call `fit` after a change."""

    def __init__(self, content: QWidget, most: Callable[[], int]) -> None:
        super().__init__(content)
        self._content, self._most = content, most

    def fit(self) -> None:
        self.setFixedHeight(
            min(max(0, self._content.heightForWidth(max(200, self.width()))) + 2, self._most())
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
