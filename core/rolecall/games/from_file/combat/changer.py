"""Carries out a game file's instructions on a sheet, in a fight or outside one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rolecall.dice.formulas import name_key
from rolecall.dice.notation import MAX_SIDES, parse
from rolecall.dice.tree import COMPARISONS, Call, Node, written
from rolecall.errors import RuleError
from rolecall.gamekit.facts import ConditionEnded
from rolecall.gamekit.sheet_conditions import add_condition
from rolecall.games.from_file.combat import facts
from rolecall.games.from_file.combat.state import Context
from rolecall.games.from_file.content import Content, GearEntry, PickEntry, Thing
from rolecall.games.from_file.rules.belongings import can_wear_down, with_thing, without_thing, worn_down
from rolecall.games.from_file.rules.calculations import UNARMED, Calculation, Scope
from rolecall.games.from_file.rules.fields import NumberField
from rolecall.games.from_file.rules.instructions import ROLL, Instruction, Requirement, SheetChange, TestCall
from rolecall.games.from_file.rules.rolls import ReadyTest
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.rules.vocabulary import WEAPON
from rolecall.games.from_file.sheet import OwedRow, Sheet
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import fold

FORCED_TEST = "forced test"  # one that a rule calls for, which a log must not show as the action's own roll
MAX_TABLE_DEPTH = 10
MAX_CHANGES = 1_000  # that one action can make


def looping(path: Iterable[str]) -> RuleError:
    return RuleError(f"These call on one another in a loop: {' → '.join(path)}.")


def too_deep(first: str) -> RuleError:
    return RuleError(f"Tables can call on one another {MAX_TABLE_DEPTH} deep, and {first} goes deeper.")


def roll_test(
    context: Context, who: int, test: ReadyTest, name: str = "test", other: int = 0
) -> tuple[bool, int]:
    """Rolls a test, which the GM may override. Returns whether it is passed, and its natural result."""
    verdict, natural = context.test(name, test, who, other)
    verdict = context.outcome(name, who, verdict, test)
    if name in ("test", FORCED_TEST):
        context.report(facts.TestDecided(who, verdict, test.title))
    return test.passes(verdict), natural


class Changer:
    """Works on the sheet of `who`. `other` is their target, and `values` are those of further names."""

    def __init__(
        self,
        book: Rulebook,
        content: Content,
        context: Context,
        who: int,
        other: int = 0,
        weapon: Thing = UNARMED,
        values: dict[str, Node] | None = None,
    ) -> None:
        self.book, self.content, self.context, self.who = book, content, context, who
        self._other, self._weapon, self._values = other or who, weapon, values or {}
        self._path: list[str] = []  # the tables and picks that led here
        self._changes = 0

    @property
    def sheet(self) -> Sheet:
        return self.context[self.who].sheet

    @property
    def scope(self) -> Scope:
        everyone = self.context.state.combatants
        return Scope(everyone[self.who].sheet, everyone[self._other].sheet, self._weapon, self._values)

    def rolled(self, calculation: Calculation, label: str, name: str = "roll") -> int:
        """Returns a formula's result, after rolling any dice in it."""
        found = calculation.result(self.scope)
        return found if isinstance(found, int) else self.context.roll(name, found, self.who, 0, label)

    def holds(self, requirement: Requirement, label: str = "", by_gm: bool = False) -> bool:
        """Tries each part in turn, and stops at the first that fails. `label` says what any dice are for."""
        for part in requirement:
            if isinstance(part, TestCall):
                test = self.book.ready_test(self.sheet, part.name)
                if roll_test(self.context, self.who, test, FORCED_TEST)[0] != part.passes:
                    return False
            elif not self._is_true(part, label, 0 if by_gm else self.who):
                return False
        return True

    def _is_true(self, part: Calculation, label: str, roller: int) -> bool:
        """The two sides of a comparison are rolled apart, so that the log shows a total for each."""
        if isinstance(found := part.result(self.scope), int):
            return bool(found)
        if not (sides := _compared(found)):
            return bool(self.context.roll("roll", found, roller, 0, label))
        totals = [
            e if isinstance(e, int) else self.context.roll("roll", e, roller, 0, label) for e in sides[1:]
        ]
        return COMPARISONS[sides[0]](*totals)

    def run(self, instructions: Iterable[Instruction], label: str = "") -> None:
        for each in instructions:
            if not each.only_if or self.holds(each.only_if, label):
                for change in each.changes:
                    self._make(change, label)

    def run_lines(self, lines: Sequence[str], source: str) -> None:
        """Runs the lines of a pack's table or pick, which may call on others."""
        if source in self._path:
            raise looping((*self._path, source))
        if len(self._path) >= MAX_TABLE_DEPTH:
            raise too_deep(self._path[0])
        self._path.append(source)
        self.run(map(self.book.instructions.read, lines), source)
        self._path.pop()

    def give(self, entry: Thing, count: int = 1, who: int = 0, again: bool = False) -> None:
        """Adds gear or a pick, and makes the changes that come with a new pick."""
        who = who or self.who
        before = self.context[who].sheet
        self.context.set_sheet(who, with_thing(self.book.layout, before, entry, count, again))
        self.context.report(facts.Gained(who, self._gain_words(who, entry, count)))
        is_new = all(fold(each.name) != fold(entry.name) for each in (*before.picks, *before.choices))
        if isinstance(entry, PickEntry) and entry.do and is_new and who == self.who:
            self.run_lines(entry.do, entry.name)

    def _gain_words(self, who: int, entry: Thing, count: int) -> str:
        field = self.book.layout.list_for(entry)
        if field and field.ranks:
            rank = max(
                each.rank
                for each in field.lines(self.context[who].sheet)
                if fold(each.name) == fold(entry.name)
            )
            return f"{entry.name} {field.rank_words(rank)}"
        return entry.name if count == 1 else f"{entry.name} ×{count}"

    def raise_one(self, entry: Thing) -> None:
        """Adds 1 to the number of this name, or else a rank to this pick."""
        if field := self.book.layout.numbers[self.sheet.kind].get(entry.name):
            self._store(self.who, field, field.most(self.sheet) + 1, of_most=True)
        else:
            self.give(entry)

    def add(self, label: str, amount: int) -> None:
        self._set(self.who, SheetChange("+=", label), amount)

    def apply_owed(self) -> None:
        for owed in self.sheet.owed:
            self.context.set_sheet(self.who, replace(self.sheet, owed=self.sheet.owed[1:]))
            table = find(self.content.tables, owed.table)
            if table and (row := table.row_at(owed.total)):
                self.context.report(facts.Remarked(self.who, f"{owed.table}: {owed.name}"))
                self.run_lines(row.later, table.name)

    def _make(self, change: SheetChange, label: str) -> None:
        self._changes += 1
        if self._changes > MAX_CHANGES:
            raise RuleError(f"{label or 'That'} makes more than {MAX_CHANGES:,} changes, which is the limit.")
        context, who, name = self.context, self._other if change.on_target else self.who, change.name
        what = f"max {name}" if change.of_most else name or label
        amount = self.rolled(change.amount, what) if change.amount else None
        match change.verb:
            case "roll":
                self._values[ROLL] = amount or 0
            case "table":
                self._look_up(name, amount)
            case "gain":
                self._gain(who, name, 1 if amount is None else amount)
            case "gain any":
                self.give(self._any(name), who=who)
            case "lose":
                self._lose(who, self._weapon.name if name_key(name) == WEAPON else name)
            case "raise":
                numbers = (each for each in self.book.layout.numbers["foe"] if fold(each) == fold(name))
                self.raise_one(find(self.content.picks, name) or Thing(name=next(numbers, name)))
            case "wear":
                if line := can_wear_down(context[who].sheet, name_key(name), self._weapon):
                    context.set_sheet(who, worn_down(context[who].sheet, line))
                    context.report(facts.WoreDown(who, line.name, line.entry.quality - line.wear - 1))
            case "say":
                context.report(facts.Remarked(who, name))
            case _:
                self._set(who, change, amount or 0)

    def _set(self, who: int, change: SheetChange, amount: int) -> None:
        sheet = self.context[who].sheet
        if (field := self.book.layout.numbers[sheet.kind].get(change.name)) is None:
            self._write(who, change.name, str(amount))
            return
        before = field.left(sheet) if field.kind == "gauge" and not change.of_most else field.most(sheet)
        value = {"=": amount, "+=": before + amount, "-=": before - amount}[change.verb]
        self._store(who, field, value, change.of_most)

    def _store(self, who: int, field: NumberField, value: int, of_most: bool) -> None:
        sheet, is_present = self.context[who].sheet, field.kind == "gauge" and not of_most
        read = field.left if is_present else field.most
        new = (field.with_value if is_present else field.with_most)(sheet, field.within_limits(value))
        self.context.set_sheet(who, new)
        if read(new) != read(sheet):
            label = f"max {field.label}" if field.kind == "gauge" and of_most else field.label
            self.context.report(facts.Adjusted(who, label, field.words(read(sheet)), field.words(read(new))))

    def _write(self, who: int, label: str, text: str) -> None:
        sheet = self.context[who].sheet
        self.context.set_sheet(who, replace(sheet, texts=sheet.texts | {label: text}))
        self.context.report(facts.Adjusted(who, label, "", text))

    def _gain(self, who: int, name: str, count: int) -> None:
        if condition := find(self.content.conditions, name):
            add_condition(self.context, who, condition, 0)
        elif count > 0:
            self.give(
                find((*self.content.gear, *self.content.picks), name) or GearEntry(name=name), count, who
            )

    def _lose(self, who: int, name: str) -> None:
        sheet = self.context[who].sheet
        held = tuple(each for each in sheet.conditions if fold(each.name) != fold(name))
        new = without_thing(sheet, name) if held == sheet.conditions else replace(sheet, conditions=held)
        if new != sheet:
            self.context.set_sheet(who, new)
            self.context.report((facts.Lost if held == sheet.conditions else ConditionEnded)(who, name))

    def _any(self, what: str) -> Thing:
        """Picks an entry at random, from a list or from those that have a trait."""
        field = next(
            (each for each in self.book.layout.lists.values() if fold(each.label) == fold(what)), None
        )
        things, trait = (*self.content.gear, *self.content.picks), name_key(what)
        found = field.offered(self.content) if field else [each for each in things if each.amount_of(trait)]
        if not found:
            raise RuleError(f"The campaign's packs leave no {what} to pick from.")
        return found[self.context.roll("pick", f"d{min(len(found), MAX_SIDES)}", self.who, 0, what) - 1]

    def _look_up(self, name: str, total: int | None) -> None:
        if (table := find(self.content.tables, name)) is None:
            raise RuleError(f"The campaign's packs have no table called {name}.")
        total = self.context.roll("table", table.dice, self.who, 0, table.name) if total is None else total
        if (row := table.row_at(total)) is None:
            return
        layout, result = self.book.layout, row.result or f"row {total}"
        if row.result and table.into in layout.texts:
            self._write(self.who, table.into, row.result)
        elif row.result and (field := layout.lists.get(table.into)):
            self.give(
                find(field.offered(self.content), row.result) or field.own_entry(row.result, row.text),
                again=True,
            )
        if row.text or (row.result and not table.into):
            self.context.report(facts.RowFound(self.who, table.name, row.result, row.text))
        if row.later:
            owed = OwedRow(result, table.name, total, id=f"{table.name} {total} {len(self.sheet.owed)}")
            self.context.set_sheet(self.who, replace(self.sheet, owed=(*self.sheet.owed, owed)))
        self.run_lines(row.do, table.name)


@lru_cache(maxsize=256)
def _compared(notation: str) -> tuple[str, int | str, int | str] | None:
    """Returns the comparison and the two sides of a roll that is only a comparison."""
    match parse(notation).root:
        case Call("if", (Call(comparison, (left, right)), 1, 0)) if comparison in COMPARISONS:
            first, second = (each if isinstance(each, int) else written(each) for each in (left, right))
            return comparison, first, second
    return None
