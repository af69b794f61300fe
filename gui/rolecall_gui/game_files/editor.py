"""The window in which a game file is written, beside a live sheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.exchange.game_file import as_typed
from rolecall.games.from_file.checking import ExampleCheck, checked_game, fully_checked
from rolecall.games.from_file.loading.problems import BadGameFile
from rolecall.library import game_files
from rolecall.model import GameFile
from rolecall.text import counted
from rolecall_gui.forecast.job_runner import JobRunner
from rolecall_gui.game_files.text import GameText
from rolecall_gui.game_files.trial import TrialSheet
from rolecall_gui.help.manual import ManualWindow
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import DropDown, action, button, label
from rolecall_gui.widgets.dialogs import Dialog, Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, holder, row
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace


class GameEditor(Dialog):
    """Edits one of the library's game files, or with None starts a new one."""

    draft_outlasts_restart = True

    def __init__(self, parent: QWidget, workspace: Workspace, file: GameFile | None) -> None:
        super().__init__(parent, tr("Edit {}").format(file.name) if file else tr("New game"))
        self._library, self._file, self.subject = workspace.library, file, file.id if file else ""
        self._starts = {} if file else game_files.starting_texts(self._library.games)
        titles = {
            key: tr("A copy of {}").format(key) if key else tr("A small template") for key in self._starts
        }
        self.start = DropDown(tr("Start from"), titles)
        self.source, self.trial = GameText(), TrialSheet(workspace)
        self.start.changed.connect(lambda: self.source.replace_text(self._starts[self.start.value]))
        self.text = self.source.text
        self.text.setPlainText(file.text if file else self._starts[""])
        self._typing = QTimer(self, singleShot=True, interval=350)
        self._typing.timeout.connect(self._read)
        self.text.textChanged.connect(self._typing.start)
        self.text.textChanged.connect(self._offer_starts)
        self._examples = JobRunner(self)
        self._examples.progressed.connect(self._show_examples)
        self._read_text: str | None = None
        starting = holder(row(label(tr("Start from")), self.start))
        top = row(
            label(self.windowTitle(), "subtitle"),
            None,
            starting,
            button(tr("How to write one"), self._help, "link"),
        )
        remove = button(tr("Remove"), self._remove, hint=tr("Take the game out of this library"))
        export = button(
            tr("E&xport…"), self._export, icon="export", hint=tr("Write the text to a .toml file")
        )
        bottom = row(
            export, remove, None, button(tr("Close"), self.reject), button(tr("&Save"), self._save, "primary")
        )
        body = row((column(top, (self.source, 1)), 1), (self.trial, 1), gap=16)
        self.setLayout(column((body, 1), bottom, margin=14, gap=10))
        starting.setVisible(file is None)
        remove.setVisible(file is not None)
        action(self, "", self._save, QKeySequence.StandardKey.Save)
        workspace.restore_geometry(self, "game", 1320, 720)
        self._read()
        self.text.setFocus()

    def starting_point(self) -> object:
        return self._file.text if self._file else None

    def draft(self) -> str:
        return self.text.toPlainText()

    def show_draft(self, draft: str) -> None:
        self.source.replace_text(draft)
        self._read()

    def _offer_starts(self) -> None:
        """Another starting text is on offer only while it would replace nothing that was typed."""
        is_free = not self.draft().strip() or self.draft() in self._starts.values()
        self.start.setEnabled(is_free)
        self.start.setToolTip("" if is_free else tooltip(tr("Clear the text to start from something else")))

    def _read(self) -> None:
        """Checks the text. While it has problems, the sheet stays as the last sound text made it."""
        self._typing.stop()
        if (text := as_typed(self.draft())) == self._read_text:
            return
        self._read_text = text
        self._examples.run(None)
        try:
            self.trial.show_game(game := checked_game(text))
            game_files.edited(self._library.games, self._file, text)
        except BadGameFile as error:
            self.source.show_problems(error.problems)
            return
        self._check, self._count = ExampleCheck(game, text), len(game.book.file.examples)
        self.source.show_problems((), tr("Working out the examples…") if self._count else tr("No problems."))
        self._examples.run(self._check)

    def _show_examples(self) -> None:
        if self._check.done and self._count:
            right = tr("No problems, and {} come out right.").format(counted(self._count, tr("example")))
            self.source.show_problems(self._check.problems, right if self._count > 1 else tr("No problems."))

    def _save(self) -> None:
        """Saves at once, unless that would change a character, which is shown first."""
        self._read()
        text = as_typed(self.draft())
        with reporting(self):
            try:
                with progress(self, tr("Checking the game…")):
                    fully_checked(text)
                    changes = game_files.consequences(
                        self._library, game_files.edited(self._library.games, self._file, text)
                    )
            except BadGameFile as error:
                self.source.show_problems(error.problems)
                self.text.go_to(error.problems[0].line)
                raise RolecallError(
                    tr("It can't be saved until its problems are mended. Closing keeps your text.")
                ) from error
            if changes:
                self._confirm(text, changes)
            else:
                self._store(text)

    def _confirm(self, text: str, changes: Sequence[tuple[str, Sequence[str]]]) -> None:
        listing = ChangesView()
        listing.show_changes(changes)
        lead = tr("Whatever the game no longer names stays on each sheet. One Undo takes all of this back.")
        items = label(lead, "muted", wrap=True), (Card("", listing), 1)
        form = Form(
            self,
            tr("What this does to the characters"),
            tr("Save the game"),
            partial(self._store, text),
            *items,
        )
        resize_for_text(form, 560, 480)
        form.open()

    def _store(self, text: str) -> None:
        with progress(self, tr("Saving…")):
            saved = game_files.save(self._library, self._file, text)
        self.accept()
        if self._file is None and (window := self.parentWidget()):
            notify(
                window, tr("{} is saved. Pick it for a new character or a new campaign.").format(saved.name)
            )

    def _export(self) -> None:
        with reporting(self):
            text = as_typed(self.draft())
            files.save_as(self, self._file.id if self._file else tr("game"), ".toml", text.encode)

    def _remove(self) -> None:
        if self._file:
            with reporting(self):
                game_files.remove(self._library, self._file.id)
                self.accept()

    def _help(self) -> None:
        ManualWindow(self, "game-files").show()
