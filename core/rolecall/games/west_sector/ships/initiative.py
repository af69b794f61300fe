"""Initiative in space: each round a Pilot's DEX test places the ship, and its crew with it."""

from collections.abc import Iterable

from rolecall.fight.events import Ordered
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import conditions, facts
from rolecall.games.west_sector.combat.initiative import by_band
from rolecall.games.west_sector.combat.state import Band, Context, Fighter
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.checks import as_pilot
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import replace


def roll_for(context: Context, ships: Iterable[Fighter]) -> None:
    """Rolls for these ships. One with no Pilot goes after the foes. A crew keeps the order that it has."""
    everyone, rolled_any = context.state.combatants.values(), False
    party = next((each.side for each in everyone if each.sheet.ship and each.sheet.ship.is_crewed), None)
    for ship in ships:
        band: Band = "after"
        if not ship_of(ship.sheet).is_crewed:
            band = "allies" if ship.side == party else "foes"
        elif pilot := crew.pilot(context.state, ship.id):
            if not rolled_any:
                context.report(facts.InitiativeBegan())
                rolled_any = True
            check = as_pilot(own_check(pilot.sheet, "DEX"), ship)
            verdict, _ = conditions.make_test(context, "initiative", check, pilot.id)
            band = "before" if verdict == "pass" else "after"
        for each in (context[ship.id], *crew.aboard(context.state, ship.id)):
            if each.status.band != band:
                context.set_status(each.id, replace(each.status, band=band))
    context.emit(Ordered(by_band(context.state)))
