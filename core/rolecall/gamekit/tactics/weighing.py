"""The tactic that weighs any ability, from its data alone, against the best plain attack."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from rolecall.fight.actions import Action
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.forecast.tactics import Tactics
from rolecall.gamekit import ability_use
from rolecall.gamekit.abilities import AbilityEntry, Usable
from rolecall.gamekit.actions import Afflict, UseAbility
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.gamekit.kit_rules import KitRules
from rolecall.gamekit.tactics.race import Harm, Race, Sway, spread_of
from rolecall.structs import replace
from rolecall.text import fold

_UNTIL_A_TEST = 2  # the turns that a condition usually lasts where a test ends it
_CLEARLY = 1.05  # times the plain attack's worth, which an ability must beat
_OUT_OF_REACH = 0.7  # what is left of a plain attack's worth where the turn would go on closing in
_SURE_OF_HEALING = 0.85  # since healing wins nothing by itself
_NEARLY_ALL = 0.75  # of a limited healing, which must be of use unless its target is about to fall
_Aim = tuple[Action | None, UseAbility, tuple[int, ...]]  # any step first, the use, and whom it catches


class AbilityTactics(Tactics[S, T, C]):
    """A game says what its plain attacks and conditions come to, and calls `better_ability` from `choose`."""

    combat: KitRules[S, T, C, Any]

    def __init__(self, combat: KitRules[S, T, C, Any]) -> None:
        super().__init__(combat)
        # What `kit` has found so far. For speed, `choose` skips `better_ability` where that is empty.
        self.kits: dict[int, list[Usable]] = {}
        self._spent = Counter[tuple[int, str]]()
        self._usual: dict[int, Harm] = {}
        self._known: dict[Hashable, Any] = {}

    @abstractmethod
    def plain_harm(self, state: FightState[S, T, C], actor: Combatant[S, T], target: Combatant[S, T]) -> Harm:
        """Returns the harm of the actor's best plain attack."""

    @abstractmethod
    def odds_key(self, combatant: Combatant[S, T]) -> Hashable:
        """Returns whatever can change during a fight that bears on someone's odds."""

    @abstractmethod
    def wounds(self, combatant: Combatant[S, T]) -> int:
        """Returns how much health they have lost."""

    def gets_up_if_healed(self, fallen: Combatant[S, T]) -> bool:
        return True

    @abstractmethod
    def sway(self, condition: ConditionEntry, bearer: Combatant[S, T]) -> Sway:
        """Returns what a condition does to the harm that its bearer deals and takes."""

    # A game overrides whichever of these its rules need.

    def endurance(self, combatant: Combatant[S, T], piercing: bool = False) -> int:
        """Returns the damage that would fell them."""
        return self.strength(combatant)

    def backlash(self, state: FightState[S, T, C], actor: Combatant[S, T], target: Combatant[S, T]) -> float:
        """Returns the health that a plain attack costs its maker, on average."""
        return 0.0

    def ability_harm(self, state: FightState[S, T, C], use: UseAbility, target: int, chance: float) -> Harm:
        """Returns an ability's harm to one target, whom it affects with this chance."""
        return Harm((amount, chance * share) for amount, share in spread_of(use.ability.damage).items())

    def healing(self, ability: AbilityEntry, target: Combatant[S, T]) -> str:
        """Returns the dice that an ability heals, or ""."""
        return ability.healing

    def free_moves(
        self, state: FightState[S, T, C], actor: Combatant[S, T]
    ) -> list[tuple[Action, FightState[S, T, C]]]:
        """Returns each free move that could come before an ability, with the state after it."""
        return []

    def reach_key(self, state: FightState[S, T, C], actor: Combatant[S, T]) -> Hashable:
        """Returns whatever decides whom the actor's abilities can catch."""
        return tuple([(each.left, self.combat.can_fight(each)) for each in state.combatants.values()])

    def text_only(self, sheet: S) -> list[str]:
        """Returns the names of whatever else on the sheet has text and no rule."""
        return []

    # What follows is the same in every game.

    def new_fight(self) -> None:
        super().new_fight()
        self._spent.clear()

    def unweighed(self, combatant: Combatant[S, T]) -> list[str]:
        held = (each.entry for each in self.combat.abilities_of(combatant.sheet) if each.left != 0)
        return [each.name for each in held if not self._has_rules(each, combatant)] + self.text_only(
            combatant.sheet
        )

    def kit(self, actor: Combatant[S, T]) -> list[Usable]:
        """Returns the abilities that they started with, of those that can be weighed."""
        if (kit := self.kits.get(actor.id)) is None:
            held = (each for each in self.combat.abilities_of(actor.sheet) if each.left != 0)
            kit = self.kits[actor.id] = [each for each in held if self._has_rules(each.entry, actor)]
        return kit

    def race(self, state: FightState[S, T, C], actor: Combatant[S, T]) -> tuple[Race, list[Combatant[S, T]]]:
        """Returns the race as the actor's side sees it, and the foes in the order of their defeat."""
        can_fight = self.combat.can_fight
        standing = [each for each in state.combatants.values() if not each.left and can_fight(each)]
        foes = [each for each in standing if each.side != actor.side]
        if focused := self.is_character(actor):
            foes.sort(key=self.strength)
        ours = [self.usual(state, each, foes[0]).mean for each in standing if each.side == actor.side]
        theirs = [(each.id, self.endurance(each), self.usual(state, each, actor).mean) for each in foes]
        return Race(theirs, sum(ours), len(ours), self._usual[actor.id].per_hit / 2, focused), foes

    def usual(self, state: FightState[S, T, C], who: Combatant[S, T], against: Combatant[S, T]) -> Harm:
        """Returns someone's usual harm in a turn, which is worked out once."""
        if (harm := self._usual.get(who.id)) is None:
            harm = self._usual[who.id] = self.plain_harm(state, who, against)
        return harm

    def plain_worth(
        self, state: FightState[S, T, C], actor: Combatant[S, T], race: Race, foes: Sequence[Combatant[S, T]]
    ) -> float:
        """Returns the worth of a plain attack on whichever of these foes they would pick."""
        picked = [min(foes, key=self.strength)] if self.is_character(actor) else foes
        total, odds_key = 0.0, self.odds_key(actor)
        for each in picked:
            key = actor.id, each.id, odds_key, self.odds_key(each)
            if (known := self._known.get(key)) is None:
                known = self._known[key] = (
                    self.plain_harm(state, actor, each),
                    self.backlash(state, actor, each),
                )
            total += race.hurting_foe(each.id, known[0], self.endurance(each)) - known[1]
        return total / len(picked)

    def better_ability(
        self,
        state: FightState[S, T, C],
        actor: Combatant[S, T],
        in_reach: Sequence[Combatant[S, T]] | None = None,
    ) -> Sequence[Action]:
        """Returns the actions for a free ability that helps, or else for any that beats a plain attack.

        `in_reach` are the foes whom a plain attack could reach in this turn, where that is not all of them.
        """
        if not (ready := [each.entry for each in self.kit(actor) if self._is_ready(state, actor, each)]):
            return ()
        race, foes = self.race(state, actor)
        plain = self.plain_worth(state, actor, race, in_reach or foes) * (
            _OUT_OF_REACH if in_reach == [] else 1
        )
        best, most, reach_key = None, (False, max(plain * _CLEARLY, 0.01)), self.reach_key(state, actor)
        wanted = {each.id for each in self.shortlist(actor, foes)} if self.shortlist else None
        for ability in ready:
            worths: dict[int, float] = {}
            for aim in self._aims(state, actor, ability, reach_key):
                _, use, caught = aim
                if wanted and ability.is_hostile and ability.is_aimed and wanted.isdisjoint(caught):
                    continue
                total = 0.0
                for who in caught:
                    if who not in worths:
                        worths[who] = self._worth(state, race, use, state.combatants[who])
                    total += worths[who]
                if total > 0.01 and (ability.free, total) > most:
                    best, most = aim, (ability.free, total + 1e-9)
        return self._taken(state, best) if best else ()

    def _taken(self, state: FightState[S, T, C], aim: _Aim) -> Sequence[Action]:
        step, use, caught = aim
        name, side = use.ability.name, state.combatants[use.who].side
        self._spent[use.who, name] += 1
        self.used[side, name] += 1
        if not use.ability.is_hostile:
            self.revived.update(who for who in caught if not self.combat.can_fight(state.combatants[who]))
        return (step, use) if step else (use,)

    def _is_ready(self, state: FightState[S, T, C], actor: Combatant[S, T], held: Usable) -> bool:
        ability = held.entry
        if held.left is not None and self._spent[actor.id, ability.name] >= held.left:
            return False
        if self.withheld == (actor.side, ability.name):
            return False
        if ability.free and actor.free_uses_in == state.round and ability.name in actor.free_uses.split("\n"):
            return False
        if not (ability.damage or ability.free) and actor.harmless_in == state.round - 1:
            return False  # or two sides could heal and hinder each other for ever
        if ability.targets == "self" and not (ability.condition or ability.effects or self.wounds(actor)):
            return False
        return not (ability.cost and self.combat.cost_unpaid(actor, ability.cost))

    def _conditions(self, ability: AbilityEntry) -> list[tuple[ConditionEntry, float]]:
        """Returns each condition that an ability leaves, with the turns that it can be expected to last."""
        if not (ability.effects or ability.condition):
            return []
        given = [Afflict(0, name) for name in ability.effects]
        if ability.condition:
            given.append(
                Afflict(0, ability.condition, ability.turns, ability.until, modifier=ability.modifier)
            )
        return [
            (
                self.combat.condition_entry(each),
                _UNTIL_A_TEST
                if each.until or self.combat.usual_ending_test(each.name)
                else each.turns or math.inf,
            )
            for each in given
        ]

    def _has_rules(self, ability: AbilityEntry, user: Combatant[S, T]) -> bool:
        sways = (self.sway(entry, user) for entry, _ in self._conditions(ability))
        return bool(ability.damage or self.healing(ability, user)) or any(each != Sway() for each in sways)

    def _aims(
        self, state: FightState[S, T, C], actor: Combatant[S, T], ability: AbilityEntry, reach_key: Hashable
    ) -> list[_Aim]:
        """Returns each way to use an ability that catches a different group, those with no step first."""
        key = actor.id, ability.name, None if ability.targets == "self" else reach_key
        if (aims := self._known.get(key)) is None:
            found: dict[tuple[int, ...], _Aim] = {}
            for step, then in [(None, state), *([] if ability.free else self.free_moves(state, actor))]:
                near = ability_use.in_reach(self.combat, then, UseAbility(actor.id, ability))
                for use in self._uses(then, actor, ability, near):
                    if caught := self._caught(then, use, near):
                        found.setdefault(caught, (step, use, caught))
            aims = self._known[key] = list(found.values())
        return aims

    def _caught(
        self, state: FightState[S, T, C], use: UseAbility, near: list[Combatant[S, T]]
    ) -> tuple[int, ...]:
        if use.ability.is_aimed and use.ability.targets != "spot":
            return use.targets  # one of `near`, who need not be looked for there again
        return tuple([each.id for each in ability_use.caught(self.combat, state, use, near)])

    def _uses(
        self,
        state: FightState[S, T, C],
        actor: Combatant[S, T],
        ability: AbilityEntry,
        near: list[Combatant[S, T]],
    ) -> list[UseAbility]:
        use = UseAbility(actor.id, ability)
        if not ability.is_aimed:
            return [use]
        if ability.is_hostile:
            near = [each for each in near if each.side != actor.side]
        if ability.targets == "spot":  # without distances, a party stands together, as do copies of one foe
            groups: dict[Hashable, list[int]] = {}
            for each in near:
                spot = self.combat.spot_of(state, each)
                company = (each.side,) if self.is_character(each) else each.stem
                groups.setdefault(company if spot is None else spot, []).append(each.id)
            return [replace(use, targets=tuple(group)) for group in groups.values()]
        return [replace(use, targets=(each.id,)) for each in near]

    def _worth(
        self, state: FightState[S, T, C], race: Race, use: UseAbility, target: Combatant[S, T]
    ) -> float:
        """Returns what an ability is worth by what it does to one of those whom it catches."""
        user, ability = state.combatants[use.who], use.ability
        key = use.who, ability.name, target.id, self.odds_key(user), self.odds_key(target)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._results(state, use, target)
        chance, harm, healing, sways = known
        is_foe, usual = target.side != user.side, self._usual.get(target.id)
        if not self.combat.can_fight(target):
            up = (
                race.reviving(healing.mean, usual.mean if usual else race.ours / race.friends)
                if healing and self.gets_up_if_healed(target)
                else 0.0
            )
            return float(chance * up * (1 - self.death_chance(target)))
        own, worth = usual.mean if usual else 0.0, 0.0
        if harm:
            health = self.endurance(target, ability.piercing)
            worth += (
                race.hurting_foe(target.id, harm, health)
                if is_foe
                else race.hurting_friend(harm, health, own)
            )
            if healing and harm.per_hit:  # which undoes some of it, and any fall
                worth *= max(0.0, 1 - healing.mean / harm.per_hit)
        if healing and (wounds := self.wounds(target)):
            healed = healing.against(wounds)[0]
            is_pressing = (
                not (ability.cost or self._is_limited(user, ability)) or self.strength(target) <= race.theirs
            )
            if is_foe or is_pressing or healed >= _NEARLY_ALL * healing.mean:
                worth += chance * (-healed if is_foe else _SURE_OF_HEALING * healed)
        for sway, turns in sways:
            worth += chance * (
                race.swaying_foe(target.id, sway, turns) if is_foe else race.swaying_friend(sway, turns, own)
            )
        return float(worth)

    def _is_limited(self, user: Combatant[S, T], ability: AbilityEntry) -> bool:
        return any(each.entry is ability and each.left is not None for each in self.kits[user.id])

    def _results(
        self, state: FightState[S, T, C], use: UseAbility, target: Combatant[S, T]
    ) -> tuple[float, Harm | None, Harm | None, list[tuple[Sway, float]]]:
        """Returns the chance to affect a target, the harm, the healing, and each new condition's sway."""
        ability, held = use.ability, {fold(each.name) for each in self.combat.conditions_of(target)}
        chance = self.combat.ability_chance(state, use, target.id) if ability.test else 1.0
        harm = self.ability_harm(state, use, target.id, chance) if ability.damage else None
        healing = Harm(spread_of(dice).items()) if (dice := self.healing(ability, target)) else None
        new = ((entry, turns) for entry, turns in self._conditions(ability) if fold(entry.name) not in held)
        return chance, harm, healing, [(self.sway(entry, target), turns) for entry, turns in new]
