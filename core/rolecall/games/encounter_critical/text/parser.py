"""Reads Encounter Critical sheets from text, as people type them."""

import re
from collections.abc import Sequence
from functools import partial

from rolecall.gamekit.ability_field import read_abilities
from rolecall.gamekit.condition_field import read_conditions
from rolecall.gamekit.parsing.attacks import is_only_an_attack, parse_attacks
from rolecall.gamekit.parsing.hit_points import HP_READERS
from rolecall.gamekit.parsing.parser import Evidence, Facts, ParsedFact, TypedField, doubt
from rolecall.gamekit.parsing.stat_block import StatBlockParser
from rolecall.gamekit.parsing.tokens import (
    GEAR_LABELS,
    MAX_NUMBER,
    EntryIndex,
    belongings,
    is_title,
    leftover_note,
    number,
    phrase,
    phrases,
    read_count,
    shortened,
    split,
    take_name,
    typed_name,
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
    BodyForm,
    CharacterClass,
    Content,
    Item,
    Mutation,
    Race,
)
from rolecall.games.encounter_critical.figures import MAX_LEVEL, PORTRAIT_XP
from rolecall.games.encounter_critical.sheet import Career, Gear, Mutated, Sheet
from rolecall.games.encounter_critical.text import sheet_builder, writer
from rolecall.games.encounter_critical.text.sheet_builder import FIGURE
from rolecall.structs import replace
from rolecall.text import fold

_SHORT_FORMS = {
    **dict.fromkeys(("adapt", "adaptability"), "ADA"),
    **dict.fromkeys(("lead", "ldr"), "LEA"),
    **dict.fromkeys(("attack %", "att %", "melee %", "% to hit"), MELEE),
    "missile %": MISSILE,
    "save %": SAVE,
    "magic": "MAG",
    "robot": "ROB",
    **dict.fromkeys(("saving", "saving throws", "saves"), SAVE),
    **dict.fromkeys(("melee dmg", "melee damage bonus"), MELEE_DAMAGE),
    **dict.fromkeys(("missile dmg", "missile damage bonus"), MISSILE_DAMAGE),
    **dict.fromkeys(("ranged", "ranged attack"), MISSILE),
}
_MONEY_LABELS = ("gold credits", "gold credit", "credits", "gc", "gold", "money", "cash", "wealth")
_TO_HIT = ("att", "atk", "to hit")
_MONEY = re.compile(r"(?i)(\d[\d,]{0,14}) ?(?:gc|gold credits?|credits?|gold)\.?")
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
        names |= {"intelligence": "INT", "init": INITIATIVE, "save": SAVE, **_SHORT_FORMS}
        self.figures = {
            **{label: partial(_figure, name) for label, name in names.items()},
            **HP_READERS,
            **dict.fromkeys(("xp", "experience"), partial(read_count, "xp", "XP")),
            **dict.fromkeys(("level", "lvl"), lambda text: [ParsedFact("level", _level(text))]),
            **dict.fromkeys(_MONEY_LABELS, _credits),
        }
        self._counts = self.figures.keys() - names.keys()  # never percentages, so free as a skill's name
        self.readers = {
            **self.figure_readers(),
            **dict.fromkeys(_MONEY_LABELS, self._read_money),
            **dict.fromkeys(("race", "races", "species"), self._read_races),
            **dict.fromkeys(("class", "classes"), self._read_classes),
            **dict.fromkeys(("mutations", "mutation"), self._read_mutations),
            **dict.fromkeys(("attack", "attacks", "weapon", "weapons"), self.attacks),
            **dict.fromkeys((*GEAR_LABELS, "armour", "armor"), self._read_gear),
            **dict.fromkeys(("damage", "dmg", "damage bonus"), self._read_damage),
            **dict.fromkeys(("race/class", "race and class", "race & class"), self._read_race_and_class),
            **dict.fromkeys((*_TO_HIT, "attack chance"), self.attacks),
            "form": lambda text: [self._form(unquote(name)) for name in split(text)],
            "shrinks": lambda text: [ParsedFact("shrinks", [code.upper() for code in split(text)])],
            "figures": lambda text: [ParsedFact("foe", True)] if text == writer.BY_HAND else [],
            "abilities": lambda text: read_abilities(text) or self.read_line(text),
            "conditions": lambda text: read_conditions(text, content.conditions),
            "jm": lambda text: [ParsedFact("approved", True)] if fold(text) == "approved" else [],
            "mutation charts": lambda text: [ParsedFact("expanded", "expanded" in fold(text))],
        }

    def attacks(self, text: str) -> list[ParsedFact]:
        if re.match(r"(?i)(?:melee|missile):? \d+ ?%", text):
            return self._read_run(text, labelled=True)
        if chance := re.fullmatch(r"(\d{1,3} ?%)[,;]? ?(.*)", text):  # a monster's one chance to hit
            return [
                *_figure(MELEE, chance[1]),
                *self.attacks(re.sub(r"(?i)^(?:damage|dmg):? ", "", chance[2])),
            ]
        return [ParsedFact("attack", each, many=True) for each in parse_attacks(text)]

    def _read_damage(self, text: str) -> list[ParsedFact]:
        if re.fullmatch(r"[+−–-] ?\d{1,4}|0", text):
            return [ParsedFact(sheet_builder.DAMAGE_MODIFIER, number("Damage", text, -9999), many=True)]
        return self.attacks(text) if re.match(r"(?i)\d*d\d|\d", text) else []

    def read_identity(self, words: Sequence[str], levelled: bool) -> list[ParsedFact]:
        found: dict[str, list[str]] = {"races": [], "classes": [], "forms": []}
        rest = [word for word in words if fold(word) not in ("/", "-", "–", "mutant", "hybrid")]
        while rest:
            for size in range(min(3, len(rest)), 0, -1):
                name = " ".join(rest[:size])
                if kind := self._list_that_has(name):
                    break
            else:
                size, name, kind = len(rest), " ".join(rest), "classes"
                if not (levelled and found["races"] and not found[kind] and size <= 2 and is_title(name)):
                    return []
            found[kind].append(name)
            rest = rest[size:]
        races, classes = (" / ".join(found[kind]) for kind in ("races", "classes"))
        facts = [
            *(self._read_races(races) if races else ()),
            *(self._read_classes(classes) if classes else ()),
        ]
        return [*facts, *map(self._form, found["forms"])] if facts else []

    def _list_that_has(self, name: str) -> str:
        """Returns "races", "classes" or "forms" for a name that the pack knows, or else ""."""
        if self._races.get(re.sub(r"(?i)^half[- ]", "", name)):
            return "races"
        if self._classes.get(name):
            return "classes"
        return "forms" if self._forms.get(name) else ""

    def read_pair(self, label: str, value: str) -> list[ParsedFact]:
        if fold(label) in _TO_HIT and "%" in value:
            label = MELEE
        own_skill = value.endswith("%") and label
        if not (own_skill and fold(label) in self._counts) and (facts := super().read_pair(label, value)):
            return facts
        return [replace(fact, evidence="loose") for fact in _figure(label, value)] if own_skill else []

    def _read_race_and_class(self, text: str) -> list[ParsedFact]:
        """Reads as much as it knows, and doubts the rest."""
        if facts := self._read_identity_line(text):
            return facts
        indexes = (self._races, self._classes, self._forms)
        unknown = [word for word in text.split() if not any(each.get(word) for each in indexes)]
        known = self._read_identity_line(" ".join(word for word in text.split() if word not in unknown))
        rest = " ".join(unknown)
        sentence = f"{shortened(rest)} is no race or class that is known, and is only a note."
        return [*known, *leftover_note("Race and class", [text]), doubt(sentence)]

    def _read_money(self, text: str) -> list[ParsedFact]:
        if _MONEY.fullmatch(text):
            return _credits(text)
        return self._read_labelled("gc", text) if re.match(r"\W?\d", text) else []

    def _form(self, name: str) -> ParsedFact:
        return ParsedFact("form", self._forms.get(name) or BodyForm(name=name), many=True)

    def _read_races(self, text: str) -> list[ParsedFact]:
        facts, races = [], []
        for item in split(text, "/,"):
            if aside := re.fullmatch(r'([^"(]+) \(([^()]+)\)\.?', item):
                is_form = self._forms.get(aside[2])
                facts += [self._form(aside[2])] if is_form else leftover_note(aside[1], [aside[2]])
            words = (aside[1] if aside else item).split(" ", 4)
            while len(words) > 1 and not self._races.get(" ".join(words)) and self._forms.get(words[0]):
                facts.append(self._form(words.pop(0)))
            name = " ".join(words)
            half = re.fullmatch(r"(?i)half[- ](human )?(.+)", name)
            if half and self._races.get(half[2]):
                races += ["Human", half[2]] if half[1] or "/" not in text else [half[2]]
            else:
                races.append(typed_name(name))
        entries = tuple(self._races.get(name) or Race(name=name) for name in races)
        telling = any((known := self._races.get(name)) and not known.human for name in races)
        return [ParsedFact("races", entries, "telling" if telling else "shared"), *facts]

    def _read_classes(self, text: str) -> list[ParsedFact]:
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
                elif detail == writer.PORTRAIT:
                    career = replace(career, xp=max(0, career.xp - PORTRAIT_XP))
                elif detail == writer.DEED:
                    career = replace(career, deed=True)
                else:
                    notes += leftover_note(name, [detail])
            careers.append(career)
        return [ParsedFact("classes", tuple(careers), sign), *notes]

    def _read_mutations(self, text: str) -> list[ParsedFact]:
        facts = []
        for item in phrases(text):
            entry = self._mutations.get(item.name) or Mutation(name=item.name)
            mutated = Mutated(entry, granted="granted" in item.details, note=item.remarks_besides("granted"))
            facts.append(ParsedFact("mutation", mutated, "telling", many=True))
        return facts or [ParsedFact("no mutations", True, many=True)]

    def _read_gear(self, text: str) -> list[ParsedFact]:
        facts = []
        for typed in belongings(text):
            if money := _MONEY.fullmatch(typed):
                facts += _credits(money[1])
                continue
            item = phrase(typed)
            if item.details and is_only_an_attack(typed):  # as in "staff (1-6)"
                facts += self.attacks(typed)
            entry = self._items.get(item.name) or Item(name=item.name)
            gear = Gear(
                entry, item.count, writer.STOWED not in item.details, item.remarks_besides(writer.STOWED)
            )
            facts.append(ParsedFact("gear", gear, many=True))
        return facts

    def build(self, facts: Facts) -> Sheet:
        self.check_scores({code: facts.get(FIGURE + code, 0) for code in SCORES}, facts)
        return sheet_builder.build(facts, self.content, self._items)

    def is_foe(self, sheet: Sheet) -> bool:
        return sheet.kind == "foe"

    def write(self, sheet: Sheet) -> list[TypedField]:
        return writer.fields(sheet)


def _figure(name: str, text: str) -> list[ParsedFact]:
    if name in SCORES:
        sign: Evidence = "shared" if name in ("DEX", "INT", "STR") else "telling"
        return [ParsedFact(FIGURE + name, number(name, text), sign)]
    if name in MODIFIERS:
        return [ParsedFact(FIGURE + name, number(name, text, -MAX_NUMBER))]
    chance, bracket, modifier = text.partition("(")
    value = number(name, _percentage(chance))
    is_percentage = "%" in chance or value > 20  # "Sneak 3" could be a role
    facts = [ParsedFact(FIGURE + name, value, "telling" if is_percentage else "shared")]
    if bracket and name in _DAMAGE_OF:
        return facts + _figure(_DAMAGE_OF[name], modifier.rstrip(")"))
    return facts + leftover_note(name, [modifier.rstrip(")")])


def _percentage(text: str) -> str:
    """Converts a spreadsheet's fraction, such as 0.7, to a percentage. Other text is returned unchanged."""
    share = re.fullmatch(r"([01])[.,]([0-9]{1,2})", text)
    return share[1] + share[2].ljust(2, "0") if share else text


def _level(text: str) -> int:
    return number("Level", text, 1, MAX_LEVEL)


def _credits(text: str) -> list[ParsedFact]:
    if not re.search(r"\d", text):
        return []
    money = _MONEY.fullmatch(text)
    return [ParsedFact("credits", number("Gold Credits", money[1] if money else text, -MAX_NUMBER))]
