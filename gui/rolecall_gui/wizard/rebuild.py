"""The wizard, opened again on a character who has been played."""

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.gamekit.game import AnyGame
from rolecall.library import characters
from rolecall.model import Campaign, Character, Section
from rolecall.structs import replace
from rolecall_gui.games.base import Builder
from rolecall_gui.widgets.drafts import to_plain
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.dialog import Wizard
from rolecall_gui.workspace import Workspace


class RebuildWizard(Wizard):
    """Changes the choices behind one sheet.

    Its preview lists what would change, and no roll is made again.
    """

    draft_outlasts_restart = False

    def __init__(
        self, parent: QWidget, workspace: Workspace, campaign: Campaign, character: Character, game: AnyGame
    ) -> None:
        self._game, self._played = game, character.sheets[game.id]
        self._lacked: list[str] | None = None
        super().__init__(parent, workspace, replace(campaign, games=(game.id,)), lambda _: None, character)
        self.setWindowTitle(tr("Change the build of {}").format(character.name))
        self.finish.setText(tr("&Change"))
        self.finish.setAccessibleName(tr("Change"))
        self.preview.setAccessibleName(tr("What would change"))
        self.roll_page.hide()

    def starting_point(self) -> object:
        return to_plain(self._played)

    def new_builder(self, game_id: str) -> Builder:
        builder = super().new_builder(game_id)
        builder.reopen(self._played)
        return builder

    def missing(self) -> list[str]:
        """Leaves out whatever the sheet already lacked, such as a power that is yet to be picked."""
        missing = super().missing()
        if self._lacked is None:
            self._lacked = missing
        return [each for each in missing if each not in self._lacked]

    def show_preview(self, character: Character) -> None:
        builder = self.builders[self._game.id]
        changes = [*builder.remarks(), *self._game.changes(self._played, builder.sheet())]
        lines = tuple((each, "") for each in changes or [tr("Nothing yet.")])
        self.preview.show_sheet(character.name, [Section(tr("What would change"), lines)])

    def store(self, made: Character) -> list[Character]:
        game_id = self._game.id

        def rebuilt(old: Character) -> Character:
            if old.sheets.get(game_id) != self._played:
                raise RolecallError(
                    tr("The sheet has changed since this was opened. Cancel, and open it again.")
                )
            return old.with_sheet(game_id, made.sheets[game_id])

        characters.edit(self._workspace.library, [self.subject], tr("Change the build of {}"), rebuilt)
        return []
