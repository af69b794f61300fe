"""Damage, healing, conditions, tests and attacks for everyone who is selected, each as one step."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Action, PlayTurns, Several
from rolecall.fight.state import AnyCombatant
from rolecall.gamekit.actions import Afflict, Heal, Hurt, Lift
from rolecall.packs.entries import find
from rolecall.text import listed, percent
from rolecall_gui.combat.controller import FightController
from rolecall_gui.games.base import FightHost
from rolecall_gui.widgets.controls import DropDown, Field, Number, button, check, label, suggest
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Item, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.text import caption, tr

_MOST_NAMED = 4


def as_one(actions: Iterable[Action]) -> Action:
    """Returns one action that does them all."""
    every = tuple(actions)
    if not every:
        raise RolecallError(tr("That applies to none of them."))
    return every[0] if len(every) == 1 else Several(every)


def called(group: Sequence[AnyCombatant]) -> str:
    """Returns their names, or how many they are."""
    return (
        listed(each.name for each in group)
        if len(group) <= _MOST_NAMED
        else tr("{} combatants").format(len(group))
    )


class CrowdForm(Form):
    """A dialog for one action on a selection.

    It stays open, with what was typed, if the rules refuse the action.
    """

    _group: Sequence[AnyCombatant]

    def __init__(
        self, parent: QWidget, controller: FightController, title: str, verb: str, *items: Item
    ) -> None:
        self._controller = controller
        super().__init__(parent, title, verb, lambda: self.take(self.action()), *items)
        self.subject = f"{controller.fight.row.id}/{[each.id for each in self._group]}"

    def action(self) -> Action:
        raise NotImplementedError

    def take(self, action: Action) -> None:
        self._controller.fight.record.plan(action, RandomDice())  # so that a refusal comes while this is open
        self.hide()
        self._controller.perform(action)

    def take_and_close(self, make: Callable[[], Action]) -> None:
        with reporting(self):
            self.take(make())
            self.accept()


class DamageForm(CrowdForm):
    def __init__(self, parent: QWidget, controller: FightController, group: Sequence[AnyCombatant]) -> None:
        self._group, combat = group, controller.combat
        self.amount = Field(tr("Amount"), tr("A number, or dice to roll for each"))
        self.protected = check(tr(combat.protection or "Protected"), self._show_save, checked=True)
        self.modifier, self.odds = (
            Number(tr("Modifier to the save"), -100, 100),
            label(look="muted", wrap=True),
        )
        self.modifier.changed.connect(self._show_save)
        self._save = holder(row(label(tr("Save ±"), "muted"), self.modifier, (self.odds, 1)))
        title = tr("Damage or heal {}").format(called(group))
        super().__init__(parent, controller, title, tr("&Damage"), self.amount, self.protected, self._save)
        self.buttons.insertWidget(2, button(tr("&Heal"), partial(self.take_and_close, self._healing)))
        self.protected.setVisible(bool(combat.protection))
        self._show_save()
        self.amount.setFocus()

    def action(self) -> Action:
        protected, modifier = self.protected.isChecked(), self.modifier.value()
        standing = self._among(self._controller.combat.can_fight)
        return as_one(Hurt(each.id, self.amount.value, protected, modifier) for each in standing)

    def _healing(self) -> Action:
        return as_one(
            Heal(each.id, self.amount.value) for each in self._among(self._controller.combat.can_be_helped)
        )

    def _among(self, applies: Callable[[AnyCombatant], bool]) -> Sequence[AnyCombatant]:
        """Returns those to whom it applies, so that one fallen member doesn't spoil a crowd's action."""
        return list(filter(applies, self._group)) or self._group

    def _show_save(self) -> None:
        controller = self._controller
        chances = [controller.combat.save_chance(each, self.modifier.value()) for each in self._group]
        known = sorted(chance for chance in chances if chance is not None)
        self._save.setVisible(bool(known) and self.protected.isChecked())
        words = " – ".join(dict.fromkeys(map(percent, known[:1] + known[-1:])))
        self.odds.setText(if_odds(controller.fight.rules, tr("Saves: {}").format(words)))


class ConditionForm(CrowdForm):
    """Gives a condition from the pack, or any that the GM names. It lists those that they have, to end."""

    def __init__(self, parent: QWidget, controller: FightController, group: Sequence[AnyCombatant]) -> None:
        self._group, combat = group, controller.combat
        self.name = Field(tr("Condition"), tr("Pick one, or name your own"))
        self.name.textChanged.connect(self._show_meaning)
        picks = QGridLayout()
        for place, entry in enumerate(combat.content.conditions[:12]):
            pick = button(
                caption(entry.name), partial(self.name.setText, entry.name), "chip", hint=entry.text
            )
            pick.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # typing suggests the same names
            picks.addWidget(pick, place // 4, place % 4)
        suggest(self.name, (entry.name for entry in combat.content.conditions))
        self.meaning = label(look="muted", wrap=True)
        endings = {"turns": tr("For this many turns"), "hand": tr("Until it is ended")}
        tests = {code: tr("Until a {} test").format(code) for code in combat.ending_tests}
        self.lasts, self.turns = (
            DropDown(tr("How long it lasts"), endings | tests),
            Number(tr("Turns"), 1, 99, 1),
        )
        self.costs_action = check(tr("The test costs an Action"))
        self._usual = "turns"  # how long a condition lasts unless it has a test of its own
        self.lasts.changed.connect(self._pick_ending)
        self.modifier = Number(tr("Modifier to their rolls"), -100, 100)
        unit = label(tr("{}. Above 0 helps them.").format(tr(combat.modifier_unit)), "muted")
        held = dict.fromkeys(each.name for who in group for each in combat.conditions_of(who))
        ends = [
            button(
                caption(tr("End {}").format(name)),
                partial(self.take_and_close, partial(self._lift, name)),
                "link",
            )
            for name in held
        ]
        super().__init__(
            parent,
            controller,
            tr("A condition for {}").format(called(group)),
            tr("&Apply"),
            self.name,
            picks,
            self.meaning,
            row(self.lasts, self.turns, self.costs_action, None),
            row(label(tr("Modifier")), self.modifier, unit, None),
            *(row(end, None) for end in ends),
        )
        self._show_ending()
        self.name.setFocus()

    def action(self) -> Action:
        lasts = self.lasts.value
        turns, until = self.turns.value() * (lasts == "turns"), "" if lasts in ("turns", "hand") else lasts
        costly, modifier = bool(until) and self.costs_action.isChecked(), self.modifier.value()
        return as_one(
            Afflict(each.id, self.name.value, turns, until, costly, modifier) for each in self._group
        )

    def _lift(self, name: str) -> Action:
        held = self._controller.combat.conditions_of
        return as_one(
            Lift(who.id, name) for who in self._group if any(each.name == name for each in held(who))
        )

    def _show_meaning(self) -> None:
        entry = find(self._controller.combat.content.conditions, self.name.value)
        self.meaning.setText(entry.text if entry else "")
        if entry:
            self.modifier.show_value(entry.modifier)
            self.lasts.show_value(self._controller.combat.usual_ending_test(entry.name) or self._usual)
            self._show_ending()

    def _pick_ending(self) -> None:
        self._usual = self.lasts.value
        self._show_ending()

    def _show_ending(self) -> None:
        self.turns.setVisible(self.lasts.value == "turns")
        self.costs_action.setVisible(self.lasts.value not in ("turns", "hand"))


class GroupTestForm(CrowdForm):
    """One test for each of them, which takes nobody's turn."""

    def __init__(self, parent: QWidget, controller: FightController, group: Sequence[AnyCombatant]) -> None:
        combat = controller.combat
        self._group = [each for each in group if combat.is_active(each) and combat.tests_for(each)]
        if not self._group:
            raise RolecallError(tr("None of them makes tests."))
        names = dict.fromkeys(name for each in self._group for name in combat.tests_for(each))
        self.test = DropDown(tr("What to test"), {name: name for name in names})
        self.modifier, self.odds = Number(tr("Modifier"), -100, 100), label(look="muted", wrap=True)
        self.test.changed.connect(self._show_odds)
        self.modifier.changed.connect(self._show_odds)
        unit = label(tr("{}. Above 0 helps them.").format(tr(combat.modifier_unit)), "muted")
        terms = row(label(tr("Modifier")), self.modifier, unit, None)
        title = tr("A test for {}").format(called(self._group))
        super().__init__(parent, controller, title, tr("&Roll"), self.test, terms, self.odds)
        self._show_odds()
        self.test.setFocus()

    def action(self) -> Action:
        make = self._controller.combat.test_action
        return as_one(make(each, self.test.value, self.modifier.value()) for each in self._group)

    def _show_odds(self) -> None:
        controller, name, modifier = self._controller, self.test.value, self.modifier.value()
        chances = (
            f"{each.name} {percent(controller.combat.test_chance(controller.state, each, name, modifier))}"
            for each in self._group
        )
        self.odds.setText(if_odds(controller.fight.rules, ", ".join(chances)))


class GroupAttackForm(CrowdForm):
    """Picks the targets over which a group spreads its attacks."""

    def __init__(
        self, parent: QWidget, controller: FightController, host: FightHost, group: Sequence[AnyCombatant]
    ) -> None:
        self._group = group
        self.targets = Picker(tr("Targets"), lines=1)
        self.targets.setSelectionMode(Picker.SelectionMode.MultiSelection)
        foes = controller.combat.foes(controller.state, group[0])
        self.targets.offer([host.row_for(each) for each in foes], first=False)
        self.targets.setMinimumHeight(7 * (line_height() + 13))
        lead = label(tr("Click any targets, or none for everyone in reach."), "muted", wrap=True)
        super().__init__(
            parent,
            controller,
            tr("Attack with {}").format(called(group)),
            tr("&Attack"),
            lead,
            (self.targets, 1),
        )
        self.targets.chosen.connect(self.confirm.click)
        self.targets.setFocus()

    def action(self) -> Action:
        return PlayTurns(tuple(each.id for each in self._group), tuple(self.targets.values))
