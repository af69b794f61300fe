"""Roll my round: the attack, its damage and the Saving Throw in one go."""

from rolecall.games.encounter_critical.checks import TOO_MANY, TriedSkill, chance_of
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import DISARM, REDIRECT, RecoverWeapon, RollRound
from rolecall.games.encounter_critical.combat.state import in_hand
from rolecall.games.encounter_critical.content import SAVE, UNARMED
from rolecall.games.encounter_critical.figures import attack_named, damage_text
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import entry_for
from rolecall_gui.games.encounter_critical.combat.action_forms import (
    ClearingForm,
    ComboRow,
    Moment,
    modifier_box,
    show_attack_odds,
    skill_choices,
)
from rolecall_gui.widgets.controls import Choice, button, label
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import breakdown, tr


class RoundForm(ClearingForm):
    def __init__(self, host: FightHost) -> None:
        self.pick_up = button(tr("Pick up the weapon"), self._pick_up, hint=tr("It takes their turn"))
        super().__init__(host, tr("&Roll my round"), self.pick_up)
        self.last: dict[int, RollRound] = {}
        self.attacks, self.targets = Picker(tr("Attack"), lines=1), Picker(tr("Target"), lines=1)
        self.modifier = modifier_box(tr("Modifier to the attack"))
        self.save_modifier = modifier_box(tr("Modifier to the save"))
        self.alongside = Choice(tr("Rolled alongside"))
        self.alongside_modifier = modifier_box(tr("Modifier to the ability alongside"))
        self.combo = ComboRow(
            tr("Combined attack"), tr("A plain attack"), DISARM, tr("Disarm (Command Matter)")
        )
        self.save_combo = ComboRow(
            tr("Combined save"), tr("A plain save"), REDIRECT, tr("Redirect the blow (Seduce)")
        )
        self.odds, self.working = OddsBar(host.rules), label(look="muted", wrap=True)
        for signal in (
            self.attacks,
            self.targets,
            self.modifier,
            self.save_modifier,
            self.alongside,
            self.alongside_modifier,
            self.combo,
            self.save_combo,
        ):
            signal.changed.connect(self._show_odds)
        for picker in (self.attacks, self.targets):
            picker.chosen.connect(self.go.button.click)
        self.setLayout(
            column(
                (row((self.attacks, 2), (self.targets, 3)), 1),
                row((self.combo, 1), label(tr("Attack ±"), "muted"), self.modifier),
                row((self.save_combo, 1), label(tr("Save ±"), "muted"), self.save_modifier),
                row((self.alongside, 1), self.alongside_modifier),
                self.odds,
                self.working,
                self.go,
                gap=5,
            )
        )
        self.setFocusProxy(self.targets)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        if (actor := moment.actor) is None:
            return
        sheet, foes, last = actor.sheet, moment.combat.foes(moment.state, actor), self.last.get(actor.id)
        aimed = [foe for foe in foes if last and foe.id == last.target] or foes
        targets = [entry_for(self.host, foe) for foe in foes]
        self.targets.offer(
            [*targets, PickerItem(0, tr("Nobody: not engaged"), dim=True)],
            aimed[0].id if moment.fresh else None,
        )
        attacks = []
        for each in in_hand(actor):
            chance = chance_of(actor.sheet, TriedSkill(each.skill))
            attacks.append(
                PickerItem(
                    each.name,
                    each.name,
                    "",
                    f"{chance.value}%, {damage_text(sheet, each)}",
                    breakdown(each.skill, chance),
                )
            )
        usual = last.attack if last else odds.best_attack(actor, aimed[0], moment.combat.criticals).name
        self.attacks.offer(attacks, usual if moment.fresh else None)
        self.alongside.offer({"": tr("Nothing alongside")} | skill_choices(sheet))
        self.combo.show_sheet(sheet)
        self.save_combo.show_sheet(sheet)
        self.save_modifier.setEnabled(actor.status.save is None)
        self.pick_up.setVisible(bool(actor.status.dropped))
        if moment.fresh:
            self.alongside.show_value("")
        self._show_odds()

    def action(self) -> RollRound | None:
        if self.moment.actor is None:
            return None
        return RollRound(
            self.moment.actor.id,
            self.targets.value or None,
            self.attacks.value or UNARMED.name,
            self.modifier.value(),
            self.combo.value,
            (TriedSkill(self.alongside.value, self.alongside_modifier.value()),)
            if self.alongside.value
            else (),
            self.save_modifier.value(),
            self.save_combo.value,
        )

    def _pick_up(self) -> None:
        if (actor := self.moment.actor) and actor.status.dropped:
            self.host.perform(RecoverWeapon(actor.id, actor.status.dropped[0]))

    def _show_odds(self) -> None:
        self.check_action()
        self.alongside_modifier.setVisible(bool(self.alongside.value))
        action, actor, criticals = self.action(), self.moment.actor, self.moment.combat.criticals
        if action is None or actor is None:
            return

        def chance(words: str, *abilities: TriedSkill) -> str:
            return words.format(percent(odds.check_chance(actor.sheet, abilities, criticals)))

        posted = actor.status.save
        chances = [] if posted else [chance(tr("Save {}."), TriedSkill(SAVE, action.save_modifier))]
        if action.save_combo:
            both = odds.posting_chance(actor, action.save_modifier, [action.save_combo.ability], criticals)
            chances.append(tr("Combined save: {}.").format(percent(both)))
        chances += [f"{each.skill} {chance('{}.', each)}" for each in action.alongside]
        self.odds.setVisible(action.target is not None)
        if action.target is not None:
            attack, target = (
                attack_named(actor.sheet, action.attack),
                self.moment.state.combatants[action.target],
            )
            chances.append(
                show_attack_odds(self.odds, self.moment, actor, attack, target, action.modifier, action.combo)
            )
        words = [
            tr("Their save is already rolled.") if posted else "",
            if_odds(self.host.rules(), " ".join(chances)),
        ]
        if action.combo and action.alongside:
            words.append(TOO_MANY)
        self.working.setText(" ".join(filter(None, words)))
