"""What the fight's forms are built from."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rolecall.fight.actions import Action
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import Combo
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, Scene, Status
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.figures import figure, skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.common.action_forms import ActionForm, FightMoment
from rolecall_gui.widgets.controls import Choice, Field, Number
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.rolls.odds_bar import OddsBar
from rolecall_gui.widgets.text import tooltip, tr

Moment = FightMoment[Sheet, Status, Scene, EncounterCriticalCombat]


def skill_choices(sheet: Sheet) -> dict[str, str]:
    return {name: f"{name} {figure(sheet, name).value}%" for name in skills(sheet)}


def modifier_box(name: str) -> Number:
    box = Number(name, -100, 100)
    box.setFixedWidth(scaled(72))
    box.setToolTip(tooltip(tr("{}. It adds to the chance.").format(name)))
    return box


def show_attack_odds(
    bar: OddsBar,
    moment: Moment,
    who: Fighter,
    attack: AttackProfile,
    target: Fighter,
    modifier: int | None,
    combo: Combo | None,
) -> str:
    """Draws the chance to hit, and returns the rest of the odds in words. With no `modifier` it hits."""
    criticals = moment.combat.criticals
    swing = [] if modifier is None else [TriedSkill(attack.skill, modifier)]
    hit = odds.check_chance(who.sheet, swing, criticals)
    bar.show_odds((tr("Hit"), hit, "good"), (tr("Miss"), 1 - hit, "harm"))
    if (save := target.status.save) and save.redirects and not save.spent:
        words = tr("{} is ready to redirect the blow.").format(target.name)
    else:
        words = tr("Average damage {:.1f}.").format(
            odds.expected_damage(who, attack, target, criticals, modifier)
        )
    if combo:
        both = odds.check_chance(who.sheet, [*swing, combo.ability], criticals)
        words += " " + tr("Combined: {}.").format(percent(both))
    return words


class ClearingForm(ActionForm[Moment]):
    """A form that clears its modifiers, ticks and combinations once its action is taken."""

    _sent: Action | None = None

    def completed(self, action: Action) -> Action:
        self._sent = action
        return action

    def stepped(self, action: object) -> None:
        if action is self._sent and action is not None:
            self.go.narration.clear()
            self.clear_terms()

    def clear_terms(self) -> None:
        for number in self.findChildren(Number):
            number.show_value(0)
        for box in self.findChildren(QCheckBox):
            box.setChecked(False)
        for combo in self.findChildren(ComboRow):
            combo.clear()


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
        self.modifier = modifier_box(tr("Modifier to the ability in a {}").format(name.lower()))
        self.choice.changed.connect(self._picked)
        self.effect.textEdited.connect(self.changed)
        self.modifier.changed.connect(self.changed)
        self.setLayout(column(row((self.choice, 1), self.modifier, gap=4), self.effect, gap=4))
        self._show_terms()

    def show_sheet(self, sheet: Sheet) -> None:
        self.choice.offer(self._fixed | {name: f"+ {words}" for name, words in skill_choices(sheet).items()})
        self._show_terms()

    def clear(self) -> None:
        self.choice.show_value("")
        self.effect.clear()
        self._show_terms()

    @property
    def value(self) -> Combo | None:
        if not (chosen := self.choice.value):
            return None
        combo = chosen if isinstance(chosen, Combo) else Combo(chosen, self.effect.value)
        return replace(combo, modifier=self.modifier.value())

    def _show_terms(self) -> None:
        self.effect.setVisible(self.value is not None and self.value.kind == "typed")
        self.modifier.setVisible(self.value is not None)

    def _picked(self) -> None:
        self._show_terms()
        self.changed.emit()
