"""How an Encounter Critical fight is played in a forecast."""

from collections.abc import Hashable, Sequence

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, EndTurn
from rolecall.forecast.tactics import Tactics
from rolecall.gamekit.conditions import helpless
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.feats import TableChoice
from rolecall.games.encounter_critical.combat.odds import damage_odds, expected_damage
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Fighter, Scene, State, Status, choosers, in_hand
from rolecall.games.encounter_critical.content import HP
from rolecall.games.encounter_critical.figures import figure
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace

_PREFERRED: tuple[TableChoice, ...] = ("hit", "attack", "escape", "leave", "hold", "immobilize")


class EncounterCriticalTactics(Tactics[Sheet, Status, Scene]):
    statement = (
        "Everyone attacks each turn for their best expected damage, with what is in hand. Characters pick "
        "the foe with the fewest HP, and foes pick at random. Grapplers strike when they can, and otherwise "
        "get clear. Abilities are left out, as are criticals and fumbles that are the JM's to call."
    )

    def __init__(self, combat: EncounterCriticalCombat, criticals: str) -> None:
        super().__init__(combat)
        self._criticals = criticals
        self._most_hp: dict[int, int] = {}
        self._attacks: dict[Hashable, str | None] = {}

    def plain_scene(self) -> Scene:
        return Scene()

    def is_character(self, combatant: Fighter) -> bool:
        return bool(combatant.character_id) or combatant.sheet.kind == "character"

    def strength(self, combatant: Fighter) -> int:
        if combatant.id not in self._most_hp:
            self._most_hp[combatant.id] = figure(combatant.sheet, HP).value
        return self._most_hp[combatant.id] - combatant.sheet.damage

    def choose(self, state: State, actor: Fighter, dice: Dice) -> Sequence[Action]:
        if waiting := choosers(state):
            return (_from_the_table(waiting),)
        if actor.sheet.conditions and helpless(actor.sheet.conditions):
            return (EndTurn(),)
        if actor.status.grip:
            return (actions.Oppose(actor.id),)
        foes = [e for e in state.lineup() if e.side != actor.side and not e.left and self.strength(e) > 0]
        target = self.target(actor, foes, dice)
        attack = self._attack(actor, target)
        return (actions.RollRound(actor.id, target.id, attack) if attack else actions.RollRound(actor.id),)

    def _attack(self, actor: Fighter, target: Fighter) -> str | None:
        key = actor.id, target.id, actor.status.dropped
        if key not in self._attacks:
            fresh = replace(target, status=Status())  # the choice outlasts any save that is posted now
            worth = {e.name: expected_damage(actor, e, fresh, self._criticals) for e in in_hand(actor)}
            self._attacks[key] = max(worth, key=worth.__getitem__, default=None)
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
