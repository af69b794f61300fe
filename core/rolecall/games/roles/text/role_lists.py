"""Cuts a line into roles and their dice, without looking any of them up."""

import re

from msgspec import Struct

from rolecall.gamekit.parsing.parser import Likelihood, LineBreak
from rolecall.gamekit.parsing.tokens import QUOTED, is_title, masked, shortened, split, unquote

RATING = re.compile(
    r"[(\[{] ?(?!(?:[7-9]|\d\d) dice)"  # "(10 dice)" is a character's total
    r"(?P<dice>\d{1,3})(?: ?(?:dice|die|d(?P<sides>\d{0,3})))?"
    r"(?P<flags> ?[,;+/][^()\[\]]{0,120})? ?[)\]}]",
    re.IGNORECASE,
)
# Labels that Risus sheets put beside their roles. What follows one is never a role.
ASIDES = (
    r"(?i:hooks?|tales?|(?:proper |special )?tools(?: of the trade)?|lucky shots?|questing dice|sidekicks?"
    r"|shield-?mates?|(?:bonus[- ])?(?:die |dice )?(?:gear|items?|equipment)"
    r"|boosts?|total(?: dice)?|age|page)"
)
_DICE = r"(?P<dice>\d{1,3}+)(?: ?(?:d6?|dice|die)\b)?"
_NAME = rf"(?P<name>{QUOTED}|[\w\"“‘'][^:()\[\]]{{0,80}}?(?: ?\([^\d()][^()]{{0,80}}\))?)"
_DICE_FIRST = re.compile(
    rf"(?P<open>[(\[])?{_DICE}(?P<mark>(?(open)[)\]]:? ?|(?: ?[:=).–—-] ?| )))(?P<name>(?:[^\W\d_]|[\"“]).*)",
    re.IGNORECASE,
)
_DICE_LAST = re.compile(
    rf"{_NAME}(?: ?[:=] ?| [–—-] | ?\.{{3,}}+ ?| ){_DICE}(?P<note>(?: [–—(-]|:).*|\.?)", re.IGNORECASE
)
_JOINT = re.compile(r" ?(?:[,;/&|·•.+] ?)++(?:and )?| and | (?=[^\W\d_]|[\"“])")
_SPEAKS_OF_ROLES = re.compile(
    r"^(?:I|If|When|You|We|Suppose|Say)(?: [a-z']+){2}[^:(]{0,120}[(\[]\d"
    r"|\b(?:such as|for example,?|e\.g\.,?) [A-Z][^:(]{0,60}[(\[]\d"
    r"|\d[)\]] (?:is|are|was|were|has|gets|attacks|rolls|beats|fights|meets|vs\.?|versus|against) "
    r"[^(]{0,40}[(\[]\d"
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})[.!?] (?=[A-Z\"“])")


class TypedRole(Struct, frozen=True):
    """One item of a list. `dice` is "" if it has none, and `marked` is set if they can only be a rating."""

    name: str
    dice: str = ""
    marked: bool = False
    note: str = ""
    flags: str = ""
    sides: str = ""
    bracketed: bool = False
    doubt: str = ""


def is_prose(text: str) -> bool:
    """Whether a line only speaks of roles, as in "If you play a Chef (3), you own a ladle"."""
    return bool(_SPEAKS_OF_ROLES.search(text[:2_000]))


def cut(text: str, labelled: bool) -> list[TypedRole]:
    """Returns the items of a line. Unless it is `labelled` as roles, a line that lists none gives none."""
    if not labelled and is_prose(text):
        return []
    first = _DICE_FIRST.fullmatch(text)
    ratings = list(RATING.finditer(masked(text)))
    if ratings and ratings[0].start() and not (first and ":" in first["mark"]):
        return _around_ratings(text, ratings, labelled)
    pieces = [piece for item in split(text) for piece in _split_at_joints(item)]
    items = list(map(_without_brackets, pieces))
    rated = sum(bool(item.dice) for item in items)
    if len(items) > 1 and (rated == len(items) or (rated > 1 and rated >= len(items) - 1)):
        return items
    whole = _without_brackets(text)
    return [whole] if whole.dice and (rated < 2 or not labelled) else items if labelled else []


def _split_at_joints(item: str) -> list[str]:
    pieces = re.split(r"(?<=\d)(?: and | & | ?/ ?)(?=[^\W\d_]|“)| (?=\(\d\) )", item.removeprefix("and "))
    return pieces if '"' not in item and all(_without_brackets(each).dice for each in pieces) else [item]


def _without_brackets(text: str) -> TypedRole:
    """Reads `4: Chef`, `4 Chef` or `Chef 4`."""
    if found := _DICE_FIRST.fullmatch(text):
        is_sentence = found["name"][0].islower() and len(found["name"].split()) > 3
        return TypedRole(
            found["name"], found["dice"], ":" in found["mark"] or bool(found["open"] and not is_sentence)
        )
    if found := _DICE_LAST.fullmatch(text):
        return TypedRole(found["name"], found["dice"], note=_note(found["note"]))
    return TypedRole(text)


def _note(text: str) -> str:
    return unquote(text.lstrip(" .,;:–—-").rstrip(" ,;"))


def _around_ratings(text: str, ratings: list[re.Match[str]], labelled: bool) -> list[TypedRole]:
    """Reads a line such as `Chef (4) - cooks, Spy (3)`, where each name runs up to its dice in brackets."""
    hidden = masked(text, brackets=True)
    items: list[TypedRole] = []
    starts = [0]  # where each role's name starts, and `ends` where the note on the one before it stops
    ends, kept = [], ratings[:1]
    for rating in ratings[1:]:
        if gap := _gap_before_name(hidden, kept[-1].end(), rating.start()):
            ends.append(gap[0])
            starts.append(gap[1])
            kept.append(rating)
    tail = hidden[kept[-1].end() :]
    if (
        not labelled
        and len(kept) == 1
        and re.match(r",? [a-z]+ [a-z]+ ", tail)
        and len(text[: kept[0].start()].split()) > 3
    ):
        return []  # a sentence with a number in brackets
    more = (
        re.match(r" ?[,;] ?(?:and )?| and ", tail)
        if len(kept) > 1 or labelled or re.search(r"\d", tail)
        else None
    )
    ends.append(kept[-1].end() if more else len(text))
    in_comma_list = len(kept) > 1 and "); " not in text and "]; " not in text
    for rating, start, end in zip(kept, starts, ends, strict=True):
        *before, name = _leading_items(text[start : rating.start()].strip(" :–—-"))
        note = _note(text[rating.end() : end])
        items += map(_without_brackets, before)
        items.append(
            TypedRole(
                name,
                rating["dice"],
                True,
                note,
                rating["flags"] or "",
                rating["sides"] or "",
                True,
                _doubt(name, in_comma_list, text[:start].endswith("; ") and "), " in text),
            )
        )
    return items + [_without_brackets(each) for each in split(text[ends[-1] + more.end() :] if more else "")]


def _doubt(name: str, in_comma_list: bool, is_set_apart: bool) -> str:
    """Returns a doubt about a role's name that could be two items or a sentence, or ""."""
    if in_comma_list and re.search(r", [A-Z][^,]*$", name) and '"' not in name:
        return f"{shortened(name)} is read as one role, and may be two things."
    if is_set_apart and re.match(r"[^:\"]{1,30}: [A-Z]", name):
        return f"{shortened(name)} is read as a role, and may be only a note."
    if len(name.split()) > 4 and re.match(r"(?:S?[Hh]e|They|It|When|If|His|Her|In|See|This)\b", name):
        return f"{shortened(name)} is read as a role, and may be only a sentence."
    return ""


def _gap_before_name(hidden: str, start: int, end: int) -> tuple[int, int] | None:
    """Returns the span that parts one role from the next, or None if the next dice are inside a note."""
    between = hidden[start:end]
    if joint := _JOINT.match(between):
        marks = list(re.finditer("; ", between))
        span = marks[-1].span() if marks else joint.span()
    elif marks := list(re.finditer(r"[,;.] (?=[^\W\d_a-z]|[\"“])|; ", between)):
        span = marks[-1].span()
    else:
        span = (0, 0) if between[:1].isalpha() else (len(between), len(between))
    return (start + span[0], start + span[1]) if between[span[1] :].strip() else None


def _leading_items(text: str) -> list[str]:
    """Splits off whatever comes before a role's name: sentences, odd items, and roles such as `Spy 3`."""
    if '"' in text:
        return [text]
    *items, name = _SENTENCE_END.split(text)
    items = [". ".join(items) + "."] if items else []
    pieces = split(name, ",;") or [name]
    odd = 0
    while odd < len(pieces) - 1 and (
        _DICE_LAST.fullmatch(pieces[odd]) or (pieces[odd][0].islower() and pieces[-1][0].isupper())
    ):
        odd += 1
    return [*items, *pieces[:odd], ", ".join(pieces[odd:]) if odd else name]


def continues(wrap: LineBreak, labelled: bool) -> Likelihood:
    """Returns whether a line stops inside a role. `labelled` is set if it opens with a label for roles."""
    text, following = wrap.text, wrap.following[0]
    ratings = list(RATING.finditer(text))
    tail = text[ratings[-1].end() :] if ratings else text
    ahead = RATING.search(" ".join(wrap.following))
    if wrap.before_label:
        return "yes" if ratings and re.match(rf"[,;] {ASIDES}:", f"{tail} {following}") else "no"
    if not tail.strip(" .") or tail.endswith((".", "!", "?")) or (tail.endswith(":") and not ratings):
        return "no"
    if (opening := RATING.match(following)) and re.match(r"$|[,;.]| [–—-] |: ", following[opening.end() :]):
        return "yes"
    if opening and wrap.full and not ratings and re.match(r" [a-z]", following[opening.end() :]):
        return "yes"  # a sentence with a number in brackets
    if ratings:
        in_list = re.match(r" ?[,;/&]| and ", tail) or (len(ratings) > 1 and re.match(r"\.? [A-Z]", tail))
        return "yes" if in_list and ahead else "no"
    if re.search(r"\w \d[,;] \D+$", text[-90:]) and re.match(r"\D*\d(?:[,;.]|$)", following):
        return "yes" if wrap.full else "no"
    if labelled:
        return "yes" if ahead and not re.search(r"\d", text) else "no"
    return _long_role(wrap) if wrap.full and not re.search(r"[\d:]| [–—-] ", text) else "no"


def _long_role(wrap: LineBreak) -> Likelihood:
    """Returns whether a full line with no dice starts a long role, and is not a name or a description."""
    before, after = list(RATING.finditer(wrap.previous)), list(RATING.finditer(wrap.following[0]))
    if len(after) != 1 or len(before) > 1 or not wrap.previous or wrap.following[0][0].islower():
        return "no"
    if before and int(after[0]["dice"]) > int(before[0]["dice"]):
        return "no"
    if is_title(wrap.text):
        return "probably"
    return "probably not" if before else "no"
