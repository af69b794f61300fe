"""The selected character: who they are, each game's sheet, counters and notes."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.gamekit.house_rules import rules_for
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, characters, packs
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.errors import LibraryError
from rolecall.model import Character, Counter, Portrait
from rolecall.structs import replace
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.games.base import SheetHost, SheetView
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.sheet.counters import counters_table
from rolecall_gui.sheet.header import Header
from rolecall_gui.sheet.rules_bar import RulesBar
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import Card, EmptyState, column, holder, scrolling
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import Notes, commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class SheetPane(QStackedWidget):
    def __init__(self, workspace: Workspace, tray: DiceTray) -> None:
        super().__init__()
        self._library, self._tray = workspace.library, tray
        self._saver = workspace.saver
        self.character: Character | None = None
        self._wanted: str | None = None
        self._game_id = ""
        self.views: dict[str, SheetView[Any, Any]] = {}
        self.header = Header(self._edit, self._set_portrait)
        self.rules_bar = RulesBar(workspace, self._edit)
        self.rules_bar.switched.connect(self._switch_game)
        self.notice = self.rules_bar.notice
        self._views = column()
        self._host = SheetHost(self._edit_sheet, self._play, tray.roller, self.header.name.text)
        self.counters = counters_table(
            lambda words, rows: self._edit(tr("{}: ") + words, lambda old: replace(old, counters=rows))
        )
        add = button(tr("Add a counter"), lambda: self.counters.append(Counter(tr("Counter"))), "link")
        self.notes = Notes(tr("Notes"), tr("History, looks, debts, plans…"), self._save_notes)
        self.notes.setMinimumHeight(110)
        page = column(
            self.header,
            self.rules_bar,
            self._views,
            Card(tr("Counters"), self.counters, tools=(add,)),
            (Card(tr("Notes"), self.notes), 1),
            margin=14,
            gap=10,
        )
        self.scroller = scrolling(holder(page))
        self.addWidget(EmptyState("sheet", tr("No sheet open"), tr("Select someone in the roster.")))
        self.addWidget(self.scroller)
        self.trouble = EmptyState("flag", tr("This sheet can't be shown"), "")
        self.addWidget(self.trouble)
        self._again = QTimer(self, singleShot=True, interval=1000)
        self._again.timeout.connect(self._load_again)
        workspace.changed.connect(self._library_changed)
        workspace.saver.discarded.connect(self._load)

    def show_character(self, character_id: str | None) -> None:
        if character_id == self._wanted:
            return
        self._wanted = character_id
        commit_typing(self)
        self._tray.roller.cancel()
        self._load()

    def _library_changed(self, changes: Changes) -> None:
        if self._wanted in changes.get("characters", ()) or changes.keys() & {"campaigns", "packs"}:
            self._load()

    def _load(self) -> None:
        try:
            stored = characters.get(self._library, self._wanted) if self._wanted else None
            if stored:
                key = stored.portrait_id
                self._image = characters.portrait(self._library, key) if key else b""
                self._campaign = campaigns.get(self._library, stored.campaign_id)
                self._packs = packs.get_many(self._library, self._campaign.packs)
        except LibraryError as error:
            self._again.start()
            if not (self.character and self.character.id == self._wanted):
                self._show_trouble(str(error))
            return
        if name := self._library.unreadable.get(self._wanted or ""):
            words = tr("“{}” can't be read, and is set aside. Restore them from their history or a backup.")
            self._show_trouble(words.format(name))
        else:
            self._show(stored)

    def _load_again(self) -> None:
        with self._library.database.without_waiting():
            self._load()

    def _show_trouble(self, words: str) -> None:
        self.character = None
        self.trouble.text.setText(words)
        self.setCurrentWidget(self.trouble)

    def _show(self, stored: Character | None) -> None:
        """With any edits that are waiting to be saved. It reads nothing, since the file may be locked."""
        before = self.character
        character = self.character = stored and self._saver.unsaved.over(stored)
        self.setCurrentIndex(1 if character else 0)
        if character is None:
            return
        self.header.show_character(character, self._image)
        self.counters.show_records(character.counters)
        self.notes.show_value(character.notes, fresh=before is None or before.id != character.id)
        self._show_game(character)

    def _show_game(self, character: Character) -> None:
        played = list(character.sheets)
        if self._game_id not in played:
            self._game_id = played[0]
        if self._game_id not in self.views:
            self.views[self._game_id] = GAME_UIS[self._game_id].sheet_view(self._host)
            self._views.addWidget(self.views[self._game_id])
        for game_id, view in self.views.items():
            view.setVisible(game_id == self._game_id)
        sheet = character.sheets[self._game_id]
        rules = rules_for(GAMES[self._game_id], self._campaign, self._packs)
        self.views[self._game_id].display(sheet, rules)
        self.rules_bar.show_sheet(character, self._campaign, self._game_id, rules)

    def _switch_game(self, game_id: str) -> None:
        commit_typing(self)
        if self.character:
            self._game_id = game_id
            self._show_game(self.character)

    def _edit(self, words: str, change: Callable[[Character], Character]) -> None:
        if before := self.character:
            with reporting(self):
                self._saver.edit_character(before, words, change)
        if self.character and self.character is before and before.id == self._wanted:
            self._show(before)  # a refused edit goes back, and one that is waiting stays

    def _edit_sheet(self, words: str, change: Callable[[Any], Any]) -> None:
        game_id = self._game_id
        self._edit(tr("{}: ") + words, lambda old: old.with_sheet(game_id, change(old.sheets[game_id])))

    def _play(self, rule: Callable[[Any, Dice], tuple[Any, Result]]) -> None:
        def job(dice: Dice) -> None:
            if self.character:
                sheet, result = rule(self.character.sheets[self._game_id], dice)
                self._tray.add(result, self.character.name)
                if sheet != self.character.sheets[self._game_id]:
                    self._edit_sheet(result.title, lambda _: sheet)

        self._tray.roller.run(job)

    def _set_portrait(self, picture: Portrait | None) -> None:
        if self.character:
            characters.set_portrait(self._library, self.character.id, picture)

    def _save_notes(self, text: str, burst: object) -> None:
        if self.character:
            words = tr("Edit the notes of {}")
            self._saver.edit_character(self.character, words, lambda old: replace(old, notes=text), burst)
            self.character = self.character and self._saver.unsaved.over(self.character)
