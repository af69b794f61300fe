"""Vehicles in a fight: who can fly the party's, and the damage that is left afterwards."""

from collections import Counter

from rolecall.games.roles.combat import facts
from rolecall.games.roles.combat.state import Context, PartyVehicle
from rolecall.structs import replace


def share_party_vehicles(context: Context) -> None:
    """Tells each fighter of the party's vehicle that another sheet on their side keeps, if one does."""
    shared: dict[str, PartyVehicle] = {}
    for each in context.state.combatants.values():
        if each.sheet.party_vehicle:
            shared.setdefault(each.side, PartyVehicle(each.id, each.sheet.vehicle, each.sheet.vehicle_damage))
    everyone = list(context.state.combatants.values())
    if not (shared or any(each.status.party_vehicle for each in everyone)):
        return
    for each in everyone:
        vehicle = shared.get(each.side)
        vehicle = None if vehicle and vehicle.keeper == each.id else vehicle
        context.set_status(each.id, replace(each.status, party_vehicle=vehicle))


def keep_damage(context: Context) -> None:
    """Adds the dice that each vehicle's pilots lost to its damage, on the sheet that has it."""
    hits = Counter[int]()
    for each in context.state.lineup():
        hits[each.id] += each.status.vehicle_hits
        if each.status.party_vehicle:
            hits[each.status.party_vehicle.keeper] += each.status.party_hits
    for each in context.state.lineup():
        if each.character_id and each.sheet.vehicle and hits[each.id]:
            sheet = replace(each.sheet, vehicle_damage=each.sheet.vehicle_damage + hits[each.id])
            context.set_sheet(each.id, sheet)
            context.report(facts.VehicleDamaged(each.id, sheet.vehicle_damage, sheet.vehicle))
