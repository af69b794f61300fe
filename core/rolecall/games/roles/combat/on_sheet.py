"""What a Roles player can do from their sheet: roll a role's d6s to fight, or its d4s for a challenge."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from rolecall.fight.context import RecordingContext
from rolecall.fight.events import LogLine
from rolecall.gamekit.choices.acts import Pips, SheetAct, playing
from rolecall.gamekit.choices.choice import ChoiceOption, Selection
from rolecall.gamekit.choices.practice import FOE, OWN
from rolecall.games.roles.combat import teams
from rolecall.games.roles.combat.actions import Attack, Challenge, Pick
from rolecall.games.roles.combat.rules import RolesCombat, challenge_pool
from rolecall.games.roles.combat.sides import Side, sides_of
from rolecall.games.roles.combat.state import Context, State
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet
from rolecall.structs import replace


def options(sheet: Sheet, allows_pumping: bool, picked: Selection) -> Iterator[ChoiceOption]:
    hint = "Dice that the GM adds or takes away, for the next roll"
    yield ChoiceOption(
        "situation", "Dice for the situation", low=-MAX_RATING, high=MAX_RATING, caption="Dice ±", hint=hint
    )
    if allows_pumping:
        most = max((role.left for role in sheet.roles), default=1) - 1
        yield ChoiceOption(
            "pump", "Pump", high=max(0, most), caption="Pump", hint="Added to a pool, and lost after it"
        )
    hint = "With this set, Rolecall rolls for the foe too, and settles the exchange"
    yield ChoiceOption(
        "foe", "The foe's dice", high=2 * MAX_RATING, caption="Foe's dice", hint=hint, lasts=True
    )
    if picked.number("foe"):
        yield ChoiceOption("contest", "A contest: nobody loses a die", False, lasts=True)
    if sheet.vehicle:
        yield ChoiceOption(
            "flying", "In the vehicle", False, hint="Its damage comes off the pool", lasts=True
        )


def acts(combat: RolesCombat, state: State, picked: Selection) -> Iterator[SheetAct]:
    who = state.combatants[OWN]
    for role in who.sheet.roles:
        act = _fighting(combat, state, role, picked) if role.left else None
        act = act or SheetAct(
            role.name, playing(combat), verb="0d6", reason=f"{role.name} has no dice to roll."
        )
        yield dataclasses.replace(
            act,
            words=role.entry.aliases,
            pips=Pips(role.rating.value, role.left, partial(_with_dice_left, role.name)),
            second=dataclasses.replace(
                _challenge(combat, state, role.name, picked), reason=act.reason if not role.left else ""
            ),
        )
    yield dataclasses.replace(_challenge(combat, state, "", picked), name="No fitting role", place="button")


def opposed(act: SheetAct, picked: Selection) -> SheetAct:
    """Returns an ability that the foe rolls against: here if their dice are set, or else at the table."""
    is_rolled = picked.number("foe") > 0

    def rule(context: Context) -> str:
        act.rule(context)
        assert isinstance(context, RecordingContext)
        if any(isinstance(each, LogLine) and each.kind == "miss" for each in context.events):
            return "It doesn't beat their roll."
        return "It beats their roll." if is_rolled else "That is if it beats their roll."

    return dataclasses.replace(act, rule=rule, foe_rolls=is_rolled, chance=act.chance if is_rolled else None)


def _with_dice_left(name: str, sheet: Sheet, left: int) -> Sheet:
    role = sheet.role(name)
    return sheet.with_role(name, replace(role, lost=max(0, role.rating.value - left), last_die=False))


def _fighting(combat: RolesCombat, state: State, role: Role, picked: Selection) -> SheetAct:
    pump = min(picked.number("pump"), role.left - 1)
    picks = (Pick(OWN, pump=pump),) if pump else ()
    foe = state.combatants[FOE].sheet.roles[0].name
    attack = Attack(OWN, role.name, FOE, foe, True, picks=picks, situation=picked.number("situation"))
    ours, theirs = sides_of(state, attack)
    pool, is_opposed = ours.leader.pool, picked.number("foe") > 0
    rule = partial(_roll_pool, ours, theirs if is_opposed else None)
    return SheetAct(
        role.name,
        playing(combat, attack) if is_opposed and not picked.tick("contest") else rule,
        verb=f"{pool.value}d6",
        aside=pool.working if len(pool.parts) > 1 else role.note or role.entry.text,
        chance=ours.odds(theirs)[0] if is_opposed else None,
        about=f"In a fight, to attack or defend. Pool: {pool.working}.",
        foe_rolls=is_opposed,
    )


def _roll_pool(ours: Side, theirs: Side | None, context: Context) -> str:
    """Rolls a pool that settles no exchange: alone, for the GM to compare, or in a contest."""
    total = teams.roll_side(context, "attack", ours, FOE)
    against = teams.roll_side(context, "defence", theirs, OWN) if theirs else None
    teams.after_roll(context, ours, attacking=True)
    if against is None:
        return ""
    return f"{'Wins' if total > against else 'Loses' if total < against else 'Ties'}, {total} to {against}."


def _challenge(combat: RolesCombat, state: State, role: str, picked: Selection) -> SheetAct:
    action = Challenge(OWN, role, picked.number("situation"))
    pool = challenge_pool(state.combatants[OWN], action)
    return SheetAct(
        f"{role} challenge".strip(),
        playing(combat, action),
        verb=f"{pool.value}d4",
        chance=combat.test_chance(state, state.combatants[OWN], role, action.modifier),
        about=f"A challenge outside a fight: the best d4 counts, and 3 or 4 succeeds. Pool: {pool.working}.",
    )
