"""The selected character: who they are, each game's sheet, counters and notes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.gamekit.choices.acts import act_called
from rolecall.gamekit.game import Milestone
from rolecall.gamekit.house_rules import rules_for
from rolecall.library import campaigns, characters, packs
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.errors import LibraryError
from rolecall.model import Campaign, Character, Portrait
from rolecall.packs.rules import AnyRules
from rolecall_gui import theme
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.sheet.build_bar import BuildBar
from rolecall_gui.sheet.connections import Connections
from rolecall_gui.sheet.counters import CountersCard
from rolecall_gui.sheet.header import Header
from rolecall_gui.sheet.note_cards import NoteCards
from rolecall_gui.sheet.play.view import PlayView
from rolecall_gui.sheet.rules_bar import RulesBar
from rolecall_gui.widgets.cards.card_columns import GAP, CardColumns, finish_layouts
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import EmptyState, Scroller, column, holder
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.tab_order import order_tabs
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.games.sheet.view import SheetView
    from rolecall_gui.safety.question_cards import QuestionCards

_MARGIN = 10
_SCROLL_BAR = 10


class SheetPane(QStackedWidget):
    """Shows one character. Every edit goes to the character who was on show when it was begun.

    A sheet opens ready to play, and the Edit switch shows its editor, which is all that some sheets have.
    The header stays in view, and the cards under it take as many columns as fit. `shown` fires whenever
    `character` has been shown afresh, or has gone.
    """

    shown = Signal()

    def __init__(self, workspace: Workspace, tray: DiceTray) -> None:
        super().__init__()
        self._library, self._tray = workspace.library, tray
        self._workspace, self._saver = workspace, workspace.saver
        self.character: Character | None = None
        self._stored: Character | None = None  # the last one shown, without any unsaved edits
        self._wanted: str | None = None
        self._selected: str | None = None  # shown in place of `_wanted` once no dialog is open
        self.game_id = ""
        self.campaign: Campaign | None = None  # that of the character on show
        self.views: dict[str, SheetView[Any, Any]] = {}
        self._play_views: dict[str, PlayView] = {}
        self.playing: PlayView | None = None  # the view on show, unless that is an editor
        self.header = Header(self._edit, self._set_portrait)
        self.edit_switch = button(
            tr("Edit"), self._switch_view, "chip", "pencil", tr("Add, remove and rebuild")
        )
        self.edit_switch.setCheckable(True)
        self.build_bar = BuildBar(workspace, self._edit_sheet)
        tray.call = self.roll_called
        self._post = button(tr("Write a post…"), self._write_post, "link")
        self._share = button(tr("Share with the players"), self._introduce, "link")
        for each in (self.edit_switch, self._post, self._share):
            self.header.tools.addWidget(each)
        self.rules_bar = RulesBar(workspace, self._edit)
        self.rules_bar.switched.connect(self.switch_game)
        self.notice = self.rules_bar.notice
        self._bare_columns = CardColumns()
        self._bare = holder(self._bare_columns)
        self._views = column(self._bare)
        self.counters = CountersCard(self._edit)
        self.connections = Connections(workspace)
        tie = button(tr("Add a tie…"), self.connections.add_tie, "link")
        notes = self._note_cards = NoteCards(self, self._save, tie)
        self.notes, self.gm_notes = notes.notes, notes.gm_notes
        self._cards: list[QWidget] = [
            self.counters,
            self.connections,
            notes.card,
            notes.gm_card,
        ]
        self._questions = column()
        self.questions: QuestionCards | None = None  # until there is one to show
        page = column(self._questions, self.rules_bar, self.build_bar, (self._views, 1))
        page.setContentsMargins(_MARGIN, 0, _MARGIN, GAP)
        self.scroller = Scroller(holder(page))
        notes.gm_card_opened.connect(lambda: self.scroller.ensureWidgetVisible(notes.gm_card))
        for card in self._cards:  # or one that is shown before the first sheet would be a window
            card.setParent(self.scroller.widget())
        self.header.setContentsMargins(_MARGIN, 5, _MARGIN, 5)
        self.empty = EmptyState("sheet", tr("No sheet open"), tr("Select someone in the roster."))
        self.addWidget(self.empty)
        self.addWidget(holder(column(self.header, (self.scroller, 1), gap=0)))
        self.trouble = EmptyState("flag", tr("This sheet can't be shown"), "")
        self.addWidget(self.trouble)
        self._again = QTimer(self, singleShot=True, interval=1000)
        self._again.timeout.connect(self._load_again)
        workspace.changed.connect(self._library_changed)
        theme.text_size.changed.connect(self._arrange)
        workspace.saver.discarded.connect(self._load)

    def start_level_up(self, game_id: str) -> None:
        """Turns to the character's sheet for a game, and opens its level-up, or says why they can't."""
        if self.character and game_id in self.character.sheets:
            self.switch_game(game_id)
            with reporting(self):
                self._editor(self.character).start_level_up()

    def _switch_view(self) -> None:
        commit_typing(self)
        if self.character:
            self._show_game(self.character, fresh=True)

    def roll_named(self, typed: str, whole_words: bool = False) -> tuple[str, Callable[[], object]] | None:
        """Returns the title of the character's roll that some words ask for, and what makes it."""
        view = self.playing or (self._play_view(self.character, False) if self.character else None)
        if self.character and view and (act := act_called(view.play.acts, typed, whole_words)):
            return f"{self.character.name}: {act.heading}", partial(view.take, act)
        return None

    def roll_called(self, typed: str) -> bool:
        """Makes the roll that some words ask for, and returns whether there is one."""
        if found := self.roll_named(typed):
            found[1]()
        return found is not None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self)  # at each press of Tab, since cards move between columns
        return super().focusNextPrevChild(forwards)

    def _arrange(self) -> None:
        """Deals the cards into as many columns as the width allows."""
        if self.character:
            columns = self._columns()
            is_a_players = self.playing and self._tray.is_beside and self.character.kind == "pc"
            self._note_cards.offer_gm_notes(not is_a_players)
            for each in self.playing.milestones if self.playing else ():  # the Campaign tab is out of sight
                each.setVisible(bool(is_a_players))
            columns.arrange(self.width() - 2 * _MARGIN - _SCROLL_BAR, self._cards, self._note_cards.card)
            self._note_cards.fit(columns.column_count)

    def _columns(self) -> CardColumns:
        if self.playing:
            return self.playing.columns
        return self.views[self.game_id].columns() if self.game_id in self.views else self._bare_columns

    def show_character(self, character_id: str | None) -> None:
        self._selected = character_id
        self._follow_selection()

    def _follow_selection(self) -> None:
        """Shows the selected character, but not under an open dialog, which may be about to edit this one."""
        if self._selected == self._wanted:
            return
        if self.character and (dialog := self._open_dialog()):
            dialog.finished.connect(self._follow_selection, Qt.ConnectionType.SingleShotConnection)
            return
        commit_typing(self)
        self._wanted = self._selected
        self._tray.roller.cancel()
        self._load()

    def _open_dialog(self) -> Dialog | None:
        dialog = QApplication.activeModalWidget()
        if (
            isinstance(dialog, Dialog)
            and (owner := dialog.parentWidget())
            and owner.window() is self.window()
        ):
            return dialog
        return None

    def _library_changed(self, changes: Changes) -> None:
        for game_id in changes.get("games", ()):
            self._drop_views(game_id)
        if self._wanted in changes.get("characters", ()) or changes.keys() & {
            "games",
            "campaigns",
            "packs",
            "questions",
        }:
            self._load()

    def _drop_views(self, game_id: str) -> None:
        """Lets go of a game's views, which were built from a text that has changed."""
        for view in filter(None, (self.views.pop(game_id, None), self._play_views.pop(game_id, None))):
            for card in (each for each in self._cards if view.isAncestorOf(each)):
                card.setParent(self.scroller.widget())
            self.playing = None if view is self.playing else self.playing
            view.hide()
            view.deleteLater()
            self.character = None  # so that they are laid out afresh

    def _load(self) -> None:
        try:
            stored = characters.get(self._library, self._wanted) if self._wanted else None
            if stored:
                key = stored.portrait_id
                self._image = characters.portrait(self._library, key) if key else b""
                self.campaign = campaigns.get(self._library, stored.campaign_id)
                self._packs = packs.get_many(self._library, self.campaign.packs)
                self._show_questions(stored.id)
        except LibraryError as error:
            self._again.start()
            if not (self.character and self.character.id == self._wanted):
                self._show_trouble(str(error))
            return
        except RolecallError as error:  # their campaign can't be read
            self._show_trouble(str(error))
            return
        if stored is None and self.character and self.character.id == self._wanted:
            self._let_go()
        if name := self._library.unreadable.get(self._wanted or ""):
            words = tr("“{}” can't be read, and is set aside. Restore them from their history or a backup.")
            self._show_trouble(words.format(name))
        else:
            self._show(stored)

    def _show_questions(self, character_id: str) -> None:
        if self.questions or self._library.has_questions():
            from rolecall.library.merging import questions
            from rolecall_gui.safety.question_cards import QuestionCards

            if self.questions is None:
                self.questions = QuestionCards(self._library, most=1, named=False)
                self._questions.addWidget(self.questions)
            self.questions.show_questions(questions.about(self._library, character_id))

    def _let_go(self) -> None:
        """Saves what was being typed for someone who has gone, and leaves no control to catch the rest."""
        self.character = None
        commit_typing(self)
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            focused.clearFocus()

    def _load_again(self) -> None:
        with self._library.database.without_waiting():
            self._load()

    def _show_trouble(self, words: str) -> None:
        self.character = None
        self.trouble.text.setText(words)
        self.setCurrentWidget(self.trouble)
        self.shown.emit()

    def _show(self, stored: Character | None) -> None:
        """Shows someone with their unsaved edits. It reads nothing, since the file may be locked."""
        before = self.character
        character = self.character = stored and self._saver.unsaved.over(stored)
        self.setCurrentIndex(1 if character else 0)
        self._tray.show_character(character.id if character else "")
        if character is None:
            self.shown.emit()
            return
        self._stored, fresh = stored, before is None or before.id != character.id
        self.header.show_character(character, self._image)
        can_be_shared = character.kind == "npc" or (character.kind != "pc" and bool(character.met))
        self._share.setVisible(can_be_shared and bool(character.sheets))
        self._share.setText(tr("Shared…") if character.met else tr("Share…"))
        self._note_cards.show_character(character, fresh)
        if self.campaign:
            self.connections.show_character(character, self._saver.unsaved.over(self.campaign))
        self._show_game(character, fresh)

    def _show_game(self, character: Character, fresh: bool) -> None:
        """Shows the current game's sheet. One that is `fresh` is laid out anew, and starts at its top."""
        assert self.campaign
        played = list(character.sheets)
        self._bare.setVisible(not played)
        self._post.setVisible(
            character.kind == "pc" and any(self._library.games[key].has_fights for key in played)
        )
        if not played:
            self._show_without_sheet(character)
            return
        if self.game_id not in played:
            self.game_id = played[0]
        playable = self._play_view(character, fresh) if not self.edit_switch.isChecked() else None
        self.playing, shown = playable, playable or self._editor(character)
        for view in (*self.views.values(), *self._play_views.values()):
            view.setVisible(view is shown)
        self.edit_switch.setVisible(bool(playable) or self.edit_switch.isChecked())
        self.counters.show_character(character, shown.game if playable else None)
        self.rules_bar.show_sheet(character, self.campaign, self.game_id, shown.rules, not playable)
        self.build_bar.show_sheet(None if playable else character, self.campaign, shown.game)
        self.shown.emit()
        if fresh or not self._columns().holds(self._note_cards.card):
            self._arrange()
            self.scroller.verticalScrollBar().setValue(0)
            finish_layouts()

    def _rules(self) -> AnyRules:
        assert self.campaign
        return rules_for(self._library.games[self.game_id], self.campaign, self._packs)

    def _host(self) -> SheetHost[Any]:
        edit, play = (partial(each, self.game_id) for each in (self._edit_sheet, self._play))
        return SheetHost[Any](edit, play, self._tray.roller, self.header.name.text)

    def _editor(self, character: Character) -> "SheetView[Any, Any]":
        """Returns the current game's editor, with their sheet in it. It is made when it is first needed."""
        from rolecall_gui.games.registry import sheet_view

        if (view := self.views.get(self.game_id)) is None:
            view = self.views[self.game_id] = sheet_view(self._library.games[self.game_id], self._host())
            self._views.addWidget(view)
            view.hide()
        view.display(character.sheets[self.game_id], self._rules())
        return view

    def _play_view(self, character: Character, fresh: bool) -> PlayView | None:
        """Returns the current game's view to play from, or None if their sheet has nothing to play."""
        if self.game_id not in character.sheets or not (game := self._library.games[self.game_id]).has_rolls:
            return None
        if (view := self._play_views.get(game.id)) is None:
            view = PlayView(self._library, self._host(), game, self._edit, self._report)
            view.progress.level_wanted.connect(partial(self.start_level_up, game.id))
            view.milestone_wanted.connect(self._pass_milestone)
            self._play_views[game.id] = view
            self._views.addWidget(view)
            view.hide()
        if not view.choices_under(rules := self._rules()).can_be_played(character.sheets[game.id]):
            return None
        view.display(character, rules, fresh)
        return view

    def _show_without_sheet(self, character: Character) -> None:
        """Shows only the cards that everyone has, for an NPC whom a players' copy brought."""
        self.game_id, self.playing = "", None
        views = (*self.views.values(), *self._play_views.values())
        for each in (self.rules_bar, self.build_bar, self.edit_switch, *views):
            each.hide()
        self.counters.show_character(character, None)
        self.shown.emit()
        self._arrange()

    def switch_game(self, game_id: str) -> None:
        """Turns to the character's sheet for that game."""
        commit_typing(self)
        if self.character:
            self.game_id = game_id
            self._show_game(self.character, fresh=True)

    def _save(self, words: str, change: Callable[[Character], Character], burst: object = None) -> None:
        """Edits the character on show, or the last one if they have just been deleted."""
        if shown := self.character or self._stored:
            self._saver.edit_character(shown, words, change, burst)
        if self.character and self._stored:
            self.character = self._saver.unsaved.over(self._stored)

    def _edit(self, words: str, change: Callable[[Character], Character]) -> None:
        stored = self._stored
        with reporting(self):
            self._save(words, change)
        if self.character and self._stored is stored:
            self._show(stored)  # a refused edit goes back, and one that is waiting stays

    def _edit_sheet(self, game_id: str, words: str, change: Callable[[Any], Any]) -> None:
        def edited(old: Character) -> Character:
            if game_id not in old.sheets:
                raise RolecallError(tr("That sheet has been removed."))
            return old.with_sheet(game_id, change(old.sheets[game_id]))

        self._edit(tr("{}: ") + words, edited)

    def _play(self, game_id: str, rule: Callable[[Any, Dice], tuple[Any, Result]]) -> None:
        def job(dice: Dice) -> None:
            if self.character and game_id in self.character.sheets:
                sheet, result = rule(self.character.sheets[game_id], dice)
                self._report(result, partial(self._edit_sheet, game_id, result.title, lambda _: sheet))

        self._tray.roller.run(job)

    def _report(self, result: Result, store: Callable[[], object]) -> None:
        self._tray.add(result, self.header.name.text(), store)

    def _write_post(self) -> None:
        from rolecall_gui.posts.composer import Composer

        commit_typing(self)
        if self.character:
            with reporting(self):
                Composer(
                    self.window(),
                    self._workspace,
                    self.character,
                    self.game_id,
                    self._tray.roller.twin(),
                    self._tray.add,
                ).open()

    def _pass_milestone(self, milestone: Milestone) -> None:
        from rolecall_gui.campaigns.milestone_dialog import MilestoneDialog

        if self.campaign:
            game = self._library.games[self.game_id]
            MilestoneDialog(self.window(), self._workspace, self.campaign.id, game, milestone).open()

    def _introduce(self) -> None:
        from rolecall_gui.sheet.introduction import IntroductionDialog

        commit_typing(self)
        if self.character:
            IntroductionDialog(self, self._library, self.character).open()

    def _set_portrait(self, picture: Portrait | None) -> None:
        if self.character:
            characters.set_portrait(self._library, self.character.id, picture)
