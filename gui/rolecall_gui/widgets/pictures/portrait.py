"""A portrait that takes a new picture from a file, a drop or a paste."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from rolecall.model import Portrait
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import action, pop_up_under
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.sending.files import PICTURES, ask_one
from rolecall_gui.widgets.text import tooltip, tr


class PortraitButton(QAbstractButton):
    """Shows a portrait, and passes a new one to `save`, or None when the user removes it."""

    def __init__(self, size: int, save: Callable[[Portrait | None], object]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Portrait"))
        self.setToolTip(tooltip(tr("Click to choose a portrait. You can also drop or paste a picture here.")))
        self.setFixedSize(size, size)
        self.setAcceptDrops(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._save = save
        self._shown: tuple[bytes, str] | None = None
        action(self, tr("Choose a picture…"), self._browse)
        action(self, tr("Paste"), self._paste)
        self._remove = action(self, tr("Remove the portrait"), self._clear)
        self._menu = QMenu(self)
        self._menu.addActions(self.actions())
        self.clicked.connect(self._open_menu)
        self.show_portrait(b"", "")

    def show_portrait(self, image: bytes, name: str) -> None:
        if (image, name) != self._shown:
            self._shown = image, name
            self._tile = images.tile(image, name, self.width(), self.devicePixelRatioF())
            self._remove.setEnabled(bool(image))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._tile)
            if self.hasFocus():
                painting.box(painter, self.rect(), outline=theme.colors().accent, radius=self.width() * 0.2)

    def event(self, event: QEvent) -> bool:
        """Handles the Paste shortcut while the button has the focus, so that the window does not."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            if event.type() == QEvent.Type.KeyPress:
                self._paste()
            event.accept()
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _open_menu(self) -> None:
        pop_up_under(self._menu, self)

    def _browse(self) -> None:
        kinds = tr("Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)")
        if path := ask_one(self, tr("Choose a portrait"), kinds, PICTURES):
            with reporting(self):
                self._save(images.portrait_from_file(path))

    def _paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def _clear(self) -> None:
        with reporting(self):
            self._save(None)

    def _take(self, offered: QMimeData | None) -> None:
        with reporting(self):
            self._save(images.pictures_in(offered)[0])
