"""Roles combat: two pools of d6, and the lower sum loses a die."""

from functools import cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.rolling import Roll, roll
from rolecall.dice.totals import distribution, total
from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import Combat
from rolecall.fight.events import Ordered
from rolecall.fight.state import Combatant, FightState
from rolecall.figures import Figure
from rolecall.games.roles.content import TIE_DICE, Content, FightType, RoleEntry
from rolecall.games.roles.sheet import Role, Sheet, heal, pool, roles_before_edit
from rolecall.model import Chip
from rolecall.packs.rules import Rules
from rolecall.text import counted, fold, listed

TRIPLE_LOSS = 3


class Scene(Struct, frozen=True):
    """`flips` are the GM's own calls on which roles are appropriate, by role name."""

    types: tuple[FightType, ...] = ()
    flips: dict[str, bool] = {}
    aggressor: str = ""

    @property
    def vehicles(self) -> bool:
        return any(each.vehicles for each in self.types)

    def by_type(self, role: RoleEntry) -> bool:
        return any(each.suits(role) for each in self.types)

    def appropriate(self, role: RoleEntry) -> bool:
        return self.flips[role.name] if role.name in self.flips else self.by_type(role)


class Status(Struct, frozen=True):
    defeated: bool = False
    tie_dice: tuple[str, ...] = ()  # a role's name for each die that comes back when the round ends
    vehicle_hits: int = 0  # added to the vehicle's damage after the fight, so that no die counts twice
    fell: tuple[str, ...] = ()  # the roles worn down in this fight, as against those that came to it at zero


class Attack(Action, frozen=True):
    """`allowed` is the GM's tick for an inappropriate role, on either side."""

    attacker: int
    role: str
    target: int
    target_role: str
    allowed: bool = False
    narration: str = ""


class Healing(Struct, frozen=True):
    """How many dice each combatant gets back when the fight ends. None is all of them."""

    dice: int | None = None


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def fight_pool(scene: Scene, fighter: Fighter, role: Role) -> Figure:
    return pool(fighter.sheet, role, scene.vehicles)


def best_role(scene: Scene, fighter: Fighter) -> Role:
    """The largest appropriate pool, or the largest of all if none is appropriate."""
    return max(
        fighter.sheet.usable,
        key=lambda role: (scene.appropriate(role.entry), fight_pool(scene, fighter, role).value),
    )


def dice_at_stake(scene: Scene, winner: Role, loser: Role) -> int:
    """The dice that the loser loses."""
    return TRIPLE_LOSS if scene.appropriate(loser.entry) and not scene.appropriate(winner.entry) else 1


@cache
def exchange_odds(dice: int, against: int) -> tuple[float, float, float]:
    """Win, tie and lose."""
    ours, theirs = distribution(f"{dice}d6"), distribution(f"{against}d6")
    win = tie = lose = ours_below = theirs_below = 0.0
    for result in range(min(dice, against), 6 * max(dice, against) + 1):
        we_roll, they_roll = ours.get(result, 0.0), theirs.get(result, 0.0)
        win += we_roll * theirs_below
        tie += we_roll * they_roll
        lose += they_roll * ours_below
        ours_below, theirs_below = ours_below + we_roll, theirs_below + they_roll
    return win, tie, lose


class RolesCombat(Combat[Sheet, Status, Scene]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types: ClassVar = (Attack,)

    def __init__(self, rules: Rules[Content]) -> None:
        self._ties_return = rules.chosen(TIE_DICE) == "round"

    def can_fight(self, combatant: Fighter) -> bool:
        return not combatant.status.defeated and any(role.left for role in combatant.sheet.roles)

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        sheet, status = combatant.sheet, combatant.status
        chips = []
        if status.defeated:
            chips.append(Chip("Defeated", "A role was worn down to zero.", bad=True))
        elif not sheet.usable:
            chips.append(Chip("No role to pick", "Every role is unusable or still at zero.", bad=True))
        chips += [Chip(f"{role.name}: tools {role.tools}") for role in sheet.roles if role.tools != "held"]
        if status.tie_dice:
            chips.append(Chip(f"+{len(status.tie_dice)} next round", "Tie dice come back as the round ends."))
        if state.scene.vehicles and sheet.vehicle:
            damage = f" −{sheet.vehicle_damage}" if sheet.vehicle_damage else ""
            chips.append(Chip(sheet.vehicle + damage, f"Hits taken in this fight: {status.vehicle_hits}."))
        elif state.scene.vehicles and combatant.character_id:
            chips.append(Chip("No vehicle", "Name one on their sheet for its damage to be kept."))
        return chips

    def describe_scene(self, scene: Scene) -> str:
        words = [" + ".join(each.name for each in scene.types) or "No type"]
        for fit, verdict in ((True, "appropriate"), (False, "not appropriate")):
            if names := [name for name, flip in scene.flips.items() if flip == fit]:
                words.append(f"{listed(names)} {verdict}")
        return "; ".join(words)

    def act(self, context: Context, action: Attack) -> None:
        attacker, target, scene = context[action.attacker], context[action.target], context.state.scene
        if attacker.id != self.actor(context).id:
            raise RuleError(f"It is not {attacker.name}'s turn.")
        if target.side == attacker.side or not self.is_active(target):
            raise RuleError(f"{target.name} is not a standing foe of {attacker.name}.")
        attack, defence = attacker.sheet.role(action.role), target.sheet.role(action.target_role)
        for role in (attack, defence):
            if not role.left:
                raise RuleError(f"{role.name} has no dice left, so it can't be picked.")
            if not action.allowed and not scene.appropriate(role.entry):
                raise RuleError(f"{role.name} is not appropriate to this fight, so it needs the GM's tick.")

        context.label = f"{attacker.name} attacks {target.name}"
        ours, theirs = self._roll(context, attacker, attack), self._roll(context, target, defence)
        context.say(f"{context.label}: {attack.name} against {defence.name}.")
        context.narrate(action.narration)
        context.say("", "plain", ours, theirs)
        rolled = "win" if ours.total > theirs.total else "lose" if ours.total < theirs.total else "tie"
        choices = {"win": f"{attacker.name} wins", "tie": "Tie", "lose": f"{target.name} wins"}
        match context.outcome("winner", "Exchange", rolled, choices):
            case "win":
                self._beat(context, attack, target, defence)
            case "lose":
                self._beat(context, defence, attacker, attack)
            case _:
                context.say("A tie.")
                self.tie(context, attacker, attack)
                self.tie(context, target, defence)
        self.end_turn(context, attacker.id)

    def _roll(self, context: Context, fighter: Fighter, role: Role) -> Roll:
        figure = fight_pool(context.state.scene, fighter, role)
        label = f"{fighter.name}, {role.name}"
        if context.quiet:
            return Roll(label, (), total(f"{figure.value}d6", context.dice, label))
        working = f"Pool: {figure.working}" if len(figure.parts) > 1 else ""
        return replace(roll(f"{figure.value}d6", context.dice, label), working=working, parts=figure.parts)

    def _beat(self, context: Context, winning: Role, loser: Fighter, role: Role) -> None:
        dice = dice_at_stake(context.state.scene, winning, role)
        if dice == TRIPLE_LOSS:
            context.say(f"{winning.name} is inappropriate here and beats an appropriate role: a triple loss.")
        self.lose(context, loser, role, context.amount("loss", "Dice lost", dice))

    def tie(self, context: Context, fighter: Fighter, role: Role) -> None:
        if not self._ties_return:
            self.lose(context, fighter, role, 1)
        elif role.left == 1:
            context.say(f"{fighter.name} keeps the last die of {role.name}.", "aside")
        else:
            self.lose(context, fighter, role, 1, lasting=False)

    def lose(self, context: Context, fighter: Fighter, role: Role, dice: int, lasting: bool = True) -> None:
        dice = min(dice, role.left)
        worn = replace(role, lost=role.lost + dice)
        context.set_sheet(fighter.id, fighter.sheet.with_role(role.name, worn))
        loss = counted(dice, "die", "dice") + ("" if lasting else " for this round")
        context.say(f"{fighter.name} loses {loss}: {role.name} {role.left} → {worn.left}.", "harm")
        if not lasting:
            context.set_status(fighter.id, tie_dice=(*fighter.status.tie_dice, role.name))
        elif context.state.scene.vehicles:
            context.set_status(fighter.id, vehicle_hits=fighter.status.vehicle_hits + dice)
        if not worn.left:
            self._defeat(context, fighter.id, (role.name,))

    def _defeat(self, context: Context, who: int, roles: tuple[str, ...]) -> None:
        context.set_status(who, defeated=True, fell=roles)
        context.say(f"{context[who].name} is defeated.", "down")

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
            context.set_status(fighter.id, tie_dice=())
            back = counted(len(fighter.status.tie_dice), "tie die", "tie dice")
            context.say(f"{fighter.name} gets {back} back.", "aside")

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
        if (fell, tie_dice) != (status.fell, status.tie_dice):
            context.set_status(who, fell=fell, tie_dice=tie_dice)
        if fell and not status.defeated:
            self._defeat(context, who, fell)
        elif status.defeated and not fell:
            context.set_status(who, defeated=False)
            context.say(f"{fighter.name} is back in the fight.", "good")

    def on_finish(self, context: Context, aftermath: Healing | None) -> None:
        self.on_round_end(context)
        for fighter in context.state.lineup():
            if not fighter.character_id:
                continue
            sheet = heal(fighter.sheet, (aftermath or Healing()).dice)
            if back := sum(role.lost for role in fighter.sheet.roles) - sum(
                role.lost for role in sheet.roles
            ):
                context.say(f"{fighter.name} recovers {counted(back, 'die', 'dice')}.", "aside")
            if sheet.vehicle and fighter.status.vehicle_hits:
                sheet = replace(sheet, vehicle_damage=sheet.vehicle_damage + fighter.status.vehicle_hits)
                context.say(f"{sheet.vehicle} is left with {sheet.vehicle_damage} damage.", "aside")
            context.set_sheet(fighter.id, sheet)
