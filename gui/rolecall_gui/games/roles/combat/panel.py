"""A Roles attack: the target, both roles, the narration and the roll."""

from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import Fighter, State, best_role, dice_at_stake, fight_pool
from rolecall.games.roles.sheet import Role
from rolecall.text import counted, listed, percent
from rolecall_gui.games.base import ActionPanel, FightHost
from rolecall_gui.widgets.controls import Field, button, check, label
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import breakdown, tr


class RolesPanel(ActionPanel):
    """It opens on each side's best role, so an ordinary attack is one click or Enter."""

    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._state: State
        self._actor: Fighter | None = None
        self._last_targets: dict[int, int] = {}
        self.targets = Picker(tr("Target"), lines=1)
        self.roles, self.defences = Picker(tr("Attacking role")), Picker(tr("Defending role"))
        self.odds, self.stakes = OddsBar(host.rules), label(look="muted", wrap=True)
        self.allowed = check(tr("The &GM allows it"), self._show_exchange)
        self.narration = Field(tr("Narration"), tr("Describe the attack"))
        self.roll = button(tr("&Roll the attack"), self._attack, "primary", "dice")
        self.narration.take_enter(self._attack)
        self.targets.changed.connect(self._show_defences)
        self.roles.changed.connect(self._show_exchange)
        self.defences.changed.connect(self._show_exchange)
        for picker in (self.targets, self.roles, self.defences):
            picker.chosen.connect(self._attack)
        theirs = column(
            (headed(tr("Target"), self.targets), 1), (headed(tr("Defends with"), self.defences), 1)
        )
        self._form = holder(
            column(
                (row((headed(tr("Attacks with"), self.roles), 1), (theirs, 1), gap=10), 1),
                self.odds,
                row((self.stakes, 1), self.allowed),
                row((self.narration, 1), self.roll),
            )
        )
        self._rest = label(look="muted", wrap=True)
        self.setLayout(column((self._form, 1000), self._rest, None))
        self.setFocusProxy(self.roles)

    def display(self, state: State, combat: RolesCombat, actor: Fighter | None) -> None:
        fresh = not self._actor or not actor or (self._actor.id, self._state.round) != (actor.id, state.round)
        self._state, self._actor = state, actor
        self._form.setVisible(actor is not None)
        self._rest.setVisible(actor is None)
        if actor is None:
            done = tr("Wrap up to decide the losers' fates and heal. Until then, the roster is as it was.")
            self._rest.setText(done if state.round else "")
            return
        targets = [
            PickerItem(foe.id, foe.name, picture=self.host.thumbnail(foe.portrait_id, foe.name))
            for foe in combat.foes(state, actor)
        ]
        self.targets.offer(targets, self._last_targets.get(actor.id) if fresh else None)
        kept = not fresh and self.roles.value in (role.name for role in actor.sheet.usable)
        self.roles.offer(self._entries(actor), None if kept else best_role(state.scene, actor).name)
        self._show_defences()

    def stepped(self, action: object) -> None:
        if isinstance(action, Attack):
            self._last_targets[action.attacker] = action.target
            self.narration.clear()
            self.allowed.setChecked(False)

    @property
    def _target(self) -> Fighter:
        return self._state.combatants[self.targets.value]

    def _pool(self, fighter: Fighter, role: Role) -> int:
        return fight_pool(self._state.scene, fighter, role).value

    def _entries(self, fighter: Fighter, against: int = 0) -> list[PickerItem]:
        entries = []
        for role in fighter.sheet.usable:
            pool = fight_pool(self._state.scene, fighter, role)
            fit = self._state.scene.appropriate(role.entry)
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
            self.defences.offer(self._entries(self._target), best_role(self._state.scene, self._target).name)
            self._show_exchange()

    def _show_exchange(self) -> None:
        if not (self._actor and self.targets.value and self.roles.value and self.defences.value):
            return
        actor, target, scene = self._actor, self._target, self._state.scene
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

    def _attack(self) -> None:
        if self._actor and self.targets.value and self.roles.value and self.defences.value:
            picked = self.roles.value, self.targets.value, self.defences.value
            self.host.perform(Attack(self._actor.id, *picked, self.allowed.isChecked(), self.narration.value))
