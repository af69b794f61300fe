"""The tests that an ability calls for.

A character who uses one makes a single test, to which each foe's own Powerful Foes applies. Each character
who is caught in a hostile one defends instead, unless the test is one that its user always makes.
"""

from typing import cast

from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.actions import UseAbility
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import Adjustments, Check, Edge, own_check
from rolecall.games.west_sector.combat import attacks, conditions
from rolecall.games.west_sector.combat.state import Context, State, always_tests
from rolecall.games.west_sector.combat.techniques import forms
from rolecall.games.west_sector.content import ATTRIBUTES, Content
from rolecall.structs import replace


def attribute_tested(ability: AbilityEntry) -> str:
    """Returns the attribute that an ability's test names, or DEX if it names none."""
    return ability.test.upper() if ability.test.upper() in ATTRIBUTES else "DEX"


def deciding_check(state: State, action: UseAbility, target: int) -> tuple[Check | None, bool]:
    """Returns the test that decides whether a target is affected, if any, and whether the target makes it."""
    user, victim, ability = state.combatants[action.who], state.combatants[target], action.ability
    code = attribute_tested(ability)
    is_power = force.is_power(ability)
    terms = Adjustments("", -action.modifier, cast(Edge, action.edge))
    if not ability.is_hostile:
        return own_check(user.sheet, code, terms) if user.sheet.is_character else None, False
    is_in_a_blast = victim.sheet.is_character and ability.targets != "foe" and not is_power
    if always_tests(victim, user) or (is_in_a_blast and not always_tests(user, victim)):
        if ability.damage:
            return attacks.defence_check(victim, code, user), True
        return forms.in_defence(attacks.check_against(victim, code, user), victim), True
    if not user.sheet.is_character:
        return None, False
    form = forms.held(user)
    in_form = form.powers if is_power else form.attack and _is_melee(ability)
    check = forms.with_bonus(attacks.check_against(user, code, victim, terms), user, in_form)
    if victim.status.cover and ability.reach != "Close" and code == "DEX":  # a ranged attack
        check = check.hindered("foe in cover")
    return replace(check, critical=1), False


def _is_melee(ability: AbilityEntry) -> bool:
    is_a_blow = ability.reach == "Close" and ability.test.upper() == "STR"
    return is_a_blow and ability.is_hostile and not force.is_power(ability)


def multiples(state: State, action: UseAbility, target: int) -> dict[int, float]:
    """Returns the chance that a target takes the damage twice, once and not at all."""
    check, defends = deciding_check(state, action, target) if action.ability.test else (None, False)
    odds = check.odds() if check else {"pass": 1.0, "fail": 0.0, "critical": 0.0}
    return {
        2: odds["critical"],
        1: odds["fail" if defends else "pass"],
        0: odds["pass" if defends else "fail"],
    }


def hits(context: Context, action: UseAbility, targets: list[int], content: Content) -> dict[int, int]:
    """Makes the tests, and returns how many times each target who is affected takes the damage."""
    user, checks = context[action.who], {}
    for target in targets:
        victim = context[target]
        known = (
            user.sheet.troubles,
            user.status.form,
            victim.sheet.troubles,
            victim.status.form,
            victim.status.cover,
        )
        key = action.who, action.ability.name, target, known
        checks[target] = context.cached(key, deciding_check, context.state, action, target)
    name = "attack" if action.ability.is_hostile else "test"
    tested = {target: check for target, (check, defends) in checks.items() if check and not defends}
    own = _one_test_for_all(context, name, action.who, tested)
    found = {}
    for target, (check, defends) in checks.items():
        if check is None:
            verdict = "pass"
        elif defends:
            verdict = conditions.make_test(context, "defence", check, target, action.who)[0]
            verdict = context.outcome("defence", target, verdict)
            verdict = {"pass": "fail", "fail": "pass"}.get(verdict, verdict)
            if verdict == "fail" and _is_melee(action.ability) and context[action.who].sheet.hp:
                attacks.counter_attack(context, context[target], context[action.who], content)
        else:
            verdict = context.outcome(name, target, own[check], check.attribute)
        if verdict != "fail":
            found[target] = 2 if verdict == "critical" else 1
    return found


def _one_test_for_all(context: Context, name: str, who: int, checks: dict[int, Check]) -> dict[Check, str]:
    """Returns each check's verdict. Where only some have an edge, a second d20 is rolled for those alone."""
    if len(different := list(dict.fromkeys(checks.values()))) < 2:
        return {each: conditions.make_test(context, name, each, who)[0] for each in different}
    if len({each.edge for each in different}) == 1:
        is_alike = len({each.modifier for each in different}) == 1
        called, face = conditions.make_test(
            context, name, replace(different[0], needs_face=not is_alike), who
        )
        return {each: each.verdict(face) if face else called for each in different}
    plain = replace(different[0], advantages=(), disadvantages=(), needs_face=True)
    readers = [target for target, check in checks.items() if check.edge]
    unseen = (
        readers[0] if all(context[each].hidden for each in readers) else 0
    )  # or the die would betray them
    faces = context.test(name, plain, who)[1], conditions.make_test(context, name, plain, who, unseen)[1]
    return {each: each.read(faces if each.edge else faces[:1])[0] for each in different}
