"""What the players may see of a fight.

It is built up from what is safe, never cut down from the log, whose sentences give foes' hit points away.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import count, takewhile
from typing import Any

from msgspec import Struct

from rolecall.dice.rolling import Result, Roll
from rolecall.fight.events import Changed, Joined, LogLine, Outcome, Rewound, RoundBegan, TurnBegan, TurnEnded
from rolecall.fight.record import FightRecord, Step
from rolecall.fight.state import AnyCombatant
from rolecall.model import Chip, Health

Names = Mapping[int, str]  # by combatant
_NONE: Names = {}
_WORDS = ((1, "Unhurt"), (0.75, "Scratched"), (0.5, "Hurt"), (0.25, "Badly hurt"), (0, "Barely standing"))


class VisibleCombatant(Struct, frozen=True):
    """A combatant. `health` is the figures for a player's character, and for anyone else only words."""

    name: str
    side: str
    portrait_id: str | None
    health: Health | str
    chips: tuple[Chip, ...]
    is_active: bool
    acting: bool


class PlayerView(Struct, frozen=True):
    round: int
    over: bool
    order: tuple[VisibleCombatant, ...]
    last_roll: Result | None


def player_view(
    record: FightRecord, health: Callable[[Any], Health], players: Collection[str], known: Names = _NONE
) -> PlayerView:
    """`players` are the ids of the players' own characters. `known` is as for `public_names`."""
    state, combat, censor = record.state, record.combat, _Censor(record, known)
    shown = [each for each in state.lineup() if not (each.hidden or each.left)]
    acting, order = _visible_actor(record, shown), []
    for each in shown:
        standing, figures = combat.is_active(each), health(each.sheet)
        chips = combat.chips(state, each)
        if any(censor.betrays(f"{chip.text} {chip.detail}") for chip in chips):
            chips = []  # the rest may follow from that one, as being immobilized does from being held
        order.append(
            VisibleCombatant(
                censor.names[each.id],
                each.side,
                each.portrait_id,
                figures if each.character_id in players else _in_words(figures, standing),
                tuple(Chip(censor.retold(chip.text), bad=chip.bad) for chip in chips),
                standing,
                each is acting,
            )
        )
    return PlayerView(state.round, combat.is_over(state), tuple(order), _last_roll(record, censor))


def public_names(record: FightRecord, known: Names = _NONE) -> dict[int, str]:
    """What the players call each one that they can see.

    Copies of which any has been hidden are numbered afresh, in the order in which they came into sight.
    Those whose names the players have `known` in play keep them.
    """
    arrivals: dict[int, None] = {}
    concealed = set()
    for event in record.entrances:
        if isinstance(event, Joined):
            arrivals[event.combatant.id] = None
        else:
            concealed.add(event.who)
            arrivals[event.who] = arrivals.pop(event.who)
    kinds: dict[str, list[AnyCombatant]] = defaultdict(list)
    for each in map(record.state.combatants.__getitem__, arrivals):
        kinds[_stem(each.name)].append(each)
    names = {}
    for stem, kind in kinds.items():
        afresh = any(each.id in concealed for each in kind) and not all(each.character_id for each in kind)
        seen = [each for each in kind if not each.hidden]
        taken = {known[each.id] for each in kind if each.id in known}
        numbered = (f"{stem} {number}" for number in count(2 if stem in taken else 1))
        unused = (name for name in numbered if name not in taken)
        for each in seen:
            if each.id in known:
                names[each.id] = known[each.id]
            elif (afresh and len(kind) > 1) or each.name in taken:
                names[each.id] = next(unused) if len(seen) > 1 or taken else stem
            else:
                names[each.id] = each.name
    return names


def _stem(name: str) -> str:
    return re.sub(r" [0-9]{1,9}$", "", name)


class _Censor:
    """Finds combatants' names in text."""

    def __init__(self, record: FightRecord, known: Names) -> None:
        everyone = record.state.lineup()
        self.names = public_names(record, known)
        self.hidden = {each.id for each in everyone if each.hidden}
        seen = [each for each in everyone if not each.hidden]
        unseen = [each.name for each in everyone if each.hidden]
        self._secrets = set(map(_stem, unseen)) - {_stem(each.name) for each in seen} | set(unseen)
        self._aliases = {each.name: self.names[each.id] for each in seen}
        # The longest first, or a hidden "Orc" would be found in "Orc Chief".
        every = sorted(self._secrets | self._aliases.keys(), key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, every))})(?!\w)", re.IGNORECASE)

    def betrays(self, text: str) -> bool:
        secrets = {name.casefold() for name in self._secrets}
        return any(found.casefold() in secrets for found in self._pattern.findall(text))

    def retold(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._aliases.get(found[0], found[0]), text)


def _in_words(health: Health, standing: bool) -> str:
    return next(words for share, words in _WORDS if max(0, health.share) >= share) if standing else "Down"


def _visible_actor(record: FightRecord, shown: list[AnyCombatant]) -> AnyCombatant | None:
    """While someone hidden acts it is whoever comes next, or at the end of a round whoever came last."""
    if record.combat.current(record.state) is None:
        return None
    standing = [each for each in shown if record.combat.is_active(each)]
    waiting = [each for each in standing if each.id not in record.state.acted]
    return next(iter(waiting or standing[-1:]), None)


def _last_roll(record: FightRecord, censor: _Censor) -> Result | None:
    overridden = False
    for step in reversed(record.steps[: record.position]):
        if not overridden and (result := _public_roll(step, censor)):
            return result
        overridden = step.overrides
    return None


def _public_roll(step: Step, censor: _Censor) -> Result | None:
    """The action's own dice, short of whatever the next turn or round began with."""
    start = next((place for place, event in enumerate(step.events) if isinstance(event, Rewound)), 0)
    action = list(
        takewhile(lambda e: not isinstance(e, TurnEnded | TurnBegan | RoundBegan), step.events[start:])
    )
    said = [event for event in action if isinstance(event, LogLine) and event.tone != "narration"]
    rolls = [roll for each in said for roll in each.rolls]
    if not rolls or any(
        isinstance(event, Joined) or (isinstance(event, Changed) and event.who in censor.hidden)
        for event in action
    ):
        return None
    calls = [event for event in action if isinstance(event, Outcome) and event.choices and not event.ask]
    verdict = " · ".join(f"{call.label}: {call.choices[str(call.value)]}" for call in calls)
    words = [step.label, verdict, *(each.text for each in said)]
    if censor.betrays("\n".join([*words, *(f"{roll.label}\n{roll.working}" for roll in rolls)])):
        return None
    return Result(
        censor.retold(step.label),
        tuple(Roll(censor.retold(roll.label), roll.dice, roll.total) for roll in rolls),
        censor.retold(verdict),
    )
