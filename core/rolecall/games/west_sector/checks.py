"""Attribute tests: a d20 and its modifiers, strictly under the attribute."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rolecall.dice.rolling import Result, Roll, roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.figures import Contribution
from rolecall.games.west_sector.sheet import Sheet, figure
from rolecall.structs import replace
from rolecall.text import listed

Edge = Literal["", "advantage", "disadvantage"]
Verdict = Literal["pass", "fail", "critical", "fumble"]  # only a duel has fumbles
_DICE = {"": "d20", "advantage": "2d20kl1", "disadvantage": "2d20kh1"}
# For each face from 1 to 20, how many of the 400 throws of two d20s keep it.
_PAIRS = {"": (20,) * 20, "advantage": range(39, 0, -2), "disadvantage": range(1, 40, 2)}


class Adjustments(Struct, frozen=True, omit_defaults=True):
    """What the GM adds to a test: another attribute, a modifier to the die, or an edge."""

    attribute: str = ""
    modifier: int = 0
    edge: Edge = ""


class Check(Struct, frozen=True, cache_hash=True):
    """A d20 test with its modifiers and edges.

    `critical` is the natural face that doubles damage: 1 when attacking, 20 when defending.
    """

    attribute: str
    score: int
    parts: tuple[Contribution, ...] = ()
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    critical: int = 0
    needs_face: bool = False  # its die serves other tests too, so a bare verdict won't do

    @property
    def edge(self) -> Edge:
        if bool(self.advantages) == bool(self.disadvantages):
            return ""
        return "advantage" if self.advantages else "disadvantage"

    @property
    def modifier(self) -> int:
        return sum([part.amount for part in self.parts]) if self.parts else 0

    def plus(self, label: str, amount: int) -> "Check":
        return replace(self, parts=(*self.parts, Contribution(label, amount))) if amount else self

    def helped(self, *reasons: str) -> "Check":
        return replace(self, advantages=self.advantages + reasons)

    def hindered(self, *reasons: str) -> "Check":
        return replace(self, disadvantages=self.disadvantages + reasons)

    def verdict(self, face: int) -> Verdict:
        if face == self.critical:
            return "critical"
        return "pass" if face + self.modifier < self.score else "fail"

    def odds(self) -> dict[Verdict, float]:
        return dict(_odds(self))

    def sum_words(self, die: str) -> str:
        return die + "".join(f" {part.shown[0]} {part.shown[1:]} ({part.label})" for part in self.parts)

    @property
    def edge_words(self) -> str:
        helps = f"Advantage ({listed(self.advantages)})" if self.advantages else ""
        hinders = f"Disadvantage ({listed(self.disadvantages)})" if self.disadvantages else ""
        return f"{helps} and {hinders} cancel" if helps and hinders else helps or hinders

    @property
    def words(self) -> str:
        """What has to be rolled, such as "d20 under STR 12"."""
        needed = f"{self.sum_words('d20')} under {self.attribute} {self.score}"
        return ". ".join(filter(None, (needed, self.edge_words)))

    @property
    def dice(self) -> str:
        return _DICE[self.edge] if self.advantages or self.disadvantages else "d20"

    def read(self, faces: tuple[int, ...]) -> tuple[Verdict, int]:
        """Returns the verdict, and the face that was kept."""
        face = faces[0] if len(faces) == 1 else min(faces) if self.advantages else max(faces)
        return self.verdict(face), face

    def explained(self, rolled: Roll, words: dict[str, str]) -> Roll:
        """Returns a roll of `dice` with its modifiers and working. `words` has the word for each verdict."""
        verdict, face = self.read(tuple(die.face for die in rolled.dice))
        total = face + self.modifier
        working = self.sum_words(f"d20 {face}") + (f" = {total}" if self.parts else "")
        if verdict in ("critical", "fumble"):
            working += f", a natural {face}: {words[verdict].lower()}"
        else:
            under = "under" if verdict == "pass" else "not under"
            working += f", {under} {self.attribute} {self.score}: {words[verdict].lower()}"
        working = ". ".join(filter(None, (self.edge_words, working)))
        return Roll(rolled.label, rolled.dice, total, working, self.parts)


PLAIN = {"pass": "Success", "fail": "Failure"}


def own_check(sheet: Sheet, attribute: str, terms: Adjustments | None = None, against_hd: int = 0) -> Check:
    """Returns a test with everything that follows from the character, the GM's terms and the opposing HD."""
    terms = terms or Adjustments()
    attribute = terms.attribute or attribute
    if attribute not in sheet.scores:
        raise RuleError("Only characters with attributes make tests.")
    troubles = [each.name for each in sheet.effects if each.entry.disadvantage]
    if sheet.dazed:
        troubles.append("Dazed")
    if sheet.cracked_bones and attribute in ("STR", "DEX", "CON"):
        troubles.append("cracked bones")
    check = Check(attribute, figure(sheet, attribute).value, disadvantages=tuple(troubles))
    check = check.plus(f"HD {against_hd} against level {sheet.level}", max(0, against_hd - sheet.level))
    for each in sheet.effects:
        check = check.plus(each.name, -each.entry.modifier)
        check = check.helped(each.name) if each.entry.advantage else check
    check = check.plus("modifier", terms.modifier)
    if terms.edge:
        return check.helped("the GM's call") if terms.edge == "advantage" else check.hindered("the GM's call")
    return check


def with_foe_modifiers(check: Check, opponent: Sheet) -> Check:
    """Counts the conditions of an opponent who makes no test. Their modifiers work on this one, reversed."""
    for each in opponent.effects:
        check = check.plus(f"foe is {each.name}", each.entry.modifier)
    return check


def opposed_check(
    sheet: Sheet, attribute: str, opponent: Sheet, terms: Adjustments | None = None, as_foe: bool = False
) -> Check:
    """Returns a test against someone, with their HD and their conditions counted.

    With `as_foe`, they make no tests against this character although they have attributes.
    """
    check = own_check(sheet, attribute, terms, opponent.level)
    if as_foe or not opponent.is_character:
        check = with_foe_modifiers(check, opponent)
    return check.helped(*(f"foe is {each.name}" for each in opponent.effects if each.entry.exposed))


def roll_check(check: Check, dice: Dice) -> Result:
    rolled = roll(check.dice, dice, f"{check.attribute} test")
    verdict, _ = check.read(tuple(die.face for die in rolled.dice))
    return Result(rolled.label, (check.explained(rolled, PLAIN),), PLAIN[verdict])


@lru_cache(maxsize=1024)  # since a forecast weighs the same few tests many times over
def _odds(check: Check) -> dict[Verdict, float]:
    chances: dict[Verdict, float] = {"pass": 0.0, "fail": 0.0, "critical": 0.0}
    for face, pairs in enumerate(_PAIRS[check.edge], 1):
        verdict = check.verdict(face)
        chances[verdict] = chances.get(verdict, 0.0) + pairs / 400
    return chances
