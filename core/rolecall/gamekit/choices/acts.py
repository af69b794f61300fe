"""What a player can do from their own sheet: the fight's own rules, run against a plain foe."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext, RecordingContext
from rolecall.fight.events import Event, LogLine, Outcome
from rolecall.fight.state import AnyState
from rolecall.fight.throws import RollRequest, StepDice, Throw
from rolecall.figures import Figure
from rolecall.gamekit.choices.ability import AbilityChoice
from rolecall.gamekit.choices.choice import AnyChoice, Selection
from rolecall.gamekit.choices.practice import FOE, FRIEND, OWN
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace
from rolecall.text import fold

ActRule = Callable[[ActionContext[Any, Any, Any]], object]  # any text that it returns is its verdict
ActPlace = Literal["row", "button", "tile", "list"]
_FOES_FACE = {100: 98}  # by size of die: what the plain foe's rolls show, so that it fails them all
_TOLD_BY_OUTCOMES = ("miss", "check result", "critical", "usage die", "tie")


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


class _OwnDice(StepDice):
    """Rolls for the sheet alone. The plain foe's rolls are for the GM to make, so they just fail."""

    def throw(self, request: RollRequest) -> Throw:
        if request.key.who == FOE:
            return request.with_faces(_FOES_FACE.get(sides, 1) for sides in request.sizes)
        return super().throw(request)


def play_act(
    combat: AnyGameCombat, state: AnyState, act: SheetAct, dice: Dice, unknown: Collection[int] = (FOE,)
) -> tuple[AnyState, Result]:
    """Returns the state after an act, and its one short result. Raises RuleError if it is forbidden.

    The act is aimed at the friend if the state has one. The sheets of the `unknown` are only stand-ins.
    """
    if act.reason:
        raise RuleError(act.reason)
    context = RecordingContext(state, combat.wording, (StepDice if act.foe_rolls else _OwnDice)(dice))
    friend = state.combatants.get(FRIEND)
    said = (act.on_friend if friend and act.on_friend else act.rule)(context)
    own = state.combatants[OWN].name
    rolls = tuple(
        replace(roll, label=_without_name(roll.label, own) or line.kind.capitalize())
        for line in context.events
        if isinstance(line, LogLine) and (act.foe_rolls or line.actor != FOE)
        for roll in line.rolls
    )
    sentences = _sentences(context.events, own, act.foe_rolls, unknown)
    verdict = " ".join(dict.fromkeys(filter(None, (*sentences, said if isinstance(said, str) else ""))))
    verdict = verdict.removeprefix(f"{act.heading}: ") if verdict.count(":") == 1 else verdict
    verdict = verdict[:1].upper() + verdict[1:]
    return context.state, Result(f"{act.heading} on {friend.name}" if friend else act.heading, rolls, verdict)


def _without_name(words: str, name: str) -> str:
    words = words.removeprefix(name).lstrip(", ")
    return words[:1].upper() + words[1:]


def _sentences(events: Sequence[Event], own: str, foe_rolls: bool, unknown: Collection[int]) -> Iterator[str]:
    """Yields each result in a word or two, and whatever changed for anyone whose sheet is known."""
    told = (
        *_TOLD_BY_OUTCOMES,
        "test result" if any(isinstance(each, Outcome) for each in events) else "miss",
    )
    for event in events:
        if isinstance(event, Outcome) and event.ask and event.target not in unknown:
            yield _without_name(event.ask, own)
        elif isinstance(event, Outcome) and not event.name.endswith(("critical", "fumble")):
            label, is_unknown = _without_name(event.label, own), event.target in unknown
            if event.choices and not (is_unknown and event.name == "save"):
                value = event.choices[str(event.value)]
                yield f"{label}: {value if value.startswith(own) else value[:1].lower() + value[1:]}."
            elif is_unknown and not (event.choices or foe_rolls):
                yield f"{label}: {event.value}."
        elif isinstance(event, LogLine) and event.text and event.tone not in ("action", "aside"):
            if event.kind == "condition" and any(each in unknown for each in event.targets):
                yield event.brief or event.text
            elif event.kind not in told and all(each not in unknown for each in event.involves):
                yield event.brief if event.brief and event.targets == (OWN,) else event.text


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
