"""An ability, or a condition of the GM's own, as one item of a typed sheet."""

import re
from typing import get_args

from rolecall.gamekit.abilities import PERIODS, TARGETS, Ability, AbilityEntry, Reach, validated
from rolecall.gamekit.parsing.tokens import Phrase, quote, unquote
from rolecall.structs import with_fields
from rolecall.text import counted, fold

_TARGETS = {words: key for key, words in TARGETS.items()}
_PERIODS = {words: key for key, words in PERIODS.items()}
_USES = re.compile(rf"(?:([0-9]{{1,3}}) of )?([0-9]{{1,3}}) uses? ({'|'.join(_PERIODS)})")
_TEXTS = {
    "tests": "test",
    "damage": "damage",
    "heals": "healing",
    "leaves": "condition",
    "until": "until",
    "wears": "cost",
}
_ALSO, _WEAKER, _NEEDS_ITEM = "also", "weaker foes only", "needs its item"


def ability_phrase(ability: Ability) -> Phrase:
    """Returns, for instance, `Stomp (every foe, Nearby, damage d6, leaves Stunned, 1 use a fight)`."""
    entry = ability.entry
    left = f"{ability.left} of " if ability.spent else ""
    details = (
        TARGETS[entry.targets],
        "" if entry.reach == "Close" else entry.reach,
        *(
            f"{word} {_written(field, text)}"
            for word, field in _TEXTS.items()
            if (text := getattr(entry, field))
        ),
        *(f"{_ALSO} {quote(each)}" for each in entry.effects),
        _WEAKER if entry.weaker_only else "",
        _NEEDS_ITEM if entry.needs_item else "",
        "piercing" if entry.piercing else "",
        "" if entry.turns == 1 else counted(entry.turns, "turn"),
        modifier_detail(entry.modifier),
        f"{left}{counted(entry.uses, 'use')} {PERIODS[entry.per]}" if entry.uses else "",
        "free" if entry.free else "",
        "stand-in" if entry.stand_in else "",
    )
    return Phrase(entry.name, details=details, note=entry.text)


def read_ability(said: Phrase) -> tuple[Ability, list[str]]:
    """Returns the ability, and the details that fitted nothing. Raises on dice that can't be rolled."""
    fields: dict[str, object] = {}
    spent, unread, effects = 0, [], list[str]()
    for detail in said.details:
        word, _, rest = detail.partition(" ")
        if (key := fold(detail)) in _TARGETS:
            fields["targets"] = _TARGETS[key]
        elif key.capitalize() in get_args(Reach):
            fields["reach"] = key.capitalize()
        elif key in ("piercing", "free"):
            fields[key] = True
        elif key in (_WEAKER, _NEEDS_ITEM):
            fields["weaker_only" if key == _WEAKER else "needs_item"] = True
        elif fold(word) == _ALSO and rest:
            effects.append(unquote(rest))
        elif key == fold("stand-in"):
            fields["stand_in"] = True
        elif fold(word) in _TEXTS and rest:
            fields[_TEXTS[fold(word)]] = unquote(rest)
        elif turns := re.fullmatch(r"([0-9]{1,2}) turns?", key):
            fields["turns"] = int(turns[1])
        elif (modifier := read_modifier(detail)) is not None:
            fields["modifier"] = modifier
        elif uses := _USES.fullmatch(key):
            fields |= {"uses": int(uses[2]), "per": _PERIODS[uses[3]]}
            spent = max(0, int(uses[2]) - int(uses[1] or uses[2]))
        else:
            unread.append(detail)
    return Ability(
        validated(with_fields(AbilityEntry(name=said.name, text=said.note, effects=tuple(effects)), fields)),
        spent,
    ), unread


def modifier_detail(modifier: int) -> str:
    """Returns the detail for a condition's modifier, or "" for none."""
    return f"{modifier:+} to rolls" if modifier else ""


def read_modifier(detail: str) -> int | None:
    found = re.fullmatch(r"([+-][0-9]{1,3}) to rolls", fold(detail))
    return int(found[1]) if found else None


def _written(field: str, text: str) -> str:
    is_plain_dice = field in ("damage", "healing") and re.fullmatch(r"[\w+* -]+", text)
    return text if is_plain_dice else quote(text)
