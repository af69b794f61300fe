"""Roles combat: two pools of d6, and the lower sum loses a die."""

from collections.abc import Callable

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.events import Ordered
from rolecall.fight.facts import BackInFight
from rolecall.figures import Figure
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.actions import Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.games.roles.combat import facts, legality
from rolecall.games.roles.combat.actions import AnyAction, Attack, Challenge, Healing
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.state import (
    TRIPLE_LOSS,
    Context,
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    dice_at_stake,
    fight_pool,
)
from rolecall.games.roles.combat.wording import RolesWording
from rolecall.games.roles.content import TIE_DICE, Content
from rolecall.games.roles.sheet import Role, Sheet, heal, roles_before_edit
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import fold


class RolesCombat(GameCombat[Sheet, Status, Scene, AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = (Attack, Challenge)
    wording = RolesWording()

    modifier_unit = "dice"
    content: Content

    def __init__(self, rules: Rules[Content], new_tactics: Callable[[], AnyTactics]) -> None:
        super().__init__(rules.content, new_tactics)
        self._ties_return = rules.chosen(TIE_DICE) == "round"

    def can_fight(self, combatant: Fighter) -> bool:
        return legality.can_fight(combatant)

    def forbidden(self, state: State, action: Action) -> str:
        if not isinstance(action, Attack):
            return super().forbidden(state, action)
        acting = self.current(state)
        return legality.forbidden(state, acting, action) if acting else self.why_no_turn(state)

    def retargeted(self, state: State, action: AnyAction, target: int) -> AnyAction:
        if not (isinstance(action, Attack) and state.combatants[target].sheet.usable):
            return super().retargeted(state, action, target)
        role = best_role(state.scene, state.combatants[target])
        return replace(action, target=target, target_role=role.name, allowed=True)

    def act(self, context: Context, action: AnyAction) -> None:
        if isinstance(action, Attack):
            self._attack(context, action)
            return
        pool = _challenge_pool(context[action.who], action)
        context.report(facts.Challenged(action.who, pool.parts[0].label))
        best = context.roll("challenge", f"{pool.value}d4kh1", action.who, 0, pool)
        context.report(facts.ChallengeDecided(action.who, self.content.result(best)))

    def hurt(self, context: Context, action: Hurt) -> None:
        self._take_dice(context, action.who, context.roll("damage", action.amount, 0, action.who))

    def heal(self, context: Context, who: int, amount: str) -> None:
        before = context[who].sheet
        sheet = heal(before, context.amount("healing", who, context.roll("healing", amount, who)))
        context.set_sheet(who, sheet)
        context.report(facts.Recovered(who, _dice_lost(before) - _dice_lost(sheet)))
        self.on_amend(context, who, before)

    def ability_hits(self, context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
        """Rolls the user's pool once, against each target's best role. A friendly ability just works."""
        if not action.ability.is_hostile:
            return dict.fromkeys(targets, 1)
        user, scene = context[action.who], context.state.scene
        ours = _roll_pool(context, "attack", user, _ability_role(scene, user, action), 0)
        hits = {}
        for target in targets:
            theirs = _roll_pool(
                context, "defence", context[target], best_role(scene, context[target]), user.id
            )
            if ours > theirs:
                hits[target] = 1
        return hits

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        if not action.ability.is_hostile:
            return 1.0
        scene, user, foe = state.scene, state.combatants[action.who], state.combatants[target]
        ours = fight_pool(scene, user, _ability_role(scene, user, action))
        return exchange_odds(ours.value, fight_pool(scene, foe, best_role(scene, foe)).value)[0]

    def ability_damage(self, context: Context, action: UseAbility, target: int, rolled: int) -> None:
        self._take_dice(context, target, rolled)

    def tests_for(self, combatant: Fighter) -> list[str]:
        return [role.name for role in combatant.sheet.usable]

    def test_action(self, combatant: Fighter, name: str, modifier: int) -> Challenge:
        return Challenge(combatant.id, name, modifier)

    def test_chance(self, state: State, combatant: Fighter, name: str, modifier: int) -> float:
        """Returns the chance that the best d4 is a 3 or a 4."""
        return 1 - 0.5 ** _challenge_pool(combatant, self.test_action(combatant, name, modifier)).value

    def _take_dice(self, context: Context, who: int, dice: int) -> None:
        """Takes dice from the role that they would defend with."""
        if not self.can_fight(fighter := context[who]):
            raise RuleError(f"{fighter.name} has no dice left to lose.")
        self.lose(
            context, fighter, best_role(context.state.scene, fighter), context.amount("damage", who, dice)
        )

    def _attack(self, context: Context, action: Attack) -> None:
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
        """Defeats or revives someone after an edit.

        Only dice given back to the role that fell undo a defeat: not tools, nor healing another role.
        """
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
        super().on_finish(context, aftermath)
        self.on_round_end(context)
        for fighter in context.state.lineup():
            if not fighter.character_id:
                continue
            sheet = heal(fighter.sheet, (aftermath or Healing()).dice)
            if back := _dice_lost(fighter.sheet) - _dice_lost(sheet):
                context.report(facts.Recovered(fighter.id, back))
            if sheet.vehicle and fighter.status.vehicle_hits:
                sheet = replace(sheet, vehicle_damage=sheet.vehicle_damage + fighter.status.vehicle_hits)
                context.report(facts.VehicleDamaged(fighter.id, sheet.vehicle_damage, sheet.vehicle))
            context.set_sheet(fighter.id, sheet)


def _roll_pool(context: Context, name: str, fighter: Fighter, role: Role, against: int) -> int:
    pool = fight_pool(context.state.scene, fighter, role)
    return context.roll(name, f"{pool.value}d6", fighter.id, against, pool)


def _dice_lost(sheet: Sheet) -> int:
    return sum(role.lost for role in sheet.roles)


def _ability_role(scene: Scene, user: Fighter, action: UseAbility) -> Role:
    """Returns the role that an ability's test names, or their best if they lack it."""
    named = (role for role in user.sheet.usable if fold(role.name) == fold(action.ability.test))
    return next(named, None) or best_role(scene, user)


def _challenge_pool(fighter: Fighter, action: Challenge) -> Figure:
    role = next((each for each in fighter.sheet.usable if each.name == action.role), None)
    figure = fight_pool(Scene(), fighter, role) if role else Figure.of("no fitting role", 1)
    return figure.plus("modifier", action.modifier).at_least("never below one die", 1)
