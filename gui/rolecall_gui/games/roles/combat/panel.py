"""A Roles attack: the target, both roles, the narration and the roll."""

from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    dice_at_stake,
    fight_pool,
)
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.text import counted, listed, percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, FightMoment, entry_for
from rolecall_gui.games.common.turn_panel import TurnPanel
from rolecall_gui.widgets.controls import check, label
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import breakdown, tr

Moment = FightMoment[Sheet, Status, Scene, RolesCombat]


class AttackForm(ActionForm[Moment]):
    """Picks a target and both roles. It opens on each side's best, so Enter makes the usual attack."""

    def __init__(self, host: FightHost) -> None:
        self.allowed = check(tr("The &GM allows it"), self._show_exchange)
        super().__init__(host, tr("&Roll the attack"), self.allowed)
        self.last_targets: dict[int, int] = {}
        self.targets = Picker(tr("Target"), lines=1)
        self.roles, self.defences = Picker(tr("Attacking role")), Picker(tr("Defending role"))
        self.odds, self.stakes = OddsBar(host.rules), label(look="muted", wrap=True)
        self.targets.changed.connect(self._show_defences)
        self.roles.changed.connect(self._show_exchange)
        self.defences.changed.connect(self._show_exchange)
        for picker in (self.targets, self.roles, self.defences):
            picker.chosen.connect(self.go.button.click)
        roles = column(
            (headed(tr("Attacks with"), self.roles), 3), (headed(tr("Defends with"), self.defences), 2)
        )
        lists = row((roles, 2), (headed(tr("Target"), self.targets), 3), gap=10)
        self.setLayout(column((lists, 1), self.odds, self.stakes, self.go))
        self.setFocusProxy(self.targets)

    def action(self) -> Attack | None:
        if not (self.moment.actor and self.targets.value and self.roles.value and self.defences.value):
            return None
        picked = self.roles.value, self.targets.value, self.defences.value
        return Attack(self.moment.actor.id, *picked, self.allowed.isChecked())

    def show_moment(self, moment: Moment) -> None:
        self.moment, state = moment, moment.state
        if (actor := moment.actor) is None:
            return
        targets = [entry_for(self.host, foe) for foe in moment.combat.foes(state, actor)]
        self.targets.offer(targets, self.last_targets.get(actor.id) if moment.fresh else None)
        kept = not moment.fresh and self.roles.value in (role.name for role in actor.sheet.usable)
        self.roles.offer(self._entries(actor), None if kept else best_role(state.scene, actor).name)
        self._show_defences()

    @property
    def _target(self) -> Fighter:
        return self.moment.state.combatants[self.targets.value]

    def _pool(self, fighter: Fighter, role: Role) -> int:
        return fight_pool(self.moment.state.scene, fighter, role).value

    def _entries(self, fighter: Fighter, against: int = 0) -> list[PickerItem]:
        entries = []
        for role in fighter.sheet.usable:
            pool = fight_pool(self.moment.state.scene, fighter, role)
            fit = self.moment.state.scene.appropriate(role.entry)
            words = [
                f"{pool.value}d6",
                *([] if fit else [tr("inappropriate")]),
                *([tr("last die")] * (role.left == 1)),
            ]
            wins = percent(exchange_odds(pool.value, against)[0]) if against else ""
            wins = if_odds(self.host.rules(), wins)
            entries.append(
                PickerItem(
                    role.name, role.name, " · ".join(words), wins, breakdown(tr("Pool"), pool), not fit
                )
            )
        return entries

    def _show_defences(self) -> None:
        if self.targets.value:
            best = best_role(self.moment.state.scene, self._target)
            self.defences.offer(self._entries(self._target), best.name)
            self._show_exchange()

    def _show_exchange(self) -> None:
        if not (self.moment.actor and self.targets.value and self.roles.value and self.defences.value):
            return
        actor, target, scene = self.moment.actor, self._target, self.moment.state.scene
        attack, defence = actor.sheet.role(self.roles.value), target.sheet.role(self.defences.value)
        ours, theirs = self._pool(actor, attack), self._pool(target, defence)
        self.roles.offer(self._entries(actor, theirs))
        self.defences.offer(self._entries(target, ours))
        win, tie, lose = exchange_odds(ours, theirs)
        self.odds.show_odds((tr("Win"), win, "good"), (tr("Tie"), tie, "faint"), (tr("Lose"), lose, "harm"))
        unfit = [role.name for role in (attack, defence) if not scene.appropriate(role.entry)]
        self.allowed.setVisible(bool(unfit))
        theirs_lost, ours_lost = (
            counted(min(dice_at_stake(scene, winner, loser), loser.left), tr("die"), tr("dice"))
            for winner, loser in ((attack, defence), (defence, attack))
        )
        words = tr("Win, and {} loses {}. Lose, and {} loses {}.").format(
            target.name, theirs_lost, actor.name, ours_lost
        )
        self.stakes.setText(words + (tr(" Inappropriate here: {}.").format(listed(unfit)) if unfit else ""))
        self.check_action()


class RolesPanel(TurnPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._turn: object = None
        self.attack = AttackForm(host)
        self.lay_out(self.attack)

    def current_form(self) -> AttackForm:
        return self.attack

    def display(self, state: State, combat: RolesCombat, actor: Fighter | None) -> None:
        turn = state.round, actor and actor.id
        moment = Moment(state, combat, actor, fresh=turn != self._turn)
        self._turn = turn
        self.attack.show_moment(moment)
        self.show_abilities(moment)
        self.attack.setVisible(actor is not None and self.ability_form.ability is None)

    def stepped(self, action: object) -> None:
        super().stepped(action)
        if isinstance(action, Attack):
            self.attack.last_targets[action.attacker] = action.target
            self.attack.go.narration.clear()
            self.attack.allowed.setChecked(False)
