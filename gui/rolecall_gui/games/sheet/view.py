"""A sheet of any game, on screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from rolecall.errors import RuleError
from rolecall.fight.state import S
from rolecall.gamekit.abilities import ABILITIES
from rolecall.gamekit.game import Game
from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import (
    AddBlank,
    Flag,
    History,
    Items,
    Setting,
    SheetPart,
)
from rolecall.packs.rules import P, Rules
from rolecall_gui.games.sheet import editors
from rolecall_gui.games.sheet.abilities import AbilityList
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.games.sheet.shown import Control, ShownSheet
from rolecall_gui.widgets.cards.card_columns import CardColumns
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.layout import Card, Item, holder, row
from rolecall_gui.widgets.tables.columns import Column
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import tr

OwnCards = dict[str, Sequence[QWidget]]  # by the title of a group


class SheetView(ShownSheet[S, P]):
    """Has a card for each group of the game's outline, or of `groups`. Every change goes through `host`.

    A game with `own_cards` builds them from `control`, `table` and `list_card`, which keep themselves up to
    date. Whatever can be edited and is on none of those still gets a general card.
    """

    def __init__(self, host: SheetHost[S], game: Game[S, P], groups: Sequence[Group[S]] = ()) -> None:
        super().__init__(host, game)
        groups = sorted(groups or game.outline.groups, key=lambda each: -each.weight)
        self._controls: dict[SheetPart[S], QWidget] = {}
        self._showers: list[tuple[QWidget, Callable[[S], object]]] = []
        self._abilities = [AbilityList(self) for each in groups if each.title == ABILITIES]
        own, cards = {ABILITIES: self._abilities, **self.own_cards()}, []
        for group in groups:
            for card in (*own.get(group.title, ()), *self._general_cards(group, group.title in own)):
                cards.append(self.show_when(card, group.when))
        self._columns = CardColumns(*cards)
        self.setLayout(self._columns)

    def own_cards(self) -> OwnCards:
        """Returns the game's cards for the groups where a general one would be worse."""
        return {}

    def refresh_own(self) -> None:
        """Shows `sheet` in whatever `own_cards` made by hand."""

    def start_level_up(self) -> None:
        """Opens the game's dialog for gaining a level, or raises a RuleError that says why they can't."""
        raise RuleError(tr("This sheet has no levels to gain."))

    def columns(self) -> CardColumns:
        """Returns the layout of the cards that are on show."""
        return self._columns

    def display(self, sheet: S, rules: Rules[P]) -> None:
        self.sheet, self.rules = sheet, rules
        self.refresh()

    def refresh(self) -> None:
        sheet = self.sheet
        self.apply_conditions()
        for widget, show in self._showers:
            if widget.isVisibleTo(self):
                show(sheet)
        for each in self._abilities:
            each.refresh()
        self.refresh_own()

    def control(self, part: SheetPart[S]) -> QWidget:
        """Returns the general control for a part, which is made when it is first asked for."""
        return self._controls.get(part) or self._keep(part, editors.editor(self, part))

    def edits_by_hand(self, control: Control, *parts: SheetPart[S]) -> Control:
        """Notes that a control of the game's own edits some parts, and returns it."""
        self._controls |= dict.fromkeys(parts, control)
        return control

    def table(
        self,
        part: Items[S, Any],
        own: Mapping[int, Column] | None = None,
        tooltips: editors.Tooltips | None = None,
    ) -> RecordTable:
        """Returns a list's table.

        It is made with any `own` columns, at their places, when first asked for.
        """
        made = self._controls.get(part) or self._keep(
            part, editors.table(self, part, own or {}, tooltips or {})
        )
        assert isinstance(made, RecordTable)
        return made

    def adders(self, part: Items[S, Any]) -> list[QPushButton]:
        """Returns the buttons that add to a list."""
        made = []
        for each in part.adding:
            if isinstance(each, AddBlank):
                made.append(editors.blank_adder(self, each, self.table(part)))
            else:
                made.append(editors.entry_adder(self, each))
            self._showers.append((made[-1], _enabler(made[-1], each.when)))
        return made

    def list_card(self, part: Items[S, Any], *below: Item, tools: Sequence[QWidget] = ()) -> Card:
        return Card(tr(part.label), self.table(part), *below, tools=(*tools, *self.adders(part)))

    def _keep(self, part: SheetPart[S], made: editors.Editor) -> QWidget:
        self._controls[part] = self.show_when(made[0], part.when)
        self._showers.append(made)
        return made[0]

    def _general_cards(self, group: Group[S], has_own: bool) -> list[Card]:
        """Returns a card for the parts that have no control yet. Beside a game's own, only editors count."""
        parts = [each for each in group.parts if each not in self._controls and _has_control(each, has_own)]
        rows, tools = list[Item](), list[QWidget]()
        for part in parts:
            control = self.control(part)
            if isinstance(part, Setting) and not isinstance(part, Flag):
                control = self.show_when(
                    holder(row((label(tr(part.label), "muted"), 1), (control, 2))), part.when
                )
            rows.append(control)
            tools += self.adders(part) if isinstance(part, Items) else ()
        return [Card(tr(group.title), *rows, tools=tuple(tools))] if parts else []


def _has_control(part: SheetPart[S], editors_only: bool) -> bool:
    if isinstance(part, Items):
        return bool(part.cells) or not (editors_only or part.is_second_view)
    return isinstance(part, Setting) or not (editors_only or isinstance(part, History))


def _enabler(control: QWidget, holds: Callable[[S], object]) -> Callable[[S], None]:
    return lambda sheet: control.setEnabled(bool(holds(sheet)))


AnySheetView = SheetView[Any, Any]
