"""Reads a pasted thread into posts for a fight's inbox."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.posts.layout import quoted_in, without_quotations
from rolecall.exchange.posts.mentions import has, plain
from rolecall.exchange.posts.pasted import pasted_lines
from rolecall.exchange.posts.plans import PlanReader, with_purposes
from rolecall.exchange.posts.rolls import ReadLine, read_lines
from rolecall.exchange.posts.thread import Cast, RawPost, split_thread
from rolecall.exchange.posts.writing import ALSO, AT
from rolecall.fight.posts import Plan, Post, PostedRoll
from rolecall.fight.state import AnyCombatant
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.gamekit.posts.rules import ATTACK_WORDS, DAMAGE_WORDS, INITIATIVE_WORDS
from rolecall.structs import replace
from rolecall.text import counted, fold, listed, one_line

_EDIT = re.compile(r"(?i)\W{0,3}(?:edit(?:ed)?|eta|correction)\W{0,3}[:-]")
_ROUND = re.compile(r"(?i)\W{0,3}round ([0-9]{1,4})\b")
MAX_ROLLS = 100  # in one post
MAX_LINES = 5_000  # in one paste


class Thread(Struct, frozen=True):
    """The posts of a paste, one to a character. `left_out` says what else it held, if anything."""

    posts: tuple[Post, ...]
    left_out: str = ""


def read_thread(text: str, fight: PostedFight, players: Mapping[int, str]) -> Thread:
    """Reads every post in a paste. `players` has the name of each character's player."""
    lines, cast = _lines(text, fight), _cast(fight, players)
    pasted, played = split_thread(lines, cast), fight.played_texts()
    old = [each for each in pasted if (each.has_rolls or each.from_forum) and _is_among(each.text, played)]
    raw = [each for each in pasted if not any(each is other for other in old)]
    idle = [
        each for each in raw if not (each.who or each.has_rolls) and any(line.prose for line in each.lines)
    ]
    merged: dict[int, RawPost] = {}
    for place, each in enumerate(raw):
        if each.has_rolls or (each.who and any(line.prose for line in each.lines)):
            key = each.who or -1 - place
            merged[key] = _merged(merged[key], each) if key in merged else each
    if not merged and len(idle) == 1:
        merged, idle = {0: idle[0]}, []
    posts = tuple(_post(each, fight) for each in merged.values())
    authors = listed(dict.fromkeys(each.author for each in idle if each.author))
    # What looks like a quotation may be someone's whole post, so it is named while they have no other.
    quoted = dict.fromkeys(filter(None, (quoted_in(each.line.raw) for each in lines if not each.line.text)))
    awaited = {each.id for each in fight.waiting_on} - merged.keys()
    left_out = [
        *(f"a quotation of {name}" for name in quoted if cast.poster(name) in awaited),
        *([f"{counted(len(old), 'post')} from an earlier round"] if old else []),
        *(
            [f"{counted(len(idle), 'passage')} with no rolls and no character{authors and f' ({authors})'}"]
            if idle
            else []
        ),
    ]
    return Thread(posts, f"Left out: {listed(left_out)}." if left_out else "")


def _is_among(text: str, others: Collection[str]) -> bool:
    return bool(text) and any(f"\n{text}\n" in f"\n{other}\n" for other in others)


def read_as(post: Post, who: int, fight: PostedFight) -> Post:
    """Reads a post's text again, as this character's."""
    parts = split_thread(_lines(post.text, fight), _cast(fight, {}))
    return _post(RawPost(who, post.author, [line for part in parts for line in part.lines]), fight)


def with_plan(post: Post, plan: Plan, fight: PostedFight) -> Post:
    """Returns a post with the plan that the GM has given it, and its rolls matched to that plan."""
    post = replace(post, plan=plan, doubts=())
    return replace(post, rolls=with_purposes(post.rolls, fight.slots(post)))


def _cast(fight: PostedFight, players: Mapping[int, str]) -> Cast:
    names = {each.id: fight.names.get(each.id, each.name) for each in fight.posters}
    return Cast(names, players, fight.inbox.authors)


def _lines(text: str, fight: PostedFight) -> list[ReadLine]:
    if len(lines := pasted_lines(text)) > MAX_LINES:
        raise RolecallError(f"A paste can hold {MAX_LINES:,} lines, and this has more. Copy just this round.")
    words = {name for each in fight.posters for name in fight.combat.tests_for(each) if len(name) > 3}
    # Guard is a skill, but beside a foe of that name "Guard 2" is no roll.
    numbered = [f" {fold(name).rstrip('0123456789')}" for name in fight.names.values()]
    words = {word for word in words if not any(name.endswith(f" {fold(word)} ") for name in numbered)}
    return read_lines(without_quotations(lines), tuple(sorted(words)), list(fight.names.values()))


def _merged(earlier: RawPost, later: RawPost) -> RawPost:
    """Joins two posts for one character. The later replaces the earlier if it makes the same rolls again."""
    old, new = ({fold(roll.label) for line in each.lines for roll in line.rolls} for each in (earlier, later))
    if old & new - {""} and any(line.prose for line in later.lines):
        later.doubts.append("They posted these rolls twice. This is the later post.")
        return later
    earlier.lines += later.lines
    earlier.doubts += later.doubts
    return earlier


def _as_edited(lines: Sequence[ReadLine]) -> tuple[list[PostedRoll], str]:
    """Returns a post's rolls, and the text of its edits. A roll in an edit replaces the one of its name."""
    rolls, edits = list[PostedRoll](), list[str]()
    for line in lines:
        if edits or _EDIT.match(line.line.text):
            edits.append(line.line.text)
        for roll in line.rolls:
            same = [at for at, old in enumerate(rolls) if edits and _is_named_alike(old, roll)]
            if len(same) == 1:
                rolls[same[0]] = replace(roll, label=rolls[same[0]].label)
            else:
                rolls.append(roll)
    return rolls, "\n".join(edits)


def _is_named_alike(one: PostedRoll, other: PostedRoll) -> bool:
    first, second = plain(one.label), plain(other.label)
    kinds = (ATTACK_WORDS, DAMAGE_WORDS, INITIATIVE_WORDS, ("save", "saving throw"))
    named = [[any(has(label, word) for word in kind) for kind in kinds] for label in (first, second)]
    return bool(first and first == second) or (any(named[0]) and named[0] == named[1])


def _post(raw: RawPost, fight: PostedFight) -> Post:
    rolls, edits = _as_edited(raw.lines)
    doubts = [
        *raw.doubts,
        *(doubt for line in raw.lines for doubt in line.doubts),
        *([f"Only its first {MAX_ROLLS} rolls are kept."] if len(rolls) > MAX_ROLLS else []),
    ]
    rounds = [int(found[1]) for line in raw.lines if (found := _ROUND.match(line.prose))]
    if rounds and fight.inbox.round not in rounds:
        doubts.append(f"It says round {rounds[-1]}, and this is round {fight.inbox.round}.")
    post = Post(
        raw.who, Plan(), tuple(rolls[:MAX_ROLLS]), _prose(raw.lines), raw.text, raw.author, tuple(doubts)
    )
    if not raw.who:
        return post
    who = fight.state.combatants[raw.who]
    reader = PlanReader(fight, who, "\n".join(line.line.text for line in raw.lines), post.rolls, edits)
    if written := _written_plan(raw.lines, who, fight, reader):
        post = replace(post, plan=written[0], prose=_prose(written[1]))
        if not post.may_be_private and (spoken := [e for e in written[1] if e.line.spoken is not None]):
            post = replace(post, prose=_prose(spoken), shared=True)
    else:
        post = replace(post, plan=reader.plan())
    if not fight.combat.is_active(who):
        reader.doubts.append(
            f"{who.name} is out of the fight, so this is played only if they are back in time."
        )
    kept: tuple[PostedRoll, ...] = with_purposes(post.rolls, fight.slots(post))
    return replace(post, rolls=kept, doubts=(*post.doubts, *reader.doubts))


def _prose(lines: Sequence[ReadLine]) -> str:
    return one_line(" ".join(line.prose for line in lines if not line.line.aside))


def _written_plan(
    lines: Sequence[ReadLine], who: AnyCombatant, fight: PostedFight, reader: PlanReader
) -> tuple[Plan, list[ReadLine]] | None:
    """Returns the plan of a post that Rolecall wrote, and its other lines, or None for any other post."""
    moves = {move.title: move for move in fight.rules.moves(fight.state, who)}
    extras = {f"{ALSO}: {extra.title}": extra for extra in fight.rules.extras(fight.state, who)}
    labels = {f"{each.detail}: " for each in (*moves.values(), *extras.values()) if each.detail}
    plan, others = None, []
    for line in lines:
        text = line.line.text
        title, _, target = text.partition(": ")[2].partition(AT)
        if line.line.spoken is not None:
            others.append(line)
        elif title in moves:
            plan = Plan(moves[title].key, reader.target(moves[title], target))
        elif plan and text in extras:
            plan = replace(plan, extras=(*plan.extras, extras[text].key))
        elif plan and (label := next((each for each in labels if text.startswith(each)), "")):
            plan = replace(plan, detail=text.removeprefix(label))
        else:
            others.append(line)
    return (plan, others) if plan else None
