"""Teams: forming one, its single turn, and the rolls of a side in an exchange."""

from rolecall.errors import RuleError
from rolecall.gamekit.sheet_conditions import end_turns
from rolecall.games.roles.combat import facts
from rolecall.games.roles.combat.losses import lose, set_leader
from rolecall.games.roles.combat.sides import Side, Sixes
from rolecall.games.roles.combat.state import Context, Fighter, State, standing_on, team_of
from rolecall.structs import replace


def joined(state: State, members: tuple[int, ...]) -> list[Fighter]:
    """Returns these fighters and all their teammates, in the order of play."""
    ids = {each.id for who in members for each in team_of(state, state.combatants[who])}
    return [each for each in state.lineup() if each.id in ids]


def form(context: Context, members: tuple[int, ...]) -> None:
    """Forms a team. If one of them has acted in this round, the team has had its turn."""
    team = joined(context.state, members)
    set_leader(context, team)
    context.report(facts.TeamFormed(tuple(each.id for each in team)))
    if any(each.id in context.state.acted for each in team):
        end_turns(context, *(each.id for each in team))


def form_starting_teams(context: Context) -> None:
    """Forms a team of each side that the scene names."""
    for side in context.state.scene.teams:
        members = tuple(each.id for each in standing_on(context.state, side))
        if len(members) > 1:
            form(context, members)


def end_followers_turns(context: Context, who: Fighter) -> None:
    """Ends the turns of the rest of someone's team, who act with its leader."""
    end_turns(context, *(each.id for each in team_of(context.state, who)[1:]))


def roll_side(context: Context, name: str, side: Side, against: int) -> int:
    """Returns a side's result: the leader's sum, and six for each six that a helper rolls."""
    leader = side.leader
    total = context.roll(name, f"{leader.pool.value}d6", leader.fighter.id, against, leader.pool)
    for each in side.helpers:
        verdict, sixes = context.test(name, Sixes(each.pool), each.fighter.id, against)
        if verdict == "unclear":  # a bare total was given, so the dice are asked for once more
            verdict, sixes = context.test(name, Sixes(each.pool), each.fighter.id, against)
        if verdict == "unclear":
            raise RuleError(f"Only {each.fighter.name}'s sixes count, so give each face and not the total.")
        total += 6 * sixes
    if side.helpers:
        context.report(facts.TeamTotal(leader.fighter.id, total))
    return total


def after_roll(context: Context, side: Side, attacking: bool) -> None:
    """Takes the dice that were pumped, and notes who led a team and with which roles."""
    roles = {each.fighter.id: each.role.name for each in side.members}
    if side.leader.fighter.status.leader:
        for each in team_of(context.state, context[side.leader.fighter.id]):
            old = each.status
            noted = replace(old, leader=side.leader.fighter.id, team_role=roles.get(each.id, old.team_role))
            context.set_status(each.id, replace(noted, avenging=old.avenging and not attacking))
    for member in side.members:
        if member.pump:
            context.report(facts.Pumped(member.fighter.id, member.pump))
            lose(context, context[member.fighter.id], member.role, member.pump)
