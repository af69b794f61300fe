"""The turn panel of every game: the actor's choices, a target, the options and the odds."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolecall.fight.actions import Action
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.gamekit.choices.ability import AbilityChoice
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceValue, Outlook, Selection
from rolecall.gamekit.choices.rules import AnyChoiceRules, suggested
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import Board, FightHost
from rolecall_gui.widgets.controls import Field, action, button, check, label, show_text
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.rolls.options_row import OptionsRow
from rolecall_gui.widgets.text import tooltip, tr

_MODES = {
    "one": Picker.SelectionMode.SingleSelection,
    "several": Picker.SelectionMode.MultiSelection,
}


class TurnPanel(QWidget):
    """Shows whatever choices the rules list. It opens on the likeliest, so that Enter takes the usual one."""

    def __init__(self, host: FightHost, board: Board) -> None:
        super().__init__()
        self.host, self.board = host, board
        self._offered: dict[str, AnyChoice] = {}
        self._turn: object = None
        self._aimed_for_usual = False
        self._last: dict[
            int, tuple[str, int, dict[str, ChoiceValue]]
        ] = {}  # each one's key, target and values
        self._sent: tuple[Action, AnyChoice, Selection] | None = None
        self._make_controls()
        self._status = holder(row((self.situation, 1), *board.switches, self.then_end, self.overrule, gap=10))
        lists = row((self.choices, 1), (self.targets, 1))
        taking = row((self.narration, 1), self.go)
        self._form = holder(
            column((lists, 1), self.options, self.odds, self.working, self.reason, taking, gap=5)
        )
        self.setLayout(column(board, self._status, (self._form, 1), gap=5))
        board.taken.connect(lambda choice: self._take(choice, Selection()))
        board.picked.connect(self._aim)
        board.group_picked.connect(self._aim_at_group)
        action(self, "", self.go.click, "Alt+R")
        for place in range(9):
            action(self, "", partial(self._pick_ability, place), f"Ctrl+{place + 1}")

    def _make_controls(self) -> None:
        self.situation = label(look="muted", wrap=True)
        hint = tr("Untick this to move, or to apply an effect, after the Action")
        self.then_end = check(tr("Then e&nd the turn"), checked=True, hint=hint)
        hint = tr("Allow one thing that the rules forbid. The log will say so")
        self.overrule = check(tr("&Overrule"), self._show_selection, hint=hint)
        self.choices, self.targets = Picker(tr("Choices"), lines=1), Picker(tr("Target"), lines=1)
        self.options, self.odds = OptionsRow(), OddsBar(self.host.rules)
        self.working, self.reason = label(look="muted", wrap=True), label(look="error", wrap=True)
        self.narration = Field(tr("Narration"), tr("Describe it for the players"))
        self.go = button("", self._go, "primary", "dice", tr("Take the choice (Enter, or Alt+R)"))
        self.narration.take_enter(self.go.click)
        self.choices.changed.connect(self._choice_changed)
        for signal in (self.targets.changed, self.options.changed):
            signal.connect(self._show_selection)
        for signal in (self.choices.chosen, self.targets.chosen, self.options.entered):
            signal.connect(self.go.click)

    @property
    def choice(self) -> AnyChoice | None:
        return self._offered.get(self.choices.value)

    def selection(self) -> Selection:
        """Returns how the picked choice would be taken."""
        picked = self._on_this_turn(Selection(tuple(self.targets.values), self.options.values))
        return self.choice.settled(picked)[0] if self.choice else picked

    def ready_action(self) -> Action | None:
        """Returns the action that Enter would take now, if it is allowed."""
        if self.choice is None or not self.go.isEnabled():
            return None
        return self._prepared(self.choice, replace(self.selection(), narration=self.narration.value))

    def display(self, state: AnyState, rules: AnyChoiceRules, running: bool) -> None:
        actor = rules.combat.current(state) if running else None
        old, turn = self.choice, (state.round, actor and actor.id)
        is_fresh, self._turn = turn != self._turn, turn
        self._offered = {each.key: each for each in (rules.on_offer(state) if running else ())}
        self.board.show_state(state, actor)
        show_text(self.situation, rules.situation(state, actor))
        self.then_end.setVisible(actor is not None and rules.turn_can_go_on(state))
        self.overrule.setVisible(bool(self._offered) and rules.can_overrule)
        self._status.setVisible(bool(self.situation.text()) or not self.overrule.isHidden())
        self._form.setVisible(bool(self._offered))
        if is_fresh:
            self._clear()
        if not self._offered:
            return
        key, aimed = old.key if old else "", tuple(self.targets.values)
        if is_fresh:
            key, target, values = self._last.get(actor.id if actor else 0, ("", 0, {}))
            key = key if key in self._offered and self._offered[key].is_habit else ""
            aimed, self.options.values = (target,), dict(values)
        if is_fresh or key not in self._offered or self._offered[key].is_usual:
            choice, picked = suggested(list(self._offered.values()), key, next(iter(aimed), 0))
            key, aimed = choice.key, picked.targets
        self._show_choice(key, aimed)

    def stepped(self, taken: object) -> None:
        """Clears whatever was entered for an action, now that it has been taken."""
        if self._sent is None or taken is not self._sent[0]:
            return
        _, choice, picked = self._sent
        self.overrule.setChecked(False)
        if choice is self.choice:
            if choice.is_usual and picked.target:
                kept = {each.key: picked.values[each.key] for each in choice.settled(picked)[1] if each.lasts}
                self._last[choice.who.id] = choice.key, picked.target, kept
            self._clear()
            self.narration.clear()
            if not choice.is_usual:
                self._turn = None  # so that it opens afresh

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.choice and not self.choice.is_usual:
            self._show_usual()
        else:
            super().keyPressEvent(event)

    def _clear(self) -> None:
        self.options.values = {}
        self.overrule.setChecked(False)

    def _on_this_turn(self, picked: Selection) -> Selection:
        ends = None if self.then_end.isChecked() or self.then_end.isHidden() else False
        return replace(picked, overruled=self.overrule.isChecked(), end_turn=ends)

    def _prepared(self, choice: AnyChoice, picked: Selection) -> Action:
        self._sent = choice.as_step(picked), choice, picked
        return self._sent[0]

    def _take(self, choice: AnyChoice, picked: Selection) -> None:
        self.host.perform(self._prepared(choice, self._on_this_turn(picked)))

    def _go(self) -> None:
        commit_typing(self)  # a shortcut presses the button without moving the focus
        if ready := self.ready_action():
            self.host.perform(ready)

    def _show_usual(self) -> None:
        choice, picked = suggested(list(self._offered.values()))
        self._show_choice(choice.key, picked.targets)
        self.setFocus()

    def _pick_ability(self, place: int) -> None:
        abilities = [key for key, each in self._offered.items() if isinstance(each, AbilityChoice)]
        if place < len(abilities):
            self.choices.select([abilities[place]])
            self.setFocus()

    def _aim(self, who: int) -> None:
        if any(each.value == who for each in self.targets.entries):
            self.targets.select([who])
        self.setFocus()

    def _aim_at_group(self, everyone: list[int]) -> None:
        """Aims an ability at a group or, with none picked, selects them in the order of play."""
        if isinstance(self.choice, AbilityChoice) and everyone:
            self._aim(everyone[0])
        else:
            self.host.select(everyone)

    def _choice_changed(self) -> None:
        """Keeps the target from one attack to another.

        Anything else is aimed at those selected, if it can be.
        """
        if choice := self.choice:
            keeps = choice.is_usual and self._aimed_for_usual
            self._show_choice(choice.key, tuple(self.targets.values if keeps else self.host.selected()))

    def _show_choice(self, key: str, wanted: tuple[int, ...]) -> None:
        choice = self._offered[key]
        possible = {each.id for each in choice.targets()}
        aimed = tuple(who for who in wanted if who in possible) or choice.first_targets(Selection())
        self._aimed_for_usual = choice.is_usual
        self.targets.setSelectionMode(_MODES.get(choice.picks, Picker.SelectionMode.NoSelection))
        self._show(choice, aimed[: {"one": 1, "several": len(aimed)}.get(choice.picks, 0)])
        self.setFocusProxy(self.targets if choice.picks in _MODES else self.choices)

    def _show_selection(self) -> None:
        if self.choice:
            self._show(self.choice, tuple(self.targets.values))

    def _show(self, choice: AnyChoice, aimed: tuple[int, ...]) -> None:
        raw, rules = self._on_this_turn(Selection(aimed, self.options.values)), self.host.rules()
        picked, options = choice.settled(raw)
        self.choices.offer([self._choice_row(each, raw) for each in self._offered.values()], choice.key)
        self.targets.empty_text = tr("There is nobody to pick.") if choice.picks != "none" else choice.about
        rows = [
            PickerItem(each.id, each.name, later=partial(self._target_row, choice, picked.at(each.id), each))
            for each in choice.targets()
        ]
        self.targets.offer(rows, first=False)
        self.targets.show_values(aimed)
        self.options.show_options(options, picked)
        for before, after in pairwise((self.targets, *self.options.controls, self.narration)):
            self.setTabOrder(before, after)
        is_aimed, reason = choice.is_aimed(picked), choice.reason(picked)
        outlook = choice.outlook(picked) if is_aimed else Outlook()
        self.odds.show_odds(*((tr(name), chance, colour) for name, chance, colour in outlook.shares))
        cost = tr("Takes {}.").format(choice.cost) if choice.cost else ""
        show_text(self.working, " ".join(filter(None, (outlook.working, if_odds(rules, outlook.odds), cost))))
        show_text(self.reason, reason)
        self.go.setText(tr(choice.button(picked)))
        self.go.setAccessibleName(self.go.text())
        self.go.setEnabled(is_aimed and (picked.overruled or not reason))

    def _choice_row(self, choice: AnyChoice, raw: Selection) -> PickerItem:
        """Returns a choice's row, which is dim if the rules forbid it on every target."""
        everyone = [each.id for each in choice.targets()] if choice.picks in _MODES else [0]
        aimed = [raw.target] if raw.target in everyone else everyone[:1]
        picked = raw.at(*filter(None, aimed))
        if raw.values or not choice.is_usual:  # an attack with nothing set needs no settling
            picked = choice.settled(picked)[0]
        reason = choice.reason(picked)
        if reason and any(not choice.reason(raw.at(who)) for who in everyone if who):
            reason = ""
        chance = choice.listed_chance(picked)
        odds = "" if chance is None else if_odds(self.host.rules(), percent(chance))
        about = "\n".join(filter(None, (choice.title, choice.about, reason)))
        aside = " · ".join(filter(None, (choice.aside(picked), odds)))
        return PickerItem(choice.key, tr(choice.name), "", aside, tooltip(about), bool(reason))

    def _target_row(self, choice: AnyChoice, picked: Selection, who: AnyCombatant) -> PickerItem:
        aside = tr(choice.target_note(picked))
        if not aside and (chance := choice.chance(picked)) is not None:
            aside = if_odds(self.host.rules(), percent(chance))
        return self.host.row_for(who, aside, dim=not choice.reaches(picked))
