"""The party rules for Roles: rest, healing and passing bonus tools."""

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.gamekit.party import PartyRules, Possession
from rolecall.games.roles.sheet import Sheet, heal
from rolecall.model import Chip
from rolecall.structs import replace


class RolesParty(PartyRules[Sheet]):
    rest_description = "Every lost die comes back."
    heal_description = "So many lost dice come back, each to the role with the fewest left."

    def figures(self, sheet: Sheet) -> list[str]:
        return [
            f"{role.name} {role.dice if role.left == role.dice else f'{role.left}/{role.dice}'}"
            for role in sheet.roles
        ]

    def conditions(self, sheet: Sheet) -> list[Chip]:
        chips = [Chip(f"{role.name} at zero", bad=True) for role in sheet.roles if role.worn_out]
        chips += [Chip(f"{role.name}: tools {role.tools}") for role in sheet.roles if role.tools != "held"]
        if sheet.vehicle_damage:
            chips.append(Chip(f"{sheet.vehicle} −{sheet.vehicle_damage}", bad=True))
        return chips

    def rest(self, name: str, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return heal(sheet), Result("Rest", ())

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        rolled = roll(amount, dice, "Dice healed")
        return heal(sheet, max(0, rolled.total)), Result("Healing", (rolled,) if rolled.dice else ())

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [Possession("bonus tool", place, tool.name) for place, tool in enumerate(sheet.bonus_tools)]

    def hand_over(self, giver: Sheet, taker: Sheet, holding: Possession, count: int) -> tuple[Sheet, Sheet]:
        """Moves a bonus tool. If the taker lacks its role, the tool is carried but not in use."""
        kept = list(giver.bonus_tools)
        tool = kept.pop(holding.place)
        tool = replace(tool, in_use=any(role.name == tool.role for role in taker.roles))
        return replace(giver, bonus_tools=tuple(kept)), replace(taker, bonus_tools=(*taker.bonus_tools, tool))
