"""Status effects in a fight: applying them, ending them, and their place in a turn."""

from rolecall.errors import RuleError
from rolecall.gamekit.conditions import after_a_turn, with_condition
from rolecall.gamekit.facts import ConditionEnded
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat import facts, harm
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.sheet import Effect
from rolecall.structs import replace


def afflict(context: Context, who: int, effect: Effect, own_turn: bool, by: int = 0) -> None:
    """Applies an effect, which is `by` whoever caused it, or 0 for the GM."""
    sheet, status = context[who].sheet, context[who].status
    effect = replace(effect, turns=0) if effect.test or effect.entry.drains else effect
    if effect.entry.drains and sheet.is_character and not effect.test:
        raise RuleError(f"{effect.name} needs the test that will stop it.")
    context.set_sheet(who, replace(sheet, effects=with_condition(sheet.effects, effect)))
    if own_turn:
        context.set_status(who, status := replace(status, fresh=(*status.fresh, effect.name)))
    if effect.test and not sheet.is_character:
        context.set_status(
            who, replace(status, causes=tuple((dict(status.causes) | {effect.name: by}).items()))
        )
    context.report(facts.EffectApplied(who, effect.name, own_turn))


def lift(context: Context, who: int, name: str) -> None:
    sheet = context[who].sheet
    context.set_sheet(who, replace(sheet, effects=tuple(each for each in sheet.effects if each.name != name)))
    context.report(ConditionEnded(who, name))


def make_test(context: Context, name: str, check: Check, who: int, other: int = 0) -> tuple[str, int]:
    """Makes a test, which ends any effect that lasts for only one. Returns the verdict and the face."""
    made = context.test(name, check, who, other)
    for effect in context.state.combatants[who].sheet.effects:
        if effect.entry.once:
            lift(context, who, effect.name)
    return made


def passes(context: Context, name: str, check: Check, who: int) -> bool:
    """Makes a plain test that the GM may override, logs how it went, and returns whether it is passed."""
    verdict = context.outcome(name, who, make_test(context, name, check, who)[0], check.attribute)
    context.report(facts.TestDecided(who, verdict))
    return verdict == "pass"


def shake_off(context: Context, who: int, name: str) -> None:
    """Makes the test that would end an effect."""
    fighter = context[who]
    effect = next((each for each in fighter.sheet.effects if each.name == name and each.test), None)
    if effect is None:
        raise RuleError(f"{fighter.name} has no {name} that a test would end.")
    verdict, _ = make_test(context, f"shake off {name}", own_check(fighter.sheet, effect.test), who)
    if context.outcome(f"shake off {name}", who, verdict) == "pass" and not effect.entry.once:
        lift(context, who, name)


def open_turn(context: Context, who: int) -> None:
    """Effects that drain HP come first, and then every test against an effect that costs no Action."""
    sheet = context[who].sheet
    for effect in sheet.effects:
        if effect.entry.drains:
            context.report(facts.Drained(who, effect.name))
            harm.wound(context, who, context.amount("ongoing", who, sheet.level, effect.name), armour=False)
    for effect in sheet.effects:
        is_free = effect.test and not effect.costs_action and sheet.is_character and not sheet.dead
        if is_free and effect in context[who].sheet.effects:
            shake_off(context, who, effect.name)
        elif effect.test and not sheet.is_character and context[who].sheet.hp:
            _keep_up(context, who, effect)


def _keep_up(context: Context, foe: int, effect: Effect) -> None:
    """A foe has no attributes, so whoever caused its effect tests to keep it up.

    With nobody, the GM is asked.
    """
    cause = context.state.combatants.get(dict(context[foe].status.causes).get(effect.name, 0))
    name = f"keep up {effect.name}"
    if cause and cause.sheet.is_character and cause.sheet.hp and not cause.left:
        check = own_check(cause.sheet, effect.test, None, context[foe].sheet.level)
        ends = context.outcome(name, foe, make_test(context, name, check, cause.id, foe)[0]) == "fail"
    else:
        ends = bool(context.ask(f"end {effect.name}", foe))
    if ends:
        lift(context, foe, effect.name)


def close_turn(context: Context, who: int) -> None:
    fighter = context.state.combatants[who]
    sheet, status = fighter.sheet, fighter.status
    if sheet.effects:
        left = after_a_turn(sheet.effects, status.fresh)
        context.set_sheet(who, replace(sheet, effects=left))
        lasting = {each.name for each in left}
        for effect in sheet.effects:
            if effect.name not in lasting:
                context.report(ConditionEnded(who, effect.name))
    if status.fresh:
        context.set_status(who, replace(status, fresh=()))
