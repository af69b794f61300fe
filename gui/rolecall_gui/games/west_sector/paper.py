"""The printed layout of a West Sector sheet."""

from rolecall.dice.notation import bounds, parse
from rolecall.gamekit.ability_text import modifier_detail
from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.games.west_sector.description import ending, on_a_hit
from rolecall.games.west_sector.game import WestSectorGame
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import (
    Feature,
    Sheet,
    Weapon,
    attack_attribute,
    damage_dice,
    figure,
    force_die_sizes,
)
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.packs.entries import Entry
from rolecall_gui.games.common.abilities import abilities_block
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, beside, blank_lines, entry, ruled, section, stack, table, text
from rolecall_gui.paper.boxes import STAND_IN, Score, scores, starred, ticks
from rolecall_gui.widgets.text import tr


def paper(sheet: Sheet) -> Block:
    attributes = [
        Score(code, str(figure(sheet, code).value), tr(ATTRIBUTES.get(code, code))) for code in sheet.scores
    ]
    entries: list[Entry | None] = [sheet.species, sheet.character_class, sheet.armour, sheet.foe_damage]
    for held in (sheet.weapons, sheet.gear, sheet.features, sheet.abilities):
        entries += [each.entry for each in held]
    has_die = sheet.sensitive or any(each.entry.ammo for each in sheet.weapons)
    return stack(
        scores(attributes, 26),
        beside((scores(_key_figures(sheet), 16), 1), (_health(sheet), 1)),
        _attacks(sheet),
        _force(sheet),
        abilities_block(sheet.abilities, distances=True),
        beside((_features(sheet), 3), (stack(_gear(sheet), _conditions(sheet), gap=10), 2)),
        _stand_in_note() if has_die or any(each and each.stand_in for each in entries) else None,
        gap=12,
    )


def _stand_in_note() -> Block:
    words = tr(
        "{} Rests on a stand-in, not the book's figures. Class dice, foe damage, armour and the steps of a "
        "usage die are from The Black Hack, by David Black. The rest are Rolecall's own."
    )
    return text(words.format(STAND_IN), drawing.Style(7, color=drawing.MUTED))


def _force(sheet: Sheet) -> Block | None:
    if not sheet.sensitive:
        return None
    die = _usage(force_die_sizes(sheet.level)[0], force.force_die(sheet))
    known = [entry(each.name, each.text) for each in force.known_forms(sheet)[1:]]
    powers = [entry(starred(each.name, each.entry.stand_in), each.entry.text) for each in sheet.powers]
    known.insert(0, entry(starred(tr("Force die"), True), tally=die))
    bonus = tr("Form bonus {}").format(force.form_bonus(sheet.level))
    return beside(
        (section(tr("Force powers"), *map(ruled, powers), aside=tr("Test WIS, then roll the Force die")), 3),
        (section(tr("Force die and forms"), *map(ruled, known), aside=bonus), 2),
    )


def _key_figures(sheet: Sheet) -> list[Score]:
    die = f"d{sheet.hit_die}"
    hp = Score(tr("Max HP"), str(sheet.max_hp or sheet.hp_dice))
    armour = Score(tr("Armour"), str(sheet.armour.points if sheet.armour else 0))
    if not sheet.is_character:
        return [Score(tr("Hit Dice"), str(sheet.level)), hp, armour]
    made_up = bool(sheet.character_class and sheet.character_class.stand_in)
    level, xp = Score(tr("Level"), str(sheet.level)), Score(tr("XP"), str(sheet.xp or ""))
    return [level, xp, Score(tr("Hit Die"), starred(die, made_up)), hp, armour]


def _health(sheet: Sheet) -> Block:
    if sheet.max_hp:
        hp, aside = ticks(sheet.max_hp, sheet.max_hp - sheet.hp, 13), tr("{} left").format(sheet.hp)
    else:
        hp, aside = ticks(bounds(parse(sheet.hp_dice).root)[1]), tr("Roll them, and strike out the rest")
    armour = None
    if worn := sheet.armour:
        points, left = ticks(worn.points, sheet.armour_spent, 13), tr("{} left").format(sheet.armour_left)
        armour = section(starred(worn.name, worn.stand_in), points, aside=left)
    return stack(section(tr("Hit points"), hp, aside=aside), armour, gap=6)


def _attacks(sheet: Sheet) -> Block:
    has_ammo = any(each.entry.ammo for each in sheet.weapons)
    columns = (
        (tr("Weapon"), 5),
        (tr("Test"), 1.5),
        (tr("Damage"), 1.7),
        (tr("Range"), 1.6),
        (starred(tr("Ammo"), has_ammo), 3),
    )
    unarmed = [None] if sheet.is_character or not sheet.weapons else []
    rows = [_attack(sheet, weapon) for weapon in (*sheet.weapons, *unarmed)]
    untrained = tr("Not proficient: {}").format(", ".join(sheet.untrained)) if sheet.untrained else ""
    return section(
        tr("Attacks"),
        table(columns, rows, 2 if sheet.is_character and not sheet.sensitive else 0),
        aside=untrained,
    )


def _attack(sheet: Sheet, weapon: Weapon | None) -> list[Block]:
    code = attack_attribute(sheet, weapon)
    test = text(f"{code} {figure(sheet, code).value}" if sheet.is_character else "–")
    source = weapon.entry if weapon and weapon.entry.damage else sheet.character_class or sheet.foe_damage
    damage = text(
        starred(damage_dice(sheet, weapon), bool(source and source.stand_in)), drawing.Style(11, True)
    )
    if not weapon:
        return [entry(tr("Unarmed")), test, damage, text(tr("Close")), stack()]
    arm = weapon.entry
    awkward = tr("Disadvantage: {}").format(why) if (why := handicap(sheet, arm)) else ""
    name = entry(starred(arm.name, arm.stand_in), awkward, on_a_hit(arm, WestSectorGame().shipped), arm.text)
    return [name, test, damage, text(tr(arm.reach)), _usage(arm.ammo, weapon.ammo)]


def _usage(full: int, now: int) -> Block:
    """Returns a box for each step of a usage die, with those already taken struck out."""
    dice = [die for die in USAGE_DICE if 0 < die <= max(full, now)]
    return ticks(len(dice), sum(die > now for die in dice), 16, [f"d{die}" for die in dice])


def _features(sheet: Sheet) -> Block:
    origins = (each for each in (sheet.species, sheet.character_class) if each)
    lines = [entry(starred(each.name, each.stand_in), each.text) for each in origins]
    lines += map(_feature, sheet.features)
    return section(tr("Features"), *map(ruled, lines), blank_lines(1 if lines else 2))


def _feature(feature: Feature) -> Block:
    held, tally = feature.entry, None
    if held.extra_attack_die:
        tally = _usage(held.extra_attack_die, feature.left)
    elif held.uses:
        tally = ticks(max(held.uses, feature.left), held.uses - feature.left)
    return entry(starred(held.name, held.stand_in), held.text, tally=tally)


def _gear(sheet: Sheet) -> Block:
    lines = [
        entry(
            starred(each.name, each.entry.stand_in) + f" ×{each.count}" * (each.count != 1), each.entry.text
        )
        for each in sheet.gear
    ]
    return section(tr("Gear"), *map(ruled, lines), blank_lines(max(2, 5 * sheet.is_character - len(lines))))


def _conditions(sheet: Sheet) -> Block:
    flags = {
        tr("Out of Action"): sheet.out_of_action,
        tr("Dazed"): sheet.dazed,
        tr("Cracked bones"): sheet.cracked_bones,
        tr("Healed by rest today"): sheet.healed_today,
        tr("Times Out of Action: {}").format(sheet.falls): sheet.falls,
    }
    lines = [
        entry(tr(each.name), modifier_detail(each.entry.modifier), ending(each, sheet))
        for each in sheet.effects
    ]
    lines += [entry(name) for name, held in flags.items() if held]
    lines += [entry(injury.name) for injury in sheet.injuries]
    return section(tr("Conditions"), *map(ruled, lines), blank_lines(1))
