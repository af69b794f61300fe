"""The controls for what someone does in a round, for a player's post, its reading and a standing order."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from rolecall.exchange.posts.writing import detail_label
from rolecall.fight.posts import Plan
from rolecall.fight.state import AnyState
from rolecall.gamekit.posts.rules import AnyPostRules
from rolecall_gui.widgets.controls import Field, label, narrow_choice
from rolecall_gui.widgets.text import tr

_MOST_EXTRAS = 4


class PlanForm(QWidget):
    """`changed` fires when the user changes `plan`. With `typed_target`, the target is a name to type."""

    changed = Signal()

    def __init__(self, typed_target: bool = False) -> None:
        super().__init__()
        self.action, self.target = narrow_choice(tr("Action")), narrow_choice(tr("Target"))
        self.target_name = Field(tr("Target"), tr("As the GM named them, such as Guard 2"))
        self._target = self.target_name if typed_target else self.target
        self.extras = [
            narrow_choice(tr("Also {}").format(place + 1) if place else tr("Also"))
            for place in range(_MOST_EXTRAS)
        ]
        self.detail, self._detail_label = Field(tr("In their own words"), tr("Optional")), label()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        self._form.addRow(label(tr("Action")), self.action)
        self._form.addRow(label(tr("Target")), self._target)
        for each in self.extras:
            self._form.addRow(label(tr("Also")), each)
        self._form.addRow(self._detail_label, self.detail)
        for each in (self.action, self.target, *self.extras):
            each.changed.connect(self.changed)
        self.detail.committed.connect(self.changed)

    @property
    def plan(self) -> Plan:
        extras = tuple(dict.fromkeys(each.value for each in self.extras if each.value))
        return Plan(self.action.value or "", self.target.value or 0, extras, self.detail.value)

    def show_plan(
        self, rules: AnyPostRules, state: AnyState, who: int, plan: Plan, names: Mapping[int, str]
    ) -> None:
        """`names` are those by which the players know each combatant."""
        combatant = state.combatants[who]
        moves = {each.key: each.title for each in rules.moves(state, combatant)}
        if plan.move not in moves:
            moves = {plan.move: tr("No longer possible") if plan.move else tr("Pick one…"), **moves}
        self.action.offer(moves)
        self.action.show_value(plan.move)
        move = rules.move(state, combatant, plan)
        targets = {0: tr("Not named")}
        for each in dict.fromkeys(
            [*sorted(each.id for each in rules.targets(state, combatant, move)), plan.target]
        ):
            if each in state.combatants and move and move.aims:
                own, known = state.combatants[each].name, names.get(each)
                targets[each] = own if known in (own, None) else tr("{} (to them, {})").format(own, known)
        self.target.offer(targets)
        self.target.show_value(plan.target if plan.target in targets else 0)
        self._form.setRowVisible(self._target, bool(move and move.aims))
        extras = {each.key: each.title for each in rules.extras(state, combatant)}
        chosen = [key for key in plan.extras if key in extras]
        for place, choice in enumerate(self.extras):
            choice.offer({"": tr("Nothing more"), **extras})
            choice.show_value(chosen[place] if place < len(chosen) else "")
            self._form.setRowVisible(choice, bool(move and extras) and place <= len(chosen))
        self._detail_label.setText(words := detail_label(rules, state, who, plan))
        self.detail.setText(plan.detail if words else "")
        self._form.setRowVisible(self.detail, bool(words))
