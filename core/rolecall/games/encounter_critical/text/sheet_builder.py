"""Makes a sheet whose figures come out as they were typed."""

import re

from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds
from rolecall.gamekit.ability_field import ABILITY
from rolecall.gamekit.condition_field import CONDITION
from rolecall.gamekit.parsing.attacks import ParsedAttack, join_damage_to_attacks
from rolecall.gamekit.parsing.hit_points import HP_DICE, hit_points
from rolecall.gamekit.parsing.parser import Facts
from rolecall.gamekit.parsing.tokens import EntryIndex, only_a_note_on, same_damage, shortened
from rolecall.games.encounter_critical import creation
from rolecall.games.encounter_critical.content import (
    GREAT_FEAT,
    HP,
    MELEE,
    MELEE_DAMAGE,
    MISSILE,
    MISSILE_DAMAGE,
    MODIFIERS,
    SCORES,
    AttackProfile,
    Content,
    Item,
)
from rolecall.games.encounter_critical.figures import attacks, figure, shrinkable, skills, tidy
from rolecall.games.encounter_critical.sheet import Career, Score, Sheet
from rolecall.structs import replace, with_fields
from rolecall.text import fold, listed

DAMAGE_MODIFIER = "damage modifier"  # the key of one that belongs to the attack skill before it
FIGURE = "figure "  # the prefix of the key of a fact that holds a score, skill or modifier


def build(facts: Facts, content: Content, items: EntryIndex[Item]) -> Sheet:
    """Returns the sheet that the facts describe, overriding figures where needed to match the text."""
    sheet = creation.set_races(Sheet(), facts.get("races", ()))
    careers = _careers(facts)
    sheet = replace(
        creation.set_classes(sheet, [career.entry for career in careers]),
        classes=careers,
        forms=tuple(facts.all("form")),
        approved=facts.get("approved", False),
        expanded=facts.get("expanded", False),
        mutations=tuple(facts.all("mutation")),
        gear=tuple(each for each in facts.all("gear") if each.count),
        abilities=tuple(facts.all(ABILITY)),
        conditions=tuple(facts.all(CONDITION)),
        credits=facts.get("credits", 0),
    )
    bonus, penalty = (
        next((c for c in facts.get("shrinks", ()) if c in codes), "") for codes in shrinkable(sheet)
    )
    typed_figures: dict[str, int] = facts.under(FIGURE)
    typed_figures |= {
        name: value for name, value in _damage_modifiers(facts).items() if name not in typed_figures
    }
    scores = {code: typed_figures.pop(code) for code in SCORES if code in typed_figures}
    sheet = _with_scores(creation.set_half_human(sheet, bonus, penalty), scores, content, "foe" in facts)
    for each in join_damage_to_attacks(facts.all("attack")):
        sheet = _with_attack(sheet, each, items, typed_figures, facts)
    if health := hit_points(facts):
        left, typed_figures[HP] = health
        sheet = replace(sheet, damage=typed_figures[HP] - left)
    elif dice := facts.get(HP_DICE):
        typed_figures[HP] = max(1, sum(bounds(parse(dice).root)) // 2)
        facts.doubts.append(f"HP are given as dice, so they are read as the average, {typed_figures[HP]}.")
    # Our own sheets list every figure, and to override them all would stop the character growing.
    derived = {*skills(sheet), *MODIFIERS, HP} if facts.exact and sheet.classes else set()
    for name in sorted(typed_figures, key=lambda name: name == GREAT_FEAT):
        if name not in derived or figure(sheet, name).value != typed_figures[name]:
            sheet = sheet.with_override(name, typed_figures[name])
    if not facts.exact:
        _check_gaps(sheet, scores, facts)
    return tidy(sheet)


def _damage_modifiers(facts: Facts) -> dict[str, int]:
    """Returns each modifier that was labelled only "Damage", by the figure of the attack skill before it."""
    found: dict[str, int] = {}
    name = MELEE_DAMAGE
    for fact in facts.in_order:
        name = {FIGURE + MELEE: MELEE_DAMAGE, FIGURE + MISSILE: MISSILE_DAMAGE}.get(fact.key, name)
        if fact.key == DAMAGE_MODIFIER and found.setdefault(name, fact.value) != fact.value:
            facts.doubts.append(f"Damage {fact.value:+} belongs to no attack skill, and is left out.")
    return found


def _check_gaps(sheet: Sheet, scores: dict[str, int], facts: Facts) -> None:
    """Adds a doubt for figures that such a sheet nearly always gives, and that were not found."""
    missing = [code for code in SCORES if code not in scores]
    if missing and len(scores) > len(SCORES) // 2:
        facts.doubts.append(f"No score was found for {listed(missing)}.")
    if HP not in sheet.overrides and not sheet.classes:
        facts.doubts.append("No number was found for HP.")


def _careers(facts: Facts) -> tuple[Career, ...]:
    careers: tuple[Career, ...] = facts.get("classes", ())
    if not careers:
        facts.notes += [
            f"{title}: {facts.get(fold(title))}" for title in ("Level", "XP") if fold(title) in facts
        ]
        return ()
    if "level" in facts:
        careers = tuple(
            replace(each, level=facts.get("level")) if each.level == 1 else each for each in careers
        )
    if "xp" in facts and not any(each.xp for each in careers):
        share, odd = divmod(facts.get("xp"), len(careers))
        careers = tuple(replace(each, xp=share + (place < odd)) for place, each in enumerate(careers))
    return careers


def _with_scores(sheet: Sheet, final: dict[str, int], content: Content, is_foe: bool) -> Sheet:
    """Sets the scores, working back to the rolls, since a typed score includes race and mutations.

    A foe has no rolls, so its scores become overrides.
    """
    if is_foe or not (sheet.races or sheet.classes or len(final) == len(SCORES)):
        return replace(sheet, kind="foe", overrides=final)
    high = 1000  # so that no penalty takes the probe down to the minimum of 1
    probe = replace(sheet, scores=tuple(Score(code, high) for code in final))
    rolled = {code: value - (figure(probe, code).value - high) for code, value in final.items()}
    scores = tuple(Score(code, total if total > 0 else final[code]) for code, total in rolled.items())
    sheet = replace(sheet, scores=scores, charts=content.charts)
    return replace(
        sheet, overrides={c: value for c, value in final.items() if figure(sheet, c).value != value}
    )


def _with_attack(
    sheet: Sheet, parsed: ParsedAttack, items: EntryIndex[Item], typed_figures: dict[str, int], facts: Facts
) -> Sheet:
    """Adds a parsed attack to the sheet, and any chance or damage bonus that it states to `typed_figures`."""
    item = items.get(parsed.name)
    existing = next((each for each in attacks(sheet) if fold(each.name) == fold(parsed.name)), None)
    only_shoots = MISSILE in typed_figures and MELEE not in typed_figures
    attack = (
        existing
        or (item.attack if item else None)
        or AttackProfile(parsed.name, "", "missile" if only_shoots else "melee")
    )
    if parsed.damage and not same_damage(attack.dice, parsed.damage):
        attack = replace(attack, dice=parsed.damage)
    if facts.exact:
        attack = replace(attack, name=parsed.name, natural=False, grapples=False)
    chance = None
    for detail in parsed.details:
        word = fold(detail)
        if word in ("melee", "missile", "ranged", "thrown"):
            attack = replace(attack, reach="melee" if word == "melee" else "missile")
        elif word in ("natural", "grapples"):
            attack = with_fields(attack, {word: True})
        elif re.fullmatch(r"[0-9]{1,3} ?%", word):
            chance = int(word[:-1])
        else:
            facts.notes.append(f"{parsed.name}: {detail}")
            if re.search(r"d\d|[+−–-] ?\d", detail):
                facts.doubts.append(only_a_note_on(parsed.name, detail))
    if chance is not None and typed_figures.setdefault(attack.skill, chance) != chance:
        facts.notes.append(f"{parsed.name}: {chance}%")
        facts.doubts.append(f"{shortened(parsed.name)} uses {attack.skill}, and not its own {chance}%.")
    if not attack.dice:
        facts.notes.append(f"Attack: {parsed.name}")
        facts.doubts.append(f"No damage was found for {shortened(parsed.name)}, so it is only a note.")
        return sheet
    if not facts.exact and (flat := re.fullmatch(r"(.*d[0-9]+)([+-][0-9]{1,4})", parsed.damage)):
        # The bonus typed with the dice is the whole bonus, so the damage modifier must not add to it.
        rest = int(flat[2]) - typed_figures.setdefault(attack.damage_figure, int(flat[2]))
        attack = replace(attack, dice=flat[1] + (f"{rest:+}" if rest else ""))
    if attack == existing:
        return sheet
    if existing in sheet.own_attacks and not facts.exact:
        attack = replace(attack, name=f"{attack.name} {len(sheet.own_attacks) + 1}")
    return replace(sheet, own_attacks=(*sheet.own_attacks, attack))
