"""Where the main window's panes stand: side by side, or with the sheet filling the window."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from rolecall_gui import theme
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.painting import line_height, scaled

_TRAY_HEIGHT = 210


def _settings_key(name: str) -> str:
    """Returns the key that stores some sizes, which are kept apart for each text size."""
    return f"splitter/{name}-{line_height()}"


class Panes(QSplitter):
    """Holds the campaigns, the tabs over the dice tray, and the sheet. It is `filled` by the sheet or not."""

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.filled = False
        self._middle = QSplitter(Qt.Orientation.Vertical)
        self._beside = row(gap=0)
        self._right = holder(self._beside)

    def hold(self, campaigns: QWidget, tabs: QWidget, tray: DiceTray, sheet: QWidget) -> None:
        """Takes the panes, outermost first, since Qt restyles a whole widget tree when it is reparented."""
        self._campaigns, self._tray = campaigns, tray
        for splitter, panes in ((self, (campaigns, self._middle, self._right)), (self._middle, (tabs, tray))):
            for pane in panes:
                splitter.addWidget(pane)
            splitter.setHandleWidth(1)
            splitter.setChildrenCollapsible(False)
        self._beside.addWidget(sheet, 1)
        for splitter, place in ((self._middle, 0), (self, 1), (self, 2)):
            splitter.setStretchFactor(place, 1)
        self._restore_sizes()
        tray.refolded.connect(self._size_tray)
        self._middle.splitterMoved.connect(self._keep_tray_height)
        theme.text_size.changed.connect(self._restore_sizes)

    def show_sheet(self, shown: bool) -> None:
        self._right.setVisible(shown)

    def fill(self, filled: bool) -> None:
        """Gives the sheet the whole width with the dice beside it, or puts every pane back."""
        if filled == self.filled:
            return
        self.save_sizes()
        self.filled = filled
        for pane in (self._campaigns, self._middle):
            pane.setVisible(not filled)
        self._tray.stand_beside(filled)
        if filled:
            self._beside.addWidget(self._tray)
        else:
            self._middle.addWidget(self._tray)
            self._restore_sizes()
        self._tray.show()

    def save_sizes(self) -> None:
        if not self.filled:
            hidden = self._right.isHidden()
            self._right.show()  # or its width would be stored as nothing
            self._settings.setValue(_settings_key("across"), self.saveState())
            self._right.setHidden(hidden)

    def _restore_sizes(self) -> None:
        more = min(scaled(600) - 600, 130)  # larger text widens the sheet first
        self.setSizes([200 - more // 8, 530 - 7 * more // 8, 636 + more])
        if isinstance(stored := self._settings.value(_settings_key("across")), QByteArray):
            self.restoreState(stored)
        self._size_tray()

    def _size_tray(self) -> None:
        """Gives the tray the height that the user left it at, or no more than it needs while it is folded."""
        stored = str(self._settings.value(_settings_key("tray"), ""))
        height = min(int(stored) if stored.isdecimal() else _TRAY_HEIGHT, self._tray.maximumHeight())
        if not self.filled:
            self._middle.setSizes([max(1, self._middle.height() - height - 1), height])

    def _keep_tray_height(self) -> None:
        if not self._tray.folded:
            self._settings.setValue(_settings_key("tray"), self._tray.height())
