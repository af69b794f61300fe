"""Accounts for the figures that no roll took: each is plainly harmless, or else a doubt."""

import re
from collections.abc import Iterator, Sequence

from rolecall.exchange.posts.hand_rolls import NOT_DEALT
from rolecall.exchange.posts.roller_shapes import DICE, numbers_in
from rolecall.fight.posts import PostedRoll

_FIGURE = re.compile(rf"(?i)(?<![\w.])(?:(?P<dice>{DICE})(?![a-z0-9])|[0-9]+(?:(?:, |[-–/:.,])[0-9]+)*)")
_MEASURES = (
    "ft|feet|foot|m|km|met(?:er|re)|yard|mile|square|hp|hit point|xp|gp|credit|gold|time|round|turn|second"
    "|min|minute|hour|day|week|month|year|am|pm|left|more|of|percent|dice|die|or (?:less|more|under)"
)
_STATS = (
    "hp|hit points?|hit dice|hd|health|ac|armou?r|xp|level|lvl|round|turn|page|post|rule|no\\.|number|spot|r"
    "oom|str|dex|con|int|wis|cha|ammo|pumps?|pumping|pumped|down to|up to"
)
# What makes a figure harmless, by the words before it and by those after it.
_BEFORE = re.compile(
    rf"(?i)(?:\b(?:{_STATS})\b(?: (?:is|now|at|by|of))*[:=]? ?\(?"  # "HP 12", "round 3"
    r"|\b(?:need(?:ed|s|ing)?|vs\.?|under|against|not|instead of) (?:an? )?"  # a chance, or what it was not
    r"|[#$£€]|https?://\S*"
    r"|(?<!result )(?<!total )(?<![0-9])[-+]"  # a modifier
    r")$"
)
_AFTER = re.compile(
    rf"(?i)(?:%|st\b|nd\b|rd\b|th\b|x\b| ?(?:{_MEASURES})s?\b"  # "75%", "2nd", "40 minutes"
    r"| (?!(?:this|was|his|misses|hits|fails|passes|succeeds|saves|makes|does|as|is|plus)\b)"
    r"[a-z]+s\b)"  # "3 apes"
)
_JOINED = re.compile(r"[0-9]+(?:[-–/:.][0-9]+)+|(?:19|20)[0-9]{2}|[0-9,]{5,}")  # a date, a range, "12/14"
_NAMED = re.compile(r"[\w,] [A-Z][\w'’-]+ $")  # "attacks Gob 2", where no names are known


def unread_figures(text: str, rolls: Sequence[PostedRoll], names: Sequence[str]) -> Iterator[str]:
    """Yields the words around each figure in `text` that could be a roll.

    `text` is what was left of a line once its rolls were taken out. `rolls` are those of the whole paste
    nearby, and `names` are the last words of the names that have numbers.
    """
    for found in _FIGURE.finditer(text):
        before, after = text[max(0, found.start() - 60) : found.start()], text[found.end() : found.end() + 30]
        if not _is_harmless(found, before, after, rolls, names):
            lead = re.search(r"(?:[\w'’]+[ :+]{1,3})?$", before)
            yield f"{lead[0] if lead else ''}{found[0]}"


def _is_harmless(
    found: re.Match[str], before: str, after: str, rolls: Sequence[PostedRoll], names: Sequence[str]
) -> bool:
    if _BEFORE.search(before):
        return True
    if found["dice"]:  # dice that a roll then uses, or that stand in brackets beside a weapon or a figure
        dice = re.sub("^d", "1d", found[0].lower().replace(" ", ""))
        return any(dice == each.dice for each in rolls) or bool(re.search(r"\w \($", before))
    if _AFTER.match(after) or _JOINED.fullmatch(found[0]) or NOT_DEALT.search(before):
        return True
    numbers = numbers_in(found[0])
    if after.startswith("]") and re.search(r"\[[A-Za-z ]+ $", before):  # a rating, as in "[Spy 4]"
        return True
    if before.endswith("(") and after.startswith(")"):  # a rating, or the working of a roll
        is_rating = len(numbers) == 1 and numbers[0] < 10 and before[-3:-1].rstrip().isalpha()
        return is_rating or any(sum(numbers) == each.total for each in rolls)
    last_word = re.search(r"([\w'’-]+) $", before)
    return bool(last_word and last_word[1].lower() in names) or (not names and bool(_NAMED.search(before)))
