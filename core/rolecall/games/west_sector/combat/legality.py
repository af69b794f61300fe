"""What the rules forbid in a fight. Each answer is the reason, or "" where the action is allowed."""

from rolecall.gamekit.conditions import helpless
from rolecall.gamekit.legality import why_helpless
from rolecall.games.west_sector.combat.actions import (
    Aid,
    Attack,
    Attempt,
    Exchange,
    Move,
    Recover,
    Reload,
    ShakeOff,
    TakeAim,
    TakeForm,
    TurnAction,
)
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import aim, forms
from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.structs import replace
from rolecall.text import listed


def distance(state: State, one: Fighter, other: Fighter) -> int:
    return abs(one.status.spot - other.status.spot) if state.scene.distances else 0


def range_name(spots: int) -> str:
    return RANGES[spots] if spots < len(RANGES) else "out of reach"


def forbidden(state: State, action: TurnAction, acting: int | None, over: bool) -> str:
    """Returns why the action is not allowed, or "". `acting` is whose turn it is."""
    who = state.combatants[action.who]
    if isinstance(action, Recover):
        return "" if over else f"{who.name} is not safe while the fight goes on."
    if isinstance(action, Move) and not state.scene.distances:
        return "This fight has no distances."
    if isinstance(action, Move):
        return _move(who, action) if who.id == acting else ""  # out of turn, it is the GM placing a token
    if isinstance(action, Attempt) and not action.uses_action:
        return ""
    if isinstance(action, TakeForm) and ((reason := forms.forbidden(who, action.form)) or forms.is_free(who)):
        return reason
    if who.id != acting:
        return f"It is not {who.name}'s turn."
    is_struggling = isinstance(action, ShakeOff) and action.effect in helpless(who.sheet.effects)
    if not is_struggling and (reason := why_helpless(who)):
        return reason
    if who.status.acted and not (isinstance(action, Attack) and action.feature):
        return f"{who.name} has used their Action."
    if isinstance(action, TakeAim | TakeForm) and (who.status.moved or who.status.extra_attack_made):
        return f"That takes a whole turn, and {who.name} has used part of this one."
    if isinstance(action, TakeAim):
        shot = Attack(who=who.id, target=action.target, weapon=action.weapon)
        return aim.unsuited(who, action.weapon) or _attack(state, who, shot)
    if isinstance(action, Exchange) and not who.status.duel:
        return f"{who.name} is not in a duel."
    if isinstance(action, Attack):
        return _attack(state, who, action) or _off_hand(state, who, action)
    if isinstance(action, Aid):
        return _aid(state, who, state.combatants[action.target])
    if (
        isinstance(action, Reload)
        and (weapon := who.sheet.weapon(action.weapon))
        and weapon.ammo >= weapon.entry.ammo
    ):
        return f"{weapon.name} is fully loaded."
    return ""


def finishes_turn(state: State, action: TurnAction) -> bool:
    """Whether it spends the Action with no extra attack left to make, so that the turn may as well end."""
    who = state.combatants[action.who]
    if isinstance(action, TakeAim | TakeForm):
        return isinstance(action, TakeAim) or not forms.is_free(who)
    spot, acted, extra_made = who.status.spot, True, who.status.extra_attack_made
    if isinstance(action, Move):
        spot, acted = action.spot, who.status.acted or who.status.moved or abs(action.spot - spot) > 1
    elif isinstance(action, Attack) and action.feature:
        acted, extra_made = who.status.acted, True
    elif isinstance(action, Attempt):
        acted = action.uses_action
    foes = (
        each
        for each in state.combatants.values()
        if each.side != who.side and each.sheet.hp and not each.left
    )
    close = any(each.status.spot == spot or not state.scene.distances for each in foes)
    has_extra = bool(extra_attack_feature(who)) and not who.status.space
    return acted and not (has_extra and close and not extra_made)


def spots_short(state: State, attack: Attack) -> int:
    """Returns how far the target is beyond the weapon's reach."""
    who, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = who.sheet.weapon(attack.weapon)
    return max(0, distance(state, who, target) - RANGES.index(weapon.entry.reach if weapon else "Close"))


def towards(who: Fighter, other: Fighter, most: int) -> Move:
    """Returns a Move of at most so many spots towards someone."""
    gap = other.status.spot - who.status.spot
    return Move(who=who.id, spot=who.status.spot + max(-most, min(gap, most)))


def after_move(state: State, move: Move) -> State:
    """Returns the state with someone at another spot, and nothing else changed."""
    who = state.combatants[move.who]
    return state.with_combatant(replace(who, status=replace(who.status, spot=move.spot)))


def step_that_suffices(state: State, action: Attack | Aid) -> Move | None:
    """Returns the free Move after which an action that is out of reach is legal, on its actor's turn."""
    who, target = state.combatants[action.who], state.combatants[action.target]
    short = spots_short(state, action) if isinstance(action, Attack) else distance(state, who, target)
    if not short or who.status.moved or _move(who, step := towards(who, target, 1)):
        return None
    return None if forbidden(after_move(state, step), action, who.id, over=False) else step


def cannot_move(who: Fighter) -> list[str]:
    """Returns the names of the effects that keep them from moving."""
    return [each.name for each in who.sheet.effects if each.entry.cannot_move]


def has_action_left(who: Fighter) -> bool:
    return not who.status.acted and not helpless(who.sheet.effects)


def can_shake_off(who: Fighter, effect: str) -> bool:
    """Whether they may spend an Action on the test that ends this effect."""
    costly = (each.name for each in who.sheet.effects if each.test and each.costs_action)
    return who.sheet.is_character and effect in costly


def extra_attack_feature(who: Fighter) -> str:
    """Returns the name of a feature that can still buy extra attacks, or ""."""
    if who.status.duel:
        return ""
    for each in who.sheet.features:
        if each.entry.extra_attack_die and each.left:
            return each.entry.name
    return ""


def in_a_duel(who: Fighter) -> str:
    """Returns the reason that a duellist can't attack."""
    return f"{who.name} is in a duel, which replaces their attacks."


def _off_hand(state: State, who: Fighter, action: Attack) -> str:
    if not action.off_hand:
        return ""
    if all(each.name != action.off_hand for each in off_hands(who.sheet, action.weapon)):
        return "Only two pistols or heavy pistols can be wielded as a pair."
    return _attack(state, who, replace(action, weapon=action.off_hand))


def _move(who: Fighter, action: Move) -> str:
    if held := listed(cannot_move(who)):
        return f"{who.name} is {held}, and can't move."
    spots, in_hand = abs(action.spot - who.status.spot), (not who.status.moved) + (not who.status.acted)
    if spots <= in_hand:
        return ""
    if spots > 2:
        return "That is further than Faraway, too far for one turn."
    return "Going Faraway takes both the Move and the Action." if in_hand else f"{who.name} has no Move left."


def _attack(state: State, who: Fighter, action: Attack) -> str:
    target, weapon = state.combatants[action.target], who.sheet.weapon(action.weapon)
    spots = distance(state, who, target)
    if who.status.duel:
        return in_a_duel(who)
    if target.side == who.side:
        return f"{target.name} is on {who.name}'s side."
    if action.feature:
        if who.status.extra_attack_made:
            return "Only one extra attack a turn."
        if not any(each.name == action.feature and each.left for each in who.sheet.features):
            return f"{action.feature} has run out."
        if spots:
            return f"{target.name} is {range_name(spots)}, and the extra attack needs Close."
        return ""
    if weapon and weapon.empty:
        return f"{weapon.name} is empty."
    reach = weapon.entry.reach if weapon else "Close"
    if spots > RANGES.index(reach):
        needs = "melee needs Close" if reach == "Close" else f"this weapon reaches {reach}"
        return f"{target.name} is {range_name(spots)}, and {needs}."
    return ""


def _aid(state: State, who: Fighter, target: Fighter) -> str:
    if not target.sheet.out_of_action:
        return f"{target.name} is not Out of Action."
    if spots := distance(state, who, target):
        return f"{target.name} is {range_name(spots)}, and aid needs Close."
    return ""
