"""An attack. Whichever side has attributes rolls the test, and the attacker if both have."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.checks import Check, opposed_check
from rolecall.games.west_sector.combat import conditions, facts, harm, usage
from rolecall.games.west_sector.combat.actions import Attack
from rolecall.games.west_sector.combat.state import Context, State
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.odds import mean_of_highest
from rolecall.games.west_sector.sheet import attack_attribute, damage_dice, inflicted
from rolecall.structs import replace


def attack_check(state: State, attack: Attack) -> Check | None:
    """Returns the attack's test, or None where neither has attributes and the damage is simply rolled."""
    attacker, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = attacker.sheet.weapon(attack.weapon)
    ranged = weapon is not None and weapon.entry.ranged
    if attacker.sheet.is_character:
        attribute = "DEX" if attack.feature else attack_attribute(attacker.sheet, weapon)
        check = replace(opposed_check(attacker.sheet, attribute, target.sheet, attack.terms), critical=1)
        return check.hindered("foe in cover") if ranged and target.status.cover else check
    if not target.sheet.is_character:
        return None
    check = replace(
        opposed_check(target.sheet, "DEX" if ranged else "STR", attacker.sheet, attack.terms), critical=20
    )
    if check.attribute == "STR":
        for feature in target.sheet.features:
            check = check.plus(feature.name, feature.entry.strength_defence)
    return check.helped("cover") if target.status.cover else check


def hit_odds(state: State, attack: Attack) -> tuple[float, float, float]:
    """Returns the chances of a critical hit, an ordinary hit and no hit."""
    if (check := attack_check(state, attack)) is None:
        return 0.0, 1.0, 0.0
    chances = check.odds()
    hit, miss = (
        (chances["pass"], chances["fail"]) if check.critical == 1 else (chances["fail"], chances["pass"])
    )
    return chances["critical"], hit, miss


def expected_damage(state: State, attack: Attack) -> float:
    """Returns the mean damage of one attack, with misses counted and armour left out."""
    attacker, target = state.combatants[attack.who].sheet, state.combatants[attack.target].sheet
    weapon = attacker.weapon(attack.weapon)
    doublings = bool(weapon and weapon.entry.twice) + sum(each.entry.vulnerable for each in target.effects)
    mean = mean_of_highest(damage_dice(attacker, weapon), 2**doublings)
    critical, hit, _ = hit_odds(state, attack)
    return mean * (hit + 2 * critical)


def resolve(context: Context, attack: Attack, content: Content) -> None:
    """Plays an attack: its test, its damage, any effect, and what it spends."""
    attacker, target = context[attack.who], context[attack.target]
    if target.left or not target.sheet.hp or target.id == attacker.id:
        raise RuleError(f"{target.name} can't be attacked.")
    weapon = attacker.sheet.weapon(attack.weapon)
    context.report(facts.Attacked(attacker.id, target.id, attack.weapon, attack.feature))
    context.narrate(attacker.id, attack.narration)
    terms = attack.who, attack.target, attack.weapon, attack.feature, attack.terms
    key = terms, attacker.sheet.effects, target.sheet.effects, target.status.cover
    if multiple := _strike(context, attack, context.cached(key, lambda: attack_check(context.state, attack))):
        dice, twice = damage_dice(attacker.sheet, weapon), bool(weapon and weapon.entry.twice)
        damage = harm.roll_damage(context, attacker.id, dice, target.id, twice)
        if multiple == 2:
            context.report(facts.Doubled(target.id, damage))
        harm.wound(context, target.id, context.amount("damage", target.id, damage * multiple))
        effect = inflicted(weapon.entry, content) if weapon and context[target.id].sheet.hp else None
        if effect and context.outcome("effect", target.id, "yes", effect.name) == "yes":
            conditions.afflict(context, target.id, effect, own_turn=False)
    else:
        context.report(facts.Missed(attacker.id, target.id))
    if weapon:
        usage.spend_ammo(context, attacker.id, weapon)
    for feature in attacker.sheet.features if attack.feature else ():
        if feature.name == attack.feature:
            usage.use_feature(context, attacker.id, feature)


def _strike(context: Context, attack: Attack, check: Check | None) -> int:
    """Makes the test, and returns how many times the damage is dealt: 0, 1, or 2 for a critical."""
    if check is None:
        context.report(facts.Untested())
        return 1
    attacking = check.critical == 1
    name, who, other = (
        ("attack", attack.who, attack.target) if attacking else ("defence", attack.target, attack.who)
    )
    verdict = context.outcome(name, attack.target, conditions.make_test(context, name, check, who, other)[0])
    return 2 if verdict == "critical" else int((verdict == "pass") == attacking)
