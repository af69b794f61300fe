"""Reads rolls that were typed by hand, such as "Melee 31 vs 74%, hit! Damage 9"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rolecall.exchange.posts.roller_shapes import DICE, UNIT, Match, checked, numbers_in
from rolecall.fight.posts import PostedRoll
from rolecall.structs import replace

# What people call a roll, in any game.
ROLL_WORDS = (
    r"attacks?|atk|att|to[- ]hit|melee|missile|ranged|shot|damage|dmg|dam|saving throw|save[sd]?|st"
    r"|sv|hit(?= with)"
    r"|initiative|init|defen[cs]e|defend|def|dodge|(?:lesser |great )?feat|grapple|ammo|ammunition|usage"
    r"|[a-z]{3,12} (?:test|check)"
)
_NUMBER = r"[0-9]{1,3}(?![0-9])"
_VERDICT = r"hits?|miss(?:e[sd])?|fail(?:s|ed|ure)?|pass(?:e[sd])?|succe(?:ss|eds)|made|saved|crit\w*|fumble"
_CHANCE = (
    rf" ?\(?(?:vs\.?|v\.?|versus|against|under|out of|needed|need|needing|/|<=?) ?"
    rf"(?:[a-z]{{2,9}} ){{0,2}}{_NUMBER} ?%?\)?"
)
_RESULT = (
    rf"(?:(?P<faces>{_NUMBER}(?:(?: ?[-+,] ?| ){_NUMBER}){{1,40}}) ?(?:="
    rf"|,? total:?) ?)?(?P<total>{_NUMBER})(?:%(?= ?vs)|{UNIT})"
    rf"(?P<more>(?: ?[+,] ?[0-9](?![0-9])(?! ?[a-z]{{2}})){{1,20}})?"
    rf"(?: ?(?:\(|on an? |on )(?P<dice>{DICE})\)?)?(?P<chance>{_CHANCE})?"
    rf"(?P<verdict>[ ,–-]*\(?(?:an? )?(?:{_VERDICT})\b[!)]*)?"
)
_LINK = (
    r"(?: roll(?: is)?)?(?: ?\([^()]{1,30}\))?(?: ?[:=→–—] ?| - | )"
    r"(?:(?:i )?(?:rolled|roll|got|was|is(?= [0-9]+ ?\()|of|(?:though |too |again )?with) "
    r"(?:an? )?)?"
)
_ROLLED = re.compile(
    rf"(?i)\b(?:roll(?:ed|s)|nat(?:ural)?|got(?= an? ))(?: an?)? (?:nat(?:ural)? )?{_RESULT}"
    r"(?:,? (?:for|on|to) (?:my |the |his |her |their )?(?P<label>[a-z]+(?: (?!and\b)[a-z]+)?))?"
)
_NUMBER_FIRST = re.compile(
    rf"(?i)(?<![\w+/-])(?P<total>{_NUMBER}) (?:points? (?:of )?)?"
    rf"(?:(?:for|on) (?:my |the )?|(?=to[- ]hit|damage|dmg))(?P<label>{ROLL_WORDS})\b(?!:? ?[0-9])"
)
_FACES_ALONE = re.compile(
    r"(?i)\b(?:gets?|got|roll(?:ed|s)?):? (?P<faces>[1-6](?:, [1-6]){1,19})(?![0-9]| ?[a-z=]|, [0-9])"
)
_ANY_LABEL = re.compile(rf"(?i)\b(?P<label>[a-z]{{3,20}}(?: (?-i:[A-Z])[a-z]{{1,20}})?){_LINK}{_RESULT}")
NOT_DEALT = re.compile(
    r"(?i)\b(?:took|takes?|taken|taking|suffer\w*|lost|heal\w*|absorb\w*|me for|hit me|costs?"
    r"|would(?: have|'ve))\b[^.,;]*$"
)
_NOT_A_ROLL = re.compile(
    r"(?i)(?:hp|hd|hit|points|health|wounds?|xp|ac|armou?r|round|turn|level|page|post|dice|and|the|have)\b"
)
_RUNS_ON = re.compile(
    r"(?i) (?!(?:and|but|so|then|for|to|on|with|which|if|again|at|against|vs|not)\b)[a-z]{2}"
)


def typed_rolls(line: str, words: tuple[str, ...] = ()) -> list[Match]:
    """Returns the rolls in a line, in order. `words` are further names of rolls, such as a sheet's skills."""
    found: list[Match] = []
    for each in _candidates(line, words):
        if all(each.end <= other.start or each.start >= other.end for other in found):
            found.append(each)
    return sorted(found, key=lambda each: each.start)


@lru_cache(maxsize=32)
def _patterns(words: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Returns the patterns of a roll's name, and of a name followed by its result."""
    names = "|".join([*map(re.escape, sorted(words, key=len, reverse=True)), ROLL_WORDS])
    name = rf"\b(?:{names})(?: (?:{names})){{0,2}}\b"
    aimed = rf"(?: (?!(?:{names})\b)[\w'’#-]{{1,20}}){{0,5}}?(?= ?:)"
    return re.compile(f"(?i) ?{name}"), re.compile(rf"(?i)(?P<label>{name}(?:{aimed})?){_LINK}{_RESULT}")


def _candidates(line: str, words: tuple[str, ...]) -> Iterator[Match]:
    """Yields what could be rolls, surest first."""
    name, named = _patterns(words)
    for found in named.finditer(line):
        marked = found["chance"] or found["verdict"] or found["dice"] or found["faces"] or ":" in found[0]
        if marked or not _RUNS_ON.match(line, found.end()) or name.match(line, found.end()):
            yield _match(found)
    for found in _ROLLED.finditer(line):
        if found["label"] or found["chance"] or not _RUNS_ON.match(line, found.end()):
            before = re.search(r"[^.!?;,]{0,80}$", line[max(0, found.start() - 80) : found.start()])
            earlier = (before and name.search(before[0])) or name.match(line, found.end())
            yield _match(found, earlier[0].strip() if earlier else "")
    for found in _FACES_ALONE.finditer(line):
        faces = numbers_in(found["faces"])
        yield Match(PostedRoll(sum(faces), faces=faces), *found.span())
    for found in _NUMBER_FIRST.finditer(line):
        if not NOT_DEALT.search(line[max(0, found.start() - 40) : found.start()]):
            yield Match(PostedRoll(int(found["total"]), found["label"]), *found.span())
    for found in _ANY_LABEL.finditer(line):
        chance = found["chance"] or ""
        compared = "%" in chance or (chance and (found["verdict"] or "v" in chance.lower()))
        sure = compared or found["dice"] or found["faces"] or "(" in (found["verdict"] or "")
        if sure and not _NOT_A_ROLL.match(found["label"]):
            yield _match(found)


def _match(found: re.Match[str], label: str = "") -> Match:
    total = 100 if found["total"] == "00" else int(found["total"])
    faces, doubt = numbers_in(found["faces"] or ""), ""
    if found["more"]:
        faces = (total, *numbers_in(found["more"]))
        total = sum(faces)
    elif faces and sum(map(int, re.findall(r"-?[0-9]+", found["faces"].replace("- ", "-")))) != total:
        doubt = f"{found['faces']} does not come to {total}."
    if "-" in (found["faces"] or ""):
        faces = faces[:-1]
    rolled = (
        checked(found["dice"], faces, total) if found["dice"] else PostedRoll(total, faces=faces, doubt=doubt)
    )
    return Match(replace(rolled, label=(found["label"] or label).strip()), *found.span())
