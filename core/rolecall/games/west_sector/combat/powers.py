"""What an ability can do in West Sector alone: wear the Force die, push, and interrupt."""

from collections.abc import Iterable

from rolecall.gamekit.abilities import Usable
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector import force
from rolecall.games.west_sector.combat import (
    harm,
    interruptions,
    technique_facts,
    usage,
)
from rolecall.games.west_sector.combat.state import SPOTS, Context, Fighter
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import fold


def usable(sheet: Sheet) -> list[Usable]:
    """Returns their powers as abilities, which have no limit until the Force die is gone."""
    left = None if force.force_die(sheet) else 0
    return [Usable(force.as_ability(sheet, each.entry), left) for each in sheet.powers if sheet.sensitive]


def interrupt_for(context: Context, action: UseAbility, targets: list[int]) -> None:
    """Using any ability spoils its user's aim, and a hostile one ends the duel of anyone whom it catches."""
    if not action.ability.free:
        interruptions.lose_aim(context, action.who)
    for target in targets if action.ability.is_hostile else ():
        interruptions.end_duel(context, target)


def apply_effect(context: Context, name: str, who: int, target: int) -> bool:
    """Applies the effect of that name, or returns False if it is none of the game's own."""
    if fold(name) == force.PUSH:
        _push(context, context[who], context[target])
    elif fold(name) == force.MEND:
        harm.heal(context, target, f"d{context[target].sheet.hit_die}")
    return fold(name) in (force.PUSH, force.MEND)


def tell_if_only_words(context: Context, action: UseAbility, targets: Iterable[int]) -> None:
    """Logs the text of a power that has worked, if that is all that says what it does."""
    ability = action.ability
    if force.is_power(ability) and not (
        ability.effects or ability.condition or ability.damage or ability.healing
    ):
        for target in targets:
            context.report(technique_facts.PowerWorked(action.who, target, ability.text))


def spend_force(context: Context, who: int) -> None:
    """Rolls their Force die, which may step it down."""
    if die := force.force_die(context[who].sheet):
        left = usage.roll_usage(context, who, die, force.FORCE_DIE)
        context.set_sheet(who, force.with_force_die(context[who].sheet, left))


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
