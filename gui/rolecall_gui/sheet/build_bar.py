"""The bar above a sheet's editor, from which its build is changed and its levels are taken back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.gamekit.game import AnyGame
from rolecall.model import Campaign, Character
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class BuildBar(QWidget):
    """`edit` takes a game's id, words for Undo, and a change to that game's sheet."""

    def __init__(
        self, workspace: Workspace, edit: Callable[[str, str, Callable[[Any], Any]], object]
    ) -> None:
        super().__init__()
        self._workspace, self._edit = workspace, edit
        self._levels = button(tr("Level by level…"), self._show_growth)
        self._build = button(tr("Change the build…"), self._rebuild)
        self.setLayout(row(self._build, self._levels, None, gap=6))

    def show_sheet(self, character: Character | None, campaign: Campaign, game: AnyGame) -> None:
        """The bar is hidden with no character, or a sheet with no build to change and no levels to show."""
        sheet = character.sheets[game.id] if character else None
        is_built = sheet is not None and game.is_built(sheet)
        self.setVisible(is_built or (sheet is not None and bool(game.levels.ways_back(sheet))))
        if character:
            self._character, self._campaign, self._game = character, campaign, game
            self._build.setVisible(is_built)
            self._levels.setVisible(game.has_levels)

    def _rebuild(self) -> None:
        from rolecall_gui.wizard.rebuild import RebuildWizard

        commit_typing(self)
        RebuildWizard(self.window(), self._workspace, self._campaign, self._character, self._game).open()

    def _show_growth(self) -> None:
        game, sheet = self._game, self._character.sheets[self._game.id]

        def take_back(title: str) -> None:
            words = tr("Take back {}").format(title)
            self._edit(game.id, words, lambda old: game.levels.ways_back(old).get(title, old))
            dialog.accept()

        dialog = Dialog(self.window(), tr("{}, level by level").format(self._character.name))
        story = ChangesView()
        story.setAccessibleName(tr("Levels"))
        story.show_changes([(title, [gains]) for title, gains in game.levels.growth(sheet)])
        ways = [
            button(caption(tr("Take back {}").format(title)), partial(take_back, title))
            for title in game.levels.ways_back(sheet)
        ]
        bottom = row(*ways, None, button(tr("Close"), dialog.reject))
        dialog.setLayout(column(label(dialog.windowTitle(), "subtitle", True), (story, 1), bottom, margin=18))
        resize_for_text(dialog, 520, 440)
        dialog.open()
