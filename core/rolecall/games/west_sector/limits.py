"""What the rules forbid in a fight. Each answer is the reason, or "" where the deed is allowed."""

from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.table import (
    Aid,
    Attack,
    Attempt,
    Deed,
    Fighter,
    Move,
    Recover,
    Reload,
    ShakeOff,
    State,
)
from rolecall.text import listed


def distance(state: State, one: Fighter, other: Fighter) -> int:
    return abs(one.status.spot - other.status.spot) if state.scene.distances else 0


def range_name(spots: int) -> str:
    return RANGES[spots] if spots < len(RANGES) else "out of reach"


def forbidden(state: State, deed: Deed, acting: int | None, over: bool) -> str:
    """`acting` is whose turn it is."""
    who = state.combatants[deed.who]
    if isinstance(deed, Recover):
        return "" if over else f"{who.name} is not safe while the fight goes on."
    if isinstance(deed, Move):
        return _move(who, deed) if who.id == acting else ""  # out of turn, it is the GM placing a token
    if isinstance(deed, Attempt) and not deed.uses_action:
        return ""
    if who.id != acting:
        return f"It is not {who.name}'s turn."
    if who.sheet.has("Paralyzed") and not (isinstance(deed, ShakeOff) and deed.effect == "Paralyzed"):
        return f"{who.name} is Paralyzed, and can't act."
    if who.status.acted and not (isinstance(deed, Attack) and deed.feature):
        return f"{who.name} has used their Action."
    if isinstance(deed, Attack):
        return _attack(state, who, deed)
    if isinstance(deed, Aid):
        return _aid(state, who, state.combatants[deed.target])
    if (
        isinstance(deed, Reload)
        and (weapon := who.sheet.weapon(deed.weapon))
        and weapon.ammo >= weapon.entry.ammo
    ):
        return f"{weapon.name} is fully loaded."
    return ""


def finishes_turn(state: State, deed: Deed) -> bool:
    """Whether it spends the Action with no extra attack left to make, so that the turn may as well end."""
    who = state.combatants[deed.who]
    spot, acted, extra_made = who.status.spot, True, who.status.extra_attack_made
    if isinstance(deed, Move):
        spot, acted = deed.spot, who.status.acted or who.status.moved or abs(deed.spot - spot) > 1
    elif isinstance(deed, Attack) and deed.feature:
        acted, extra_made = who.status.acted, True
    elif isinstance(deed, Attempt):
        acted = deed.uses_action
    foes = (
        each
        for each in state.combatants.values()
        if each.side != who.side and each.sheet.hp and not each.left
    )
    close = any(each.status.spot == spot or not state.scene.distances for each in foes)
    has_extra = any(each.entry.extra_attack_die and each.left for each in who.sheet.features)
    return acted and not (has_extra and close and not extra_made)


def spots_short(state: State, attack: Attack) -> int:
    """How far the target is beyond the weapon's reach."""
    who, target = state.combatants[attack.who], state.combatants[attack.target]
    weapon = who.sheet.weapon(attack.weapon)
    return max(0, distance(state, who, target) - RANGES.index(weapon.entry.reach if weapon else "Close"))


def step_into_reach(state: State, attack: Attack) -> Move | None:
    """A Move of one spot towards a target who is beyond the weapon's reach."""
    if not spots_short(state, attack):
        return None
    who, target = state.combatants[attack.who], state.combatants[attack.target]
    return Move(who=who.id, spot=who.status.spot + (1 if target.status.spot > who.status.spot else -1))


def held_by(who: Fighter) -> str:
    """The effects that keep them from moving."""
    return listed(who.sheet.has("Stuck", "Paralyzed", "Stunned"))


def _move(who: Fighter, deed: Move) -> str:
    if held := held_by(who):
        return f"{who.name} is {held}, and can't move."
    spots, in_hand = abs(deed.spot - who.status.spot), (not who.status.moved) + (not who.status.acted)
    if spots <= in_hand:
        return ""
    if spots > 2:
        return "That is further than Faraway, too far for one turn."
    return "Going Faraway takes both the Move and the Action." if in_hand else f"{who.name} has no Move left."


def _attack(state: State, who: Fighter, deed: Attack) -> str:
    target, weapon = state.combatants[deed.target], who.sheet.weapon(deed.weapon)
    spots = distance(state, who, target)
    if target.side == who.side:
        return f"{target.name} is on {who.name}'s side."
    if deed.feature:
        if who.status.extra_attack_made:
            return "Only one extra attack a turn."
        if not any(each.name == deed.feature and each.left for each in who.sheet.features):
            return f"{deed.feature} has run out."
        if spots:
            return f"{target.name} is {range_name(spots)}, and the extra attack needs Close."
    if weapon and weapon.empty:
        return f"{weapon.name} is empty."
    reach = weapon.entry.reach if weapon else "Close"
    if spots > RANGES.index(reach):
        needs = "melee needs Close" if reach == "Close" else f"this weapon reaches {reach}"
        return f"{target.name} is {range_name(spots)}, and {needs}."
    return ""


def _aid(state: State, who: Fighter, target: Fighter) -> str:
    if spots := distance(state, who, target):
        return f"{target.name} is {range_name(spots)}, and aid needs Close."
    return "" if who.sheet.scores else f"{who.name} has no INT to test."
