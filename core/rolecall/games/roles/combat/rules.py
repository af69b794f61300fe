"""Roles combat: two pools of d6, and the lower sum loses a die."""

from collections.abc import Callable
from typing import get_args

from rolecall.errors import RuleError
from rolecall.fight.actions import Action, EndTurn, GiveTurn
from rolecall.fight.events import Ordered
from rolecall.fight.facts import BackInFight
from rolecall.figures import Figure
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.actions import Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.gamekit.conditions import helpless
from rolecall.games.roles.combat import facts, legality, losses, teams, vehicles
from rolecall.games.roles.combat.actions import (
    AnyAction,
    Attack,
    Challenge,
    Disband,
    Fly,
    FormTeam,
    Healing,
    Intend,
    TakeLoss,
)
from rolecall.games.roles.combat.exchange import Exchanges, roll_pool
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.state import (
    Context,
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    can_fight,
    fight_pool,
    open_loss,
    role_or_best,
    takers,
)
from rolecall.games.roles.combat.wording import RolesWording
from rolecall.games.roles.content import PUMPING, TEAMS, TIE_DICE, Content
from rolecall.games.roles.sheet import (
    Sheet,
    heal,
    pool_outside_fight,
    roles_before_edit,
    with_situation,
)
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import fold

_WAIT_FOR_A_LOSS = (Attack, FormTeam, Disband, UseAbility, EndTurn, GiveTurn)


class RolesCombat(GameCombat[Sheet, Status, Scene, AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(AnyAction)
    wording = RolesWording()

    modifier_unit = "dice"
    content: Content

    def __init__(self, rules: Rules[Content], new_tactics: Callable[[], AnyTactics]) -> None:
        super().__init__(rules.content, new_tactics)
        self.exchanges = Exchanges(rules.chosen(TIE_DICE) == "round", self.end_turn)
        self.allows_teams, self.allows_pumping = rules.chosen(TEAMS) == "on", rules.chosen(PUMPING) == "on"

    def can_fight(self, combatant: Fighter) -> bool:
        return can_fight(combatant)

    def choosers(self, state: State) -> list[Fighter]:
        """Returns the leader of a team that has yet to say who takes its loss."""
        waiting = open_loss(state)
        return [takers(state, waiting[1])[0][0]] if waiting else []

    def forbidden(self, state: State, action: Action) -> str:
        if isinstance(action, _WAIT_FOR_A_LOSS) and open_loss(state):
            return "The team has yet to say who takes its loss."
        match action:
            case Attack() if acting := self.current(state):
                return legality.attack_forbidden(state, acting, action, self.allows_pumping)
            case Attack():
                return self.why_no_turn(state)
            case FormTeam():
                return legality.team_forbidden(state, action, self.allows_teams)
            case Disband():
                return legality.disband_forbidden(state, action)
            case TakeLoss():
                return legality.loss_forbidden(state, action)
            case Fly():
                return legality.flying_forbidden(state, action)
        return super().forbidden(state, action)

    def retargeted(self, state: State, action: AnyAction, target: int) -> AnyAction:
        if not (isinstance(action, Attack) and state.combatants[target].sheet.usable):
            return super().retargeted(state, action, target)
        role = best_role(state.scene, state.combatants[target])
        picks = tuple(each for each in action.picks if each.who not in (action.target, target))
        return replace(action, target=target, target_role=role.name, allowed=True, picks=picks)

    def act(self, context: Context, action: AnyAction) -> None:
        match action:
            case Attack():
                self.exchanges.attack(context, action)
            case Challenge():
                self._challenge(context, action)
            case FormTeam(members):
                teams.form(context, members)
            case Disband(who):
                losses.disband(context, who)
            case TakeLoss():
                self.exchanges.take_loss(context, action)
            case Intend(who, intent):
                context.set_status(who, replace(context[who].status, intent=intent))
            case Fly(who, party_vehicle):
                fighter = context[who]
                context.set_status(who, replace(fighter.status, own_vehicle=not party_vehicle))
                shared = fighter.status.party_vehicle
                context.report(
                    facts.Boarded(who, shared.name if shared and party_vehicle else fighter.sheet.vehicle)
                )

    def _challenge(self, context: Context, action: Challenge) -> None:
        pool = challenge_pool(context[action.who], action)
        context.report(facts.Challenged(action.who, pool.parts[0].label))
        best = context.roll("challenge", f"{pool.value}d4kh1", action.who, 0, pool)
        context.report(facts.ChallengeDecided(action.who, self.content.result(best)))

    def health_share(self, sheet: Sheet) -> float:
        return min((1 - role.lost / role.dice for role in sheet.roles), default=0.0)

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
        pool = _ability_pool(scene, user, action)
        ours = context.roll("attack", f"{pool.value}d6", user.id, 0, pool)
        hits = {}
        for target in targets:
            theirs = roll_pool(
                context, "defence", context[target], best_role(scene, context[target]), user.id
            )
            if ours > theirs:
                hits[target] = 1
        return hits

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        if not action.ability.is_hostile:
            return 1.0
        scene, user, foe = state.scene, state.combatants[action.who], state.combatants[target]
        ours = _ability_pool(scene, user, action)
        return exchange_odds(ours.value, fight_pool(scene, foe, best_role(scene, foe)).value)[0]

    def ability_damage(
        self, context: Context, action: UseAbility, target: int, rolled: int, times: int
    ) -> None:
        self._take_dice(context, target, rolled)

    def tests_for(self, combatant: Fighter) -> list[str]:
        return [role.name for role in combatant.sheet.usable]

    def test_action(self, combatant: Fighter, name: str, modifier: int) -> Challenge:
        return Challenge(combatant.id, name, modifier)

    def test_chance(self, state: State, combatant: Fighter, name: str, modifier: int) -> float:
        """Returns the chance that the best d4 is a 3 or a 4."""
        return 1 - 0.5 ** challenge_pool(combatant, self.test_action(combatant, name, modifier)).value

    def _take_dice(self, context: Context, who: int, dice: int) -> None:
        """Takes dice from the role that they would defend with."""
        if not self.can_fight(fighter := context[who]):
            raise RuleError(f"{fighter.name} has no dice left to lose.")
        losses.lose(
            context, fighter, best_role(context.state.scene, fighter), context.amount("damage", who, dice)
        )

    def on_turn_end(self, context: Context, who: int) -> None:
        """Ends a whole team's turn with that of any member who was able to act."""
        fighter = context[who]
        super().on_turn_end(context, who)
        if fighter.status.leader and not helpless(fighter.sheet.conditions):
            teams.end_followers_turns(context, fighter)

    def on_join(self, context: Context, who: int) -> None:
        if context.state.round:
            vehicles.share_party_vehicles(context)

    def on_leave(self, context: Context, who: int) -> None:
        if context[who].status.leader:
            losses.leave_team(context, who)

    def on_round(self, context: Context) -> None:
        if context.state.round == 1:
            vehicles.share_party_vehicles(context)
            if self.allows_teams:
                teams.form_starting_teams(context)
        state = context.state
        if state.round == 1 and state.scene.aggressor:
            aggressor = fold(state.scene.aggressor)
            names = {who: fold(context[who].name) for who in state.order}
            # Where the aggressor was copied, the first copy leads.
            copies = sorted(who for who in names if fold(context[who].stem) == aggressor)
            found = [who for who in names if names[who] == aggressor] or copies[:1]
            context.emit(Ordered((*found, *(who for who in state.order if who not in found))))

    def on_round_end(self, context: Context) -> None:
        for fighter in context.state.lineup():
            if fighter.status.intent:
                context.set_status(fighter.id, replace(fighter.status, intent=None))
            if not fighter.status.tie_dice:
                continue
            roles = tuple(
                replace(role, lost=max(0, role.lost - fighter.status.tie_dice.count(role.name)))
                for role in fighter.sheet.roles
            )
            context.set_sheet(fighter.id, replace(fighter.sheet, roles=roles))
            context.set_status(fighter.id, replace(context[fighter.id].status, tie_dice=()))
            context.report(facts.TieDiceReturned(fighter.id, len(fighter.status.tie_dice)))

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        """Defeats or revives someone after an edit.

        Only dice given back to the role that fell undo a defeat: not tools, nor healing another role.
        """
        vehicles.share_party_vehicles(context)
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
            losses.defeat(context, who, fell)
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
            context.set_sheet(fighter.id, sheet)
        vehicles.keep_damage(context)


def _dice_lost(sheet: Sheet) -> int:
    return sum(role.lost for role in sheet.roles)


def _ability_pool(scene: Scene, user: Fighter, action: UseAbility) -> Figure:
    role = role_or_best(scene, user, action.ability.test)
    return with_situation(fight_pool(scene, user, role), action.modifier)


def challenge_pool(fighter: Fighter, action: Challenge) -> Figure:
    role = next((each for each in fighter.sheet.usable if each.name == action.role), None)
    figure = fight_pool(Scene(), fighter, role) if role else pool_outside_fight(fighter.sheet, None)
    return with_situation(figure, action.modifier)
