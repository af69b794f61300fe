"""The wizard, the foe form and the paper of a game that has no window code."""

from functools import partial
from typing import Any, cast

import msgspec
from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import AnyGame
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.base import Builder, FoeForm, GameUi
from rolecall_gui.games.common.general_paper import general_layout
from rolecall_gui.widgets.rolls.roller import Roller


class _WholeSheetBuilder(Builder):
    """Has no pages. Its draft is a sheet, which is filled in after it is made."""

    def __init__(self, game: AnyGame, rules: AnyRules, roller: Roller) -> None:
        super().__init__(rules, roller)
        self._game, self.draft = game, game.sheet_type()

    def roll_everything(self, dice: Dice) -> None:
        self.revise(self._game.generate(self.rules, dice))

    def saved(self) -> object:
        return msgspec.to_builtins(self.draft)

    def restore(self, saved: Any) -> None:
        self.revise(msgspec.convert(saved, self._game.sheet_type))

    def sheet(self) -> Any:
        return self.draft


class _BlankFoeForm(FoeForm):
    def __init__(self, game: AnyGame, rules: AnyRules) -> None:
        super().__init__(rules)
        self._game = game

    def sheet(self, name: str) -> Struct:
        return cast(Struct, self._game.sheet_type())


def general_ui(game: AnyGame) -> GameUi:
    return GameUi(
        general_layout(game), partial(_WholeSheetBuilder, game), foe_form=partial(_BlankFoeForm, game)
    )
