"""Losing dice, and what follows: defeat, and the end of a team whose leader falls."""

from rolecall.games.roles.combat import facts
from rolecall.games.roles.combat.state import (
    Context,
    Fighter,
    best_role,
    borrowed_vehicle,
    fight_pool,
    is_standing,
    team_of,
)
from rolecall.games.roles.sheet import Role
from rolecall.structs import replace


def lose(context: Context, fighter: Fighter, role: Role, dice: int, lasting: bool = True) -> None:
    """Takes dice from a role. A loss that is not `lasting` comes back when the round ends."""
    dice, status = min(dice, role.left), fighter.status
    worn = replace(role, lost=role.lost + dice, last_die=role.last_die and not dice)
    context.set_sheet(fighter.id, fighter.sheet.with_role(role.name, worn))
    context.report(facts.DiceLost(fighter.id, dice, role.name, role.left, lasting))
    if not lasting:
        context.set_status(fighter.id, replace(status, tie_dice=(*status.tie_dice, role.name)))
    elif context.state.scene.vehicles:
        if borrowed_vehicle(fighter):
            context.set_status(fighter.id, replace(status, party_hits=status.party_hits + dice))
        else:
            context.set_status(fighter.id, replace(status, vehicle_hits=status.vehicle_hits + dice))
    if not worn.left:
        defeat(context, fighter.id, (role.name,))


def defeat(context: Context, who: int, roles: tuple[str, ...]) -> None:
    """Marks someone as defeated, with the roles that were worn down."""
    status = context[who].status
    context.set_status(who, replace(status, defeated=True, fell=roles))
    context.report(facts.Defeated(who))
    if status.leader == who:
        disband(context, who)
    elif status.leader:
        leave_team(context, who)


def disband(context: Context, who: int) -> None:
    """Breaks up a team. Each member still standing loses a die, from the role that they last used in it."""
    team = team_of(context.state, context[who])
    for each in team:
        _go_alone(context, each.id)
    if len(team) < 2:
        return
    context.report(facts.Disbanded(tuple(each.id for each in team)))
    for each in filter(is_standing, team):
        used = (role for role in each.sheet.usable if role.name == each.status.team_role)
        lose(context, context[each.id], next(used, None) or best_role(context.state.scene, each), 1)


def leave_team(context: Context, who: int) -> None:
    """Takes one member out of their team, at no cost to the others. The last one left fights alone."""
    leaver, *others = team_of(context.state, context[who])
    _go_alone(context, who)
    if len(others) == 1:
        _go_alone(context, others[0].id)
    elif others and leaver.status.leader == who:
        set_leader(context, others)


def set_leader(context: Context, team: list[Fighter]) -> None:
    """Makes these fighters a team, led by whoever has the largest pool in their best role."""
    scene = context.state.scene
    leader = max(team, key=lambda each: fight_pool(scene, each, best_role(scene, each)).value)
    avenging = any(each.status.avenging for each in team)
    for each in team:
        context.set_status(each.id, replace(context[each.id].status, leader=leader.id, avenging=avenging))


def _go_alone(context: Context, who: int) -> None:
    context.set_status(who, replace(context[who].status, leader=0, team_role="", avenging=False))
