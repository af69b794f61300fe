"""A grapple's three moments: starting one, the opposed roll, and the choice that the table then offers."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from rolecall.games.encounter_critical.combat import actions, grapple, odds
from rolecall.games.encounter_critical.combat.chips import chips
from rolecall.games.encounter_critical.combat.odds import GrappleOdds
from rolecall.games.encounter_critical.combat.state import Fighter, choosers, grappling, immobilized, in_hand
from rolecall.games.encounter_critical.content import GREAT_FEAT, LESSER_FEAT, UNARMED
from rolecall.games.encounter_critical.figures import attack_named, damage_text, figure
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import entry_for
from rolecall_gui.games.encounter_critical.combat.action_forms import (
    ClearingForm,
    ComboRow,
    Moment,
    modifier_box,
    show_attack_odds,
)
from rolecall_gui.widgets.controls import Choice, Field, button, check, label
from rolecall_gui.widgets.layout import Card, column, fill, holder, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import tooltip, tr


def _feats(fighter: Fighter) -> str:
    values = (figure(fighter.sheet, name).value for name in (LESSER_FEAT, GREAT_FEAT, "STR"))
    return tr("Lesser {}%, Great {}%, STR {}").format(*values)


def _show(bar: OddsBar, rows: GrappleOdds) -> str:
    """Draws who comes out on top, and returns the table's rows in words, unless odds are hidden."""
    ours, theirs = rows.great + rows.wins, rows.foe_great + rows.foe_wins
    bar.show_odds(
        (tr("Wins"), ours, "good"),
        (tr("Neither"), max(0.0, 1 - ours - theirs), "faint"),
        (tr("Loses"), theirs, "harm"),
    )
    named = {
        tr("No grapple"): rows.no_grapple,
        tr("Great Feat"): rows.great,
        tr("Lesser against a failure"): rows.wins,
        tr("lower of two Lesser"): rows.lower,
        tr("equal Lesser"): rows.even,
        tr("the foe's lower"): rows.foe_lower,
        tr("the foe's Lesser against a failure"): rows.foe_wins,
        tr("the foe's Great Feat"): rows.foe_great,
        tr("both fail"): rows.both_fail,
        tr("both Great"): rows.both_great,
    }
    words = ", ".join(f"{name} {percent(chance)}" for name, chance in named.items() if chance)
    return f"{words}." if bar.shares else ""


class StartForm(ClearingForm):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host, tr("Try to &grab"))
        self.targets, self.means = Picker(tr("Whom to grab")), Choice(tr("Grab with"))
        self.manoeuvre = Field(tr("Manoeuvre"), tr("Declare a manoeuvre, in case of a Great Feat"))
        self.modifier = modifier_box(tr("Modifier to the attack"))
        self.feat = modifier_box(tr("Modifier to the Feat"))
        self.foe_feat = modifier_box(tr("Modifier to the foe's Feat"))
        self.odds, self.working = OddsBar(host.rules), label(look="muted", wrap=True)
        for control in (self.targets, self.means, self.modifier, self.feat, self.foe_feat):
            control.changed.connect(self._show_odds)
        self.targets.chosen.connect(self.go.button.click)
        terms = row(
            (self.means, 1),
            label(tr("Attack ±"), "muted"),
            self.modifier,
            label(tr("Feat ±"), "muted"),
            self.feat,
        )
        foe = row((self.manoeuvre, 1), label(tr("Foe's Feat ±"), "muted"), self.foe_feat)
        self.setLayout(column((self.targets, 1), terms, foe, self.odds, self.working, self.go, gap=5))
        self.setFocusProxy(self.targets)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        if actor := moment.actor:
            foes = moment.combat.foes(moment.state, actor)
            self.targets.offer(
                [entry_for(self.host, foe, detail=_feats(foe), dim=bool(foe.status.grip)) for foe in foes]
            )
            self.means.offer(
                {UNARMED.name: tr("Bare hands")}
                | {each.name: each.name for each in in_hand(actor) if each.grapples}
            )
        if moment.fresh:
            self.manoeuvre.clear()
        self._show_odds()

    def action(self) -> actions.StartGrapple | None:
        if not (self.moment.actor and self.targets.value):
            return None
        terms = self.means.value, self.modifier.value(), self.feat.value(), self.manoeuvre.value
        return actions.StartGrapple(
            self.moment.actor.id,
            self.targets.value,
            *terms,
            foe_modifier=self.foe_feat.value(),
        )

    def _show_odds(self) -> None:
        self.check_action()
        if (grab := self.action()) and (actor := self.moment.actor):
            attack, foe = attack_named(actor.sheet, grab.attack), self.moment.state.combatants[grab.target]
            modifiers = grab.modifier, grab.feat_modifier, grab.foe_modifier
            rows = odds.grab_odds(actor, attack, foe, self.moment.combat.criticals, *modifiers)
            self.working.setText(_show(self.odds, rows))


class _Grappler(Card):
    def __init__(self, form: ClearingForm, whose: str) -> None:
        super().__init__("")
        host, self._who = form.host, 0
        self.name, self.feats, self.state = (
            label(look="subtitle", wrap=True),
            label("", "muted", True),
            label(wrap=True),
        )
        self.manoeuvre = Field(tr("{} manoeuvre").format(whose), tr("Declare a manoeuvre"))
        self.manoeuvre.committed.connect(lambda text: host.perform(actions.Declare(self._who, text)))
        self.modifier = modifier_box(tr("{} modifier").format(whose))
        self.release = button(
            tr("Release"), lambda: host.perform(actions.Release(self._who)), hint=tr("Let the foe move again")
        )
        self.leave = button(tr("Let go"), lambda: host.perform(actions.LeaveGrapple(self._who, agreed=True)))
        controls = row(label(tr("Modifier"), "muted"), self.modifier, None)
        fill(
            self.body,
            self.name,
            self.feats,
            self.state,
            None,
            self.manoeuvre,
            controls,
            row(self.release, self.leave, None),
        )

    def show_fighter(self, moment: Moment, fighter: Fighter, foe: Fighter) -> None:
        self._who, grip = fighter.id, fighter.status.grip
        self.name.setText(fighter.name)
        self.feats.setText(_feats(fighter))
        self.state.setText("\n".join(chip.text for chip in chips(moment.state, fighter)))
        self.manoeuvre.show_value(grip.manoeuvre if grip else "")
        for control in (self.manoeuvre, self.leave):
            control.setEnabled(not immobilized(fighter))
        self.release.setVisible(immobilized(foe))
        self.leave.setToolTip(
            tooltip(tr("Ends the grapple. Unless the foe is immobilized, both must agree."))
        )


class OpposeForm(ClearingForm):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host, tr("&Roll the Feats"))
        self.ours, self.theirs = _Grappler(self, tr("Own")), _Grappler(self, tr("Foe's"))
        self.odds, self.working = OddsBar(host.rules), label(look="muted", wrap=True)
        self.ours.modifier.changed.connect(self._show_odds)
        self.theirs.modifier.changed.connect(self._show_odds)
        self.setLayout(
            column((row((self.ours, 1), (self.theirs, 1)), 1), self.odds, self.working, self.go, gap=5)
        )
        self.setFocusProxy(self.go.narration)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        if moment.actor and (foe := grappling(moment.state, moment.actor)):
            self.ours.show_fighter(moment, moment.actor, foe)
            self.theirs.show_fighter(moment, foe, moment.actor)
            self._show_odds()

    def action(self) -> actions.Oppose | None:
        if (actor := self.moment.actor) is None:
            return None
        modifiers = self.ours.modifier.value(), self.theirs.modifier.value()
        return actions.Oppose(
            actor.id,
            *modifiers,
        )

    def _show_odds(self) -> None:
        self.check_action()
        if (actor := self.moment.actor) and (foe := grappling(self.moment.state, actor)):
            modifiers = self.ours.modifier.value(), self.theirs.modifier.value()
            self.working.setText(
                _show(self.odds, odds.oppose_odds(actor, foe, self.moment.combat.criticals, *modifiers))
            )


class ChoiceForm(ClearingForm):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host, tr("&Do it"))
        self.offers, self.weapon = Picker(tr("What the table allows")), Choice(tr("Hit with"))
        self.combo = ComboRow(
            tr("Combined attack"), tr("A plain attack"), actions.DISARM, tr("Disarm (Command Matter)")
        )
        self.modifier = modifier_box(tr("Modifier to the attack"))
        self.damage, self.ends = (
            Field(tr("Damage"), tr("Damage, as the JM rules: a number or dice")),
            check(tr("It ends the grapple")),
        )
        self.odds, self.working = OddsBar(host.rules), label(look="muted", wrap=True)
        terms = row(self.weapon, (self.combo, 1), self.modifier)
        self._striking = holder(column(terms, self.odds, self.working, gap=5))
        self._ruling = holder(row((self.damage, 1), self.ends))
        self.offers.changed.connect(partial(self._show_terms, fresh=True))
        self.offers.chosen.connect(self.go.button.click)
        for control in (self.combo, self.weapon, self.modifier):
            control.changed.connect(self._show_odds)
        lead = label(tr("The grappling table allows one of these."), "muted")
        self.setLayout(column(lead, (self.offers, 1), self._striking, self._ruling, self.go, gap=5))
        self.setFocusProxy(self.offers)

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        fighters = moment.state.combatants
        entries = [
            replace(
                entry_for(self.host, fighters[each.who]),
                value=each,
                text=each.label,
                detail=fighters[each.who].name,
            )
            for each in grapple.offers(moment.state)
        ]
        fresh = entries != [] and [each.value for each in entries] != [
            each.value for each in self.offers.entries
        ]
        self.offers.offer(entries, entries[0].value if fresh else None)
        self._show_terms(fresh)

    def action(self) -> actions.Choose | None:
        if (offer := self.offers.value) is None:
            return None
        combo = self.combo.value if offer.choice in ("hit", "attack") else None
        terms = self.weapon.value, self.modifier.value(), combo, self.damage.value, self.ends.isChecked()
        return actions.Choose(
            offer.who,
            offer.choice,
            *terms,
        )

    def _show_terms(self, fresh: bool) -> None:
        if fresh:
            self.clear_terms()
            self.damage.clear()
        if offer := self.offers.value:
            fighter = self.moment.state.combatants[offer.who]
            melee = [each for each in in_hand(fighter) if each.reach == "melee"]
            self.weapon.offer(
                {each.name: f"{each.name} {damage_text(fighter.sheet, each)}" for each in melee}
            )
            self.combo.show_sheet(fighter.sheet)
            self._striking.setVisible(offer.choice in ("hit", "attack"))
            self.weapon.setVisible(offer.choice == "hit")
            self.modifier.setVisible(offer.choice == "attack")
            self._ruling.setVisible(offer.choice == "manoeuvre")
        self._show_odds()

    def _show_odds(self) -> None:
        self.check_action()
        if (chosen := self.action()) and chosen.choice in ("hit", "attack"):
            fighter, automatic = self.moment.state.combatants[chosen.who], chosen.choice == "hit"
            attack = attack_named(fighter.sheet, chosen.attack if automatic else UNARMED.name)
            if foe := grappling(self.moment.state, fighter):
                modifier = None if automatic else chosen.modifier
                words = show_attack_odds(self.odds, self.moment, fighter, attack, foe, modifier, chosen.combo)
                self.working.setText(if_odds(self.host.rules(), words))


class GrappleForms(QStackedWidget):
    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self.start, self.oppose, self.choice = self.forms = (
            StartForm(host),
            OpposeForm(host),
            ChoiceForm(host),
        )
        for form in self.forms:
            self.addWidget(form)

    def show_moment(self, moment: Moment) -> bool:
        """Whether a grapple is what must be dealt with now."""
        gripped = moment.actor is not None and moment.actor.status.grip is not None
        form = self.choice if choosers(moment.state) else self.oppose if gripped else self.start
        for each in self.forms:
            each.show_moment(moment)
        self.setCurrentWidget(form)
        self.setFocusProxy(form)
        return form is not self.start
