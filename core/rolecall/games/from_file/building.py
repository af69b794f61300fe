"""Makes a character, or gains a level, by a game file's steps."""

from collections.abc import Container, Iterable, Sequence

from msgspec import Struct

from rolecall.dice import totals
from rolecall.dice.sources import Dice, FacesNeeded, GivenDice, pick
from rolecall.fight.context import RecordingContext
from rolecall.fight.events import LogLine
from rolecall.fight.throws import StepDice, Throw
from rolecall.forecast.context import SimulationContext
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.combat.state import Context
from rolecall.games.from_file.content import GearEntry, PickEntry, Thing
from rolecall.games.from_file.rules.fields import ListField
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.rulebook import BuildStep
from rolecall.games.from_file.sheet import Sheet
from rolecall.packs.entries import find
from rolecall.packs.layers import overlaid
from rolecall.structs import replace
from rolecall.text import fold, listed

MOST_TRIES = 20
_MOST_PICKS = 50  # in one step


class StepAnswer(Struct, frozen=True, omit_defaults=True):
    """What was rolled, typed and picked in one step. A raise is a pick of that name."""

    totals: dict[str, int] = {}
    swaps: tuple[tuple[str, str], ...] = ()
    gear: tuple[GearEntry, ...] = ()
    picks: tuple[PickEntry, ...] = ()
    throws: tuple[Throw, ...] = ()

    @property
    def taken(self) -> tuple[Thing, ...]:
        return (*self.gear, *self.picks)

    @property
    def swapped(self) -> dict[str, int]:
        totals = dict(self.totals)
        for first, second in (pair for pair in self.swaps if set(pair) <= totals.keys()):
            totals[first], totals[second] = totals[second], totals[first]
        return totals

    def taking(self, entries: Iterable[Thing]) -> "StepAnswer":
        entries = list(entries)
        gear = tuple(each for each in entries if isinstance(each, GearEntry))
        return replace(self, gear=gear, picks=tuple(each for each in entries if isinstance(each, PickEntry)))


class StepProgress(Struct):
    """How a step stands. `answer` has only what still fits, and `wanted` is how many picks it takes."""

    before: Sheet
    answer: StepAnswer
    applies: bool = True
    wanted: int = 0
    missing: str = ""
    needs_dice: bool = False
    lines: list[LogLine] = []


class Steps:
    """Takes a sheet through some steps."""

    def __init__(self, combat: FileCombat, steps: Sequence[BuildStep]) -> None:
        self._combat, self.steps = combat, steps
        self.layout, self._content = combat.layout, combat.content

    def offered(self, step: BuildStep, sheet: Sheet) -> list[Thing]:
        """Returns what a step lets someone pick or raise."""
        if field := step.picks_from:
            fitting = (e for e in field.offered(self._content) if not step.trait or _has(e, step.trait))
            return [each for each in fitting if self.room_for(step, sheet, each)]
        found: list[Thing] = []
        for name in step.raises:
            if number := self.layout.numbers[sheet.kind].get(name):
                found.append(PickEntry(name=name, text=number.title))
            elif field := self.layout.lists.get(name):
                found += overlaid(field.offered(self._content), (each.entry for each in field.lines(sheet)))  # type: ignore[arg-type]
            else:
                found += filter(None, [find(self._content.picks, name)])
        return [each for each in found if self.room_for(step, sheet, each)]

    def own_list(self, step: BuildStep) -> ListField | None:
        """Returns the list in which a step lets someone name a thing of their own, if it does."""
        whole = (self.layout.lists.get(name) for name in step.raises)
        return step.picks_from if step.picks_from and not step.trait else next(filter(None, whole), None)

    def standing(self, step: BuildStep, sheet: Sheet, entry: Thing) -> str:
        """Returns where a number or skill that could be raised stands now, such as "+2" or "d8", or ""."""
        if step.raises and (number := self.layout.numbers[sheet.kind].get(entry.name)):
            return number.words(number.most(sheet))
        field = self.layout.list_for(entry)
        held = (each for each in field.lines(sheet) if fold(each.name) == fold(entry.name)) if field else ()
        return next((field.rank_words(each.rank) for each in held if field and field.ranks), "")

    def room_for(self, step: BuildStep, sheet: Sheet, entry: Thing) -> int:
        """Returns how many times a step could take an entry."""
        field = self.layout.list_for(entry)
        if step.raises and (number := self.layout.numbers[sheet.kind].get(entry.name)):
            room = number.high - number.most(sheet)
        elif field is None or field.kind != "picks":
            room = _MOST_PICKS if isinstance(entry, GearEntry) else 1
        else:
            held = (each.rank for each in field.lines(sheet) if fold(each.name) == fold(entry.name))
            room = (len(field.ranks) or 1) - max(held, default=0)
        return max(0, min(room, 1 if step.different else _MOST_PICKS))

    def wanted(self, step: BuildStep, sheet: Sheet) -> int:
        """Returns how many picks a step takes. It asks for no more than there are."""
        if not (step.count and (step.picks_from or step.raises)):
            return 0
        is_choice = step.picks_from and step.picks_from.kind == "choice"
        count = max(0, min(step.count.on(sheet), 1 if is_choice else _MOST_PICKS))
        room = sum(self.room_for(step, sheet, each) for each in self.offered(step, sheet))
        return count if self.own_list(step) else min(count, room)

    def random_answer(self, step: BuildStep, sheet: Sheet, dice: Dice) -> StepAnswer:
        rolled = {label: totals.total(each, dice, label) for label, each in step.rolls.items()}
        taken: list[Thing] = []
        offered = self.offered(step, sheet)
        for _ in range(self.wanted(step, sheet)):
            if left := [each for each in offered if taken.count(each) < self.room_for(step, sheet, each)]:
                taken.append(pick(dice, left, step.title))
        return StepAnswer(rolled).taking(taken)

    def at_random(self, sheet: Sheet, dice: Dice) -> Sheet:
        """Returns a sheet after every step, with the dice making each decision."""
        context = SimulationContext(self._combat.alone("", sheet), dice)
        for step in self.steps:
            if _applies(step, sheet):
                self._take(context, step, self.random_answer(step, sheet, dice), True)
                sheet = context[1].sheet
        return sheet

    def replayed(
        self,
        sheet: Sheet,
        answers: Sequence[StepAnswer],
        dice: Dice | None = None,
        rolling: Container[int] = (),
    ) -> tuple[Sheet, list[StepProgress]]:
        """Returns a sheet after the answers so far, and how each step stands.

        The steps whose places are `rolling` use `dice` for any roll that their answers lack.
        """
        found = []
        for place, (step, answer) in enumerate(zip(self.steps, answers, strict=True)):
            if not _applies(step, sheet):
                found.append(StepProgress(sheet, StepAnswer(), applies=False))
                continue
            found.append(progress := self._fitted(step, sheet, answer))
            throws = StepDice(dice if dice and place in rolling else GivenDice(), answer.throws)
            context = RecordingContext(self._combat.alone("", sheet), self._combat.wording, throws)
            try:
                self._take(context, step, progress.answer, not progress.missing)
            except FacesNeeded:
                if place in rolling:
                    raise
                progress.missing, progress.needs_dice = progress.missing or f"a roll for {step.title}", True
                continue
            progress.answer = replace(progress.answer, throws=tuple(throw for _, throw in throws.made))
            progress.lines = [each for each in context.events if isinstance(each, LogLine)]
            sheet = context[1].sheet
        return sheet, found

    def _fitted(self, step: BuildStep, sheet: Sheet, answer: StepAnswer) -> StepProgress:
        wanted, taken = self.wanted(step, sheet), list[Thing]()
        for each in answer.taken:
            if len(taken) < wanted and taken.count(each) < self.room_for(step, sheet, each):
                taken.append(each)
        if unrolled := [label for label in step.rolls if label not in answer.totals]:
            missing = listed(unrolled)
        else:
            missing = f"{wanted - len(taken)} more for {step.title}" if taken else step.title
            missing = missing if len(taken) < wanted else ""
        return StepProgress(sheet, answer.taking(taken), wanted=wanted, missing=missing)

    def _take(self, context: Context, step: BuildStep, answer: StepAnswer, is_whole: bool) -> None:
        changer, sheet = self._combat.changer(context, 1), context[1].sheet
        for label, total in answer.swapped.items():
            sheet = self.layout.numbers[sheet.kind][label].with_most(sheet, total)
        context.set_sheet(1, sheet)
        for each in answer.taken:
            (changer.raise_one if step.raises else changer.give)(each)
        if is_whole:
            changer.run(step.do, step.title)


def _applies(step: BuildStep, sheet: Sheet) -> bool:
    return step.when is None or bool(step.when.on(sheet))


def _has(entry: Thing, trait: str) -> bool:
    return bool(entry.damage if trait == "damage" else entry.amount_of(trait))


def blank_sheet(layout: Layout) -> Sheet:
    """Returns a new character's sheet before any step. It has whatever starts at a plain number."""
    sheet = Sheet()
    for each in layout.shown(sheet):
        if each.start and not (each.start.formula.has_dice or each.start.formula.names):
            sheet = each.with_most(sheet, each.usual)
    return sheet


def can_start(layout: Layout, sheet: Sheet) -> bool:
    """Whether a new character is on their feet, and has some health."""
    health = layout.health_of(sheet)
    return not layout.felled_by(sheet) and (health is None or health.value(sheet) > 0)


def random_sheet(combat: FileCombat, dice: Dice) -> Sheet:
    """Returns a new character. One who could not start is rolled again."""
    layout, steps = combat.layout, Steps(combat, combat.book.creation)
    for _ in range(MOST_TRIES):
        sheet = layout.tidy(steps.at_random(blank_sheet(layout), dice))
        if can_start(layout, sheet):
            break
    return sheet
