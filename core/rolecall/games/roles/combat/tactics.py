"""How a Roles fight is played in a forecast."""

from collections.abc import Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Endings, Tactics
from rolecall.gamekit.conditions import helpless
from rolecall.games.roles.combat import duel
from rolecall.games.roles.combat.actions import Attack, TakeLoss
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    open_loss,
    sturdiest,
)
from rolecall.games.roles.content import Content
from rolecall.games.roles.sheet import Sheet
from rolecall.packs.entries import find


class RolesTactics(Tactics[Sheet, Status, Scene]):
    statement = (
        "Everyone attacks each turn, and always uses their largest appropriate pool, or their largest if "
        "none is appropriate. Characters pick the foe with the fewest dice left, and foes pick at random. "
        "A team stays together, and gives each loss to whoever has the most dice left. Nobody pumps, "
        "volunteers or uses an ability."
    )

    def __init__(self, combat: RolesCombat, content: Content) -> None:
        super().__init__(combat)
        self._combat, self._content = combat, content
        self._roles: dict[Sheet, str] = {}

    def plain_scene(self) -> Scene:
        physical = find(self._content.fight_types, "Physical")
        return Scene((physical,) if physical else self._content.fight_types[:1])

    def strength(self, combatant: Fighter) -> int:
        return sum(role.left for role in combatant.sheet.roles)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if (actor.status.leader or actor.status.losses) and (waiting := open_loss(state)):
            return (TakeLoss(sturdiest(state, waiting[1]).id),)
        if actor.sheet.conditions and helpless(actor.sheet.conditions):
            return (EndTurn(),)
        target = self.target(actor, self._combat.foes(state, actor), dice)
        return (Attack(actor.id, self._role(state, actor), target.id, self._role(state, target), True),)

    def solve(self, state: State) -> Endings[Sheet, Status, Scene] | None:
        standing = [each for each in state.lineup() if self._combat.is_active(each)]
        if (
            len(standing) != 2
            or standing[0].side == standing[1].side
            or any(each.sheet.conditions or each.status.leader or each.status.losses for each in standing)
            or (not state.round and any(each.sheet.party_vehicle for each in state.lineup()))
        ):
            return None
        return duel.endings(self._combat, state, *standing)

    def _role(self, state: State, fighter: Fighter) -> str:
        if (name := self._roles.get(fighter.sheet)) is None:
            name = self._roles[fighter.sheet] = best_role(state.scene, fighter).name
        return name
