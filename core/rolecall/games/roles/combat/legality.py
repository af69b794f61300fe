"""What the rules forbid in a Roles fight."""

from rolecall.gamekit.conditions import helpless
from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.state import Fighter, State
from rolecall.text import listed


def can_fight(fighter: Fighter) -> bool:
    return not fighter.status.defeated and any(role.left for role in fighter.sheet.roles)


def forbidden(state: State, acting: Fighter, attack: Attack) -> str:
    """Returns why the attack is not allowed, or "" if it is. `acting` is whose turn it is."""
    attacker, target = state.combatants[attack.attacker], state.combatants[attack.target]
    if attacker.id != acting.id:
        return f"It is not {attacker.name}'s turn."
    if unable := helpless(attacker.status.conditions):
        return f"{attacker.name} is {listed(unable)}, and can't act."
    if target.side == attacker.side or target.left or not can_fight(target):
        return f"{target.name} is not a standing foe of {attacker.name}."
    for role in (attacker.sheet.role(attack.role), target.sheet.role(attack.target_role)):
        if not role.left:
            return f"{role.name} has no dice left, so it can't be picked."
        if not attack.allowed and not state.scene.appropriate(role.entry):
            return f"{role.name} is not appropriate to this fight, so it needs the GM's tick."
    return ""
