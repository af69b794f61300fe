"""The party rules for Roles: rest, healing, challenges and bonus tools."""

from collections.abc import Sequence

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.conditions import condition_chip
from rolecall.gamekit.party import PartyRules, Possession, packed, unpacked
from rolecall.games.roles.sheet import BonusTool, Sheet, challenge, heal, pool
from rolecall.merge.fields import with_new_id
from rolecall.model import Chip, Goods
from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace

BEST_ROLE, NO_ROLE = "Best role", "No fitting role"
_LEAST_SUCCESS = 3


class RolesParty(PartyRules[Sheet]):
    rest_description = "Every lost die comes back."
    heal_description = "So many lost dice come back, each to the role with the fewest left."

    def conditions(self, sheet: Sheet) -> list[Chip]:
        chips = [Chip(f"{role.name} at zero", bad=True) for role in sheet.roles if role.worn_out]
        chips += [Chip(f"{role.name}: tools {role.tools}") for role in sheet.roles if role.tools != "held"]
        if sheet.vehicle_damage:
            chips.append(Chip(f"{sheet.vehicle} −{sheet.vehicle_damage}", bad=True))
        return chips + [condition_chip(each) for each in sheet.conditions]

    def take_rest(
        self, kind: str, name: str, sheet: Sheet, rules: AnyRules, dice: Dice
    ) -> tuple[Sheet, Result]:
        return heal(sheet), Result("Rest", ())

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        rolled = roll(amount, dice, "Dice healed")
        return heal(sheet, max(0, rolled.total)), Result("Healing", (rolled,) if rolled.dice else ())

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [Possession("bonus tool", place, tool.name) for place, tool in enumerate(sheet.bonus_tools)]

    def remove(self, sheet: Sheet, holding: Possession, count: int) -> tuple[Sheet, Goods]:
        kept = list(sheet.bonus_tools)
        tool = kept.pop(holding.place)
        return replace(sheet, bonus_tools=tuple(kept)), _goods(BonusTool(tool.name, tool.role, tool.dice), 1)

    def add(self, sheet: Sheet, goods: Goods) -> tuple[Sheet, None]:
        """Adds bonus tools. If the sheet lacks their role, they are carried but not in use."""
        tool = unpacked(goods, BonusTool)
        tool = replace(tool, in_use=any(role.name == tool.role for role in sheet.roles))
        if not tool.role:
            if not sheet.roles:
                raise RuleError("A bonus tool needs a role.")
            tool = replace(tool, role=sheet.roles[0].name)
        tools = (with_new_id(tool) for _ in range(goods.count))
        return replace(sheet, bonus_tools=(*sheet.bonus_tools, *tools)), None

    def new_goods(self, entry: Entry, count: int) -> Goods:
        return _goods(BonusTool(entry.name, ""), count)

    def tests(self, sheets: Sequence[Sheet]) -> list[str]:
        return [BEST_ROLE, *sorted({role.name for sheet in sheets for role in sheet.roles}), NO_ROLE]

    def test(self, sheet: Sheet, name: str, rules: AnyRules, dice: Dice) -> tuple[bool, Result]:
        """Rolls a challenge. Someone who lacks the role, or has no dice left in it, rolls one die."""
        fitting = [role for role in sheet.usable if name in (BEST_ROLE, role.name)]
        best = max(fitting, key=lambda role: pool(sheet, role).value, default=None)
        result = challenge(sheet, best, rules.content, dice)
        return result.rolls[0].total >= _LEAST_SUCCESS, result


def _goods(tool: BonusTool, count: int) -> Goods:
    return packed("roles", "bonus tool", tool.name, tool, count)
