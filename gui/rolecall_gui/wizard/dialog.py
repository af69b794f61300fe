"""The wizard: its steps, the page, the sheet so far, and what is still missing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from rolecall.gamekit import house_rules
from rolecall.library import campaigns, characters
from rolecall.model import Campaign, Character
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.games.registry import game_ui
from rolecall_gui.packs.custom import CustomDialog
from rolecall_gui.widgets.controls import action, button, label, show_text
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import Card, Scroller, column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.identity import IdentityPage
from rolecall_gui.wizard.keys import PageKeys
from rolecall_gui.wizard.preview import SheetPreview
from rolecall_gui.workspace import Workspace

_MARGINS = 80  # those of the dialog, the gaps between its parts, and a scroll bar


class Wizard(Dialog):
    """Builds a character step by step, saves it, and passes it to `done` in a list.

    Someone of a game that `campaign` doesn't play goes to a campaign of that game's own. Finishing creates
    a campaign if need be. With `existing`, it adds sheets to that character instead.
    """

    draft_outlasts_restart = True

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign | None,
        done: Callable[[Sequence[Character]], object],
        existing: Character | None = None,
    ) -> None:
        super().__init__(parent, tr("New character"))
        self._workspace, self._done, self._existing = workspace, done, existing
        self._campaign = campaign or Campaign(name=tr("My campaign"), games=())
        self.builders: dict[str, Builder] = {}  # kept when the game is switched, so that nothing is lost
        self.subject = existing.id if existing else campaign.id if campaign else ""
        self.roller = Roller(workspace.dice)
        self.identity = IdentityPage(
            workspace.library.games, self._campaign.games, workspace.dice, self._roll_everything
        )
        self.identity.changed.connect(self._refresh)
        self._others: dict[str, Campaign] = {}  # where the other games' characters go
        self.steps = Picker(tr("Steps"), lines=2 if len(self._campaign.games) > 1 else 1, look="")
        self.steps.setFixedWidth(scaled(140 if len(self._campaign.games) > 1 else 120))
        self.steps.changed.connect(self._refresh)
        self.steps.chosen.connect(lambda: self.page.setFocus())
        self.stack = QStackedWidget()
        self.stack.addWidget(self.identity)
        self.heading, self.lead = label(look="title"), label(look="muted", wrap=True)
        self.preview, self.status = SheetPreview(), label(look="muted", wrap=True)
        self.back = button(tr("&Back"), lambda: self._move_by(-1))
        self.next = button(tr("&Next"), lambda: self._move_by(1))
        self.next.setDefault(True)  # never Create, or an Enter that was meant for the page would end it all
        self.finish = button(tr("&Create"), self._finish, "primary")
        action(self, "", self._finish, "Ctrl+Return")
        self.own = button(tr("Make your own…"), self._make_own, "link")
        self.roll_page = button(tr("&Roll for me"), self._roll, icon="dice")
        top = row(self.heading, None, self.own, self.roller.switch, self.roll_page)
        self._sheet = Card("", self.preview)
        self._scroller = Scroller(self.stack)
        middle = row(
            self.steps, (column(top, self.lead, self.roller, (self._scroller, 1)), 1), self._sheet, gap=16
        )
        bottom = row((self.status, 1), button(tr("Cancel"), self.reject), self.back, self.next, self.finish)
        self.setLayout(column((middle, 1), bottom, margin=16, gap=12))
        self._keys = PageKeys(self, lambda: self.page, self.next)
        self._keys.watch(self)
        workspace.restore_geometry(self, "wizard", scaled(1180), scaled(680))
        if existing:
            self.setWindowTitle(tr("A new sheet for {}").format(existing.name))
            self.identity.name.setText(existing.name)
        self._refresh()
        self.page.setFocus()

    @property
    def page(self) -> WizardPage:
        return self.steps.value or self.identity

    def starting_point(self) -> object:
        return self._campaign.games if self._existing else None

    def draft(self) -> dict[str, Any]:
        pages = self._pages()
        return {
            "identity": self.identity.draft(),
            "builders": {game_id: builder.saved() for game_id, builder in self.builders.items()},
            "page": pages.index(self.page) if self.page in pages else 0,
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        self.roller.cancel()
        self._drop_builders()
        with QSignalBlocker(self.identity):
            self.identity.show_draft(draft["identity"])
        if self._existing:
            self.identity.name.setText(self._existing.name)
        for game_id, saved in draft["builders"].items():
            builder = self._builder(game_id)
            with QSignalBlocker(builder):
                builder.restore(saved)
            for page in builder.pages:
                page.refresh()
        pages = self._pages()
        self._turn_to(pages[min(draft["page"], len(pages) - 1)])

    def _drop_builders(self) -> None:
        for builder in self.builders.values():
            for page in builder.pages:
                self.stack.removeWidget(page)
                page.deleteLater()
            builder.deleteLater()
        self.builders = {}

    def _campaign_for(self, game_id: str) -> Campaign:
        if game_id in self._campaign.games or not self._campaign.games:
            return self._campaign
        if game_id not in self._others:
            library = self._workspace.library
            name = tr("My {} characters").format(library.games[game_id].title)
            made = (e for e in campaigns.list_all(library) if (e.name, e.games) == (name, (game_id,)))
            self._others[game_id] = next(made, None) or Campaign(name=name, games=(game_id,))
        return self._others[game_id]

    @property
    def _home(self) -> Campaign:
        """The campaign that the character is to join."""
        return self._campaign_for(self.identity.games[0]) if self.identity.games else self._campaign

    def new_builder(self, game_id: str) -> Builder:
        rules = campaigns.rules(self._workspace.library, self._campaign_for(game_id), game_id)
        return game_ui(self._workspace.library.games[game_id]).builder(rules, self.roller)

    def missing(self) -> list[str]:
        return list(dict.fromkeys(thing for each in self._pages() for thing in each.missing()))

    def _builder(self, game_id: str) -> Builder:
        if game_id not in self.builders:
            builder = self.builders[game_id] = self.new_builder(game_id)
            builder.changed.connect(self._refresh)
            for page in builder.pages:
                self.stack.addWidget(page)
                self._keys.watch(page)
        return self.builders[game_id]

    def _builders(self) -> dict[str, Builder]:
        return {game_id: self._builder(game_id) for game_id in self.identity.games}

    def _pages(self) -> list[WizardPage]:
        pages = [page for builder in self._builders().values() for page in builder.pages if page.applies()]
        return pages if self._existing else [self.identity, *pages]

    def _make_own(self) -> None:
        game_id = next(key for key, each in self.builders.items() if self.page in each.pages)
        CustomDialog(self, self._workspace.library.games[game_id], self.page.templates, self.page.take).open()

    def _step_item(self, page: WizardPage) -> PickerItem:
        """Returns a page's item in the list of steps. In a campaign of several games, it names the game."""
        builders = self._builders()
        game = next(
            (
                self._workspace.library.games[key].title
                for key, each in builders.items()
                if page in each.pages
            ),
            "",
        )
        return PickerItem(page, page.title, game if len(builders) > 1 else "", "" if page.missing() else "✓")

    def _refresh(self, go_to: WizardPage | None = None) -> None:
        pages = self._pages()
        self.steps.offer(list(map(self._step_item, pages)), go_to)
        page = self.page
        page.refresh()
        if page is not self.stack.currentWidget():
            self.roller.cancel()
            self.stack.setCurrentWidget(page)
        for each in self.stack.findChildren(WizardPage):  # or the stack would be as large as its largest page
            policy = QSizePolicy.Policy.Preferred if each is page else QSizePolicy.Policy.Ignored
            each.setSizePolicy(policy, policy)
        self._share_width()
        self.heading.setText(page.title)
        self.lead.setText(page.lead)
        self.own.setVisible(bool(page.templates))
        is_elsewhere = self._home is not self._campaign
        show_text(
            self.identity.home, tr("They will join “{}”.").format(self._home.name) if is_elsewhere else ""
        )
        missing = self.missing()
        self.status.setText(
            tr("Still needed: {}.").format(listed(missing)) if missing else tr("Ready to play.")
        )
        self.back.setEnabled(page is not pages[0])
        self.next.setEnabled(page is not pages[-1] or self._unfinished() not in (None, page))
        self.finish.setEnabled(not missing)
        character = replace(self._character(), portrait_id="chosen" if self.identity.picture else None)
        for game_id in character.sheets:
            if missing and game_id not in self._workspace.library.games.built_in:
                continue  # it would be given usual values for whatever is still to be rolled
            character = self._workspace.library.games[game_id].reconcile(None, character)
        if not missing:
            rules = {game_id: builder.rules for game_id, builder in self._builders().items()}
            notices = [
                each
                for key in character.sheets
                for each in house_rules.notices(character, self._workspace.library.games[key], rules[key])
            ]
            self.status.setText(" ".join([self.status.text(), *notices]))
        self.show_preview(character)

    def show_preview(self, character: Character) -> None:
        shown = [key for key in character.sheets if self.page in self.builders[key].pages] or character.sheets
        sections = [
            part
            for key in shown
            for part in self._workspace.library.games[key].describe(character.sheets[key])
        ]
        self.preview.show_sheet(self.identity.name.value, sections)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def _share_width(self) -> None:
        """Gives the page the width that it needs, and the preview what is left, if that is worth having."""
        needed = max(scaled(520), self.page.minimumSizeHint().width())
        spare = self.width() - self.steps.width() - needed - _MARGINS
        self._sheet.setFixedWidth(min(max(spare, 0), scaled(270)))
        self._sheet.setVisible(spare >= scaled(170))

    def _move_by(self, step: int) -> None:
        """Turns a page. After the last comes the first that is unfinished."""
        pages = self._pages()
        place = pages.index(self.page) + step
        self._turn_to(pages[place] if place < len(pages) else self._unfinished())

    def _unfinished(self) -> WizardPage | None:
        return next((each for each in self._pages() if each.missing()), None)

    def _turn_to(self, page: WizardPage | None) -> None:
        self._refresh(page)
        self.page.setFocus()

    def _roll(self) -> None:
        self.roller.run(self.page.roll_for_me)

    def _roll_everything(self) -> None:
        with reporting(self):
            if not (self.identity.name.value and self.identity.name.value != self.identity.rolled_name):
                self.identity.roll_for_me(self._workspace.dice)
            for builder in self._builders().values():
                builder.roll_everything(self._workspace.dice)

    def _character(self) -> Character:
        who = self.identity
        sheets = {game_id: builder.sheet() for game_id, builder in self._builders().items()}
        return Character(
            campaign_id=self._home.id,
            name=who.name.value,
            player=who.player.value,
            kind=who.kind.value,
            notes=who.notes.toPlainText(),
            sheets={game_id: sheet for game_id, sheet in sheets.items() if sheet is not None},
        )

    def _finish(self) -> None:
        commit_typing(self)
        if not self.finish.isEnabled():
            self._turn_to(self._unfinished())
        else:
            with reporting(self):
                self._done(self.store(self._character()))
                self.accept()

    def store(self, made: Character) -> list[Character]:
        """Saves the character, and returns them as they are to be shown."""
        library = self._workspace.library
        if self._existing is None:
            return characters.add(library, self._home, [made], self.identity.picture)
        ids, words = [self._existing.id], tr("Add a sheet to {}")
        characters.edit(library, ids, words, lambda old: replace(old, sheets=old.sheets | made.sheets))
        return [self._existing]
