"""How a West Sector fight is played in a forecast."""

from collections.abc import Hashable, Sequence
from operator import itemgetter

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Tactics
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.attacks import expected_damage
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import (
    SPOTS,
    Attack,
    Fighter,
    Move,
    Reload,
    Scene,
    ShakeOff,
    State,
    Status,
)
from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.sheet import Sheet

_REACH = {name: spots for spots, name in enumerate(RANGES)}
_Arms = tuple[tuple[str, int], ...]  # each weapon's name and reach
_reach = itemgetter(1)


class WestSectorTactics(Tactics[Sheet, Status, Scene]):
    statement = (
        "Everyone attacks each turn for their best expected damage, moving a spot if need be, and makes any "
        "extra attack. Characters pick the foe in reach with the fewest HP, and foes pick at random. Whoever "
        "can't attack reloads or closes in. Nobody takes cover, gives aid or flees."
    )
    lethal = True

    def __init__(self, combat: WestSectorCombat) -> None:
        super().__init__(combat)
        self._ranked: dict[Hashable, _Arms] = {}

    def plain_scene(self) -> Scene:
        return Scene(gap=0)

    def is_character(self, combatant: Fighter) -> bool:
        return bool(combatant.sheet.scores)

    def strength(self, combatant: Fighter) -> int:
        return combatant.sheet.hp

    def death_chance(self, fallen: Fighter) -> float:
        return 1.0 if fallen.sheet.dead else harm.death_chance(fallen.sheet)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        sheet, status = actor.sheet, actor.status
        if sheet.effects and sheet.has("Paralyzed"):
            return _struggle(actor, "Paralyzed")
        extra = _extra_attack(actor) if sheet.features else ""
        if status.acted:
            close = _foes_within(state, actor, 0) if extra else []
            if not close:
                return (EndTurn(),)
            target = self.target(actor, close, dice)
            weapon = self._best(state, actor, target, _arms(sheet), extra)[0][0]
            return (Attack(who=actor.id, target=target.id, weapon=weapon, feature=extra, end_turn=True),)
        arms, step = _arms(sheet), not (status.moved or (sheet.effects and legality.held_by(actor)))
        in_reach = _foes_within(state, actor, max(arms, key=_reach)[1] + step) if arms else []
        if not in_reach:
            return _get_ready(state, actor)
        target = self.target(actor, in_reach, dice)
        spots = legality.distance(state, actor, target)
        for weapon, reach in self._best(state, actor, target, arms):
            if spots <= reach + step:
                attack = Attack(who=actor.id, target=target.id, weapon=weapon, end_turn=not extra)
                return (attack,) if spots <= reach else (_towards(actor, target, 1), attack)
        raise AssertionError("the target was picked from those in reach")

    def _best(self, state: State, actor: Fighter, target: Fighter, arms: _Arms, feature: str = "") -> _Arms:
        """`arms`, by expected damage, and of two that are equal, the one that reaches further."""
        if len(arms) == 1:
            return arms
        key = actor.id, target.id, arms, feature, actor.sheet.effects, target.sheet.effects
        if (ranked := self._ranked.get(key)) is None:

            def worth(arm: tuple[str, int]) -> tuple[float, int]:
                attack = Attack(who=actor.id, target=target.id, weapon=arm[0], feature=feature)
                return expected_damage(state, attack), arm[1]

            ranked = self._ranked[key] = tuple(sorted(arms, key=worth, reverse=True))
        return ranked


def _arms(sheet: Sheet) -> _Arms:
    """What they could attack with now. A foe that lists attacks has no others."""
    arms = [(w.entry.name, _REACH[w.entry.reach]) for w in sheet.weapons if w.ammo or not w.entry.ammo]
    if sheet.scores or not sheet.weapons:
        arms.append(("", 0))
    return tuple(arms)


def _foes_within(state: State, actor: Fighter, spots: int) -> list[Fighter]:
    side, spot, spots = actor.side, actor.status.spot, spots if state.scene.distances else SPOTS
    return [
        each
        for each in state.combatants.values()
        if each.side != side
        and each.sheet.hp
        and not each.left
        and -spots <= each.status.spot - spot <= spots
    ]


def _extra_attack(actor: Fighter) -> str:
    """The feature that would buy one now."""
    for feature in actor.sheet.features:
        if feature.left and feature.entry.extra_attack_die and not actor.status.extra_attack_made:
            return feature.name if _arms(actor.sheet) else ""
    return ""


def _get_ready(state: State, actor: Fighter) -> Sequence[Action]:
    if empty := next((each for each in actor.sheet.weapons if each.empty), None):
        return (Reload(who=actor.id, weapon=empty.name, end_turn=True),)
    if legality.held_by(actor):
        return _struggle(actor, "Stuck", "Stunned")
    nearest = min(_foes_within(state, actor, SPOTS), key=lambda each: legality.distance(state, actor, each))
    return _towards(actor, nearest, 1 if actor.status.moved else 2), EndTurn()


def _towards(actor: Fighter, foe: Fighter, most: int) -> Move:
    gap = foe.status.spot - actor.status.spot
    return Move(who=actor.id, spot=actor.status.spot + max(-most, min(gap, most)))


def _struggle(actor: Fighter, *against: str) -> Sequence[Action]:
    if actor.sheet.scores and not actor.status.acted:
        for effect in actor.sheet.effects:
            if effect.name in against and effect.test and effect.costs_action:
                return (ShakeOff(who=actor.id, effect=effect.name, end_turn=True),)
    return (EndTurn(),)
