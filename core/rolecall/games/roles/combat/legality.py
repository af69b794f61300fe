"""What the rules forbid in a Roles fight."""

from rolecall.gamekit.legality import why_helpless
from rolecall.games.roles.combat.actions import Attack, Disband, Fly, FormTeam, TakeLoss
from rolecall.games.roles.combat.sides import sides_of
from rolecall.games.roles.combat.state import Fighter, State, is_standing, open_loss, takers, team_of
from rolecall.games.roles.combat.teams import joined
from rolecall.text import counted


def attack_forbidden(state: State, acting: Fighter, attack: Attack, pumping: bool) -> str:
    """Returns why the attack is not allowed, or "" if it is. `acting` is whose turn it is."""
    attacker, target = state.combatants[attack.attacker], state.combatants[attack.target]
    if attacker.id != acting.id:
        return f"It is not {attacker.name}'s turn."
    if reason := why_helpless(attacker):
        return reason
    if target.side == attacker.side or not is_standing(target):
        return f"{target.name} is not a standing foe of {attacker.name}."
    for member in (each for side in sides_of(state, attack) for each in side.members):
        role = member.role
        if not role.left:
            return f"{role.name} has no dice left, so it can't be picked."
        if not attack.allowed and not state.scene.appropriate(role.entry):
            return f"{role.name} is not appropriate to this fight, so it needs the GM's tick."
        if member.pump and not pumping:
            return "Pumping is a campaign option, and it is off."
        if not 0 <= member.pump < role.left:
            return f"{role.name} can pump {counted(role.left - 1, 'die', 'dice')} at most."
    return ""


def team_forbidden(state: State, action: FormTeam, teams: bool) -> str:
    """Returns why these fighters can't be a team, or ""."""
    if not teams:
        return "Teams are a campaign option. Switch them on in the Campaign tab."
    team = joined(state, action.members)
    if len(team) < 2 or len({each.side for each in team}) > 1 or not all(map(is_standing, team)):
        return "A team takes two or more who are standing, all on one side."
    return "They are a team already." if len(team_of(state, team[0])) == len(team) else ""


def disband_forbidden(state: State, action: Disband) -> str:
    fighter = state.combatants[action.who]
    return "" if len(team_of(state, fighter)) > 1 else f"{fighter.name} is not in a team."


def loss_forbidden(state: State, action: TakeLoss) -> str:
    """Returns why someone can't take their team's loss, or ""."""
    waiting = open_loss(state)
    if not waiting or all(each.id != action.who for each, _ in takers(state, waiting[1])):
        return f"{state.combatants[action.who].name} has no loss to take."
    return "Nobody can volunteer after a tie." if action.volunteer and waiting[1].tie else ""


def flying_forbidden(state: State, action: Fly) -> str:
    fighter = state.combatants[action.who]
    return "" if fighter.status.party_vehicle else f"{fighter.name} has no other vehicle to fly."
