"""Writes a player's post from their own sheet, in a form that the GM's Rolecall reads back exactly."""

from collections.abc import Collection

from rolecall.dice.rolling import Roll, roll
from rolecall.dice.sources import Dice
from rolecall.exchange.forum_text import markup_for, roll_working
from rolecall.fight.posts import Plan
from rolecall.fight.state import AnyState
from rolecall.gamekit.posts.rules import AnyPostRules, PostMove, Slot
from rolecall.text import one_line

AT, ALSO = " → ", "Also"

Rolled = list[tuple[Slot, Roll]]


def roll_slots(slots: Collection[Slot], dice: Dice) -> Rolled:
    """Rolls each slot as often as it is expected, but for any that waits on a roll which has failed."""
    rolled: Rolled = []
    for slot in slots:
        if not any(each.purpose == slot.after and _has_failed(each, made) for each, made in rolled):
            rolled += [(slot, roll(slot.dice, dice, slot.label)) for _ in range(slot.times)]
    return rolled


def detail_label(rules: AnyPostRules, state: AnyState, who: int, plan: Plan) -> str:
    """Returns the label of what a plan may add in the player's own words, or "" if there is nothing."""
    return next((each.detail for each in _parts(rules, state, who, plan) if each.detail), "")


def write_post(
    rules: AnyPostRules, state: AnyState, plan: Plan, target: str, prose: str, rolled: Rolled, format: str
) -> str:
    """Returns the post of the one combatant in `state`, who aims at whoever is called `target`."""
    markup, (who,) = markup_for(format), state.order
    move, *extras = _parts(rules, state, who, plan)
    aimed = AT + one_line(target) if move.aims and one_line(target) else ""
    lines = [markup.line(state.combatants[who].name, move.title + aimed)]
    lines += [markup.line("", f"{ALSO}: {each.title}") for each in extras]
    if plan.detail and (label := detail_label(rules, state, who, plan)):
        lines.append(markup.line("", f"{label}: {plan.detail}"))
    lines += [markup.spoken(each) for each in prose.splitlines() if one_line(each)]
    lines += [markup.line(slot.label, _result(slot, made)) for slot, made in rolled]
    return markup.document("", [lines])


def _parts(rules: AnyPostRules, state: AnyState, who: int, plan: Plan) -> list[PostMove]:
    """Returns a plan's move, and then its extras."""
    combatant = state.combatants[who]
    extras = {each.key: each for each in rules.extras(state, combatant)}
    return [*filter(None, (rules.move(state, combatant, plan), *map(extras.get, plan.extras)))]


def _has_failed(slot: Slot, made: Roll) -> bool:
    return slot.chance is not None and made.total > slot.chance


def _result(slot: Slot, made: Roll) -> str:
    is_bare = len(made.dice) == 1 and made.dice[0].face == made.total
    working = f"d{made.dice[0].sides} → {made.total}" if is_bare else roll_working(made)
    if slot.chance is not None:
        return f"{working} vs {slot.chance}%, {'failure' if _has_failed(slot, made) else 'success'}"
    return f"{working} ({slot.goal})" if slot.goal else working
