"""Reads what a post does: its move, its extras, its target, and what each of its rolls is for."""

import re
from collections import Counter
from collections.abc import Sequence

from rolecall.dice.totals import sizes_of
from rolecall.exchange.posts.mentions import has, mentions, parts_of, plain
from rolecall.fight.posts import Plan, PostedRoll
from rolecall.fight.state import AnyCombatant
from rolecall.gamekit.posts.fitting import fit
from rolecall.gamekit.posts.inbox import UNUSED, PostedFight
from rolecall.gamekit.posts.rules import ATTACK_WORDS, DEFENCE_WORDS, PostMove, Slot
from rolecall.structs import replace
from rolecall.text import listed

_AIMING = re.compile(
    rf"\b(?:at|on|vs|against|target(?:s|ing)?|into|towards?|(?:{'|'.join(ATTACK_WORDS)}|grappl|grab)[a-z]*)"
    r"(?: \.)?(?: the| that)? $"
)
_NEGATED = re.compile(
    r"\b(?:(?:don|doesn|won|can|didn) t|instead of|rather than|no longer|drops?|holsters?|sheathes?"
    r"|stows?|(?<!if )not|never mind|puts? away|had it with|gives? up on|done with)(?: \w+){1,3}"
)


class PlanReader:
    """Reads one character's post. Whatever it is unsure of, it leaves empty and adds to `doubts`."""

    def __init__(
        self, fight: PostedFight, who: AnyCombatant, text: str, rolls: Sequence[PostedRoll], edits: str = ""
    ) -> None:
        """`edits` is the end of the text, where its writer has corrected it."""
        self._edits = _NEGATED.sub(".", plain(edits))
        self._fight, self._who, self._rolls = fight, who, rolls
        self._text = plain(text)
        self._labels = plain("\n".join(roll.label for roll in rolls))
        self.doubts: list[str] = []

    def plan(self) -> Plan:
        move = self._move()
        if move is None:
            return Plan()
        return Plan(move.key, self.target(move), self._extras(move))

    def target(self, move: PostMove, named: str | None = None) -> int:
        """Returns whom the post aims a move at. `named` is the name of its target, where it gives one."""
        if not move.aims:
            return 0
        fight = self._fight
        possible = {each.id for each in fight.rules.targets(fight.state, self._who, move)}
        is_friend = move.aims == "friend"
        names = {
            who: name
            for who, name in fight.names.items()
            if (fight.state.combatants[who].side == self._who.side) == is_friend
        }
        if exact := [who for who, name in names.items() if named and plain(name) == plain(named)]:
            return exact[0]
        for text in (self._edits, self._labels, self._text) if named is None else (plain(named),):
            found = [each for each in mentions(text, names) if each.candidates != {self._who.id}]
            aimed = [each for each in found if _AIMING.search(text[max(0, each.start - 30) : each.start])]
            groups = [each.candidates & possible or each.candidates for each in aimed or found]
            groups = [group for group in groups if len(group) == 1] or groups
            if len(candidates := frozenset[int]().union(*groups)) == 1:
                return min(candidates)
            if candidates:
                options = listed((names[who] for who in sorted(candidates)), "or")
                self.doubts.append(f"The target could be {options}.")
            if found:
                return 0
        return min(possible) if len(possible) == 1 and not named else 0

    def _move(self) -> PostMove | None:
        fight = self._fight
        moves = fight.rules.moves(fight.state, self._who)
        own = plain("\n".join(roll.label for roll in self._rolls if not _defends(roll)))
        prose = self._prose()
        scores = {move: 2 * _score(move, own) + _score(move, prose) for move in moves}
        fitting = [move for move in moves if scores[move] and move.rank] or [
            move for move in moves if scores[move]
        ]
        best = [move for move in fitting if scores[move] == max(map(scores.__getitem__, fitting))]
        if len(best) > 1:
            fits = {move: (-self._misfits(move), move.rank) for move in best}
            best = [move for move in best if fits[move] == max(fits.values())]
        if len(best) > 1:
            options = listed((f"“{move.title}”" for move in best[:4]), "or")
            self.doubts.append(f"The action could be {options}.")
        return best[0] if len(best) == 1 else None

    def _prose(self) -> str:
        """Returns the post's words, without anyone's name, what it says it won't do, or how it defends."""
        text = self._text
        for each in reversed(mentions(text, self._fight.names)):
            text = f"{text[: each.start]}_{text[each.end :]}"
        return re.sub(r"\bdefen[cds]\w*(?: \w+){0,5}", ".", _NEGATED.sub(".", text))

    def _misfits(self, move: PostMove) -> int:
        slots = self._fight.rules.slots(self._fight.state, self._who, Plan(move.key))
        dice = {slot.purpose: slot for slot in slots}
        return sum(
            roll.purpose not in dice
            or bool(fit(roll, dice[roll.purpose].dice, dice[roll.purpose].modifiers).problem)
            for roll in with_purposes(self._rolls, slots)
        )

    def _extras(self, move: PostMove) -> tuple[str, ...]:
        """An extra is read from the words that it needs, or from a roll that is labelled with its name."""
        fight, text, found = self._fight, f"{_NEGATED.sub('.', self._text)} . {self._labels}", list[str]()

        def purposes(*extras: str) -> set[str]:
            return {
                slot.purpose for slot in fight.rules.slots(fight.state, self._who, Plan(move.key, 0, extras))
            }

        for extra in fight.rules.extras(fight.state, self._who):
            if extra.rank == 0 and not move.detail:
                continue
            labelled = any(has(self._labels, name) for name in extra.names)
            if any(has(text, word) for word in extra.needs) or (
                labelled and not extra.needs and purposes(*found, extra.key) != purposes(*found)
            ):
                found.append(extra.key)
        return tuple(found)


def with_purposes(rolls: Sequence[PostedRoll], slots: Sequence[Slot]) -> tuple[PostedRoll, ...]:
    """Returns the rolls, each with the purpose that its label or its dice make plain, and else with none.

    A roll that already has one of the slots' purposes keeps it.
    """
    known = {UNUSED, *(slot.purpose for slot in slots)}
    found = [roll if roll.purpose in known else replace(roll, purpose="") for roll in rolls]
    used = Counter(roll.purpose for roll in found)

    def has_room(slot: Slot) -> bool:
        return slot.repeats or used[slot.purpose] < slot.times

    for by_dice in (False, True):
        for place, roll in enumerate(found):
            named = [] if roll.purpose else _named_slots(roll, slots)
            if not named and any(has(plain(roll.label), word) for word in ("attack", "damage")):
                continue  # it is for a move that is yet to be picked
            if by_dice and not (roll.purpose or named) and roll.dice:
                named = _slots_by_dice(found, place, [slot for slot in slots if slot.usual])
            elif by_dice and not (roll.purpose or roll.label) and all(each.purpose for each in found[1:]):
                # The first roll of a post, beside others that are all named, is its attack.
                is_first = place == 0 and len(found) > 1
                named = [s for s in slots if is_first and s.purpose == "attack" and _same_dice(roll, s)]
            if len(named) == 1 and has_room(named[0]):
                found[place] = replace(roll, purpose=named[0].purpose)
                used[named[0].purpose] += 1
    # A roll notes the dice that it was meant for, since the sheet may change before it is used.
    dice = {slot.purpose: slot.dice for slot in slots}
    return tuple(
        replace(
            roll,
            meant_for=(roll.purpose, dice[roll.purpose]) if roll.purpose in dice and not roll.dice else (),
        )
        for roll in found
    )


def _slots_by_dice(rolls: Sequence[PostedRoll], place: int, slots: Sequence[Slot]) -> list[Slot]:
    """Returns the slots that take a roll's dice. Where labels are lacking, damage follows its attack."""
    roll, fitting = rolls[place], [slot for slot in slots if _same_dice(rolls[place], slot)]
    damage = next((slot for slot in slots if slot.purpose == "damage"), None)
    hits = len(rolls) == 1 or any(
        damage and _same_dice(each, damage) for each in rolls[place + 1 : place + 2]
    )
    likely = "damage" if place and rolls[place - 1].purpose == "attack" else "attack" if hits else ""
    return [slot for slot in fitting if slot.purpose == likely and not roll.label] or fitting


def _named_slots(roll: PostedRoll, slots: Sequence[Slot]) -> list[Slot]:
    """Returns the slots that a roll's label fits best."""
    label = plain(roll.label)
    if exact := [slot for slot in slots if plain(slot.label) == label]:
        return exact
    named = [slot for slot in slots if any(has(label, word) for word in slot.words)]
    if not named:
        named = [
            slot for slot in slots if any(has(label, part) for hint in slot.hints for part in parts_of(hint))
        ]
    if len(named) > 1:
        named = [slot for slot in named if _same_dice(roll, slot)] or named
    if len(named) > 1:  # "attack damage" is damage, and "dodge the attack" a defence
        named = [slot for slot in named if slot.purpose != "attack"] or named
    return named


def _same_dice(roll: PostedRoll, slot: Slot) -> bool:
    if not roll.dice or roll.doubt:
        return fit(roll, slot.dice).is_usable
    return set(sizes_of(roll.dice)) == set(sizes_of(slot.dice))


def _defends(roll: PostedRoll) -> bool:
    return any(has(plain(roll.label), word) for word in DEFENCE_WORDS)


def _score(move: PostMove, text: str) -> int:
    if move.needs and not any(has(text, word) for word in move.needs):
        return 0
    named = max((sum(has(text, part) for part in parts_of(name) or [name]) for name in move.names), default=0)
    return (
        4 * bool(move.needs) + (2 + named) * bool(named) + min(3, sum(has(text, verb) for verb in move.verbs))
    )
