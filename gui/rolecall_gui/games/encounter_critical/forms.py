"""What the fight's forms are built from."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.fight.actions import Action
from rolecall.games.encounter_critical.actions import Combo
from rolecall.games.encounter_critical.combat import EncounterCriticalCombat
from rolecall.games.encounter_critical.figures import figure, skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.games.encounter_critical.status import Fighter, State
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.fight import GoRow
from rolecall_gui.widgets.controls import Choice, Field
from rolecall_gui.widgets.layout import row
from rolecall_gui.widgets.text import tr


@dataclass(frozen=True)
class Moment:
    state: State
    combat: EncounterCriticalCombat
    actor: Fighter | None
    fresh: bool  # a new turn, so the suggestions start again

    def standing(self) -> list[Fighter]:
        return [each for each in self.state.lineup() if self.combat.standing(each)]


def skill_choices(sheet: Sheet) -> dict[str, str]:
    return {name: f"{name} {figure(sheet, name).value}%" for name in skills(sheet)}


class MoveForm(QWidget):
    moment: Moment

    def __init__(self, host: FightHost, verb: str, *extras: QWidget) -> None:
        super().__init__()
        self.host = host
        self.go = GoRow(verb, self._go, *extras)

    def action(self) -> Action | None:
        raise NotImplementedError

    def show_moment(self, moment: Moment) -> None:
        raise NotImplementedError

    def check_action(self) -> None:
        action = self.action()
        self.go.forbid(self.moment.combat.forbidden(self.moment.state, action) if action else "")
        if action is None:
            self.go.button.setEnabled(False)

    def _go(self) -> None:
        if action := self.action():
            self.host.perform(replace(action, narration=self.go.narration.value))


class ComboRow(QWidget):
    """An ability to combine with a roll: the ready-made pairing, or any skill with a typed effect."""

    changed = Signal()

    def __init__(self, name: str, plain: str, ready_made: Combo, title: str) -> None:
        super().__init__()
        self._fixed: dict[Combo | str, str] = {"": plain, ready_made: title}
        self.choice, self.effect = (
            Choice(name),
            Field(tr("Effect of {}").format(name.lower()), tr("With what effect?")),
        )
        self.choice.changed.connect(self._picked)
        self.effect.textChanged.connect(self.changed)
        self.setLayout(row((self.choice, 1), (self.effect, 1), gap=4))
        self.effect.hide()

    def show_sheet(self, sheet: Sheet, fresh: bool) -> None:
        self.choice.offer(self._fixed | {name: f"+ {words}" for name, words in skill_choices(sheet).items()})
        if fresh:
            self.choice.show_value("")
            self.effect.setVisible(False)

    @property
    def value(self) -> Combo | None:
        chosen = self.choice.value
        return chosen if isinstance(chosen, Combo) else Combo(chosen, self.effect.value) if chosen else None

    def _picked(self) -> None:
        self.effect.setVisible(self.value is not None and self.value.kind == "typed")
        self.changed.emit()
