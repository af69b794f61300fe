"""West Sector sheets as people type them."""

import re
from functools import partial

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.attacks import parse_attacks
from rolecall.gamekit.parsing.parser import Evidence, Fact, Facts, Field, FoundryActor
from rolecall.gamekit.parsing.stat_block import StatBlockParser
from rolecall.gamekit.parsing.tokens import (
    HP_READERS,
    EntryIndex,
    Phrase,
    damage,
    hit_points,
    is_nothing,
    leftover_note,
    number,
    phrase,
    phrases,
    read_count,
    unquote,
)
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    ArmourEntry,
    CharacterClass,
    Content,
    EffectEntry,
    FeatureEntry,
    GearEntry,
    Species,
)
from rolecall.games.west_sector.sheet import (
    FOE_HIT_DIE,
    HP,
    MAX_LEVEL,
    Effect,
    Feature,
    Gear,
    Injury,
    Sheet,
    tidy,
    with_class,
)
from rolecall.games.west_sector.text import foundry, weapon_parser, writer
from rolecall.structs import replace, with_fields
from rolecall.text import fold, listed

_FLAGS = {fold(title): flag for flag, title in writer.FLAGS.items()}


class WestSectorParser(StatBlockParser[Sheet, Content]):
    scores = ATTRIBUTES
    reach_mark = r"\((?:melee|ranged)\)"
    foundry_system = "bh2e"

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._species, self._classes = EntryIndex(content.species), EntryIndex(content.classes)
        self._weapons, self._armour = EntryIndex(content.weapons), EntryIndex(content.armour)
        self._conditions = EntryIndex(content.conditions)
        self._gear = EntryIndex(content.gear)
        self.figures = {
            **{fold(n): partial(_score, code) for code, title in ATTRIBUTES.items() for n in (code, title)},
            **HP_READERS,
            **dict.fromkeys(("level", "lvl", "lv"), partial(_level, "Level", "shared")),
            **dict.fromkeys(("hd", "hit dice"), _hit_dice),
            **dict.fromkeys(("xp", "experience"), partial(read_count, "xp", "Experience")),
            "times out of action": partial(read_count, "falls", "Times Out of Action"),
        }
        self.readers = {
            **self.figure_readers(),
            **dict.fromkeys(("species", "race"), self._read_species),
            **dict.fromkeys(("attack", "attacks", "weapon", "weapons"), self.attacks),
            **dict.fromkeys(("armour", "armor"), self._read_armour),
            **dict.fromkeys(("gear", "equipment", "inventory"), self._read_gear),
            **dict.fromkeys(("conditions", "condition", "effects"), self._read_conditions),
            "class": self._read_class,
            "hit die": lambda text: [
                Fact("hit_die", number("The Hit Die", text.lower().split("d")[-1], 1, 1000))
            ],
            "armed damage": lambda text: [Fact("armed", damage(text))],
            "unarmed damage": lambda text: [Fact("unarmed", damage(text))],
            "damage": lambda text: self.attacks(damage(text)),
            "features": _features,
            "injuries": lambda text: [Fact("injury", Injury(name), many=True) for name in _names(text)],
        }

    def attacks(self, text: str) -> list[Fact]:
        if is_nothing(text):
            return [Fact("no weapons", True, many=True)]
        return [Fact("weapon", each, many=True) for each in parse_attacks(text)]

    def _read_species(self, text: str) -> list[Fact]:
        name = unquote(text)
        return [Fact("species", self._species.get(name) or Species(name=name))]

    def _read_class(self, text: str) -> list[Fact]:
        levelled = re.fullmatch(r"(?i)([^\"\d]{1,60}?),? \(?(?:level |lvl )?(\d{1,2})\)?", text)
        name = levelled[1] if levelled else unquote(text)
        known = self._classes.get(name)
        fact = Fact("class", known or writer.custom_class(name), "telling" if known else "shared")
        return [fact, *(_level("Level", "shared", levelled[2]) if levelled else ())]

    def _read_armour(self, text: str) -> list[Fact]:
        said = phrase(text)
        points = re.compile(r"(?:(\d{1,6}) ?(?:/|of) ?)?(\d{1,6})(?: points?)?")
        if bare := points.fullmatch(text):
            said = Phrase("Armour", details=(bare[0],))
        entry = self._armour.get(said.name)
        found = points.fullmatch(said.details[0]) if said.details else None
        if found:
            entry = replace(entry or ArmourEntry(name=said.name, points=0), points=int(found[2]))
        if entry is None:
            return []
        spent = entry.points - int(found[1]) if found and found[1] else 0
        more = leftover_note(said.name, [*said.details[bool(found) :], said.note])
        return [Fact("armour", (entry, spent)), *more]

    def _read_gear(self, text: str) -> list[Fact]:
        facts = []
        for said in phrases(text):
            entry = self._gear.get(said.name) or GearEntry(name=said.name)
            note = ", ".join(filter(None, [*(d for d in said.details if d != writer.NIMBLE), said.note]))
            gear = Gear(replace(entry, text=note or entry.text), said.count)
            facts.append(Fact("gear", (gear, writer.NIMBLE in said.details), many=True))
        return facts

    def _read_conditions(self, text: str) -> list[Fact]:
        return _conditions(text, self._conditions)

    def build(self, facts: Facts) -> Sheet:
        scores = {code: facts.get(code) for code in ATTRIBUTES if code in facts}
        if scores and (lacking := [code for code in ATTRIBUTES if code not in scores]):
            raise RolecallError(
                f"A character needs all six attributes, and this one lacks {listed(lacking)}."
            )
        left, most = hit_points(facts) or (0, 0)
        armour, spent = facts.get("armour", (None, 0))
        flags = facts.all("flag")
        sheet = Sheet(
            kind="character" if scores else "foe",
            level=facts.get("level", 1),
            hp=left,
            scores=scores,
            overrides={HP: most} if most else {},
            species=facts.get("species"),
            xp=facts.get("xp", 0),
            armour=armour,
            armour_spent=spent,
            gear=tuple(
                replace(each, entry=replace(each.entry, melee_dex=nimble)) if nimble or facts.exact else each
                for each, nimble in facts.all("gear")
            ),
            effects=tuple(facts.all("effect")),
            injuries=tuple(facts.all("injury")),
            falls=facts.get("falls", 0),
        )
        sheet = with_fields(sheet, dict.fromkeys(flags, True))
        changes = {key: facts.get(key) for key in ("hit_die", "armed", "unarmed") if key in facts}
        chosen: CharacterClass | None = facts.get(
            "class", writer.custom_class("Classless") if changes else None
        )
        if chosen:
            sheet = with_class(sheet, replace(chosen, **changes))
        if not scores and self.content.foe_damage:
            sheet = replace(sheet, foe_damage=self.content.foe_damage[-1])
        sheet = _with_features(sheet, facts)
        return tidy(weapon_parser.with_parsed_weapons(sheet, facts, self._weapons, self._conditions))

    def is_foe(self, sheet: Sheet) -> bool:
        return not sheet.is_character and not sheet.character_class

    def write(self, sheet: Sheet) -> list[Field]:
        return writer.fields(sheet, self._classes, self._gear)

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        return foundry.fields(actor)


def _score(code: str, text: str) -> list[Fact]:
    score, _, aside = text.partition("(")  # a modifier, of which this game has none
    sign: Evidence = "telling" if code in ("CON", "WIS", "CHA") else "shared"
    return [Fact(code, number(code, score), sign), *leftover_note(code, [aside.rstrip(")")])]


def _hit_dice(text: str) -> list[Fact]:
    """A count, or dice: `3d8` is three of the usual kind, and `d10` a character's Hit Die."""
    if dice := re.fullmatch(r"(?i)(\d{0,2})d(\d{1,3})", text):
        usual = dice[1] and int(dice[2]) == FOE_HIT_DIE
        count = _level("HD", "telling", dice[1]) if dice[1] else []
        return count if usual else [*count, Fact("hit_die", number("The Hit Die", dice[2], 1, 1000))]
    return _level("HD", "telling", text)


def _level(title: str, sign: Evidence, text: str) -> list[Fact]:
    return [Fact("level", number(title, text, 1, MAX_LEVEL), sign)]


def _names(text: str) -> list[str]:
    return [said.name if said == Phrase(said.name) else str(said) for said in phrases(text)]


def _features(text: str) -> list[Fact]:
    return [Fact("feature", said, many=True) for said in phrases(text)]


def _with_features(sheet: Sheet, facts: Facts) -> Sheet:
    known = {fold(each.name): each for each in sheet.features}
    features: dict[object, Feature] = {} if facts.exact else dict(known.items())
    for place, said in enumerate(facts.all("feature")):
        feature = known.get(fold(said.name)) or Feature(FeatureEntry(name=said.name))
        for detail in said.details:
            if uses := re.fullmatch(r"(\d{1,6}) of (\d{1,6}) uses", detail):
                feature = Feature(replace(feature.entry, uses=int(uses[2])), int(uses[1]))
            elif die := re.fullmatch(r"(?:d(\d{1,2})|empty) of d(\d{1,2})", detail):
                feature = Feature(replace(feature.entry, extra_attack_die=int(die[2])), int(die[1] or 0))
            elif defence := re.fullmatch(r"([+-]\d{1,2}) on STR defence", detail):
                feature = replace(feature, entry=replace(feature.entry, strength_defence=int(defence[1])))
            else:
                facts.notes.append(f"{said.name}: {detail}")
        feature = replace(feature, entry=replace(feature.entry, text=said.note or feature.entry.text))
        features[place if facts.exact else fold(said.name)] = feature
    return replace(sheet, features=tuple(features.values()))


def _conditions(text: str, known: EntryIndex[EffectEntry]) -> list[Fact]:
    facts = []
    for said in phrases(text):
        unread = [said.note]
        if flag := _FLAGS.get(fold(said.name)):
            facts.append(Fact("flag", flag, many=True))
            unread += said.details
        elif entry := known.get(said.name):
            effect = Effect(entry.name, entry=entry)
            for detail in said.details:
                if turns := re.fullmatch(r"(\d{1,6}) turns?", detail):
                    effect = replace(effect, turns=int(turns[1]))
                elif detail.startswith("until ") and detail[6:].upper() in ATTRIBUTES:
                    effect = replace(effect, test=detail[6:].upper())
                elif detail == writer.BY_HAND:
                    effect = replace(effect, turns=0)
                elif detail == writer.COSTLY:
                    effect = replace(effect, costs_action=True)
                else:
                    unread.append(detail)
            facts.append(Fact("effect", effect, many=True))
        else:
            facts += leftover_note("Condition", [str(said)])
            continue
        facts += leftover_note(said.name, unread)
    return facts
