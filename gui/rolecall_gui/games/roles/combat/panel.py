"""The Roles turn panel: an attack, or a team's choice of who takes a loss."""

from rolecall.fight.actions import Action
from rolecall.games.roles.combat.actions import Attack, Disband, Fly, TakeLoss
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import Fighter, State, borrowed_vehicle, open_loss
from rolecall_gui.games.base import FightHost
from rolecall_gui.games.common.turn_panel import TurnPanel
from rolecall_gui.games.roles.combat.attack_form import AttackForm
from rolecall_gui.games.roles.combat.team_forms import LossForm, Moment
from rolecall_gui.widgets.layout import column, holder
from rolecall_gui.widgets.text import tr


class RolesPanel(TurnPanel):
    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self._turn: object = None
        self._is_choosing = self._in_vehicles = False
        self.attack, self.loss = AttackForm(host), LossForm(host)
        self._forms = holder(column(self.attack, self.loss))
        self.lay_out(self._forms)

    def current_form(self) -> AttackForm | LossForm:
        return self.loss if self._is_choosing else self.attack

    def display(self, state: State, combat: RolesCombat, actor: Fighter | None) -> None:
        turn = state.round, actor and actor.id
        moment = Moment(state, combat, actor, fresh=turn != self._turn)
        self._turn, self._is_choosing, self._in_vehicles = (
            turn,
            open_loss(state) is not None,
            state.scene.vehicles,
        )
        self.current_form().show_moment(moment)
        self.show_abilities(moment)
        self.attack.setVisible(actor is not None and not self._is_choosing)
        self.loss.setVisible(self._is_choosing)
        self._forms.setFocusProxy(self.current_form())

    def combatant_actions(self, who: Fighter) -> dict[str, Action]:
        found: dict[str, Action] = {}
        if who.status.leader == who.id:
            found[tr("Disband their team")] = Disband(who.id)
        if self._in_vehicles and who.status.party_vehicle:
            is_aboard = borrowed_vehicle(who) is not None
            title = tr("Fly their own vehicle") if is_aboard else tr("Fly the party's vehicle")
            found[title] = Fly(who.id, not is_aboard)
        return found

    def stepped(self, action: object) -> None:
        super().stepped(action)
        if isinstance(action, Attack):
            self.attack.last_targets[action.attacker] = action.target
            self.attack.clear()
        elif isinstance(action, TakeLoss):
            self.loss.go.narration.clear()
