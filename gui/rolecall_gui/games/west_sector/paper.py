"""The printed layouts of a West Sector character or foe."""

from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds
from rolecall.games.west_sector import force, outline, usage_dice
from rolecall.games.west_sector.content import ATTRIBUTES, Content
from rolecall.games.west_sector.description import on_a_hit
from rolecall.games.west_sector.game import WestSectorGame
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import Sheet, Weapon, attack_attribute, damage_dice, figure
from rolecall.games.west_sector.usage_dice import force_die_sizes
from rolecall.packs.rules import Rules
from rolecall_gui.games.common.paper import abilities_block, ability_entries, ability_items
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, beside, entry, grid, section, stack, table, text
from rolecall_gui.paper.boxes import HEALTH_HEIGHT, ScoreBox, for_each_copy, health, scores, ticks
from rolecall_gui.paper.items import PrintedItem, full_list, packed_line, packed_list
from rolecall_gui.paper.layout import stand_in_names
from rolecall_gui.paper.outline import figure_boxes, printed_items, track_boxes
from rolecall_gui.widgets.text import tr

_GAME = WestSectorGame()
_BLANK_HP = 45


def full(sheet: Sheet, rules: Rules[Content]) -> Block:
    """Returns the whole sheet, with room to write."""
    features, gear = _features(sheet), printed_items(outline.GEAR, sheet)
    lists = stack(
        full_list(tr("Gear"), gear, max(2, 5 * sheet.is_character - len(gear))),
        full_list(tr("Conditions"), conditions(sheet), 1),
        gap=10,
    )
    track = stack(_hp_track(sheet, 12), _armour_track(sheet, 12), gap=4)
    return stack(
        beside((health(_hp(sheet), track), 5), (scores(_key_figures(sheet), 16, HEALTH_HEIGHT), 3)),
        scores(figure_boxes(outline.SCORES, sheet)),
        _attacks(sheet, rules.content),
        _force(sheet),
        abilities_block(_GAME.combat(rules), sheet),
        beside((full_list(tr("Features"), features, 1 if features else 2), 3), (lists, 2)),
        gap=10,
    )


def brief(sheet: Sheet, rules: Rules[Content], copies: int) -> Block:
    """Returns the sheet packed tight, with boxes for the HP and armour of each copy."""
    track = for_each_copy(copies, stack(_hp_track(sheet, 8, hint=copies == 1), _armour_track(sheet, 8)))
    top = [health(_hp(sheet), track, 20)]
    if sheet.scores:
        top.append(scores(figure_boxes(outline.SCORES, sheet, titled=False), 16))
    attacks = [_brief_attack(sheet, weapon, rules.content) for weapon in _weapons(sheet)]
    training = tr("{} XP").format(sheet.xp), tr("Hit Die d{}").format(sheet.hit_die), _untrained(sheet)
    the_force = [*_forms(sheet, 11), *printed_items(outline.POWERS, sheet)] if sheet.sensitive else []
    return stack(
        grid(top, 215, row_gap=4),
        packed_list(tr("Attacks"), attacks),
        packed_list(tr("The Force"), the_force),
        packed_list(tr("Abilities"), ability_items(_GAME.combat(rules), sheet)),
        packed_list(tr("Features"), _features(sheet, 11)),
        packed_line(tr("Training"), *training) if sheet.is_character else None,
        packed_list(tr("Gear"), printed_items(outline.GEAR, sheet)),
        packed_list(tr("Conditions"), conditions(sheet)),
        gap=4,
    )


def blank(rules: Rules[Content]) -> Block:
    """Returns a character's sheet to fill in by hand."""
    figures = [ScoreBox(each.title, "") for each in _key_figures(Sheet())]
    return stack(
        beside(
            (health(ScoreBox(tr("Hit points"), ""), ticks(_BLANK_HP, size=12)), 5),
            (scores(figures, 16, HEALTH_HEIGHT), 3),
        ),
        scores([ScoreBox(code, "", tr(name)) for code, name in ATTRIBUTES.items()]),
        section(tr("Attacks"), table(_attack_columns(), (), 4)),
        beside((full_list(tr("Force powers"), (), 3), 3), (full_list(tr("Force die and forms"), (), 3), 2)),
        beside(
            (full_list(tr("Features"), (), 10), 3),
            (stack(full_list(tr("Gear"), (), 6), full_list(tr("Conditions"), (), 2), gap=18), 2),
        ),
        gap=10,
    )


def stand_ins(sheet: Sheet, rules: Rules[Content]) -> list[str]:
    """Returns the names of whatever on the sheet is a stand-in."""
    source = sheet.character_class or sheet.foe_damage
    uses_source = any(not (weapon and weapon.entry.damage) for weapon in _weapons(sheet))
    figures = {
        tr("the Hit Die"): sheet.character_class and sheet.character_class.stand_in,
        tr("damage dice"): source and source.stand_in and uses_source,
        tr("ammunition dice"): any(each.entry.ammo for each in sheet.weapons),
        tr("the Force die"): sheet.sensitive,
    }
    named = stand_in_names([*_GAME.outline.entries(sheet), *ability_entries(_GAME.combat(rules), sheet)])
    return [name for name, is_stand_in in figures.items() if is_stand_in] + named


def credit() -> str:
    """Returns the sentence that says where the game's stand-ins come from."""
    return tr(
        "West Sector's class dice, foe damage, armour and the steps of a usage die are from The Black Hack, "
        "by David Black. The rest are Rolecall's own."
    )


def usage_track(full: int, now: int, size: float = 16) -> Block:
    """Returns a box for each step of a usage die, with those already taken struck out."""
    return track_boxes(usage_dice.usage_track(full, now), size)


def conditions(sheet: Sheet) -> list[PrintedItem]:
    """Returns an item for each effect, injury and other state that the sheet is in."""
    ticked = (outline.DAZED, outline.CRACKED_BONES, outline.HEALED_TODAY)
    states = [tr("Out of Action")] if sheet.out_of_action else []
    states += [tr(each.label) for part in ticked for each in part.lines(sheet)]
    states += [tr("Times Out of Action: {}").format(sheet.falls)] if sheet.falls else []
    return [
        *printed_items(outline.EFFECTS, sheet),
        *map(PrintedItem, states),
        *printed_items(outline.INJURIES, sheet),
    ]


def _score(sheet: Sheet, code: str) -> str:
    return str(figure(sheet, code).value)


def _hp(sheet: Sheet) -> ScoreBox:
    left = tr("{} left").format(sheet.hp) if sheet.hp < sheet.max_hp else ""
    return ScoreBox(tr("Hit points"), str(sheet.max_hp or sheet.hp_dice), left)


def _hp_track(sheet: Sheet, size: float, hint: bool = True) -> Block:
    if sheet.max_hp:
        return ticks(sheet.max_hp, sheet.max_hp - sheet.hp, size)
    words = tr("Roll them, and strike out the rest") if hint else ""
    return stack(
        ticks(bounds(parse(sheet.hp_dice).root)[1], 0, size),
        text(words, drawing.Style(6.5, color=drawing.MUTED)),
    )


def _armour_track(sheet: Sheet, size: float) -> Block | None:
    if not (worn := sheet.armour):
        return None
    name = tr("{}: {} of {}").format(worn.name, sheet.armour_left, worn.points)
    return stack(text(name.upper(), drawing.LABEL), ticks(worn.points, sheet.armour_spent, size))


def _key_figures(sheet: Sheet) -> list[ScoreBox]:
    armour = ScoreBox(tr("Armour"), str(sheet.armour.points if sheet.armour else 0))
    if not sheet.is_character:
        return [ScoreBox(tr("Hit Dice"), str(sheet.level)), armour]
    level, xp = ScoreBox(tr("Level"), str(sheet.level)), ScoreBox(tr("XP"), str(sheet.xp or ""))
    return [level, xp, ScoreBox(tr("Hit Die"), f"d{sheet.hit_die}"), armour]


def _force(sheet: Sheet) -> Block | None:
    if not sheet.sensitive:
        return None
    return beside(
        (
            full_list(
                tr("Force powers"),
                printed_items(outline.POWERS, sheet),
                aside=tr("Test WIS, then roll the Force die"),
            ),
            3,
        ),
        (full_list(tr("Force die and forms"), _forms(sheet)), 2),
    )


def _forms(sheet: Sheet, size: float = 16) -> list[PrintedItem]:
    """Returns the Force die, and then each form but the default."""
    die = usage_track(force_die_sizes(sheet.level)[0], force.force_die(sheet), size)
    bonus = tr("Form bonus {}").format(force.form_bonus(sheet.level))
    return [PrintedItem(tr("Force die"), (bonus,), die), *printed_items(outline.FORMS, sheet)]


def _weapons(sheet: Sheet) -> list[Weapon | None]:
    """Returns the weapons, and None for fighting unarmed unless it is a foe that has a weapon."""
    return [*sheet.weapons, *([None] if sheet.is_character or not sheet.weapons else [])]


def _attack_columns() -> list[tuple[str, float]]:
    return [(tr("Weapon"), 5), (tr("Test"), 1.5), (tr("Damage"), 1.7), (tr("Range"), 1.6), (tr("Ammo"), 3)]


def _attacks(sheet: Sheet, content: Content) -> Block:
    rows = [
        [
            entry(weapon.name if weapon else tr("Unarmed"), *_remarks(sheet, weapon, content)),
            text(_test(sheet, weapon) or "–"),
            text(damage_dice(sheet, weapon), drawing.Style(11, True)),
            text(_range(weapon)),
            usage_track(weapon.entry.ammo, weapon.ammo) if weapon else stack(),
        ]
        for weapon in _weapons(sheet)
    ]
    spare = 2 if sheet.is_character and not sheet.sensitive else 0
    return section(tr("Attacks"), table(_attack_columns(), rows, spare), aside=_untrained(sheet))


def _untrained(sheet: Sheet) -> str:
    return tr("Not proficient: {}").format(", ".join(sheet.untrained)) if sheet.untrained else ""


def _brief_attack(sheet: Sheet, weapon: Weapon | None, content: Content) -> PrintedItem:
    details = (_test(sheet, weapon), _range(weapon), *_remarks(sheet, weapon, content))
    ammo = usage_track(weapon.entry.ammo, weapon.ammo, 11) if weapon else None
    return PrintedItem(weapon.name if weapon else tr("Unarmed"), details, ammo, damage_dice(sheet, weapon))


def _test(sheet: Sheet, weapon: Weapon | None) -> str:
    code = attack_attribute(sheet, weapon)
    return f"{code} {_score(sheet, code)}" if sheet.is_character else ""


def _range(weapon: Weapon | None) -> str:
    return tr(weapon.entry.reach) if weapon else tr("Close")


def _remarks(sheet: Sheet, weapon: Weapon | None, content: Content) -> tuple[str, ...]:
    if not weapon:
        return ()
    awkward = tr("Disadvantage: {}").format(why) if (why := handicap(sheet, weapon.entry)) else ""
    return awkward, on_a_hit(weapon.entry, content), weapon.entry.text


def _features(sheet: Sheet, size: float = 16) -> list[PrintedItem]:
    origins = (
        PrintedItem(each.name, (each.text,)) for each in (sheet.species, sheet.character_class) if each
    )
    return [*origins, *printed_items(outline.FEATURES, sheet, size)]
