"""Damage, healing, Out of Action and rest, in a fight or out of one."""

from msgspec.structs import replace

from rolecall.dice import totals
from rolecall.dice.notation import Pool, parse
from rolecall.dice.rolling import Roll, roll, roll_pool
from rolecall.errors import RuleError
from rolecall.fight.context import RuleContext
from rolecall.figures import Part
from rolecall.games.west_sector.content import USAGE_DICE
from rolecall.games.west_sector.sheet import HP, Feature, Injury, Sheet, Weapon, figure, gain, with_hp

_STEPS_DOWN = 2  # the highest face that wears a usage die down

RECOVERY = {
    "1": "Knocked out",
    "2": "Dazed",
    "3": "Cracked bones",
    "4": "Disfigured",
    "5": "Maimed",
    "6": "Dead",
}


def roll_damage(context: RuleContext, dice: str, victim: Sheet, label: str, twice: bool = False) -> int:
    """A weapon that rolls twice and a Vulnerable victim each take the higher of two rolls."""
    if context.quiet and not (twice or victim.effects):
        return max(0, totals.total(dice, context.dice, label))
    reasons = ["the weapon rolls twice"] * twice + victim.has("Vulnerable")
    rolls = [roll(dice, context.dice, label) for _ in range(2 ** len(reasons))]
    best = max(rolls, key=lambda each: each.total)
    faces = tuple(die if each is best else replace(die, kept=False) for each in rolls for die in each.dice)
    working = "" if len(best.dice) == 1 and best.total == best.dice[0].face else best.working
    if reasons:
        working = f"{best.working}, the highest of {len(rolls)} rolls ({', '.join(reasons)})"
    if faces:
        context.say("", "plain", Roll(label, faces, best.total, working))
    return max(0, best.total)


def wound(context: RuleContext, name: str, sheet: Sheet, damage: int, armour: bool = True) -> Sheet:
    absorbed = min(damage, sheet.armour_left) if armour else 0
    after = with_hp(replace(sheet, armour_spent=sheet.armour_spent + absorbed), sheet.hp - damage + absorbed)
    if context.quiet:
        return after
    soaked = f", and armour absorbs {absorbed}" if absorbed else ""
    change = f"{sheet.hp} → {after.hp}" if after.hp != sheet.hp else f"still {sheet.hp}"
    context.say(f"{name} takes {damage} damage{soaked}: HP {change}.", "harm")
    if sheet.hp and not after.hp:
        context.say(f"{name} is {'Out of Action' if sheet.scores else 'defeated'}.", "down")
    return after


def hurt(context: RuleContext, name: str, sheet: Sheet, amount: str, armour: bool = True) -> Sheet:
    """Direct damage, as a number or as dice."""
    damage = context.amount("damage", "Damage", roll_damage(context, amount, sheet, "Damage"))
    return wound(context, name, sheet, damage, armour)


def heal(context: RuleContext, name: str, sheet: Sheet, amount: str) -> Sheet:
    """Healing someone Out of Action counts as aid, so their recovery roll comes first."""
    if sheet.dead:
        raise RuleError(f"{name} is dead, and beyond healing.")
    parse(amount)  # a slip of the keys must be refused before anyone is asked to roll for their life
    if sheet.out_of_action and (sheet := recover(context, name, sheet)).dead:
        return sheet
    rolled = roll(amount, context.dice, "Healing")
    if rolled.dice:
        context.say("", "plain", rolled)
    after = with_hp(sheet, sheet.hp + context.amount("healing", "Healing", max(0, rolled.total)))
    context.say(f"{name} heals {after.hp - sheet.hp}: HP {sheet.hp} → {after.hp}.", "good")
    return after


def earlier_falls(sheet: Sheet) -> int:
    return max(0, sheet.falls - 1)


def death_chance(sheet: Sheet) -> float:
    return min(6, 1 + earlier_falls(sheet)) / 6


def recover(context: RuleContext, name: str, sheet: Sheet) -> Sheet:
    """The roll on the Out of Action table, and its consequences."""
    if not sheet.out_of_action:
        raise RuleError(f"{name} is not Out of Action.")
    rolled, earlier = roll("d6", context.dice, "Out of Action table"), earlier_falls(sheet)
    total = min(6, rolled.total + earlier)
    if earlier:
        capped = ", which counts as 6" if rolled.total + earlier > 6 else ""
        working = (
            f"d6 {rolled.total} + {earlier} (earlier falls this mission) = {rolled.total + earlier}{capped}"
        )
        rolled = replace(rolled, total=total, working=working, parts=(Part("earlier falls", earlier),))
    context.say("", "plain", rolled)
    match context.outcome("recovery", "Recovery", str(total), RECOVERY):
        case "1":
            context.say(f"{name} was only knocked out.")
        case "2":
            sheet = replace(sheet, dazed=True)
            context.say(f"{name} is Dazed: Disadvantage on every test for half an hour.", "harm")
        case "3":
            sheet = replace(sheet, cracked_bones=True)
            context.say(f"{name} has cracked bones: Disadvantage on STR, DEX and CON this mission.", "harm")
        case "4":
            loss = min(_ruled_d4(context, "CHA lost"), figure(sheet, "CHA").value - 1)
            sheet = replace(
                gain(sheet, "Disfigured", "CHA", -loss),
                injuries=(*sheet.injuries, Injury("Disfigured")),
            )
            context.say(f"{name} is disfigured: CHA falls to {figure(sheet, 'CHA').value}.", "harm")
        case "5":
            sheet = replace(sheet, injuries=(*sheet.injuries, Injury("Maimed: a limb is lost")))
            context.say(f"{name} is maimed, and loses a limb.", "harm")
        case _:
            context.say(f"{name} is dead.", "down")
            return replace(sheet, dead=True, effects=())
    sheet = with_hp(sheet, max(1, _ruled_d4(context, "HP on waking")))
    context.say(f"{name} wakes with {sheet.hp} HP.", "good")
    return sheet


def _ruled_d4(context: RuleContext, label: str) -> int:
    rolled = roll("d4", context.dice, label)
    context.say("", "plain", replace(rolled, working=""))
    return context.amount(label, label, rolled.total)


def rest(context: RuleContext, name: str, sheet: Sheet) -> Sheet:
    """An hour's rest restores armour and outlasts being Dazed. Once a day, it heals too."""
    if sheet.dead:
        raise RuleError(f"{name} is dead, and beyond rest.")
    if sheet.out_of_action and (sheet := recover(context, name, sheet)).dead:
        return sheet
    if sheet.armour_spent:
        context.say("Armour is restored.", "good")
    if sheet.dazed:
        context.say(f"{name} is no longer Dazed.", "good")
    sheet = replace(
        sheet, armour_spent=0, dazed=False, effects=tuple(e for e in sheet.effects if not e.turns)
    )
    if sheet.hp == sheet.max_hp:
        context.say(f"{name} is already at full HP.")
    elif sheet.healed_today:
        context.say("Rest has already healed them today.")
    else:
        return replace(heal(context, name, sheet, f"d{sheet.hit_die}"), healed_today=True)
    return sheet


def new_day(sheet: Sheet) -> Sheet:
    features = tuple(
        replace(each, left=each.entry.uses) if each.entry.uses else each for each in sheet.features
    )
    return replace(sheet, healed_today=False, features=features)


def end_mission(sheet: Sheet) -> Sheet:
    return replace(sheet, falls=0, dazed=False, cracked_bones=False)


def spend_ammo(context: RuleContext, sheet: Sheet, weapon: Weapon) -> Sheet:
    left = weapon.ammo and _roll_usage(context, weapon.ammo, "Ammunition")
    return sheet if left == weapon.ammo else sheet.with_ammo(weapon.name, left)


def use_feature(context: RuleContext, sheet: Sheet, feature: Feature) -> Sheet:
    if not feature.left:
        return sheet
    if feature.entry.extra_attack_die:
        return sheet.with_left(feature.name, _roll_usage(context, feature.left, feature.name))
    context.say(f"{feature.left - 1} of {feature.entry.uses} left today.")
    return sheet.with_left(feature.name, feature.left - 1)


def _roll_usage(context: RuleContext, die: int, label: str) -> int:
    """Rolls a usage die, and returns what it then is: a 1 or 2 steps it down, in the end to 0."""
    if context.quiet:
        return _stepped_down(die) if context.dice.roll(1, die, label)[0] <= _STEPS_DOWN else die
    rolled, lower = roll(f"d{die}", context.dice, label), _stepped_down(die)
    choices = {"holds": f"Stays d{die}", "drops": f"Drops to d{lower}" if lower else "Runs out"}
    result = "drops" if rolled.total <= _STEPS_DOWN else "holds"
    context.say("", "plain", replace(rolled, working=f"{label} {choices[result].lower()}"))
    return lower if context.outcome(f"usage {label}", label, result, choices) == "drops" else die


def _stepped_down(die: int) -> int:
    return next(size for size in USAGE_DICE if size < die)


def roll_foe_hp(context: RuleContext, name: str, sheet: Sheet) -> Sheet:
    pool, label = Pool(sheet.level, sheet.hit_die, sheet.level), f"HP of {name}"
    thrown = roll_pool(pool, context.dice, label)
    hp = sum([die.face for die in thrown])
    context.say("", "aside", Roll(label, thrown, hp))
    return replace(gain(sheet, f"{sheet.level}d{sheet.hit_die}", HP, hp), hp=hp)
