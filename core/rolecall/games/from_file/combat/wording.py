"""A fight by a game file's rules, in words. A roll is `about` its test, or else the words for what it is."""

from rolecall.fight.facts import Fact
from rolecall.fight.throws import RollRequest, Throw
from rolecall.fight.wording import GM_ONLY, Line, heading, name, names
from rolecall.figures import Contribution
from rolecall.gamekit.conditions import condition_chip
from rolecall.gamekit.facts import GameWording
from rolecall.games.from_file.combat import facts
from rolecall.games.from_file.combat.state import Fighter, Scene, State, Status
from rolecall.games.from_file.rules.calculations import UNARMED
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.rolls import FAIL, PASS, ReadyTest
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Sheet
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import fold, one_line, printable

_VERDICTS = {
    "attack": {PASS: "Hit", FAIL: "Miss"},
    "defence": {PASS: "Avoided", FAIL: "Hit"},
    "test": {PASS: "Success", FAIL: "Failure"},
}


def verdict_words_of(test: ReadyTest, roll_name: str = "test") -> dict[str, str]:
    """Returns the word for each verdict of a test, the best first."""
    return {band: band for _, band in reversed(test.bands)} or _VERDICTS.get(roll_name, _VERDICTS["test"])


def state_chips(layout: Layout, sheet: Sheet) -> list[Chip]:
    return [Chip(each.label, each.text, bool(each.means)) for each in layout.states(sheet)]


def condition_chips(layout: Layout, sheet: Sheet) -> list[Chip]:
    """Returns a chip for each condition, given or not, and for each row that is still to be applied."""
    felling = {fold(each.label) for each in layout.conditions.values() if each.means}
    given = [
        replace(chip, bad=chip.bad or fold(e.name) in felling)
        for e in sheet.conditions
        for chip in [condition_chip(e)]
    ]
    return [
        *state_chips(layout, sheet),
        *given,
        *(Chip(each.name, f"From {each.table}. It is applied after the fight.") for each in sheet.owed),
    ]


class FileWording(GameWording[Sheet, Status, Scene]):
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def scene(self, scene: Scene) -> str:
        return f"By the rules of {one_line(self._book.file.title)}"

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        found, blow = condition_chips(self._book.layout, combatant.sheet), combatant.status.blow
        waits = "The highest blow so far. It lands once that side has acted."
        return found if blow is None else [Chip(f"Takes {blow}", waits, bad=True), *found]

    def beside_health(self, combatant: Fighter) -> str:
        sheet, gauge = combatant.sheet, self._book.spills_into
        return f"{gauge} {self._book.layout.value(sheet, gauge)}" if gauge else ""

    def roll_label(self, request: RollRequest) -> str:
        about = (
            request.about.title
            if isinstance(request.about, ReadyTest)
            else str(request.about or request.key.name)
        )
        return f"{name(request.key.who)}, {about}" if request.key.who else about[:1].upper() + about[1:]

    def roll_hint(self, request: RollRequest) -> str:
        return f"{request.dice}, {request.about.goal_words}" if isinstance(request.about, ReadyTest) else ""

    def verdicts(self, request: RollRequest) -> dict[str, str]:
        return (
            verdict_words_of(request.about, request.key.name) if isinstance(request.about, ReadyTest) else {}
        )

    def roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        label, test = self.roll_label(request), request.about
        if not request.sizes:
            return None
        rolled = replace(request.as_roll(throw), label=label)
        if isinstance(test, ReadyTest):
            rolled = rolled if throw.faces else replace(rolled, dice=())
            parts = (Contribution("dice", rolled.total - test.added.value), *test.added.parts)
            rolled = replace(rolled, working=f"{test.dice}, {test.goal_words}", parts=parts)
        elif len(rolled.dice) == 1 and rolled.total == rolled.dice[0].face:
            rolled = replace(rolled, working="")
        return Line("", public=label, rolls=(rolled,))

    def ruling(self, result: str, target: int, about: object) -> tuple[str, dict[str, str]]:
        if isinstance(about, ReadyTest):
            return f"{name(target)}, {about.title}", verdict_words_of(about, result)
        return (
            "Healing" if result == "healing" else f"Damage after {about} of armour" if about else "Damage",
            {},
        )

    def line(self, state: State, fact: Fact) -> Line:
        return _action_line(fact) or _change_line(fact) or super().line(state, fact)


def _action_line(fact: Fact) -> Line | None:
    match fact:
        case facts.Attacked(who, targets, weapon):
            using = " unarmed" if weapon == UNARMED.name else f" with {weapon}"
            return heading(f"{name(who)} attacks {names(targets)}", using)
        case facts.Acted(who, doing):
            return heading(f"{name(who)} {doing}")
        case facts.Missed(_, target):
            return Line(f"A miss on {name(target)}.", brief="A miss.")
        case facts.TestDecided(who, verdict, title):
            result = _VERDICTS["test"].get(verdict, verdict).lower()
            return Line(f"{name(who)}, {title}: {result}.", brief=f"{title}: {result}.")
        case facts.BlowWaits(who, highest):
            return Line(
                f"The highest blow on {name(who)} so far is {highest}. It lands once the side has acted."
            )
        case facts.Wounded(who, 0):
            return Line(f"{name(who)} is unhurt.", brief="Unhurt.")
        case facts.Wounded(who, damage, gauge, before, after):
            taken, change = f"{name(who)} takes {damage}", f"{gauge} {before} → {after}"
            return Line(f"{taken}: {change}.", "harm", f"{taken}.", brief=f"{damage} damage: {change}.")
        case facts.Healed(who, gauge, before, after):
            change = f"{gauge} {before} → {after}."
            return Line(f"{name(who)} heals {after - before}: {change}", "good", GM_ONLY, brief=change)
        case facts.Fell(who, condition):
            return Line(f"{name(who)} is out of the fight: {condition}.", "down", brief=f"Out: {condition}.")
        case facts.SideFirst(side):
            return Line(f"First to act: {side}.", public=GM_ONLY)
        case facts.LostNerve(group):
            return Line(f"{names(group)} {'flees' if len(group) == 1 else 'flee'}.", "down")
    return None


def _change_line(fact: Fact) -> Line | None:
    """A change to a sheet is for the GM, since it may be a foe's."""
    match fact:
        case facts.Adjusted(who, label, before, after):
            words = f"{label} {before} → {after}." if before else f"{label}: {after}."
        case facts.Gained(who, thing):
            words = f"gains {thing}."
        case facts.Lost(who, thing):
            words = f"loses {thing}."
        case facts.WoreDown(who, thing, left):
            words = f"{thing} is down to quality {left}." if left else f"{thing} breaks."
        case facts.RowFound(who, table, result, text):
            words = " ".join(
                f"{each.rstrip('.')}." for each in (": ".join(filter(None, (table, result))), text) if each
            )
        case facts.Remarked(who, text):
            words = f"{text.rstrip('.')}."
        case _:
            return None
    words = printable(words)
    return Line(f"{name(who)}: {words}", public=GM_ONLY, brief=words[:1].upper() + words[1:])
