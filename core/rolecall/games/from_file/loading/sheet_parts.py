"""Reads what a game file puts on a sheet."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from rolecall.dice import totals
from rolecall.dice.formulas import MAX_VALUE, Formula, name_key
from rolecall.dice.notation import parse
from rolecall.dice.tree import DiceError, Node
from rolecall.errors import RuleError
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.loading.problems import KeyPath, Problems
from rolecall.games.from_file.loading.spec import (
    ChoiceSpec,
    ConditionSpec,
    FigureSpec,
    FoeSpec,
    FormulaText,
    GameSpec,
    GaugeSpec,
    NumberSpec,
    TextSpec,
    TickSpec,
    as_list,
)
from rolecall.games.from_file.rules.calculations import Calculation
from rolecall.games.from_file.rules.fields import (
    ATTACKS,
    ConditionRule,
    ListField,
    ListKind,
    NumberField,
    NumberKind,
    SheetField,
)
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.vocabulary import Vocabulary, unknown
from rolecall.text import fold, one_line

MAX_FIELDS = 120
_LABEL = re.compile(r"[^\W\d_](?:[^\W_]|[ '’./%-]){0,39}")
# Formulas and typed sheets have uses of their own for these.
_TAKEN = {
    *("character", "foe", "target", "weapon", "max", "min", "if", "and", "or", "not", "modifier"),
    *("name", "player", "kind", "type", "state", "status", "tag", "tags", "counter", "counters"),
    *("game", "system", "note", "notes", "description", "attacks", "abilities", "conditions", "built as"),
}


class SheetReader:
    """Fills in a layout in two passes: every label first, so that any formula can name any field."""

    def __init__(self, file: GameSpec, problems: Problems) -> None:
        self._file, self._problems = file, problems
        self.layout = Layout()
        self.places: dict[Calculation, KeyPath] = {}  # of the formulas that are worked out from a sheet
        self._labels: dict[str, str] = {}
        self._pending: list[Callable[[Vocabulary], object]] = []
        self._read_numbers()
        self._read_texts_and_lists()
        self._read_foe()
        self._read_conditions()
        for label in file.options:
            self.claim("options", label)
        self.layout.health = (
            self.number_called("gauge", file.health, "health") if file.health else self._usual_health()
        )
        self.layout.money = file.money and self.number_called("tally", file.money, "money")
        if (
            file.fight
            and not any(each.means for each in self.layout.conditions.values())
            and self.layout.health
        ):
            down = self.layout.conditions["Down"] = ConditionRule("Down", "Out of the fight.", "out")
            self._later(down, "when", f"{name_key(self.layout.health)} <= 0", "fight")

    def read_formulas(self, vocabulary: Vocabulary) -> None:
        for each in self._pending:
            each(vocabulary)

    def claim(self, section: str, label: str) -> None:
        """Notes a label, and whatever is wrong with it."""
        key = name_key(label)
        if not _LABEL.fullmatch(label):
            message = "must begin with a letter, and have at most 40 letters, digits, spaces and hyphens."
        elif key in _TAKEN:
            message = "has a meaning of its own in Rolecall. Pick another label."
        elif key in self._labels:
            message = f"is already the label of something in [{self._labels[key]}]."
        elif len(self._labels) == MAX_FIELDS:
            message = f"is past the limit of {MAX_FIELDS} labels."
        else:
            message = ""
        self._labels.setdefault(key, section)
        if message:
            self._problems.add((section, label), f"{shortened(label)} {message}")

    def number_called(self, kind: str, typed: str, *place: str | int) -> str:
        """Returns the label of the number that was typed, or "" after noting that there is none.

        `kind` names the kinds that will do, as the message says them: "score, gauge or tally".
        """
        known = [each.label for each in self.layout.numbers["character"].values() if each.kind in kind]
        found = next((each for each in known if name_key(each) == name_key(typed)), "")
        if not found:
            self._problems.add(place, str(unknown(typed, kind, known)), typed)
        return found

    def _usual_health(self) -> str:
        return next(iter(self._file.gauges), "")

    def _later(self, holder: object, attribute: str, text: FormulaText, *place: str) -> None:
        """Has a formula read in the second pass, and set on a field."""

        def read(vocabulary: Vocabulary) -> None:
            with self._problems.at(*place, words=text):
                made = vocabulary.calculation(text) if attribute == "start" else vocabulary.on_sheet(text)
                setattr(holder, attribute, made)
                self.places[made] = place
                if attribute == "start" and isinstance(holder, NumberField) and not made.formula.names:
                    holder.usual = _middle(made.formula.result(()))

        if text != "":
            self._pending.append(read)

    def _add(self, section: str, label: str, kind: NumberKind, spec: Any) -> NumberField:
        self.claim(section, label)
        field = NumberField(label, kind=kind, is_signed=getattr(spec, "signed", False), **_common(spec))
        field.low = -MAX_VALUE if field.is_signed or kind == "figure" else 0
        self.layout.numbers["character"][label] = field
        return field

    def _read_stored(
        self, section: str, kind: NumberKind, found: Mapping[str, FormulaText | NumberSpec]
    ) -> None:
        for label, given in found.items():
            spec = given if isinstance(given, NumberSpec) else NumberSpec(start=given)
            field = self._add(section, label, kind, spec)
            field.low = field.low if spec.min is None else spec.min
            field.high = field.high if spec.max is None else spec.max
            if field.low > field.high:
                self._problems.add((section, label), f"The min of {label} is above its max.")
            self._later(field, "start", spec.start, section, label, "start")

    def _read_numbers(self) -> None:
        file = self._file
        self._read_stored("scores", "score", file.scores)
        for label, written_as in file.gauges.items():
            gauge = _gauge(written_as)
            field = self._add("gauges", label, "gauge", gauge)
            field.low = gauge.min
            if gauge.max:
                self._later(field, "formula", gauge.max, "gauges", label, "max")
            else:
                self._later(field, "start", gauge.start, "gauges", label, "start")
            self._later(field, "zero_when", gauge.zero_when, "gauges", label, "zero_when")
        for label, sum_ in file.figures.items():
            figure = sum_ if isinstance(sum_, FigureSpec) else FigureSpec(formula=sum_)
            self._later(
                self._add("figures", label, "figure", figure),
                "formula",
                figure.formula or 0,
                "figures",
                label,
            )
        self._read_stored("tallies", "tally", file.tallies)
        for label, tick in file.ticks.items():
            spec = tick if isinstance(tick, TickSpec) else TickSpec(text=tick)
            self._add("ticks", label, "tick", spec).high = 1

    def _read_texts_and_lists(self) -> None:
        file, layout = self._file, self.layout
        for label, hint in file.texts.items():
            self.claim("texts", label)
            text = hint if isinstance(hint, TextSpec) else TextSpec(text=hint)
            layout.texts[label] = SheetField(label, **_common(text))
            self._later(layout.texts[label], "start", text.start, "texts", label, "start")
        for label, choice in file.choices.items():
            self.claim("choices", label)
            layout.lists[label] = ListField(label, kind="choice", **_common(choice_spec(choice)))
        for label, spec in file.lists.items():
            self.claim("lists", label)
            kind: ListKind = "gear" if spec.carried and not spec.ranks else "picks"
            field = layout.lists[label] = ListField(label, kind=kind, quality=spec.quality, **_common(spec))
            field.sizes = {fold(word): slots for word, slots in spec.sizes.items()}
            with self._problems.at("lists", label, "ranks"):
                field.ranks, field.unranked = (
                    [plain_roll(each) for each in spec.ranks],
                    plain_roll(spec.unranked),
                )
            self._later(field, "slots", spec.slots, "lists", label, "slots")
            self._later(field, "filled_by", spec.filled_by, "lists", label, "filled_by")
        if first := layout.gear_list:
            others = (each for each in layout.lists.values() if each.kind == "gear" and each is not first)
            first.others = {key for each in others for key in each.keys}
        if file.fight:
            layout.lists[ATTACKS] = ListField(ATTACKS, kind="picks", also=("attack",))

    def _read_foe(self) -> None:
        """With no [foe], a foe has all of a character's numbers but the tallies."""
        own, theirs = self.layout.numbers["character"], self.layout.numbers["foe"]
        for label, given in self._file.foe.items():
            spec = _foe_number(given)
            usual = next((each for each in own.values() if name_key(each.label) == name_key(label)), None)
            kind: NumberKind = (
                "tick" if isinstance(spec.start, bool) else "figure" if spec.formula else "score"
            )
            if usual is None:
                usual = self._add("foe", label, "tick" if kind == "tick" else "score", spec)
                usual.is_shown = False
            field = theirs[usual.label] = dataclasses.replace(
                usual,
                kind="gauge" if usual.kind == "gauge" else kind,
                is_shown=True,
                usual=int(spec.start),
                high=1 if kind == "tick" else MAX_VALUE,
                also=[*usual.also, *spec.also],
            )
            self._later(field, "formula", spec.formula, "foe", label)
        for label, field in own.items():
            if label not in theirs:
                theirs[label] = self._for_a_foe(field)

    def _for_a_foe(self, field: NumberField) -> NumberField:
        """Returns a character's number as a foe has it. Its formulas are copied once they have been read."""
        copy = dataclasses.replace(field, is_shown=not self._file.foe and field.kind != "tally")
        self._pending.append(lambda _: vars(copy).update(vars(field), is_shown=copy.is_shown))
        return copy

    def _read_conditions(self) -> None:
        for label, given in self._file.conditions.items():
            self.claim("conditions", label)
            spec = condition_spec(given)
            rule = self.layout.conditions[label] = ConditionRule(label, spec.text, spec.means)
            self._later(rule, "when", spec.when, "conditions", label, "when")


def plain_roll(text: FormulaText) -> Node:
    """Returns a number or dice that name nothing."""
    formula = Formula.read(str(text), {})
    if formula.names or formula.calls:
        raise RuleError(f"{shortened(str(text))} should be a number or dice, with no names in it.")
    return parse(str(formula.result(()))).root


def choice_spec(given: list[str] | ChoiceSpec) -> ChoiceSpec:
    return given if isinstance(given, ChoiceSpec) else ChoiceSpec(options=given)


def condition_spec(given: str | ConditionSpec) -> ConditionSpec:
    return given if isinstance(given, ConditionSpec) else ConditionSpec(text=given)


def _common(spec: Any) -> dict[str, Any]:
    return {"title": one_line(spec.title), "text": spec.text, "also": spec.also, "was": as_list(spec.was)}


def _gauge(given: FormulaText | GaugeSpec) -> GaugeSpec:
    """A formula alone is rolled for the maximum, unless it has names and no dice."""
    if isinstance(given, GaugeSpec):
        return given
    with suppress(DiceError):
        if (formula := Formula.read(str(given), {})).names and not formula.has_dice:
            return GaugeSpec(max=str(given))
    return GaugeSpec(start=given)


def _foe_number(given: FormulaText | bool | FoeSpec) -> FoeSpec:
    if isinstance(given, FoeSpec):
        return given
    return FoeSpec(formula=given) if isinstance(given, str) else FoeSpec(start=given)


def _middle(roll: int | str) -> int:
    """Returns the average of a roll, rounded down."""
    return int(sum(total * chance for total, chance in totals.distribution(str(roll)).items()) // 1)
