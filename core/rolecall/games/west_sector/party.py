"""A West Sector party between fights."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.party import Offer, PartyRules, Possession, packed, unpacked
from rolecall.games.west_sector import checks, levels
from rolecall.games.west_sector.combat import harm
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.content import ATTRIBUTES, ArmourEntry, Content, GearEntry, WeaponEntry
from rolecall.games.west_sector.description import ending
from rolecall.games.west_sector.sheet import Gear, Sheet, Weapon, loaded_weapon
from rolecall.games.west_sector.sheet_edits import with_new_weapon
from rolecall.merge.fields import with_new_id
from rolecall.model import Chip, Goods
from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import fold

_RECOVERY = " Anyone Out of Action first rolls on that table, and may die."
_GAME = "west-sector"
NO_CARGO = "A ship's sheet holds no items. List its cargo in its notes."


class _Suit(Struct, frozen=True):
    """Armour that nobody is wearing, with the points that it has lost. It is stored in the party's stash."""

    entry: ArmourEntry
    spent: int = 0


class WestSectorParty(PartyRules[Sheet]):
    """A ship is listed with the party, but neither rests, heals, earns nor carries anything."""

    has_experience = True
    rest_description = "An hour restores armour and, once a day, heals one roll of the Hit Die." + _RECOVERY
    heal_description = "So many hit points come back." + _RECOVERY

    def conditions(self, sheet: Sheet) -> list[Chip]:
        marks = {
            "Needs repairs": sheet.ship and sheet.ship.ship_die < sheet.ship.entry.ship_die,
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
        return chips

    def takes_a_share(self, sheet: Sheet) -> bool:
        return sheet.ship is None

    def can_level(self, sheet: Sheet) -> bool:
        return sheet.is_character and not levels.level_forbidden(sheet)

    def tests(self, sheets: Sequence[Sheet]) -> list[str]:
        return list(ATTRIBUTES)

    def test(self, sheet: Sheet, name: str, rules: AnyRules, dice: Dice) -> tuple[bool, Result]:
        result = checks.roll_check(checks.own_check(sheet, name), dice)
        return result.verdict == checks.PLAIN["pass"], result

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        if sheet.ship:
            return sheet
        if not sheet.is_character:
            raise RuleError("Only characters with attributes gain experience.")
        return replace(sheet, xp=max(0, sheet.xp + amount))

    def take_rest(
        self, kind: str, name: str, sheet: Sheet, rules: AnyRules, dice: Dice
    ) -> tuple[Sheet, Result]:
        _refuse_a_ship(sheet)
        return WestSectorCombat().outside_fight("Rest", name, sheet, dice, harm.rest)

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        _refuse_a_ship(sheet)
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

    def remove(self, sheet: Sheet, holding: Possession, count: int) -> tuple[Sheet, Goods]:
        if holding.kind == "armour" and sheet.armour:
            return replace(sheet, armour=None, armour_spent=0), _suit(sheet.armour, sheet.armour_spent)
        if holding.kind == "weapon":
            kept = list(sheet.weapons)
            weapon = kept.pop(holding.place)
            goods = packed(_GAME, "weapon", weapon.name, Weapon(weapon.entry, weapon.ammo))
            return replace(sheet, weapons=tuple(kept)), goods
        entry = sheet.gear[holding.place].entry
        return _recounted(sheet, holding.place, -count), self.new_goods(entry, count)

    def add(self, sheet: Sheet, goods: Goods) -> tuple[Sheet, Goods | None]:
        """Adds the goods. A sheet holds one suit of armour, so a new one displaces the old."""
        if sheet.ship:
            raise RuleError(NO_CARGO)
        if goods.kind == "armour":
            if goods.count > 1:
                raise RuleError("Nobody wears more than one suit of armour.")
            suit = unpacked(goods, _Suit)
            old = _suit(sheet.armour, sheet.armour_spent) if sheet.armour else None
            return replace(sheet, armour=suit.entry, armour_spent=suit.spent), old
        if goods.kind == "weapon":
            weapon = unpacked(goods, Weapon)
            for _ in range(goods.count):
                sheet = with_new_weapon(sheet, weapon.entry)
                added = with_new_id(replace(sheet.weapons[-1], ammo=weapon.ammo))
                sheet = replace(sheet, weapons=(*sheet.weapons[:-1], added))
            return sheet, None
        if not sheet.is_character:
            raise RuleError("Only characters with attributes carry gear.")
        entry = unpacked(goods, GearEntry)
        if entry in (entries := [each.entry for each in sheet.gear]):
            return _recounted(sheet, entries.index(entry), goods.count), None
        line = Gear(entry, goods.count)
        if any(each.id == line.id for each in sheet.gear):
            line = with_new_id(line)
        return replace(sheet, gear=(*sheet.gear, line)), None

    def new_goods(self, entry: Entry, count: int) -> Goods:
        if isinstance(entry, WeaponEntry):
            return packed(_GAME, "weapon", entry.name, loaded_weapon(entry), count)
        if isinstance(entry, ArmourEntry):
            return replace(_suit(entry, 0), count=count)
        gear = entry if isinstance(entry, GearEntry) else GearEntry(name=entry.name, text=entry.text)
        return packed(_GAME, "gear", entry.name, gear, count)

    def shop(self, content: Content) -> list[Offer]:
        """Returns every weapon, suit and piece of gear. A price that names none of them is for plain gear."""
        prices, offers = {fold(each.name): each for each in content.prices}, []
        for entry in content.equipment:
            price = prices.pop(fold(entry.name), None)
            offers.append(Offer(entry, price.price, price.stand_in) if price else Offer(entry, None))
        return offers + [
            Offer(GearEntry(name=each.name, text=each.text), each.price, each.stand_in)
            for each in prices.values()
        ]


def _suit(entry: ArmourEntry, spent: int) -> Goods:
    return packed(_GAME, "armour", entry.name, _Suit(entry, spent))


def _recounted(sheet: Sheet, place: int, change: int) -> Sheet:
    gear = replace(sheet.gear[place], count=sheet.gear[place].count + change)
    return replace(
        sheet, gear=(*sheet.gear[:place], *([gear] if gear.count else []), *sheet.gear[place + 1 :])
    )


def _refuse_a_ship(sheet: Sheet) -> None:
    if sheet.ship:
        raise RuleError("A ship takes repairs in dock, from its sheet.")
