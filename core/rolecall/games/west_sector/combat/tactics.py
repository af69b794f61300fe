"""How a West Sector fight is played in a forecast."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from operator import itemgetter

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Tactics
from rolecall.games.west_sector.combat import harm, legality, technique_tactics
from rolecall.games.west_sector.combat.actions import Attack, Reload, ShakeOff
from rolecall.games.west_sector.combat.attacks import expected_damage
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, Scene, State, Status
from rolecall.games.west_sector.content import RANGES
from rolecall.games.west_sector.proficiency import pistols
from rolecall.games.west_sector.sheet import Sheet, Weapon
from rolecall.games.west_sector.ships import description
from rolecall.games.west_sector.ships import tactics as ship_tactics
from rolecall.structs import replace

_REACH = {name: spots for spots, name in enumerate(RANGES)}
_Arms = tuple[tuple[str, int], ...]  # each weapon's name and reach
_Attacks = list[tuple[Attack, int]]  # each with its reach
_reach = itemgetter(1)


class _Loadout(Struct, frozen=True):
    """What someone can attack with, for as long as their `weapons` stay as they are."""

    weapons: tuple[Weapon, ...]
    arms: _Arms
    reach: int  # the longest
    has_pair: bool  # of pistols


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
        self._content, self._has_space = combat.content, combat.space is not None
        if combat.space:
            self.statement += ship_tactics.STATEMENT
        self._used_up = {each.name for each in combat.content.abilities}  # as a grenade is
        self._ranked: dict[Hashable, _Attacks] = {}
        self._loadouts: dict[int, _Loadout] = {}

    def suited_to(self, sheets: Iterable[Sheet]) -> "WestSectorTactics":
        is_needless = self._has_space and not any(each.ship for each in sheets)
        return WestSectorTactics(WestSectorCombat(self._content)) if is_needless else self

    def plain_scene(self) -> Scene:
        return Scene(gap=0)

    def is_character(self, combatant: Fighter) -> bool:
        return combatant.sheet.is_character

    def strength(self, combatant: Fighter) -> int:
        sheet = combatant.sheet
        return description.health(sheet.ship).now if sheet.ship else sheet.hp

    def death_chance(self, fallen: Fighter) -> float:
        return 1.0 if fallen.sheet.dead else harm.death_chance(fallen.sheet)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if actor.status.space:
            return (ship_tactics.choose(state, actor, partial(self.target, actor, dice=dice)),)
        sheet, status = actor.sheet, actor.status
        if sheet.effects and (helpless := legality.cannot_act(actor)):
            return _struggle(actor, helpless)
        loadout = self._loadouts.get(actor.id)
        if loadout is None or loadout.weapons is not sheet.weapons:
            loadout = self._loadouts[actor.id] = self._loadout(sheet)
        arms = loadout.arms
        has_extra = sheet.features and not status.extra_attack_made
        extra = legality.extra_attack_feature(actor) if has_extra else ""
        if status.acted:
            close = _foes_within(state, actor, 0) if extra else []
            if not close:
                return (EndTurn(),)
            return (
                Attack(who=actor.id, target=self.target(actor, close, dice).id, feature=extra, end_turn=True),
            )
        if (status.duel or status.aim or sheet.forms) and (first := technique_tactics.opening(state, actor)):
            return (first,)
        step = not (status.moved or (sheet.effects and legality.cannot_move(actor)))
        in_reach = _foes_within(state, actor, loadout.reach + step) if arms else []
        if not in_reach:
            return _get_ready(state, actor)
        target = self.target(actor, in_reach, dice)
        spots = legality.distance(state, actor, target)
        for attack, reach in self._attacks(state, actor, target, arms, not extra):
            if spots <= reach + step:
                if spots <= reach:
                    return (technique_tactics.paired(state, attack) if loadout.has_pair else attack,)
                move = legality.towards(actor, target, 1)
                return (move,) if loadout.has_pair else (move, attack)
        raise AssertionError("the target was picked from those in reach")

    def _attacks(
        self, state: State, actor: Fighter, target: Fighter, arms: _Arms, end_turn: bool
    ) -> _Attacks:
        """Returns an attack with each of `arms`, best first."""
        effects, foe_effects = actor.sheet.effects, target.sheet.effects
        key = actor.id, target.id, arms, end_turn, effects, foe_effects, actor.status.form
        if (ranked := self._ranked.get(key)) is None:
            attack = Attack(who=actor.id, target=target.id, end_turn=end_turn)
            ranked = self._ranked[key] = _by_damage(state, attack, arms)
        return ranked

    def _loadout(self, sheet: Sheet) -> _Loadout:
        """Returns what they could attack with now. A foe that lists attacks has no others."""
        arms = [
            (w.entry.name, _REACH[w.entry.reach])
            for w in sheet.weapons
            if not w.empty and w.entry.name not in self._used_up
        ]
        if sheet.is_character or not (arms or any(each.empty for each in sheet.weapons)):
            arms.append(("", 0))
        longest = max(map(_reach, arms), default=0)
        return _Loadout(sheet.weapons, tuple(arms), longest, len(pistols(sheet)) > 1)


def _by_damage(state: State, attack: Attack, arms: _Arms) -> _Attacks:
    """Returns the attack with each of `arms`, by expected damage. Between equals, the longer reach wins."""
    attacks = [(replace(attack, weapon=weapon), reach) for weapon, reach in arms]
    if len(attacks) > 1:
        attacks.sort(key=lambda each: (expected_damage(state, each[0]), each[1]), reverse=True)
    return attacks


def _foes_within(state: State, actor: Fighter, spots: int) -> list[Fighter]:
    side, spot, spots = actor.side, actor.status.spot, spots if state.scene.distances else SPOTS
    nearest, furthest, foes = spot - spots, spot + spots, []
    for each in state.combatants.values():
        if each.side != side and each.sheet.hp and not each.left:
            status = each.status
            if nearest <= status.spot <= furthest and not status.duel:
                foes.append(each)
    return foes


def _get_ready(state: State, actor: Fighter) -> Sequence[Action]:
    if empty := next((each for each in actor.sheet.weapons if each.empty), None):
        return (Reload(who=actor.id, weapon=empty.name, end_turn=True),)
    if held := legality.cannot_move(actor):
        return _struggle(actor, held)
    if not (foes := _foes_within(state, actor, SPOTS)):
        return (EndTurn(),)
    nearest = min(foes, key=lambda each: legality.distance(state, actor, each))
    return legality.towards(actor, nearest, 1 if actor.status.moved else 2), EndTurn()


def _struggle(actor: Fighter, effects: list[str]) -> Sequence[Action]:
    for effect in effects:
        if legality.can_shake_off(actor, effect) and not actor.status.acted:
            return (ShakeOff(who=actor.id, effect=effect, end_turn=True),)
    return (EndTurn(),)
