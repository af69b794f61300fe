"""What a sheet's cards and controls need from the view that they are on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from rolecall.errors import RuleError
from rolecall.fight.state import S
from rolecall.gamekit.game import Game
from rolecall.gamekit.outline.parts import Figures, always, entry_of
from rolecall.packs.rules import P, Rules
from rolecall.packs.updates import with_edits_noted
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.widgets.cards.figures import SetByHand
from rolecall_gui.widgets.text import tr

Control = TypeVar("Control", bound=QWidget)


class ShownSheet(QWidget, Generic[S, P]):
    """The `sheet` that is on show, under the campaign's `rules`."""

    sheet: S
    rules: Rules[P]

    def __init__(self, host: SheetHost[S], game: Game[S, P]) -> None:
        super().__init__()

        def edit(words: str, change: Callable[[S], S]) -> object:
            content = self.rules.content
            return host.edit(words, lambda sheet: with_edits_noted(sheet, change(sheet), content))

        self.host = replace(host, edit=edit)  # which notes the edits that an update to the packs must keep
        self.game = game
        self._conditions: dict[QWidget, list[Callable[[S], object]]] = {}

    def entry_figures(self, entry: object) -> str:
        """Returns an entry's key figures, to show beside it in a list to pick from."""
        return ""

    def remarks_on(self, item: object) -> list[str]:
        """Returns the last lines of an item's tooltip."""
        return [tr("A stand-in.")] if (entry := entry_of(item)) and entry.stand_in else []

    def show_when(self, widget: Control, holds: Callable[[S], object]) -> Control:
        """Hides a widget for any sheet of which something does not hold, and returns it."""
        if holds is not always:
            self._conditions.setdefault(widget, []).append(holds)
        return widget

    def apply_conditions(self) -> None:
        """Shows or hides whatever was given to `show_when`."""
        for widget, conditions in self._conditions.items():
            widget.setVisible(all(holds(self.sheet) for holds in conditions))

    def by_hand(self, part: Figures[S]) -> SetByHand:
        """Returns the function that overrides one of a part's figures."""

        def store(name: str, value: int | None) -> None:
            if (change := part.by_hand) is None:
                raise RuleError(tr("{} follows from the rest of the sheet.").format(name))
            self.host.edit(tr("Set {} by hand").format(name), lambda sheet: change(sheet, name, value))

        return store


AnyShownSheet = ShownSheet[Any, Any]
