"""The party rules for Encounter Critical: XP, Gold Credits, rest, healing, tests and gear."""

from collections.abc import Sequence

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.gamekit.conditions import condition_chip
from rolecall.gamekit.party import Offer, PartyRules, Possession, packed, unpacked
from rolecall.games.encounter_critical import checks, creation, downtime
from rolecall.games.encounter_critical.content import CRITICALS, SAVE, Content, Item
from rolecall.games.encounter_critical.figures import hp, skills
from rolecall.games.encounter_critical.sheet import Gear, Sheet
from rolecall.model import Chip, Goods
from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import unused_name


class EncounterCriticalParty(PartyRules[Sheet]):
    has_experience = True
    currency = "Gold Credits"
    rest_description = f"A night heals {downtime.REST} hit points, a stand-in."
    heal_description = "So many hit points come back."

    def conditions(self, sheet: Sheet) -> list[Chip]:
        down = [] if hp(sheet) else [Chip("Down", bad=True)]
        return down + [condition_chip(each, "%") for each in sheet.conditions]

    def can_level(self, sheet: Sheet) -> bool:
        return any(not downtime.level_forbidden(sheet, career) for career in sheet.classes)

    def tests(self, sheets: Sequence[Sheet]) -> list[str]:
        return [SAVE, *sorted({name for sheet in sheets for name in skills(sheet)} - {SAVE})]

    def test(self, sheet: Sheet, name: str, rules: AnyRules, dice: Dice) -> tuple[bool, Result]:
        criticals = rules.chosen(CRITICALS)
        check = checks.roll_check(sheet, checks.TriedSkill(name), criticals, dice)
        return check.made, Result(name, (check.roll,), checks.verdict_words(check, criticals))

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        return downtime.award_xp(sheet, amount)[0]

    def purse(self, sheet: Sheet) -> int:
        return sheet.credits

    def with_purse(self, sheet: Sheet, money: int) -> Sheet:
        return replace(sheet, credits=money)

    def take_rest(
        self, kind: str, name: str, sheet: Sheet, rules: AnyRules, dice: Dice
    ) -> tuple[Sheet, Result]:
        return downtime.rest(sheet, dice)

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        return downtime.heal(sheet, amount, dice)

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [
            Possession(g.entry.kind, place, g.name, g.count)
            for place, g in enumerate(sheet.gear)
            if g.count > 0
        ]

    def remove(self, sheet: Sheet, holding: Possession, count: int) -> tuple[Sheet, Goods]:
        gear = sheet.gear[holding.place]
        return creation.take_away(sheet, holding.place, count), _goods(gear.entry, count, gear.note)

    def add(self, sheet: Sheet, goods: Goods) -> tuple[Sheet, None]:
        """Adds the gear to any of its kind. Armour is changed just as in the shop."""
        gear = unpacked(goods, Gear)
        # Items stack by name, so another thing of the same name needs a name of its own.
        name = unused_name(gear.name, (each.name for each in sheet.gear if each.entry != gear.entry))
        sheet = creation.give(sheet, replace(gear.entry, name=name), goods.count)
        gear_with_note = (
            replace(each, note=each.note or gear.note) if each.name == name else each for each in sheet.gear
        )
        return replace(sheet, gear=tuple(gear_with_note)), None

    def new_goods(self, entry: Entry, count: int) -> Goods:
        return _goods(entry if isinstance(entry, Item) else Item(name=entry.name, text=entry.text), count)

    def shop(self, content: Content) -> list[Offer]:
        return [Offer(item, item.price, item.stand_in) for item in content.items]


def _goods(item: Item, count: int, note: str = "") -> Goods:
    return packed("encounter-critical", item.kind, item.name, Gear(item, note=note), count)
