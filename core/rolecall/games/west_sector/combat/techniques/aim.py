"""Careful Aim: two turns of nothing else, and then a shot that can kill outright."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.combat import harm, technique_facts
from rolecall.games.west_sector.combat.actions import Attack, Attempt, TakeAim, TurnAction
from rolecall.games.west_sector.combat.state import Aim, Context, Fighter
from rolecall.structs import replace

TURNS = 2


def turns_spent(who: Fighter, target: int, weapon: str) -> int:
    """Returns how long they have aimed this weapon at this target."""
    aim = who.status.aim
    return aim.turns if aim and (aim.target, aim.weapon) == (target, weapon) else 0


def is_aimed(who: Fighter, attack: Attack) -> bool:
    """Whether the attack is the shot that they have finished aiming."""
    plain = not (attack.feature or attack.off_hand)
    return plain and turns_spent(who, attack.target, attack.weapon) >= TURNS


def is_spoiled_by(action: TurnAction) -> bool:
    """Whether doing this gives up an aim. An attack settles that for itself."""
    return action.uses_action if isinstance(action, Attempt) else not isinstance(action, Attack | TakeAim)


def unsuited(who: Fighter, weapon: str) -> str:
    """Returns why they can never aim this weapon, or ""."""
    if not who.sheet.is_character:
        return f"{who.name} has no DEX to test."
    held = who.sheet.weapon(weapon)
    return "" if held and held.entry.ranged else "Careful Aim needs a ranged weapon."


def take(context: Context, action: TakeAim) -> None:
    """Spends a turn aiming. Another target or weapon starts the count again."""
    who = context[action.who]
    if reason := unsuited(who, action.weapon):
        raise RuleError(reason)
    turns = min(TURNS, turns_spent(who, action.target, action.weapon) + 1)
    context.report(technique_facts.Aimed(who.id, action.target, action.weapon, turns))
    context.narrate(who.id, action.narration)
    context.set_status(who.id, replace(who.status, aim=Aim(action.target, action.weapon, turns)))


def kill(context: Context, attack: Attack) -> None:
    """Kills the target of an aimed shot, whatever their HP and armour."""
    context.report(technique_facts.KilledOutright(attack.who, attack.target))
    harm.drop(context, attack.target, dead=context[attack.target].sheet.is_character)
