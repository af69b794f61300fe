"""The Journal tab: a campaign's entries and pages, and the one that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu

from rolecall.exchange.forum_text import forum_of
from rolecall.exchange.journal.recap import recap
from rolecall.journal.links import Directory, Link
from rolecall.journal.pages import (
    LEDGER_KINDS,
    PAGE_KINDS,
    Page,
    PageKind,
    date_in_words,
    front_page,
    is_front_page,
    new_page,
)
from rolecall.library import journal, journal_links, random_tables, sharing
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall.text import counted, unused_name
from rolecall_gui.journal.handout import parts_of
from rolecall_gui.journal.page_view import PageView
from rolecall_gui.table_dialog import TableDialog, TableFinder
from rolecall_gui.widgets.controls import action, button, pop_up_under, without_double_click
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.lazy_page import CampaignView
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.sending.copy_menu import copy_menu, menu_button
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class JournalPane(CampaignView):
    """It reads the library only while it is on show."""

    history_wanted = Signal(str, str)  # a record's id and name
    showing_wanted = Signal(object)  # a Showing

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._library, self._saver = workspace, workspace.library, workspace.saver
        self._campaign: Campaign | None = None
        self._stored: list[Page] | None = None  # None until the campaign's pages are read again
        self._directory: Directory | None = None  # likewise
        self._named: list[tuple[str, str, PageKind, bool]] = []  # the pages that the directory was made for
        self._pages: dict[str, Page] = {}  # as they are listed, with any unsaved edits
        self.list = Picker(tr("Journal pages"), look="")
        self.list.setSelectionMode(Picker.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self.list, tr("History…"), self._open_history)
        action(self.list, tr("Delete"), self._delete, "Del", "trash", local=True)
        recaps = copy_menu(self, tr("Recap"), self._recap, forum=self._forum)
        for each in recaps.actions():
            each.setText(tr("Copy: {}").format(each.text()))
        recaps.insertActions(
            recaps.actions()[0], [action(recaps, tr("Print…"), self.print_shown, icon="print")]
        )
        self._recaps = menu_button(tr("Recap for the players"), recaps)
        self._remove = without_double_click(button(tr("Delete"), self._delete, "link"))
        self._parts = QMenu(self)
        self._show = button(tr("Show to the players"), self._offer_parts, "link")
        tools = self._show, self._recaps, button(tr("History…"), self._open_history, "link"), self._remove
        self.view = PageView(self._library, self._save, tools)
        action(self, "", self.view.toggle, "F2", local=True)
        kinds = QMenu(self)
        for kind in ("place", "faction", "other"):
            kinds.addAction(tr(PAGE_KINDS[kind]), partial(self._add_page, kind))
        entry = button(tr("New entry"), self._add_entry, "primary", "add", tr("For this evening's play"))
        adding = row((without_double_click(entry), 1), menu_button(tr("New page"), kinds, look=""))
        export = button(tr("Export as Markdown…"), self._export, "link", "export")
        side = holder(column(adding, (self.list, 1), row(export, None)))
        side.setFixedWidth(scaled(264))
        self.setLayout(row(side, (self.view, 1), margin=10, gap=14))

        self.list.changed.connect(self._show_chosen)
        self.list.chosen.connect(self.view.write)
        self.view.followed.connect(self._follow)
        self.view.reader.table_wanted.connect(self._roll_on_table)
        self.view.page_wanted.connect(self._add_linked_page)
        workspace.changed.connect(self._library_changed)
        workspace.saver.discarded.connect(self._refresh)

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Shows a campaign, which already has any edits that are waiting to be saved."""
        if (campaign and campaign.id) != (self._campaign and self._campaign.id):
            commit_typing(self)
            self._stored = self._directory = None
        self._campaign = campaign
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def open_page(self, page_id: str) -> None:
        commit_typing(self)
        self._refresh(page_id)

    def write_today(self) -> None:
        """Opens the current entry for writing, and starts one if there is none."""
        if entry := journal.current_entry(list(self._pages.values())):
            self.open_page(entry.id)
            self.view.write()
        else:
            self._add_entry()

    def _library_changed(self, changes: Changes) -> None:
        if "characters" in changes:
            self._directory = None
        if "pages" in changes:
            self._stored = None
        if changes.keys() & {"characters", "pages"}:
            self._refresh()

    def _refresh(self, select: str | None = None) -> None:
        """Lists the pages and shows the chosen one. At first that is the newest entry."""
        if not (self._campaign and self.isVisible()):
            return
        with reporting(self):
            if self._stored is None:
                self._stored = journal.list_all(self._library, self._campaign.id)
            pages = [self._saver.unsaved.over(page) for page in self._stored]
            named = sorted((page.id, page.name, page.kind, page.gm_only) for page in pages)
            if self._directory is None or named != self._named:
                self._directory = journal_links.directory(self._library, self._campaign, pages)
                self._named = named
            entries = [page for page in reversed(pages) if page.kind == "entry"]
            listed = [front_page(self._campaign), *entries, *(page for page in pages if page.kind != "entry")]
            self._pages = {page.id: page for page in listed}
            if select is None and self.list.value not in self._pages and entries:
                select = (journal.current_entry(entries) or entries[0]).id
            if (items := list(map(self._item, listed))) != self.list.entries or select:
                self.list.offer(items, select)
            self._show_chosen()

    def _item(self, page: Page) -> PickerItem:
        if is_front_page(page):
            return PickerItem(page.id, tr("Campaign notes"), tr("Plans and secrets"), tr("GM"))
        detail = date_in_words(page.date) if page.kind == "entry" and page.date else tr(PAGE_KINDS[page.kind])
        return PickerItem(page.id, page.name, detail, tr("GM") if page.gm_only else "")

    def _show_chosen(self) -> None:
        if self.view.page and self.view.page.id != self.list.value:
            commit_typing(self)
        if (page := self._pages.get(self.list.value)) and self._directory:
            mentions = [each for each in self._pages.values() if journal.mentions(each, page.id)]
            self.view.show_page(page, mentions, self._directory)
            self._recaps.setVisible(any(not each.gm_only for each in self._chosen()))
            self._show.setVisible(not page.gm_only)
            self._remove.setVisible(not is_front_page(page))

    def _chosen(self) -> list[Page]:
        return [self._pages[key] for key in self.list.values]

    def _save(self, shown: Page, words: str, change: Callable[[Page], Page], burst: object) -> None:
        if not is_front_page(shown):
            self._saver.edit_page(shown, words, change, burst)
        elif self._campaign and self._campaign.id == shown.id:
            notes = change(shown).text
            self._campaign = (
                self._saver.edit_campaign(
                    self._campaign, tr("Edit campaign notes"), lambda old: replace(old, notes=notes), burst
                )
                or self._campaign
            )
        if shown.id in self._saver.unsaved.drafts:
            self._refresh()

    def _add_entry(self) -> None:
        if self._campaign:
            commit_typing(self)
            with reporting(self):
                self.open_page(journal.start_entry(self._library, self._campaign.id).id)
                self.view.write()

    def _add_page(self, kind: PageKind) -> None:
        commit_typing(self)
        name = unused_name(tr("Untitled"), (page.name for page in self._pages.values()))
        if page := self._create(name, kind):
            self.open_page(page.id)
            self.view.name.setFocus()
            self.view.name.selectAll()

    def _add_linked_page(self, name: str) -> Page | None:
        """Adds a page that a link names."""
        return self._create(name, "other")

    def _create(self, name: str, kind: PageKind) -> Page | None:
        with reporting(self):
            if self._campaign:
                return journal.create(self._library, new_page(self._campaign.id, name, kind))
        return None

    def _follow(self, link: Link) -> None:
        commit_typing(self)
        if link.target is None:
            is_table = self._campaign and TableFinder(self, self._workspace, self._campaign.id).roll(
                link.name
            )
            if not is_table and (page := self._add_linked_page(link.name)):
                self.open_page(page.id)
                self.view.write()
        elif link.target.id in self._pages:
            self.open_page(link.target.id)
        elif link.target.offered:
            self._workspace.character_wanted.emit(link.target.id)
        else:
            notify(self, tr("{} is in the trash, or in another campaign.").format(link.name))

    def _offer_parts(self) -> None:
        """Shows the page, after asking which part of it if it has pictures or clocks."""
        commit_typing(self)
        assert self._campaign
        with reporting(self):
            shared = sharing.pages_of(self._library, self._campaign, self.list.values).pages
            self._parts.clear()
            for title, showing in (
                part for page in shared if page.id == self.list.value for part in parts_of(page)
            ):
                self._parts.addAction(caption(title), partial(self.showing_wanted.emit, showing))
            if len(offered := self._parts.actions()) == 1:
                offered[0].trigger()
            elif offered:
                pop_up_under(self._parts, self._show)

    def _roll_on_table(self, place: int) -> None:
        if self.view.page and self._campaign:
            for _, table in random_tables.in_page(self.view.page)[place : place + 1]:
                TableDialog(self, self._workspace, self._campaign, table).open()

    def _delete(self) -> None:
        commit_typing(self)
        if doomed := [page for page in self._chosen() if not is_front_page(page)]:
            with reporting(self):
                journal.delete(self._library, doomed)
                if lines := sum(each.kind in LEDGER_KINDS for page in doomed for each in page.events):
                    words = tr("{} of the ledger went to the trash too. Undo brings everything back.")
                    notify(self, words.format(counted(lines, tr("line"))))

    def _open_history(self) -> None:
        if self.view.page and self._campaign:
            page = self.view.page
            self.history_wanted.emit(page.id, self._campaign.name if is_front_page(page) else page.name)

    def _forum(self) -> str:
        return forum_of(self._campaign) if self._campaign else "text"

    def _recap(self, format_id: str) -> str:
        commit_typing(self)
        assert self._campaign
        return recap(
            sharing.pages_of(self._library, self._campaign, self.list.values), self.list.values, format_id
        )

    def print_shown(self) -> bool:
        from rolecall_gui.journal.sharing import print_recap

        commit_typing(self)
        with reporting(self):
            if self._campaign:
                print_recap(self.window(), self._workspace, self._campaign, self.list.values)
        return True

    def _export(self) -> None:
        """Asks how to write the journal as a folder of Markdown, and does it."""
        from rolecall_gui.journal.sharing import export_folder

        commit_typing(self)
        if self._campaign:
            export_folder(self.window(), self._library, self._campaign)
