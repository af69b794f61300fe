"""How a fight by a game file's rules is played in a forecast."""

from collections.abc import Hashable, Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.conditions import ConditionEntry, helpless
from rolecall.gamekit.tactics.race import Harm, Sway
from rolecall.gamekit.tactics.weighing import AbilityTactics
from rolecall.games.from_file.combat.attacks import after_armour, weapons_of
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.combat.state import Attack, Fighter, Scene, State, Status
from rolecall.games.from_file.rules.calculations import UNARMED
from rolecall.games.from_file.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import fold


class FileTactics(AbilityTactics[Sheet, Status, Scene]):
    combat: FileCombat

    def __init__(self, combat: FileCombat) -> None:
        super().__init__(combat)
        self._layout, self._spills_into = combat.layout, combat.book.spills_into
        self._spreads = bool(combat.fight and combat.fight.attack.only_highest)
        self._best: dict[Hashable, tuple[Attack | None, bool, Harm]] = {}
        self.lethal = any(each.means == "dead" for each in self._layout.conditions.values())
        spreading = (
            " Only the highest blow on a target counts, so a side spreads out." if self._spreads else ""
        )
        self.statement = (
            "Everyone attacks for their best expected damage, unless an ability is worth more. Characters "
            f"pick the weakest foe, and foes pick at random.{spreading} A blast catches the whole party, or "
            "every copy of one foe. Nobody takes an option, or flees by choice."
        )

    def is_character(self, combatant: Fighter) -> bool:
        return bool(combatant.character_id) or combatant.sheet.kind == "character"

    def strength(self, combatant: Fighter) -> int:
        sheet, value = combatant.sheet, self._layout.value
        health = value(sheet, self._layout.health)
        return health + value(sheet, self._spills_into) // 3 + 1 if self._spills_into else health

    def endurance(self, combatant: Fighter, piercing: bool = False) -> int:
        return max(1, self.strength(combatant))

    def death_chance(self, fallen: Fighter) -> float:
        return float(self._layout.is_dead(fallen.sheet))

    def plain_harm(self, state: State, actor: Fighter, target: Fighter) -> Harm:
        return self._attack(actor, target)[2]

    def odds_key(self, combatant: Fighter) -> Hashable:
        return combatant.sheet.conditions, tuple([each.works for each in combatant.sheet.gear])

    def wounds(self, combatant: Fighter) -> int:
        return combatant.sheet.lost.get(self._layout.health, 0)

    def gets_up_if_healed(self, fallen: Fighter) -> bool:
        return self._layout.felled_by(fallen.sheet.with_lost(self._layout.health, 0)) is None

    def sway(self, condition: ConditionEntry, bearer: Fighter) -> Sway:
        """A modifier moves a chance to hit of about a half, on a d20.

        Where attacks always hit it does nothing.
        """
        rules = self._layout.conditions.values()
        if condition.cannot_act or any(e.means and fold(e.label) == fold(condition.name) for e in rules):
            return Sway(-1.0)
        has_test = self.combat.fight and self.combat.fight.attack.test
        return Sway(max(-1.0, min(condition.modifier / 10, 0.8))) if has_test else Sway()

    def ability_harm(self, state: State, use: UseAbility, target: int, chance: float) -> Harm:
        dealt = after_armour(
            self.combat.fight, state.combatants[target].sheet, use.ability.damage, use.ability.piercing
        )
        return Harm((amount, chance * share) for amount, share in dealt.items())

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if actor.sheet.conditions and helpless(actor.sheet.conditions):
            return (EndTurn(),)
        if self.kits.get(actor.id, True) and (chosen := self.better_ability(state, actor)):
            return chosen
        can_fight, side = self.combat.can_fight, actor.side
        foes = [
            each
            for each in state.combatants.values()
            if each.side != side and not each.left and can_fight(each)
        ]
        if self._spreads and not self.shortlist:
            least = min(each.status.blow or 0 for each in foes)
            foes = [each for each in foes if each.status.blow is None] or [
                e for e in foes if e.status.blow == least
            ]
        target = self.target(actor, foes, dice)
        attack, is_blast, _ = self._attack(actor, target)
        if attack is None:
            return (EndTurn(),)
        if not is_blast:
            return (attack,)
        weapon = self.combat.weapon(actor.sheet, attack.weapon) or UNARMED
        return (replace(attack, others=self.combat.also_in_blast(state, actor, target, weapon)),)

    def _attack(self, actor: Fighter, target: Fighter) -> tuple[Attack | None, bool, Harm]:
        """Returns the best attack, whether it is a blast, and its harm. That holds while their weapons do."""
        weapons = weapons_of(self.combat.book, actor.sheet)
        key = actor.id, target.id, tuple([each.name for each in weapons])
        if (known := self._best.get(key)) is None:
            blows = {each.name: self.combat.blow(actor.sheet, target.sheet, each, {}) for each in weapons}
            harms = {name: Harm(blow.odds().items()) for name, blow in blows.items() if not blow.reason}
            name = max(harms, key=lambda each: (harms[each].mean, blows[each].is_blast), default="")
            attack = Attack(actor.id, target.id, name) if name else None
            known = self._best[key] = attack, bool(name) and blows[name].is_blast, harms.get(name, Harm(()))
        return known
