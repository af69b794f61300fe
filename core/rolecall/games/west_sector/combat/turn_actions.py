"""Plays what someone does with a turn, and counts it against their Move and their Action."""

from rolecall.errors import RuleError
from rolecall.fight.events import Changed
from rolecall.fight.turns import Turns
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat import actions, attacks, conditions, facts, harm, interruptions
from rolecall.games.west_sector.combat.actions import TurnAction
from rolecall.games.west_sector.combat.state import SPOTS, Context, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import aim, duels, forms
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace

_Turns = Turns[Sheet, Status, Scene]


def attempt_check(state: State, attempt: actions.Attempt) -> Check:
    sheet, terms = state.combatants[attempt.who].sheet, attempt.terms
    if attempt.against is None:
        return own_check(sheet, terms.attribute, terms)
    return attacks.check_against(
        state.combatants[attempt.who], terms.attribute, state.combatants[attempt.against], terms
    )


def play(combat: _Turns, context: Context, action: TurnAction, content: Content, own_turn: bool) -> None:
    """Plays an action. It spends nothing unless it is taken on their `own_turn`."""
    who = action.who
    acted, moved, extra_attack = True, False, False
    if own_turn and context.state.combatants[who].status.aim and aim.is_spoiled_by(action):
        interruptions.lose_aim(context, who)
    match action:
        case actions.Attack():
            attacks.resolve(context, action, content)
            acted, extra_attack = not action.feature, action.feature != ""
        case actions.Move():
            acted, moved = _move(context, action, own_turn), True
        case actions.TakeAim():
            aim.take(context, action)
            moved = extra_attack = True
        case actions.TakeForm():
            acted = moved = extra_attack = not forms.is_free(context[who])
            forms.take(context, action)
        case actions.Exchange():
            duels.resolve(context, action)
        case actions.Reload():
            _reload(context, action)
        case actions.Attempt():
            _attempt(context, action)
            acted = action.uses_action
        case actions.Aid():
            _aid(context, action)
            if own_turn:
                combat.keep_turn(context, who)
        case actions.ShakeOff():
            context.report(facts.Struggled(who, action.effect))
            context.narrate(who, action.narration)
            conditions.shake_off(context, who, action.effect)
        case actions.Recover():
            _recover(combat, context, action)
    if own_turn and action.end_turn:
        combat.end_turn(context, who)
    elif own_turn:
        status = context.state.combatants[who].status
        spent = replace(
            status,
            acted=status.acted or acted,
            moved=status.moved or moved,
            extra_attack_made=status.extra_attack_made or extra_attack,
        )
        context.set_status(who, spent)


def _move(context: Context, move: actions.Move, own_turn: bool) -> bool:
    """Moves them, and returns whether that took the Action too."""
    status = context[move.who].status
    spots = abs(move.spot - status.spot)
    if not spots or not 0 <= move.spot < SPOTS:
        raise RuleError("There is no spot to move to there.")
    uses_action = status.moved or spots > 1
    if own_turn:
        context.report(facts.Moved(move.who, move.spot, uses_action))
        context.narrate(move.who, move.narration)
    else:
        context.report(facts.Placed(move.who, move.spot))
    context.set_status(move.who, replace(status, spot=move.spot))
    if status.duel:
        interruptions.end_duel(context, move.who)
    return uses_action


def _reload(context: Context, reload: actions.Reload) -> None:
    sheet = context[reload.who].sheet
    if (weapon := sheet.weapon(reload.weapon)) is None or not weapon.entry.ammo:
        raise RuleError("That takes no ammunition.")
    context.report(facts.Reloaded(reload.who, weapon.name, weapon.entry.ammo))
    context.narrate(reload.who, reload.narration)
    context.set_sheet(reload.who, sheet.with_ammo(weapon.name, weapon.entry.ammo))


def _attempt(context: Context, attempt: actions.Attempt) -> None:
    check = attempt_check(context.state, attempt)
    context.report(facts.Tested(attempt.who, attempt.against or 0, check.attribute))
    context.narrate(attempt.who, attempt.narration)
    conditions.passes(context, "test", check, attempt.who)


def _aid(context: Context, aid: actions.Aid) -> None:
    helper, patient = context[aid.who].sheet, context[aid.target]
    if not patient.sheet.out_of_action:
        raise RuleError(f"{patient.name} is not Out of Action.")
    context.report(facts.GaveAid(aid.who, aid.target))
    context.narrate(aid.who, aid.narration)
    if helper.is_character:
        works = conditions.passes(context, "aid", own_check(helper, "INT", aid.terms), aid.who)
    else:  # with no INT to test, it works unless the GM rules otherwise
        works = context.outcome("aid", aid.who, "pass") == "pass"
    if works:
        harm.recover(context, patient.id)


def _recover(combat: _Turns, context: Context, action: actions.Recover) -> None:
    who = context[action.who]
    lost = combat.is_over(context.state) and who.side not in combat.sides_left(context.state)
    context.report(facts.SafeAgain(who.id))
    context.narrate(who.id, action.narration)
    harm.recover(context, who.id)
    if lost and context[who.id].sheet.hp:
        context.emit(Changed(who.id, {"left": True}))  # or waking would start a lost fight again
