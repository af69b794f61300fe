"""Using an ability, as a choice."""

from rolecall.fight.actions import Action
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.gamekit import ability_use
from rolecall.gamekit.abilities import Usable, ability_words, is_amount
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.choices.choice import Choice, Outlook, Selection
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace
from rolecall.text import clauses, listed

ABILITY = "ability"  # the kind of its key


class AbilityChoice(Choice[S, T, C, AnyGameCombat]):
    verb = "Use it"

    def __init__(
        self, combat: AnyGameCombat, state: FightState[S, T, C], who: Combatant[S, T], held: Usable
    ) -> None:
        ability = self.ability = held.entry
        super().__init__(combat, state, who, f"{ABILITY}:{ability.name}", ability.name, f"Use {ability.name}")
        self.left, distances = held.left, combat.spot_of(state, who) is not None
        self.about = f"{ability.name}: {ability_words(ability, distances)}. {ability.text}".strip()
        self.aims = "" if not ability.is_aimed else "foe" if ability.is_hostile else "friend"
        self.picks = (
            "all" if not self.aims else "one" if distances or ability.targets != "spot" else "several"
        )
        self.can_be_posted = not ability.free  # a free one is posted beside the main move
        takes = "" if ability.free else combat.turn_cost, "" if held.left is None else "a use"
        price = ability.cost if is_amount(ability.cost) else ability.cost and f"a roll of the {ability.cost}"
        self.cost = listed(filter(None, (*takes, price)))

    def _use(self, picked: Selection) -> UseAbility:
        aimed = picked.targets if self.aims else ()
        use = UseAbility(self.who.id, self.ability, aimed, picked.overruled, picked.end_turn is not False)
        return replace(use, modifier=picked.number("help"), edge=picked.text("edge"))

    def actions(self, picked: Selection) -> list[Action]:
        return [self._use(picked)]

    def targets(self) -> list[Combatant[S, T]]:
        """Returns whom it could be aimed at from anywhere, or else whom it catches. Foes come first."""
        use = UseAbility(self.who.id, self.ability, overruled=bool(self.aims))
        found = ability_use.in_reach(self.combat, self.state, use)
        return sorted(found, key=lambda each: each.side == self.who.side)

    def aside(self, picked: Selection) -> str:
        return clauses(self.ability.damage or self.ability.healing, self.left is not None and f"×{self.left}")

    def chance(self, picked: Selection) -> float | None:
        if not (self.ability.test and picked.target):
            return None
        return self.combat.ability_chance(self.state, self._use(picked), picked.target)

    def reaches(self, picked: Selection) -> bool:
        return not self.aims or super().reaches(picked)

    def merit(self, picked: Selection) -> tuple[float, ...]:
        """Counts the foes that it would catch, or the wounds that there are to heal."""
        side, target = self.who.side, self.state.combatants[picked.target]
        if not self.ability.is_hostile:
            return (-self.combat.health_share(target.sheet),)
        caught = ability_use.caught(self.combat, self.state, self._use(picked))
        return sum(-2 if each.side == side else 1 for each in caught), target.side != side

    def outlook(self, picked: Selection) -> Outlook:
        caught = listed(each.name for each in ability_use.caught(self.combat, self.state, self._use(picked)))
        is_wide = self.ability.targets not in ("foe", "friend", "self")
        reach = f" It reaches {caught}." if caught and is_wide else ""
        return replace(super().outlook(picked), working=self.about + reach)
