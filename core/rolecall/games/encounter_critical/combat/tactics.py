"""How an Encounter Critical fight is played in a forecast."""

from collections.abc import Hashable, Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.conditions import ConditionEntry, helpless
from rolecall.gamekit.tactics.race import Harm, Sway, spread_of
from rolecall.gamekit.tactics.weighing import AbilityTactics
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.feats import TableChoice
from rolecall.games.encounter_critical.combat.odds import (
    best_attack,
    check_chance,
    damage_odds,
)
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, Scene, State, Status, choosers, in_hand
from rolecall.games.encounter_critical.content import HP, SAVE
from rolecall.games.encounter_critical.figures import attack_named, figure
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import fold

_PREFERRED: tuple[TableChoice, ...] = ("hit", "attack", "escape", "leave", "hold", "immobilize")


class EncounterCriticalTactics(AbilityTactics[Sheet, Status, Scene]):
    statement = (
        "Everyone attacks for their best expected damage, with what is in hand, unless a spell or other "
        "ability is worth more. Characters pick the foe with the fewest HP, and foes pick at random. "
        "Grapplers strike when they can, and otherwise get clear. Criticals and fumbles that are the JM's to"
        " call are left out."
    )

    def __init__(self, combat: EncounterCriticalCombat, criticals: str) -> None:
        super().__init__(combat)
        self._criticals = criticals
        self._most_hp: dict[int, int] = {}
        self._attacks: dict[Hashable, str | None] = {}

    def is_character(self, combatant: Fighter) -> bool:
        return bool(combatant.character_id) or combatant.sheet.kind == "character"

    def strength(self, combatant: Fighter) -> int:
        if combatant.id not in self._most_hp:
            self._most_hp[combatant.id] = figure(combatant.sheet, HP).value
        return self._most_hp[combatant.id] - combatant.sheet.damage

    def plain_harm(self, state: State, actor: Fighter, target: Fighter) -> Harm:
        if (name := self._attack(actor, target)) is None:
            return Harm(())
        attack = attack_named(actor.sheet, name)
        hit = check_chance(actor.sheet, [TriedSkill(attack.skill)], self._criticals)
        spread = damage_odds(actor.sheet, attack, self._saves(target))
        return Harm((amount, hit * share) for amount, share in spread.items())

    def odds_key(self, combatant: Fighter) -> Hashable:
        return combatant.sheet.conditions, combatant.status.dropped

    def wounds(self, combatant: Fighter) -> int:
        return combatant.sheet.damage

    def sway(self, condition: ConditionEntry, bearer: Fighter) -> Sway:
        """A modifier moves a chance to hit of about 60, and a save that is worth half of a blow."""
        deals = -1.0 if condition.cannot_act else max(-1.0, min(condition.modifier / 60, 0.6))
        return Sway(deals, max(-0.4, min(-condition.modifier / 160, 0.25)))

    def ability_harm(self, state: State, use: UseAbility, target: int, chance: float) -> Harm:
        saves = 0.0 if use.ability.piercing else self._saves(state.combatants[target])
        shares = ((1, chance * (1 - saves)), (2, chance * saves))
        return Harm(
            (n // part, share * each)
            for n, each in spread_of(use.ability.damage).items()
            for part, share in shares
        )

    def text_only(self, sheet: Sheet) -> list[str]:
        abilities = {fold(each.entry.name) for each in self.combat.abilities_of(sheet)}
        names = [each.name for each in sheet.mutations if not (each.entry.effects or each.entry.attack)]
        return [name for name in names if fold(name) not in abilities]

    def _saves(self, target: Fighter) -> float:
        return check_chance(target.sheet, [TriedSkill(SAVE)], self._criticals)

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if waiting := choosers(state):
            return (_from_the_table(waiting),)
        if actor.status.grip:
            return (actions.Oppose(actor.id),)
        if actor.sheet.conditions and helpless(actor.sheet.conditions):
            return (EndTurn(),)
        if self.kits.get(actor.id, True) and (chosen := self.better_ability(state, actor)):
            return chosen
        foes = [e for e in state.lineup() if e.side != actor.side and not e.left and self.strength(e) > 0]
        target = self.target(actor, foes, dice)
        attack = self._attack(actor, target)
        return (actions.RollRound(actor.id, target.id, attack) if attack else actions.RollRound(actor.id),)

    def _attack(self, actor: Fighter, target: Fighter) -> str | None:
        key = actor.id, target.id, actor.status.dropped
        if key not in self._attacks:
            fresh = replace(target, status=Status())  # the choice outlasts any save that is posted now
            best = best_attack(actor, fresh, self._criticals)
            self._attacks[key] = best.name if best else None
        return self._attacks[key]


def _from_the_table(waiting: list[Fighter]) -> actions.Choose:
    choice, fighter = next(
        (choice, each)
        for choice in _PREFERRED
        for each in waiting
        if each.status.grip and choice in each.status.grip.choices and _can(each, choice)
    )
    if choice != "hit":
        return actions.Choose(fighter.id, choice)
    worth = {
        each.name: sum(damage * chance for damage, chance in damage_odds(fighter.sheet, each).items())
        for each in in_hand(fighter)
        if each.reach == "melee"
    }
    return actions.Choose(fighter.id, choice, max(worth, key=worth.__getitem__))


def _can(fighter: Fighter, choice: TableChoice) -> bool:
    return choice != "hit" or any(each.reach == "melee" for each in in_hand(fighter))
