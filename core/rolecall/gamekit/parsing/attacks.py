"""Reads attacks as people type them, such as `Claws (melee) 2d4`."""

import re
from collections.abc import Iterable

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds
from rolecall.gamekit.parsing.tokens import DICE, QUOTED, damage, split, take_name
from rolecall.structs import replace
from rolecall.text import fold

_DAMAGE = re.compile(
    rf"(?<![^ (:,])(?:(?=\d{{0,9}}d[\d%]|\d{{1,9}} ?[+−–*×-] ?d?\d)(?>{DICE})(?![\w%])"
    r"|\d{1,9}(?= ?(?:\.?$|,|(?:ongoing |points? (?:of )?)?(?:damage|dmg))))",
    re.IGNORECASE,
)
_NAME_END = r"[(,]| for \d|: | [–—-] | \d{0,9}[dD][\d%]| \d{1,9}(?: ?[−–—%+-]|\.?$| (?i:damage|dmg))"
_WORDS = r"[^\W\d_][\w'’-]{0,30}+(?: [^\W\d_][\w'’-]{0,30}+){0,3}?"
_BARE_ATTACK = re.compile(
    rf"(?:\d ?x? )?{_WORDS}(?::| [–—-])? \(?(?=\d*d\d|\d+[–-]\d){DICE}(?i: damage| dmg)?\)?"
    r"(?: \([^()]{1,40}\))?"
)
_NAMED_DICE = re.compile(
    rf"(?:^|(?<=[+,;.:&] )|(?<=\d )|(?<=\) ))(?P<name>{_WORDS}) "
    rf"(?:\((?P<dice>{DICE})(?i: damage| dmg| each)?(?:[,;] [^()]{{1,60}})?\)"
    r"|(?P<bare>\d?d\d{1,2}(?:\+\d+)?)(?=$|[,;.]| [+(]| or ))"
)
_NOT_AN_ATTACK = re.compile(
    r"(?i)\b(?:tests?|for|in|by|to|takes?|loses?|heals?|regenerates?|appears?|only|has|hp|hd|deals?|does"
    r"|rolls?|number|appearing|no|size|treasure|gold|loot|coins|range|duration|group|age|move|speed|uses)\b"
)
_HOW_MANY_TARGETS = re.compile(r" [–—-] \d?d?\d+ (?:\w+ )?targets?(?= \()")
_DICE_FIRST = re.compile(
    rf"(?:([+−-]\d+), )?({DICE}) (?!damage|dmg|points|ongoing|each|per)([a-z][a-z' -]{{2,30}})"
)
_IN_A_SENTENCE = re.compile(
    r"\b(?:with (?:an?|its|his|her|their) (?P<weapon>[a-z]+(?: [a-z]+)?)"
    r"|(?P<verb>bite|claw|sting|peck|kick|gore|punch|slam|honk|crush|maul|butt|stab|slash|spit)e?s)"
    rf" for (?P<dice>{DICE}) damage"
)
_WORDS_FOR_DAMAGE = ("", "damage", "dmg", "dam", "for", "does", "points of damage")


class ParsedAttack(Struct, frozen=True):
    """An attack as typed. `details` are the words around its damage."""

    name: str
    damage: str
    details: tuple[str, ...]


def could_be_an_attack(text: str) -> bool:
    """Returns whether the text starts with damage, or with a short name followed by damage or a reach."""
    marks = r"\b\d{0,3}d\d| \d{1,2}[–-]\d{1,2}\b|\((?:melee|missile|ranged)\)| [A-Z]{3} ?\(\d "
    return bool(re.match(rf"[^:.]{{1,40}}(?:{marks})|{DICE} (?:damage|dmg)", text))


def is_only_an_attack(text: str) -> bool:
    """Returns whether the text is no more than names with their dice, such as `Bite 1d6, 2 claws (d4)`."""
    if len(text) > 200 or not re.search(r"d\d|\d[–-]\d", text):
        return False
    is_other = _NOT_AN_ATTACK.search(re.split(r"[\d(]", text.lstrip("0123456789"))[0].removesuffix(" for "))
    return not is_other and all(map(_BARE_ATTACK.fullmatch, _alternatives(text.rstrip("."))))


def attacks_in_prose(text: str) -> list[ParsedAttack]:
    """Returns the attacks in words such as `2 claws (1d3) + bite (1d6), then a CON test or Stuck`."""
    found = []
    for each in _NAMED_DICE.finditer(_HOW_MANY_TARGETS.sub("", text)):
        name = re.sub(r"(?i)^(?:(?:and|or|plus|an?|with|then|has|its) )+", "", each["name"])
        if not _NOT_AN_ATTACK.search(name):
            found.append(ParsedAttack(name[0].upper() + name[1:], damage(each["dice"] or each["bare"]), ()))
    return found


def attacks_in_a_sentence(text: str) -> str:
    """Returns "It bites for d6 damage, or stabs with a pike for d8 damage" as "Bite d6; Pike d8"."""
    found = _IN_A_SENTENCE.finditer(text[:500]) if " damage" in text else ()
    return "; ".join(f"{(each['weapon'] or each['verb']).capitalize()} {each['dice']}" for each in found)


def parse_attack(text: str) -> ParsedAttack:
    """Parses one attack, such as `Claws (melee) 2d4`, `Claws 2d4` or `Claws (2d4, melee)`."""
    name, rest = ("Attack", text) if _starts_with_damage(text) else take_name(text, _NAME_END)
    if (several := re.fullmatch(r"\d ?x? ([^\W\d_].*)", name)) and not text.startswith('"'):
        name, rest = several[1], f"{rest}, {name[0]} attacks"
    dice = ""
    if literal := re.fullmatch(rf'(\((?:{QUOTED}|[^")])*+\)) ({QUOTED})', rest):
        rest, dice = literal[1], damage(literal[2])
    words = [each.strip(" :") for each in re.findall(rf"(?:{QUOTED}|[^(),;])++", rest)]
    details = []
    for word in words:
        if (
            not dice
            and not word.lower().startswith("ammo")
            and '"' not in word
            and (found := _DAMAGE.search(word))
        ):
            dice = damage(found[0])
            details += [word[: found.start()], word[found.end() :]]
        else:
            details.append(word)
    stripped = (each.strip(" .:–—-") for each in details)
    if dice and "d" in dice:  # a number after the dice, as in "2d4 (4)", is their average
        low, high = bounds(parse(dice).root)
        stripped = (each for each in stripped if not (each.isdecimal() and low <= int(each[:9]) <= high))
    return ParsedAttack(name, dice, tuple(each for each in stripped if fold(each) not in _WORDS_FOR_DAMAGE))


def _starts_with_damage(text: str) -> bool:
    found = _DAMAGE.match(text)
    return bool(found and re.match(r"(?i)\.?$| ?[(,]| (?:damage|dmg)", text[found.end() :]))


def join_damage_to_attacks(attacks: Iterable[ParsedAttack]) -> list[ParsedAttack]:
    """Returns the attacks, with damage that was typed separately given to the attack before it."""
    joined: list[ParsedAttack] = []
    for each in attacks:
        if joined and not joined[-1].damage and each.name == "Attack" and each.damage:
            joined[-1] = replace(joined[-1], damage=each.damage, details=joined[-1].details + each.details)
        else:
            joined.append(each)
    return joined


def parse_attacks(text: str) -> list[ParsedAttack]:
    """Parses a list of attacks. A lower-case item with no damage is a detail of the attack before it."""
    if found := _DICE_FIRST.fullmatch(text):  # "+1, d6 flint spear"
        bonus = (f"{found[1]} to hit",) if found[1] else ()
        return [ParsedAttack(found[3].capitalize(), damage(found[2]), bonus)]
    groups: list[list[str]] = []
    for part in split(text, ";"):
        seen_damage = False
        for place, item in enumerate(_alternatives(part)):
            has_damage = bool(_DAMAGE.search(item)) and not item.lower().startswith("ammo")
            if place and (
                _DAMAGE.match(item)
                or (
                    seen_damage and not has_damage and (item[0].islower() or re.match(r"[A-Z]{3} test", item))
                )
            ):
                groups[-1].append(item)
            else:
                groups.append([item])
            seen_damage = seen_damage or has_damage
    return [each for group in groups if (each := parse_attack(", ".join(group))).name]


def _alternatives(text: str) -> list[str]:
    """Splits at commas, and at "or", "and" or "+" between two attacks that each have damage."""
    items: list[str] = []
    for item in split(text, ","):
        item = re.sub(r"^(?:and|or) ", "", item)
        pieces = (
            [] if '"' in item else re.split(r"(?<=[\d)]) (?:or|and|plus|[+&/]) (?=(?:\d )?[^\W\d_]{2})", item)
        )
        whole = all(_DAMAGE.search(each) and each.count("(") == each.count(")") for each in pieces)
        items += pieces if pieces and whole else [item]
    return items
