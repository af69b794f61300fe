"""Why an action is not open to someone. Each function gives a sentence, or nothing if it is."""

from rolecall.gamekit.legality import why_helpless
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.actions import AnyAction, Combo
from rolecall.games.encounter_critical.combat.state import (
    Fighter,
    State,
    choosers,
    grappling,
    immobilized,
    in_hand,
    is_active,
)
from rolecall.games.encounter_critical.content import GREAT_FEAT, LESSER_FEAT, UNARMED


def unsettled(state: State) -> str:
    waiting = " or ".join(each.name for each in choosers(state))
    return f"{waiting} must first choose from the grappling table." if waiting else ""


def forbidden(state: State, current: Fighter | None, action: AnyAction) -> str:
    """Returns why the action is not allowed, or "". `current` is whose turn it is."""
    if not state.round:
        return "The fight has not begun."
    if isinstance(action, actions.RollInitiative):
        return unsettled(state)
    fighter = state.combatants[action.who]
    if not is_active(fighter):
        return f"{fighter.name} {'has left the fight' if fighter.left else 'is down'}."
    match action:
        case actions.RollRound():
            return _turn(state, current, fighter) or tied_up(fighter) or _round(state, fighter, action)
        case actions.StartGrapple():
            return _turn(state, current, fighter) or tied_up(fighter) or _grab(state, fighter, action)
        case actions.RecoverWeapon():
            if action.weapon not in fighter.status.dropped:
                return f"{fighter.name} has not dropped that."
            return "" if action.free else _turn(state, current, fighter) or tied_up(fighter)
        case actions.PostSave():
            if fighter.status.save and not action.combo:
                return f"{fighter.name} has already rolled this round's Saving Throw."
            if action.combo and immobilized(fighter) and not action.allowed:
                return f"{fighter.name} is immobilized, so {action.combo.skill} takes the JM's word."
            return _save_combo(state, fighter, action.combo)
        case actions.RollAbilities():
            feats = all(each.skill in (LESSER_FEAT, GREAT_FEAT) for each in action.abilities)
            if immobilized(fighter) and not (feats or action.allowed):
                return f"{fighter.name} is immobilized, so anything but a Feat roll takes the JM's word."
            return "" if action.abilities else "Pick a skill to roll."
    return _in_grapple(state, current, fighter, action)


def _in_grapple(state: State, current: Fighter | None, fighter: Fighter, action: AnyAction) -> str:
    grip, foe = fighter.status.grip, grappling(state, fighter)
    if not (grip and foe):
        return f"{fighter.name} is not in a grapple."
    match action:
        case actions.Oppose():
            return _their_turn(state, current, fighter)  # even someone who can't act rolls, to resist
        case actions.Choose():
            if action.choice != "hold" and (reason := why_helpless(fighter)):
                return reason
            if action.choice not in grip.choices:
                return f"The grappling table does not offer {fighter.name} that."
            if action.choice == "hit":
                return _strike(fighter, action.attack, action.combo, melee_only=True)
            return _strike(fighter, UNARMED.name, action.combo) if action.choice == "attack" else ""
    if reason := unsettled(state) or ("" if getattr(action, "agreed", False) else why_helpless(fighter)):
        return reason
    if grip.immobilized:
        return f"{fighter.name} is immobilized until the hold is broken or released."
    if isinstance(action, actions.Release) and not immobilized(foe):
        return f"{foe.name} is not immobilized."
    if isinstance(action, actions.LeaveGrapple) and not (action.agreed or immobilized(foe)):
        return f"{foe.name} is holding on. Leaving takes two failed Feats, or both letting go."
    return ""


def _their_turn(state: State, current: Fighter | None, fighter: Fighter) -> str:
    if current is None:
        return "It is nobody's turn."
    return unsettled(state) or ("" if current.id == fighter.id else f"It is not {fighter.name}'s turn.")


def _turn(state: State, current: Fighter | None, fighter: Fighter) -> str:
    return _their_turn(state, current, fighter) or why_helpless(fighter)


def tied_up(fighter: Fighter) -> str:
    """Returns why a grapple keeps them from any other action, or ""."""
    return (
        f"{fighter.name} is in a grapple, so their turn is the opposed roll." if fighter.status.grip else ""
    )


def _foe(state: State, fighter: Fighter, who: int) -> str:
    foe = state.combatants[who]
    return (
        ""
        if foe.side != fighter.side and is_active(foe)
        else f"{foe.name} is not a standing foe of {fighter.name}."
    )


def _round(state: State, fighter: Fighter, action: actions.RollRound) -> str:
    if action.target is None:
        reason = "A combined attack needs a target." if action.combo else ""
    else:
        reason = _foe(state, fighter, action.target) or _strike(fighter, action.attack, action.combo)
    return reason or _save_combo(state, fighter, action.save_combo)


def _strike(fighter: Fighter, name: str, combo: Combo | None, melee_only: bool = False) -> str:
    attack = next((each for each in in_hand(fighter) if each.name == name), None)
    if attack is None:
        return f"{fighter.name} has no {name} in hand."
    if attack.reach != "melee" and (melee_only or (combo and combo.kind == "disarm")):
        return "That takes a melee attack."
    if combo and combo.kind == "redirect":
        return "A blow is redirected with a Saving Throw, not with an attack."
    return _typed(combo)


def _save_combo(state: State, fighter: Fighter, combo: Combo | None) -> str:
    if combo is None:
        return ""
    if (save := fighter.status.save) and (save.spent or save.combined):
        return f"{fighter.name}'s save is already {'spent' if save.spent else 'combined'} this round."
    if combo.kind == "disarm":
        return "A foe is disarmed with a Melee Attack, not with a Saving Throw."
    if combo.kind == "redirect" and combo.target is not None:
        return _foe(state, fighter, combo.target)
    return _typed(combo)


def _typed(combo: Combo | None) -> str:
    return "Name the effect." if combo and combo.kind == "typed" and not combo.effect.strip() else ""


def _grab(state: State, fighter: Fighter, action: actions.StartGrapple) -> str:
    if reason := _foe(state, fighter, action.target) or _strike(fighter, action.attack, None):
        return reason
    if (foe := state.combatants[action.target]).status.grip:
        return f"{foe.name} is already in a grapple."
    if action.attack != UNARMED.name and not any(
        e.grapples for e in in_hand(fighter) if e.name == action.attack
    ):
        return "A grapple starts unarmed, or with a lasso or the like."
    return ""
