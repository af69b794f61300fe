"""What a new day, or the end of a mission, does to a sheet."""

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.gamekit.abilities import restored
from rolecall.gamekit.game import OwedRoll
from rolecall.games.west_sector.sheet import Feature, Sheet
from rolecall.games.west_sector.usage_dice import raised_usage_die
from rolecall.structs import replace


def new_day(sheet: Sheet) -> Sheet:
    """A night's rest brings back daily uses, and raises the Force die and each feature's die by a size."""
    features = tuple(map(_after_a_night, sheet.features))
    sheet = replace(sheet, force_spent=max(0, sheet.force_spent - 1))
    return replace(
        sheet, healed_today=False, features=features, abilities=restored(sheet.abilities, "day", "fight")
    )


def end_mission(sheet: Sheet) -> Sheet:
    """Clears falls and passing injuries, and refills the Force die and each feature's die."""
    features = tuple(
        replace(each, left=max(each.left, full)) if (full := each.entry.extra_attack_die) else each
        for each in sheet.features
    )
    return replace(sheet, falls=0, dazed=False, cracked_bones=False, features=features, force_spent=0)


def waiting_recovery(sheet: Sheet) -> str:
    """Returns a sentence about the recovery roll that they still have to make, or ""."""
    from rolecall.games.west_sector.combat import harm

    if not sheet.out_of_action:
        return ""
    return f"Rolls on the Out of Action table first, and dies on {round(harm.death_chance(sheet) * 6)} in 6"


def roll_recovery(name: str, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
    from rolecall.games.west_sector.combat import harm
    from rolecall.games.west_sector.combat.rules import WestSectorCombat

    return WestSectorCombat().outside_fight("Recovery", name, sheet, dice, harm.recover)


RECOVERY_FIRST = OwedRoll(waiting_recovery, roll_recovery)


def _after_a_night(feature: Feature) -> Feature:
    if full := feature.entry.extra_attack_die:
        return replace(feature, left=raised_usage_die(feature.left, full))
    return replace(feature, left=feature.entry.uses) if feature.entry.uses else feature
