"""The `Conditions` field of a typed sheet, in a game whose conditions have only a modifier and a duration."""

import re
from collections.abc import Iterable

from rolecall.gamekit.ability_text import modifier_detail, read_modifier
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.gamekit.parsing.parser import ParsedFact, TypedField
from rolecall.gamekit.parsing.tokens import Phrase, phrases
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import counted, fold

CONDITION = "condition"  # the key of the facts that `read_conditions` gives
_UNTIMED, _HELPLESS = "until ended", "no actions"


def conditions_field(conditions: Iterable[Condition]) -> TypedField:
    def phrase(held: Condition) -> str:
        lasts = counted(held.turns, "turn") if held.turns else _UNTIMED
        details = lasts, modifier_detail(held.entry.modifier), _HELPLESS if held.entry.cannot_act else ""
        return str(Phrase(held.name, details=details))

    return TypedField("Conditions", ", ".join(map(phrase, conditions)))


def read_conditions(text: str, known: Iterable[ConditionEntry]) -> list[ParsedFact]:
    """Returns a fact for each condition, or none unless every item says how long it lasts and no more."""
    found = [_condition(each, known) for each in phrases(text)]
    return [ParsedFact(CONDITION, each, many=True) for each in found] if all(found) else []


def _condition(said: Phrase, known: Iterable[ConditionEntry]) -> Condition | None:
    usual = find(known, said.name) or ConditionEntry(name=said.name)
    entry, turns = replace(usual, modifier=0, cannot_act=False), None
    for detail in said.details:
        if timed := re.fullmatch(r"([0-9]{1,2}) turns?", fold(detail)):
            turns = int(timed[1])
        elif fold(detail) == _UNTIMED:
            turns = 0
        elif fold(detail) == _HELPLESS:
            entry = replace(entry, cannot_act=True)
        elif (modifier := read_modifier(detail)) is not None:
            entry = replace(entry, modifier=modifier)
        else:
            return None
    if turns is None or said.note:
        return None
    return Condition(usual.name, turns, usual if len(said.details) == 1 else entry)
