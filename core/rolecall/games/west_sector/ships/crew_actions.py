"""Plays each post's actions: the test, and what a pass does."""

from rolecall.fight.events import Changed
from rolecall.fight.state import FLED
from rolecall.games.west_sector.combat import attacks, conditions
from rolecall.games.west_sector.combat import facts as common_facts
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.content import Content, EffectEntry
from rolecall.games.west_sector.sheet import Effect
from rolecall.games.west_sector.ships import crew, facts, harm
from rolecall.games.west_sector.ships.actions import (
    Boost,
    CrewAction,
    Evade,
    Fire,
    Flee,
    LineUp,
    Order,
    Repair,
    mate_of,
)
from rolecall.games.west_sector.ships.checks import action_check
from rolecall.structs import replace

ORDERED = "Under orders"
_ORDERED = EffectEntry(
    name=ORDERED, advantage=True, once=True, text="Advantage on their next test this round"
)


def fire(context: Context, action: Fire, content: Content, drifts: bool) -> None:
    """Plays one shot. A Gunner tests to hit, and against an enemy ship's shot the Pilot tests to defend."""
    ship, target = crew.vessel(context.state, context[action.who]), context[action.target]
    context.report(facts.Fired(action.who, target.id))
    context.narrate(action.who, action.narration)
    check, pilot = action_check(context.state, action, content), crew.pilot(context.state, target.id)
    if check is None:
        context.report(facts.Unpiloted(target.id))
        hits = 1
    else:
        hits = attacks.strike(context, check, action.who, target.id, pilot.id if pilot else 0)
    if crew.space(ship).lined_up:
        crew.mark(context, ship.id, lined_up=False)
    if crew.space(context[action.who]).boosted:
        crew.mark(context, action.who, boosted=False)
    if hits:
        harm.take_hits(context, target.id, hits, drifts)
    else:
        context.report(common_facts.Missed(action.who, target.id))


def work(context: Context, action: CrewAction, content: Content) -> None:
    """Plays any action but Fire."""
    who, ship = action.who, crew.space(context[action.who]).aboard
    helped = mate_of(action)
    shield = action.shield if isinstance(action, Repair) else isinstance(action, Boost) and not helped
    context.report(facts.Worked(who, helped or ship, action.title, shield))
    context.narrate(who, action.narration)
    check = action_check(context.state, action, content)
    assert check, "only a shot can go untested"
    passed = conditions.passes(context, "test", check, who)
    if isinstance(action, Flee):
        _flee(context, ship, passed)
    elif passed:
        _succeed(context, action, ship, helped, shield)


def drop_orders(context: Context) -> None:
    """Ends every order that was not used."""
    for each in list(context.state.combatants.values()):
        if any(effect.name == ORDERED for effect in each.sheet.effects):
            conditions.lift(context, each.id, ORDERED)


def _succeed(context: Context, action: CrewAction, ship: int, helped: int, shield: bool) -> None:
    match action:
        case Order():
            sheet = context[helped].sheet
            others = (each for each in sheet.effects if each.name != ORDERED)
            context.set_sheet(helped, replace(sheet, effects=(*others, Effect(ORDERED, 0, entry=_ORDERED))))
        case Boost() if helped:
            crew.mark(context, helped, boosted=True)
        case Evade():
            crew.mark(context, ship, evading=context.state.round)
        case LineUp():
            crew.mark(context, ship, lined_up=True)
        case _:
            if isinstance(action, Repair):
                crew.mark(context, ship, repaired=True)
            harm.raise_die(context, ship, shield)
            return
    context.report(facts.Gained(helped or ship, action.title))


def _flee(context: Context, ship: int, passed: bool) -> None:
    if passed and crew.space(context[ship]).fleeing:
        context.report(facts.Escaped(ship))
        crew.mark(context, ship, fleeing=0)
        for each in (*crew.aboard(context.state, ship), context[ship]):
            context.emit(Changed(each.id, {"left": True, "fate": FLED}))
        return
    crew.mark(context, ship, fleeing=context.state.round if passed else 0)
    if passed:
        context.report(facts.Gained(ship, Flee.title))
