"""The Game class for West Sector."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.gamekit.game import Game, Milestone
from rolecall.gamekit.levels import LevelRules
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.references import Reference
from rolecall.games.west_sector import downtime
from rolecall.games.west_sector.combat.state import Fighter
from rolecall.games.west_sector.content import (
    HP_METHOD,
    SCORE_DICE,
    ArmourEntry,
    Content,
    GearEntry,
    WeaponEntry,
)
from rolecall.games.west_sector.sheet import HP, Sheet, damage_dice, figure, tidy
from rolecall.games.west_sector.sheet_edits import with_new_gear, with_new_weapon
from rolecall.games.west_sector.ships import description as ships
from rolecall.games.west_sector.ships.shipyard import crew_problems, new_ship, with_ship
from rolecall.games.west_sector.upgrades import FromFormat1, FromFormat2
from rolecall.model import Character, Health, Kind
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.packs.schema import Schema
from rolecall.structs import replace

if TYPE_CHECKING:
    from rolecall.games.west_sector.combat.actions import Recover
    from rolecall.games.west_sector.combat.posts import WestSectorPosts
    from rolecall.games.west_sector.combat.rules import WestSectorCombat
    from rolecall.games.west_sector.combat.tactics import WestSectorTactics
    from rolecall.games.west_sector.party import WestSectorParty
    from rolecall.games.west_sector.ships.parser import ShipParser


class WestSectorGame(Game[Sheet, Content]):
    id = "west-sector"
    title = "West Sector"
    blurb = "Blasters and bounties, where the players roll every d20."
    sheet_type = Sheet
    has_rolls = has_fights = True
    content_type = Content
    options = (HP_METHOD, SCORE_DICE)
    upgrades: ClassVar = {1: FromFormat1(), 2: FromFormat2()}
    has_levels = True
    referring_keyword = ships.KEYWORD
    milestones = (
        Milestone(
            "west-sector.mission", "Mission", "End mission", downtime.end_mission, downtime.RECOVERY_FIRST
        ),
        Milestone("west-sector.day", "Day", "Start a new day", downtime.new_day),
    )

    @cached_property
    def outline(self) -> Outline[Sheet]:
        from rolecall.games.west_sector.outline import OUTLINE

        return OUTLINE

    @cached_property
    def schema(self) -> Schema:
        from rolecall.games.west_sector.pack_schema import SCHEMA

        return SCHEMA

    @cached_property
    def parser(self) -> "type[ShipParser]":
        from rolecall.games.west_sector.ships.parser import ShipParser

        return ShipParser

    @cached_property
    def post_rules(self) -> "type[WestSectorPosts]":
        from rolecall.games.west_sector.combat.posts import WestSectorPosts

        return WestSectorPosts

    @cached_property
    def party(self) -> "WestSectorParty":
        from rolecall.games.west_sector.party import WestSectorParty

        return WestSectorParty()

    @cached_property
    def levels(self) -> LevelRules[Sheet]:
        from rolecall.games.west_sector.levels import WestSectorLevels

        return WestSectorLevels()

    def combat(self, rules: Rules[Content], drifts: bool = True) -> "WestSectorCombat":
        from rolecall.games.west_sector.combat.rules import WestSectorCombat
        from rolecall.games.west_sector.ships.rules import SpaceBattles

        space = SpaceBattles(rules.content, drifts)
        return WestSectorCombat(rules.content, lambda: self.tactics(rules, drifts=True), space)

    def tactics(self, rules: Rules[Content], drifts: bool = False) -> "WestSectorTactics":
        from rolecall.games.west_sector.combat.tactics import WestSectorTactics

        return WestSectorTactics(self.combat(rules, drifts))

    def generate(self, rules: Rules[Content], dice: Dice, level: int = 1) -> Sheet:
        from rolecall.games.west_sector import creation

        return creation.build(creation.random_draft(rules.content, dice, rules.chosen(SCORE_DICE), level))

    def bestiary(self, rules: Rules[Content]) -> Sequence[tuple[str, Sheet]]:
        from rolecall.games.west_sector import creation

        foes = [(entry.name, creation.foe(entry, rules.content)) for entry in rules.content.foes]
        return foes + [(entry.name, new_ship(entry)) for entry in rules.content.ships if entry.hd]

    def level(self, sheet: Sheet) -> int:
        return sheet.level

    def is_built(self, sheet: Sheet) -> bool:
        return sheet.is_character and bool(sheet.scores)

    def headline(self, sheet: Sheet) -> str:
        if sheet.ship:
            return ships.headline(sheet.ship)
        if sheet.is_character:
            names = (entry.name for entry in (sheet.species, sheet.character_class) if entry)
            return " ".join([f"Level {sheet.level}", *names])
        return ", ".join([f"HD {sheet.level}", *(f"{w.name} {damage_dice(sheet, w)}" for w in sheet.weapons)])

    def most_health(self, sheet: Sheet) -> Figure:
        return figure(sheet, HP)

    def health(self, sheet: Sheet) -> Health:
        if sheet.ship:
            return ships.health(sheet.ship)
        if most := sheet.max_hp:
            return Health(sheet.hp, most, f"{sheet.hp}/{most} HP")
        return Health(1, 1, f"{sheet.hp_dice} HP")

    def summary(self, sheet: Sheet) -> dict[str, Any]:
        return {
            "level": sheet.level,
            "hp": sheet.hp if sheet.max_hp else None,
            "max_hp": sheet.max_hp or None,
            "class": sheet.character_class.name if sheet.character_class else "",
            "scores": {code: figure(sheet, code).value for code in sheet.scores},
        } | ({"ship": ships.summary(sheet.ship)} if sheet.ship else {})

    def tidy(self, sheet: Sheet) -> Sheet:
        return with_ship(tidy(sheet), sheet.ship) if sheet.ship else tidy(sheet)

    def notices(self, sheet: Sheet, kind: Kind, rules: Rules[Content]) -> list[str]:
        return crew_problems(sheet.ship) if sheet.ship else []

    def references(self, sheet: Sheet) -> Sequence[Reference]:
        return sheet.ship.references if sheet.ship else ()

    def with_references(self, sheet: Sheet, change: Callable[[Reference], Reference]) -> Sheet:
        return replace(sheet, ship=sheet.ship.with_references(change)) if sheet.ship else sheet

    def recovery(self, combatant: Fighter) -> "Recover | None":
        """A fight that is broken off leaves them safe too, which the GM has ruled by ending it."""
        from rolecall.games.west_sector.combat.actions import Recover

        return Recover(who=combatant.id, overruled=True) if combatant.sheet.out_of_action else None

    def loot(self, content: Content) -> Sequence[Entry]:
        return (*content.gear, *content.weapons, *content.armour)

    def carried(self, sheet: Sheet) -> Sequence[Entry]:
        if sheet.ship:
            return ()
        return [
            *(each.entry for each in sheet.weapons),
            *filter(None, [sheet.armour]),
            *(each.entry for each in sheet.gear),
        ]

    def with_loot(self, sheet: Sheet, item: Entry) -> Sheet:
        """Adds the item. Armour is put on, or carried as gear if they already wear some."""
        from rolecall.games.west_sector.party import NO_CARGO

        if sheet.ship:
            raise RuleError(NO_CARGO)
        if isinstance(item, WeaponEntry):
            return with_new_weapon(sheet, item)
        if isinstance(item, ArmourEntry) and not sheet.armour:
            return replace(sheet, armour=item, armour_spent=0)
        if not sheet.is_character:
            raise RuleError("Only characters with attributes carry gear.")
        plain = GearEntry(name=item.name, text=item.text, stand_in=item.stand_in)
        return with_new_gear(sheet, item if isinstance(item, GearEntry) else plain)

    def reconcile(self, before: Character | None, after: Character) -> Character:
        """Keeps the sheet's `dead` and the character's state in agreement, whichever of them changed."""
        sheet: Sheet = after.sheets[self.id]
        was_dead = before is not None and self.id in before.sheets and before.sheets[self.id].dead
        if sheet.dead and not was_dead:
            after = replace(after, state="dead")
        elif was_dead and not sheet.dead and after.state == "dead":
            after = replace(after, state="active")
        elif sheet.dead and after.state != "dead":
            sheet = replace(sheet, dead=False, hp=1)
        return after.with_sheet(self.id, self.tidy(sheet))
