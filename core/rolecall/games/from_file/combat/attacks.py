"""One attack on one target: what is rolled, and its odds.

The rules, the choices and the tactics all use it.
"""

from collections import Counter, defaultdict
from itertools import product

from rolecall.dice import totals
from rolecall.gamekit.tactics.race import spread_of
from rolecall.games.from_file.combat.state import OptionValues
from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.rules.calculations import UNARMED, Scope
from rolecall.games.from_file.rules.rolls import MODIFIER, ReadyTest
from rolecall.games.from_file.rules.rulebook import FightRules, Rulebook
from rolecall.games.from_file.sheet import Sheet


class Blow:
    """An attack with a weapon, under the options `chosen` for it."""

    def __init__(
        self,
        book: Rulebook,
        fight: FightRules,
        sheet: Sheet,
        target: Sheet,
        weapon: Thing,
        chosen: OptionValues,
    ) -> None:
        self._book, self._fight, self._rules, self._chosen = book, fight, fight.attack, chosen
        self.scope = scope = Scope(sheet, target, weapon, {})
        for each in fight.attack.options:
            is_automatic = each.when is not None and each.when.number(scope)
            scope.values[each.offer.key] = 1 if is_automatic else each.value(chosen) if chosen else each.usual
        self.is_defended = bool(fight.attack.defence) and (sheet.kind, target.kind) == ("foe", "character")

    @property
    def test(self) -> ReadyTest | None:
        """The attacker's test or, if it `is_defended`, the target's. None means that it always hits."""
        modifier = int(self._chosen.get(MODIFIER, 0))
        if self.is_defended:
            return self._book.ready_test(self.scope.target, self._rules.defence, {MODIFIER: -modifier})
        return self._rules.test.ready(self.scope, "Attack", modifier) if self._rules.test else None

    @property
    def reason(self) -> str:
        """Why the file forbids it, or ""."""
        return next((text for when, text in self._rules.forbidden if when.number(self.scope)), "")

    @property
    def is_blast(self) -> bool:
        return bool(self._rules.blast and self._rules.blast.number(self.scope))

    def note_test(self, test: ReadyTest | None, is_hit: bool, natural: int) -> None:
        """Gives the formulas that follow the names for how its test went."""
        values = self.scope.values
        values["hit"], values["natural"] = int(is_hit), natural
        if test and test.needs_face:
            total = values["roll"] = natural + test.added.value
            values["margin"] = test.margin(total)

    @property
    def damage(self) -> int | str:
        return self._rules.damage.result(self.scope)

    @property
    def is_piercing(self) -> bool:
        return bool(self._rules.piercing and self._rules.piercing.number(self.scope))

    @property
    def chance(self) -> float:
        test = self.test
        return 1.0 if test is None else 1 - test.chance if self.is_defended else test.chance

    def usual_damage(self) -> str:
        """Returns the damage of the least roll that hits, as dice."""
        test = self.test
        self.note_test(test, True, 0)
        if test and test.needs_face:
            hits = (
                e for e in totals.distribution(test.dice) if test.passes(test.verdict(e)) != self.is_defended
            )
            least = min(hits, key=lambda total: abs(test.margin(total)), default=0)
            self.note_test(test, True, least - test.added.value)
        return str(self.damage)

    def odds(self) -> dict[int, float]:
        """Returns the chance of each amount of damage after armour. What is left over is a miss."""
        test, ways = self.test, Counter[tuple[int | str, bool]]()
        for total, chance in totals.distribution(test.dice if test else "0").items():
            if test is None or test.passes(test.verdict(total)) != self.is_defended:
                self.note_test(test, True, total - test.added.value if test else 0)
                ways[self.damage, self.is_piercing] += chance  # type: ignore[assignment]
        found: dict[int, float] = defaultdict(float)
        for (dice, is_piercing), chance in ways.items():
            for amount, share in after_armour(self._fight, self.scope.target, str(dice), is_piercing).items():
                found[amount] += chance * share
        return found


def armour_of(fight: FightRules | None, sheet: Sheet) -> int | str:
    """Returns what someone's armour takes off each blow, which may be dice."""
    return fight.armour.result(Scope(sheet, sheet)) if fight and fight.armour else 0


def after_armour(fight: FightRules | None, target: Sheet, dice: str, is_piercing: bool) -> dict[int, float]:
    """Returns the chance of each amount that some dice of damage deal."""
    found: dict[int, float] = defaultdict(float)
    stopped = spread_of("0" if is_piercing else str(armour_of(fight, target)))
    for (rolled, chance), (less, share) in product(spread_of(dice).items(), stopped.items()):
        found[max(0, rolled - less)] += chance * share
    return found


def weapons_of(book: Rulebook, sheet: Sheet) -> list[Thing]:
    """Returns all that someone can attack with. A foe goes unarmed only for want of anything else."""
    found, unarmed = book.attacks(sheet), book.fight and book.fight.attack.unarmed
    is_covered = (found and sheet.kind == "foe") or any(each.name == UNARMED.name for each in found)
    return found if is_covered or not unarmed else [*found, unarmed]
