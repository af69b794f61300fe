"""Using an ability in a fight: whom it reaches, whether it is allowed, and what it does and costs."""

from itertools import product
from typing import Any, get_args

from rolecall.errors import RuleError
from rolecall.fight.context import ActionContext
from rolecall.fight.events import Changed
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.gamekit import abilities, facts
from rolecall.gamekit.actions import Afflict, UseAbility
from rolecall.gamekit.kit_rules import KitRules, kit_of
from rolecall.gamekit.legality import why_helpless
from rolecall.structs import replace, with_fields
from rolecall.text import fold

_SPOTS = {reach: spots for spots, reach in enumerate(get_args(abilities.Reach))}


def in_reach(
    combat: KitRules[S, T, C, Any], state: FightState[S, T, C], action: UseAbility
) -> list[Combatant[S, T]]:
    """Returns everyone whom the ability could be aimed at, or would catch, from where its user is."""
    user, ability = state.combatants[action.who], action.ability
    if ability.targets == "self":
        return [user] if combat.can_be_helped(user) else []
    here, spot_of, is_hostile = combat.spot_of(state, user), combat.spot_of, ability.is_hostile
    if ability.targets in ("spot", "everyone"):
        catches_user = ability.targets == "spot" and here is not None
        found = [each for each in state.lineup() if catches_user or each is not user]
    else:
        found = [each for each in state.lineup() if (each.side != user.side) == is_hostile]
    if here is not None and not action.overruled:
        most = _SPOTS[ability.reach]
        found = [each for each in found if abs((spot_of(state, each) or 0) - here) <= most]
    if ability.weaker_only:
        found = [each for each in found if combat.rank(each.sheet) <= combat.rank(user.sheet)]
    return list(filter(combat.is_active if is_hostile else combat.can_be_helped, found))


def caught(
    combat: KitRules[S, T, C, Any],
    state: FightState[S, T, C],
    action: UseAbility,
    near: list[Combatant[S, T]] | None = None,
) -> list[Combatant[S, T]]:
    """Returns whom the ability would reach. Without distances, a spot is whoever was picked.

    `near` is what `in_reach` returns, where that is already known.
    """
    near = in_reach(combat, state, action) if near is None else near
    if not action.ability.is_aimed:
        return near
    picked = [each for each in near if each.id in action.targets]
    if action.ability.targets != "spot":
        return picked[:1]
    spot = combat.spot_of(state, picked[0]) if picked else None
    return picked if spot is None else [each for each in near if combat.spot_of(state, each) == spot]


def forbidden(combat: KitRules[S, T, C, Any], state: FightState[S, T, C], action: UseAbility) -> str:
    """Returns why the ability can't be used so, or ""."""
    user, ability = state.combatants[action.who], action.ability
    if reason := ability.cost and combat.cost_unpaid(user, ability.cost):
        return reason
    if ability.weaker_only and any(
        combat.rank(state.combatants[each].sheet) > combat.rank(user.sheet) for each in action.targets
    ):
        return f"{ability.name} needs a foe of no more than {combat.rank(user.sheet)} HD."
    held = next((each for each in combat.abilities_of(user.sheet) if each.entry.name == ability.name), None)
    if held is None or held.left == 0:
        return f"{user.name} has no {ability.name} left."
    if reason := why_helpless(user) or combat.held_fast(user):
        return reason
    if not combat.is_active(user):
        return f"{user.name} is out of the fight."
    if not ability.free and not combat.is_over(state):
        if (acting := combat.current(state)) is None or acting.id != user.id:
            return f"It is not {user.name}'s turn."
        if reason := combat.turn_forbidden(state, user):
            return reason
    if not caught(combat, state, replace(action, overruled=False)):
        reach = f" {ability.reach}" if combat.spot_of(state, user) is not None else ""
        return f"{ability.name} needs {abilities.TARGETS[ability.targets]}{reach}, and reaches nobody."
    return ""


def use(combat: KitRules[S, T, C, Any], context: ActionContext[S, T, C], action: UseAbility) -> None:
    """Rolls an ability, applies it to everyone whom it catches, and spends its cost."""
    if not (targets := [each.id for each in caught(combat, context.state, action)]):
        raise RuleError(f"{action.ability.name} has no target.")
    acting = combat.current(context.state)
    context.report(facts.UsedAbility(action.who, tuple(targets), action.ability.name))
    context.narrate(action.who, action.narration)
    _apply(combat, context, action, targets)
    _pay(combat, context, action)
    _note_use(context, action)
    combat.after_ability(context, action, targets)
    if action.ability.cost:
        combat.pay_cost(context, action.who, action.ability.cost)
    if acting and not action.ability.is_hostile:
        combat.keep_turn(context, acting.id)
    if acting and acting.id == action.who and not action.ability.free:
        combat.spend_turn(context, action)


def _note_use(context: ActionContext[S, T, C], action: UseAbility) -> None:
    user, number = context[action.who], context.state.round
    if action.ability.free:
        earlier = user.free_uses if user.free_uses_in == number else ""
        own = {"free_uses_in": number, "free_uses": f"{earlier}{action.ability.name}\n"}
        context.emit(Changed(user.id, own))
    elif not action.ability.damage:
        context.emit(Changed(user.id, {"harmless_in": number}))


def _apply(
    combat: KitRules[S, T, C, Any],
    context: ActionContext[S, T, C],
    action: UseAbility,
    targets: list[int],
) -> None:
    ability, who = action.ability, action.who
    hits = combat.ability_hits(context, action, targets) if ability.test else dict.fromkeys(targets, 1)
    for target, name in product(hits, ability.effects):
        if not combat.own_effect(context, name, who, target):
            combat.afflict(context, Afflict(target, name, 1, combat.usual_ending_test(name)), who)
    if missed := tuple(target for target in targets if target not in hits):
        context.report(facts.Unaffected(who, missed))
    damage = context.roll("damage", ability.damage, who) if ability.damage and hits else 0
    for target, multiple in hits.items():
        if ability.damage and combat.can_fight(context[target]):  # one fall may bring on another
            combat.ability_damage(context, action, target, max(0, damage), multiple)
        if ability.healing and combat.can_be_helped(context[target]):
            combat.heal(context, target, ability.healing)
        if ability.condition and combat.can_fight(context[target]):
            until = ability.until or combat.usual_ending_test(ability.condition)
            given = Afflict(target, ability.condition, ability.turns, until, modifier=ability.modifier)
            combat.afflict(context, given, who)


def _pay(combat: KitRules[S, T, C, Any], context: ActionContext[S, T, C], action: UseAbility) -> None:
    who, name, before = action.who, action.ability.name, context[action.who].sheet
    sheet = with_fields(
        before, {"abilities": abilities.with_use_spent(kit_of(before).abilities, action.ability)}
    )
    if context.cached((who, "supply", name), lambda: fold(name) in combat.supplies(before)):
        sheet = combat.with_supply_used(sheet, name)
    context.set_sheet(who, sheet)

    def left_on(held: S, otherwise: int | None) -> int | None:
        return next((each.left for each in combat.abilities_of(held) if each.entry.name == name), otherwise)

    context.remark(
        lambda: None if left_on(before, None) is None else facts.UsesLeft(who, left_on(sheet, 0) or 0, name)
    )
