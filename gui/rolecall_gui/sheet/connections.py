"""The card that shows a character's ties, and the journal's pages that mention them."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from rolecall.errors import RolecallError
from rolecall.journal.pages import Page, is_front_page
from rolecall.library import journal, ties
from rolecall.library.storage.change_log import Changes
from rolecall.library.ties import NamedTie
from rolecall.model import Campaign, Character
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_MOST_PAGES = 6  # until the user asks for all


class Connections(Card):
    """It hides itself for a character who has neither."""

    def __init__(self, workspace: Workspace) -> None:
        self.text = QLabel()
        super().__init__(tr("Ties and mentions"), self.text)
        self._workspace = workspace
        self._shown: tuple[Character, Campaign] | None = None
        self._ties: list[NamedTie] = []
        self._pages: list[Page] = []
        self.text.setAccessibleName(tr("Ties and mentions"))
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setWordWrap(True)
        self.text.setMinimumWidth(40)
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.text.linkActivated.connect(self._follow)
        workspace.changed.connect(self._library_changed)

    def show_character(self, character: Character, campaign: Campaign) -> None:
        before, self._shown = self._shown, (character, campaign)
        if before is None or before[0].id != character.id or before[1] != campaign:
            self._load()

    def add_tie(self, old: NamedTie | None = None) -> None:
        from rolecall_gui.sheet.tie_dialog import TieDialog

        if self._shown:
            with reporting(self):
                TieDialog(self.window(), self._workspace, *self._shown, old).open()

    def _library_changed(self, changes: Changes) -> None:
        if self._shown:
            ends = {key for tie in self._shown[1].ties for key in (tie.source, tie.target)}
            if "pages" in changes or ends & changes.get("characters", set()):
                self._load()

    def _load(self) -> None:
        assert self._shown
        character, campaign = self._shown
        library = self._workspace.library
        try:
            with library.database.without_waiting():
                self._ties = ties.of(library, campaign, character.id)
                self._pages = journal.mentioning(library, campaign, character.id)
        except RolecallError:  # the sheet says so, and the next change reads them again
            self._ties, self._pages = [], []
        self._write(_MOST_PAGES)

    def _write(self, most_pages: int) -> None:
        lines = [self._tie_line(place, each) for place, each in enumerate(self._ties)]
        named = [
            _anchor(f"page:{place}", tr("Campaign notes") if is_front_page(page) else page.name)
            for place, page in enumerate(self._pages[:most_pages])
        ]
        if more := len(self._pages[most_pages:]):
            named.append(_anchor("more:0", tr("{} more").format(more)))
        if named:
            lines.append(escape(tr("In the journal: {}")).format(" · ".join(named)))
        self.text.setText("".join(f'<div style="margin-top: 2px">{line}</div>' for line in lines))
        self.setVisible(bool(lines))

    def _tie_line(self, place: int, named: NamedTie) -> str:
        assert self._shown
        source, target = (
            escape(name) if key == self._shown[0].id else _anchor(f"other:{place}", name)
            for key, name in ((named.tie.source, named.source), (named.tie.target, named.target))
        )
        edit = _anchor(f"edit:{place}", tr("Edit"))
        return f"{source} {escape(named.tie.words)} {target} &nbsp;<small>{edit}</small>"

    def _follow(self, address: str) -> None:
        assert self._shown
        kind, _, number = address.partition(":")
        if kind == "more":
            self._write(len(self._pages))
        elif kind == "page":
            self._workspace.page_wanted.emit(self._shown[1].id, self._pages[int(number)].id)
        elif kind == "edit":
            self.add_tie(self._ties[int(number)])
        else:
            tie = self._ties[int(number)].tie
            self._workspace.character_wanted.emit(
                tie.target if tie.source == self._shown[0].id else tie.source
            )


def _anchor(address: str, words: str) -> str:
    return f'<a href="{address}" style="text-decoration: none">{escape(words)}</a>'
