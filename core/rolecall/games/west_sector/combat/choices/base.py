"""What West Sector's choices share: the GM's adjustments to a test, and ending the turn."""

from collections.abc import Iterator
from typing import cast

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import Choice, ChoiceOption, Outlook, Selection
from rolecall.games.west_sector.checks import Adjustments, Check, Edge
from rolecall.games.west_sector.combat import legality
from rolecall.games.west_sector.combat.actions import Aid, Attack, Move, TurnAction
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Scene, Status
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace

_EDGES = {"": "No edge", "advantage": "Advantage", "disadvantage": "Disadvantage"}
_USUAL = {"": "Usual attribute"} | {code: code for code in ATTRIBUTES}


def adjustment_options(attribute: bool = False) -> Iterator[ChoiceOption]:
    """Yields the options for the GM's adjustments. With `attribute`, another one may be tested."""
    if attribute:
        yield ChoiceOption("attribute", "Attribute", "", _USUAL)
    yield ChoiceOption("edge", "Advantage or Disadvantage", "", _EDGES)
    yield ChoiceOption("modifier", "Modifier to the die", low=-20, high=20, caption="Modifier")


def adjustments(picked: Selection) -> Adjustments:
    return Adjustments(picked.text("attribute"), picked.number("modifier"), cast(Edge, picked.text("edge")))


class WestSectorChoice(Choice[Sheet, Status, Scene, WestSectorCombat]):
    cost = "the Action"

    def test(self, picked: Selection) -> Check | None:
        """Returns the test that decides it, if there is one."""
        return None

    def chance(self, picked: Selection) -> float | None:
        return test.odds()["pass"] if (test := self.test(picked)) else None

    def outlook(self, picked: Selection) -> Outlook:
        return replace(
            super().outlook(picked), working=f"{test.words}." if (test := self.test(picked)) else ""
        )

    def on_turn(self, action: TurnAction, picked: Selection, after: Move | None = None) -> list[Action]:
        """Returns the action, `after` any Move, with the GM's leave and whether it ends the turn."""
        state = legality.after_move(self.state, after) if after else self.state
        ends = legality.finishes_turn(state, action) if picked.end_turn is None else picked.end_turn
        return [*filter(None, [after]), replace(action, overruled=picked.overruled, end_turn=ends)]

    def step_for(self, action: Attack | Aid, picked: Selection) -> Move | None:
        """Returns the free Move that brings the target into reach, unless the GM has waived the need."""
        return None if picked.overruled else legality.step_that_suffices(self.state, action)

    def range_note(self, picked: Selection) -> str:
        """Returns how far off the target is, where that may be what forbids the choice."""
        spots = legality.distance(self.state, self.who, self.state.combatants[picked.target])
        return legality.range_name(spots) if spots and not self.reaches(picked) else ""
