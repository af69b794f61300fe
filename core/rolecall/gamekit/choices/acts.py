"""What a player can do from their own sheet: the fight's own rules, run against a plain foe."""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.state import AnyState
from rolecall.figures import Figure
from rolecall.gamekit.choices.ability import AbilityChoice
from rolecall.gamekit.choices.choice import AnyChoice, Selection
from rolecall.gamekit.choices.practice import FOE, FRIEND, OWN
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.text import fold

ActRule = Callable[[ActionContext[Any, Any, Any]], object]  # any text that it returns is its verdict
ActPlace = Literal["row", "button", "tile", "list"]


class Pips(Struct, frozen=True):
    """Boxes to click, of which `left` are full. `store` sets how many are, on a sheet."""

    most: int
    left: int
    store: Callable[[Any, int], Any]


@dataclass(frozen=True)
class SheetAct:
    """One thing to do from a sheet, at a click. `title` heads its result, and `words` also call for it.

    Its `place` is a row with its `verb` on a button, a button of its own, a tile with a `figure`, or a line
    in a long list. `second` is another act on the same row.
    """

    name: str
    rule: ActRule
    _: KW_ONLY
    place: ActPlace = "row"
    verb: str = ""
    title: str = ""
    words: tuple[str, ...] = ()
    aside: str = ""
    chance: float | None = None
    odds: str = ""  # of each outcome, where there are more than two
    about: str = ""
    reason: str = ""  # why it can't be done now
    figure: Figure | None = None
    shown: str = ""  # in place of the figure's number
    pips: Pips | None = None
    second: "SheetAct | None" = None
    on_friend: ActRule | None = None  # its rule for the friend in the state, if it can be aimed at one
    is_usual: bool = False  # in a long list, whether it is one of those that come first
    foe_rolls: bool = False  # whether the plain foe's dice are really rolled

    @property
    def heading(self) -> str:
        return self.title or self.name


def playing(combat: AnyGameCombat, *actions: Action) -> ActRule:
    """Returns the rule that plays some actions."""

    def rule(context: ActionContext[Any, Any, Any]) -> None:
        for action in actions:
            combat.play(context, action)

    return rule


def act_of(choice: AnyChoice, picked: Selection, verb: str) -> SheetAct:
    """Returns a choice as an act, aimed at the plain foe or else at its own user."""
    picked = picked.at(FOE if choice.aims == "foe" or _is_hostile(choice) else OWN)
    outlook, shown = choice.outlook(picked), choice.chance(picked)
    is_up = choice.combat.can_fight(choice.who)
    return SheetAct(
        choice.name,
        playing(choice.combat, *choice.actions(picked)),
        verb=verb,
        title=choice.title,
        aside=choice.aside(picked),
        chance=shown if shown is not None or not outlook.shares else outlook.shares[0][1],
        about=choice.about if isinstance(choice, AbilityChoice) else outlook.working or choice.about,
        reason=choice.reason(picked) if is_up else f"{choice.who.name} is down.",
    )


def _is_hostile(choice: AnyChoice) -> bool:
    return isinstance(choice, AbilityChoice) and choice.ability.is_hostile


def ability_acts(combat: AnyGameCombat, state: AnyState, terms: Selection) -> list[SheetAct]:
    """Returns an act for each ability. One that is spent stays, so that nothing moves under the pointer."""
    found = []
    for held in combat.abilities_of(state.combatants[OWN].sheet):
        choice = AbilityChoice(combat, state, state.combatants[OWN], held)
        act = act_of(choice, terms, "Use")
        act = dataclasses.replace(
            act, aside=" · ".join(filter(None, (act.aside, held.entry.text or act.about)))
        )
        if choice.aims == "friend":
            act = dataclasses.replace(act, on_friend=playing(combat, *choice.actions(terms.at(FRIEND))))
        found.append(act)
    return found


def act_called(acts: Iterable[SheetAct], typed: str, whole_words: bool = False) -> SheetAct | None:
    """Returns the act that some words ask for, such as "dex" or "attack blaster". A whole name wins."""
    words = fold(typed).split()

    def fit(act: SheetAct) -> int:
        """Returns 3 for a whole name, 2 for whole words, 1 for the starts of words, or else 0."""
        names = [fold(each) for each in (act.name, act.heading, *act.words)]
        known = " ".join((*names, fold(act.verb))).split()
        if not all(word in known or (word[2:] and any(e.startswith(word) for e in known)) for word in words):
            return 0
        return 3 if " ".join(words) in names else 2 if set(words) <= set(known) else 1

    everything = [each for act in acts for each in (act, act.second) if each]
    best = max(everything, key=fit, default=None)
    is_vague = words in ([], ["use"])  # which would spend whatever came first
    needed = 2 if whole_words else 1
    return best if not is_vague and best and fit(best) >= needed else None
