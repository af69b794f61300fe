"""A Roles attack: the target, each side's roles and extra dice, the narration and the roll."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rolecall.games.roles.combat.actions import Attack, Disband, Pick
from rolecall.games.roles.combat.sides import Side, sides_of
from rolecall.games.roles.combat.state import Fighter, best_role, fight_pool, team_of
from rolecall.games.roles.sheet import Role
from rolecall.structs import replace
from rolecall.text import counted, listed, percent
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.action_forms import ActionForm, entry_for
from rolecall_gui.games.roles.combat.team_forms import ExtraDice, Moment, allies_outside_team, ask_team
from rolecall_gui.widgets.controls import Choice, button, check, label
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.text import breakdown, tr


class _SidePicks(QWidget):
    """One side's roles and extra dice. For a team, a list says whose role is on show."""

    def __init__(self, title: str, names: tuple[str, str, str, str], changed: Callable[[], object]) -> None:
        super().__init__()
        self.team: dict[int, Fighter] = {}
        self.picks: dict[int, Pick] = {}
        self._changed = changed
        self.roles, self.member = Picker(names[0]), Choice(names[1])
        self.extra = ExtraDice(names[2], names[3], changed)
        self.member.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.member.changed.connect(changed)
        self.roles.changed.connect(self._picked)
        self.extra.pump.changed.connect(self._picked)
        self.setLayout(
            column(row(label(title, "heading"), (self.member, 1)), (self.roles, 1), self.extra, gap=4)
        )

    @property
    def shown(self) -> Fighter:
        return self.team[self.member.value]

    def show_team(self, moment: Moment, team: list[Fighter], keep: bool) -> None:
        """Starts each member on their best role. With `keep`, a pick that is still possible stays."""
        old, self.team, self.picks = self.picks if keep else {}, {each.id: each for each in team}, {}
        for each in team:
            pick = old.get(each.id)
            if not (
                pick and any(role.name == pick.role and role.left > pick.pump for role in each.sheet.usable)
            ):
                pick = Pick(each.id, best_role(moment.state.scene, each).name)
            self.picks[each.id] = pick
        self.member.offer({who: f"{self.team[who].name}: {pick.role}" for who, pick in self.picks.items()})
        self.member.setVisible(len(team) > 1)
        if not keep:
            self.member.show_value(team[0].id)

    def show_roles(self, entries: list[PickerItem], pumping: bool) -> None:
        pick = self.picks[self.shown.id]
        self.member.offer({who: f"{self.team[who].name}: {each.role}" for who, each in self.picks.items()})
        self.roles.offer(entries, pick.role)
        self.extra.show_pump(pumping, pick.pump, self.shown.sheet.role(pick.role).left - 1)

    def clear_extra_dice(self) -> None:
        self.extra.situation.show_value(0)
        self.picks = {who: replace(pick, pump=0) for who, pick in self.picks.items()}

    def _picked(self) -> None:
        if self.roles.value:
            role = self.shown.sheet.role(self.roles.value)
            self.picks[self.shown.id] = Pick(
                self.shown.id, role.name, min(self.extra.pump.value(), role.left - 1)
            )
            self._changed()


class AttackForm(ActionForm[Moment]):
    """Picks a target and both roles. It opens on each side's best, so Enter makes the usual attack."""

    def __init__(self, host: FightHost) -> None:
        self.allowed = check(tr("The &GM allows it"), self._show_exchange)
        super().__init__(host, tr("&Roll the attack"), self.allowed)
        self.last_targets: dict[int, int] = {}
        self.targets = Picker(tr("Target"), lines=1)
        names = (
            tr("Attacking role"),
            tr("Attacking member"),
            tr("Attacker's dice for the situation"),
            tr("Attacker pumps"),
        )
        self.ours = _SidePicks(tr("Attacks with"), names, self._show_exchange)
        names = (
            tr("Defending role"),
            tr("Defending member"),
            tr("Defender's dice for the situation"),
            tr("Defender pumps"),
        )
        self.theirs = _SidePicks(tr("Defends with"), names, self._show_exchange)
        self.roles, self.defences = self.ours.roles, self.theirs.roles
        self.odds, self.stakes = OddsBar(host.rules), label(look="muted", wrap=True)
        self.team_up = button(tr("Team up…"), self._team_up, "link")
        self.disband = button(tr("Disband"), self._disband, "link", hint=tr("Every member loses a die"))
        self.targets.changed.connect(self._show_defences)
        for picker in (self.targets, self.roles, self.defences):
            picker.chosen.connect(self.go.button.click)
        roles = column((self.ours, 4), (self.theirs, 3))
        targets = headed(tr("Target"), (self.targets, 1), row(None, self.team_up, self.disband))
        self.setLayout(column((row((roles, 1), (targets, 1), gap=10), 1), self.odds, self.stakes, self.go))
        self.setFocusProxy(self.targets)

    def action(self) -> Attack | None:
        actor, target, picks = self.moment.actor, self.targets.value, self.ours.picks | self.theirs.picks
        if not (actor and actor.id in self.ours.picks and target in self.theirs.picks):
            return None
        return Attack(
            actor.id,
            picks[actor.id].role,
            target,
            picks[target].role,
            self.allowed.isChecked(),
            picks=tuple(each for each in picks.values() if each.pump or each.who not in (actor.id, target)),
            situation=self.ours.extra.situation.value(),
            target_situation=self.theirs.extra.situation.value(),
        )

    def show_moment(self, moment: Moment) -> None:
        self.moment, state = moment, moment.state
        if (actor := moment.actor) is None:
            return
        targets = [entry_for(self.host, foe) for foe in moment.combat.foes(state, actor)]
        self.targets.offer(targets, self.last_targets.get(actor.id) if moment.fresh else None)
        self.ours.show_team(moment, team_of(state, actor), keep=not moment.fresh)
        self.team_up.setVisible(moment.combat.allows_teams and bool(allies_outside_team(moment, actor)))
        self.disband.setVisible(len(self.ours.team) > 1)
        self._show_defences()

    def clear(self) -> None:
        """Clears what was entered for one roll."""
        self.go.narration.clear()
        self.allowed.setChecked(False)
        self.ours.clear_extra_dice()
        self.theirs.clear_extra_dice()

    def _team_up(self) -> None:
        if self.moment.actor:
            ask_team(self, self.host, self.moment, self.moment.actor)

    def _disband(self) -> None:
        if self.moment.actor:
            self.host.perform(Disband(self.moment.actor.id))

    def _entry(self, attack: Attack, fighter: Fighter, role: Role) -> PickerItem:
        """Returns a role's line, with the chance that its side would win if the fighter picked it."""
        state = self.moment.state
        pool, fit = fight_pool(state.scene, fighter, role), state.scene.appropriate(role.entry)
        words = [
            f"{pool.value}d6",
            *([] if fit else [tr("inappropriate")]),
            *([tr("last die")] if role.left == 1 else []),
        ]
        pump = min((self.ours.picks | self.theirs.picks)[fighter.id].pump, role.left - 1)
        tried = replace(
            attack,
            role=role.name if fighter.id == attack.attacker else attack.role,
            target_role=role.name if fighter.id == attack.target else attack.target_role,
            picks=(*attack.picks, Pick(fighter.id, role.name, pump)),
        )
        ours, theirs = sides_of(state, tried)
        wins = if_odds(
            self.host.rules(), percent(ours.odds(theirs)[0 if fighter.id in self.ours.team else 2])
        )
        return PickerItem(role.name, role.name, " · ".join(words), wins, breakdown(tr("Pool"), pool), not fit)

    def _show_defences(self) -> None:
        if self.targets.value:
            state = self.moment.state
            self.theirs.show_team(
                self.moment, team_of(state, state.combatants[self.targets.value]), keep=False
            )
            self._show_exchange()

    def _show_exchange(self) -> None:
        if (attack := self.action()) is None:
            return
        for side in (self.ours, self.theirs):
            entries = [self._entry(attack, side.shown, role) for role in side.shown.sheet.usable]
            side.show_roles(entries, self.moment.combat.allows_pumping)
        ours, theirs = sides_of(self.moment.state, attack)
        win, tie, lose = ours.odds(theirs)
        self.odds.show_odds((tr("Win"), win, "good"), (tr("Tie"), tie, "faint"), (tr("Lose"), lose, "harm"))
        scene = self.moment.state.scene
        unfit = [
            each.role.name
            for each in (*ours.members, *theirs.members)
            if not scene.appropriate(each.role.entry)
        ]
        self.allowed.setVisible(bool(unfit))
        words = [
            *(_team_dice(side) for side in (ours, theirs) if side.helpers),
            tr("Win, and {} loses {}. Lose, and {} loses {}.").format(
                *_stake(theirs, ours), *_stake(ours, theirs)
            ),
            *([tr("Inappropriate here: {}.").format(listed(unfit))] if unfit else []),
        ]
        self.stakes.setText(" ".join(words))
        self.check_action()


def _team_dice(side: Side) -> str:
    words = tr("{} leads with {}d6, plus the sixes of {} more.")
    return words.format(side.leader.fighter.name, side.leader.pool.value, side.helping_dice)


def _stake(loser: Side, winner: Side) -> tuple[str, str]:
    """Returns who would lose dice, and how many, counting any that a lone fighter pumps."""
    dice, leader = loser.at_stake(winner), loser.leader
    if loser.helpers:
        return tr("{}'s team").format(leader.fighter.name), counted(dice, tr("die"), tr("dice"))
    return leader.fighter.name, counted(min(dice + leader.pump, leader.role.left), tr("die"), tr("dice"))
