"""Posts in a space battle: each of a crew posts their post's action, and the Pilot the ship's tests too."""

from collections.abc import Mapping

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import Moment, PostMove, Slot, kind_of
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat.posts import WestSectorPosts
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import checks, crew, legality
from rolecall.games.west_sector.ships.actions import (
    Boost,
    CrewAction,
    Evade,
    Fire,
    Flee,
    LineUp,
    Order,
    Repair,
)
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.games.west_sector.ships.state import SpaceStatus
from rolecall.structs import replace

_REPAIR = ("repair", "fix", "patch", "weld")
_MOVES: dict[type[CrewAction], tuple[PostMove, ...]] = {
    Fire: (PostMove("ship:fire", "Fire", "foe", verbs=(*rules.ATTACK_VERBS, *rules.RANGED_VERBS)),),
    Order: (PostMove("ship:order", "Give an order", "friend", verbs=("order", "command", "tell", "shout")),),
    Evade: (PostMove("ship:evade", "Evade", needs=("evade", "evasive", "jink")),),
    LineUp: (PostMove("ship:line up", "Line up", needs=("line up", "lines up", "lining up")),),
    Flee: (PostMove("ship:flee", "Flee", needs=("flee", "escape", "run for it", "get away")),),
    Boost: (
        PostMove("ship:boost shield", "Boost the shield", "", ("boost", "reroute", "divert"), ("shield",)),
        PostMove(
            "ship:boost gunner", "Boost a Gunner", "friend", ("boost", "reroute", "divert"), ("gun",), rank=1
        ),
    ),
    Repair: (
        PostMove("ship:repair", "Repair the ship", needs=_REPAIR),
        PostMove("ship:repair shield", "Repair the shield", "", _REPAIR, ("shield",), rank=1),
    ),
}
_FIRST_ACTIONS = ("ship:boost shield", "ship:boost gunner", "ship:repair", "ship:repair shield")
_KEPT = ("aid", "test", "shake")  # the moves that are the same aboard a ship


class ShipPosts(WestSectorPosts):
    """A lone pilot's boost or repair is an extra beside their main move."""

    combat: WestSectorCombat

    def own_moves(self, state: State, who: Fighter) -> list[PostMove]:
        if who.sheet.ship:
            return [] if who.sheet.ship.is_crewed else list(_MOVES[Fire])
        usual = super().own_moves(state, who)
        if not crew.space(who).aboard:
            return usual
        extras = {each.key for each in self.extras(state, who)}
        own = (each for each in _moves_at_post(state, who) if each.key not in extras)
        return [*own, *(each for each in usual if kind_of(each.key)[0] in _KEPT)]

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        if not (who.sheet.ship or crew.space(who).aboard):
            return super().extras(state, who)
        if not crew.is_lone_pilot(state, who):
            return []
        return [
            replace(
                each,
                aims="",
                needs=(f"{each.needs[0]} {each.names[0]}", f"{each.needs[0]} the {each.names[0]}"),
            )
            if each.names
            else each
            for each in _moves_at_post(state, who)
            if each.key in _FIRST_ACTIONS
        ]

    def targets(self, state: State, who: Fighter, move: PostMove | None) -> list[Fighter]:
        found = super().targets(state, who, move)
        if move is None or not move.key.startswith("ship:"):
            return found
        if move.aims == "foe":
            return [each for each in found if each.sheet.ship]
        mates = [
            each for each in found if crew.space(each).aboard == crew.space(who).aboard and each.id != who.id
        ]
        return [each for each in mates if move.key == "ship:order" or legality.is_theirs(state, each, Fire)]

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        if not crew.space(who).aboard:
            return super().slots(state, who, plan)
        usual = super().slots(state, who, plan)
        found = [each for each in usual if each.purpose not in ("initiative", "defence")]
        for key in (plan.move, *plan.extras):
            if key.startswith("ship:"):
                found.insert(0, self._slot(state, who, _action(who, key, plan.target)))
        if crew.space(who).post != "Pilot":
            return found
        ship = crew.vessel(state, who)
        flying = checks.as_pilot(own_check(who.sheet, "DEX"), ship)
        initiative, defence = (
            replace(each, goal=f"needs under DEX {flying.score}", modifiers=_modifiers(state, who, flying))
            for each in usual
            if each.purpose in ("initiative", "defence")
        )
        words = tuple(each for each in defence.words if each != "evade")
        return [initiative, *found, replace(defence, words=words)]

    def own_actions(self, state: State, who: Fighter, plan: Plan) -> list[Action]:
        if not plan.move.startswith("ship:"):
            return super().own_actions(state, who, plan)
        move = self.move(state, who, plan)
        if move and move.aims and not plan.target:
            raise RuleError(f"{move.title} needs a target.")
        return [_action(who, plan.move, plan.target)]

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        if not crew.space(who).aboard:
            return super().side_actions(state, who, plan, moment)
        return [
            _action(who, key, who.id) for key in plan.extras if moment == "before" and key in _FIRST_ACTIONS
        ]

    def stations(
        self, name: str, sheet: Sheet, party: Mapping[str, Sheet], character_id: str | None = None
    ) -> dict[str, State]:
        return {
            f"{member.post} of {called}": self._at_post(name, sheet, member, called, vessel)
            for called, vessel in party.items()
            if vessel.ship and sheet.is_character
            for member in vessel.ship.crew
            if member.who.is_to(character_id, name)
        }

    def _at_post(self, name: str, sheet: Sheet, member: CrewMember, called: str, vessel: Sheet) -> State:
        """A player may not have their crewmates' sheets, so copies of their own fill the other posts."""
        state = self.alone(name, sheet)
        who = state.combatants[1]
        ship = replace(who, id=2, name=called, sheet=vessel, status=replace(who.status, space=SpaceStatus()))
        mates = [each for each in ship_of(vessel).crew if each is not member]
        everyone = {ship.id: ship}
        for number, each in ((who.id, member), *enumerate(mates, ship.id + 1)):
            status = replace(who.status, space=SpaceStatus(aboard=ship.id, post=each.post))
            everyone[number] = replace(
                who, id=number, name=name if each is member else each.name, status=status
            )
        return replace(state, combatants=everyone)

    def _slot(self, state: State, who: Fighter, action: CrewAction) -> Slot:
        check = own_check(who.sheet, checks.action_entry(self.combat.content, action.title).attribute)
        if action.post == "Pilot":
            check = checks.as_pilot(check, crew.vessel(state, who))
        purpose, hints = (
            ("attack", rules.ATTACK_WORDS) if isinstance(action, Fire) else ("test", ("test", "check"))
        )
        return Slot(
            purpose,
            action.title,
            check.dice,
            (action.title.lower(),),
            (check.attribute, *hints),
            f"under {check.attribute} {check.score}",
            modifiers=_modifiers(state, who, check),
        )


def _moves_at_post(state: State, who: Fighter) -> list[PostMove]:
    return [move for kind, moves in _MOVES.items() if legality.is_theirs(state, who, kind) for move in moves]


def _modifiers(state: State, who: Fighter, check: Check) -> tuple[int, ...]:
    """Returns what a player might have added to the die, for any one enemy ship or for none."""
    more = {0}
    for each in crew.enemy_ships(state, who):
        powerful = max(0, checks.hit_dice(state, each) - who.sheet.level)
        more |= {powerful, powerful + (each.sheet.ship.entry.dex_modifier if each.sheet.ship else 0)}
    return tuple(check.modifier + each for each in sorted(more))


def _action(who: Fighter, key: str, target: int) -> CrewAction:
    actions = {
        "fire": Fire(who=who.id, target=target),
        "order": Order(who=who.id, member=target),
        "evade": Evade(who=who.id),
        "line up": LineUp(who=who.id),
        "flee": Flee(who=who.id),
        "boost shield": Boost(who=who.id),
        "boost gunner": Boost(who=who.id, gunner=target),
        "repair": Repair(who=who.id),
        "repair shield": Repair(who=who.id, shield=True),
    }
    if (action := actions.get(kind_of(key)[1])) is None:
        raise RuleError("That is not one of a crew's actions.")
    return action
