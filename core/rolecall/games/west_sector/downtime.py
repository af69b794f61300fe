"""What a new day, or the end of a mission, does to a sheet."""

from rolecall.gamekit.abilities import restored
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace


def new_day(sheet: Sheet) -> Sheet:
    features = tuple(
        replace(each, left=each.entry.uses) if each.entry.uses else each for each in sheet.features
    )
    return replace(
        sheet, healed_today=False, features=features, abilities=restored(sheet.abilities, "day", "fight")
    )


def end_mission(sheet: Sheet) -> Sheet:
    return replace(sheet, falls=0, dazed=False, cracked_bones=False)
