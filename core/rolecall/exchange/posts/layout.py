"""Knows how forums lay a thread out: the line that opens a post, quotations, and the page's furniture."""

import re
from collections.abc import Sequence

from rolecall.exchange.posts.pasted import PastedLine
from rolecall.structs import replace

STATUS_HEADING = "How things stand"  # in a report

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\.?)?"
_DAY = (
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},? )?(?:{_MONTH} [0-9]{{1,2}}(?:st|nd|rd|th)?"
    rf"(?:,? [0-9]{{4}})?"
    rf"|[0-9]{{1,2}}(?:st|nd|rd|th)? {_MONTH}(?:,? [0-9]{{4}})?"
    rf"|[0-9]{{1,4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,4}})"
    r"|today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?= at)|(?:[0-9]+|an?) [a-z]{3,7} ago"
)
_WHEN = rf"(?:(?:{_DAY})(?:,? (?:at |- )?{_TIME})?|(?:at )?{_TIME})"
_AUTHOR = r"@?(?P<author>[^\s:][^:]{0,49}?)"
_OPENINGS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:(?:unread )?post(?:ed)? ?)?by {_AUTHOR}(?: ?[»\u203a] ?| on |,? ){_WHEN}.{{0,12}}",
        rf"(?:post(?:ed)? by|from:|author:) {_AUTHOR}",
        rf"{_AUTHOR}(?<=\w) (?={_DAY})(?!today|yesterday){_WHEN}",
        rf"(?:#[0-9]+ )?{_AUTHOR}(?: ?(?:app|bot))?(?: ?[—–·•|»] ?| - |, | \(| on | (?=today"
        rf"|yesterday)){_WHEN}\)?:?(?: #[0-9]+)?",
        rf"{_AUTHOR} (?:said ?(?:\.\.\.|…)|says:|replied:|posted:)",
        rf"\[{_WHEN}\] {_AUTHOR}:?",
    )
]
_STAMP = re.compile(rf"(?i)[«\s]*(?:(?:posted|reply #[0-9]+ on|on):? )?{_WHEN}[\s»]*(?:#[0-9]+)?")
_PROFILE = re.compile(
    r"(?i)(?:(?:well-known|new|active|full|hero|senior|junior|sr\.|jr\.) )?member|newbie|"
    r"(?:global )?moderator"
    r"|(?:fe)?male [^.!?]{0,120}|[^.!?]{0,100}\| ?hp:? [0-9][^.!?]{0,100}"
    r"|administrator|site admin|offline|online|(?:player|gm|npc), [0-9,]+ posts?"
    r"|(?:posts|joined|join date|location|messages|reaction score|karma|gender|registered|likes)"
    r"(?::.{0,40}| [0-9].{0,20})"
)
_FURNITURE = re.compile(
    r"(?i)re: .*|#[0-9]+|\(edited\)|(?:last edit(?:ed)?|edited by|this message was last"
    r"|sent from my)\b.*|«.*»"
    r"|page [0-9]+ of [0-9]+.*|[0-9]+ (?:likes?|replies)|reactions?:.*|click to (?:expand|show).*|app|bot|\W*"
    r"|(?:(?:top|quote|reply|report|like|share|edit|replydelete|delete|logged|permalink|profile|pm|flag|multi-?quote"
    r"|with quote|to moderator|show|hide|spoiler|code|select all|contact)\b[\s|·•:+]*)+"
)
_CITES = re.compile(
    r"(?i)(?:(?P<author>[^:]{1,50}) (?:wrote|said):|quote(?: from:?|:)|originally posted by)(?P<rest>.*)"
)
_SIGNATURE = re.compile("_{10,}|--")
_REPORT_TITLE = re.compile(r"(?i).{1,120}: round [0-9]+(?: =+)?")


def author_in(text: str) -> str | None:
    """Returns the author that a line names, if it is one with which a forum opens a post."""
    if len(text) > 140 or is_furniture(text):
        return None
    found = next(filter(None, (each.fullmatch(text) for each in _OPENINGS)), None)
    if found and len(found["author"].split()) <= 4:
        return found["author"].strip().removesuffix(" wrote")
    cited = _CITES.fullmatch(text)
    return cited["author"] if cited and not cited["rest"] else None


def quoted_in(text: str) -> str:
    """Returns the name in a line such as "Pim wrote:", or ""."""
    cited = _CITES.match(text.strip())
    return (cited and cited["author"]) or ""


def is_profile(text: str) -> bool:
    """Whether a line is of the kind that stands under an author's name: their rank, post count or a date."""
    return len(text) < 200 and bool(_PROFILE.fullmatch(text) or _STAMP.fullmatch(text))


def is_furniture(text: str) -> bool:
    """Whether the forum put a line there and no poster did: a profile, a button or a page number."""
    return len(text) < 200 and bool(is_profile(text) or _FURNITURE.fullmatch(text))


def without_quotations(lines: Sequence[PastedLine]) -> list[PastedLine]:
    """Blanks the quotations that copying has left without tags, and any report of Rolecall's own.

    "Pim wrote:" opens a quotation within a post. Where nothing else opens posts, it opens one itself.
    """
    kept, in_post, number = list(lines), False, 0
    while number < len(kept):
        text, end = kept[number].text, number
        cited = _CITES.fullmatch(text) if len(text) < 2000 else None
        if cited and (end := _quotation_end(kept, number, cited, in_post)) > number:
            pass
        elif _REPORT_TITLE.fullmatch(text):
            end = _report_end(kept, number)
        elif in_post and _SIGNATURE.fullmatch(kept[number].raw.strip()):
            end = _paragraph_end(kept, number + 1)
        elif not cited:
            in_post = in_post or is_profile(text) or author_in(text) is not None
        kept[number:end] = [replace(line, text="") for line in kept[number:end]]
        number = max(end, number + 1)
    return kept


def _quotation_end(lines: list[PastedLine], start: int, cited: re.Match[str], in_post: bool) -> int:
    """Returns the line after a quotation that has no tags, or `start` if none begins there."""
    following = lines[start + 1 : start + 60]
    for offset, line in enumerate(following, start + 2):
        if line.text.lower().startswith("click to expand"):
            return offset
        if author_in(line.text) or _CITES.fullmatch(line.text[:200]):
            break
    if following and following[0].raw.strip() and not following[0].text:
        return start + 1  # what it quotes is marked as well
    rest = cited["rest"].strip(" ↑")
    if cited["author"]:
        under_a_name = start > 0 and 0 < len(lines[start - 1].text.split()) <= 3
        if not (in_post or under_a_name) or (rest and "said:" in cited[0]):
            return start
        if rest and not _STAMP.fullmatch(rest):
            return start + 1
    body = [n for n, line in enumerate(following, start + 1) if not is_furniture(line.text)]
    if not body:
        return start + 1
    earlier, end = {line.text for line in lines[max(0, start - 400) : start]} - {""}, body[0] + 1
    if lines[body[0]].text in earlier:  # what it quotes is in the paste, and shows where it ends
        while end < len(lines) and lines[end].text in earlier:
            end += 1
        return end
    paragraph = _paragraph_end(lines, end)
    after = [line.text for line in lines[paragraph : paragraph + 8] if line.text][:3]
    ends_post = not after or is_furniture(after[0]) or author_in(after[0]) or any(map(is_profile, after))
    return end if ends_post else paragraph  # in which case no blank line marked the quotation's end


def _paragraph_end(lines: list[PastedLine], start: int) -> int:
    ends = (n for n in range(start, len(lines)) if not lines[n].raw.strip() or author_in(lines[n].text))
    return next(ends, len(lines))


def _report_end(lines: list[PastedLine], start: int) -> int:
    following = lines[start : start + 200]
    status = next((n for n, line in enumerate(following) if STATUS_HEADING in line.text), None)
    if status is None:
        return start
    ends = (
        n for n, line in enumerate(following) if n > status and line.text.startswith(("Next:", "Result:"))
    )
    return start + next(ends, status) + 1
