"""What can be done out of turn: checks, and an early save."""

from PySide6.QtWidgets import QWidget

from rolecall.games.encounter_critical.checks import TOO_MANY, TriedSkill
from rolecall.games.encounter_critical.combat import actions, odds
from rolecall.games.encounter_critical.combat.state import Fighter, immobilized
from rolecall.structs import replace
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import entry_for
from rolecall_gui.games.encounter_critical.combat.action_forms import (
    ClearingForm,
    ComboRow,
    Moment,
    modifier_box,
    skill_choices,
)
from rolecall_gui.widgets.controls import Choice, check, label, show_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import OddsBar
from rolecall_gui.widgets.text import tr


class _AnyoneForm(ClearingForm):
    """A roll by whoever is picked, who starts as the acting combatant."""

    def __init__(self, host: FightHost, verb: str, *terms: QWidget) -> None:
        super().__init__(host, verb)
        self.who, self.modifier, self.odds = (
            Picker(tr("Whose roll"), lines=1),
            modifier_box(tr("Modifier")),
            OddsBar(host.rules),
        )
        self.who.changed.connect(self._show_terms)
        self.modifier.changed.connect(self._show_odds)
        self.allowed = check(tr("The JM allows it"), self._show_odds)
        modifier = row(label(tr("Modifier"), "muted"), self.modifier, None)
        self.side = column(*terms, modifier, self.allowed, None)
        self.setLayout(column((row((self.who, 1), (self.side, 1)), 1), self.odds, self.go, gap=5))

    def chance(self, fighter: Fighter, criticals: str) -> float:
        raise NotImplementedError

    def offer_terms(self, fighter: Fighter) -> None:
        raise NotImplementedError

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        acting = moment.actor.id if moment.actor and moment.fresh else None
        self.who.offer([entry_for(self.host, each) for each in moment.active()], acting)
        self._show_terms()

    def _show_terms(self) -> None:
        if self.who.value:
            fighter = self.moment.state.combatants[self.who.value]
            self.offer_terms(fighter)
            self.allowed.setVisible(immobilized(fighter))
        self._show_odds()

    def _show_odds(self) -> None:
        self.check_action()
        if self.who.value:
            fighter = self.moment.state.combatants[self.who.value]
            chance = self.chance(fighter, self.moment.combat.criticals)
            self.odds.show_odds((tr("Success"), chance, "good"), (tr("Failure"), 1 - chance, "harm"))


class CheckForm(_AnyoneForm):
    def __init__(self, host: FightHost) -> None:
        self.skills = [Choice(name) for name in (tr("Skill"), tr("Second skill"), tr("Third skill"))]
        self.warning = label(look="muted", wrap=True)
        super().__init__(host, tr("&Roll the check"), *self.skills, self.warning)
        for choice in self.skills:
            choice.changed.connect(self._show_terms)

    def offer_terms(self, fighter: Fighter) -> None:
        known = skill_choices(fighter.sheet)
        for place, choice in enumerate(self.skills):
            choice.offer({"": tr("Combine with…")} | known if place else known)
        show_text(self.warning, TOO_MANY if all(choice.value for choice in self.skills) else "")

    def _abilities(self) -> tuple[TriedSkill, ...]:
        return tuple(
            TriedSkill(choice.value, self.modifier.value()) for choice in self.skills if choice.value
        )

    def chance(self, fighter: Fighter, criticals: str) -> float:
        return odds.check_chance(fighter.sheet, self._abilities(), criticals)

    def action(self) -> actions.RollAbilities | None:
        if not (who := self.who.value):
            return None
        return actions.RollAbilities(who, self._abilities(), self.allowed.isChecked())


class SaveForm(_AnyoneForm):
    def __init__(self, host: FightHost) -> None:
        self.combo = ComboRow(
            tr("Combined save"), tr("A plain save"), actions.REDIRECT, tr("Redirect the blow (Seduce)")
        )
        self.whom = Choice(tr("On whom"))
        lead = label(tr("Posts the round's save ahead of their turn."), "muted", wrap=True)
        super().__init__(host, tr("Post the &save"), lead, self.combo, self.whom)
        self.combo.changed.connect(self._show_odds)
        self.whom.changed.connect(self._show_odds)

    def offer_terms(self, fighter: Fighter) -> None:
        self.combo.show_sheet(fighter.sheet)
        others = {each.id: each.name for each in self.moment.active() if each.id != fighter.id}
        self.whom.offer({0: tr("On nobody in particular")} | others)

    def chance(self, fighter: Fighter, criticals: str) -> float:
        self.whom.setVisible(self.combo.value is not None)
        combined = [self.combo.value.ability] if self.combo.value else []
        return odds.posting_chance(fighter, self.modifier.value(), combined, criticals)

    def action(self) -> actions.PostSave | None:
        combo = self.combo.value and replace(self.combo.value, target=self.whom.value or None)
        if not self.who.value:
            return None
        return actions.PostSave(
            self.who.value,
            self.modifier.value(),
            combo,
            allowed=self.allowed.isChecked(),
        )
