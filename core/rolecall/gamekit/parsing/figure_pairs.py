"""Finds one labelled figure, such as `STR 12`, `3 HD` or `Melee: (with axe) 55% damage +2`, in a line."""

import re

from msgspec import Struct

from rolecall.gamekit.parsing.tokens import GROUPED, QUOTED, unquote

_SIGN = "[+−–-]"
_LABEL = rf"{QUOTED}|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f '’./&-]){{0,40}}?"
_DICE = rf"(?:\d{{1,3}}|(?<![^\W\d]))[dD]\d{{1,3}}+(?: ?{_SIGN} ?\d{{1,3}}+(?![dD]))?"
_NUMBER = (
    rf"(?:{_SIGN} ?)?(?>{GROUPED}(?! ?(?i:gc|gp|xp)\b(?!:| ?\d))|\d++(?:[.,]\d++)?|½)"
    rf"(?: ?(?:/|out of|of) ?\d++|{_SIGN}\d{{1,2}}\b(?! ?%)|\+(?!\w))?(?: ?%)?"
)
_DAMAGE = r"(?i:damage|dmg|dam)\b\.?"
_MODIFIER = (
    rf"(?<=%)[ ,/]{{0,3}}(?P<open>\()?(?:{_DAMAGE}(?i: bonus| modifier| mod)?:? ?(?={_SIGN}|0))?"
    rf"(?P<modifier>{_SIGN} ?\d{{1,9}}+|0\b)(?![dD%−–-])(?: (?:to )?{_DAMAGE}(?![: ]*{_SIGN}?\d))?(?(open)\))"
)
_ASIDE = r"[(\[][^()\[\]]{1,200}+[)\]]"
_END = r"(?:\.?$|\.? |(?=[,;·•|/)])|(?=[A-Z]{2,3}[: ]*\d))[ ,;·•|/)]*(?:[–—-] )?"
_FORWARD = re.compile(
    rf"(?P<label>{_LABEL}) ?(?:\.{{2,}}+ ?|[:=] ?|[–—] )?(?P<before>(?!\(\d \w){_ASIDE}:? ?)?"
    rf"(?P<value>{_DICE}|{_NUMBER}|(?<=[A-Z]{{2}} )\(\d{{1,3}}\))\**"
    rf"(?:{_MODIFIER})?(?: ?(?P<after>{_ASIDE}))?{_END}"
)
_BACKWARD = re.compile(
    rf"(?P<value>{_DICE}|{GROUPED}|\d++(?:/\d++|\+\d)?) ?"
    r"(?P<label>[A-Z]{2,3}|(?i:hit (?:points?|dice)|gold credits?|credits|h[dp]|gc|xp))"
    rf"(?: ?(?P<after>{_ASIDE}))?{_END}"
)


class Pair(Struct, frozen=True):
    """A label and its figure. A damage modifier is added to `value` in brackets.

    `asides` holds any other words in brackets, and `end` is where the next pair could start.
    """

    label: str
    value: str
    asides: tuple[str, ...]
    end: int


def pair_at(text: str, at: int) -> Pair | None:
    """Returns the pair that starts at this place in the text, whether or not its label means anything."""
    found = _FORWARD.match(text, at) or _BACKWARD.match(text, at)
    if not found:
        return None
    parts = found.groupdict()
    label, value = found["label"], found["value"].strip("()")
    asides = [each.strip(": ")[1:-1].strip() for each in (parts.get("before"), parts["after"]) if each]
    if parts.get("modifier"):
        value += f" ({found['modifier']})"
    elif (
        "d" in value.lower()
        and asides
        and asides[-1].isdecimal()
        and not label.lower().endswith(("hd", "dice"))
    ):
        value, asides[-1] = asides[-1], value  # as in "HP 4d8 (18)"
    return Pair(unquote(label) if label[0] == '"' else label.rstrip(" .-"), value, tuple(asides), found.end())
