"""What can be done out of turn: checks, an early save, and lasting effects."""

from PySide6.QtWidgets import QWidget

from rolecall.games.encounter_critical.checks import TOO_MANY, Ability
from rolecall.games.encounter_critical.combat import actions, odds
from rolecall.games.encounter_critical.combat.state import Fighter, grappling, immobilized
from rolecall.games.encounter_critical.figures import hp
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import DamageHealingForm, entry_for
from rolecall_gui.games.encounter_critical.combat.action_forms import (
    ClearingForm,
    ComboRow,
    Moment,
    PostedRow,
    modifier_box,
    skill_choices,
)
from rolecall_gui.widgets.controls import Choice, Field, button, check, label, show_text
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


class _AnyoneForm(ClearingForm):
    """A roll by whoever is picked, who starts as the acting combatant."""

    def __init__(self, host: FightHost, verb: str, *terms: QWidget) -> None:
        super().__init__(host, verb)
        self.who, self.modifier, self.odds = (
            Picker(tr("Who rolls"), lines=1),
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

    def _abilities(self) -> tuple[Ability, ...]:
        return tuple(Ability(choice.value, self.modifier.value()) for choice in self.skills if choice.value)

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
        super().__init__(host, tr("&Post the save"), lead, self.combo, self.whom)
        self.posted = PostedRow(self, save=tr("save"))
        self.side.insertWidget(1, self.posted)
        self.combo.changed.connect(self._show_odds)
        self.whom.changed.connect(self._show_odds)

    def offer_terms(self, fighter: Fighter) -> None:
        self.combo.show_sheet(fighter.sheet)
        self.posted.setEnabled(fighter.status.save is None)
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
            posted=self.posted.value,
            allowed=self.allowed.isChecked(),
        )


class DamageForm(DamageHealingForm):
    def __init__(self, host: FightHost) -> None:
        self.may_save = check(tr("They may save for half"), self._show_odds, checked=True)
        self.modifier, self.odds = modifier_box(tr("Modifier to the save")), label(look="muted")
        self._saving = holder(row(label(tr("Save ±"), "muted"), self.modifier, (self.odds, 1)))
        super().__init__(host, self._hurt, actions.Heal, self.may_save, self._saving)
        self.who.changed.connect(self._show_odds)
        self.modifier.changed.connect(self._show_odds)

    def show_moment(self, moment: Moment) -> None:
        self._moment = moment
        self.modifier.show_value(0)
        self.show_combatants((each, tr("{} HP").format(hp(each.sheet))) for each in moment.state.lineup())
        self._show_odds()

    def _hurt(self, who: int, amount: str) -> actions.Hurt:
        return actions.Hurt(who, amount, self.may_save.isChecked(), modifier=self.modifier.value())

    def _show_odds(self) -> None:
        self._saving.setEnabled(self.may_save.isChecked())
        if fighter := self._moment.state.combatants.get(self.who.value):
            chance = odds.save_chance(fighter, self._moment.combat.criticals, self.modifier.value())
            self.odds.setText(if_odds(self._host.rules(), tr("Saves: {}").format(percent(chance))))


class EffectsForm(QWidget):
    """The list holds the action that would end each effect, hold or grapple, or pick up a weapon."""

    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self._host = host
        self.who, self.effect = (
            Choice(tr("Who gets it")),
            Field(tr("Lasting effect"), tr("Such as “On fire”")),
        )
        self.effect.take_enter(self._apply)
        self.active = Picker(tr("Effects in play"), empty=tr("No lasting effects, and no dropped weapons."))
        self.active.changed.connect(self._enable)
        self.end = button(tr("End it"), lambda: host.perform(self.active.value))
        self.recover = button(
            tr("Spend the turn on it"), lambda: host.perform(replace(self.active.value, free=False))
        )
        giving = column(
            headed(tr("Give"), self.who), self.effect, button(tr("&Apply"), self._apply, "primary"), None
        )
        self.setLayout(
            row(
                (giving, 1),
                (column((headed(tr("In play"), self.active), 1), row(self.recover, self.end)), 1),
                gap=12,
            )
        )

    def show_moment(self, moment: Moment) -> None:
        self._acting = moment.actor and moment.actor.id
        self.who.offer({each.id: each.name for each in moment.active()})
        entries = []
        for each in moment.active():
            entries += [
                PickerItem(actions.SetEffect(each.id, text, False), each.name, text)
                for text in each.status.effects
            ]
            entries += [
                PickerItem(
                    actions.RecoverWeapon(each.id, name, True), each.name, tr("Dropped {}").format(name)
                )
                for name in each.status.dropped
            ]
            if (foe := grappling(moment.state, each)) and immobilized(each):
                entries.append(PickerItem(actions.Release(foe.id), each.name, tr("Immobilized")))
            elif foe and (immobilized(foe) or each.id < foe.id):
                leave = actions.LeaveGrapple(each.id, agreed=True)
                entries.append(PickerItem(leave, each.name, tr("Grappling {}").format(foe.name)))
        self.active.offer(entries)
        self._enable()

    def _enable(self) -> None:
        dropped = isinstance(self.active.value, actions.RecoverWeapon)
        self.end.setEnabled(self.active.value is not None)
        self.end.setText(tr("Recover free") if dropped else tr("End it"))
        self.recover.setVisible(dropped and self.active.value.who == self._acting)

    def _apply(self) -> None:
        if self.who.value:
            self._host.perform(actions.SetEffect(self.who.value, self.effect.value))
            self.effect.clear()
