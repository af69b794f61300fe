"""The Game class for Roles."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import Game
from rolecall.gamekit.levels import LevelRules
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.upgrade import ConditionsToSheets
from rolecall.games.roles import creation
from rolecall.games.roles.content import ADVANCEMENT, PUMPING, TEAMS, TIE_DICE, Content
from rolecall.games.roles.sheet import Sheet, tidy
from rolecall.model import Health, Kind
from rolecall.packs.rules import Rules
from rolecall.packs.schema import Schema
from rolecall.structs import replace

if TYPE_CHECKING:
    from rolecall.games.roles.combat.posts import RolesPosts
    from rolecall.games.roles.combat.rules import RolesCombat
    from rolecall.games.roles.combat.tactics import RolesTactics
    from rolecall.games.roles.party import RolesParty
    from rolecall.games.roles.text.parser import RolesParser


class RolesGame(Game[Sheet, Content]):
    id = "roles"
    title = "Roles"
    blurb = "Space opera in five roles and a fistful of dice."
    sheet_type = Sheet
    has_rolls = has_fights = True
    content_type = Content
    options = (TIE_DICE, creation.ALLOTMENT, TEAMS, PUMPING, ADVANCEMENT)
    upgrades: ClassVar = {2: ConditionsToSheets()}

    @cached_property
    def outline(self) -> Outline[Sheet]:
        from rolecall.games.roles.outline import OUTLINE

        return OUTLINE

    @cached_property
    def schema(self) -> Schema:
        from rolecall.games.roles.pack_schema import SCHEMA

        return SCHEMA

    @cached_property
    def parser(self) -> "type[RolesParser]":
        from rolecall.games.roles.text.parser import RolesParser

        return RolesParser

    @cached_property
    def post_rules(self) -> "type[RolesPosts]":
        from rolecall.games.roles.combat.posts import RolesPosts

        return RolesPosts

    @cached_property
    def party(self) -> "RolesParty":
        from rolecall.games.roles.party import RolesParty

        return RolesParty()

    @cached_property
    def levels(self) -> LevelRules[Sheet]:
        from rolecall.games.roles.advancement import RolesLevels

        return RolesLevels()

    def combat(self, rules: Rules[Content]) -> "RolesCombat":
        from rolecall.games.roles.combat.rules import RolesCombat

        return RolesCombat(rules, partial(self.tactics, rules))

    def tactics(self, rules: Rules[Content]) -> "RolesTactics":
        from rolecall.games.roles.combat.tactics import RolesTactics

        return RolesTactics(self.combat(rules), rules.content)

    def generate(self, rules: Rules[Content], dice: Dice, level: int = 1) -> Sheet:
        ratings = creation.allotment(rules)
        return creation.build(creation.roll_slots(creation.empty(ratings), rules.content, dice), ratings)

    def is_built(self, sheet: Sheet) -> bool:
        return bool(sheet.roles)

    def headline(self, sheet: Sheet) -> str:
        return ", ".join(f"{role.name} {role.dice}" for role in sheet.roles) or "No roles yet"

    def health(self, sheet: Sheet) -> Health:
        """Returns the dice of the role that is nearest to zero, since any one role at zero is defeat."""
        worn = [role for role in sheet.roles if role.lost and (role.left or role.worn_out)]
        if not worn:
            dice = sum(role.left for role in sheet.roles)
            return Health(dice, dice, f"{dice}/{dice} dice")
        role = min(worn, key=lambda role: (role.left, -role.lost))
        most = role.rating.value or role.dice
        return Health(role.left, most, f"{role.name} {role.left}/{most}")

    def summary(self, sheet: Sheet) -> dict[str, Any]:
        return {"roles": [{"name": role.name, "dice": role.dice} for role in sheet.roles]}

    def tidy(self, sheet: Sheet) -> Sheet:
        return tidy(sheet)

    def notices(self, sheet: Sheet, kind: Kind, rules: Rules[Content]) -> list[str]:
        dice = tuple(sorted((role.dice for role in sheet.roles), reverse=True))
        if kind != "pc" or sheet.grown or dice == creation.allotment(rules):
            return []
        ours, usual = ("/".join(map(str, each)) or "none" for each in (dice, creation.allotment(rules)))
        return [f"These roles are rated {ours}. A new character's are {usual}."]

    def quick_foe(self, sheet: Sheet) -> Sheet:
        """Makes its roles appropriate, since the GM made it up for whatever kind of fight this is."""
        return _suiting_any_fight(sheet, True)

    def kept_foe(self, sheet: Sheet) -> Sheet:
        return _suiting_any_fight(sheet, False)


def _suiting_any_fight(sheet: Sheet, suits: bool) -> Sheet:
    roles = (replace(role, entry=replace(role.entry, any_fight=suits)) for role in sheet.roles)
    return replace(sheet, roles=tuple(roles))
