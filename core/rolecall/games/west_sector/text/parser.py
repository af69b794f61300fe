"""Reads West Sector sheets from text, as people type them and as The Black Hack prints them."""

import re
from collections.abc import Collection, Sequence
from functools import partial

from rolecall.errors import RolecallError
from rolecall.gamekit.ability_field import ABILITY, read_abilities
from rolecall.gamekit.parsing.attacks import attacks_in_prose, parse_attacks
from rolecall.gamekit.parsing.hit_points import HP_DICE, HP_READERS, hit_points
from rolecall.gamekit.parsing.money import AMONG_GEAR, money_named
from rolecall.gamekit.parsing.parser import (
    Evidence,
    Facts,
    FoundryActor,
    Likelihood,
    LineBreak,
    ParsedFact,
    TypedField,
)
from rolecall.gamekit.parsing.stat_block import StatBlockParser
from rolecall.gamekit.parsing.tokens import (
    GEAR_LABELS,
    EntryIndex,
    Phrase,
    belongings,
    damage,
    is_nothing,
    is_title,
    leftover_note,
    number,
    phrase,
    read_count,
    same_damage,
    shortened,
    typed_name,
)
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    ArmourEntry,
    CharacterClass,
    Content,
    GearEntry,
    Species,
)
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Gear, Injury, Sheet, tidy
from rolecall.games.west_sector.sheet_edits import with_class
from rolecall.games.west_sector.text import black_hack, foundry, list_parser, weapon_parser, writer
from rolecall.games.west_sector.text.training import TrainingText
from rolecall.structs import replace, with_fields
from rolecall.text import fold, listed

_CLASSLESS = "Classless"  # holds the dice of someone whose class is not given


class WestSectorParser(StatBlockParser[Sheet, Content]):
    scores = ATTRIBUTES
    reach_mark = r"\((?i:melee|ranged|close|nearby|far ?away)[,)]"
    foundry_system = "bh2e"
    foundry_items = foundry.ITEM_TYPES

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._species, self._classes = EntryIndex(content.species), EntryIndex(content.classes)
        self._weapons, self._armour = EntryIndex(content.weapons), EntryIndex(content.armour)
        self._conditions = EntryIndex(content.conditions)
        self._gear = EntryIndex(content.gear)
        self._training = TrainingText(content)
        self.figures = {
            **{fold(n): partial(_score, code) for code, title in ATTRIBUTES.items() for n in (code, title)},
            **HP_READERS,
            **dict.fromkeys(("level", "lvl", "lv"), partial(_level, "Level", "shared")),
            **dict.fromkeys(black_hack.HIT_DICE_LABELS, black_hack.hit_dice),
            **dict.fromkeys(
                ("ap", "av", "armour points", "armor points", "armour value", "armor value"), _armour_points
            ),
            **dict.fromkeys(("xp", "experience"), partial(read_count, "xp", "Experience")),
            "times out of action": partial(read_count, "falls", "Times Out of Action"),
        }
        self.readers = {
            **self.figure_readers(),
            **self._training.readers,
            **dict.fromkeys(("species", "race"), self._read_species),
            **dict.fromkeys(("attack", "attacks", "weapon", "weapons", "atk", "att"), self.attacks),
            **dict.fromkeys(black_hack.ACTION_LABELS, _actions),
            **dict.fromkeys(("damage", "dmg"), self._read_damage),
            **dict.fromkeys(("armour", "armor"), self._read_armour),
            **dict.fromkeys(GEAR_LABELS, self._read_gear),
            **dict.fromkeys(("conditions", "condition", "effects"), self._read_conditions),
            "abilities": lambda text: read_abilities(text) or self.read_line(text),
            "class": self._read_class,
            "hit die": lambda text: [
                ParsedFact("hit_die", number("The Hit Die", text.lower().split("d")[-1], 1, 1000))
            ],
            **dict.fromkeys(("armed damage", "weapon damage", "attack damage"), black_hack.class_damage),
            "unarmed damage": lambda text: [ParsedFact("unarmed", damage(text))],
            **dict.fromkeys(("features", "special features", "class features"), list_parser.features),
            "injuries": lambda text: [
                ParsedFact("injury", Injury(name), many=True) for name in list_parser.names(text)
            ],
        }

    def attacks(self, text: str) -> list[ParsedFact]:
        if is_nothing(text):
            return [ParsedFact("no weapons", True, many=True)]
        found = black_hack.attack_lines(text) or parse_attacks(text)
        return [ParsedFact("weapon", each, many=True) for each in found]

    def read_line(self, text: str) -> list[ParsedFact]:
        if found := black_hack.attack_lines(text):
            return [ParsedFact("weapon", each, "telling", many=True) for each in found]
        if points := re.fullmatch(r"(?i)armou?r (\d{1,2})", text):
            return _armour_points(points[1])
        return super().read_line(text)

    def read_beside(self, label: str, number: str) -> list[ParsedFact]:
        """Reads the 14 of "HD 3 (14)" as hit points."""
        return self.figures["hp"](number) if fold(label) in black_hack.HIT_DICE_LABELS and int(number) else []

    def continues(self, wrap: LineBreak) -> Likelihood:
        return "yes" if black_hack.attack_line_continues(wrap) else super().continues(wrap)

    def guess_label(self, heading: str, cells: Sequence[str], others: Collection[str]) -> tuple[str, bool]:
        if not {"level", *black_hack.HIT_DICE_LABELS} & set(others):
            small = all(re.fullmatch(r"[12]?\d", cell) for cell in cells)
            is_new = not self.figures.keys() & set(others)
            return "HD" if small and is_new and heading.isupper() and 1 < len(heading) <= 3 else "", False
        is_named = re.match(r"action|attack|attaque|special", fold(heading))
        has_attacks = "name" in others and any(
            len(cell) < 2_000 and attacks_in_prose(cell) and re.search(r"d\d\)", cell) for cell in cells
        )
        return "Actions" if is_named or has_attacks else "", True

    def read_identity(self, words: Sequence[str], levelled: bool) -> list[ParsedFact]:
        for cut in range(len(words), -1, -1):
            species, rest = self._species.get(" ".join(words[:cut])), " ".join(words[cut:])
            known = self._classes.get(rest) or fold(rest) in black_hack.CLASSES
            custom = levelled and is_title(rest) and re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)?", rest)
            if (species or not cut) and (known or custom or not rest):
                return [
                    *([ParsedFact("species", species)] if species else []),
                    *(self._read_class(rest) if rest else []),
                ]
        return []

    def _read_damage(self, text: str) -> list[ParsedFact]:
        if "unarmed" in text.lower():
            return black_hack.class_damage(text)
        found = self.attacks(text)
        return found if all(fact.key != "weapon" or fact.value.damage for fact in found) else _actions(text)

    def _read_species(self, text: str) -> list[ParsedFact]:
        name = typed_name(text)
        return [ParsedFact("species", self._species.get(name) or Species(name=name))]

    def _read_class(self, text: str) -> list[ParsedFact]:
        levelled = re.fullmatch(r"(?i)([^\"\d]{1,60}?),? \(?(?:level |lvl )?(\d{1,2})\)?\.?", text)
        name = levelled[1] if levelled else typed_name(text)
        known = self._classes.get(name)
        fact = ParsedFact("class", known or writer.custom_class(name), "telling" if known else "shared")
        return [fact, *(_level("Level", "shared", levelled[2]) if levelled else ())]

    def _read_armour(self, text: str) -> list[ParsedFact]:
        said = phrase(text)
        points = re.compile(r"(?:(\d{1,6}) ?(?:/|of) ?)?(?:A[PV] ?)?(\d{1,6})(?: points?| ?A[PV])?")
        if bare := points.fullmatch(text):
            said = Phrase("Armour", details=(bare[0],))
        entry = self._armour.get(said.name)
        found = points.fullmatch(said.details[0]) if said.details else None
        if found:
            entry = replace(entry or ArmourEntry(name=said.name, points=0), points=int(found[2]))
        if entry is None:
            return [] if is_nothing(text) else [ParsedFact("armour name", typed_name(text), "loose")]
        spent = entry.points - int(found[1]) if found and found[1] else 0
        more = leftover_note(said.name, [*said.details[bool(found) :], said.note])
        return [ParsedFact("armour", (entry, spent)), *more]

    def _read_gear(self, text: str) -> list[ParsedFact]:
        facts = []
        for item in belongings(text):
            said = phrase(item)
            entry = self._gear.get(said.name) or GearEntry(name=said.name)
            gear = Gear(replace(entry, text=said.remarks_besides(writer.NIMBLE) or entry.text), said.count)
            fact = ParsedFact("gear", (gear, writer.NIMBLE in said.details), many=True)
            amount = money_named(item)
            facts.append(ParsedFact(AMONG_GEAR, (amount, fact), many=True) if amount else fact)
        return facts

    def _read_conditions(self, text: str) -> list[ParsedFact]:
        return list_parser.conditions(text, self._conditions)

    def build(self, facts: Facts) -> Sheet:
        scores = {code: facts.get(code) for code in ATTRIBUTES if code in facts}
        if 0 < len(scores) <= 2 and any(fact.is_hit_dice for fact in facts.in_order):
            given = ", ".join(f"{code} {value}" for code, value in scores.items())
            facts.notes.append(given)
            facts.doubts.append(f"A foe has no attributes, so {given} went to the notes.")
            scores = {}
        self.check_scores(scores, facts)
        if scores and (lacking := [code for code in ATTRIBUTES if code not in scores]):
            raise RolecallError(
                f"A character needs all six attributes, and this one lacks {listed(lacking)}."
            )
        left, most = hit_points(facts) or (0, 0)
        armour, spent = _worn_armour(facts)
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
            abilities=tuple(facts.all(ABILITY)),
            falls=facts.get("falls", 0),
        )
        sheet = with_fields(sheet, dict.fromkeys(facts.all("flag"), True))
        changes = {key: facts.get(key) for key in ("hit_die", "armed", "unarmed") if key in facts}
        chosen: CharacterClass | None = facts.get(
            "class", writer.custom_class(_CLASSLESS) if changes else None
        )
        if chosen:
            sheet = with_class(sheet, replace(chosen, **changes))
        if not scores and self.content.foe_damage:
            sheet = replace(sheet, foe_damage=self.content.foe_damage[-1])
        sheet = list_parser.with_features(sheet, facts)
        _check_level(sheet, facts)
        for words in facts.all("actions"):
            own_hp = re.search(r"\d?d\d+ ?(?:HP|PV|PG|PF|TP)\b", words) if len(words.split()) < 6 else None
            if unused := own_hp[0] if own_hp else "HP" in words.upper() and self.unused_figure(words, facts):
                facts.doubts.append(f"{shortened(unused)} is only a note, and is not on the sheet.")
        sheet = weapon_parser.with_parsed_weapons(sheet, facts, self._weapons, self._conditions)
        return tidy(self._training.applied(sheet, facts))

    def is_foe(self, sheet: Sheet) -> bool:
        return not sheet.is_character and (
            not sheet.character_class or sheet.character_class.name == _CLASSLESS
        )

    def write(self, sheet: Sheet) -> list[TypedField]:
        return [*writer.fields(sheet, self._classes, self._gear), *self._training.fields(sheet)]

    def from_foundry(self, actor: FoundryActor) -> list[tuple[str, str]] | None:
        return foundry.fields(actor)


def _score(code: str, text: str) -> list[ParsedFact]:
    sign: Evidence = "telling" if code in ("CON", "WIS", "CHA") else "shared"
    return [ParsedFact(code, number(code, text), sign)]


def _level(title: str, sign: Evidence, text: str) -> list[ParsedFact]:
    return [ParsedFact("level", number(title, text, 1, MAX_LEVEL), sign)]


def _actions(text: str) -> list[ParsedFact]:
    """Reads what a monster does. The words go to the notes, and any attacks in them become weapons."""
    found = black_hack.attack_lines(text) or attacks_in_prose(text)
    return [
        *(ParsedFact("weapon", each, many=True) for each in found),
        *leftover_note("", [text]),
        ParsedFact("actions", text, "loose", many=True),
    ]


def _armour_points(text: str) -> list[ParsedFact]:
    left, _, most = text.partition("/")
    points = number("Armour points", most or left)
    return [ParsedFact("armour points", (points, points - number("Armour points", left)))]


def _worn_armour(facts: Facts) -> tuple[ArmourEntry | None, int]:
    """Returns the armour and its points spent, whose name and points may have come in separate fields."""
    armour, spent = facts.get("armour", (None, 0))
    name = facts.get("armour name")
    if "armour points" in facts:
        points, spent = facts.get("armour points")
        armour = (
            replace(armour or ArmourEntry(name=name or "Armour", points=0), points=points) if points else None
        )
    elif name:
        facts.notes.append(f"Armour: {name}")
        facts.doubts.append(f"No points are given for the armour {shortened(name)}, so it is only a note.")
    return armour, spent


def _check_level(sheet: Sheet, facts: Facts) -> None:
    """Adds a doubt where a foe's Hit Dice are a default, or where dice for its HP can't be used."""
    if not sheet.is_character and "level" not in facts and not facts.exact:
        facts.doubts.append("No Hit Dice or attributes were found, so this is read as HD 1.")
    dice = facts.get(HP_DICE)
    if dice and not sheet.max_hp and not same_damage(dice, f"{sheet.level}d{sheet.hit_die}"):
        facts.doubts.append(f"HP will be rolled on {sheet.level}d{sheet.hit_die}, and not on {dice}.")
