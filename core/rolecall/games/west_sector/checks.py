"""Attribute tests: a d20 and its modifiers, strictly under the attribute."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.notation import Pool
from rolecall.dice.rolling import Result, Roll, roll_pool
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.figures import Part
from rolecall.games.west_sector.sheet import Sheet, figure
from rolecall.text import listed

Edge = Literal["", "advantage", "disadvantage"]
Verdict = Literal["pass", "fail", "critical"]


class Adjustments(Struct, frozen=True, omit_defaults=True):
    """What the GM adds to a test: another attribute, a modifier to the die, or an edge."""

    attribute: str = ""
    modifier: int = 0
    edge: Edge = ""


class Check(Struct, frozen=True):
    """`critical` is the natural face that doubles damage: 1 when attacking, 20 when defending."""

    attribute: str
    score: int
    parts: tuple[Part, ...] = ()
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    critical: int = 0

    @property
    def edge(self) -> Edge:
        if bool(self.advantages) == bool(self.disadvantages):
            return ""
        return "advantage" if self.advantages else "disadvantage"

    @property
    def modifier(self) -> int:
        return sum([part.amount for part in self.parts]) if self.parts else 0

    def plus(self, label: str, amount: int) -> "Check":
        return replace(self, parts=(*self.parts, Part(label, amount))) if amount else self

    def helped(self, *reasons: str) -> "Check":
        return replace(self, advantages=self.advantages + reasons)

    def hindered(self, *reasons: str) -> "Check":
        return replace(self, disadvantages=self.disadvantages + reasons)

    def verdict(self, face: int) -> Verdict:
        if face == self.critical:
            return "critical"
        return "pass" if face + self.modifier < self.score else "fail"

    def odds(self) -> dict[Verdict, float]:
        chances: dict[Verdict, float] = {"pass": 0.0, "fail": 0.0, "critical": 0.0}
        for face in range(1, 21):
            pairs = {"": 20, "advantage": 41 - 2 * face, "disadvantage": 2 * face - 1}[self.edge]
            chances[self.verdict(face)] += pairs / 400
        return chances

    def sum_words(self, die: str) -> str:
        return die + "".join(f" {part.shown[0]} {part.shown[1:]} ({part.label})" for part in self.parts)

    @property
    def edge_words(self) -> str:
        helps = f"Advantage ({listed(self.advantages)})" if self.advantages else ""
        hinders = f"Disadvantage ({listed(self.disadvantages)})" if self.disadvantages else ""
        return f"{helps} and {hinders} cancel" if helps and hinders else helps or hinders

    @property
    def words(self) -> str:
        """What has to be rolled."""
        needed = f"{self.sum_words('d20')} under {self.attribute} {self.score}"
        return ". ".join(filter(None, (needed, self.edge_words)))

    def throw(self, dice: Dice) -> Verdict:
        """What `roll` would come to, from the same faces."""
        if not (edge := (self.advantages or self.disadvantages) and self.edge):
            return self.verdict(dice.roll(1, 20, "")[0])
        return self.verdict((min if edge == "advantage" else max)(dice.roll(2, 20, "")))

    def roll(self, dice: Dice, label: str, said: dict[str, str]) -> tuple[Roll, Verdict]:
        """`said` has the word for each verdict."""
        thrown = roll_pool(Pool(2 if self.edge else 1, 20, 1, self.edge == "disadvantage"), dice, label)
        face = next(die.face for die in thrown if die.kept)
        total, verdict = face + self.modifier, self.verdict(face)
        working = self.sum_words(f"d20 {face}") + (f" = {total}" if self.parts else "")
        if verdict == "critical":
            working += f", a natural {face}: {said[verdict].lower()}"
        else:
            under = "under" if verdict == "pass" else "not under"
            working += f", {under} {self.attribute} {self.score}: {said[verdict].lower()}"
        working = ". ".join(filter(None, (self.edge_words, working)))
        return Roll(label, thrown, total, working, self.parts), verdict


PLAIN = {"pass": "Success", "fail": "Failure"}


def own_check(sheet: Sheet, attribute: str, terms: Adjustments | None = None, against_hd: int = 0) -> Check:
    """A test with everything that follows from the character, the GM's terms and the opposing HD."""
    terms = terms or Adjustments()
    attribute = terms.attribute or attribute
    if attribute not in sheet.scores:
        raise RuleError("Only characters with attributes make tests.")
    troubles = sheet.has("Weakened", "Stunned")
    if sheet.dazed:
        troubles.append("Dazed")
    if sheet.cracked_bones and attribute in ("STR", "DEX", "CON"):
        troubles.append("cracked bones")
    check = Check(attribute, figure(sheet, attribute).value, disadvantages=tuple(troubles))
    check = check.plus(f"HD {against_hd} against level {sheet.level}", max(0, against_hd - sheet.level))
    check = check.plus("modifier", terms.modifier)
    if terms.edge:
        return check.helped("the GM's call") if terms.edge == "advantage" else check.hindered("the GM's call")
    return check


def opposed_check(sheet: Sheet, attribute: str, opponent: Sheet, terms: Adjustments | None = None) -> Check:
    check = own_check(sheet, attribute, terms, opponent.level)
    return check.helped(*(f"foe is {name}" for name in opponent.has("Weakened", "Stunned")))


def roll_check(check: Check, dice: Dice) -> Result:
    rolled, verdict = check.roll(dice, f"{check.attribute} test", PLAIN)
    return Result(rolled.label, (rolled,), PLAIN[verdict])
