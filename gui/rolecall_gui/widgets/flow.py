"""A layout that wraps its controls as a paragraph wraps its words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class Flow(QLayout):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.line_starts: set[QWidget | None] = set()  # the widgets that begin a line wherever they fall
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(6)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(120, max((each.sizeHint().height() for each in self._items), default=0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [each for each in self._items if not each.isEmpty()]
        places, x, y, height = [], 0, 0, max((each.sizeHint().height() for each in shown), default=0)
        for item in shown:
            wide = min(item.sizeHint().width(), width)
            if x and (x + wide > width or item.widget() in self.line_starts):
                x, y = 0, y + height + self.spacing()
            places.append((item, QRect(x, y, wide, height)))
            x += wide + self.spacing()
        return places
