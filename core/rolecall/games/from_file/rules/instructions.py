"""Reads the lines with which a game file changes a sheet, such as "if HP = 0: gain Scarred"."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rolecall.dice.formulas import MAX_FORMULA, name_key
from rolecall.dice.tree import Call
from rolecall.errors import RuleError
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.rules.calculations import Calculation
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.vocabulary import FAILS, PASSES, TARGET, WEAPON, Vocabulary, unknown
from rolecall.structs import replace
from rolecall.text import fold, one_line

Verb = Literal["=", "+=", "-=", "roll", "table", "gain", "gain any", "lose", "raise", "wear", "say"]
ROLL = "roll"  # the name for the latest roll
_MOST_CHANGES = 20  # in one line

_IF = re.compile(r"(?is)if\b ?([^:]+): ?(.+)")
_FORMS: dict[str, tuple[Verb, str]] = {
    r"say (?P<name>.+)": ("say", "say Lost in the woods"),
    r"roll on (?P<name>.+)": ("table", "roll on Scars"),
    r"look up (?P<amount>.+?) on (?P<name>.+)": ("table", "look up damage on Scars"),
    r"(?P<target>target )?(?P<name>[^=+<>!()]+?) ?(?<![-+])= ?(?P<amount>.+)": ("=", "HP = max HP"),
    r"(?P<target>target )?(?P<name>[^=+<>!()]+?) ?\+= ?(?P<amount>.+)": ("+=", "Gold += d6"),
    r"(?P<target>target )?(?P<name>[^=+<>!()]+?) ?-= ?(?P<amount>.+)": ("-=", ""),
    r"roll (?P<amount>.+)": ("roll", "roll 3d6"),
    r"(?P<target>target )?gains? any (?P<name>.+)": ("gain any", ""),
    r"(?P<target>target )?gains? (?:(?P<amount>[0-9]{0,3}d[0-9]{1,3}|[0-9]{1,3}) )?(?P<name>.+)": (
        "gain",
        "gain Rope",
    ),
    r"(?P<target>target )?loses? (?P<name>.+)": ("lose", "lose Rope"),
    r"raise (?P<name>.+)": ("raise", "raise Stealth"),
    r"wear down (?P<target>target(?:'s)? )?(?P<name>.+)": ("wear", "wear down weapon"),
}


class TestCall(Struct, frozen=True):
    """A part of a requirement that rolls a test, and holds if that `passes` or, if not so, fails."""

    __test__ = False  # for pytest, which would collect it by its name

    name: str
    passes: bool


Requirement = tuple[Calculation | TestCall, ...]  # all must hold, and they are tried in order


class SheetChange(Struct, frozen=True):
    """One change. For a number, `name` is its label, and `of_most` says that a gauge's maximum is meant."""

    verb: Verb
    name: str = ""
    amount: Calculation | None = None
    on_target: bool = False
    of_most: bool = False


class Instruction(Struct, frozen=True):
    only_if: Requirement
    changes: tuple[SheetChange, ...]


class InstructionReader:
    """Reads requirements and instructions. `find_test` raises for a test that the game lacks."""

    def __init__(self, layout: Layout, vocabulary: Vocabulary, find_test: Callable[[str], object]) -> None:
        self._layout, self._vocabulary, self._find_test = layout, vocabulary, find_test
        self.read = lru_cache(maxsize=4096)(self._instruction)

    def requirement(self, text: str, words: Collection[str] = ()) -> Requirement:
        whole = self._vocabulary.calculation(text, words, self._find_test)
        root = whole.formula.root
        found: list[Calculation | TestCall] = []
        for node in root.arguments if isinstance(root, Call) and root.function == "and" else (root,):
            part = whole.part(node)
            tests = [
                e
                for e in part.formula.names
                if e.endswith((PASSES, FAILS)) and e not in self._vocabulary.names
            ]
            if tests and node != Call(tests[0]):
                raise RuleError(
                    f"Join {shortened(whole.formula.spelled[tests[0]])} to the rest with “and” alone."
                )
            found.append(TestCall(tests[0].rpartition(" ")[0], tests[0].endswith(PASSES)) if tests else part)
        return tuple(found)

    def _instruction(self, line: str, words: tuple[str, ...] = ()) -> Instruction:
        """Reads a line. `words` are the further names that it may use."""
        if len(line) > MAX_FORMULA:
            raise RuleError(f"A line of changes can be at most {MAX_FORMULA:,} characters long.")
        words, line = (*words, ROLL), one_line(line)
        only_if: Requirement = ()
        if found := _IF.fullmatch(line):
            only_if, line = self.requirement(found[1], words), found[2]
        if len(parts := re.split(r"; ?", re.sub(r"(?i)(?:^|(?<=;) ?)say .*", "", line))) > _MOST_CHANGES:
            raise RuleError(f"A line can make at most {_MOST_CHANGES} changes.")
        parts += re.findall(r"(?i)(?:^|; ?)(say .*)", line)
        return Instruction(only_if, tuple(self._change(each, words) for each in parts if each))

    def _change(self, text: str, words: tuple[str, ...]) -> SheetChange:
        for pattern, (verb, _) in _FORMS.items():
            if found := re.fullmatch(pattern, text.strip(), re.IGNORECASE):
                parts = found.groupdict()
                if parts.get("target") and TARGET not in words:
                    raise RuleError("Only an attack has a target.")
                amount = self._vocabulary.calculation(parts["amount"], words) if parts.get("amount") else None
                change = SheetChange(verb, parts.get("name") or "", amount, bool(parts.get("target")))
                return self._with_label(change) if verb.endswith("=") else self._checked(change)
        examples = "”, “".join(example for _, example in _FORMS.values() if example)
        raise RuleError(f"{shortened(text)} is not a change. Write it like one of “{examples}”.")

    def _with_label(self, change: SheetChange) -> SheetChange:
        numbers, key = self._layout.numbers["character"], name_key(change.name)
        known = {name_key(label): (label, False) for label in (*numbers, *self._layout.texts)}
        known |= {name_key(f"max {e.label}"): (e.label, True) for e in numbers.values() if e.kind == "gauge"}
        if key not in known:
            raise unknown(
                change.name,
                "number to change",
                (f"max {label}" if most else label for label, most in known.values()),
            )
        if known[key][0] in self._layout.texts and change.verb != "=":
            raise RuleError(f"{known[key][0]} is text, so it can only be set, with =.")
        return replace(change, name=known[key][0], of_most=known[key][1])

    def _checked(self, change: SheetChange) -> SheetChange:
        traits, key = self._layout.traits, name_key(change.name)
        if change.verb == "wear" and key != WEAPON and key not in traits:
            raise unknown(change.name, "figure of gear", (WEAPON, *traits.values()))
        return change


def missing_names(instruction: Instruction, layout: Layout, content: Content) -> Iterator[RuleError]:
    """Yields an error for each table, entry or condition that a line names, and the content lacks."""
    things = (*content.gear, *content.picks)
    for change in instruction.changes:
        known: Iterable[str]
        match change.verb:
            case "table":
                what, known = "table", [each.name for each in content.tables]
            case "lose" if name_key(change.name) == WEAPON:
                continue
            case "gain" | "lose":
                what, known = "entry or condition", [each.name for each in (*things, *content.conditions)]
            case "raise":
                what, known = (
                    "score or pick",
                    [*layout.numbers["character"], *(each.name for each in content.picks)],
                )
            case "gain any":
                what, known = (
                    "list or trait",
                    [*layout.lists, *(trait for each in things for trait in each.traits)],
                )
            case _:
                continue
        if fold(change.name) not in map(fold, known):
            yield unknown(change.name, what, known)
