"""The players' report of a round, which shows only what the player view would."""

import re
from collections import Counter
from collections.abc import Iterator

from rolecall.exchange.forum_text import markup_for
from rolecall.exchange.markup_writer import Markup
from rolecall.exchange.posts.layout import STATUS_HEADING
from rolecall.exchange.posts.status import with_chips
from rolecall.fight.events import LogLine, RoundBegan, TurnBegan
from rolecall.fight.player_view import (
    PlayerView,
    VisibleCombatant,
    player_view,
    public_text,
    public_title,
    with_public_names,
)
from rolecall.fight.posts import NO_POST, ROLLED_FOR
from rolecall.fight.wording import FREE_ROLL
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.posts.inbox import PostedFight, inbox_action
from rolecall.text import listed, natural_sort_key

_LEFT_OUT = ("order", "verdict", ROLLED_FOR, NO_POST)  # the report has lines of its own for these
_HARM = ("harm", "down")
_AMOUNTS = ("damage", "healing", "usage", "save")  # rolls whose results the sentences give


def reported_round(fight: PostedFight) -> int:
    """Returns the latest round in which anyone has had a turn."""
    return max(1, fight.state.round - (not fight.state.acted and not fight.combat.is_over(fight.state)))


def round_report(title: str, fight: PostedFight, game: AnyGame, format: str) -> str:
    """Returns the report of the latest round: a line for each turn, and then how things stand."""
    markup, number = markup_for(format), reported_round(fight)
    title = public_title(title, fight.record, fight.players, fight.names)
    accounts = list(_accounts(fight, number))
    own = {fight.state.combatants[who].character_id or "" for who in fight.players}
    view = player_view(fight.record, game.health, own, fight.names)
    story = [markup.strong(f"{title}: round {number}"), *_story(accounts, fight, markup)]
    idle = (line for lines in accounts for line in lines if line.kind == NO_POST)
    if names := listed(dict.fromkeys(fight.names[line.actor] for line in idle)):
        story.append(markup.line("On standing orders", names))
    if rolled := _rolled_for(accounts, fight):
        story.append(markup.line("Rolled by the GM", rolled))
    return markup.document(title, [story, [markup.strong(STATUS_HEADING), *_status(view, fight, markup)]])


def _accounts(fight: PostedFight, number: int) -> Iterator[list[LogLine]]:
    """Yields the lines of each action since the last report.

    Of an action that the players did not see, only the harm that it did to those in sight is left.
    """
    history = fight.record.history
    ends = (
        n
        for n, each in enumerate(history)
        if (done := inbox_action(fight.record, each)) and done.resolved == number - 1 > 0
    )
    start = next(ends, None)
    is_due = start is not None or number == 1
    for played in history[start or 1 :]:
        accounts: list[list[LogLine]] = [[]]
        for event in played.step.events:
            is_due = is_due or (isinstance(event, RoundBegan) and event.number >= number)
            if isinstance(event, TurnBegan | RoundBegan) or (
                isinstance(event, LogLine) and event.tone == "action"
            ):
                accounts.append([])
            if isinstance(event, LogLine) and is_due:
                accounts[-1].append(event)
        for lines in accounts:
            seen = [line for line in lines if public_text(line, fight.names)]
            if lines and lines[0].tone == "action" and lines[0] not in seen and lines[0].kind != FREE_ROLL:
                seen = [line for line in seen if line.tone in _HARM]
            if seen:
                yield seen


def _story(accounts: list[list[LogLine]], fight: PostedFight, markup: Markup) -> Iterator[str]:
    """Yields a line for each piece of prose, and one for each run of actions by the same combatant."""
    actor, sentences = 0, list[str]()
    for lines in accounts:
        for line in lines:
            words = public_text(line, fight.names)
            if not (words and line.text) or line.tone == "aside" or line.kind in _LEFT_OUT:
                continue
            if line.kind == "end turn" and sentences and actor == line.actor:
                continue
            is_unexplained = line is lines[0] and line.tone in _HARM  # whoever did it was not seen
            opens = line.tone == "action" or line.kind in ("end turn", "join") or is_unexplained
            is_new = opens and line.actor != actor and line.kind != "grapple choice"
            if sentences and (is_new or line.tone == "narration"):
                yield markup.line("", " ".join(sentences))
                sentences = []
            if line.tone == "narration":
                yield markup.italic(words) if re.search('["“]', words) else markup.spoken(words)
            else:
                sentences.append(_with_rolls(words, lines, fight) if line.tone == "action" else words)
                actor = line.actor if opens else actor
    if sentences:
        yield markup.line("", " ".join(sentences))


def _with_rolls(words: str, lines: list[LogLine], fight: PostedFight) -> str:
    """Returns the sentence that opens an action, with the totals of the rolls that decided it."""
    defenders = {line.actor for line in lines if line.kind == "defence"}
    shown = [
        f"{fight.names[line.actor]}'s defence {roll.total}"
        if line.kind == "defence" and len(defenders & fight.names.keys()) > 1
        else f"{line.kind} {roll.total}"
        for line in lines
        if not line.text
        and line.tone != "aside"
        and line.kind not in _AMOUNTS
        and public_text(line, fight.names)
        for roll in line.rolls
    ]
    if not shown:
        return words
    totals = ", ".join(shown)
    return f"{words[:-2]}; {totals})." if words.endswith(").") else f"{words.removesuffix('.')} ({totals})."


def _rolled_for(accounts: list[list[LogLine]], fight: PostedFight) -> str:
    def times(counted: tuple[str, int]) -> str:
        return f"{counted[0]} ×{counted[1]}" if counted[1] > 1 else counted[0]

    rolled: dict[str, Counter[str]] = {}
    for line in (line for lines in accounts for line in lines):
        if line.kind == ROLLED_FOR and public_text(line, fight.names):
            rolled.setdefault(fight.names[line.actor], Counter())[str(line.result)] += 1
    return "; ".join(f"{name} ({', '.join(map(times, labels.items()))})" for name, labels in rolled.items())


def _status(view: PlayerView, fight: PostedFight, markup: Markup) -> Iterator[str]:
    sides: dict[str, list[VisibleCombatant]] = {}
    for each in sorted(view.order, key=lambda each: natural_sort_key(each.name)):
        if isinstance(each.health, str):
            sides.setdefault(each.side, []).append(each)
        else:
            yield markup.line(each.name, with_chips(each.health.text, each.chips))
    for side, group in sides.items():
        described = (
            f"{each.name} {with_chips(str(each.health).lower(), each.chips if each.is_active else ())}"
            for each in group
        )
        yield markup.line(side, "; ".join(described))
    standing = [each for each in view.order if each.is_active]
    if view.over:
        yield markup.line("Result", f"victory for {standing[0].side}." if standing else "the fight is over.")
        return
    for who in fight.combat.choosers(fight.state):
        if who.id in fight.players and set(fight.rules.tied_to_choice(who)) <= fight.names.keys():
            offered = fight.rules.owed(with_public_names(fight.state, fight.names), who)
            options = "; ".join(
                title for title, action in offered.items() if getattr(action, "who", who.id) in fight.names
            )
            yield markup.line(f"{fight.names[who.id]}, choose with your next post", options)
    if (
        fight.state.round < fight.inbox.round
        and not fight.combat.choosers(fight.state)
        and not fight.combat.waiting(fight.state)
    ):
        yield markup.line("Next", f"round {fight.inbox.round}. Roll initiative with your post.")
    else:
        yield markup.line(
            "Next", f"round {fight.inbox.round}, in this order: {listed(each.name for each in standing)}."
        )
