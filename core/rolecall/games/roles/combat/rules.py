"""Roles combat: two pools of d6, and the lower sum loses a die."""

from rolecall.fight.actions import Action
from rolecall.fight.engine import Combat
from rolecall.fight.events import Ordered
from rolecall.fight.facts import BackInFight
from rolecall.games.roles.combat import facts, legality
from rolecall.games.roles.combat.actions import Attack, Healing
from rolecall.games.roles.combat.state import (
    TRIPLE_LOSS,
    Context,
    Fighter,
    Scene,
    State,
    Status,
    dice_at_stake,
    fight_pool,
)
from rolecall.games.roles.combat.wording import RolesWording
from rolecall.games.roles.content import TIE_DICE, Content
from rolecall.games.roles.sheet import Role, Sheet, heal, roles_before_edit
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import fold


class RolesCombat(Combat[Sheet, Status, Scene, Attack]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = (Attack,)
    wording = RolesWording()

    def __init__(self, rules: Rules[Content]) -> None:
        self._ties_return = rules.chosen(TIE_DICE) == "round"

    def can_fight(self, combatant: Fighter) -> bool:
        return legality.can_fight(combatant)

    def forbidden(self, state: State, action: Action) -> str:
        return legality.forbidden(state, self.current(state), action) if isinstance(action, Attack) else ""

    def act(self, context: Context, action: Attack) -> None:
        attacker, target = context[action.attacker], context[action.target]
        attack, defence = attacker.sheet.role(action.role), target.sheet.role(action.target_role)
        context.report(facts.Attacked(attacker.id, target.id, attack.name, defence.name))
        context.narrate(attacker.id, action.narration)
        ours = _roll_pool(context, "attack", attacker, attack, target.id)
        theirs = _roll_pool(context, "defence", target, defence, attacker.id)
        rolled = "win" if ours > theirs else "lose" if ours < theirs else "tie"
        match context.outcome("winner", target.id, rolled, attacker.id):
            case "win":
                self._beat(context, attack, target, defence)
            case "lose":
                self._beat(context, defence, attacker, attack)
            case _:
                context.report(facts.Tied(attacker.id, target.id))
                self.tie(context, attacker, attack)
                self.tie(context, target, defence)
        self.end_turn(context, attacker.id)

    def _beat(self, context: Context, winning: Role, loser: Fighter, role: Role) -> None:
        dice = dice_at_stake(context.state.scene, winning, role)
        if dice == TRIPLE_LOSS:
            context.report(facts.TripleLoss(loser.id, winning.name))
        self.lose(context, loser, role, context.amount("loss", loser.id, dice))

    def tie(self, context: Context, fighter: Fighter, role: Role) -> None:
        """Applies a tie to one of the two who tied."""
        if not self._ties_return:
            self.lose(context, fighter, role, 1)
        elif role.left == 1:
            context.report(facts.LastDieKept(fighter.id, role.name))
        else:
            self.lose(context, fighter, role, 1, lasting=False)

    def lose(self, context: Context, fighter: Fighter, role: Role, dice: int, lasting: bool = True) -> None:
        """Takes dice from a role. A loss that is not `lasting` comes back when the round ends."""
        dice, status = min(dice, role.left), fighter.status
        worn = replace(role, lost=role.lost + dice)
        context.set_sheet(fighter.id, fighter.sheet.with_role(role.name, worn))
        context.report(facts.DiceLost(fighter.id, dice, role.name, role.left, lasting))
        if not lasting:
            context.set_status(fighter.id, replace(status, tie_dice=(*status.tie_dice, role.name)))
        elif context.state.scene.vehicles:
            context.set_status(fighter.id, replace(status, vehicle_hits=status.vehicle_hits + dice))
        if not worn.left:
            self._defeat(context, fighter.id, (role.name,))

    def _defeat(self, context: Context, who: int, roles: tuple[str, ...]) -> None:
        context.set_status(who, replace(context[who].status, defeated=True, fell=roles))
        context.report(facts.Defeated(who))

    def on_round(self, context: Context) -> None:
        state = context.state
        if state.round == 1 and state.scene.aggressor:
            aggressor = fold(state.scene.aggressor)
            names = {who: fold(context[who].name) for who in state.order}
            # Where the aggressor was copied, the first copy leads.
            found = [who for who in names if names[who] == aggressor] or [
                who for who in names if names[who] == f"{aggressor} 1"
            ]
            context.emit(Ordered((*found, *(who for who in state.order if who not in found))))

    def on_round_end(self, context: Context) -> None:
        for fighter in context.state.lineup():
            if not fighter.status.tie_dice:
                continue
            roles = tuple(
                replace(role, lost=max(0, role.lost - fighter.status.tie_dice.count(role.name)))
                for role in fighter.sheet.roles
            )
            context.set_sheet(fighter.id, replace(fighter.sheet, roles=roles))
            context.set_status(fighter.id, replace(fighter.status, tie_dice=()))
            context.report(facts.TieDiceReturned(fighter.id, len(fighter.status.tie_dice)))

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        """Only dice given back to the role that fell undo a defeat: not tools, nor healing another role."""
        fighter, status = context[who], context[who].status
        former = roles_before_edit(before.roles, fighter.sheet.roles)
        fell: tuple[str, ...] = ()
        tie_dice: tuple[str, ...] = ()
        for role in fighter.sheet.roles:
            if (old := former.get(role.name)) is None:
                continue
            tie_dice += (role.name,) * min(role.lost, status.tie_dice.count(old.name))
            restored = role.dice - role.lost > old.dice - old.lost and not role.worn_out
            if (role.worn_out and not old.worn_out) or (old.name in status.fell and not restored):
                fell += (role.name,)
        context.set_status(who, replace(status, fell=fell, tie_dice=tie_dice))
        if fell and not status.defeated:
            self._defeat(context, who, fell)
        elif status.defeated and not fell:
            context.set_status(who, replace(context[who].status, defeated=False))
            context.report(BackInFight(who))

    def on_finish(self, context: Context, aftermath: Healing | None) -> None:
        self.on_round_end(context)
        for fighter in context.state.lineup():
            if not fighter.character_id:
                continue
            sheet = heal(fighter.sheet, (aftermath or Healing()).dice)
            if back := sum(role.lost for role in fighter.sheet.roles) - sum(
                role.lost for role in sheet.roles
            ):
                context.report(facts.Recovered(fighter.id, back))
            if sheet.vehicle and fighter.status.vehicle_hits:
                sheet = replace(sheet, vehicle_damage=sheet.vehicle_damage + fighter.status.vehicle_hits)
                context.report(facts.VehicleDamaged(fighter.id, sheet.vehicle_damage, sheet.vehicle))
            context.set_sheet(fighter.id, sheet)


def _roll_pool(context: Context, name: str, fighter: Fighter, role: Role, against: int) -> int:
    pool = fight_pool(context.state.scene, fighter, role)
    return context.roll(name, f"{pool.value}d6", fighter.id, against, pool)
