"""The attack: a weapon, a target and the odds."""

from typing import Any

from rolecall.fight.actions import Action, Several
from rolecall.games.west_sector.combat import attacks, legality
from rolecall.games.west_sector.combat.actions import Attack, Reload, TakeAim
from rolecall.games.west_sector.combat.state import Fighter
from rolecall.games.west_sector.combat.techniques import aim
from rolecall.games.west_sector.description import on_a_hit
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.games.west_sector.sheet import damage_dice
from rolecall.structs import replace
from rolecall.text import fold, percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import entry_for
from rolecall_gui.games.west_sector.combat.action_forms import Complete, Moment, TurnActionForm
from rolecall_gui.games.west_sector.controls import AdjustmentsRow
from rolecall_gui.widgets.controls import Choice, button, check, label, set_hint
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import tooltip, tr


class AttackForm(TurnActionForm):
    def __init__(self, host: FightHost, complete: Complete) -> None:
        self.close_in = button(tr("Close &in"), self._close_in)
        self.reload = button(tr("Re&load"), self._reload)
        self.take_aim = button(tr("Ai&m"), self._take_aim)
        super().__init__(host, complete, tr("&Roll the attack"), self.take_aim, self.reload, self.close_in)
        self.off_hand = Choice(tr("Off hand"))
        self.off_hand.changed.connect(self._show_targets)
        self.weapons, self.targets = Picker(tr("Weapon"), lines=1), Picker(tr("Target"), lines=1)
        self.terms, self.odds, self.working = (
            AdjustmentsRow(attribute=True),
            OddsBar(host.rules),
            label(look="muted", wrap=True),
        )
        self.extra = check(tr("E&xtra attack"), self._show_targets)
        self._last: dict[int, Attack] = {}
        self.weapons.changed.connect(self._show_targets)
        self.terms.changed.connect(self._show_targets)
        self.targets.changed.connect(self._show_odds)
        for picker in (self.weapons, self.targets):
            picker.chosen.connect(self._carry_on)
        lists = row((column((self.weapons, 1), self.off_hand, gap=4), 2), (self.targets, 3))
        self.setLayout(
            column((lists, 1), row(self.terms, None, self.extra), self.odds, self.working, self.go, gap=5)
        )
        self.setFocusProxy(self.targets)

    def _offer(self, moment: Moment) -> None:
        if (actor := moment.actor) is None:
            return
        sheet = actor.sheet
        weapons = []
        for weapon in (each for each in sheet.weapons if fold(each.name) not in moment.combat.thrown):
            ammo = tr("empty") if weapon.empty else tr("ammo d{}").format(weapon.ammo) if weapon.ammo else ""
            about = f"{weapon.name}\n{damage_dice(sheet, weapon)}, {weapon.entry.reach}\n{ammo}".strip()
            weapons.append(
                PickerItem(
                    weapon.name,
                    weapon.name,
                    "",
                    ammo or damage_dice(sheet, weapon),
                    tooltip(about),
                    weapon.empty,
                )
            )
        if sheet.is_character or not weapons:
            weapons.append(PickerItem("", tr("Unarmed"), aside=damage_dice(sheet, None)))
        spare = not actor.status.extra_attack_made and bool(self._feature())
        self.extra.setVisible(bool(self._feature()))
        self.extra.setChecked(spare and actor.status.acted)
        self.weapons.offer(weapons)
        best = self._suggestion(actor, moment.fresh)
        self.weapons.offer(weapons, best.weapon)
        if moment.fresh:
            last = self._last.get(actor.id)
            self._offer_off_hands(actor)
            self.off_hand.show_value(last.off_hand if last and not actor.status.aim else "")
        self._show_targets(best.target)

    def _offer_off_hands(self, actor: Fighter) -> None:
        others = off_hands(actor.sheet, self.weapons.value or "")
        self.off_hand.offer(
            {"": tr("One hand")} | {each.name: tr("With {}").format(each.name) for each in others}
        )
        self.off_hand.setVisible(bool(others))

    def ready_action(self) -> Action | None:
        """Returns the attack, after a Move if the target is one spot out of reach."""
        attack = self.action()
        if (
            not attack
            or self.moment.overruled
            or not (step := legality.step_that_suffices(self.moment.state, attack))
        ):
            return super().ready_action()
        return Several((step, self.completed(replace(attack, narration=self.go.narration.value))))

    def _carry_on(self) -> None:
        """Attacks, or else reloads or closes in. An aim that has been begun is kept up."""
        if 0 < self._turns_aimed() < aim.TURNS and self.take_aim.isEnabled():
            self._take_aim()
            return
        if ready := self.ready_action():
            self.host.perform(ready)
            return
        for offered in (self.reload, self.close_in):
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

    def _feature(self) -> str:
        return legality.extra_attack_feature(self.moment.actor) if self.moment.actor else ""

    def _attack(self, actor: Fighter, weapon: str, target: int) -> Attack:
        feature = self._feature() if self.extra.isChecked() else ""
        return Attack(who=actor.id, target=target, weapon=weapon, feature=feature, terms=self.terms.value)

    def _chosen_attack(self, actor: Fighter, target: int) -> Attack:
        return replace(
            self._attack(actor, self.weapons.value or "", target), off_hand=self.off_hand.value or ""
        )

    def _turns_aimed(self) -> int:
        actor, attack = self.moment.actor, self.action()
        return aim.turns_spent(actor, attack.target, attack.weapon) if actor and attack else 0

    def _suggestion(self, actor: Fighter, fresh: bool) -> Attack:
        """Returns the attack to offer: a legal one, on the same target, with the best weapon in reach."""
        state, last = self.moment.state, self._last.get(actor.id)
        weapon, wanted = (None, last and last.target) if fresh else (self.weapons.value, self.targets.value)

        def merit(attack: Attack) -> Any:
            target = state.combatants[attack.target]
            return (
                not self.moment.reason(attack),
                aim.turns_spent(actor, attack.target, attack.weapon),
                attack.target == wanted,
                attack.weapon == weapon,
                -legality.spots_short(state, attack),
                -legality.distance(state, actor, target),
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
        self._offer_off_hands(actor)
        others = [
            each for each in state.lineup() if each.id != actor.id and self.moment.combat.is_active(each)
        ]
        for each in sorted(others, key=lambda each: each.side == actor.side):
            attack = self._chosen_attack(actor, each.id)
            barred, where = (
                bool(self.moment.reason(attack))
                and not legality.step_that_suffices(self.moment.state, attack),
                legality.range_name(legality.distance(state, actor, each)),
            )
            aside = (
                tr("ally")
                if each.side == actor.side
                else tr(where)
                if barred
                else if_odds(self.host.rules(), percent(1 - attacks.hit_odds(state, attack)[2]))
            )
            entries.append(entry_for(self.host, each, aside, dim=barred))
        self.targets.offer(entries, select)
        self._show_odds()

    def action(self) -> Attack | None:
        actor = self.moment.actor
        return self._chosen_attack(actor, self.targets.value) if actor and self.targets.value else None

    def _show_odds(self) -> None:
        self.check_action()
        if (attack := self.action()) is None:
            return
        if (
            closes_in := not self.moment.overruled
            and legality.step_that_suffices(self.moment.state, attack) is not None
        ):
            self.go.forbid("")
        self.go.button.setText(tr("Close in and &attack") if closes_in else tr("&Roll the attack"))
        state = self.moment.state
        sheet, test = state.combatants[attack.who].sheet, attacks.attack_check(state, attack)
        critical, hit, miss = attacks.hit_odds(state, attack)
        ours, theirs = ("good", "harm") if sheet.is_character else ("harm", "good")
        attacker = state.combatants[attack.who]
        if aimed := aim.is_aimed(attacker, attack):
            self.odds.show_odds((tr("Kill"), hit + critical, ours), (tr("Normal damage"), miss, "ruling"))
        else:
            self.odds.show_odds(
                (tr("Hit"), hit, ours), (tr("Critical"), critical, "ruling"), (tr("Miss"), miss, theirs)
            )
        rolls = tr("No test") if test is None else test.words
        if test and not sheet.is_character:
            rolls = tr("{} defends: {}").format(state.combatants[attack.target].name, rolls)
        weapon = sheet.weapon(attack.weapon)
        mean = tr(", {:.1f} an attack on average").format(attacks.expected_damage(state, attack))
        dice = attacks.attack_damage(attacker, attack, weapon)
        damage = tr("Damage {}{}.").format(dice, "" if aimed else if_odds(self.host.rules(), mean))
        if attacker.status.aim and not aimed:
            damage += tr(" Attacking gives up the aim.")
        if weapon and (leaves := on_a_hit(weapon.entry, self.host.rules().content)):
            damage += tr(" On a hit: {}.").format(leaves)
        self.working.setText(f"{rolls}. {damage}")
        self._show_aim(attacker, attack)
        reason = self.moment.reason(Reload(who=attack.who, weapon=attack.weapon))
        self.reload.setVisible(weapon is not None and weapon.ammo < weapon.entry.ammo)
        self.reload.setEnabled(self.moment.overruled or not reason)
        set_hint(self.reload, reason)
        step = legality.step_into_reach(state, attack)
        reason = self.moment.reason(step) if step else ""
        self.close_in.setVisible(step is not None and not closes_in)
        self.close_in.setEnabled(self.moment.overruled or not reason)
        set_hint(self.close_in, reason or tr("Move one spot towards the target"))

    def _show_aim(self, attacker: Fighter, attack: Attack) -> None:
        turns = self._turns_aimed()
        self.take_aim.setVisible(not aim.unsuited(attacker, attack.weapon) and turns < aim.TURNS)
        self.take_aim.setText(tr("Keep ai&ming") if turns else tr("Ai&m"))
        reason = self.moment.reason(TakeAim(who=attack.who, target=attack.target, weapon=attack.weapon))
        self.take_aim.setEnabled(self.moment.overruled or not reason)
        about = tr("Careful Aim: two whole turns, and then a DEX test that kills outright on a pass.")
        set_hint(self.take_aim, reason or about)

    def _take_aim(self) -> None:
        if attack := self.action():
            said = self.go.narration.value
            self.do(TakeAim(who=attack.who, target=attack.target, weapon=attack.weapon, narration=said))

    def _close_in(self) -> None:
        if (attack := self.action()) and (step := legality.step_into_reach(self.moment.state, attack)):
            self.do(step)

    def _reload(self) -> None:
        if self.moment.actor:
            self.do(Reload(who=self.moment.actor.id, weapon=self.weapons.value))
