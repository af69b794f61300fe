"""West Sector's fights, with ships. A fight that has none is played wholly by the rules that this extends.

A ship and each of its crew are combatants. The crew take the turns, one after another, and only ships are
fired at. A crewed ship's own turn opens theirs, and ends at once.
"""

from typing import Any, get_args

from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Begin, ChangeSide, Return
from rolecall.fight.events import Changed
from rolecall.gamekit.actions import Hurt, UseAbility
from rolecall.games.west_sector.combat.actions import Attack, Move
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Context, Fighter, State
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


class ShipCombat(WestSectorCombat):
    wording = ShipWording()
    drifts = True  # False in a forecast, where a ship has lost as soon as its Ship die is gone

    @property
    def all_action_types(self) -> tuple[type[Action], ...]:
        return (*super().all_action_types, *get_args(AnyShipAction))

    def can_fight(self, combatant: Fighter) -> bool:
        sheet = combatant.sheet
        return sheet.hp > 0 or (sheet.ship is not None and crew.is_flying(combatant))

    def can_be_helped(self, combatant: Fighter) -> bool:
        return not combatant.sheet.ship and super().can_be_helped(combatant)

    def forbidden(self, state: State, action: Action) -> str:
        match action:
            case CrewAction():
                return legality.forbidden(
                    state, action, acting.id if (acting := self.current(state)) else None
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
        return super().forbidden(state, action)

    def play(self, context: Context, action: Action) -> None:
        if isinstance(action, CrewAction):
            self._take_crew_action(context, action)
        elif isinstance(action, TakePost):
            crew.board(context, action.who, action.ship, action.post)
        else:
            if isinstance(action, Begin):
                crew.muster(context)
            super().play(context, action)
            if isinstance(action, _MOVES_A_SHIP) and context[action.who].sheet.ship:
                _crew_follow(context, action.who)

    def hurt(self, context: Context, action: Hurt) -> None:
        """Damage to a ship is that many hits."""
        if not context[action.who].sheet.ship:
            return super().hurt(context, action)
        hits = context.amount("damage", action.who, context.roll("damage", action.amount, 0, action.who))
        if hits > MAX_HITS:
            raise RuleError(f"Damage to a ship is a number of hits, and at most {MAX_HITS}.")
        return harm.take_hits(context, action.who, hits)

    def heal(self, context: Context, who: int, amount: str) -> None:
        """Healing raises a ship's Ship die by that many sizes."""
        if (ship := context[who].sheet.ship) is None:
            return super().heal(context, who, amount)
        steps = context.amount("healing", who, context.roll("healing", amount, who))
        for _ in range(min(steps, steps_left(ship.entry.ship_die))):
            harm.raise_die(context, who, shield=False)
        return None

    def on_join(self, context: Context, who: int) -> None:
        is_ship, begun = context[who].sheet.ship is not None, context.state.round > 0
        if not is_ship and not (who > 1 and self._has_ships(context) and crew.is_space_battle(context.state)):
            return super().on_join(context, who)
        if not is_ship and not context[who].sheet.max_hp:
            super().on_amend(context, who, context[who].sheet)  # which rolls their HP
        in_space = crew.muster(context)
        if begun:
            crew.stand_aside(context, [each for each in crew.onlookers(context.state) if each.id == who])
            if in_space and is_ship:
                initiative.roll_for(context, [context[who]])
        return None

    def on_round(self, context: Context) -> None:
        if self._has_ships(context):
            everyone_out = context.state.round == 1 and crew.is_mismatch(context.state)  # a forecast's draw
            in_space = crew.muster(context)
            crew.stand_aside(
                context, context.state.lineup() if everyone_out else crew.onlookers(context.state)
            )
            if in_space:
                return self._begin_space_round(context)
        return super().on_round(context)

    def open_turn(self, context: Context, who: int) -> bool:
        fighter = context.state.combatants[who]
        if fighter.status.space is None:
            return super().open_turn(context, who)
        ship = crew.vessel(context.state, fighter)
        if 0 < crew.space(ship).evading < context.state.round:
            crew.mark(context, ship.id, evading=0)
        if fighter.status.space.shots or fighter.status.space.operated:
            crew.mark(context, who, shots=0, operated=False)
        if fighter is ship and crew.able_crew(context.state, who):
            context.mark_opened(who)
            self.end_turn(context, who)
            return False
        return super().open_turn(context, who)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        if (ship := context[who].sheet.ship) is None:
            super().on_amend(context, who, before)
        elif before.ship and ship.crew != before.ship.crew and context[who].status.space:
            for each in crew.aboard(context.state, who):
                context.set_status(each.id, replace(each.status, space=None))
            crew.muster(context)

    def on_leave(self, context: Context, who: int) -> None:
        super().on_leave(context, who)
        if context[who].sheet.ship:
            _crew_follow(context, who)

    def on_finish(self, context: Context, aftermath: Any) -> None:
        crew_actions.drop_orders(context)
        super().on_finish(context, aftermath)
        for each in context.state.lineup():
            if each.sheet.ship:
                context.set_sheet(each.id, harm.with_full_shield(each.sheet))

    def _has_ships(self, context: Context) -> bool:
        everyone = context.state.combatants
        return context.cached(
            ("ships", len(everyone)), lambda: any(each.sheet.ship for each in everyone.values())
        )

    def _begin_space_round(self, context: Context) -> None:
        crew_actions.drop_orders(context)
        for each in context.state.lineup():
            status = crew.space(each)
            if status.boosted:
                crew.mark(context, each.id, boosted=False)
            if 0 < status.fleeing < context.state.round - 1:  # a round went by with no second try
                crew.mark(context, each.id, fleeing=0)
            if not self.drifts and crew.is_flying(each) and not ship_of(each.sheet).ship_die:
                harm.wreck(context, each.id)
        initiative.roll_for(context, crew.ships(context.state))

    def _take_crew_action(self, context: Context, action: CrewAction) -> None:
        who, acting = context[action.who], self.current(context.state)
        if reason := legality.impossible(context.state, action):
            raise RuleError(reason)
        first_of_two = isinstance(action, Boost | Repair) and crew.is_lone_pilot(context.state, who)
        if isinstance(action, Fire):
            crew_actions.fire(context, action, self.content, self.drifts)
        else:
            crew_actions.work(context, action, self.content)
        if acting is None or acting.id != who.id:
            return
        if first_of_two and ship_of(crew.vessel(context.state, who).sheet).ship_die:
            crew.mark(context, who.id, operated=True)
        elif who.sheet.ship and (shots := crew.space(who).shots + 1) < who.sheet.ship.entry.attacks:
            crew.mark(context, who.id, shots=shots)
        else:
            self.end_turn(context, who.id)


def _crew_follow(context: Context, who: int) -> None:
    """Takes a ship's crew where it has gone: out of the fight, back into it, or to another side."""
    ship = context[who]
    for each in context.state.lineup():
        if crew.space(each).aboard == who:
            context.emit(Changed(each.id, {"left": ship.left, "side": ship.side, "fate": ship.fate}))
