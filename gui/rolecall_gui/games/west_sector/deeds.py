"""The forms for what a combatant does with their turn: attack, test, and aid."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from rolecall.games.west_sector import attacks, harm, limits
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import WestSectorCombat, attempt_check
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.games.west_sector.sheet import damage_dice
from rolecall.games.west_sector.table import Aid, Attack, Attempt, Deed, Fighter, Recover, Reload, State
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.fight import GoRow, entry_for
from rolecall_gui.games.west_sector.parts import TermsRow
from rolecall_gui.widgets.controls import Choice, button, check, label
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.odds_bar import OddsBar
from rolecall_gui.widgets.picker import Entry, Picker
from rolecall_gui.widgets.text import tip, tr


@dataclass(frozen=True)
class Moment:
    state: State
    combat: WestSectorCombat
    actor: Fighter | None
    overruled: bool
    fresh: bool  # a new turn, so the suggestions start again

    def reason(self, deed: Deed) -> str:
        return self.combat.forbidden(self.state, deed)


class DeedForm(QWidget):
    """`do` adds the panel's own choices to a deed, and takes it."""

    moment: Moment

    def __init__(self, host: FightHost, do: Callable[[Deed], object], verb: str, *extras: QWidget) -> None:
        super().__init__()
        self.host, self.do = host, do
        self.go = GoRow(verb, self._go, *extras)

    def deed(self) -> Deed | None:
        raise NotImplementedError

    def check_deed(self) -> None:
        deed = self.deed()
        self.go.forbid(self.moment.reason(deed) if deed else "", self.moment.overruled)
        if deed is None:
            self.go.button.setEnabled(False)

    def _go(self) -> None:
        if deed := self.deed():
            self.do(replace(deed, narration=self.go.narration.value))


class AttackForm(DeedForm):
    def __init__(self, host: FightHost, do: Callable[[Deed], object]) -> None:
        self.close_in = button(tr("Close &in"), self._close_in, hint=tr("Move one spot towards the target"))
        self.reload = button(tr("Re&load"), self._reload)
        super().__init__(host, do, tr("&Roll the attack"), self.reload, self.close_in)
        self.weapons, self.targets = Picker(tr("Weapon"), lines=1), Picker(tr("Target"), lines=1)
        self.terms, self.odds, self.working = (
            TermsRow(attribute=True),
            OddsBar(),
            label(look="muted", wrap=True),
        )
        self.extra = check(tr("E&xtra attack"), self._show_targets)
        self._last: dict[int, Attack] = {}
        self.weapons.changed.connect(self._show_targets)
        self.terms.changed.connect(self._show_targets)
        self.targets.changed.connect(self._show_odds)
        for picker in (self.weapons, self.targets):
            picker.chosen.connect(self._carry_on)
        lists = row((self.weapons, 1), (self.targets, 1))
        self.setLayout(
            column((lists, 1), row(self.terms, None, self.extra), self.odds, self.working, self.go, gap=5)
        )
        self.setFocusProxy(self.targets)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        if (actor := moment.actor) is None:
            return
        sheet = actor.sheet
        weapons = []
        for weapon in sheet.weapons:
            ammo = tr("empty") if weapon.empty else tr("ammo d{}").format(weapon.ammo) if weapon.ammo else ""
            about = f"{weapon.name}\n{damage_dice(sheet, weapon)}, {weapon.entry.reach}\n{ammo}".strip()
            weapons.append(
                Entry(
                    weapon.name, weapon.name, "", ammo or damage_dice(sheet, weapon), tip(about), weapon.empty
                )
            )
        if sheet.scores or not weapons:
            weapons.append(Entry("", tr("Unarmed"), aside=damage_dice(sheet, None)))
        spare = not actor.status.extra_attack_made and bool(self._feature())
        self.extra.setVisible(bool(self._feature()))
        self.extra.setChecked(spare and actor.status.acted)
        self.weapons.offer(weapons)
        best = self._suggestion(actor, moment.fresh)
        self.weapons.offer(weapons, best.weapon)
        self._show_targets(best.target)

    def _carry_on(self) -> None:
        """Enter does the obvious thing: attacks, or else gets ready to."""
        for offered in (self.go.button, self.reload, self.close_in):
            if offered.isVisible() and offered.isEnabled() and (offered is not self.reload or self._empty()):
                offered.click()
                return

    def _empty(self) -> bool:
        weapon = self.moment.actor and self.moment.actor.sheet.weapon(self.weapons.value or "")
        return bool(weapon and weapon.empty)

    def aim(self, who: int) -> None:
        self._show_targets(who)

    def remember(self, attack: Attack) -> None:
        self._last[attack.who] = attack
        self.terms.reset()

    def _feature(self) -> str:
        features = self.moment.actor.sheet.features if self.moment.actor else ()
        return next((each.name for each in features if each.entry.extra_attack_die and each.left), "")

    def _attack(self, actor: Fighter, weapon: str, target: int) -> Attack:
        feature = self._feature() if self.extra.isChecked() else ""
        return Attack(who=actor.id, target=target, weapon=weapon, feature=feature, terms=self.terms.value)

    def _suggestion(self, actor: Fighter, fresh: bool) -> Attack:
        """What is selected if the rules allow it, or else the last target, with the best weapon in reach."""
        state, last = self.moment.state, self._last.get(actor.id)
        wanted = (
            (last.weapon, last.target)
            if fresh and last
            else ()
            if fresh
            else (self.weapons.value, self.targets.value)
        )

        def merit(attack: Attack) -> Any:
            target = state.combatants[attack.target]
            return (
                not self.moment.reason(attack),
                wanted[1:] == (attack.target,),
                not fresh and wanted[:1] == (attack.weapon,),
                -limits.distance(state, actor, target),
                attacks.expected_damage(state, attack),
                -target.sheet.hp,
            )

        foes = self.moment.combat.foes(state, actor)
        return max(
            (self._attack(actor, each.value, foe.id) for each in self.weapons.entries for foe in foes),
            key=merit,
        )

    def _show_targets(self, select: int | None = None) -> None:
        state, actor, entries = self.moment.state, self.moment.actor, []
        if actor is None:
            return
        others = [
            each for each in state.lineup() if each.id != actor.id and self.moment.combat.standing(each)
        ]
        for each in sorted(others, key=lambda each: each.side == actor.side):
            attack = self._attack(actor, self.weapons.value or "", each.id)
            barred, where = (
                bool(self.moment.reason(attack)),
                limits.range_name(limits.distance(state, actor, each)),
            )
            aside = (
                tr("ally")
                if each.side == actor.side
                else tr(where)
                if barred
                else percent(1 - attacks.hit_odds(state, attack)[2])
            )
            entries.append(entry_for(self.host, each, aside, dim=barred))
        self.targets.offer(entries, select)
        self._show_odds()

    def deed(self) -> Attack | None:
        actor = self.moment.actor
        return (
            self._attack(actor, self.weapons.value or "", self.targets.value)
            if actor and self.targets.value
            else None
        )

    def _show_odds(self) -> None:
        self.check_deed()
        if (attack := self.deed()) is None:
            return
        state = self.moment.state
        sheet, test = state.combatants[attack.who].sheet, attacks.attack_check(state, attack)
        critical, hit, miss = attacks.hit_odds(state, attack)
        ours, theirs = ("good", "harm") if sheet.scores else ("harm", "good")
        self.odds.show_odds(
            (tr("Hit"), hit, ours), (tr("Critical"), critical, "ruling"), (tr("Miss"), miss, theirs)
        )
        rolls = tr("No test") if test is None else test.words
        if test and not sheet.scores:
            rolls = tr("{} defends: {}").format(state.combatants[attack.target].name, rolls)
        weapon = sheet.weapon(attack.weapon)
        damage = tr("Damage {}, {:.1f} an attack on average.").format(
            damage_dice(sheet, weapon), attacks.expected_damage(state, attack)
        )
        self.working.setText(f"{rolls}. {damage}")
        reason = self.moment.reason(Reload(who=attack.who, weapon=attack.weapon))
        self.reload.setVisible(weapon is not None and weapon.ammo < weapon.entry.ammo)
        self.reload.setEnabled(self.moment.overruled or not reason)
        self.reload.setToolTip(tip(reason))
        step = limits.step_into_reach(state, attack)
        self.close_in.setVisible(step is not None and not self.moment.reason(step))

    def _close_in(self) -> None:
        if (attack := self.deed()) and (step := limits.step_into_reach(self.moment.state, attack)):
            self.do(step)

    def _reload(self) -> None:
        if self.moment.actor:
            self.do(Reload(who=self.moment.actor.id, weapon=self.weapons.value))


class AttemptForm(DeedForm):
    def __init__(self, host: FightHost, do: Callable[[Deed], object]) -> None:
        super().__init__(host, do, tr("&Roll the test"))
        self.who, self.against = Choice(tr("Who tests")), Choice(tr("Against whom"))
        self.attribute, self.terms = Choice(tr("Attribute tested"), ATTRIBUTES), TermsRow()
        self.uses_action = check(tr("It takes their Action"), self._show_odds)
        self.odds, self.working = OddsBar(), label(look="muted", wrap=True)
        self.who.changed.connect(self._show_who)
        for signal in (self.against.changed, self.attribute.changed, self.terms.changed):
            signal.connect(self._show_odds)
        top = row(
            *(
                (headed(title, each), 1)
                for title, each in (
                    (tr("Who"), self.who),
                    (tr("Tests"), self.attribute),
                    (tr("Against"), self.against),
                )
            )
        )
        self.setLayout(
            column(top, row(self.terms, None, self.uses_action), None, self.odds, self.working, self.go)
        )

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        standing = [each for each in moment.state.lineup() if moment.combat.standing(each)]
        self.who.offer({each.id: each.name for each in standing if each.sheet.scores})
        self.against.offer(
            {0: tr("Nobody")} | {each.id: f"{each.name} (HD {each.sheet.level})" for each in standing}
        )
        if moment.fresh:
            self.who.show_value(moment.actor and moment.actor.id)
            self.against.show_value(0)
            self.terms.reset()
        self._show_who()

    def deed(self) -> Attempt | None:
        terms, against = replace(self.terms.value, attribute=self.attribute.value), self.against.value or None
        if self.who.value is None:
            return None
        return Attempt(
            who=self.who.value, terms=terms, against=against, uses_action=self.uses_action.isChecked()
        )

    def _show_who(self) -> None:
        actor = self.moment.actor
        self.uses_action.setChecked(
            actor is not None and actor.id == self.who.value and not actor.status.acted
        )
        self._show_odds()

    def _show_odds(self) -> None:
        self.check_deed()
        if attempt := self.deed():
            test = attempt_check(self.moment.state, attempt)
            self.odds.show_odds(
                (tr("Success"), test.odds()["pass"], "good"), (tr("Failure"), test.odds()["fail"], "harm")
            )
            self.working.setText(f"{test.words}.")


class AidForm(DeedForm):
    def __init__(self, host: FightHost, do: Callable[[Deed], object]) -> None:
        self.safe = button(tr("&Safe again: roll recovery"), self._recover)
        super().__init__(host, do, tr("Give first &aid"))
        self.patients = Picker(tr("Out of Action"), lines=1, empty=tr("Nobody is Out of Action."))
        self.terms, self.working = TermsRow(), label(look="muted", wrap=True)
        self.patients.changed.connect(self._show_odds)
        self.terms.changed.connect(self._show_odds)
        self.setLayout(column((self.patients, 1), row(self.terms, None, self.safe), self.working, self.go))

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        fallen = [each for each in moment.state.lineup() if each.sheet.out_of_action]
        risks = (tr("{} chance of death").format(percent(harm.death_chance(each.sheet))) for each in fallen)
        self.patients.offer(
            [entry_for(self.host, each, risk) for each, risk in zip(fallen, risks, strict=True)]
        )
        for part in (self.go, self.terms, self.working):
            part.setVisible(moment.actor is not None)
        if moment.fresh:
            self.terms.reset()
        self._show_odds()

    def deed(self) -> Aid | None:
        actor, patient = self.moment.actor, self.patients.value
        return Aid(who=actor.id, target=patient, terms=self.terms.value) if actor and patient else None

    def _show_odds(self) -> None:
        self.check_deed()
        actor, patient = self.moment.actor, self.patients.value
        reason = self.moment.reason(Recover(who=patient)) if patient else ""
        self.safe.setEnabled(bool(patient) and (self.moment.overruled or not reason))
        self.safe.setToolTip(tip(reason))
        test = own_check(actor.sheet, "INT", self.terms.value) if actor and actor.sheet.scores else None
        self.working.setText(f"{test.words}: {percent(test.odds()['pass'])}." if test and patient else "")

    def _recover(self) -> None:
        self.do(Recover(who=self.patients.value))
