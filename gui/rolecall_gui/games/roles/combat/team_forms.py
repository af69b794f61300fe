"""The fight window's controls for teams and for the dice that change one roll."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from rolecall.errors import RuleError
from rolecall.games.roles.combat.actions import FormTeam, TakeLoss
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import Fighter, Scene, Status, open_loss, sturdiest, takers, team_of
from rolecall.games.roles.sheet import MAX_RATING, Sheet
from rolecall.text import counted
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, FightMoment, entry_for
from rolecall_gui.widgets.controls import Number, check, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.tables.columns import CheckColumn, Column
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import tooltip, tr

Moment = FightMoment[Sheet, Status, Scene, RolesCombat]


class ExtraDice(QWidget):
    """One side's dice for the situation, and the dice that the fighter on show pumps."""

    def __init__(self, situation: str, pump: str, changed: Callable[[], object]) -> None:
        super().__init__()
        self.situation, self.pump = Number(situation, -MAX_RATING, MAX_RATING), Number(pump, 0, MAX_RATING)
        self.situation.setToolTip(tooltip(tr("Dice that the GM adds or takes away, for this roll")))
        self.pump.setToolTip(tooltip(tr("Dice added to this roll, and lost after it")))
        self.situation.changed.connect(changed)
        self._pump_label = label(tr("Pump"), "muted")
        self.setLayout(
            row(label(tr("Situation"), "muted"), self.situation, self._pump_label, self.pump, None, gap=5)
        )

    def show_pump(self, allowed: bool, dice: int, most: int) -> None:
        self.pump.blockSignals(True)
        self.pump.setMaximum(most)
        self.pump.setValue(dice)
        self.pump.blockSignals(False)
        self.pump.setVisible(allowed)
        self._pump_label.setVisible(allowed)


class LossForm(ActionForm[Moment]):
    """Asks a team who takes its loss. It opens on whoever has the most dice left."""

    def __init__(self, host: FightHost) -> None:
        self.volunteer = check(tr("Volunteer for &double"), self._show_takers)
        super().__init__(host, tr("Take the &loss"), self.volunteer)
        self.about, self.takers = label(wrap=True), Picker(tr("Who takes the loss"))
        self.takers.changed.connect(self.check_action)
        self.takers.chosen.connect(self.go.button.click)
        self.setLayout(column(self.about, (self.takers, 1), self.go))
        self.setFocusProxy(self.takers)

    def action(self) -> TakeLoss | None:
        return TakeLoss(self.takers.value, self.volunteer.isChecked()) if self.takers.value else None

    def show_moment(self, moment: Moment) -> None:
        self.moment = moment
        self.volunteer.setChecked(False)
        self.takers.offer([])
        self._show_takers()

    def _show_takers(self) -> None:
        if not (waiting := open_loss(self.moment.state)):
            return
        loss = waiting[1]
        dice, able = loss.dice * (2 if self.volunteer.isChecked() else 1), takers(self.moment.state, loss)
        words = tr("A tie. Who loses {}?") if loss.tie else tr("The team lost. Who loses {}?")
        reward = "" if loss.tie else tr(" A volunteer loses double, and doubles the leader's next attack.")
        self.about.setText(words.format(counted(dice, tr("die"), tr("dice"))) + reward)
        self.volunteer.setVisible(not loss.tie)
        entries = [
            entry_for(self.host, each, detail=f"{role.name} {role.left} → {max(0, role.left - dice)}")
            for each, role in able
        ]
        self.takers.offer(entries, self.takers.value or sturdiest(self.moment.state, loss).id)
        self.check_action()


class _Ally(Struct, frozen=True):
    fighter: Fighter
    joins: bool


def allies_outside_team(moment: Moment, actor: Fighter) -> list[Fighter]:
    """Returns those on the actor's side who could join their team."""
    team = {each.id for each in team_of(moment.state, actor)}
    return [each for each in moment.active() if each.side == actor.side and each.id not in team]


def ask_team(parent: QWidget, host: FightHost, moment: Moment, actor: Fighter) -> None:
    """Asks who joins the actor's team. Those who have yet to act in this round start ticked."""

    def submit() -> None:
        action = FormTeam((actor.id, *(each.fighter.id for each in table.records if each.joins)))
        if reason := moment.reason(action):
            raise RuleError(reason)
        host.perform(action)

    acted = moment.state.acted
    columns = [
        CheckColumn(tr("Joins"), "joins", 50),
        Column(tr("Ally"), "fighter.name"),
        Column(tr("This round"), lambda each: tr("has acted") if each.fighter.id in acted else "", 90),
    ]
    table: RecordTable = RecordTable(
        tr("Allies"), columns, lambda _, rows: table.show_records(rows), removable=False, scrolls=True
    )
    table.show_records([_Ally(each, each.id not in acted) for each in allies_outside_team(moment, actor)])
    table.setMinimumHeight(200)
    lead = tr("A team has one turn, and is attacked as one. If a member has acted, it has had this round's.")
    Form(
        parent.window(),
        tr("Team up with {}").format(actor.name),
        tr("Form the team"),
        submit,
        label(lead, "muted", wrap=True),
        (table, 1),
    ).open()
