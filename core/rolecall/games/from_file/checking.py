"""Loads a game file, and checks all that it says: its rules, its lists and its worked examples."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from rolecall.dice.formulas import name_key
from rolecall.dice.sources import RandomDice
from rolecall.dice.tree import Node
from rolecall.errors import RuleError
from rolecall.fight.state import Combatant, FightState
from rolecall.forecast.job import Job
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.combat.attacks import weapons_of
from rolecall.games.from_file.combat.state import Attack, Context, OptionValues, Scene, State, Status
from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.exact import RUNS_AT_ONCE, Solver
from rolecall.games.from_file.game import FileGame
from rolecall.games.from_file.loading.loader import read_rulebook
from rolecall.games.from_file.loading.problems import BadGameFile, KeyPath, Problems
from rolecall.games.from_file.loading.spec import ExampleSpec
from rolecall.games.from_file.pack_schema import entry_faults
from rolecall.games.from_file.rules.calculations import Scope
from rolecall.games.from_file.rules.instructions import ROLL
from rolecall.games.from_file.rules.rolls import MODIFIER
from rolecall.games.from_file.rules.vocabulary import TARGET, unknown
from rolecall.games.from_file.sheet import Sheet
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.packs.validation import entry_problems
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold

_MOST_RUNS = 250_000  # of the rules, over all of a file's examples
_MOST_EXAMPLES = 100
_SECTIONS = {"foes": "bestiary", "tables": "tables", "abilities": "abilities"}
_LABELLED = ("scores", "gauges", "figures", "tallies", "ticks", "texts")
_TRIAL_CHARACTERS = 5
_Ending = tuple[Scope, float]


@lru_cache(maxsize=16)
def checked_game(text: str) -> FileGame:
    """Returns the game in a text, or raises BadGameFile. It leaves the examples to an ExampleCheck."""
    game, problems = FileGame(read_rulebook(text)), Problems(text)
    content = game.shipped

    def place(table: str, entry: Entry) -> KeyPath:
        return (
            ("entries", entry.listed_in, entry.name)
            if isinstance(entry, Thing)
            else (_SECTIONS.get(table, table), entry.name)
        )

    for table in game.schema.tables:
        seen = set()
        for entry in getattr(content, table) if table != "random_tables" else ():
            for each in (each for each in entry_problems(game.schema, table, entry) if each.fatal):
                problems.add(place(table, entry), f"{entry.name}, {each.field}: {each.message}")
            if fold(entry.name) in seen:
                problems.add(place(table, entry), f"Another entry is called {entry.name}.")
            seen.add(fold(entry.name))
    problems.raise_any()
    for table, entry, _, message, words in entry_faults(game, content, content):
        problems.add(place(table, entry), message, words)
    problems.raise_any()
    _try_out(game, problems)
    problems.raise_any()
    return game


def _try_out(game: FileGame, problems: Problems) -> None:
    """Makes a few characters and works out their rolls, to find what only shows once names have values."""
    rules, dice, book = Rules(game.shipped), RandomDice(0), game.book
    for _ in range(_TRIAL_CHARACTERS):
        sheet = game.tidy(Sheet())
        with problems.at("creation"):
            sheet = game.generate(rules, dice)
        for test, subject in book.tests_of(sheet):
            with problems.at("tests", test.label):
                book.ready_test(sheet, test.title_for(subject))
        for weapon in weapons_of(book, sheet)[:3] if book.fight else ():
            with problems.at("fight", "attack"):
                blow = game.combat(rules).blow(sheet, Sheet(kind="foe"), weapon, {})
                _ = blow.usual_damage(), blow.reason, blow.is_blast, blow.is_piercing
        problems.raise_any()


class ExampleCheck(Job):
    """Works out a game's examples exactly. When it is done, `problems` has each that came out otherwise."""

    def __init__(self, game: FileGame, text: str) -> None:
        self._game, self._book, self._problems = game, game.book, Problems(text)
        self._rules, self._solver = Rules(game.shipped), Solver(_MOST_RUNS)
        self._combat, self._parser = game.combat(self._rules), game.parser(self._rules.content)
        self.problems = self._problems.found

    def _work(self) -> Iterator[None]:
        examples = self._book.file.examples
        with suppress(BadGameFile):  # which says only that there are too many problems to go on
            if len(examples) > _MOST_EXAMPLES:
                self._problems.add(
                    ("examples", _MOST_EXAMPLES), f"A file can have at most {_MOST_EXAMPLES} examples."
                )
            for at, example in enumerate(examples[:_MOST_EXAMPLES]):
                with self._problems.at("examples", at):
                    self._compare(example, at, (yield from self._endings(example)))

    def _endings(self, example: ExampleSpec) -> Generator[None, None, list[_Ending]]:
        parser, combat, tried = self._parser, self._combat, name_key(example.tried)
        sheet, target = parser.sure_sheet(example.sheet), parser.sure_sheet(example.against)
        options = {name_key(label): value for label, value in example.options.items()}
        for label in example.options:
            if name_key(label) not in (*self._book.options, MODIFIER):
                raise unknown(label, "option", self._book.file.options)
        if tried not in ("attack", "fight"):
            outcomes = yield from self._solver.outcomes(
                self._combat.alone("", sheet), self._rule(example.tried, options)
            )
            return [
                (Scope(end.combatants[1].sheet, target, values=values), chance)
                for end, values, chance in outcomes
            ]
        if not combat.fight:
            raise RuleError("This game has no [fight] to try.")
        own = range(1, example.copies + 1)
        everyone = {who: Combatant(id=who, name="", side="own", sheet=sheet, status=Status()) for who in own}
        foe = Combatant(id=len(own) + 1, name="", side="foe", sheet=target, status=Status())
        start: State = FightState(Scene(), everyone | {foe.id: foe}, (*own, foe.id))
        if tried == "fight":
            ends = yield from self._solver.endings(self._game.tactics(self._rules), start)
        else:
            weapon = next((each.name for each in weapons_of(self._book, sheet)), "")

            def attack(context: Context) -> None:
                for who in own:
                    combat.act(context, Attack(who, foe.id, weapon, options=options))

            struck = yield from self._solver.outcomes(replace(start, round=1), attack)
            ends = [(end, chance) for end, _, chance in struck]
        return [
            (
                Scope(
                    end.combatants[1].sheet,
                    end.combatants[foe.id].sheet,
                    values={"wins": int(combat.sides_left(end) == {"own"})},
                ),
                chance,
            )
            for end, chance in ends
        ]

    def _rule(self, tried: str, options: OptionValues) -> Callable[[Context], dict[str, Node]]:
        """Returns what tries a test, an action, a table or a number's start on one sheet."""
        book, key = self._book, name_key(tried)
        actions = {name_key(label): each for label, each in (book.rests | book.actions).items()}
        starts = {
            name_key(f"starting {e.label}"): e for e in book.layout.numbers["character"].values() if e.start
        }

        def rule(context: Context) -> dict[str, Node]:
            changer = self._combat.changer(context, 1)
            if key in actions:
                self._combat.take(context, 1, actions[key])
            elif (field := starts.get(key)) and field.start:
                context.set_sheet(1, field.with_most(changer.sheet, changer.rolled(field.start, tried)))
            elif key:
                test = book.ready_test(changer.sheet, tried, options)
                total = context.roll("test", test.dice, 1)
                verdict = test.verdict(total)
                self._combat.after_test(
                    context, 1, tried, options, test.passes(verdict), total - test.added.value
                )
                return {ROLL: total, "passes": int(test.passes(verdict)), name_key(verdict): 1}
            return {}

        return rule

    def _compare(self, example: ExampleSpec, at: int, endings: Sequence[_Ending]) -> None:
        bands = (name_key(name) for test in self._book.tests for _, name in test.bands)
        words = (TARGET, ROLL, "passes", "wins", *bands)
        if not (example.chance or example.average):
            raise RuleError('An example needs a chance or an average, such as chance = { passes = "35%" }.')
        for section, wanted in (("chance", example.chance), ("average", example.average)):
            for text, stated in wanted.items():
                with self._problems.at("examples", at, section, text):
                    formula = self._book.vocabulary.calculation(text, words)
                    values = ((formula.number(scope), chance) for scope, chance in endings)
                    found = sum(
                        chance * (bool(value) if section == "chance" else value) for value, chance in values
                    )
                    expected, within = _stated_number(str(stated))
                    if abs(found - expected) > within:
                        raise RuleError(
                            f"{example.name}: the {section} of {text} is {found:.6g}, and not {stated}."
                        )


def _stated_number(text: str) -> tuple[float, float]:
    """Returns the value of a fraction, a percentage or a decimal, and how far a result may be from it.

    A result must be right to the last digit that is given.
    """
    if not (
        found := re.fullmatch(
            r"(-?[0-9]{1,12})(?:/([1-9][0-9]{0,11})|(?:\.([0-9]{1,12}))?(%)?)", text.replace(" ", "")
        )
    ):
        raise RuleError(f"{shortened(text)} should be a number, such as 1/8, 35% or 0.125.")
    if found[2]:
        return int(found[1]) / int(found[2]), 1e-8
    scale, digits = 100 if found[4] else 1, len(found[3] or "")
    return float(found[0].rstrip("%")) / scale, 1e-8 + (
        0.5 * 10**-digits / scale if digits or found[4] else 0
    )


@lru_cache(maxsize=16)
def fully_checked(text: str) -> FileGame:
    """Returns the game in a text, once its examples have come out right too. Raises BadGameFile."""
    check = ExampleCheck(game := checked_game(text), text)
    for _ in zip(check.steps, watched(range(_MOST_RUNS // RUNS_AT_ONCE)), strict=False):
        pass
    check.finish()
    if check.problems:
        raise BadGameFile(check.problems)
    problems = Problems(text)
    for old, new in game.book.renames.reused.items():
        section = next((each for each in _LABELLED if new in getattr(game.book.file, each)), "foe")
        problems.add((section, new), f"{new} was {old}, which is still a label. Give one of them another.")
    problems.raise_any()
    return game
