"""The bar above a sheet, with a tab for each game and notices about the campaign's rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from rolecall.gamekit import house_rules
from rolecall.library.house_rules import updater as updater_for
from rolecall.model import Campaign, Character
from rolecall.packs.rules import AnyRules
from rolecall.packs.updates import EntryUpdater
from rolecall.structs import replace
from rolecall_gui.widgets.controls import button, label, pop_up_under, show_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class RulesBar(QWidget):
    """Switches, adds and removes a character's sheets, and offers approval and pack updates.

    It is hidden when none of these applies. `switched` carries the id of the game whose sheet should show.
    """

    switched = Signal(str)

    def __init__(
        self, workspace: Workspace, edit: Callable[[str, Callable[[Character], Character]], object]
    ) -> None:
        super().__init__()
        self._workspace, self._edit = workspace, edit
        self._updaters: dict[
            str, tuple[object, EntryUpdater]
        ] = {}  # by game, with the content it was built on
        self.games = QTabBar(expanding=False)
        self.games.setAccessibleName(tr("Sheets"))
        self.games.currentChanged.connect(self._switch)
        self.menu = QMenu(self)
        self.sheets = button(tr("Add or remove a sheet"), self._open_menu, "link")
        self.notice = label(look="notice", wrap=True)
        self.approve = button(tr("Approve"), self._approve)
        self.review = button(tr("Differs from the packs…"), self._review, "link")
        self.setLayout(
            column(
                row(self.games, None, self.review, self.sheets, gap=0),
                row((self.notice, 1), self.approve),
                gap=4,
            )
        )

    def show_sheet(
        self, character: Character, campaign: Campaign, game_id: str, rules: AnyRules, editing: bool
    ) -> None:
        self._character, self._campaign, game = character, campaign, self._workspace.library.games[game_id]
        played = list(character.sheets)
        self.games.blockSignals(True)
        while self.games.count():
            self.games.removeTab(0)
        for each in played:
            self.games.addTab(caption(self._workspace.library.games[each].title))
        self.games.setCurrentIndex(played.index(game_id))
        self.games.blockSignals(False)
        mixed = len({*played, *campaign.games}) > 1
        self._unapproved = house_rules.unapproved(character, self._workspace.library.games[game_id], rules)
        content, updater = self._updaters.get(game_id, (None, None))
        if updater is None or content != rules.content:
            updater = updater_for(self._workspace.library, game_id, rules)
            self._updaters[game_id] = rules.content, updater
        differs = bool(house_rules.pack_update_changes(game, character.sheets[game_id], updater))
        show_text(
            self.notice,
            "\n".join(house_rules.notices(character, self._workspace.library.games[game_id], rules)),
        )
        for part, wanted in (
            (self.games, mixed),
            (self.sheets, mixed and editing),
            (self.review, differs),
            (self.approve, bool(self._unapproved)),
        ):
            part.setVisible(wanted)
        self.setVisible(mixed or differs or bool(self.notice.text()))

    def _switch(self, place: int) -> None:
        self.switched.emit(list(self._character.sheets)[place])

    def _open_menu(self) -> None:
        self.menu.clear()
        for game_id in self._campaign.games:
            if game_id not in self._character.sheets:
                self.menu.addAction(
                    tr("Add a sheet for {}…").format(caption(self._workspace.library.games[game_id].title)),
                    partial(self._add, game_id),
                )
        for game_id in self._character.sheets if len(self._character.sheets) > 1 else ():
            self.menu.addAction(
                tr("Remove the {} sheet").format(caption(self._workspace.library.games[game_id].title)),
                partial(self._remove, game_id),
            )
        pop_up_under(self.menu, self.sheets)

    def _add(self, game_id: str) -> None:
        from rolecall_gui.wizard.dialog import Wizard

        campaign = replace(self._campaign, games=(game_id,))
        Wizard(
            self.window(), self._workspace, campaign, lambda _: self.switched.emit(game_id), self._character
        ).open()

    def _remove(self, game_id: str) -> None:
        def without(old: Character) -> Character:
            return replace(old, sheets={key: sheet for key, sheet in old.sheets.items() if key != game_id})

        self._edit(tr("Remove a sheet of {}"), without)

    def _approve(self) -> None:
        self._edit(tr("Approve {}"), lambda old: replace(old, approved=(*old.approved, *self._unapproved)))

    def _review(self) -> None:
        from rolecall_gui.campaigns.updates import UpdatesDialog

        UpdatesDialog(self.window(), self._workspace.library, self._campaign, [self._character.id]).open()
