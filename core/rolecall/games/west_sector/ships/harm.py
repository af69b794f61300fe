"""Hits on a ship, and its repairs."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.checks import Check
from rolecall.games.west_sector.combat import facts as common_facts
from rolecall.games.west_sector.combat import usage
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.sheet import Sheet, with_hp
from rolecall.games.west_sector.ships import crew, facts
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.games.west_sector.usage_dice import raised_usage_die
from rolecall.structs import replace

SHIP_DIE, SHIELD_DIE = "Ship die", "Shield die"


def take_hits(context: Context, who: int, hits: int, drifts: bool = True) -> None:
    """Rolls the shield for each hit, or the Ship die once that is gone.

    Unless it `drifts`, a crewed ship is wrecked as soon as its Ship die is gone.
    """
    context.report(facts.Struck(who, hits))
    for _ in range(hits):
        if not crew.is_flying(context[who]):
            return
        ship = ship_of(context[who].sheet)
        if not ship.ship_die:
            wreck(context, who)
        elif ship.shield_die:
            _set_die(context, who, usage.roll_usage(context, who, ship.shield_die, SHIELD_DIE), shield=True)
        else:
            _set_die(
                context, who, left := usage.roll_usage(context, who, ship.ship_die, SHIP_DIE), shield=False
            )
            if not left:
                context.report(facts.Disabled(who, ship.is_crewed))
                if ship.is_crewed and not drifts:
                    wreck(context, who)


def wreck(context: Context, who: int) -> None:
    """Puts a drifting ship out of the fight, and all aboard Out of Action."""
    crew.mark(context, who, wrecked=True)
    context.report(facts.Wrecked(who))
    for each in crew.able_crew(context.state, who):
        context.set_sheet(each.id, with_hp(each.sheet, 0))
        context.report(common_facts.Fell(each.id))


def raise_die(context: Context, who: int, shield: bool) -> None:
    """Raises the Shield die or the Ship die by a size, unless it is at its full size."""
    ship = ship_of(context[who].sheet)
    die, full = (ship.shield_die, ship.entry.shield_die) if shield else (ship.ship_die, ship.entry.ship_die)
    if die < full:
        _set_die(context, who, raised_usage_die(die, full), shield)
        context.report(facts.DieRose(who, raised_usage_die(die, full), shield))


def with_full_shield(sheet: Sheet) -> Sheet:
    ship = ship_of(sheet)
    return replace(sheet, ship=replace(ship, shield_die=ship.entry.shield_die))


def dock_check(intelligence: int) -> Check:
    """Returns the test of a day's repairs, by a mechanic with this INT."""
    return Check("INT", intelligence)


def repair_in_dock(context: Context, who: int, intelligence: int) -> None:
    """Spends a day in dock, in which a passed INT test restores a size of the Ship die."""
    ship = ship_of(context[who].sheet)
    if ship.ship_die >= ship.entry.ship_die:
        raise RuleError(f"{context[who].name}'s Ship die is at its full size.")
    verdict, _ = context.test("test", dock_check(intelligence), who)
    context.report(common_facts.TestDecided(who, verdict))
    if verdict == "pass":
        raise_die(context, who, shield=False)


def _set_die(context: Context, who: int, die: int, shield: bool) -> None:
    sheet = context[who].sheet
    ship = ship_of(sheet)
    changed = replace(ship, shield_die=die) if shield else replace(ship, ship_die=die)
    context.set_sheet(who, replace(sheet, ship=changed))
