"""The party's rules in a game that is a file: money, experience, rests, healing, tests and gear."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.gamekit.party import Offer, PartyRules, Possession, packed, unpacked
from rolecall.games.from_file.content import Content, GearEntry
from rolecall.games.from_file.rules.belongings import with_gear, without_gear
from rolecall.games.from_file.sheet import Carried, Sheet
from rolecall.model import Chip, Goods
from rolecall.packs.entries import Entry
from rolecall.packs.rules import AnyRules, Rules
from rolecall.structs import replace

if TYPE_CHECKING:
    from rolecall.games.from_file.game import FileGame


class FileParty(PartyRules[Sheet]):
    def __init__(self, game: "FileGame") -> None:
        self._game, self._book, self._layout = game, game.book, game.book.layout
        self._experience = game.book.advancement.experience if game.book.advancement else ""
        self.has_experience, self.currency = bool(self._experience), self._layout.money
        self.has_money = bool(self.currency)
        self.rests = {label: each.text for label, each in game.book.rests.items()}
        self.rest_description = next((f"{label}. {text}".strip() for label, text in self.rests.items()), "")
        self.heal_description = f"So much {self._layout.health} comes back." if self._layout.health else ""

    def unit_of(self, tally: str) -> str:
        return "XP" if tally == self._experience else tally if tally == self.currency else ""

    def conditions(self, sheet: Sheet) -> list[Chip]:
        from rolecall.games.from_file.combat.wording import condition_chips

        return condition_chips(self._layout, sheet)

    def take_rest(
        self, kind: str, name: str, sheet: Sheet, rules: AnyRules, dice: Dice
    ) -> tuple[Sheet, Result]:
        if (rest := self._book.rests.get(kind) or next(iter(self._book.rests.values()), None)) is None:
            return super().take_rest(kind, name, sheet, rules, dice)
        if reason := f"{name} is dead." if self._layout.is_dead(sheet) else rest.reason(name, sheet):
            raise RuleError(reason)
        combat = self._game.combat(rules)
        return self._run(combat, rest.label, name, sheet, dice, partial(combat.take, action=rest))

    def heal(self, name: str, sheet: Sheet, amount: str, dice: Dice) -> tuple[Sheet, Result]:
        combat = self._game.combat(Rules(self._game.shipped))
        return self._run(
            combat, "Healing", name, sheet, dice, lambda context, who: combat.heal(context, who, amount)
        )

    def _run(
        self,
        combat: AnyGameCombat,
        title: str,
        name: str,
        sheet: Sheet,
        dice: Dice,
        rule: Callable[[Any, int], object],
    ) -> tuple[Sheet, Result]:
        changed, result = combat.outside_fight(title, name, sheet, dice, rule)
        return changed, replace(result, verdict=result.verdict.replace(f"{name}: ", "") or "Nothing changes.")

    def tests(self, sheets: Sequence[Sheet]) -> list[str]:
        found = (test.title_for(subject) for each in sheets for test, subject in self._book.tests_of(each))
        return list(dict.fromkeys(found))

    def test(self, sheet: Sheet, name: str, rules: AnyRules, dice: Dice) -> tuple[bool, Result]:
        from rolecall.games.from_file.combat.wording import verdict_words_of

        test = self._book.ready_test(sheet, name or "")
        rolled = roll(test.dice, dice, test.title)
        verdict = test.verdict(rolled.total)
        rolled = replace(rolled, working=f"{rolled.working}, {test.goal_words}")
        return test.passes(verdict), Result(test.title, (rolled,), verdict_words_of(test)[verdict])

    def can_level(self, sheet: Sheet) -> bool:
        return self.has_experience and self._game.levels.next_level(sheet, Rules(self._game.shipped)).is_due

    def award_xp(self, sheet: Sheet, amount: int) -> Sheet:
        if not self._experience or sheet.kind == "foe":
            return super().award_xp(sheet, amount)
        field = self._layout.numbers[sheet.kind][self._experience]
        return field.with_most(sheet, field.within_limits(field.most(sheet) + amount))

    def purse(self, sheet: Sheet) -> int:
        return self._layout.value(sheet, self.currency)

    def with_purse(self, sheet: Sheet, money: int) -> Sheet:
        return self._layout.numbers[sheet.kind][self.currency].with_most(sheet, money)

    def possessions(self, sheet: Sheet) -> list[Possession]:
        return [
            Possession("gear", at, each.name, each.count)
            for at, each in enumerate(sheet.gear)
            if each.count > 0
        ]

    def remove(self, sheet: Sheet, holding: Possession, count: int) -> tuple[Sheet, Goods]:
        line = sheet.gear[holding.place]
        return without_gear(sheet, line, count), self._goods(
            Carried(line.entry, wear=line.wear, note=line.note), count
        )

    def add(self, sheet: Sheet, goods: Goods) -> tuple[Sheet, None]:
        if not self._layout.gear_list:
            raise RuleError("This game has no list of gear.")
        return with_gear(sheet, replace(unpacked(goods, Carried), count=goods.count)), None

    def new_goods(self, entry: Entry, count: int) -> Goods:
        if (field := self._layout.gear_list) is None:
            raise RuleError(f"{self._game.title} has no list of gear.")
        if not isinstance(entry, GearEntry):
            entry = field.own_entry(entry.name, entry.text)
        return self._goods(Carried(cast(GearEntry, entry)), count)

    def shop(self, content: Content) -> list[Offer]:
        return [Offer(each, each.price or None, each.stand_in) for each in content.gear]

    def _goods(self, line: Carried, count: int) -> Goods:
        return packed(self._game.id, "gear", line.name, line, count)
