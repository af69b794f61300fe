"""One page, picture, clock or person, large enough to read across a table."""

from collections.abc import Iterator
from contextlib import suppress
from html import escape

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.journal import markdown
from rolecall.exchange.players_copy import PlayersCopy, character_for_players
from rolecall.journal import marks
from rolecall.journal.links import Directory
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, sharing
from rolecall.library.library import Library
from rolecall_gui.journal.reader import Reader
from rolecall_gui.widgets.layout import column
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class Showing(Struct, frozen=True):
    """A character or a page, or just the page's picture of some id or its clock of some name."""

    campaign_id: str
    record_id: str
    picture: str = ""
    clock: str | None = None


def parts_of(page: Page) -> Iterator[tuple[str, Showing]]:
    """Yields what can be shown of a page in the players' copy, each after its title."""
    yield tr("The whole page"), Showing(page.campaign_id, page.id)
    for number, found in enumerate(marks.PICTURE.finditer(page.text), 1):
        yield f"{found[1] or tr('Picture')} {number}", Showing(page.campaign_id, page.id, picture=found[2])
    for _, clock in marks.clocks(page.text):
        yield tr("Clock: {}").format(clock.name), Showing(page.campaign_id, page.id, clock=clock.name)


def _picture(key: str | None) -> str:
    return (
        f'<p class="picture" align="center"><img src="{markdown.PICTURE}:{escape(key)}"></p>' if key else ""
    )


def _page_html(copy: PlayersCopy, showing: Showing) -> str:
    page = next((each for each in copy.pages if each.id == showing.record_id), None)
    if page is None:
        return ""
    if showing.picture:
        return _picture(showing.picture) if showing.picture in marks.picture_ids([page.text]) else ""
    if showing.clock is None:
        return f"<h1>{escape(page.name)}</h1>{markdown.html(page.text, copy.directory)}"
    for _, clock in marks.clocks(page.text):
        if clock.name == showing.clock:
            face = f'<img src="{markdown.CLOCK}:{clock.filled}/{clock.size}#large">'
            return f'<h1 align="center">{escape(clock.name)}</h1><p class="picture" align="center">{face}</p>'
    return ""


def handout_html(library: Library, showing: Showing) -> str:
    """Returns nothing for what is not in the players' copy."""
    if character := characters.get(library, showing.record_id):
        known = character_for_players(character)
        line = escape(known.notes) if known and not known.sheets else ""
        words = known and f'<h1 align="center">{escape(known.name)}</h1><p align="center">{line}</p>'
        return f"{words}{_picture(known.portrait_id)}" if known else ""
    campaign = campaigns.get(library, showing.campaign_id)
    return _page_html(sharing.pages_of(library, campaign, [showing.record_id]), showing)


class Handout(QWidget):
    """Follows each change, and goes blank if what it shows is no longer shared. It starts with `html`."""

    def __init__(self, workspace: Workspace, showing: Showing, html: str) -> None:
        super().__init__()
        self._library, self._showing = workspace.library, showing
        self.reader = Reader(tr("Handout"), workspace.library, scale=2)
        self.reader.spare_lines = 0 if showing.picture else 4
        self.setLayout(column(self.reader, margin=24))
        self.reader.show_html(html, Directory(), False)
        workspace.changed.connect(self._refresh)

    def _refresh(self) -> None:
        html = ""
        with suppress(RolecallError):  # no message goes on the players' screen
            html = handout_html(self._library, self._showing)
        self.reader.show_html(html, Directory(), False)
