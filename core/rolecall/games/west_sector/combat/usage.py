"""Usage dice: ammunition, and class features that wear down."""

from rolecall.games.west_sector.combat import facts
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.sheet import Feature, Weapon
from rolecall.games.west_sector.usage_dice import usage_die

STEPS_DOWN = 2  # the highest face that wears a usage die down


def wear_chance(die: int) -> float:
    """Returns the chance that a usage die steps down when it is rolled."""
    return STEPS_DOWN / die


def spend_ammo(context: Context, who: int, weapon: Weapon) -> None:
    if weapon.ammo and (left := roll_usage(context, who, weapon.ammo, "")) != weapon.ammo:
        context.set_sheet(who, context[who].sheet.with_ammo(weapon.name, left))


def use_feature(context: Context, who: int, feature: Feature) -> None:
    if not feature.left:
        return
    if feature.entry.extra_attack_die:
        left = roll_usage(context, who, feature.left, feature.name)
    else:
        left = feature.left - 1
        context.report(facts.FeatureUsed(who, left, feature.entry.uses))
    if left != feature.left:
        context.set_sheet(who, context[who].sheet.with_left(feature.name, left))


def roll_usage(context: Context, who: int, die: int, feature: str) -> int:
    """Rolls a feature's usage die, or with no feature the ammunition's. Returns its new size, or 0."""
    about = feature, die
    rolled = "drops" if context.roll("usage", f"d{die}", who, 0, about) <= STEPS_DOWN else "holds"
    if context.outcome("usage", who, rolled, about) == "holds":
        return die
    lower = usage_die(die - 1)
    context.report(facts.UsageDieDropped(who, lower, feature))
    return lower
