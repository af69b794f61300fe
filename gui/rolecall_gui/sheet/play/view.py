"""A sheet to play from. Its rolls are the game's acts, and the rest follows the outline."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.choices.acts import SheetAct
from rolecall.gamekit.choices.in_play import Friend, SheetInPlay
from rolecall.gamekit.choices.rules import AnyChoiceRules
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import Figures, Flag, Items, Setting, SheetPart
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.party import party_members
from rolecall.model import Character
from rolecall.packs.rules import AnyRules
from rolecall.text import fold
from rolecall_gui.games.sheet import editors
from rolecall_gui.games.sheet.host import EditCharacter, SheetHost
from rolecall_gui.games.sheet.shown import ShownSheet
from rolecall_gui.sheet.play.acts import ActButtons, ActList, ActRows, ActTiles
from rolecall_gui.sheet.play.health import HealthCard
from rolecall_gui.sheet.play.lists import for_play
from rolecall_gui.sheet.play.progress import ProgressCard
from rolecall_gui.widgets.cards.card_columns import CardColumns
from rolecall_gui.widgets.controls import action, button, label, pop_up_under
from rolecall_gui.widgets.layout import Card, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.rolls.options_row import OptionsRow
from rolecall_gui.widgets.text import breakdown, caption, tr

_MOST_FRIENDS = 30  # in a menu


def _is_small(part: SheetPart[Any]) -> bool:
    """Whether a part stands beside the health, and not on a card of its own."""
    return isinstance(part, Setting) or (isinstance(part, Figures) and part.as_words)


class PlayView(ShownSheet[Any, Any]):
    """Shows a character's sheet for one game. `play` has what they can do as things stand.

    `report` adds a result to the tray, and is given whatever stores the changes that came with it. A sheet
    that is only being tried out has no `library`.
    """

    milestone_wanted = Signal(object)
    play: SheetInPlay

    def __init__(
        self,
        library: Library | None,
        host: SheetHost[Any],
        game: AnyGame,
        edit: EditCharacter,
        report: Callable[[Result, Callable[[], object]], object],
    ) -> None:
        super().__init__(host, game)
        self._library, self._report = library, report
        self._choices: tuple[object, AnyChoiceRules] | None = None  # with the rules that they are for
        self._act_names: set[str] = set()
        self._showers: list[tuple[QWidget, Callable[[Any], object]]] = []
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.options, self.friends = OptionsRow(), QMenu(self)
        self.options.changed.connect(self._refresh)
        rows, buttons = ActRows(), ActButtons(self.take)
        rows.taken.connect(self.take)
        rows.aimed.connect(self._offer_friends)
        rows.pips_set.connect(self._set_pips)
        tiles, self.skills = ActTiles(self.take), ActList(tr("Skills"), self.take)
        self._places: dict[str, ActRows | ActButtons | ActTiles | ActList]
        self._places = {"row": rows, "button": buttons, "tile": tiles, "list": self.skills}
        groups = sorted(game.outline.groups, key=lambda each: -each.weight)
        parts = [
            (group, for_play(part, lambda: self._act_names))
            for group in groups
            for part in group.parts
            if part.in_play
        ]
        settings = [self._control(*each) for each in parts if _is_small(each[1])]
        self.milestones = [
            button(tr("{}…").format(tr(each.verb)), partial(self.milestone_wanted.emit, each), "link")
            for each in game.milestones
        ]
        self.health = HealthCard(self.take, self._rest, [*settings, *self.milestones])
        self.health.offer_rest(next(iter(game.party.rests), ""), tr(game.party.rest_description))
        action(self, "", self.health.amount.setFocus, "Alt+D")
        self.progress = ProgressCard(library, self, edit)
        self._acts_card = Card("", tiles, buttons, self.options, rows)
        self._skills_card = Card(tr("Skills"), self.skills)
        self.columns = CardColumns(
            self.health,
            self._acts_card,
            self._skills_card,
            self.progress,
            *(self._control(*each) for each in parts if not _is_small(each[1])),
        )
        self.setLayout(self.columns)

    def _control(self, group: Group[Any], part: SheetPart[Any]) -> QWidget:
        """Returns the general control for a part: on a card, or beside its label."""
        if isinstance(part, Figures):
            part = dataclasses.replace(part, by_hand=None, words=part.words if part.low < 1 else None)
        control, show = (
            editors.figures_in_words(part)
            if isinstance(part, Figures) and part.as_words
            else editors.editor(self, part)
        )
        if isinstance(part, Items) and (aside := part.aside):
            note = label(look="muted")
            control = Card(tr(part.label), control, tools=(note,))
            self._showers.append((control, lambda sheet: note.setText(aside(sheet))))
        elif not _is_small(part):
            control = Card(tr(part.label), control)
        elif not isinstance(part, Flag | Figures):
            control = holder(row(label(tr(part.label), "muted"), control, gap=5))
        self._showers.append((control, show))
        return self.show_when(self.show_when(control, group.when), part.when)

    def choices_under(self, rules: AnyRules) -> AnyChoiceRules:
        if self._choices is None or self._choices[0] != rules:
            self._choices = rules, self.game.choices(self.game.combat(rules))
        return self._choices[1]

    def display(self, character: Character, rules: AnyRules, fresh: bool) -> None:
        """Shows their sheet. They are `fresh` if someone else was on show before."""
        self._character, self.sheet, self.rules = character, character.sheets[self.game.id], rules
        if fresh:
            self.options.values.clear()
            self.health.amount.clear()
        self._refresh()

    def _refresh(self) -> None:
        focused, sheet = self.window().focusWidget(), self.sheet
        self.play = SheetInPlay(
            self.choices_under(self.rules), self._character.name, sheet, self.options.values
        )
        if self._character.state == "dead":
            self.play.forbid(tr("{} is dead.").format(self._character.name))
        acts = self.play.acts if odds_shown(self.rules) else list(map(_without_odds, self.play.acts))
        self._act_names = {fold(each.name) for each in acts}
        for place, controls in self._places.items():
            controls.show_acts(there := [each for each in acts if each.place == place])
            controls.setVisible(bool(there))
        self._acts_card.setVisible(bool(acts))
        self._skills_card.setVisible(not self.skills.isHidden())
        self.options.show_options(self.play.options, self.play.picked)
        self.health.show_play(self.play, self.game.health(sheet), self._health_working())
        self.progress.show_character(self._character)
        self.apply_conditions()
        for widget, show in self._showers:
            if widget.isVisibleTo(self):
                show(sheet)
        if focused and self.isAncestorOf(focused) and not focused.isVisibleTo(self):
            self.setFocus()  # Qt would pass it on, perhaps to a number that the next key would overwrite

    def _health_working(self) -> str:
        most = self.game.most_health(self.sheet)
        return breakdown(tr("Most"), most) if most else ""

    def take(self, act: SheetAct, friend: Character | None = None, is_aimed: bool = False) -> None:
        """Rolls an act, and stores what it changes. One that `is_aimed` at no `friend` is for a stranger."""
        play, own, game_id = self.play, self._character, self.game.id
        at: Friend | None = (tr("someone else"), None) if is_aimed else None
        at = (friend.name, friend.sheets[game_id]) if friend else at

        def job(dice: Dice) -> None:
            if self.sheet != play.sheet or (friend and self._stored(friend.id) != friend):
                raise RuleError(tr("The sheet changed while those dice were being rolled. Roll again."))
            sheet, theirs, result = play.play(act, dice, at)
            is_listed = any(
                act.rule is each.rule for listed in play.acts for each in (listed, listed.second) if each
            )
            for option in play.options if result.rolls and is_listed else ():
                if not option.lasts:
                    self.options.values.pop(option.key, None)

            def store() -> None:
                if friend and self._library:
                    sheets = {own.id: sheet, friend.id: theirs}
                    words = f"{own.name}: {result.title}"
                    characters.edit(
                        self._library,
                        list(sheets),
                        words,
                        lambda old: old.with_sheet(game_id, sheets[old.id]),
                    )
                elif sheet != play.sheet:
                    self.host.edit(result.title, lambda _: sheet)

            self._report(result, store)
            if self.play is play:
                self._refresh()

        self.host.roller.run(job)

    def _stored(self, character_id: str) -> Character | None:
        return characters.get(self._library, character_id) if self._library else None

    def _rest(self) -> None:
        self.host.play(
            lambda sheet, dice: self.game.party.take_rest("", self._character.name, sheet, self.rules, dice)
        )

    def _set_pips(self, act: SheetAct, left: int) -> None:
        if pips := act.pips:
            self.host.edit(act.name, lambda sheet: pips.store(sheet, left))

    def _offer_friends(self, act: SheetAct, beside: QWidget) -> None:
        def use_on(friend_id: str) -> None:
            with reporting(self):
                self.take(act, self._stored(friend_id), True)

        self.friends.clear()
        with reporting(self):
            home = self._character.campaign_id
            party = party_members.rows(self._library, home, npcs=True) if self._library else []
            others = [each for each in party if self.game.id in each.games and each.id != self._character.id]
            for each in others[:_MOST_FRIENDS]:
                self.friends.addAction(caption(f"{each.name}\t{each.health.text}"), partial(use_on, each.id))
        self.friends.addAction(tr("Someone whose sheet is elsewhere"), partial(self.take, act, None, True))
        pop_up_under(self.friends, beside)


def _without_odds(act: SheetAct) -> SheetAct:
    return dataclasses.replace(act, chance=None, odds="", second=act.second and _without_odds(act.second))
