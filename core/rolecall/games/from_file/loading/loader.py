"""Reads a whole game file, part by part."""

import re

from rolecall.dice.formulas import name_key
from rolecall.games.from_file.loading.fights import read_fight
from rolecall.games.from_file.loading.lists import note_misspelt_traits, read_charts, read_content
from rolecall.games.from_file.loading.problems import Problems
from rolecall.games.from_file.loading.rule_reader import RuleReader
from rolecall.games.from_file.loading.shapes import read_spec
from rolecall.games.from_file.loading.sheet_parts import MAX_FIELDS, SheetReader
from rolecall.games.from_file.loading.spec import ActionSpec, GameSpec, RestSpec, as_list
from rolecall.games.from_file.loading.steps import read_advancement, read_creation
from rolecall.games.from_file.rules.rulebook import GameAction, Rulebook
from rolecall.games.from_file.rules.vocabulary import Vocabulary
from rolecall.text import one_line

GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
MAX_RULES = 60  # tests, actions, steps or checks of morale


def read_rulebook(text: str) -> Rulebook:
    """Returns a game file's rules, or raises BadGameFile with every problem that was found."""
    problems = Problems(text)
    file = read_spec(text, problems)
    _note_bad_names(file, problems)
    _note_too_many_rules(file, problems)
    sheet = SheetReader(file, problems)
    content = read_content(file, sheet.layout, problems)
    if len(sheet.layout.traits) > MAX_FIELDS:
        problems.add(("entries",), f"Entries can have at most {MAX_FIELDS} traits and figures between them.")
    problems.raise_any()  # a label that is wrong would make every formula with it wrong too

    vocabulary = Vocabulary(sheet.layout, content, read_charts(file, problems), file.options)
    sheet.read_formulas(vocabulary)
    book = Rulebook(file, sheet.layout, content, vocabulary)
    _fill_in_rules(RuleReader(book, sheet, problems))
    for calculation, message in vocabulary.loops():
        problems.add(sheet.places.get(calculation, ()), message)
    problems.raise_any()

    note_misspelt_traits(file, sheet.layout, text, problems)
    problems.raise_any()
    return book


def _note_bad_names(file: GameSpec, problems: Problems) -> None:
    if not GAME_ID.fullmatch(file.id):
        problems.add(("id",), "An id has up to 40 small letters, digits and hyphens, such as my-game.")
    if not 0 < len(one_line(file.title)) <= 60:
        problems.add(("title",), "A title has 1 to 60 characters.")


def _note_too_many_rules(file: GameSpec, problems: Problems) -> None:
    for section in ("tests", "rests", "actions", "creation"):
        if len(getattr(file, section)) > MAX_RULES:
            problems.add((section,), f"[{section}] can hold at most {MAX_RULES}.")
    if file.advancement and len(file.advancement.steps) > MAX_RULES:
        problems.add(("advancement", "steps"), f"A level can have at most {MAX_RULES} steps.")
    if file.fight and file.fight.morale and len(as_list(file.fight.morale.checks)) > MAX_RULES:
        problems.add(("fight", "morale", "checks"), f"Morale can have at most {MAX_RULES} checks.")


def _fill_in_rules(reader: RuleReader) -> None:
    book, file = reader.book, reader.book.file
    book.options = {name_key(label): reader.option(label, each) for label, each in file.options.items()}
    book.tests = [reader.test(label, each, "tests", label) for label, each in file.tests.items()]
    for test in book.tests:  # now that an "if" in it can find any test
        reader.add_after(test, file.tests[test.label].after)
    book.rests = {label: _action(reader, "rests", label, each) for label, each in file.rests.items()}
    book.actions = {label: _action(reader, "actions", label, each) for label, each in file.actions.items()}
    book.creation = read_creation(reader)
    book.advancement = read_advancement(reader, file.advancement) if file.advancement else None
    book.fight = read_fight(reader, file.fight) if file.fight else None


def _action(reader: RuleReader, section: str, label: str, spec: ActionSpec) -> GameAction:
    when = reader.on_sheet(spec.when, section, label, "when")
    action = GameAction(label=label, text=spec.text, when=when)
    action.do = reader.instructions(spec.do, (), section, label, "do")
    if isinstance(spec, RestSpec):
        action.restores = ("fight", "day") if spec.new_day else ("fight",)
    return action
