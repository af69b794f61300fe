"""The party's ships between fights."""

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.games.west_sector.party import WestSectorParty
from rolecall.games.west_sector.sheet import Sheet
from rolecall.model import Chip, Goods

NO_CARGO = "A ship's sheet holds no items. List its cargo in its notes."


class PartyWithShips(WestSectorParty):
    """A ship is listed with the party, but neither rests, heals nor carries anything."""

    def conditions(self, sheet: Sheet) -> list[Chip]:
        damaged = sheet.ship is not None and sheet.ship.ship_die < sheet.ship.entry.ship_die
        return ([Chip("Needs repairs", bad=True)] if damaged else []) + super().conditions(sheet)

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        """An award to the whole party passes a ship by."""
        return sheet if sheet.ship else super().award_xp(sheet, amount)

    def rest(self, name: str, sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        _refuse_a_ship(sheet)
        return super().rest(name, sheet, dice)

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        _refuse_a_ship(sheet)
        return super().heal(name, sheet, amount, dice)

    def add(self, sheet: Sheet, goods: Goods) -> tuple[Sheet, Goods | None]:
        if sheet.ship:
            raise RuleError(NO_CARGO)
        return super().add(sheet, goods)

    def takes_a_share(self, sheet: Sheet) -> bool:
        return sheet.ship is None


def _refuse_a_ship(sheet: Sheet) -> None:
    if sheet.ship:
        raise RuleError("A ship takes repairs in dock, from its sheet.")
