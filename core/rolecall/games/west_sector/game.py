"""West Sector, as the rest of Rolecall sees it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rolecall.dice.sources import Dice
from rolecall.gamekit.game import Game, Milestone
from rolecall.games.west_sector import creation, harm
from rolecall.games.west_sector.combat import conditions as effects
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.tactics import WestSectorTactics
from rolecall.games.west_sector.content import HP_METHOD, SCORE_DICE, Content
from rolecall.games.west_sector.pack_schema import SCHEMA
from rolecall.games.west_sector.party import WestSectorParty
from rolecall.games.west_sector.sheet import Feature, Sheet, Weapon, damage_dice, figure, tidy
from rolecall.games.west_sector.text.parser import WestSectorParser
from rolecall.model import Character, Health, Section
from rolecall.packs.rules import Rules


class WestSectorGame(Game[Sheet, Content]):
    id = "west-sector"
    title = "West Sector"
    blurb = "Blasters and bounties, where the players roll every d20."
    sheet_type = Sheet
    content_type = Content
    typed = WestSectorParser
    options = (HP_METHOD, SCORE_DICE)
    schema = SCHEMA
    party = WestSectorParty()
    milestones = (
        Milestone("west-sector.mission", "Mission", "End mission", harm.end_mission),
        Milestone("west-sector.day", "Day", "Start a new day", harm.new_day),
    )

    def combat(self, rules: Rules[Content]) -> WestSectorCombat:
        return WestSectorCombat()

    def tactics(self, rules: Rules[Content]) -> WestSectorTactics:
        return WestSectorTactics(self.combat(rules))

    def generate(self, rules: Rules[Content], dice: Dice) -> Sheet:
        return creation.build(creation.random_draft(rules.content, dice, rules.chosen(SCORE_DICE)))

    def bestiary(self, rules: Rules[Content]) -> Sequence[tuple[str, Sheet]]:
        return [(entry.name, creation.foe(entry, rules.content)) for entry in rules.content.foes]

    def headline(self, sheet: Sheet) -> str:
        if sheet.scores:
            names = (entry.name for entry in (sheet.species, sheet.character_class) if entry)
            return " ".join([f"Level {sheet.level}", *names])
        return ", ".join([f"HD {sheet.level}", *(f"{w.name} {damage_dice(sheet, w)}" for w in sheet.weapons)])

    def health(self, sheet: Sheet) -> Health:
        if most := sheet.max_hp:
            return Health(sheet.hp, most, f"{sheet.hp}/{most} HP")
        return Health(1, 1, f"{sheet.level}d{sheet.hit_die} HP")

    def keywords(self, sheet: Sheet) -> list[str]:
        named = (sheet.species, sheet.character_class, *(each.entry for each in sheet.weapons))
        return [name for entry in named if entry for name in entry.known_as]

    def describe(self, sheet: Sheet) -> list[Section]:
        who = [
            (label, entry.name)
            for label, entry in (("Species", sheet.species), ("Class", sheet.character_class))
            if entry
        ]
        who.append(("Level" if sheet.scores else "HD", str(sheet.level)))
        if sheet.max_hp:
            who.append(("HP", f"{sheet.hp}/{sheet.max_hp}"))
        if sheet.armour:
            who.append((sheet.armour.name, f"{sheet.armour_left}/{sheet.armour.points}"))
        if sheet.scores:
            who += [("Experience", str(sheet.xp)), ("Times Out of Action", str(sheet.falls))]
        flags = {
            "Dazed": sheet.dazed,
            "Cracked bones": sheet.cracked_bones,
            "Healed by rest today": sheet.healed_today,
        }
        conditions: list[tuple[str, str]] = [
            (each.name, effects.ending(each, sheet)) for each in sheet.effects
        ]
        conditions += [(name, "") for name, held in flags.items() if held] + [
            (i.name, "") for i in sheet.injuries
        ]
        return [
            Section("Character", tuple(who)),
            Section("Attributes", tuple((code, str(figure(sheet, code).value)) for code in sheet.scores)),
            Section("Weapons", tuple((each.name, _weapon(sheet, each)) for each in sheet.weapons)),
            Section(
                "Gear", tuple((each.name, "" if each.count == 1 else f"×{each.count}") for each in sheet.gear)
            ),
            Section("Features", tuple((each.name, feature_state(each)) for each in sheet.features)),
            Section("Conditions", tuple(conditions)),
        ]

    def summary(self, sheet: Sheet) -> dict[str, Any]:
        return {
            "level": sheet.level,
            "hp": sheet.hp if sheet.max_hp else None,
            "max_hp": sheet.max_hp or None,
            "class": sheet.character_class.name if sheet.character_class else "",
            "scores": {code: figure(sheet, code).value for code in sheet.scores},
        }

    def tidy(self, sheet: Sheet) -> Sheet:
        return tidy(sheet)

    def reconcile(self, before: Character | None, after: Character) -> Character:
        """Death on the table marks the character dead, and the GM undoing either undoes both."""
        sheet: Sheet = after.sheets[self.id]
        was_dead = before is not None and self.id in before.sheets and before.sheets[self.id].dead
        if sheet.dead and not was_dead:
            after = replace(after, state="dead")
        elif was_dead and not sheet.dead and after.state == "dead":
            after = replace(after, state="active")
        elif sheet.dead and after.state != "dead":
            sheet = replace(sheet, dead=False, hp=1)
        return after.with_sheet(self.id, tidy(sheet))


def feature_state(feature: Feature) -> str:
    if feature.entry.extra_attack_die:
        return f"d{feature.left}" if feature.left else "spent"
    return f"{feature.left}/{feature.entry.uses}" if feature.entry.uses else ""


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    ammo = "empty" if weapon.empty else f"ammo d{weapon.ammo}" if weapon.ammo else ""
    parts = (ammo, damage_dice(sheet, weapon), weapon.entry.reach, effects.on_a_hit(weapon.entry))
    return ", ".join(filter(None, parts))
