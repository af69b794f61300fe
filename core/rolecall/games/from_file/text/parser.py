"""Reads the typed sheets of a game that is a file, by the labels that the file gives."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import cast, get_args

from rolecall.dice.formulas import MAX_VALUE, name_key
from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.abilities import Ability
from rolecall.gamekit.ability_field import ABILITY, read_abilities
from rolecall.gamekit.condition_field import CONDITION, read_conditions
from rolecall.gamekit.conditions import Condition
from rolecall.gamekit.parsing.attacks import is_only_an_attack
from rolecall.gamekit.parsing.parser import DOUBT, Facts, ParsedFact, SheetParser, TypedField, doubt
from rolecall.gamekit.parsing.tokens import (
    GEAR_LABELS,
    belongings,
    leftover_note,
    number,
    phrase,
    phrases,
    shortened,
    split,
    typed_name,
    unquote,
)
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.outline import OWED
from rolecall.games.from_file.rules.fields import ATTACKS, ListField, NumberField, SheetField
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.rules.vocabulary import MAX_CHAIN, suggestion
from rolecall.games.from_file.sheet import OwedRow, Sheet, SheetKind
from rolecall.games.from_file.text.lines import LineReader
from rolecall.games.from_file.text.writer import BUILT_AS, typed_fields
from rolecall.model import Kind
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import fold, listed, one_line, other_spelling

NUMBER, MOST, TEXT = "number ", "most ", "text "  # the starts of facts' keys, before a label
_VALUE = (
    r"(?P<value>[+−–-]?[0-9]{1,3}(?:,[0-9]{3})+|[+−–-]?[0-9]{1,12}+)"
    r"(?: ?(?:/|of|out of) ?(?P<most>[0-9]{1,12}+))?"
)
_ASIDE = r"(?P<aside> ?[\[(][+−-]?[0-9]{1,3}[\])])?"  # a second figure, as in "AC 7 [12]"
_GAP = re.compile(r"[ ,;|·•]*+(?:[–—-] )?")
_NUMBER_FIRST = "backwards"  # the key of a fact that a line is written as "5 HP, 11 STR", as a foe's is


class FileParser(SheetParser[Sheet, Content]):
    def __init__(self, book: Rulebook, content: Content) -> None:
        super().__init__(content)
        self.book, layout = book, book.layout
        self._lines = LineReader(book, content)
        # By folded spelling: the field, and whether the spelling is of its maximum.
        self._numbers: dict[str, tuple[NumberField, bool]] = {}
        self._ticks = {name_key(e.label): e for e in layout.numbers["foe"].values() if e.kind == "tick"}
        for field in sorted(layout.numbers["foe"].values(), key=lambda each: each.is_shown):
            for word in () if field.kind == "tick" else _spellings(field):
                maxima = (f"max {word}", f"maximum {word}", f"{word} max") if field.kind == "gauge" else ()
                self._numbers |= {word: (field, False), **dict.fromkeys(maxima, (field, True))}
        self._numbers |= {
            fold(e.label): (e, False) for e in layout.numbers["foe"].values() if e.kind != "tick"
        }
        labels = "|".join(map(re.escape, sorted(self._numbers, key=len, reverse=True))) or "(?!)"
        self._label = re.compile(rf"(?i)(?P<label>{labels})\b")
        self._forward = re.compile(
            rf"(?i)(?P<label>{labels})\.? ?[:=]? ?\(?{_VALUE}(?![0-9]*[dD][0-9])\)?{_ASIDE}"
        )
        self._backward = re.compile(rf"(?i){_VALUE} ?(?P<label>{labels})(?![\w:])")
        self.figures = {word: partial(self._read_labelled, word) for word in self._numbers}
        first_gear = layout.gear_list
        self.readers = {
            **(
                {word: partial(self._read_list, first_gear) for word in (*GEAR_LABELS, "armour worn")}
                if first_gear
                else {}
            ),
            **(dict.fromkeys(("weapon", "weapons", "damage"), self._lines.weapons) if book.fight else {}),
            "abilities": self._read_abilities,
            "conditions": self._read_conditions,
            fold(BUILT_AS): lambda text: (
                [ParsedFact("kind", fold(text))] if fold(text) in get_args(SheetKind) else []
            ),
            fold(OWED): self._read_owed,
            **{word: partial(self._read_list, e) for e in layout.lists.values() for word in _spellings(e)},
            **{word: partial(_read_text, e.label) for e in layout.texts.values() for word in _spellings(e)},
            **{word: partial(_read_tick, e.label) for e in self._ticks.values() for word in _spellings(e)},
            **self.figures,
        }

    def _read_labelled(self, word: str, text: str) -> list[ParsedFact]:
        field, gear = self._numbers[word][0], self.book.layout.gear_list
        text = re.sub(r"^([+−-]?\d+)\.0+$", r"\1", unicodedata.normalize("NFKC", text))  # from a spreadsheet
        is_fraction = re.match(r"\W?\d+\.\d", text)
        if not is_fraction and (found := self._read_run(f"{word}: {text}", is_labelled=True)):
            return found
        if re.match(r"\W?d?\d", text):
            raise RolecallError(f"{field.label} must be a whole number, not {shortened(text)}.")
        is_gear = gear and any(find(self.content.gear, typed_name(each)) for each in split(text))
        return self._read_list(gear, text) if gear and is_gear else []  # as in "Armor: chain"

    def read_line(self, text: str) -> list[ParsedFact]:
        if found := self._read_run(text):
            return found
        if tick := self._ticks.get(name_key(text)):
            return [ParsedFact(NUMBER + tick.label, 1, "loose")]
        if self.book.fight and is_only_an_attack(text) and not self._label.match(text):
            return [replace(fact, evidence="loose") for fact in self._lines.attacks(text)]
        return []

    def _pair_at(self, text: str, at: int) -> re.Match[str] | None:
        found = self._forward.match(text, at) or self._backward.match(text, at)
        return found if found and fold(found["label"]) in self._numbers else None

    def _read_run(self, text: str, is_labelled: bool = False) -> list[ParsedFact]:
        """Reads a line that starts with a figure, such as `5 HP, 11 STR, hook (d8)`. Prose gives no facts."""
        facts: list[ParsedFact] = []
        pairs, others = 0, list[str]()
        for piece in split(text.rstrip(". ")):
            at = 0
            while pair := self._pair_at(piece, at):
                facts += self._read_pair(pair)
                at, pairs = cast(re.Match[str], _GAP.match(piece, pair.end())).end(), pairs + 1
            if not pairs:
                return []
            others += filter(None, [piece[at:].strip(" .")])
        is_labelled = is_labelled or any(fold(each.partition(": ")[0]) in self.readers for each in others[:1])
        is_armed = others and is_only_an_attack(re.sub(r", [^()]*\)", ")", ", ".join(others)))
        is_prose = pairs == 1 and others and not (is_labelled or is_armed)
        return facts + self._read_others(others) if pairs and not is_prose else []

    def _key(self, field: NumberField) -> str:
        """Returns the key of a number's fact. Health has the one by which every reader knows a character."""
        return "hp" if field.label == self.book.layout.health else NUMBER + field.label

    def _read_pair(self, pair: re.Match[str]) -> list[ParsedFact]:
        field, is_most = self._numbers[fold(pair["label"])]
        value = number(field.label, pair["value"], -MAX_VALUE, MAX_VALUE)
        facts = [ParsedFact(MOST + field.label if is_most else self._key(field), value, "telling")]
        if pair["most"] and field.kind == "gauge":
            facts.append(ParsedFact(MOST + field.label, number(field.label, pair["most"], 0, MAX_VALUE)))
        elif pair["most"] or pair.groupdict().get("aside"):
            facts += [
                doubt(f"{shortened(pair[0])} is read as {field.label} {value}."),
                *leftover_note("", [pair[0]]),
            ]
        is_number_first = pair.start("value") < pair.start("label") and field.kind != "tally"
        return [*facts, ParsedFact(_NUMBER_FIRST, True, "loose", many=True)] if is_number_first else facts

    def _read_others(self, pieces: Sequence[str]) -> list[ParsedFact]:
        """Reads what stands among a line's figures: ticks, attacks, fields, and whatever is only a note."""
        facts: list[ParsedFact] = []
        attacks: list[str] = []
        for piece in pieces:
            label, _, value = piece.partition(": ")
            if tick := self._ticks.get(name_key(piece)):
                facts.append(ParsedFact(NUMBER + tick.label, 1))
            elif (start := self._label.match(piece)) and re.match(r":? ?\d*d\d", piece[start.end() :]):
                raise RolecallError(
                    f"{start[0]} must be a whole number, not {shortened(piece[start.end() :].strip(': '))}."
                )
            elif value and fold(label) in self.readers and fold(label) not in self.figures:
                facts += self.readers[fold(label)](value)
            else:
                attacks.append(re.sub(r"(?i)^(?:attacks?|att|atk):? (?=\w+ )", "", piece))
        return facts + self._lines.attacks(", ".join(attacks), ticks=self._ticks)

    def _read_list(self, field: ListField, text: str) -> list[ParsedFact]:
        if field.label == ATTACKS:
            return self._lines.weapons(text)
        facts, counts = [], Counter[str]()
        for typed in belongings(text) if field.kind == "gear" else split(text):
            pair, said = self._pair_at(typed.rstrip("."), 0), phrase(typed)
            named = None if said.details or '"' in typed else self._numbers.get(fold(said.name))
            if field.filled_by and named and named[0].label in field.filled_by.formula.spelled.values():
                counts[named[0].label] += said.count  # as in "Rope, Fatigue, Fatigue"
            elif (
                pair
                and pair.end() == len(typed.rstrip("."))
                and self._numbers[fold(pair["label"])][0].kind == "tally"
            ):
                facts += self._read_pair(pair)
            else:
                facts += self._lines.thing(field, typed)
        return facts + [ParsedFact(NUMBER + label, count) for label, count in counts.items()]

    def _read_abilities(self, text: str) -> list[ParsedFact]:
        known = [find(self.content.abilities, typed_name(each)) for each in split(text)]
        named = [ParsedFact(ABILITY, Ability(each), many=True) for each in known if each]
        return read_abilities(text) or (named if all(known) else []) or self.read_line(text)

    def _read_conditions(self, text: str) -> list[ParsedFact]:
        known = [find(self.content.conditions, typed_name(each)) for each in split(text)]
        named = [ParsedFact(CONDITION, Condition(each.name, 0, each), many=True) for each in known if each]
        return read_conditions(text, self.content.conditions) or (named if all(known) else [])

    def _read_owed(self, text: str) -> list[ParsedFact]:
        items = [
            (each.name, re.fullmatch(r"(.+) (-?[0-9]{1,9})", ", ".join(each.details)))
            for each in phrases(text)
        ]
        rows = [
            OwedRow(name, unquote(row[1]), int(row[2]), id=f"{row[0]} {at}")
            for at, (name, row) in enumerate(items)
            if row
        ]
        return [ParsedFact("owed", each, many=True) for each in rows] if len(rows) == len(items) else []

    def is_stat_line(self, facts: Sequence[ParsedFact]) -> bool:
        numbers = [each.key for each in facts if each.key == "hp" or each.key.startswith(NUMBER)]
        return len(numbers) > 2 or any(
            self._is_a_foes(key) or (key == "hp" and len(facts) > 2) for key in numbers
        )

    def _is_a_foes(self, key: str) -> bool:
        """Whether only a foe has the number that a fact's key names."""
        label = key.removeprefix(NUMBER)
        return label in (own := self.book.layout.numbers["character"]) and not own[label].is_shown

    def unused_figure(self, text: str, facts: Facts) -> str:
        for start in re.finditer(r"(?<![\w+−-])\S", text[:500]):
            if pair := self._pair_at(text, start.start()):
                field = self._numbers[fold(pair["label"])][0]
                is_a_price = field.kind == "tally" and _NUMBER_FIRST in facts  # in a foe's description
                is_near = len(text.split()) <= 8 or field.label == self.book.layout.health
                if self._key(field) not in facts and is_near and not is_a_price:
                    return pair[0]
        is_short = len(text.split()) <= 5 and re.fullmatch(
            r"[^\d]{1,30}:? [+−-]?\d+\.?|.*\b\d*d\d+\b(?:.*[^.])?", text
        )
        return text if is_short else ""

    def _kind(self, facts: Facts) -> SheetKind:
        if "kind" in facts or facts.exact:
            return cast(SheetKind, facts.get("kind", "character"))
        numbers = self.book.layout.numbers
        if facts.kind != "pc" and any(map(self._is_a_foes, facts.keys)):
            return "foe"
        if facts.kind == "pc" or not self.book.fight:
            return "character"
        given = [label for label in facts.under(NUMBER) if not numbers["foe"][label].is_shown]
        is_a_characters = given or facts.under(TEXT) or "choice" in facts
        return (
            "foe" if not is_a_characters and (facts.kind == "foe" or _NUMBER_FIRST in facts) else "character"
        )

    def build(self, facts: Facts) -> Sheet:
        layout = self.book.layout
        sheet = Sheet(
            kind=self._kind(facts),
            texts=facts.under(TEXT),
            abilities=tuple(facts.all(ABILITY)),
            conditions=tuple(facts.all(CONDITION)),
            owed=tuple(facts.all("owed")),
        )
        sheet = self._lines.with_lines(sheet, facts)
        now = facts.under(NUMBER) | ({layout.health: facts.get("hp")} if "hp" in facts else {})
        most, fields = now | facts.under(MOST), layout.numbers[sheet.kind]
        for label, value in most.items():
            if now.get(label, value) > value:
                raise RolecallError(f"{label} of {now[label]} is over the maximum of {value}.")
            if not fields[label].is_shown and (value or fields[label].kind != "tally"):
                facts.doubts.append(f"A {sheet.kind} has no {label}, so {label} {value} is only kept.")
            elif not fields[label].low <= value <= fields[label].high:
                facts.doubts.append(f"{label} {value} is outside what the game allows.")
        for _ in range(MAX_CHAIN + 1):  # a typed figure is final, and one may rest on another
            before = sheet
            for label, value in most.items():
                sheet = fields[label].with_most(sheet, value)
            for label, value in now.items():
                sheet = fields[label].with_value(sheet, value)
            if sheet == before:
                break
        usual = layout.numbers["character"]
        lacking = [
            f"{each.label} {each.most(sheet)}"
            for each in layout.shown(sheet)
            if each.label not in most and not each.formula and each.kind in ("score", "gauge")
            if (start := usual[each.label].start) and start.formula.has_dice
        ]
        facts.doubts += (
            [f"Some figures are not given, and are taken as {listed(lacking)}."] if lacking else []
        )
        return layout.tidy(sheet)

    def sure_sheet(self, text: str, kind: Kind | None = None) -> Sheet:
        """Returns the sheet in a game file's or a pack's own text.

        It raises for any part that it can't place.
        """
        found: list[ParsedFact] = []
        for line in filter(None, map(one_line, text.splitlines())):
            label, _, value = line.partition(": ")
            label = BUILT_AS if fold(label) == "kind" else label
            read = self.read(label, value) if value and self.knows_label(label) else self.read_line(line)
            if not read or any(each.key == DOUBT for each in read):
                unsure = next(
                    (each.value for each in read if each.key == DOUBT), f"{shortened(line)} can't be read."
                )
                raise RuleError(f"{unsure}{self._nearest_label(line)}")
            found += read
        return self.build(Facts(found, False, kind))

    def _nearest_label(self, line: str) -> str:
        odd = (word for word in re.findall(r"[^\W\d_]{2,}", line) if fold(word) not in self.readers)
        return next(filter(None, (suggestion(each, self.book.layout.numbers["foe"]) for each in odd)), "")

    def is_foe(self, sheet: Sheet) -> bool:
        return sheet.kind == "foe"

    def may_be_foe(self, sheet: Sheet) -> bool:
        """Returns whether it has attacks and little else, since a character's weapons are usually gear."""
        return bool(self.book.attacks(sheet)) and not (sheet.gear or sheet.choices or sheet.texts)

    def write(self, sheet: Sheet) -> list[TypedField]:
        return typed_fields(self.book, self.content, sheet)


def _spellings(field: SheetField) -> list[str]:
    """Returns what a field may be typed as, folded, in both spellings of a word like "armour"."""
    words = [fold(each) for each in (field.label, field.title, *field.also, *field.was) if each]
    return [*words, *map(other_spelling, words)]


def _read_text(label: str, text: str) -> list[ParsedFact]:
    return [ParsedFact(TEXT + label, unquote(text))]


def _read_tick(label: str, text: str) -> list[ParsedFact]:
    answers = {"yes": 1, "true": 1, "x": 1, "1": 1, "no": 0, "false": 0, "0": 0}
    return [ParsedFact(NUMBER + label, answers[fold(text)])] if fold(text) in answers else []
