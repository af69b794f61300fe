"""What the forms for a turn's actions share, and the two small ones: a test, and aid."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rolecall.fight.actions import Action
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import harm, legality
from rolecall.games.west_sector.combat.actions import Aid, Attempt, Recover, TurnAction
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Scene, Status
from rolecall.games.west_sector.combat.turn_actions import attempt_check
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, FightMoment, entry_for
from rolecall_gui.games.west_sector.controls import AdjustmentsRow
from rolecall_gui.widgets.controls import Choice, button, check, label, set_hint
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import tr

Moment = FightMoment[Sheet, Status, Scene, WestSectorCombat]
Complete = Callable[[TurnAction], Action]


class TurnActionForm(ActionForm[Moment]):
    """A form for one kind of action in a turn. `complete` adds the panel's own choices to an action."""

    def __init__(self, host: FightHost, complete: Complete, verb: str, *extras: QWidget) -> None:
        super().__init__(host, verb, *extras)
        self._complete = complete

    def completed(self, action: TurnAction) -> Action:
        return self._complete(action)

    def do(self, action: TurnAction) -> None:
        self.host.perform(self._complete(action))

    def show_moment(self, moment: Moment) -> None:
        """Shows the fight. The GM's choices stay if only Overrule has changed."""
        unchanged = hasattr(self, "moment") and self.moment.state is moment.state
        self.moment = moment
        if unchanged:
            self._show_odds()
        else:
            self._offer(moment)

    def _offer(self, moment: Moment) -> None:
        raise NotImplementedError

    def _show_odds(self) -> None:
        raise NotImplementedError


class AttemptForm(TurnActionForm):
    def __init__(self, host: FightHost, complete: Complete) -> None:
        super().__init__(host, complete, tr("&Roll the test"))
        self.who, self.against = Choice(tr("Who tests")), Choice(tr("Against whom"))
        self.attribute, self.terms = Choice(tr("Attribute tested"), ATTRIBUTES), AdjustmentsRow()
        self.uses_action = check(tr("It takes their Action"), self._show_odds)
        self.odds, self.working = OddsBar(host.rules), label(look="muted", wrap=True)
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

    def _offer(self, moment: Moment) -> None:
        active = moment.active()
        self.who.offer({each.id: each.name for each in active if each.sheet.is_character})
        self.against.offer(
            {0: tr("Nobody")} | {each.id: f"{each.name} (HD {each.sheet.level})" for each in active}
        )
        if moment.fresh:
            self.who.show_value(moment.actor and moment.actor.id)
            self.against.show_value(0)
            self.terms.reset()
        self._show_who()

    def action(self) -> Attempt | None:
        terms, against = replace(self.terms.value, attribute=self.attribute.value), self.against.value or None
        if self.who.value is None:
            return None
        return Attempt(
            who=self.who.value, terms=terms, against=against, uses_action=self.uses_action.isChecked()
        )

    def _show_who(self) -> None:
        actor = self.moment.actor
        self.uses_action.setChecked(
            actor is not None and actor.id == self.who.value and legality.has_action_left(actor)
        )
        self._show_odds()

    def _show_odds(self) -> None:
        self.check_action()
        if attempt := self.action():
            test = attempt_check(self.moment.state, attempt)
            self.odds.show_odds(
                (tr("Success"), test.odds()["pass"], "good"), (tr("Failure"), test.odds()["fail"], "harm")
            )
            self.working.setText(f"{test.words}.")


class AidForm(TurnActionForm):
    def __init__(self, host: FightHost, complete: Complete) -> None:
        self.safe = button(tr("&Safe again: roll recovery"), self._recover)
        super().__init__(host, complete, tr("Give first &aid"))
        self.patients = Picker(tr("Out of Action"), lines=1, empty=tr("Nobody is Out of Action."))
        self.terms, self.working = AdjustmentsRow(), label(look="muted", wrap=True)
        self.patients.changed.connect(self._show_odds)
        self.terms.changed.connect(self._show_odds)
        self.setLayout(column((self.patients, 1), row(self.terms, None, self.safe), self.working, self.go))

    def _offer(self, moment: Moment) -> None:
        fallen = [each for each in moment.state.lineup() if each.sheet.out_of_action]
        risks = (tr("{} chance of death").format(percent(harm.death_chance(each.sheet))) for each in fallen)
        self.patients.offer(
            [
                entry_for(self.host, each, if_odds(self.host.rules(), risk))
                for each, risk in zip(fallen, risks, strict=True)
            ]
        )
        for part in (self.go, self.terms, self.working):
            part.setVisible(moment.actor is not None)
        if moment.fresh:
            self.terms.reset()
        self._show_odds()

    def action(self) -> Aid | None:
        actor, patient = self.moment.actor, self.patients.value
        return Aid(who=actor.id, target=patient, terms=self.terms.value) if actor and patient else None

    def _show_odds(self) -> None:
        self.check_action()
        actor, patient = self.moment.actor, self.patients.value
        reason = self.moment.reason(Recover(who=patient)) if patient else ""
        self.safe.setEnabled(bool(patient) and (self.moment.overruled or not reason))
        set_hint(self.safe, reason)
        test = own_check(actor.sheet, "INT", self.terms.value) if actor and actor.sheet.is_character else None
        chance = if_odds(self.host.rules(), f": {percent(test.odds()['pass'])}") if test else ""
        self.working.setText(f"{test.words}{chance}." if test and patient else "")

    def _recover(self) -> None:
        self.do(Recover(who=self.patients.value))
