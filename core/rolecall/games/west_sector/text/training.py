"""Reads and writes a sheet's proficiencies, its weapons' kinds, and what it has of the Force."""

import re
from functools import cache, partial
from typing import get_args

from rolecall.errors import RolecallError
from rolecall.gamekit.abilities import TARGETS
from rolecall.gamekit.parsing.parser import Facts, ParsedFact, Reader, TypedField
from rolecall.gamekit.parsing.tokens import (
    EntryIndex,
    Phrase,
    damage,
    is_nothing,
    leftover_note,
    phrases,
    quote,
    shortened,
    unquote,
    written_damage,
)
from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import (
    NEEDS_TRAINING,
    RANGES,
    CharacterClass,
    Content,
    FormEntry,
    PowerEntry,
    WeaponKind,
    usual_kind,
)
from rolecall.games.west_sector.proficiency import lightsaber, untrained_apart_from_held
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.packs.entries import find
from rolecall.structs import replace, with_fields
from rolecall.text import fold, listed

_NO_KIND = "other"
_FORM_FLAGS = {
    "counter-attacks": "counter",
    "helps defence": "defence",
    "helps attacks": "attack",
    "helps powers": "powers",
    "adds damage": "adds_damage",
}
_POWER_WORDS: dict[str, tuple[str, object]] = {
    **{words: ("targets", key) for key, words in TARGETS.items()},
    **{reach: ("reach", reach) for reach in RANGES},
    "armed damage": ("deals", "armed"),
    "unarmed damage": ("deals", "unarmed"),
    "piercing": ("piercing", True),
    "pushes": ("pushes", True),
    "heals a Hit Die": ("mends", True),
    "weaker foes only": ("weaker_only", True),
}
_FOLDED_POWER_WORDS = {fold(words): meaning for words, meaning in _POWER_WORDS.items()}


class TrainingText:
    """A field is written only where the sheet differs from what its class and weapons imply.

    A form or power is written by name, with its details only where they are not the pack's.
    """

    def __init__(self, content: Content) -> None:
        self._usual_kind = cache(partial(usual_kind, content))
        self._content = content
        self._forms, self._powers = EntryIndex(content.forms), EntryIndex(content.powers)
        self.readers: dict[str, Reader] = {
            **dict.fromkeys(("force-sensitive", "force sensitive"), _read_sensitive),
            "lightsaber forms": self._read_forms,
            "force powers": self._read_powers,
            "force die": _read_force_die,
            "not proficient": _read_untrained,
            "weapon kinds": _read_kinds,
        }

    def applied(self, sheet: Sheet, facts: Facts) -> Sheet:
        """Returns the sheet, which has its class and weapons, with what these fields said."""
        lessons = facts.all("form") + facts.all("power")
        if lessons and not sheet.is_character:
            facts.notes.append(names := ", ".join(each.name for each in lessons))
            facts.doubts.append(
                f"A foe has no forms or Force powers, so {shortened(names)} went to the notes."
            )
            lessons = []
        lessons = list({(type(each), fold(each.name)): each for each in lessons}.values())
        kinds = dict(facts.all("weapon kind"))
        weapons = tuple(
            replace(each, entry=replace(each.entry, kind=kinds.get(each.name, self._usual_kind(each.name))))
            for each in sheet.weapons
        )
        sheet = force.with_lessons(replace(sheet, weapons=weapons), lessons)
        sheet = replace(
            sheet,
            sensitive=sheet.is_character and facts.get("sensitive", _looks_sensitive(sheet)),
            untrained=facts.get("untrained", untrained_apart_from_held(sheet)),
        )
        return force.with_force_die(sheet, facts.get("force die")) if "force die" in facts else sheet

    def fields(self, sheet: Sheet) -> list[TypedField]:
        kinds = (
            str(Phrase(each.name, details=(each.entry.kind or _NO_KIND,)))
            for each in sheet.weapons
            if each.entry.kind != self._usual_kind(each.name)
        )
        usual = replace(sheet, character_class=self._pack_class(sheet))
        untrained = (
            ""
            if sheet.untrained == untrained_apart_from_held(usual)
            else ", ".join(sheet.untrained) or "none"
        )
        sensitive = "yes" if sheet.sensitive else "no" if _looks_sensitive(usual) else ""
        die = force.force_die(sheet)
        return [
            TypedField("Weapon kinds", ", ".join(kinds)),
            TypedField("Not proficient", untrained),
            TypedField("Force-sensitive", sensitive),
            TypedField("Force die", (f"d{die}" if die else "gone") if sheet.force_spent else ""),
            TypedField("Lightsaber forms", ", ".join(self._form_words(each.entry) for each in sheet.forms)),
            TypedField("Force powers", ", ".join(self._power_words(each.entry) for each in sheet.powers)),
        ]

    def _pack_class(self, sheet: Sheet) -> CharacterClass | None:
        """Returns the class that reading the sheet's class name would give."""
        return sheet.character_class and find(self._content.classes, sheet.character_class.name)

    def _form_words(self, form: FormEntry) -> str:
        if form == self._forms.get(form.name):
            return quote(form.name)
        details = tuple(words for words, flag in _FORM_FLAGS.items() if getattr(form, flag))
        return str(Phrase(form.name, details=details or ("no effect",), note=form.text))

    def _power_words(self, power: PowerEntry) -> str:
        if power == self._powers.get(power.name):
            return quote(power.name)
        details = (
            *(words for words, (field, value) in _POWER_WORDS.items() if getattr(power, field) == value),
            power.damage and f"damage {written_damage(power.damage)}",
            *(f"leaves {quote(name)}" for name in power.leaves),
        )
        return str(Phrase(power.name, details=details, note=power.text))

    def _read_forms(self, text: str) -> list[ParsedFact]:
        facts = []
        for said in phrases(text):
            if fold(said.name) == fold(force.DEFAULT_FORM.name):
                # Nothing is stored, but a field with no fact would go to the notes.
                facts.append(ParsedFact("default form", True, many=True))
                continue
            flags = {_FORM_FLAGS[fold(each)]: True for each in said.details if fold(each) in _FORM_FLAGS}
            unread = [each for each in said.details if fold(each) not in (*_FORM_FLAGS, "no effect")]
            known = self._forms.get(said.name) if len(unread) == len(said.details) else None
            form = with_fields(known or FormEntry(name=said.name), flags)
            facts.append(ParsedFact("form", replace(form, text=said.note or form.text), many=True))
            facts += leftover_note(said.name, unread)
        return facts

    def _read_powers(self, text: str) -> list[ParsedFact]:
        facts = []
        for said in phrases(text):
            fields, leaves, unread = dict[str, object](), [], []
            for detail in said.details:
                word, _, rest = detail.partition(" ")
                if meaning := _FOLDED_POWER_WORDS.get(fold(detail)):
                    fields[meaning[0]] = meaning[1]
                elif fold(word) == "damage" and rest:
                    fields["damage"] = damage(rest)
                elif fold(word) == "leaves" and rest:
                    leaves.append(unquote(rest))
                else:
                    unread.append(detail)
            known = None if "targets" in fields else self._powers.get(said.name)
            power = with_fields(known or PowerEntry(name=said.name), fields)
            power = replace(power, text=said.note or power.text, leaves=tuple(leaves) or power.leaves)
            facts += [ParsedFact("power", power, many=True), *leftover_note(said.name, unread)]
        return facts


def _looks_sensitive(sheet: Sheet) -> bool:
    by_class = sheet.character_class and sheet.character_class.sensitive
    return sheet.is_character and bool(by_class or lightsaber(sheet) or sheet.forms or sheet.powers)


def _read_sensitive(text: str) -> list[ParsedFact]:
    if fold(text) not in ("yes", "y", "true", "no", "n", "false"):
        raise RolecallError(f"Force-sensitive must be yes or no, not {shortened(text)}.")
    return [ParsedFact("sensitive", fold(text)[0] in "yt")]


def _read_force_die(text: str) -> list[ParsedFact]:
    found = re.fullmatch(r"(?:1?d([0-9]{1,2})|gone|empty|none)(?: of d[0-9]{1,2})?", fold(text))
    if not found or int(found[1] or 0) not in USAGE_DICE:
        raise RolecallError(
            f"The Force die must be d4, d6, d8, d10, d12, d20 or gone, not {shortened(text)}."
        )
    return [ParsedFact("force die", int(found[1] or 0))]


def _read_untrained(text: str) -> list[ParsedFact]:
    kinds = [] if is_nothing(text) else [fold(said.name).removesuffix("s") for said in phrases(text)]
    for kind in kinds:
        if kind not in NEEDS_TRAINING:
            raise RolecallError(f"Not proficient takes {listed(NEEDS_TRAINING)}, not {shortened(kind)}.")
    return [ParsedFact("untrained", tuple(dict.fromkeys(kinds)))]


def _read_kinds(text: str) -> list[ParsedFact]:
    facts = []
    for said in phrases(text):
        kind = fold(" ".join(said.details))
        if kind == _NO_KIND or (kind and kind in get_args(WeaponKind)):
            facts.append(ParsedFact("weapon kind", (said.name, kind.replace(_NO_KIND, "")), many=True))
        else:
            facts += leftover_note("Weapon kind", [str(said)])
    return facts
