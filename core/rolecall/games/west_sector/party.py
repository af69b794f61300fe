"""A West Sector party between fights."""

from functools import partial

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.party import PartyRules, Possession
from rolecall.games.west_sector import levels
from rolecall.games.west_sector.combat import harm
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.description import ending
from rolecall.games.west_sector.sheet import Gear, Sheet, figure
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import unused_name

_RECOVERY = " Anyone Out of Action first rolls on that table, and may die."


class WestSectorParty(PartyRules[Sheet]):
    has_experience = True
    rest_description = "An hour restores armour and, once a day, heals one roll of the Hit Die." + _RECOVERY
    heal_description = "So many hit points come back." + _RECOVERY

    def figures(self, sheet: Sheet) -> list[str]:
        found = (
            [f"Level {sheet.level}", f"XP {sheet.xp}/{sheet.level}"]
            if sheet.is_character
            else [f"HD {sheet.level}"]
        )
        if sheet.armour:
            found.append(f"Armour {sheet.armour_left}/{sheet.armour.points}")
        return [*found, *(f"{code} {figure(sheet, code).value}" for code in sheet.scores)]

    def conditions(self, sheet: Sheet) -> list[Chip]:
        marks = {
            "Dead": sheet.dead,
            "Out of Action": sheet.out_of_action,
            "Dazed": sheet.dazed,
            "Cracked bones": sheet.cracked_bones,
        }
        troubles = [name for name, held in marks.items() if held]
        troubles += [f"{each.name} {ending(each, sheet)}" for each in sheet.effects]
        troubles += [each.name for each in sheet.injuries]
        troubles += [f"{each.name} is empty" for each in sheet.weapons if each.empty]
        chips = [Chip(words, bad=True) for words in troubles]
        if sheet.healed_today:
            chips.append(Chip("Healed today"))
        if sheet.is_character and not levels.level_forbidden(sheet):
            chips.append(Chip("Can level up"))
        return chips

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        if not sheet.is_character:
            raise RuleError("Only characters with attributes gain experience.")
        return replace(sheet, xp=max(0, sheet.xp + amount))

    def rest(self, name: str, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return WestSectorCombat().outside_fight("Rest", name, sheet, dice, harm.rest)

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        return WestSectorCombat().outside_fight(
            "Healing", name, sheet, dice, partial(harm.heal, amount=amount)
        )

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [
            *(Possession("weapon", place, each.name) for place, each in enumerate(sheet.weapons)),
            *([Possession("armour", 0, sheet.armour.name)] if sheet.armour else []),
            *(
                Possession("gear", place, g.name, g.count)
                for place, g in enumerate(sheet.gear)
                if g.count > 0
            ),
        ]

    def hand_over(self, giver: Sheet, taker: Sheet, holding: Possession, count: int) -> tuple[Sheet, Sheet]:
        if holding.kind == "armour":  # a sheet holds one suit, so the taker's own goes the other way
            return (
                replace(giver, armour=taker.armour, armour_spent=taker.armour_spent),
                replace(taker, armour=giver.armour, armour_spent=giver.armour_spent),
            )
        if holding.kind == "weapon":
            kept = list(giver.weapons)
            weapon = kept.pop(holding.place)
            name = unused_name(weapon.name, (each.name for each in taker.weapons))
            weapon = replace(weapon, entry=replace(weapon.entry, name=name))
            return replace(giver, weapons=tuple(kept)), replace(taker, weapons=(*taker.weapons, weapon))
        if not taker.is_character:
            raise RuleError("Only characters with attributes carry gear.")
        entry = giver.gear[holding.place].entry
        if entry not in (entries := [each.entry for each in taker.gear]):
            return _recounted(giver, holding.place, -count), replace(
                taker, gear=(*taker.gear, Gear(entry, count))
            )
        return _recounted(giver, holding.place, -count), _recounted(taker, entries.index(entry), count)


def _recounted(sheet: Sheet, place: int, change: int) -> Sheet:
    gear = replace(sheet.gear[place], count=sheet.gear[place].count + change)
    return replace(
        sheet, gear=(*sheet.gear[:place], *([gear] if gear.count else []), *sheet.gear[place + 1 :])
    )
