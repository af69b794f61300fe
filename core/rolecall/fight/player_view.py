"""What the players may see of a fight, chosen by each event's audience and by whom it involves."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain, count
from typing import Any

from msgspec import Struct

from rolecall.dice.rolling import Result, Roll
from rolecall.fight.actions import PlayTurns
from rolecall.fight.events import SHARED, Joined, LogLine, RoundBegan, TurnBegan, TurnEnded, Words
from rolecall.fight.record import FightRecord, Played
from rolecall.fight.short_log import is_deciding
from rolecall.fight.state import AnyCombatant, AnyState, numbered, without_number
from rolecall.fight.steps import Step
from rolecall.model import Chip, Health, Introduction
from rolecall.structs import replace
from rolecall.text import listed, natural_sort_key

Names = Mapping[int, str]  # by combatant
_NONE: Names = {}
_AGAINST = "Against "
_RESULT_TONES = ("plain", "harm", "good", "down")
_WORDS = ((1, "Unhurt"), (0.75, "Scratched"), (0.5, "Hurt"), (0.25, "Badly hurt"), (0, "Barely standing"))


class VisibleCombatant(Struct, frozen=True):
    """A combatant as the players see them. `health` has figures for their own characters, and else words."""

    name: str
    side: str
    portrait_id: str | None
    health: Health | str
    chips: tuple[Chip, ...]
    is_active: bool
    acting: bool
    spot: int | None = None  # on the lane, where distances are tracked
    stem: str = ""  # what every copy of them is called, or "" for someone on the roster
    is_friend: bool = False  # on the players' side
    beside_health: str = ""  # of the players' own, such as a ship's shield

    @property
    def number(self) -> str:
        """The number that ends their name, or ""."""
        return self.name.removeprefix(self.stem).strip(" #") if self.stem else ""

    @property
    def share(self) -> float:
        """The share of their health that is left, no more exactly than the players are told it."""
        if isinstance(self.health, Health):
            return self.health.share
        return next((max(0.1, share) for share, words in _WORDS if words == self.health), 0.0)


class PlayerView(Struct, frozen=True):
    round: int
    over: bool
    order: tuple[VisibleCombatant, ...]
    last_roll: Result | None
    results: tuple[str, ...] = ()  # a line for each, where the latest step had several

    def groups(self, active: bool) -> list[list[VisibleCombatant]]:
        """Returns those still fighting, or else the fallen, with the copies of each foe put together."""
        found: dict[object, list[VisibleCombatant]] = defaultdict(list)
        for place, each in enumerate(self.order):
            if each.is_active == active:
                found[(each.stem, each.side) if each.stem else place].append(each)
        return [sorted(group, key=lambda each: natural_sort_key(each.name)) for group in found.values()]


def player_view(
    record: FightRecord,
    health: Callable[[Any], Health],
    players: Collection[str],
    known: Names = _NONE,
    spot_of: Callable[[AnyState, AnyCombatant], int | None] | None = None,
    met: Mapping[str, Introduction] | None = None,
) -> PlayerView:
    """Returns the fight as the players may see it.

    `players` are the ids of their own characters, and `known` is as for `public_names`. `spot_of` is the
    game's function for where someone is. `met` has what the players know of NPCs, by character id.
    """
    combat, names = record.combat, public_names(record, known)
    state = with_public_names(record.state, names)
    shown = [each for each in state.lineup() if not (each.hidden or each.left)]
    acting, order = _visible_actor(record, shown), []
    friends = {each.side for each in shown if each.character_id in players} or {
        each.side for each in shown[:1]
    }
    for each in shown:
        active, figures = combat.is_active(each), health(each.sheet)
        chips = combat.wording.chips(state, each)
        if any(chip.other and chip.other not in names for chip in chips):
            chips = []  # the rest may follow from that one, as being immobilized does from being held
        order.append(
            VisibleCombatant(
                each.name,
                each.side,
                shown_as.portrait_id
                if (shown_as := (met or {}).get(each.character_id or ""))
                else each.portrait_id,
                figures if each.character_id in players else _in_words(figures, active),
                tuple(Chip(chip.public or chip.text, bad=chip.bad) for chip in chips),
                active,
                each is acting,
                spot_of(state, each) if spot_of else None,
                "" if each.character_id else each.stem,
                each.side in friends,
                combat.wording.beside_health(each) if each.character_id in players else "",
            )
        )
    return PlayerView(state.round, combat.is_over(state), tuple(order), *_latest(record, names))


def with_public_names(state: AnyState, names: Names) -> AnyState:
    """Returns the state with everyone under the name that the players know, and the hidden under none."""
    renamed = {who: replace(each, name=names.get(who, "")) for who, each in state.combatants.items()}
    return replace(state, combatants=renamed)


def public_text(line: LogLine, names: Names) -> str | None:
    """Returns a line as the players may read it, or None if they may not. `names` holds those in sight."""
    if line.audience != "everyone" or (line.tone == "narration" and line.result != SHARED):
        return None
    line = line.without(line.involves - names.keys())
    if not line.involves <= names.keys():
        return None
    return _with_names(line.public, names)


def _with_names(words: Words, names: Names) -> str:
    return "".join(part if isinstance(part, str) else names[part] for part in words)


def public_names(record: FightRecord, known: Names = _NONE) -> dict[int, str]:
    """Returns the name by which the players know each visible combatant.

    Copies of which any has been hidden are numbered afresh, in the order in which they came into sight.
    Anyone in `known` keeps the name that the players have already been shown.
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
        kinds[each.stem].append(each)
    names = {}
    for stem, kind in kinds.items():
        afresh = any(each.id in concealed for each in kind) and not all(each.character_id for each in kind)
        seen = [each for each in kind if not each.hidden]
        taken = {known[each.id] for each in kind if each.id in known}
        in_turn = (numbered(stem, number) for number in count(2 if stem in taken else 1))
        unused = (name for name in in_turn if name not in taken)
        for each in seen:
            if each.id in known:
                names[each.id] = known[each.id]
            elif (afresh and len(kind) > 1) or each.name in taken:
                names[each.id] = next(unused) if len(seen) > 1 or taken else stem
            else:
                names[each.id] = each.name
    return names


def introduced(state: AnyState, met: Mapping[str, Introduction]) -> dict[int, str]:
    """Returns the names under which the players have met some combatants, for `known`."""
    return {
        who: found.name
        for who, each in state.combatants.items()
        if (found := met.get(each.character_id or ""))
    }


def title_after_foes(names: Iterable[str]) -> str:
    """Returns the name of a fight that nobody has named."""
    return f"{_AGAINST}{listed(list(dict.fromkeys(names))[:3])}"


def public_title(title: str, record: FightRecord, players: Collection[int], known: Names = _NONE) -> str:
    """Returns a fight's name for the players. One that was named after its foes names those whom they see."""
    everyone = [each.name for each in record.everyone()]
    everyone += [each.name for wave in record.setup.script.waves for each in wave.entrants]
    if not (title.startswith(_AGAINST) and any(without_number(name) in title for name in everyone)):
        return title
    combatants, names = record.state.combatants, public_names(record, known)
    friends = {combatants[who].side for who in players}
    foes = [
        name if combatants[who].character_id else combatants[who].stem
        for who, name in names.items()
        if combatants[who].side not in friends
    ]
    return title_after_foes(foes) if foes else "A fight"


def public_verdict(record: FightRecord) -> str:
    """Returns how a fight ended, unless that would name a side of which the players have seen nobody."""
    state, combat = record.state, record.combat
    seen = {each.side for each in state.combatants.values() if not each.hidden}
    is_unseen = combat.is_over(state) and not set(combat.sides_left(state)) <= seen
    return "Defeat" if is_unseen else combat.verdict(state)


def _in_words(health: Health, active: bool) -> str:
    return next(words for share, words in _WORDS if max(0, health.share) >= share) if active else "Down"


def _visible_actor(record: FightRecord, shown: list[AnyCombatant]) -> AnyCombatant | None:
    """Returns whom to show as acting.

    For someone hidden that is whoever is next, or else whoever was last.
    """
    if record.combat.current(record.state) is None:
        return None
    active = [each for each in shown if record.combat.is_active(each)]
    waiting = [each for each in active if each.id not in record.state.acted]
    return next(iter(waiting or active[-1:]), None)


def _latest(record: FightRecord, names: Names) -> tuple[Result | None, tuple[str, ...]]:
    """Returns the last roll that the players saw, and every result of its step if there were several."""
    played: Played | None = record.latest
    while played:
        steps = (*(() if played.step.corrects else played.step.earlier), played.step)  # a round of posts
        if seen := [turn for step in steps for turn in _seen_in_step(step, names)]:
            last, told = seen[-1]
            lines = (told or (f"{result.title}: {result.verdict}",) for result, told in seen)
            return last, tuple(chain(*lines)) if told or len(seen) > 1 else ()
        played = played.previous
    return None, ()


def _seen_in_step(step: Step, names: Names) -> list[tuple[Result, tuple[str, ...]]]:
    """Returns each turn that a step played, without the dice that began the next turn or round."""
    turns: list[list[LogLine]] = [[]]
    for event in step.events:
        if isinstance(event, TurnEnded | TurnBegan | RoundBegan):
            turns.append([])
        elif isinstance(event, LogLine):
            turns[-1].append(event)
    played = step.action["who"] if step.action and step.action["type"] == PlayTurns.__name__ else ()
    own = [
        turns[0],
        *(turn for turn in turns[1:] if any(line.title and line.actor in played for line in turn)),
    ]
    return list(filter(None, (_seen_in_turn(turn, names) for turn in own)))


def _seen_in_turn(lines: list[LogLine], names: Names) -> tuple[Result, tuple[str, ...]] | None:
    """Returns a turn's roll, and its results one by one if it had several targets."""
    titled = [line for line in lines if line.title]
    opening = next((line for line in titled if line.kind != "move"), None)
    if opening is None or not public_text(opening, names):
        return None
    title = opening.without(opening.involves - names.keys()).title
    if any(isinstance(part, int) and part not in names for part in title):
        return None
    rolls = tuple(
        Roll(roll.label if line.text else words, roll.dice, roll.total)
        for line in lines
        if (words := public_text(line, names))
        for roll in line.rolls
    )
    told = [public_text(line, names) for line in lines if line.text and line.tone in _RESULT_TONES]
    if not (rolls or (any(told) and any(map(is_deciding, lines)))):
        return None
    results = tuple(filter(None, told))
    heading = _with_names(title, names)
    is_wide = len(names.keys() & opening.targets) > 1
    return Result(heading, rolls, " ".join(results)), (f"{heading}.", *results) if is_wide else ()
