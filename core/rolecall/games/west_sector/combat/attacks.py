"""An attack. A player's character always tests. Otherwise whoever has attributes does, or the attacker."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.checks import Adjustments, Check, opposed_check
from rolecall.games.west_sector.combat import conditions, facts, harm, interruptions, technique_facts, usage
from rolecall.games.west_sector.combat.actions import Attack
from rolecall.games.west_sector.combat.state import Context, Fighter, State, always_tests
from rolecall.games.west_sector.combat.techniques import aim, forms
from rolecall.games.west_sector.content import WEIGHTS, Content
from rolecall.games.west_sector.force import form_bonus
from rolecall.games.west_sector.odds import mean_of_highest
from rolecall.games.west_sector.proficiency import handicap, lightsaber
from rolecall.games.west_sector.sheet import (
    Sheet,
    Weapon,
    attack_attribute,
    class_damage,
    damage_dice,
    inflicted,
)
from rolecall.structs import replace


def weapon_of(sheet: Sheet, attack: Attack) -> Weapon | None:
    """Returns the weapon that an attack is made with. An extra attack uses none of theirs."""
    return None if attack.feature else sheet.weapon(attack.weapon)


def attack_check(state: State, attack: Attack) -> Check | None:
    """Returns the attack's test, or None where neither has attributes and the damage is simply rolled."""
    attacker, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = weapon_of(attacker.sheet, attack)
    ranged = weapon is not None and weapon.entry.ranged
    arms = filter(None, (weapon, attacker.sheet.weapon(attack.off_hand)))
    handicaps = sorted({handicap(attacker.sheet, each.entry) for each in arms} - {""})
    in_form = not ranged and not attack.feature and forms.held(attacker).attack
    if always_tests(target, attacker):  # so what would hinder the attacker's test helps this one
        check = defence_check(target, "DEX" if ranged else "STR", attacker, attack.terms)
        check = check.helped(*(f"foe is {each}" for each in handicaps))
        check = check.plus("foe's off hand", -off_hand_weight(attacker, attack))
        return check.plus(f"foe's {attacker.status.form}", form_bonus(attacker.sheet.level) if in_form else 0)
    if not attacker.sheet.is_character:
        return None
    attribute = "DEX" if attack.feature else attack_attribute(attacker.sheet, weapon)
    check = replace(check_against(attacker, attribute, target, attack.terms), critical=1).hindered(*handicaps)
    check = forms.with_bonus(check.plus("off hand", off_hand_weight(attacker, attack)), attacker, in_form)
    return check.hindered("foe in cover") if ranged and target.status.cover else check


def check_against(who: Fighter, attribute: str, other: Fighter, terms: Adjustments | None = None) -> Check:
    return opposed_check(who.sheet, attribute, other.sheet, terms, always_tests(who, other))


def defence_check(who: Fighter, attribute: str, attacker: Fighter, terms: Adjustments | None = None) -> Check:
    """Returns the test to defend against damage, from a weapon or an ability."""
    check = replace(check_against(who, attribute, attacker, terms), critical=20)
    for feature in who.sheet.features if check.attribute == "STR" else ():
        check = check.plus(feature.name, feature.entry.strength_defence)
    return forms.in_defence(check, who)


def off_hand_weight(attacker: Fighter, attack: Attack) -> int:
    off_hand = attacker.sheet.weapon(attack.off_hand)
    return WEIGHTS.get(off_hand.entry.kind, 0) if off_hand else 0


def attack_damage(attacker: Fighter, attack: Attack, weapon: Weapon | None, counter: bool = False) -> str:
    """Returns the damage dice of an attack with `weapon`, with what an off hand or a form adds."""
    if attack.feature:  # which brings its own weapons
        return class_damage(attacker.sheet, armed=True)
    dice = damage_dice(attacker.sheet, weapon)
    if not (attack.off_hand or attacker.status.form):
        return dice
    melee = not (weapon and weapon.entry.ranged)
    bonuses = counter + (melee and forms.held(attacker).adds_damage)
    more = off_hand_weight(attacker, attack) + bonuses * form_bonus(attacker.sheet.level)
    return f"{dice}+{more}" if more else dice


def hit_odds(state: State, attack: Attack) -> tuple[float, float, float]:
    """Returns the chances of a critical hit, an ordinary hit and no hit."""
    return strike_odds(attack_check(state, attack))


def strike_odds(check: Check | None) -> tuple[float, float, float]:
    """Returns the chances that `strike` gives 2, 1 and 0 with this test. With none, it is always 1."""
    if check is None:
        return 0.0, 1.0, 0.0
    chances = check.odds()
    if check.critical == 1:
        return chances["critical"], chances["pass"], chances["fail"]
    return chances["critical"], chances["fail"], chances["pass"]


def expected_damage(state: State, attack: Attack) -> float:
    """Returns the mean damage of one attack, with misses counted and armour left out."""
    attacker, target = state.combatants[attack.who].sheet, state.combatants[attack.target].sheet
    weapon = weapon_of(attacker, attack)
    doublings = bool(weapon and weapon.entry.twice) + sum(each.entry.vulnerable for each in target.effects)
    mean = mean_of_highest(attack_damage(state.combatants[attack.who], attack, weapon), 2**doublings)
    critical, hit, _ = hit_odds(state, attack)
    return mean * (hit + 2 * critical)


def resolve(context: Context, attack: Attack, content: Content, counter: bool = False) -> None:
    """Plays an attack: its test, its damage, any effect, what it spends, and any counter-attack."""
    combatants = context.state.combatants
    attacker, target = combatants[attack.who], combatants[attack.target]
    if target.left or not target.sheet.hp or target.id == attacker.id:
        raise RuleError(f"{target.name} can't be attacked.")
    weapon = weapon_of(attacker.sheet, attack)
    if not counter:
        context.report(
            facts.Attacked(
                attacker.id, target.id, weapon.name if weapon else "", attack.feature, attack.off_hand
            )
        )
    if attack.narration:
        context.narrate(attacker.id, attack.narration)
    if target.status.duel and target.status.duel.opponent != attacker.id:
        interruptions.end_duel(context, target.id)
    aimed = attacker.status.aim is not None and _release_aim(context, attack)
    ours, theirs, status = attacker.sheet, target.sheet, target.status
    troubles = (ours.troubles, theirs.troubles) if ours.falls or theirs.falls else ours.effects
    key = attack, counter, troubles, theirs.effects, attacker.status.form, status.form, status.cover
    check, dice = context.cached(key, _check_and_damage, context.state, attack, counter)
    multiple = strike(context, check, attacker.id, target.id, target.id)
    if aimed and multiple:
        aim.kill(context, attack)
    elif aimed or multiple:
        _hit(context, attack, weapon, dice, multiple, content)
    else:
        context.report(facts.Missed(attacker.id, target.id))
    if weapon:
        usage.spend_ammo(context, attacker.id, weapon)
    if attack.off_hand and (off_hand := attacker.sheet.weapon(attack.off_hand)):
        usage.spend_ammo(context, attacker.id, off_hand)
    for feature in attacker.sheet.features if attack.feature else ():
        if feature.entry.name == attack.feature:
            usage.use_feature(context, attacker.id, feature)
    if (
        target.status.form
        and not (multiple or aimed or (weapon and weapon.entry.ranged))
        and check
        and check.critical == 20
    ):
        counter_attack(context, context[target.id], attacker, content)


def defend(context: Context, attack: Attack, content: Content) -> int:
    """Makes only the defence against an attack, and any counter-attack. Returns how many times it hits."""
    attacker, weapon = context[attack.who], context[attack.who].sheet.weapon(attack.weapon)
    multiple = strike(context, attack_check(context.state, attack), attack.who, attack.target, attack.target)
    if not (multiple or (weapon and weapon.entry.ranged)):
        counter_attack(context, context[attack.target], attacker, content)
    return multiple


def _check_and_damage(state: State, attack: Attack, counter: bool) -> tuple[Check | None, str]:
    attacker = state.combatants[attack.who]
    weapon = weapon_of(attacker.sheet, attack)
    return attack_check(state, attack), attack_damage(attacker, attack, weapon, counter)


def _release_aim(context: Context, attack: Attack) -> bool:
    """Ends the attacker's aim, and returns whether this is the shot that it was for."""
    attacker = context[attack.who]
    if not aim.is_aimed(attacker, attack):
        interruptions.lose_aim(context, attacker.id)
        return False
    context.set_status(attacker.id, replace(attacker.status, aim=None))
    return True


def _hit(
    context: Context, attack: Attack, weapon: Weapon | None, dice: str, multiple: int, content: Content
) -> None:
    """Deals the damage, doubled if `multiple` is 2, and leaves the weapon's effect."""
    target = attack.target
    damage = harm.roll_damage(context, attack.who, dice, target, weapon is not None and weapon.entry.twice)
    if multiple == 2:
        context.report(facts.Doubled(target, damage))
        damage *= 2
    harm.wound(context, target, context.amount("damage", target, damage))
    effect = inflicted(weapon.entry, content) if weapon and weapon.entry.inflicts else None
    if effect and context[target].sheet.hp and context.outcome("effect", target, "yes", effect.name) == "yes":
        conditions.afflict(context, target, effect, own_turn=False, by=attack.who)


def counter_attack(context: Context, defender: Fighter, attacker: Fighter, content: Content) -> None:
    """Makes the free attack that the defender's form may give after a passed melee defence."""
    if (saber := lightsaber(defender.sheet)) and forms.can_counter(defender, context.state.round):
        context.set_status(defender.id, replace(defender.status, countered_in=context.state.round))
        context.report(technique_facts.Countered(defender.id, attacker.id, defender.status.form))
        resolve(
            context, Attack(who=defender.id, target=attacker.id, weapon=saber.name), content, counter=True
        )


def strike(context: Context, check: Check | None, attacker: int, target: int, defender: int) -> int:
    """Makes an attack's test, and returns how many times it hits: 0, 1, or 2 for a critical.

    A test to defend is made by the `defender`, who is the target unless that is a ship.
    """
    if check is None:
        context.report(facts.Untested())
        return 1
    attacking = check.critical == 1
    name, who, other = ("attack", attacker, target) if attacking else ("defence", defender, attacker)
    verdict = context.outcome(name, target, conditions.make_test(context, name, check, who, other)[0])
    if verdict == "critical":
        return 2
    return 1 if (verdict == "pass") == attacking else 0
