"""Reads the steps by which a game file makes a character and gains a level."""

from itertools import takewhile

from rolecall.dice.formulas import name_key
from rolecall.errors import RuleError
from rolecall.games.from_file.loading.rule_reader import RuleReader
from rolecall.games.from_file.loading.spec import AdvancementSpec, StepSpec, as_list
from rolecall.games.from_file.rules.instructions import Instruction, SheetChange
from rolecall.games.from_file.rules.rulebook import Advancement, BuildStep
from rolecall.games.from_file.rules.vocabulary import unknown
from rolecall.text import listed, one_line


def read_creation(reader: RuleReader) -> list[BuildStep]:
    """Whatever the file's steps leave out is still made: dice first, then choices, and the rest last."""
    steps = [_step(reader, each, "creation", at) for at, each in enumerate(reader.book.file.creation)]
    numbers = reader.book.layout.numbers["character"]
    starts = [
        (each.label, each.start)
        for each in (*numbers.values(), *reader.book.layout.texts.values())
        if each.start and not any(each.label in step.rolls for step in steps)
    ]
    rolled = {
        label: _dice_for(reader, label, "creation")
        for label, start in starts
        if label in numbers and start.formula.has_dice and not start.formula.names
    }
    if rolled:
        at = sum(1 for _ in takewhile(lambda step: step.rolls, steps))
        steps.insert(at, BuildStep(title=listed(rolled) if at and len(rolled) < 3 else "Rolls", rolls=rolled))
    one = reader.on_sheet(1)
    for field in reader.book.layout.lists.values() if not reader.book.file.creation else ():
        if field.kind == "choice":
            steps.append(BuildStep(title=field.label, text=field.text, picks_from=field, count=one))
    rest = tuple(
        SheetChange("=", label, start, of_most=label in numbers and numbers[label].kind == "gauge")
        for label, start in starts
        if start.formula.names or label not in numbers
    )
    if rest:
        title = listed(each.name for each in rest) if len(rest) < 3 else "The rest"
        steps.append(BuildStep(title=title, do=(Instruction((), rest),)))
    return steps


def read_advancement(reader: RuleReader, spec: AdvancementSpec) -> Advancement:
    steps = [_step(reader, each, "advancement", "steps", at) for at, each in enumerate(spec.steps)]
    for at in (at for at, each in enumerate(steps) if each.rolls):
        reader.problems.add(
            ("advancement", "steps", at, "roll"), "A level rolls with “do”, as in max HP += d6."
        )
    if bool(spec.experience) != (spec.needs != ""):
        reader.problems.add(
            ("advancement",), "“experience” and “needs” go together: the tally, and how much."
        )
    return Advancement(
        label=one_line(spec.name) or "Level up",
        text=spec.text,
        level=reader.number("score", spec.level, "advancement", "level"),
        experience=reader.number("tally", spec.experience, "advancement", "experience"),
        needs=reader.on_sheet(spec.needs, "advancement", "needs"),
        steps=[
            *steps,
            BuildStep(title=spec.name, do=reader.instructions(spec.do, (), "advancement", "do")),
        ],
    )


def _step(reader: RuleReader, spec: StepSpec, *place: str | int) -> BuildStep:
    problems, lists = reader.problems, reader.book.layout.lists
    if sum(map(bool, (spec.roll, spec.pick, spec.raises))) > 1:
        problems.add(place, "A step has only one of roll, pick and raise. Give each a step of its own.")
    if spec.pick and spec.pick not in lists:
        problems.add((*place, "pick"), str(unknown(spec.pick, "list or choice", lists)))
    if spec.trait and name_key(spec.trait) not in (*reader.book.layout.traits, "damage"):
        problems.add((*place, "trait"), str(unknown(spec.trait, "trait", reader.book.layout.traits.values())))
    ranked = [each for each in lists.values() if each.ranks]
    known = [
        *(each.label for each in reader.book.layout.numbers["character"].values() if each.kind != "tick"),
        *(each.label for each in ranked),
        *(entry.name for each in ranked for entry in each.offered(reader.book.content)),
    ]
    for name in (each for each in as_list(spec.raises) if each not in known):
        problems.add((*place, "raise"), str(unknown(name, "score, or list or entry with ranks,", known)))
    labels = (reader.number("score, gauge or tally", each, *place, "roll") for each in as_list(spec.roll))
    return BuildStep(
        title=one_line(spec.title),
        text=spec.text,
        when=reader.on_sheet(spec.when, *place, "when"),
        rolls={label: _dice_for(reader, label, *place, "roll") for label in labels if label},
        swaps=spec.swaps,
        picks_from=lists.get(spec.pick),
        trait=name_key(spec.trait),
        raises=as_list(spec.raises),
        count=reader.on_sheet(spec.count, *place, "count"),
        different=spec.different,
        do=reader.instructions(spec.do, (), *place, "do"),
    )


def _dice_for(reader: RuleReader, label: str, *place: str | int) -> str:
    start = reader.book.layout.numbers["character"][label].start
    if start is None and reader.problems.found:  # one of those is most likely its start
        return "0"
    with reader.problems.at(*place):
        if start is None or start.formula.names:
            raise RuleError(
                f"{label} has no start of plain dice to roll. Leave it out, and it is worked out last."
            )
        return str(start.formula.result(()))
    return "0"
