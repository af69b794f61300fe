"""The turn panel's forms for a duel, and for taking a lightsaber form."""

from rolecall.fight.actions import Action
from rolecall.games.west_sector.combat.actions import STYLES, DeclareDuel, EndDuel, Exchange, TakeForm
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import duels, forms
from rolecall.games.west_sector.combat.techniques.technique_wording import momentum_words
from rolecall.games.west_sector.force import form_bonus
from rolecall.games.west_sector.proficiency import lightsaber
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import entry_for
from rolecall_gui.games.west_sector.combat.action_forms import Complete, Moment, TurnActionForm
from rolecall_gui.games.west_sector.controls import AdjustmentsRow
from rolecall_gui.widgets.controls import Choice, button, label
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import caption, tooltip, tr

_MOST_CHALLENGERS = 5  # in a combatant's menu


def technique_actions(state: State, who: Fighter) -> dict[str, Action]:
    """Returns a combatant's menu items: their free first form, and beginning or ending a duel."""
    found: dict[str, Action] = {}
    if forms.is_free(who) and who.sheet.hp:
        for form in forms.available(who)[1:]:
            found[tr("Take the {} form").format(caption(form.name))] = TakeForm(who=who.id, form=form.name)
    if who.status.duel:
        found[tr("End the duel")] = EndDuel(who.id)
    for each in duels.challengers(state, who)[:_MOST_CHALLENGERS]:
        found[tr("Duel with {}").format(caption(each.name))] = DeclareDuel(who.id, each.id)
    return found


class SaberFormPicker(TurnActionForm):
    """Takes one of the actor's lightsaber forms."""

    def __init__(self, host: FightHost, complete: Complete) -> None:
        super().__init__(host, complete, tr("Take the &form"))
        self.forms, self.cost = Picker(tr("Lightsaber form"), lines=1), label(look="muted", wrap=True)
        self.forms.changed.connect(self._show_odds)
        self.forms.chosen.connect(self.go.button.click)
        self.setLayout(column((self.forms, 1), self.cost, self.go, gap=5))
        self.setFocusProxy(self.forms)

    @staticmethod
    def applies(actor: Fighter | None) -> bool:
        return actor is not None and len(forms.available(actor)) > 1

    def action(self) -> TakeForm | None:
        actor = self.moment.actor
        return TakeForm(who=actor.id, form=self.forms.value) if actor and self.forms.value else None

    def _offer(self, moment: Moment) -> None:
        actor = moment.actor
        known = forms.available(actor) if actor else []
        now = actor.status.form if actor else ""
        others = [each.name for each in (*known[1:], *known[:1]) if each.name != now]
        self.forms.offer(
            [PickerItem(each.name, each.name, aside=each.text, dim=each.name == now) for each in known],
            next(iter(others), None),
        )
        self._show_odds()

    def _show_odds(self) -> None:
        self.check_action()
        if actor := self.moment.actor:
            free = forms.is_free(actor)
            cost = tr("The first form of a fight is free.") if free else tr("Switching takes the whole turn.")
            self.cost.setText(tr("Form bonus {}. {}").format(form_bonus(actor.sheet.level), cost))


class DuelForm(TurnActionForm):
    """Declares a duel with someone Close, and then plays its exchanges."""

    def __init__(self, host: FightHost, complete: Complete) -> None:
        self.end = button(tr("End the duel"), self._end)
        super().__init__(host, complete, tr("&Roll the exchange"), self.end)
        self.opponents = Picker(tr("Opponent"), lines=1)
        self.declare = button(tr("&Declare the duel"), self._declare, "primary")
        self.styles, self.standing = Picker(tr("Style"), lines=1), label(look="subtitle", wrap=True)
        unseen = {"": tr("Foe's style: rolled unseen")}
        self.foe_style = Choice(
            tr("Foe's style"), unseen | {each: tr("Foe's style: {}").format(tr(each)) for each in STYLES}
        )
        self.foe_style.setToolTip(tooltip(tr("To pick it yourself, do so before the player says theirs.")))
        self.styles.offer(
            [
                PickerItem(each, tr(each), aside=tr("beats {}").format(tr(duels.BEATS[each])))
                for each in STYLES
            ]
        )
        self.styles.setMinimumHeight(self.styles.sizeHintForRow(0) * len(STYLES) + 10)
        self.terms, self.odds = AdjustmentsRow(attribute=True), OddsBar(host.rules)
        self.working = label(look="muted", wrap=True)
        for signal in (self.styles.changed, self.foe_style.changed, self.terms.changed):
            signal.connect(self._show_odds)
        self.styles.chosen.connect(self.go.button.click)
        self.opponents.chosen.connect(self._declare)
        rules = label(tr("It replaces their attacks. Momentum of +2 wins it, and −2 loses."), "muted", True)
        self._before = holder(column((self.opponents, 1), row((rules, 1), self.declare), gap=5))
        self._whose = label(look="muted", wrap=True)
        picks = row(
            (column(self._whose, (self.styles, 1), gap=3), 2),
            (column(self.standing, self.foe_style, None, gap=5), 3),
        )
        self._during = holder(
            column((picks, 1), row(self.terms, None), self.odds, self.working, self.go, gap=5)
        )
        self.setLayout(column(self._before, self._during))

    @staticmethod
    def applies(state: State, actor: Fighter | None) -> bool:
        """Whether they are in a duel, or could begin one in which the character has a lightsaber."""
        if actor is None or actor.status.duel:
            return actor is not None
        return any(
            lightsaber(actor.sheet) or lightsaber(each.sheet) for each in duels.challengers(state, actor)
        )

    def action(self) -> Exchange | None:
        actor = self.moment.actor
        if not (actor and actor.status.duel):
            return None
        return Exchange(
            who=actor.id,
            style=self.styles.value or "",
            foe_style=self.foe_style.value,
            terms=self.terms.value,
        )

    def _offer(self, moment: Moment) -> None:
        actor = moment.actor
        under_way = bool(actor and actor.status.duel)
        self._before.setVisible(not under_way)
        self._during.setVisible(under_way)
        self.setFocusProxy(self.styles if under_way else self.opponents)
        self.foe_style.show_value("")
        if actor:
            others = duels.challengers(moment.state, actor)
            self.opponents.offer([entry_for(self.host, each, self._chance(actor, each)) for each in others])
        self._show_odds()

    def _chance(self, one: Fighter, other: Fighter) -> str:
        """Returns the chance that the first of the two wins a duel, if odds are shown."""
        chance = duels.win_chance(one, other) if one.sheet.is_character else 1 - duels.win_chance(other, one)
        return if_odds(self.host.rules(), percent(chance))

    def _show_odds(self) -> None:
        self.check_action()
        if (exchange := self.action()) is None:
            return
        character, foe = duels.duellists(self.moment.state, exchange.who)
        self._whose.setText(tr("{}'s style").format(character.name))
        momentum = momentum_words(duels.momentum(character))
        self.standing.setText(tr("{} against {}: Momentum {}").format(character.name, foe.name, momentum))
        swings = duels.swing_odds(character, foe, exchange)
        self.odds.show_odds(
            (tr("Gain"), swings[1] + swings[2], "good"), (tr("Lose"), swings[-1] + swings[-2], "harm")
        )
        wins = tr(" {} wins {} of duels from here.").format(character.name, self._chance(character, foe))
        needed = duels.exchange_check(character, foe, exchange).words
        self.working.setText(
            tr("{}. A natural 1 or 20 counts twice.").format(needed) + if_odds(self.host.rules(), wins)
        )

    def _declare(self) -> None:
        if self.moment.actor and self.opponents.value:
            self.host.perform(DeclareDuel(self.moment.actor.id, self.opponents.value))

    def _end(self) -> None:
        if self.moment.actor:
            self.host.perform(EndDuel(self.moment.actor.id))
