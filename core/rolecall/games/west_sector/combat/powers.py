"""Force powers in a fight. Each is used as an ability, and this module adds what an ability can't say."""

from rolecall.gamekit.abilities import Usable
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import (
    conditions,
    facts,
    harm,
    interruptions,
    legality,
    technique_facts,
    usage,
)
from rolecall.games.west_sector.combat.state import SPOTS, Context, Fighter, State
from rolecall.games.west_sector.content import Content, PowerEntry
from rolecall.games.west_sector.sheet import Sheet, new_effect
from rolecall.structs import replace


def usable(sheet: Sheet) -> list[Usable]:
    """Returns their powers as abilities, which have no limit until the Force die is gone."""
    left = None if force.force_die(sheet) else 0
    return [Usable(force.as_ability(sheet, each.entry), left) for each in sheet.powers if sheet.sensitive]


def power_of(state: State, action: UseAbility) -> PowerEntry | None:
    """Returns the power that an action uses, or None for any other ability."""
    sheet = state.combatants[action.who].sheet
    known = (each.entry for each in sheet.powers)
    return next((each for each in known if force.as_ability(sheet, each) == action.ability), None)


def forbidden(state: State, action: UseAbility) -> str:
    """Returns why a duel or the Force keeps an ability from being used, or ""."""
    user = state.combatants[action.who]
    if user.status.duel and action.ability.is_hostile:
        return legality.in_a_duel(user)
    if (power := power_of(state, action)) is None:
        return ""
    if not force.force_die(user.sheet):
        return f"{user.name}'s Force die is gone."
    for target in map(state.combatants.__getitem__, action.targets):
        if power.weaker_only and target.sheet.level > user.sheet.level:
            return f"{power.name} needs a foe of no more than {user.sheet.level} HD."
    return ""


def interrupt_for(context: Context, action: UseAbility, targets: list[int]) -> None:
    """Using any ability spoils its user's aim, and a hostile one ends the duel of anyone whom it catches."""
    if not action.ability.free:
        interruptions.lose_aim(context, action.who)
    for target in targets if action.ability.is_hostile else ():
        interruptions.end_duel(context, target)


def affect(context: Context, power: PowerEntry, who: int, target: int, content: Content) -> None:
    """Applies a passed power to one target, apart from its damage and its last condition."""
    if power.pushes:
        _push(context, context[who], context[target])
    if power.mends:
        harm.heal(context, target, f"d{context[target].sheet.hit_die}")
    for name in power.leaves[:-1]:
        conditions.afflict(context, target, new_effect(content.condition(name)), own_turn=target == who)
    if not (power.pushes or power.mends or power.leaves or power.deals or power.damage):
        context.report(technique_facts.PowerWorked(who, target, power.text))


def spend_force(context: Context, who: int) -> None:
    """Rolls their Force die, which may step it down."""
    if die := force.force_die(context[who].sheet):
        left = usage.roll_usage(context, who, die, force.FORCE_DIE)
        context.set_sheet(who, force.with_force_die(context[who].sheet, left))


def roll_from_sheet(context: Context, action: UseAbility) -> None:
    """Rolls an offensive power with no target at hand: its test, and any damage."""
    verdict, _ = context.test("test", own_check(context[action.who].sheet, "WIS"), action.who)
    context.report(facts.TestDecided(action.who, verdict))
    if verdict == "pass" and action.ability.damage:
        context.roll("damage", action.ability.damage, action.who)


def _push(context: Context, user: Fighter, target: Fighter) -> None:
    """Moves the target a spot away. From the user's own spot, that is away from the rest of their side."""
    if not context.state.scene.distances:
        return
    here = target.status.spot
    gap = here - user.status.spot
    if not gap:
        friends = (each for each in context.state.lineup() if each.side == user.side and not each.left)
        gap = sum(here - each.status.spot for each in friends) or (1 if here < SPOTS - 1 else -1)
    spot = here + (1 if gap > 0 else -1)
    if 0 <= spot < SPOTS:
        context.set_status(target.id, replace(target.status, spot=spot))
        context.report(technique_facts.Pushed(target.id, spot))
        interruptions.interrupt(context, target.id)
