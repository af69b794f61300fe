"""Space battles, which West Sector's rules hand over to wherever a ship is involved.

A ship and each of its crew are combatants. The crew take the turns, one after another, and only ships are
fired at. A crewed ship's own turn opens theirs, and ends at once.
"""

from typing import get_args

from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Begin, ChangeSide, Return
from rolecall.fight.events import Changed
from rolecall.fight.turns import Turns
from rolecall.gamekit.actions import Hurt, UseAbility
from rolecall.games.west_sector.combat.actions import Attack, Move
from rolecall.games.west_sector.combat.state import Context, Fighter, Scene, State, Status
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import crew, crew_actions, harm, initiative, legality
from rolecall.games.west_sector.ships.actions import AnyShipAction, Boost, CrewAction, Fire, Repair, TakePost
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.games.west_sector.ships.wording import ShipWording
from rolecall.games.west_sector.usage_dice import steps_left
from rolecall.structs import replace
from rolecall.text import listed

MAX_HITS = 99  # that the GM can deal at once
_MOVES_A_SHIP = (Return, ChangeSide)

_Turns = Turns[Sheet, Status, Scene]


class SpaceBattles:
    """A rule here that returns True has dealt with the matter, and else leaves it to the rules on foot.

    Ships don't `drift` in a forecast, where one has lost as soon as its Ship die is gone.
    """

    action_types: tuple[type[Action], ...] = get_args(AnyShipAction)
    wording = ShipWording()

    def __init__(self, content: Content, drifts: bool = True) -> None:
        self._content, self._drifts = content, drifts

    def forbidden(self, turns: _Turns, state: State, action: Action) -> str:
        match action:
            case CrewAction():
                return legality.forbidden(
                    state, action, acting.id if (acting := turns.current(state)) else None
                )
            case TakePost(who, ship, post):
                return crew.no_room(state, state.combatants[who], state.combatants[ship], post)
            case Begin() if crew.is_mismatch(state):
                names = listed(each.name for each in crew.onlookers(state))
                return (
                    f"Ships fight only ships, and there is none to face {names}. Add one to the other side."
                )
            case Attack() | Move() | UseAbility() if state.combatants[action.who].status.space:
                if not isinstance(action, UseAbility) or action.ability.is_hostile:
                    return "In a space battle, only ships are fired at, and position isn't tracked."
        return ""

    def play(self, turns: _Turns, context: Context, action: Action) -> bool:
        if isinstance(action, CrewAction):
            self._take_crew_action(turns, context, action)
        elif isinstance(action, TakePost):
            crew.board(context, action.who, action.ship, action.post)
        elif isinstance(action, Begin):
            crew.muster(context)
        return isinstance(action, CrewAction | TakePost)

    def after(self, context: Context, action: Action) -> None:
        """Runs after an action that the rules on foot have played."""
        if isinstance(action, _MOVES_A_SHIP):
            self.on_leave(context, action.who)

    def hurt(self, context: Context, action: Hurt) -> bool:
        """Damage to a ship is that many hits."""
        if not context[action.who].sheet.ship:
            return False
        hits = context.amount("damage", action.who, context.roll("damage", action.amount, 0, action.who))
        if hits > MAX_HITS:
            raise RuleError(f"Damage to a ship is a number of hits, and at most {MAX_HITS}.")
        harm.take_hits(context, action.who, hits)
        return True

    def heal(self, context: Context, who: int, amount: str) -> bool:
        """Healing raises a ship's Ship die by that many sizes."""
        if (ship := context[who].sheet.ship) is None:
            return False
        steps = context.amount("healing", who, context.roll("healing", amount, who))
        for _ in range(min(steps, steps_left(ship.entry.ship_die))):
            harm.raise_die(context, who, shield=False)
        return True

    def on_join(self, context: Context, who: int) -> bool:
        is_ship, begun = context[who].sheet.ship is not None, context.state.round > 0
        if not is_ship and not (who > 1 and _has_ships(context) and crew.is_space_battle(context.state)):
            return False
        in_space = crew.muster(context)
        if begun:
            crew.stand_aside(context, [each for each in crew.onlookers(context.state) if each.id == who])
            if in_space and is_ship:
                initiative.roll_for(context, [context[who]])
        return True

    def on_round(self, context: Context) -> bool:
        if not _has_ships(context):
            return False
        everyone_out = context.state.round == 1 and crew.is_mismatch(context.state)  # a forecast's draw
        in_space = crew.muster(context)
        crew.stand_aside(context, context.state.lineup() if everyone_out else crew.onlookers(context.state))
        if in_space:
            self._begin_round(context)
        return in_space

    def passes_turn_to_crew(self, context: Context, fighter: Fighter) -> bool:
        """Readies the turn of someone in space, and returns whether it is a ship's whose crew act for it."""
        ship, status = crew.vessel(context.state, fighter), crew.space(fighter)
        if 0 < crew.space(ship).evading < context.state.round:
            crew.mark(context, ship.id, evading=0)
        if status.shots or status.operated:
            crew.mark(context, fighter.id, shots=0, operated=False)
        return fighter is ship and bool(crew.able_crew(context.state, fighter.id))

    def on_amend(self, context: Context, who: int, before: Sheet) -> bool:
        ship = context[who].sheet.ship
        if ship and before.ship and ship.crew != before.ship.crew and context[who].status.space:
            for each in crew.aboard(context.state, who):
                context.set_status(each.id, replace(each.status, space=None))
            crew.muster(context)
        return ship is not None

    def on_leave(self, context: Context, who: int) -> None:
        if context[who].sheet.ship:
            _crew_follow(context, who)

    def on_finish(self, context: Context) -> None:
        crew_actions.drop_orders(context)
        for each in context.state.lineup():
            if each.sheet.ship:
                context.set_sheet(each.id, harm.with_full_shield(each.sheet))

    def _begin_round(self, context: Context) -> None:
        crew_actions.drop_orders(context)
        for each in context.state.lineup():
            status = crew.space(each)
            if status.boosted:
                crew.mark(context, each.id, boosted=False)
            if 0 < status.fleeing < context.state.round - 1:  # a round went by with no second try
                crew.mark(context, each.id, fleeing=0)
            if not self._drifts and crew.is_flying(each) and not ship_of(each.sheet).ship_die:
                harm.wreck(context, each.id)
        initiative.roll_for(context, crew.ships(context.state))

    def _take_crew_action(self, turns: _Turns, context: Context, action: CrewAction) -> None:
        who, acting = context[action.who], turns.current(context.state)
        if reason := legality.impossible(context.state, action):
            raise RuleError(reason)
        first_of_two = isinstance(action, Boost | Repair) and crew.is_lone_pilot(context.state, who)
        if isinstance(action, Fire):
            crew_actions.fire(context, action, self._content, self._drifts)
        else:
            crew_actions.work(context, action, self._content)
        if acting is None or acting.id != who.id:
            return
        if first_of_two and ship_of(crew.vessel(context.state, who).sheet).ship_die:
            crew.mark(context, who.id, operated=True)
        elif who.sheet.ship and (shots := crew.space(who).shots + 1) < who.sheet.ship.entry.attacks:
            crew.mark(context, who.id, shots=shots)
        else:
            turns.end_turn(context, who.id)


def _has_ships(context: Context) -> bool:
    everyone = context.state.combatants
    return context.cached(
        ("ships", len(everyone)), lambda: any(each.sheet.ship for each in everyone.values())
    )


def _crew_follow(context: Context, who: int) -> None:
    """Takes a ship's crew where it has gone: out of the fight, back into it, or to another side."""
    ship = context[who]
    for each in context.state.lineup():
        if crew.space(each).aboard == who:
            context.emit(Changed(each.id, {"left": ship.left, "side": ship.side, "fate": ship.fate}))
