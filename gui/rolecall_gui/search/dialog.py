"""The search window: a field, and under it what has been found so far."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from rolecall.errors import RolecallError
from rolecall.library.search import Hit, Results, Search
from rolecall.library.search_index import Findable
from rolecall_gui import theme
from rolecall_gui.search import commands as menu_commands
from rolecall_gui.search.hit_list import HitList, row_height
from rolecall_gui.widgets.controls import label, search_field, show_text
from rolecall_gui.widgets.dialogs import bring_up
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

RollFinder = Callable[[str], tuple[str, Callable[[], object]] | None]  # to a title, and what rolls it
_ROLL = "roll"  # the id of its hit
_ROWS = 8
_MOST_LETTERS = 1200  # of a rule
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: _ROWS, Qt.Key.Key_PageUp: -_ROWS}
_READ_AFTER = 30  # milliseconds, in which the window is painted before the library is read


class SearchDialog(QDialog):
    """Finds records and commands as the user types. Keep it for the next search, since it holds the index.

    `commands` are actions, or those of menus, such as a menu bar's. A chosen command is triggered. For any
    other hit but a rule, whose words show under the list, `chosen` carries its kind, the id of its campaign
    and its own id.
    """

    chosen = Signal(str, str, str)

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        commands: Sequence[QAction],
        roll_named: RollFinder = lambda _: None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Search everything"))
        self._owner, self._actions, self._roll_named = parent, commands, roll_named
        self._roll: tuple[str, Callable[[], object]] | None = None
        self._search, self._campaign_id = Search(workspace.library), ""
        self._commands: dict[Findable, QAction] = {}
        self.field = search_field(tr("Search everything"))
        self.field.setTextMargins(2, 4, 2, 4)
        self.field.take_enter(self._choose)
        self.hits, self.count = HitList(workspace), label(look="small")
        keys = label(tr("↑ ↓ to choose  ·  Enter to open  ·  Esc to close"), "small")
        self.rule = label(look="notice", wrap=True)
        self.rule.hide()
        self._rules: Sequence[Findable] = ()
        self.hits.changed.connect(self._show_rule)
        self.setLayout(column(self.field, (self.hits, 1), self.rule, row(self.count, None, keys), margin=12))
        self._reader = QTimer(self, singleShot=True, interval=_READ_AFTER)
        self._reader.timeout.connect(self._read_ahead)
        self.field.textChanged.connect(self._find)
        self.hits.clicked.connect(self._choose)
        workspace.changed.connect(self._library_changed)

    def start(
        self,
        campaign_id: str = "",
        rules: Sequence[Findable] = (),
        in_full: Callable[[str], str] = lambda _: "",
    ) -> None:
        """Opens the window, empty, near the top of its parent. That campaign's hits come before others'.

        `in_full` returns more words, if there are any, for the id of one of the `rules`.
        """
        self._campaign_id, self._commands = campaign_id, menu_commands.available(self._actions)
        self._rules, self._in_full = rules, in_full
        self.field.setFont(theme.font(1.25))  # here, since the text size can change between searches
        self.field.clear()
        self._find()
        owner, room = self.parentWidget() or self._owner, self.screen().availableGeometry()
        around = self.field.sizeHint().height() + self.count.sizeHint().height() + 40
        rows = max(2, min(_ROWS, (room.height() - around - 140) // row_height()))
        self.resize(min(scaled(680), room.width() - 40), around + rows * row_height())
        self.move(owner.mapToGlobal(QPoint((owner.width() - self.width()) // 2, 50)))
        self.open()
        self.field.setFocus()
        self._reader.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if rows := _STEPS.get(Qt.Key(event.key())):
            self.hits.move_selection(rows)
        else:
            super().keyPressEvent(event)

    def _read_ahead(self) -> None:
        """Reads the library while the user reaches for the first key. A failure is shown at that key."""
        with suppress(RolecallError):
            self._search.index.everything()

    def _library_changed(self) -> None:
        if self.isVisible():
            selected, self._commands = self.hits.value, menu_commands.available(self._actions)
            self._find()
            self.hits.offer(self.hits.entries, selected)

    def _find(self) -> None:
        try:
            found = self._search.find(self.field.text(), self._campaign_id, [*self._commands, *self._rules])
        except RolecallError as error:
            found, self.hits.empty_text = Results([], [], 0), str(error)
        else:
            self.hits.empty_text = (
                tr("Nothing has all of those words.")
                if found.words
                else tr("Find a character, an item, a note, a journal page, a rule, a table or a command.")
            )
        self._roll = self._roll_named(self.field.text())
        rolls = (
            [Hit("command", "", _ROLL, self._roll[0], "", tr("Makes the roll"), (), None)]
            if self._roll
            else []
        )
        self.hits.show_hits([*rolls, *found.hits], found.words)
        self._show_rule()
        if len(found.hits) < found.total:
            self.count.setText(tr("The best {} of {:,}").format(len(found.hits), found.total))
        else:
            self.count.setText(tr("{} found").format(found.total) if found.total else "")

    def _show_rule(self) -> None:
        hit: Hit | None = self.hits.value
        words = self._in_full(hit.id) or hit.summary if hit and hit.kind == "rule" else ""
        show_text(self.rule, words[:_MOST_LETTERS])

    def _choose(self) -> None:
        hit: Hit | None = self.hits.value
        if hit is None or hit.kind == "rule" or not self.isVisible():
            return
        self.accept()
        if hit.id == _ROLL and self._roll:
            self._roll[1]()
            return
        bring_up(self._owner.window())
        if hit.kind == "command":
            next(action for command, action in self._commands.items() if command.id == hit.id).trigger()
        else:
            self.chosen.emit(hit.kind, hit.campaign_id, hit.id)
