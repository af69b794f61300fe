"""Damage, healing, Out of Action and rest, in a fight or out of one."""

from rolecall.dice.notation import parse
from rolecall.errors import RuleError
from rolecall.games.west_sector.combat import facts, interruptions
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.sheet import HP, Injury, Sheet, figure, gain, with_hp
from rolecall.structs import replace

DEATH = 6  # the last row of the Out of Action table


def roll_damage(
    context: Context, who: int, dice: str, target: int, twice: bool = False, first: int | None = None
) -> int:
    """Returns the damage rolled. A weapon that rolls `twice`, and a vulnerable target, each double the rolls.

    The highest counts. `who` is 0 for the GM. `first` is a roll already made for everyone in a blast.
    """
    effects = context[target].sheet.effects
    damage = context.roll("damage", dice, who, target) if first is None else first
    vulnerable = [each.name for each in effects if each.entry.vulnerable] if effects else []
    if twice or vulnerable:
        rolls = 2 ** (twice + len(vulnerable))
        for _ in range(rolls - 1):
            damage = max(damage, context.roll("damage", dice, who, target))
        context.report(facts.HighestKept(target, damage, rolls, twice, vulnerable))
    return damage if damage > 0 else 0


def wound(context: Context, who: int, damage: int, armour: bool = True) -> None:
    victim = context[who]
    sheet, status = victim.sheet, victim.status
    absorbed = min(damage, sheet.armour_left) if armour and sheet.armour else 0
    after = replace(sheet, armour_spent=sheet.armour_spent + absorbed) if absorbed else sheet
    if damage > absorbed:
        after = with_hp(after, sheet.hp - damage + absorbed)
    context.set_sheet(who, after)
    context.report(facts.Wounded(who, damage, absorbed, sheet.hp, after.hp))
    if sheet.hp and not after.hp:
        context.report(facts.Fell(who))
        if status.aim or status.duel:
            interruptions.interrupt(context, who)
    elif status.aim and damage:
        interruptions.lose_aim(context, who)


def drop(context: Context, who: int, dead: bool = False) -> None:
    """Takes someone straight to 0 HP."""
    context.set_sheet(who, replace(with_hp(context[who].sheet, 0), dead=dead))
    context.report(facts.Fell(who))
    interruptions.interrupt(context, who)


def hurt(context: Context, who: int, amount: str, armour: bool = True) -> None:
    """Deals direct damage, given as a number or as dice."""
    wound(context, who, context.amount("damage", who, roll_damage(context, 0, amount, who)), armour)


def heal(context: Context, who: int, amount: str) -> None:
    """Heals by a number or dice. Someone Out of Action makes their recovery roll first."""
    if context[who].sheet.dead:
        raise RuleError(f"{context[who].name} is dead, and beyond healing.")
    parse(amount)  # a slip of the keys must be refused before anyone is asked to roll for their life
    if not _survives_any_recovery(context, who):
        return
    sheet = context[who].sheet
    after = with_hp(sheet, sheet.hp + context.amount("healing", who, context.roll("healing", amount, who)))
    context.set_sheet(who, after)
    context.report(facts.Healed(who, sheet.hp, after.hp))


def earlier_falls(sheet: Sheet) -> int:
    return max(0, sheet.falls - 1)


def death_chance(sheet: Sheet) -> float:
    """Returns the chance that the next recovery roll is fatal."""
    return min(DEATH, 1 + earlier_falls(sheet)) / DEATH


def recover(context: Context, who: int) -> None:
    """Rolls on the Out of Action table, and applies the result."""
    sheet = context[who].sheet
    if not sheet.out_of_action:
        raise RuleError(f"{context[who].name} is not Out of Action.")
    earlier = earlier_falls(sheet)
    total = min(DEATH, context.roll("recovery", "d6", who, 0, earlier) + earlier)
    match row := context.outcome("recovery", who, str(total)):
        case "2":
            sheet = replace(sheet, dazed=True)
        case "3":
            sheet = replace(sheet, cracked_bones=True)
        case "4":
            loss = min(_ruled_d4(context, "CHA lost", who), figure(sheet, "CHA").value - 1)
            sheet = gain(sheet, "Disfigured", "CHA", -loss)
            sheet = replace(sheet, injuries=(*sheet.injuries, Injury("Disfigured")))
        case "5":
            sheet = replace(sheet, injuries=(*sheet.injuries, Injury("Maimed: a limb is lost")))
        case "6":
            sheet = replace(sheet, dead=True, effects=())
    context.set_sheet(who, sheet)
    context.report(facts.CameRound(who, row))
    if not sheet.dead:
        context.set_sheet(who, with_hp(sheet, max(1, _ruled_d4(context, "HP on waking", who))))
        context.report(facts.Woke(who, context[who].sheet.hp))


def rest(context: Context, who: int) -> None:
    """Rests for an hour, which restores armour and ends Dazed. Once a day, it heals too."""
    if context[who].sheet.dead:
        raise RuleError(f"{context[who].name} is dead, and beyond rest.")
    if not _survives_any_recovery(context, who):
        return
    sheet = context[who].sheet
    unhealed = "full" if sheet.hp == sheet.max_hp else "already" if sheet.healed_today else ""
    context.report(facts.Rested(who, sheet.armour_spent > 0, sheet.dazed, unhealed))
    lasting = tuple(each for each in sheet.effects if not each.turns)
    healed_today = sheet.healed_today or not unhealed
    context.set_sheet(
        who, replace(sheet, armour_spent=0, dazed=False, effects=lasting, healed_today=healed_today)
    )
    if not unhealed:
        heal(context, who, f"d{sheet.hit_die}")


def roll_foe_hp(context: Context, who: int) -> None:
    """Rolls the HP of anyone who has none yet, with their class's bonus if they have a class."""
    sheet = context[who].sheet
    dice = sheet.hp_dice
    hp = context.roll("hp", dice, who)
    context.set_sheet(who, replace(gain(sheet, dice, HP, hp), hp=hp))


def _survives_any_recovery(context: Context, who: int) -> bool:
    if context[who].sheet.out_of_action:
        recover(context, who)
    return not context[who].sheet.dead


def _ruled_d4(context: Context, name: str, who: int) -> int:
    return context.amount(name, who, context.roll(name, "d4", who))
