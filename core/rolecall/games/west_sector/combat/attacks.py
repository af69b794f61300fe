"""An attack. Whichever side has attributes rolls the test, and the attacker if both have."""

from msgspec.structs import replace

from rolecall.dice.totals import distribution
from rolecall.errors import RuleError
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.checks import Check, opposed_check
from rolecall.games.west_sector.combat import conditions
from rolecall.games.west_sector.combat.state import Attack, Context, State
from rolecall.games.west_sector.sheet import attack_attribute, damage_dice, inflicted

_ATTACKING = {"pass": "Hit", "fail": "Miss", "critical": "Critical hit"}
_DEFENDING = {"pass": "Avoided", "fail": "Hit", "critical": "Critical hit"}
_EFFECT = {"yes": "Takes hold", "no": "Waved off"}


def attack_check(state: State, attack: Attack) -> Check | None:
    """None where neither has attributes, and the damage is simply rolled."""
    attacker, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = attacker.sheet.weapon(attack.weapon)
    ranged = weapon is not None and weapon.entry.ranged
    if attacker.sheet.scores:
        attribute = "DEX" if attack.feature else attack_attribute(attacker.sheet, weapon)
        check = replace(opposed_check(attacker.sheet, attribute, target.sheet, attack.terms), critical=1)
        return check.hindered("foe in cover") if ranged and target.status.cover else check
    if not target.sheet.scores:
        return None
    check = replace(
        opposed_check(target.sheet, "DEX" if ranged else "STR", attacker.sheet, attack.terms), critical=20
    )
    if check.attribute == "STR":
        for feature in target.sheet.features:
            check = check.plus(feature.name, feature.entry.strength_defence)
    return check.helped("cover") if target.status.cover else check


def hit_odds(state: State, attack: Attack) -> tuple[float, float, float]:
    """The chances of a critical hit, an ordinary hit and no hit."""
    if (check := attack_check(state, attack)) is None:
        return 0.0, 1.0, 0.0
    chances = check.odds()
    hit, miss = (
        (chances["pass"], chances["fail"]) if check.critical == 1 else (chances["fail"], chances["pass"])
    )
    return chances["critical"], hit, miss


def expected_damage(state: State, attack: Attack) -> float:
    """Per attack made, before armour."""
    attacker, target = state.combatants[attack.who].sheet, state.combatants[attack.target].sheet
    weapon = attacker.weapon(attack.weapon)
    rolls = 2 ** (bool(weapon and weapon.entry.twice) + len(target.has("Vulnerable")))
    mean = below = 0.0
    for damage, chance in distribution(damage_dice(attacker, weapon)).items():
        mean += max(0, damage) * ((below + chance) ** rolls - below**rolls)
        below += chance
    critical, hit, _ = hit_odds(state, attack)
    return mean * (hit + 2 * critical)


def resolve(context: Context, attack: Attack) -> None:
    attacker, target = context[attack.who], context[attack.target]
    if target.left or not target.sheet.hp or target.id == attacker.id:
        raise RuleError(f"{target.name} can't be attacked.")
    weapon = attacker.sheet.weapon(attack.weapon)
    if not context.quiet:
        context.label = f"{attacker.name} attacks {target.name}"
        means = ", ".join(filter(None, (weapon.name if weapon else "unarmed", attack.feature)))
        context.say(f"{context.label} ({means}).")
        context.narrate(attack.narration)

    terms = attack.who, attack.target, attack.weapon, attack.feature, attack.terms
    key = terms, attacker.sheet.effects, target.sheet.effects, target.status.cover
    if multiple := _strike(context, attack, context.recall(key, lambda: attack_check(context.state, attack))):
        dice, twice = damage_dice(attacker.sheet, weapon), bool(weapon and weapon.entry.twice)
        damage = harm.roll_damage(context, dice, target.sheet, "Damage", twice)
        if multiple == 2:
            context.say(f"The critical doubles it: {damage} × 2 = {damage * 2}.", "aside")
        damage = context.amount("damage", "Damage", damage * multiple)
        context.set_sheet(target.id, harm.wound(context, target.name, target.sheet, damage))
        effect = inflicted(weapon.entry) if weapon and context[target.id].sheet.hp else None
        if effect and context.outcome("effect", effect.name, "yes", _EFFECT) == "yes":
            conditions.afflict(context, target.id, effect, own_turn=False)

    sheet = harm.spend_ammo(context, attacker.sheet, weapon) if weapon else attacker.sheet
    for feature in sheet.features if attack.feature else ():
        if feature.name == attack.feature:
            sheet = harm.use_feature(context, sheet, feature)
    context.set_sheet(attacker.id, sheet)


def _strike(context: Context, attack: Attack, check: Check | None) -> int:
    """How many times the damage is dealt: 0, 1, or 2 for a critical."""
    if check is None:
        context.say("Neither has attributes, so there is no test.", "aside")
        return 1
    attacking = check.critical == 1
    verdict = check.throw(context.dice) if context.quiet else _test(context, attack, check, attacking)
    return 2 if verdict == "critical" else int((verdict == "pass") == attacking)


def _test(context: Context, attack: Attack, check: Check, attacking: bool) -> str:
    said = _ATTACKING if attacking else _DEFENDING
    label = f"{context[attack.who].name} attacks" if attacking else f"{context[attack.target].name} defends"
    rolled, verdict = check.roll(context.dice, label, said)
    context.say("", "plain", rolled)
    return context.outcome("test", "Attack" if attacking else "Defence", verdict, said)
