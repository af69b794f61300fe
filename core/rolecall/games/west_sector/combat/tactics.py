"""How a West Sector fight is played in a forecast."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import cast

from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.conditions import ConditionEntry, helpless
from rolecall.gamekit.tactics.race import Harm, Sway, spread_of
from rolecall.gamekit.tactics.weighing import AbilityTactics
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import ability_tests, harm, legality, technique_tactics
from rolecall.games.west_sector.combat.actions import Aid, Attack, Move, Reload, ShakeOff
from rolecall.games.west_sector.combat.attacks import attack_damage, expected_damage, hit_odds
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import forms
from rolecall.games.west_sector.content import RANGES, EffectEntry
from rolecall.games.west_sector.proficiency import pistols
from rolecall.games.west_sector.sheet import Sheet, Weapon
from rolecall.games.west_sector.ships import description
from rolecall.games.west_sector.ships import tactics as ship_tactics
from rolecall.structs import replace
from rolecall.text import fold

_REACH = {name: spots for spots, name in enumerate(RANGES)}
_Arms = tuple[tuple[str, int], ...]  # each weapon's name and reach
_Attacks = list[tuple[Attack, int]]  # each with its reach
_WAKING_HP = 2.5
_WITH_COUNTERS = 1.5  # times the harm dealt: about half of a foe's blows are parried, and answered
_reach = itemgetter(1)


class _Loadout(Struct, frozen=True):
    """What someone can attack with, for as long as their `weapons` stay as they are."""

    weapons: tuple[Weapon, ...]
    arms: _Arms
    reach: int  # the longest
    has_pair: bool  # of pistols


class WestSectorTactics(AbilityTactics[Sheet, Status, Scene]):
    combat: WestSectorCombat
    statement = (
        "Everyone attacks for their best expected damage, moving a spot if need be, unless an ability or "
        "first aid is worth more. Characters pick the foe in reach with the fewest HP, and foes pick at "
        "random. Whoever can't attack reloads or closes in. Pistols are paired where that is better, and a "
        "sensitive takes their best form. A duel or an aim that is under way goes on, and others leave the "
        "duellists alone. Nobody takes cover or flees."
    )
    lethal = True

    def __init__(self, combat: WestSectorCombat) -> None:
        super().__init__(combat)
        self._content, self._has_space = combat.content, combat.space is not None
        if combat.space:
            self.statement += ship_tactics.STATEMENT
        self._ranked: dict[Hashable, _Attacks] = {}
        self._most_hp: dict[int, tuple[object, int]] = {}  # with the gains that it was worked out from
        self._forms: dict[int, str] = {}
        self._aid_chances: dict[Hashable, float] = {}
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

    def plain_harm(self, state: State, actor: Fighter, target: Fighter) -> Harm:
        arms = self._loadout(actor.sheet).arms or (("", 0),)
        return attack_harm(state, _by_damage(state, Attack(who=actor.id, target=target.id), arms)[0][0])

    def odds_key(self, combatant: Fighter) -> Hashable:
        return combatant.sheet.troubles, combatant.status.form, combatant.status.cover

    def wounds(self, combatant: Fighter) -> int:
        gains, most = self._most_hp.get(combatant.id, (None, 0))
        if gains is not combatant.sheet.gains:
            _, most = self._most_hp[combatant.id] = combatant.sheet.gains, combatant.sheet.max_hp
        return most - combatant.sheet.hp

    def endurance(self, combatant: Fighter, piercing: bool = False) -> int:
        sheet = combatant.sheet
        return sheet.hp + sheet.armour_left if sheet.armour and not piercing else sheet.hp

    def sway(self, condition: ConditionEntry, bearer: Fighter) -> Sway:
        """An edge changes even chances by about two fifths, and a point on the d20 by a tenth."""
        entry = cast(EffectEntry, condition)
        edge = entry.advantage - (entry.disadvantage or entry.exposed)
        helped = max(-0.8, min(0.4 * edge + 0.1 * entry.modifier, 0.8)) / (2 if entry.once else 1)
        takes = -helped - 0.4 * entry.defends + 0.3 * entry.vulnerable
        return Sway(-1.0 if entry.cannot_act else helped, takes, bearer.sheet.level if entry.drains else 0)

    def ability_harm(self, state: State, use: UseAbility, target: int, chance: float) -> Harm:
        times, spread = ability_tests.multiples(state, use, target), spread_of(use.ability.damage)
        return Harm((amount * n, share * times[n]) for amount, share in spread.items() for n in (1, 2))

    def healing(self, ability: AbilityEntry, target: Fighter) -> str:
        mends = any(fold(each) == force.MEND for each in ability.effects)
        return ability.healing or (f"d{target.sheet.hit_die}" if mends else "")

    def free_moves(self, state: State, actor: Fighter) -> list[tuple[Action, State]]:
        if actor.status.moved or not state.scene.distances or legality.cannot_move(actor):
            return []
        spots = (spot for spot in (actor.status.spot - 1, actor.status.spot + 1) if 0 <= spot < SPOTS)
        return [(move := Move(who=actor.id, spot=spot), legality.after_move(state, move)) for spot in spots]

    def reach_key(self, state: State, actor: Fighter) -> Hashable:
        places = [
            (each.status.spot if each.sheet.hp else ~each.status.spot, each.left or each.sheet.dead)
            for each in state.combatants.values()
        ]
        return actor.status.moved, actor.sheet.effects, *places

    def text_only(self, sheet: Sheet) -> list[str]:
        abilities = {fold(each.entry.name) for each in self.combat.abilities_of(sheet)}
        features = (each.entry for each in sheet.features if fold(each.name) not in abilities)
        return [each.name for each in features if not (each.strength_defence or each.extra_attack_die)]

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if actor.status.space:
            return (ship_tactics.choose(state, actor, partial(self.target, actor, dice=dice)),)
        sheet, status = actor.sheet, actor.status
        if sheet.effects and (unable := helpless(sheet.effects)):
            return _struggle(actor, unable)
        loadout = self._loadouts.get(actor.id)
        if loadout is None or loadout.weapons is not sheet.weapons:
            loadout = self._loadouts[actor.id] = self._loadout(sheet)
        arms = loadout.arms
        has_extra = sheet.features and not status.extra_attack_made
        extra = legality.extra_attack_feature(actor) if has_extra else ""
        if status.acted:
            close = _look_around(state, actor, 0)[0] if extra else []
            if not close:
                return (EndTurn(),)
            return (
                Attack(who=actor.id, target=self.target(actor, close, dice).id, feature=extra, end_turn=True),
            )
        if (status.duel or status.aim or sheet.forms) and (
            first := technique_tactics.opening(state, actor, self._best_form)
        ):
            return (first,)
        step = not (status.moved or (sheet.effects and legality.cannot_move(actor)))
        in_reach, fallen = _look_around(state, actor, loadout.reach + step if arms else -1)
        if self.kits.get(actor.id, True) and (chosen := self.better_ability(state, actor, in_reach)):
            if extra and isinstance(use := chosen[-1], UseAbility):
                return (*chosen[:-1], replace(use, end_turn=False))
            return chosen
        if fallen and sheet.is_character and (aid := self._first_aid(state, actor, fallen, in_reach, step)):
            return aid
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

    def _first_aid(
        self, state: State, actor: Fighter, fallen: list[Fighter], in_reach: list[Fighter], step: bool
    ) -> Sequence[Action]:
        """Returns the actions that aid a fallen friend, if their return is worth more than an attack."""
        for each in fallen:
            if each.left or not each.sheet.out_of_action:
                continue
            if (spots := legality.distance(state, actor, each)) > step:
                continue
            if (passes := self._aid_chances.get(key := (actor.id, actor.sheet.troubles))) is None:
                passes = self._aid_chances[key] = own_check(actor.sheet, "INT").odds()["pass"]
            wakes = passes * (1 - harm.death_chance(each.sheet))
            race, foes = self.race(state, actor)
            worth = wakes * race.reviving(_WAKING_HP, self.usual(state, each, foes[0]).mean)
            if worth > self.plain_worth(state, actor, race, in_reach or foes):
                self.revived.add(each.id)
                aid = Aid(who=actor.id, target=each.id, end_turn=True)
                return (legality.towards(actor, each, 1), aid) if spots else (aid,)
        return ()

    def _best_form(self, state: State, actor: Fighter) -> str:
        """Returns the form that gives the most harm dealt for the harm taken, or "" if none helps."""

        def ratio(form: str) -> float:
            who = replace(actor, status=replace(actor.status, form=form))
            then, foes = state.with_combatant(who), self.combat.foes(state, who)
            dealt, taken = self.plain_harm(then, who, foes[0]).mean, self.plain_harm(then, foes[0], who).mean
            is_countering = forms.held(who).counter and not self._loadout(foes[0].sheet).reach
            return dealt * (_WITH_COUNTERS if is_countering else 1) / max(taken, 0.01)

        if actor.id not in self._forms:
            self._forms[actor.id] = max(["", *(each.name for each in forms.available(actor)[1:])], key=ratio)
        return self._forms[actor.id]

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
        arms = [(w.entry.name, _REACH[w.entry.reach]) for w in self.combat.weapons_of(sheet) if not w.empty]
        if sheet.is_character or not (arms or any(each.empty for each in sheet.weapons)):
            arms.append(("", 0))
        longest = max(map(_reach, arms), default=0)
        return _Loadout(sheet.weapons, tuple(arms), longest, len(pistols(sheet)) > 1)


def attack_harm(state: State, attack: Attack) -> Harm:
    """Returns an attack's harm. Its spread is the plain dice's, scaled to the attack's true mean."""
    who, (critical, hit, _) = state.combatants[attack.who], hit_odds(state, attack)
    spread = spread_of(attack_damage(who, attack, who.sheet.weapon(attack.weapon)))
    plain = sum(amount * share for amount, share in spread.items()) * (hit + 2 * critical)
    scale = expected_damage(state, attack) / plain if plain > 0 else 1
    times = ((1, hit), (2, critical))
    return Harm(
        (round(amount * n * scale), share * chance) for amount, share in spread.items() for n, chance in times
    )


def _by_damage(state: State, attack: Attack, arms: _Arms) -> _Attacks:
    """Returns the attack with each of `arms`, by expected damage. Between equals, the longer reach wins."""
    attacks = [(replace(attack, weapon=weapon), reach) for weapon, reach in arms]
    if len(attacks) > 1:
        attacks.sort(key=lambda each: (expected_damage(state, each[0]), each[1]), reverse=True)
    return attacks


def _look_around(state: State, actor: Fighter, spots: int) -> tuple[list[Fighter], list[Fighter]]:
    """Returns the foes within so many spots who are not in a duel, and the friends who are down."""
    side, spot, spots = actor.side, actor.status.spot, spots if state.scene.distances or spots < 0 else SPOTS
    nearest, furthest, foes, fallen = spot - spots, spot + spots, [], []
    for each in state.combatants.values():
        if not each.sheet.hp:
            if each.side == side and each.sheet.kind == "character":
                fallen.append(each)
        elif each.side != side and not each.left:
            status = each.status
            if nearest <= status.spot <= furthest and not status.duel:
                foes.append(each)
    return foes, fallen


def _get_ready(state: State, actor: Fighter) -> Sequence[Action]:
    if empty := next((each for each in actor.sheet.weapons if each.empty), None):
        return (Reload(who=actor.id, weapon=empty.name, end_turn=True),)
    if held := legality.cannot_move(actor):
        return _struggle(actor, held)
    if not (foes := _look_around(state, actor, SPOTS)[0]):
        return (EndTurn(),)
    nearest = min(foes, key=lambda each: legality.distance(state, actor, each))
    return legality.towards(actor, nearest, 1 if actor.status.moved else 2), EndTurn()


def _struggle(actor: Fighter, effects: list[str]) -> Sequence[Action]:
    for effect in effects:
        if legality.can_shake_off(actor, effect) and not actor.status.acted:
            return (ShakeOff(who=actor.id, effect=effect, end_turn=True),)
    return (EndTurn(),)
