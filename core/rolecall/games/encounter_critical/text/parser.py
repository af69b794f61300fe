"""Reads Encounter Critical sheets from text, as people type them."""

import re
from functools import partial

from rolecall.gamekit.parsing.attacks import parse_attacks
from rolecall.gamekit.parsing.parser import Evidence, Fact, Facts, Field
from rolecall.gamekit.parsing.stat_block import StatBlockParser
from rolecall.gamekit.parsing.tokens import (
    HP_READERS,
    MAX_NUMBER,
    EntryIndex,
    leftover_note,
    number,
    phrases,
    read_count,
    split,
    take_name,
    unquote,
)
from rolecall.games.encounter_critical.content import (
    INITIATIVE,
    MELEE,
    MELEE_DAMAGE,
    MISSILE,
    MISSILE_DAMAGE,
    MODIFIERS,
    SAVE,
    SCORES,
    CharacterClass,
    Content,
    Form,
    Item,
    Mutation,
    Race,
)
from rolecall.games.encounter_critical.sheet import Career, Gear, Mutated, Sheet
from rolecall.games.encounter_critical.text import sheet_builder, writer
from rolecall.games.encounter_critical.text.sheet_builder import FIGURE
from rolecall.structs import replace
from rolecall.text import fold

_MAX_LEVEL = 999
_DAMAGE_OF = {MELEE: MELEE_DAMAGE, MISSILE: MISSILE_DAMAGE}


class EncounterCriticalParser(StatBlockParser[Sheet, Content]):
    scores = SCORES
    reach_mark = r"\((?:melee|missile)\)"

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._races, self._forms = EntryIndex(content.races), EntryIndex(content.forms)
        self._classes, self._mutations = EntryIndex(content.classes), EntryIndex(content.mutations)
        self._items = EntryIndex(content.items)
        names = {form: skill.name for skill in content.skills for form in skill.known_as}
        names |= {fold(name): code for code, title in SCORES.items() for name in (code, title)}
        names |= {fold(name): name for name in MODIFIERS}
        names |= {"intelligence": "INT", "init": INITIATIVE, "save": SAVE}
        self.figures = {
            **{label: partial(_figure, name) for label, name in names.items()},
            **HP_READERS,
            **dict.fromkeys(("xp", "experience"), partial(read_count, "xp", "XP")),
            **dict.fromkeys(("level", "lvl"), lambda text: [Fact("level", _level(text))]),
            **dict.fromkeys(("gold credits", "credits", "gc"), _credits),
        }
        self._counts = self.figures.keys() - names.keys()  # never percentages, so free as a skill's name
        self.readers = {
            **self.figure_readers(),
            **dict.fromkeys(("race", "races", "species"), self._read_races),
            **dict.fromkeys(("class", "classes"), self._read_classes),
            **dict.fromkeys(("mutations", "mutation"), self._read_mutations),
            **dict.fromkeys(("attack", "attacks", "weapon", "weapons"), self.attacks),
            **dict.fromkeys(("gear", "equipment", "inventory", "armour", "armor"), self._read_gear),
            "damage": lambda text: self.attacks(text) if re.match(r"(?i)\d*d\d|\d+ ?[−–-] ?\d", text) else [],
            "form": lambda text: [self._form(unquote(name)) for name in split(text)],
            "shrinks": lambda text: [Fact("shrinks", [code.upper() for code in split(text)])],
            "figures": lambda text: [Fact("foe", True)] if text == writer.BY_HAND else [],
            "jm": lambda text: [Fact("approved", True)] if fold(text) == "approved" else [],
            "mutation charts": lambda text: [Fact("expanded", "expanded" in fold(text))],
        }

    def attacks(self, text: str) -> list[Fact]:
        return [Fact("attack", each, many=True) for each in parse_attacks(text)]

    def read_pair(self, label: str, value: str) -> list[Fact]:
        own_skill = value.endswith("%") and label
        if not (own_skill and fold(label) in self._counts) and (facts := super().read_pair(label, value)):
            return facts
        return [replace(fact, evidence="loose") for fact in _figure(label, value)] if own_skill else []

    def _form(self, name: str) -> Fact:
        return Fact("form", self._forms.get(name) or Form(name=name), many=True)

    def _read_races(self, text: str) -> list[Fact]:
        facts, races = [], []
        for item in split(text, "/,"):
            words = item.split(" ", 4)
            while len(words) > 1 and not self._races.get(" ".join(words)) and self._forms.get(words[0]):
                facts.append(self._form(words.pop(0)))
            name = " ".join(words)
            half = re.fullmatch(r"(?i)half[- ](human )?(.+)", name)
            if half and self._races.get(half[2]):
                races += ["Human", half[2]] if half[1] or "/" not in text else [half[2]]
            else:
                races.append(unquote(name))
        entries = tuple(self._races.get(name) or Race(name=name) for name in races)
        telling = any((known := self._races.get(name)) and not known.human for name in races)
        return [Fact("races", entries, "telling" if telling else "shared"), *facts]

    def _read_classes(self, text: str) -> list[Fact]:
        careers, notes = [], []
        sign: Evidence = "shared"
        for item in split(text, "/,"):
            name, rest = take_name(item, r"\(| \d| [Ll]evel \d")
            known = self._classes.get(name)
            sign = "telling" if known else sign
            career = Career(known or CharacterClass(name=name))
            for detail in filter(None, (each.strip() for each in re.split(r"[(),]", rest))):
                if level := re.fullmatch(r"(?i)(?:level )?(\d+)", detail):
                    career = replace(career, level=_level(level[1]))
                elif earned := re.fullmatch(r"(?i)(\d+) XP", detail):
                    career = replace(career, xp=number("XP", earned[1]))
                elif detail == writer.DEED:
                    career = replace(career, deed=True)
                else:
                    notes += leftover_note(name, [detail])
            careers.append(career)
        return [Fact("classes", tuple(careers), sign), *notes]

    def _read_mutations(self, text: str) -> list[Fact]:
        facts = []
        for item in phrases(text):
            entry = self._mutations.get(item.name) or Mutation(name=item.name)
            note = ", ".join(filter(None, [*(d for d in item.details if d != "granted"), item.note]))
            mutated = Mutated(entry, granted="granted" in item.details, note=note)
            facts.append(Fact("mutation", mutated, "telling", many=True))
        return facts or [Fact("no mutations", True, many=True)]

    def _read_gear(self, text: str) -> list[Fact]:
        facts = []
        for item in phrases(text):
            entry = self._items.get(item.name) or Item(name=item.name)
            note = ", ".join(filter(None, [*(d for d in item.details if d != writer.STOWED), item.note]))
            facts.append(
                Fact("gear", Gear(entry, item.count, writer.STOWED not in item.details, note), many=True)
            )
        return facts

    def build(self, facts: Facts) -> Sheet:
        return sheet_builder.build(facts, self.content, self._items)

    def is_foe(self, sheet: Sheet) -> bool:
        return sheet.kind == "foe"

    def write(self, sheet: Sheet) -> list[Field]:
        return writer.fields(sheet)


def _figure(name: str, text: str) -> list[Fact]:
    if name in SCORES:
        sign: Evidence = "shared" if name in ("DEX", "INT", "STR") else "telling"
        return [Fact(FIGURE + name, number(name, text), sign)]
    if name in MODIFIERS:
        return [Fact(FIGURE + name, number(name, text, -MAX_NUMBER))]
    chance, bracket, modifier = text.partition("(")
    facts = [Fact(FIGURE + name, number(name, _percentage(chance)), "telling")]
    if bracket and name in _DAMAGE_OF:
        return facts + _figure(_DAMAGE_OF[name], modifier.rstrip(")"))
    return facts + leftover_note(name, [modifier.rstrip(")")])


def _percentage(text: str) -> str:
    """Converts a spreadsheet's fraction, such as 0.7, to a percentage. Other text is returned unchanged."""
    share = re.fullmatch(r"([01])[.,]([0-9]{1,2})", text)
    return share[1] + share[2].ljust(2, "0") if share else text


def _level(text: str) -> int:
    return number("Level", text, 1, _MAX_LEVEL)


def _credits(text: str) -> list[Fact]:
    return [Fact("credits", number("Gold Credits", text, -MAX_NUMBER))]
