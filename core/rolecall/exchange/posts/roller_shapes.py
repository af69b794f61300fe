"""Reads the rolls that dice rollers print: dice notation, followed by the faces, the total or both."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.rolling import roll
from rolecall.dice.sources import GivenDice
from rolecall.dice.totals import sizes_of
from rolecall.dice.tree import DiceError, bounds
from rolecall.fight.posts import PostedRoll
from rolecall.structs import replace

_TERM = r"[0-9]{0,3}d(?:[0-9]{1,4}|%)(?:(?:k[hl]?|d[hl])[0-9]{0,2})?"
_NUMBER = r"[0-9]{1,6}(?![0-9])"
_MORE = rf"(?: ?[-+–] ?(?:{_TERM}|{_NUMBER}))"
DICE = rf"{_TERM}{_MORE}{{0,12}}+(?: ?[x×*] ?[0-9](?![0-9]))?"
UNIT = (
    r"(?! ?(?:%|[.,:][0-9]{2}\b(?!,)|\.[0-9]|d[0-9%]|(?:st|nd|rd|th|x|ft|feet|foot|m|meters?|metres?|yards?"
    r"|hp|xp|gp|times?|rounds?|turns?|minutes?|hours?|days?|left|more|of|percent)\b))"
)
_FACES = rf"\(?{_NUMBER}\)?(?:(?: ?[,+;] ?| )\(?{_NUMBER}\)?){{0,99}}"
_GROUP = (
    rf"(?:\[ ?(?:{_TERM} ?= ?)?{_FACES} ?\]|\({{1,2}} ?{_NUMBER}(?:(?: ?[,+;] ?"
    rf"| ){_NUMBER}){{0,99}} ?\){{1,2}})"
)
_ARROW = r"(?:⇒|→|➔|⟶|-+>|=>|=|:)"
_SAYS = rf"(?:{_TERM} results?|(?:and )?(?:i )?(?:rolls?|rolled|results?|got|gets?|gives|for)(?: of| an?)?)"
_LEAD = rf"(?:[ ,]*+(?:{_ARROW}|{_SAYS}\b)){{0,3}} ?"
_TOTAL = (
    rf"[ ,:.]*+(?:\(?(?:for a )?(?:total|result|sum)(?: of| is)? ?{_ARROW}?|⇒|→|-+>|=>|=) ?"
    rf"[(\[]? ?(?P<total>-?{_NUMBER})(?!d[0-9])(?: ?[)\]])?"
)
_WORKING = rf"(?P<working>{_GROUP}(?: ?(?:[-+] ?(?:{_TERM}|{_NUMBER})|[-+,]? ?{_GROUP})){{0,99}}+)"

_START = re.compile(rf"(?<![\w.])(?P<open>[(\[] ?)?(?P<dice>{DICE})(?![a-z0-9])(?P<close> ?[)\]])?", re.I)
_GROUPED = re.compile(rf"{_LEAD}{_WORKING}(?:{_TOTAL})?", re.I)
_LISTED = re.compile(rf"{_LEAD}(?P<faces>{_NUMBER}(?:(?: ?[-+,] ?| ){_NUMBER}){{0,99}}){_TOTAL}", re.I)
_BARE_LIST = re.compile(rf"{_LEAD}(?P<faces>{_NUMBER}(?:(?: ?[+,] ?| ){_NUMBER}){{1,99}}+){UNIT}", re.I)
_ALONE = re.compile(
    rf"(?:{_TOTAL}|{_LEAD}(?P<lone>-?{_NUMBER}){UNIT})(?: ?(?P<after>{_GROUP})"
    rf"| {_TERM}=(?P<listed>{_FACES}))?",
    re.I,
)
_NAME = r"(?P<who>[^\W\d][\w'’-]{0,30}(?: (?:the |of |van |von |de )?[A-Z0-9][\w'’-]{0,30}){0,3})"
_USING = re.compile(
    rf"(?:[0-9]{{1,2}}:[0-9]{{2}},? [\w ]{{1,20}}: )?(?:{_NAME} )?(?i:rolled (?P<total>-?{_NUMBER}) using "
    rf"(?P<dice>{DICE})(?:,? ?(?:with rolls? of )?(?P<faces>\(*{_FACES}\)*))?\.?)"
)
_REQUEST = re.compile(rf"@?{_NAME} (?i:request(?:ed)?:? ?)$")
_REASON = re.compile(r"(?i)[ ,]*reason: ?(.{1,120}?)(?= \S+ Request:|$)")
_RUN_TOGETHER = re.compile(rf"(?i)([=⇒] ?-?)([0-9]{{2,8}})(d[0-9]{{1,4}}{_MORE}{{0,12}} ?⇒ ?(\([0-9, ]+\))?)")


class Match(Struct, frozen=True):
    """A roll, and where it stands in its line."""

    roll: PostedRoll
    start: int
    end: int


def tidied(line: str) -> str:
    """Returns a line with each roll in one piece, and apart from the next where copying ran them together."""
    line = re.sub(r"(?i)(results: [0-9, ]{0,400}?[0-9]) d[0-9]+ results:", r"\1,", line)
    line = re.sub(
        rf"(?i)(request: ?\[?{DICE}) ?! ?([^\]]{{1,80}}?)(\]? roll: .{{1,400}}?result: -?[0-9]+)(?! reason)",
        r"\1\3 Reason: \2",
        line,
    )

    def split(found: re.Match[str]) -> str:
        count = str(found[4].count(",") + 1 if found[4] else 1)
        total = found[2].removesuffix(count)
        return f"{found[1]}{total} ; {count}{found[3]}" if total and total != found[2] else found[0]

    for _ in range(2):  # a match takes in the arrow that the next one may begin with
        line = _RUN_TOGETHER.sub(split, line)
    return line


def printed_rolls(line: str) -> Iterator[Match]:
    """Yields each roll in a line that gives its dice and its result. Most have no label yet."""
    position = 0
    while start := _START.search(line, position):
        using = _USING.search(line, max(position, start.start() - 160), start.end() + 400)
        if using and using.start("dice") == start.start("dice"):
            found: Match | None = _rolled_using(line, using)
        else:
            found = _after_dice(line, start)
            if found and (asked := _REQUEST.search(line, max(position, found.start - 140), found.start)):
                reason = _REASON.match(line, found.end)
                named = replace(found.roll, who=asked["who"], label=reason[1].strip() if reason else "")
                found = Match(named, asked.start(), reason.end() if reason else found.end)
        position = found.end if found else start.end()
        if found:
            yield found


def checked(dice: str, faces: tuple[int, ...], total: int | None) -> PostedRoll:
    """Returns a roll with whatever follows from what was given, and a doubt if it does not add up."""
    dice = re.sub(r"(?<![0-9a-z])d(?=[0-9])", "1d", dice.lower().replace(" ", "").replace("%", "100"))
    dice = dice.replace("–", "-").replace("x", "*").replace("×", "*")
    try:
        low, high = bounds(parse(dice).root)
    except DiceError as error:
        return PostedRoll(
            total if total is not None else sum(faces), dice=dice, faces=faces, doubt=str(error)
        )
    sizes = sizes_of(dice)
    if len(faces) == len(sizes) + 1 and faces[-1] == low - len(sizes):
        faces = faces[:-1]  # the modifier was listed with them
    if sizes in ([10], [100]):  # their top faces are printed as 0 and 00
        faces = tuple(face or sizes[0] for face in faces)
        total = sizes[0] if total == 0 and (low, high) == (1, sizes[0]) else total
    doubt, made = "", None
    if faces and len(faces) != len(sizes):
        doubt = f"{dice} has {len(sizes)} faces, and this shows {len(faces)}."
    elif wrong := [(face, size) for face, size in zip(faces, sizes, strict=False) if not 1 <= face <= size]:
        doubt = f"A d{wrong[0][1]} can't show {wrong[0][0]}."
    elif faces:
        made = roll(dice, GivenDice(faces)).total
    if total is None:
        total = sum(faces) if made is None else made
    if not doubt and not low <= total <= high:
        doubt = f"{dice} gives {low} to {high}, not {total}."
    elif made not in (None, total) and not re.search(r"k(?![hl])", dice):  # rollers differ on what k keeps
        doubt = f"Those faces come to {made} on {dice}, not {total}."
    if not (faces or doubt) and len(sizes) == 1 and high - low == sizes[0] - 1:
        faces = (total - low + 1,)
    return PostedRoll(total, dice=dice, faces=faces, doubt=doubt)


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", re.sub(rf"(?i){_TERM} ?=", "", text))))


def _rolled_using(line: str, found: re.Match[str]) -> Match:
    """Reads "Brisa rolled 12 using 4d6 with rolls of 3,1,6,2. Dune Scout.", whose label comes last."""
    rolled = checked(found["dice"], numbers_in(found["faces"] or ""), int(found["total"]))
    label = re.match(
        r" ?((?:(?![0-9]{1,2}:[0-9]{2},)(?:\bvs?\.|[^.])){1,120}+)(?:\.|$|(?=[0-9]))", line[found.end() :]
    )
    if label and _START.search(label[1]) and "rolled" in label[1]:
        label = None
    words = label[1].strip(" –-") if label else ""
    end = found.end() + (label.end() if label else 0)
    return Match(replace(rolled, who=found["who"] or "", label=words), found.start(), end)


def _after_dice(line: str, start: re.Match[str]) -> Match | None:
    dice, at = start["dice"], start.end()
    count = sum(int(each or 1) for each in re.findall(r"(?i)([0-9]*)d[0-9%]", dice))
    if found := _GROUPED.match(line, at):
        rolled = _grouped(dice, count, found, bool(start["close"]))
    elif found := _LISTED.match(line, at):
        listed = numbers_in(found["faces"])
        modified = len(listed) > count and re.search(r"[-+] ?[0-9]+$", found["faces"])
        rolled = checked(dice, listed[:count] if modified else listed, int(found["total"]))
    elif (found := _BARE_LIST.match(line, at)) and len(numbers_in(found["faces"])) == count:
        rolled = checked(dice, numbers_in(found["faces"]), None)
    elif found := _ALONE.match(line, at):
        faces = numbers_in(found["after"] or found["listed"] or "")
        rolled = checked(dice, faces if len(faces) == count else (), int(found["total"] or found["lone"]))
    else:
        return None
    end = found.end()
    if start["open"] and not start["close"] and line[end : end + 1] in (")", "]"):
        end += 1
    return Match(rolled, start.start(), end)


def _grouped(dice: str, count: int, found: re.Match[str], enclosed: bool) -> PostedRoll:
    """Reads a result whose faces are in brackets. The rest of the dice may come between or after them."""
    working, total = found["working"], int(found["total"]) if found["total"] else None
    groups = [numbers_in(each) for each in re.findall(_GROUP, working, re.I)]
    rest = re.sub(_GROUP, "", re.sub(rf"[-+,] ?(?={_GROUP})", "", working, flags=re.I), flags=re.I).strip()
    faces = tuple(face for group in groups for face in group)
    has_modifier = bool(re.search("[-+–]", dice))
    if rest and (not has_modifier or re.match(r" ?[(\[]", found[0])) and not _repeats(dice, rest):
        dice += rest
    if total is None and not rest:
        if len(faces) == 1 and (count > 1 or has_modifier):
            rolled = checked(dice, (), faces[0])
            unsure = count == 1 and not enclosed and not rolled.doubt
            return replace(rolled, doubt=f"{faces[0]} could be the face or the total.") if unsure else rolled
        if len(faces) == count + 1 and len(groups) > 1 and len(groups[-1]) == 1:
            return checked(dice, faces[:-1], faces[-1])
    if len(faces) == 1 < count and total is not None:
        faces = ()  # the bracket held their sum
    return checked(dice, faces, total)


def _repeats(dice: str, rest: str) -> bool:
    return dice.replace(" ", "").endswith(rest.replace(" ", ""))
