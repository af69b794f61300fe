"""The outline of a West Sector sheet. A ship's groups are in `ships/outline.py`."""

from collections.abc import Callable
from typing import Any

from rolecall.gamekit.abilities import abilities_group
from rolecall.gamekit.ability_text import modifier_detail
from rolecall.gamekit.outline.groups import Group, Outline
from rolecall.gamekit.outline.parts import (
    AddBlank,
    AddEntry,
    Amount,
    Cell,
    EntryPick,
    Figures,
    Flag,
    Glance,
    Items,
    Remark,
    Setting,
    Track,
)
from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.west_sector import force, levels, sheet_edits
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    RANGES,
    Content,
    FeatureEntry,
    FormEntry,
    GearEntry,
    PowerEntry,
    Species,
    WeaponEntry,
)
from rolecall.games.west_sector.description import ending, feature_state, on_a_hit
from rolecall.games.west_sector.rebuilding import with_other_class
from rolecall.games.west_sector.sheet import (
    MAX_LEVEL,
    Effect,
    Feature,
    Gear,
    Injury,
    KnownForm,
    Power,
    Sheet,
    Weapon,
    damage_dice,
    figure,
    with_hp,
)
from rolecall.games.west_sector.ships import outline as ships
from rolecall.games.west_sector.usage_dice import usage_die_choices, usage_track
from rolecall.packs.shipped import shipped_content
from rolecall.structs import replace, with_path
from rolecall.text import clauses, signed


def _is_character(sheet: Sheet) -> bool:
    return sheet.is_character


def _is_person(sheet: Sheet) -> bool:
    return sheet.ship is None


def _has_room_for(part: Items[Sheet, Any]) -> Callable[[Sheet], object]:
    """Returns the test for a list that every character has, and a foe only while it holds something."""
    return lambda sheet: _is_person(sheet) and (sheet.is_character or part.items(sheet))


def _score(code: str) -> Callable[[Sheet], str]:
    return lambda sheet: str(figure(sheet, code).value) if code in sheet.scores else ""


def _armour_points(sheet: Sheet) -> str:
    return f"{sheet.armour_left}/{sheet.armour.points}" if sheet.armour else ""


def _weapon_state(sheet: Sheet, weapon: Weapon) -> str:
    ammo = "empty" if weapon.empty else f"ammo d{weapon.ammo}" if weapon.ammo else ""
    leaves = weapon.entry.inflicts and on_a_hit(weapon.entry, shipped_content("west-sector", Content))
    return clauses(ammo, damage_dice(sheet, weapon), weapon.entry.reach, leaves)


def _feature_track(feature: Feature) -> Track | None:
    entry = feature.entry
    if entry.extra_attack_die:
        return usage_track(entry.extra_attack_die, feature.left)
    return Track(max(entry.uses, feature.left), entry.uses - feature.left) if entry.uses else None


def _what_it_does(sheet: Sheet, effect: Effect) -> str:
    modifier = f"{signed(effect.entry.modifier)} to tests" if effect.entry.modifier else ""
    return ". ".join(filter(None, (modifier, effect.entry.text)))


def _with_lesson(sheet: Sheet, lesson: force.Lesson) -> Sheet:
    return force.with_lessons(sheet, [lesson])


SPECIES = EntryPick[Sheet](
    "Species", "species", table="species", keyword="Species", custom=lambda name: Species(name=name)
)
CLASS = EntryPick[Sheet]("Class", "character_class", table="classes", keyword="Class", write=with_other_class)
LEVEL = Amount[Sheet](
    "Level",
    "level",
    also=("kind", "foe_damage"),
    low=1,
    high=MAX_LEVEL,
    write=levels.with_level,
    line=lambda sheet: ("Level" if sheet.is_character else "HD", str(sheet.level)),
    glances=(Glance("Level", 3, lambda sheet: str(sheet.level)),),
)
XP = Amount[Sheet](
    "Experience",
    "xp",
    when=_is_character,
    glances=(Glance("XP", 4, lambda sheet: f"{sheet.xp}/{sheet.level}"),),
)
HIT_POINTS = Amount[Sheet](
    "HP",
    "hp",
    write=with_hp,
    line=lambda sheet: ("HP", f"{sheet.hp}/{most}") if (most := sheet.max_hp) else None,
)
ARMOUR = EntryPick[Sheet](
    "Armour",
    "armour",
    table="armour",
    keyword="Armour",
    write=lambda sheet, armour: replace(sheet, armour=armour, armour_spent=0),
    line=lambda sheet: (sheet.armour.name, _armour_points(sheet)) if sheet.armour else None,
    glances=(Glance("Armour", 4, _armour_points),),
)
ARMOUR_POINTS = Amount[Sheet](
    "Armour points left",
    "armour_spent",
    high=99,
    when=lambda sheet: sheet.armour,
    read=lambda sheet: sheet.armour_left,
    write=sheet_edits.with_armour_points,
    line=lambda _: None,
    in_play=True,
)
FALLS = Amount[Sheet]("Times Out of Action", "falls", high=99, when=_is_character)
UNTRAINED = Remark[Sheet]("Not proficient", "untrained", words=lambda sheet: ", ".join(sheet.untrained))
SCORES = Figures[Sheet](
    "Attributes",
    "scores",
    also=("overrides", "gains"),
    names=lambda sheet: sheet.scores,
    figure=figure,
    by_hand=sheet_edits.with_override,
    titles=ATTRIBUTES,
    glances=tuple(Glance(code, 2, _score(code)) for code in ATTRIBUTES),
)
WEAPONS = Items[Sheet, Weapon](
    "Weapons",
    "weapons",
    keyword="Weapon",
    write=sheet_edits.with_weapons,
    state=_weapon_state,
    cells=(
        Cell("Weapon", "entry.name", bold=True),
        Cell("Reach", "entry.reach", 80, choices=lambda _: {each: each for each in RANGES}),
        Cell(
            "Dice",
            "entry.damage",
            56,
            write=lambda weapon, dice: with_path(weapon, "entry.damage", damage(dice) if dice else ""),
            placeholder="–",
            centred=True,
        ),
        Cell(
            "Bonus",
            "entry.bonus",
            48,
            kind=int,
            words=lambda _, each: signed(each.entry.bonus),
            low=-20,
            high=20,
        ),
        Cell(
            "Ammo",
            lambda _, each: each.ammo if each.entry.ammo else None,
            62,
            write=sheet_edits.with_ammo_die,
            choices=lambda _: {None: "–"} | usage_die_choices("empty"),
        ),
    ),
    adding=(
        AddEntry(
            "Add a weapon",
            lambda _, content: content.weapons,
            sheet_edits.with_new_weapon,
            lambda name: WeaponEntry(name=name),
        ),
    ),
    empty="Unarmed.",
)
GEAR = Items[Sheet, Gear](
    "Gear",
    "gear",
    keyword="Gear",
    state=lambda _, each: "" if each.count == 1 else f"×{each.count}",
    title=lambda each: each.name if each.count == 1 else f"{each.name} ×{each.count}",
    details=lambda _, each: [each.entry.text],
    cells=(
        Cell("Item", "entry.name", 150),
        Cell("Note", "entry.text", placeholder="…"),
        Cell("Count", "count", 50, kind=int, in_play=True),
        Cell("Melee DEX", "entry.melee_dex", 76, kind=bool),
    ),
    adding=(
        AddEntry(
            "Add gear",
            lambda _, content: content.gear,
            sheet_edits.with_new_gear,
            lambda name: GearEntry(name=name),
        ),
    ),
    empty="Empty pockets.",
    in_play=True,
)
FEATURES = Items[Sheet, Feature](
    "Features",
    "features",
    keyword="Feature",
    state=lambda _, each: feature_state(each),
    track=_feature_track,
    cells=(
        Cell("Feature", "entry.name", 130, bold=True),
        Cell("What it does", "entry.text", placeholder="…"),
        Cell(
            "Left",
            "left",
            54,
            kind=int,
            write=sheet_edits.with_uses_left,
            words=lambda _, each: feature_state(each),
            placeholder="–",
            high=20,
        ),
    ),
    adding=(AddBlank("Add a feature", lambda _: Feature(FeatureEntry(name="Feature"))),),
    empty="None.",
    in_play=True,
)
SENSITIVE = Flag[Sheet](
    "Force-sensitive",
    "sensitive",
    meaning="Anyone else wields a lightsaber at Disadvantage.",
    when=_is_character,
)
FORCE_DIE = Setting[Sheet](
    "Force die",
    "force_spent",
    meaning="A stand-in. It rises a size with a new day, and refills after a mission.",
    when=lambda sheet: sheet.sensitive,
    read=force.force_die,
    write=force.with_force_die,
    choices=lambda sheet: usage_die_choices("gone", force.full_die(sheet)),
    in_play=True,
)
FORMS = Items[Sheet, KnownForm](
    "Forms",
    "forms",
    keyword="Form",
    state=lambda sheet, each: "form",
    details=lambda _, each: [each.entry.text],
    cells=(Cell("Form", "name", 130, bold=True, fixed=True), Cell("What it does", "entry.text", fixed=True)),
    adding=(
        AddEntry("Learn a form", force.unlearned_forms, _with_lesson, lambda name: FormEntry(name=name)),
    ),
    in_play=True,
)
POWERS = Items[Sheet, Power](
    "Powers",
    "powers",
    keyword="Power",
    state=lambda sheet, each: "power",
    details=lambda _, each: [each.entry.text],
    cells=(Cell("Power", "name", 84, bold=True, fixed=True), Cell("On a pass", "entry.text", fixed=True)),
    adding=(
        AddEntry("Learn a power", force.unlearned_powers, _with_lesson, lambda name: PowerEntry(name=name)),
    ),
)
EFFECTS = Items[Sheet, Effect](
    "Effects",
    "effects",
    keyword="Condition",
    state=lambda sheet, each: ending(each, sheet),
    details=lambda sheet, each: [modifier_detail(each.entry.modifier), ending(each, sheet)],
    cells=(
        Cell("Effect", "name", 130, bold=True, fixed=True),
        Cell("What it does", _what_it_does),
        Cell("Lasts", lambda sheet, each: ending(each, sheet), 150),
    ),
    empty="No status effects.",
)
DAZED = Flag[Sheet]("Dazed", "dazed", meaning="Disadvantage on every test, for half an hour.", in_play=True)
CRACKED_BONES = Flag[Sheet](
    "Cracked bones",
    "cracked_bones",
    meaning="Disadvantage on STR, DEX and CON tests until the mission ends.",
    in_play=True,
)
HEALED_TODAY = Flag[Sheet](
    "Healed today",
    "healed_today",
    line=lambda sheet: ("Healed by rest today", "") if sheet.healed_today else None,
)
INJURIES = Items[Sheet, Injury](
    "Injuries",
    "injuries",
    keyword="Injury",
    cells=(Cell("Lasting injury", "name"),),
    adding=(AddBlank("Add an injury", lambda _: Injury("Injury")),),
    in_play=True,
)
DEAD = Remark[Sheet]("Dead", "dead", words=lambda sheet: "yes" if sheet.dead else "")
HOW_ROLLED = Remark[Sheet]("How rolled", "score_rolls", words=lambda sheet: sheet.how_rolled)

CONDITIONS = Group("Conditions", [EFFECTS, DAZED, CRACKED_BONES, HEALED_TODAY, INJURIES, DEAD], 5)
PERSON = (
    Group(
        "Character",
        [SPECIES, CLASS, LEVEL, HIT_POINTS, XP, ARMOUR, ARMOUR_POINTS, FALLS, HOW_ROLLED, UNTRAINED],
        9,
        _is_person,
    ),
    Group("Attributes", [SCORES], 8, _is_character),
    Group("Weapons", [WEAPONS], 6, _is_person),
    Group("Gear", [GEAR], 1, _has_room_for(GEAR)),
    Group("Features", [FEATURES], 2, _has_room_for(FEATURES)),
    Group("The Force", [SENSITIVE, FORCE_DIE, FORMS, POWERS], 4, _is_person),
    abilities_group(3, distances=True, when=_is_person),
)
OUTLINE = Outline[Sheet](*PERSON, *ships.GROUPS, CONDITIONS)
