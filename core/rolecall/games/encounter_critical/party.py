"""The party rules for Encounter Critical: XP, Gold Credits, rest, healing and passing gear."""

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.gamekit.party import PartyRules, Possession
from rolecall.games.encounter_critical import creation, downtime
from rolecall.games.encounter_critical.content import SAVE
from rolecall.games.encounter_critical.figures import attacks, damage_text, figure, hp, total_xp
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import unused_name


class EncounterCriticalParty(PartyRules[Sheet]):
    has_experience = True
    currency = "Gold Credits"
    rest_description = f"A night heals {downtime.REST} hit points, a stand-in."
    heal_description = "So many hit points come back."

    def figures(self, sheet: Sheet) -> list[str]:
        return [
            *(f"{career.name} {career.level}" for career in sheet.classes),
            *([f"XP {total_xp(sheet)}"] if sheet.classes else []),
            f"Save {figure(sheet, SAVE).value}%",
            *(
                f"{each.name} {figure(sheet, each.skill).value}% ({damage_text(sheet, each)})"
                for each in attacks(sheet)[:1]
            ),
        ]

    def conditions(self, sheet: Sheet) -> list[Chip]:
        ready = [career for career in sheet.classes if not downtime.level_forbidden(sheet, career)]
        chips = [] if hp(sheet) else [Chip("Down", bad=True)]
        return chips + [Chip(f"Can level up: {career.name}") for career in ready]

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        return downtime.award_xp(sheet, amount)[0]

    def purse(self, sheet: Sheet) -> int:
        return sheet.credits

    def with_purse(self, sheet: Sheet, money: int) -> Sheet:
        return replace(sheet, credits=money)

    def rest(self, name: str, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return downtime.rest(sheet, dice)

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        return downtime.adjust_hp(sheet, amount, dice, healing=True)

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [
            Possession(g.entry.kind, place, g.name, g.count)
            for place, g in enumerate(sheet.gear)
            if g.count > 0
        ]

    def hand_over(self, giver: Sheet, taker: Sheet, holding: Possession, count: int) -> tuple[Sheet, Sheet]:
        """Moves gear from one line. Armour is changed on both sides just as in the shop."""
        gear = giver.gear[holding.place]
        # Items stack by name, so another thing of the same name needs a name of its own.
        name = unused_name(gear.name, (each.name for each in taker.gear if each.entry != gear.entry))
        taker = creation.give(taker, replace(gear.entry, name=name), count)
        gear_with_note = (
            replace(each, note=each.note or gear.note) if each.name == name else each for each in taker.gear
        )
        return creation.take_away(giver, holding.place, count), replace(taker, gear=tuple(gear_with_note))
