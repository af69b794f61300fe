"""The tests that an ability calls for.

A character who uses one makes a single test, to which each foe's own Powerful Foes applies. Each character
who is caught in a hostile one defends instead, unless it is a Force power, which its user always tests.
"""

from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import Check, opposed_check, own_check, with_foe_modifiers
from rolecall.games.west_sector.combat import conditions
from rolecall.games.west_sector.combat.state import Context, State
from rolecall.games.west_sector.combat.techniques import forms
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.structs import replace


def check_against(state: State, action: UseAbility, target: int) -> tuple[Check | None, bool]:
    """Returns the test that decides whether a target is affected, if any, and whether the target makes it."""
    user, victim, ability = state.combatants[action.who].sheet, state.combatants[target], action.ability
    code = ability.test.upper() if ability.test.upper() in ATTRIBUTES else "DEX"
    is_power = force.is_power(ability)
    if ability.is_hostile and victim.sheet.is_character and not is_power:
        check = replace(opposed_check(victim.sheet, code, user), critical=20 if ability.damage else 0)
        return forms.in_defence(check, victim), True
    if not user.is_character:
        return None, False
    if not ability.is_hostile:
        return own_check(user, code), False
    check = (
        opposed_check(user, code, victim.sheet)
        if ability.targets == "foe"
        else with_foe_modifiers(own_check(user, code, None, victim.sheet.level), victim.sheet)
    )
    caster = state.combatants[action.who]
    check = forms.with_bonus(check, caster, is_power and forms.held(caster).powers)
    return replace(check, critical=1 if ability.damage else 0), False


def chance(state: State, action: UseAbility, target: int) -> float:
    check, defends = check_against(state, action, target)
    return 1.0 if check is None else 1 - check.odds()["pass" if defends else "fail"]


def hits(context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
    """Makes the tests, and returns how many times each target who is affected takes the damage."""
    checks = {target: check_against(context.state, action, target) for target in targets}
    own = [check for check, defends in checks.values() if check and not defends]
    name = "attack" if action.ability.is_hostile else "test"
    called, face = conditions.make_test(context, name, own[0], action.who) if own else ("", 0)
    found = {}
    for target, (check, defends) in checks.items():
        if check is None:
            verdict = "pass"
        elif defends:
            verdict = conditions.make_test(context, "defence", check, target, action.who)[0]
            verdict = context.outcome("defence", target, verdict)
            verdict = {"pass": "fail", "fail": "pass"}.get(verdict, verdict)
        else:
            verdict = context.outcome(name, target, check.verdict(face) if face else called, check.attribute)
        if verdict != "fail":
            found[target] = 2 if verdict == "critical" else 1
    return found
