"""How a West Sector fight is played in a forecast."""

from collections.abc import Hashable, Sequence
from operator import itemgetter

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Tactics
from rolecall.games.west_sector.combat import harm, legality, technique_tactics
from rolecall.games.west_sector.combat.actions import Attack, Move, Reload, ShakeOff
from rolecall.games.west_sector.combat.attacks import expected_damage
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, Scene, State, Status
from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.proficiency import off_hands
from rolecall.games.west_sector.sheet import Sheet

_REACH = {name: spots for spots, name in enumerate(RANGES)}
_Arms = tuple[tuple[str, int], ...]  # each weapon's name and reach
_reach = itemgetter(1)


class WestSectorTactics(Tactics[Sheet, Status, Scene]):
    statement = (
        "Everyone attacks each turn for their best expected damage, moving a spot if need be, and makes any "
        "extra attack. Characters pick the foe in reach with the fewest HP, and foes pick at random. Whoever "
        "can't attack reloads or closes in. Nobody takes cover, gives aid, uses an ability or flees. "
        "Pistols are paired where that is better. A sensitive takes the first form they learned that helps "
        "in melee. A duel or an aim that is under way goes on, and others leave the duellists alone."
    )
    lethal = True

    def __init__(self, combat: WestSectorCombat) -> None:
        super().__init__(combat)
        self._used_up = {each.name for each in combat.content.abilities}  # as a grenade is
        self._ranked: dict[Hashable, _Arms] = {}
        self._has_pair: dict[int, bool] = {}

    def plain_scene(self) -> Scene:
        return Scene(gap=0)

    def is_character(self, combatant: Fighter) -> bool:
        return combatant.sheet.is_character

    def strength(self, combatant: Fighter) -> int:
        return combatant.sheet.hp

    def death_chance(self, fallen: Fighter) -> float:
        return 1.0 if fallen.sheet.dead else harm.death_chance(fallen.sheet)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        sheet, status = actor.sheet, actor.status
        if sheet.effects and (helpless := legality.cannot_act(actor)):
            return _struggle(actor, helpless)
        extra = self._extra_attack(actor) if sheet.features else ""
        if status.acted:
            close = _foes_within(state, actor, 0) if extra else []
            if not close:
                return (EndTurn(),)
            target = self.target(actor, close, dice)
            weapon = self._best(state, actor, target, self._arms(sheet), extra)[0][0]
            return (Attack(who=actor.id, target=target.id, weapon=weapon, feature=extra, end_turn=True),)
        if (status.duel or status.aim or sheet.forms) and (first := technique_tactics.opening(state, actor)):
            return (first,)
        arms, step = self._arms(sheet), not (status.moved or (sheet.effects and legality.cannot_move(actor)))
        in_reach = _foes_within(state, actor, max(arms, key=_reach)[1] + step) if arms else []
        if not in_reach:
            return _get_ready(state, actor)
        target = self.target(actor, in_reach, dice)
        spots = legality.distance(state, actor, target)
        for weapon, reach in self._best(state, actor, target, arms):
            if spots <= reach + step:
                attack = Attack(who=actor.id, target=target.id, weapon=weapon, end_turn=not extra)
                if (has_pair := self._has_pair.get(actor.id)) is None:
                    has_pair = any(off_hands(sheet, each.name) for each in sheet.weapons)
                    self._has_pair[actor.id] = has_pair
                if spots <= reach:
                    return (technique_tactics.paired(state, attack) if has_pair else attack,)
                return (_towards(actor, target, 1),) if has_pair else (_towards(actor, target, 1), attack)
        raise AssertionError("the target was picked from those in reach")

    def _best(self, state: State, actor: Fighter, target: Fighter, arms: _Arms, feature: str = "") -> _Arms:
        """Returns `arms` by expected damage, best first. Of two that are equal, the longer reach wins."""
        if len(arms) == 1:
            return arms
        key = actor.id, target.id, arms, feature, actor.sheet.effects, target.sheet.effects, actor.status.form
        if (ranked := self._ranked.get(key)) is None:

            def worth(arm: tuple[str, int]) -> tuple[float, int]:
                attack = Attack(who=actor.id, target=target.id, weapon=arm[0], feature=feature)
                return expected_damage(state, attack), arm[1]

            ranked = self._ranked[key] = tuple(sorted(arms, key=worth, reverse=True))
        return ranked

    def _arms(self, sheet: Sheet) -> _Arms:
        """Returns what they could attack with now. A foe that lists attacks has no others."""
        arms = [
            (w.entry.name, _REACH[w.entry.reach])
            for w in sheet.weapons
            if (w.ammo or not w.entry.ammo) and w.entry.name not in self._used_up
        ]
        if sheet.is_character or not (arms or any(each.empty for each in sheet.weapons)):
            arms.append(("", 0))
        return tuple(arms)

    def _extra_attack(self, actor: Fighter) -> str:
        """Returns the feature that would buy an extra attack now, or ""."""
        feature = "" if actor.status.extra_attack_made else legality.extra_attack_feature(actor)
        return feature if feature and self._arms(actor.sheet) else ""


def _foes_within(state: State, actor: Fighter, spots: int) -> list[Fighter]:
    side, spot, spots = actor.side, actor.status.spot, spots if state.scene.distances else SPOTS
    return [
        each
        for each in state.combatants.values()
        if each.side != side
        and each.sheet.hp
        and not each.left
        and -spots <= each.status.spot - spot <= spots
        and not each.status.duel
    ]


def _get_ready(state: State, actor: Fighter) -> Sequence[Action]:
    if empty := next((each for each in actor.sheet.weapons if each.empty), None):
        return (Reload(who=actor.id, weapon=empty.name, end_turn=True),)
    if held := legality.cannot_move(actor):
        return _struggle(actor, held)
    if not (foes := _foes_within(state, actor, SPOTS)):
        return (EndTurn(),)
    nearest = min(foes, key=lambda each: legality.distance(state, actor, each))
    return _towards(actor, nearest, 1 if actor.status.moved else 2), EndTurn()


def _towards(actor: Fighter, foe: Fighter, most: int) -> Move:
    gap = foe.status.spot - actor.status.spot
    return Move(who=actor.id, spot=actor.status.spot + max(-most, min(gap, most)))


def _struggle(actor: Fighter, effects: list[str]) -> Sequence[Action]:
    for effect in effects:
        if legality.can_shake_off(actor, effect) and not actor.status.acted:
            return (ShakeOff(who=actor.id, effect=effect, end_turn=True),)
    return (EndTurn(),)
