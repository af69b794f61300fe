"""The roster and the journal as the players see them, drawn from the players' copy alone."""

from collections.abc import Callable
from html import escape

from PySide6.QtWidgets import QLabel, QWidget

from rolecall.exchange.players_copy import PlayersCopy
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal.links import Link
from rolecall.journal.pages import PAGE_KINDS, Page, date_in_words
from rolecall.library import characters, journal, sharing
from rolecall.library.library import Library
from rolecall.model import Campaign, Character
from rolecall_gui.journal.reader import Reader, page_html
from rolecall_gui.widgets.controls import action, button, label, show_text
from rolecall_gui.widgets.layout import Card, EmptyState, column, holder, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.preview import SheetPreview


class PlayersPage(QWidget):
    """Nothing on it can be edited. `leave` is called to go back to the GM's view."""

    def __init__(self, library: Library, leave: Callable[[], object]) -> None:
        super().__init__()
        self._library = library
        self._copy: PlayersCopy | None = None
        self.roster = Picker(tr("The players' roster"), look="", empty=tr("Nobody is shared."))
        self.pages = Picker(tr("The players' journal"), look="", empty=tr("No page is shared."))
        self.title, self.about, self.portrait = (
            label(look="title", wrap=True),
            label(look="muted", wrap=True),
            QLabel(),
        )
        self.reader, self.sheet = Reader(tr("As the players read it"), library), SheetPreview()
        self._shown = Card(
            "",
            row(self.portrait, (column(self.title, self.about, gap=2), 1), gap=14),
            (row((self.reader, 3), (self.sheet, 2)), 1),
        )
        self._empty = EmptyState(
            "book", tr("Nothing is shared yet"), tr("Player characters and shared pages show here.")
        )
        lead = label(tr("This is all that the players' copy holds."), "notice")
        back = button(tr("Back to my own view"), leave, "primary")
        action(self, "", leave, "Esc", local=True)
        lists = Card(tr("Roster"), (self.roster, 1)), Card(tr("Journal"), (self.pages, 1))
        sides = [holder(column(each)) for each in lists]
        for each in sides:
            each.setFixedWidth(min(scaled(250), 310))
        body = row(*sides, (self._shown, 1), (self._empty, 1), gap=10)
        self.setLayout(column(row((lead, 1), back), (body, 1), margin=10, gap=10))
        self.roster.changed.connect(lambda: self._open(self.roster.value))
        self.pages.changed.connect(lambda: self._open(self.pages.value))
        self.reader.followed.connect(self._follow)

    def show_campaign(self, campaign: Campaign) -> None:
        copy = self._copy = sharing.copy_of(self._library, campaign)
        self._directory = copy.directory
        self._records: dict[str, Character | Page] = {each.id: each for each in copy.characters}
        self._records |= {each.id: each for each in copy.pages}
        people = sorted(copy.characters, key=lambda each: each.kind != "pc")
        entries = [each for each in reversed(copy.pages) if each.kind == "entry"]
        pages = [*entries, *copy.pages[len(entries) :]]
        self.roster.offer(
            [PickerItem(each.id, each.name, _about(self._library.games, each)) for each in people],
            first=False,
        )
        self.pages.offer(
            [PickerItem(each.id, each.name, _about(self._library.games, each)) for each in pages], first=False
        )
        self._shown.setVisible(bool(self._records))
        self._empty.setVisible(not self._records)
        if first := pages or people:
            self._select(first[0].id)

    def _select(self, key: str) -> None:
        picker = self.pages if isinstance(self._records[key], Page) else self.roster
        picker.select([key])
        picker.setFocus()
        self._open(key)

    def _follow(self, link: Link) -> None:
        if link.target:
            self._select(link.target.id)

    def _open(self, key: str | None) -> None:
        if not (self._copy and key):
            return
        record = self._records[key]
        (self.roster if isinstance(record, Page) else self.pages).clearSelection()
        self.title.setText(record.name)
        show_text(self.about, _about(self._library.games, record))
        mentions = [each for each in self._copy.pages if journal.mentions(each, key)]
        self.portrait.setVisible(isinstance(record, Character))
        self.sheet.setVisible(isinstance(record, Character) and bool(record.sheets))
        if isinstance(record, Page):
            self.reader.show_html(page_html(record, mentions, self._directory), self._directory, True)
            return
        image = characters.portrait(self._library, record.portrait_id) if record.portrait_id else b""
        self.portrait.setPixmap(images.tile(image, record.name, scaled(96), self.devicePixelRatio()))
        notes = "".join(f"<p>{escape(line)}</p>" for line in record.notes.splitlines() if record.sheets)
        linked = page_html(Page(campaign_id="", name=""), mentions, self._directory)
        self.reader.show_html(notes + linked, self._directory, True)
        sections = [
            part
            for game_id, sheet in record.sheets.items()
            for part in self._library.games[game_id].describe(sheet)
        ]
        self.sheet.show_sheet(tr("Sheet"), sections, highlight=False)


def _about(catalogue: Catalogue, record: Character | Page) -> str:
    if isinstance(record, Page):
        return (
            date_in_words(record.date)
            if record.kind == "entry" and record.date
            else tr(PAGE_KINDS[record.kind])
        )
    return " · ".join(catalogue[key].headline(sheet) for key, sheet in record.sheets.items()) or record.notes
