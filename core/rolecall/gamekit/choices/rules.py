"""What a game says about choices: the list for each combatant, and the one that a turn opens on."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, cast

from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.gamekit.choices.ability import AbilityChoice
from rolecall.gamekit.choices.acts import SheetAct, ability_acts
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, K, Selection
from rolecall.gamekit.choices.practice import OWN, practice_fight
from rolecall.gamekit.combat import GameCombat
from rolecall.gamekit.kit_rules import kit_of


class ChoiceRules(ABC, Generic[S, T, C, K]):
    """Lists one game's choices. Abilities are the same in every game."""

    can_overrule: ClassVar[bool] = False  # whether its choices heed `Selection.overruled`

    def __init__(self, combat: K) -> None:
        self.combat = combat

    @abstractmethod
    def attacks(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[AnyChoice]:
        """Returns what is listed ahead of their abilities, the likeliest first."""

    @abstractmethod
    def plain_foe(self, sheet: S, strength: int) -> S:
        """Returns a foe with nothing special about them: of this strength, or with 0 the sheet's equal."""

    @abstractmethod
    def sheet_acts(self, state: FightState[S, T, C], picked: Selection) -> Iterator[SheetAct]:
        """Yields what can be done from a sheet, apart from abilities, in a state from `practice`."""

    # A game overrides whichever of these its rules need.

    def others(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[AnyChoice]:
        """Returns what is listed after their abilities."""
        return []

    def practice_scene(self) -> C:
        """Returns the settings of a physical fight with everyone in reach."""
        return cast(C, self.combat.scene_type())

    def sheet_options(self, sheet: S, picked: Selection) -> Iterator[ChoiceOption]:
        """Yields what can be set for a sheet's next roll.

        The one with the key "foe" is the plain foe's strength.
        """
        return iter(())

    def abilities_on_sheet(self, state: FightState[S, T, C], picked: Selection) -> list[SheetAct]:
        """Returns an act for each ability. A game passes its options on as the values "help" and "edge"."""
        return ability_acts(self.combat, state, Selection())

    def can_be_played(self, sheet: S) -> bool:
        """Whether a sheet has anything to play from, as a vehicle's or a mere template's may not."""
        return True

    def practice(self, name: str, sheet: S, picked: Selection) -> FightState[S, T, C]:
        """Returns a fight of this sheet alone against a plain foe."""
        foe = self.plain_foe(sheet, picked.number("foe"))
        return practice_fight(self.combat, self.practice_scene(), name, sheet, foe)

    def owed(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[AnyChoice]:
        """Returns what one of `Combat.choosers` must pick from before play goes on."""
        return []

    def between_turns(self, state: FightState[S, T, C]) -> list[AnyChoice]:
        """Returns what can be done while it is nobody's turn."""
        return []

    def situation(self, state: FightState[S, T, C], actor: Combatant[S, T] | None) -> str:
        """Returns what to know before choosing, such as what is left of the turn."""
        return ""

    def turn_can_go_on(self, state: FightState[S, T, C]) -> bool:
        """Whether there can be more to do in a turn after its main action."""
        return False

    def gm_actions(self, state: FightState[S, T, C], who: Combatant[S, T]) -> dict[str, Action]:
        """Returns what the GM can do to someone at any time, by title."""
        return {}

    def fight_actions(self) -> dict[str, Action]:
        """Returns what the GM can do to the whole fight, by title."""
        return {}

    # What follows is the same in every game.

    def of(self, state: FightState[S, T, C], who: Combatant[S, T]) -> list[AnyChoice]:
        """Returns everything that someone could do with a turn, whether or not it applies now."""
        held = (each for each in self.combat.abilities_of(who.sheet) if each.left != 0)
        abilities = (AbilityChoice(self.combat, state, who, each) for each in held)
        return [*self.attacks(state, who), *abilities, *self.others(state, who)]

    def acts(self, state: FightState[S, T, C], picked: Selection) -> list[SheetAct]:
        """Returns everything that can be done from the sheet in a state from `practice`."""
        found = [*self.sheet_acts(state, picked), *self.abilities_on_sheet(state, picked)]
        sheet = kit_of(state.combatants[OWN].sheet)
        if any(each.spent and each.entry.per == "fight" for each in sheet.abilities):
            about = "Gives back the uses that last for one fight, and ends timed conditions."
            found.append(SheetAct("The fight is over", self._end_fight, place="button", about=about))
        return found

    def _end_fight(self, context: ActionContext[S, T, C]) -> str:
        GameCombat.on_finish(self.combat, context, None)
        return "Uses are restored."

    def on_offer(self, state: FightState[S, T, C]) -> list[AnyChoice]:
        """Returns the choices that the fight is waiting on."""
        if owing := self.combat.choosers(state):
            return list({each.key: each for who in owing for each in self.owed(state, who)}.values())
        actor = self.combat.current(state)
        return [
            each for each in (self.of(state, actor) if actor else self.between_turns(state)) if each.applies
        ]


AnyChoiceRules = ChoiceRules[Any, Any, Any, Any]


def suggested(choices: Sequence[AnyChoice], key: str = "", target: int = 0) -> tuple[AnyChoice, Selection]:
    """Returns the choice to open on, aimed: the best legal one, keeping to `target` and `key` if it can."""

    def worth(pair: tuple[AnyChoice, Selection]) -> tuple[object, ...]:
        choice, picked = pair
        if not choice.is_aimed(picked):
            return ()
        is_open, urgency = choice.reaches(picked), choice.urgency(picked)
        kept = bool(target) and picked.target == target, choice.key == key
        is_known = kept[0] or choice.is_in_sight(picked)
        return is_known, is_open, urgency if is_open else -abs(urgency), *kept

    pairs: list[tuple[AnyChoice, Selection]] = []
    for choice in [each for each in choices if each.is_usual] or choices[:1]:
        aimed = [Selection((each.id,)) for each in choice.targets()] if choice.picks == "one" else []
        pairs += [(choice, each) for each in aimed or [Selection()]]
    worths = list(map(worth, pairs))
    best = max(worths)
    tied = [pair for pair, each in zip(pairs, worths, strict=True) if each == best]
    return max(tied, key=lambda pair: pair[0].merit(pair[1])) if best else tied[0]
