"""How a Roles fight is played in a forecast."""

from collections.abc import Hashable, Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Endings
from rolecall.gamekit.conditions import ConditionEntry, helpless
from rolecall.gamekit.tactics.race import Harm, Sway
from rolecall.gamekit.tactics.weighing import AbilityTactics
from rolecall.games.roles.combat import duel
from rolecall.games.roles.combat.actions import Attack, FormTeam, Pick, TakeLoss
from rolecall.games.roles.combat.pumping import best_pump
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.sides import sides_of
from rolecall.games.roles.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    dice_at_stake,
    fight_pool,
    is_standing,
    open_loss,
    physical_scene,
    standing_on,
    sturdiest,
)
from rolecall.games.roles.content import Content
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.structs import replace


class RolesTactics(AbilityTactics[Sheet, Status, Scene]):
    combat: RolesCombat
    statement = (
        "Everyone attacks with their largest appropriate pool, or their largest if none is appropriate, "
        "unless an ability is worth more. Characters pick the foe with the fewest dice left, and foes pick "
        "at random. Where the campaign allows it, a side that is outmatched teams up, and the last one "
        "standing pumps to finish the last foe if that betters their odds. A team stays together, and gives "
        "each loss to whoever has the most dice left. Nobody volunteers."
    )

    def __init__(self, combat: RolesCombat, content: Content) -> None:
        super().__init__(combat)
        self._content = content
        self._roles: dict[Sheet, str] = {}

    def plain_scene(self) -> Scene:
        return physical_scene(self._content)

    def strength(self, combatant: Fighter) -> int:
        return sum(role.left for role in combatant.sheet.roles)

    def plain_harm(self, state: State, actor: Fighter, target: Fighter) -> Harm:
        ours, theirs = sides_of(state, self._attack(state, actor, target))
        win, tie, _ = ours.odds(theirs)
        return Harm([(theirs.at_stake(ours), win), (1, tie)])

    def backlash(self, state: State, actor: Fighter, target: Fighter) -> float:
        return self.plain_harm(state, target, actor).mean

    def odds_key(self, combatant: Fighter) -> Hashable:
        return combatant.sheet, combatant.status.leader

    def wounds(self, combatant: Fighter) -> int:
        return sum(role.lost for role in combatant.sheet.roles)

    def endurance(self, combatant: Fighter, piercing: bool = False) -> int:
        """Any one role at zero is defeat, so each role's last die is as good as everyone's last."""
        return 1 + sum(role.left - 1 for role in combatant.sheet.usable)

    def sway(self, condition: ConditionEntry, bearer: Fighter) -> Sway:
        """A die changes even odds by about half. Someone who can't attack risks nothing either."""
        helped = max(-0.9, min(0.5 * condition.modifier, 0.9))
        return Sway(helped - 0.2 * condition.cannot_act, -helped)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if (actor.status.leader or actor.status.losses) and (waiting := open_loss(state)):
            return (TakeLoss(sturdiest(state, waiting[1]).id),)
        if actor.sheet.conditions and helpless(actor.sheet.conditions):
            return (EndTurn(),)
        foes = self.combat.foes(state, actor)
        if self.combat.allows_teams and not actor.status.leader and (team := self._team(state, actor, foes)):
            return (team,)
        if self.kits.get(actor.id, True) and (chosen := self.better_ability(state, actor)):
            return chosen
        attack = self._attack(state, actor, target := self.target(actor, foes, dice))
        if self.combat.allows_pumping and len(foes) == 1 and not actor.status.leader:
            return (self._pumped(state, attack, actor, target),)
        return (attack,)

    def _attack(self, state: State, actor: Fighter, target: Fighter) -> Attack:
        return Attack(actor.id, self._role(state, actor), target.id, self._role(state, target), True)

    def _team(self, state: State, actor: Fighter, foes: list[Fighter]) -> FormTeam | None:
        """Returns the action that makes a team of the actor's side, if a foe has the better of them all."""

        def pool(fighter: Fighter) -> int:
            return fight_pool(state.scene, fighter, fighter.sheet.role(self._role(state, fighter))).value

        allies = standing_on(state, actor.side)
        members = [each for each in allies if self.playing is None or each.id in self.playing]
        if len(members) < 2 or actor not in members or max(map(pool, foes)) <= max(map(pool, members)):
            return None
        return FormTeam(tuple(each.id for each in members))

    def _pumped(self, state: State, attack: Attack, actor: Fighter, target: Fighter) -> Attack:
        def dice_left(fighter: Fighter, used: Role) -> tuple[int, ...]:
            fits = state.scene.appropriate(used.entry)
            others = (
                e.left
                for e in fighter.sheet.usable
                if e is not used and state.scene.appropriate(e.entry) == fits
            )
            return used.left, *sorted(others, reverse=True)

        ours, theirs = actor.sheet.role(attack.role), target.sheet.role(attack.target_role)
        stakes = dice_at_stake(state.scene, ours, theirs), dice_at_stake(state.scene, theirs, ours)
        is_alone = not any(e.side == actor.side and e is not actor and is_standing(e) for e in state.lineup())
        pump = best_pump(dice_left(actor, ours), dice_left(target, theirs), stakes) if is_alone else 0
        return replace(attack, picks=(Pick(actor.id, pump=pump),)) if pump else attack

    def solve(self, state: State) -> Endings[Sheet, Status, Scene] | None:
        standing = [each for each in state.lineup() if self.combat.is_active(each)]
        if (
            len(standing) != 2
            or standing[0].side == standing[1].side
            or self.combat.allows_pumping
            or any(
                self.kit(each) or each.sheet.conditions or each.status.leader or each.status.losses
                for each in standing
            )
            or (not state.round and any(each.sheet.party_vehicle for each in state.lineup()))
        ):
            return None
        return duel.endings(self.combat, state, *standing)

    def _role(self, state: State, fighter: Fighter) -> str:
        if (name := self._roles.get(fighter.sheet)) is None:
            name = self._roles[fighter.sheet] = best_role(state.scene, fighter).name
        return name
