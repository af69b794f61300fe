"""The `Abilities` field of a typed sheet, which is the same in every game."""

from collections.abc import Iterable

from rolecall.gamekit.abilities import TARGETS, Ability
from rolecall.gamekit.ability_text import ability_phrase, read_ability
from rolecall.gamekit.parsing.parser import ParsedFact, TypedField, doubt
from rolecall.gamekit.parsing.tokens import leftover_note, only_a_note_on, phrases
from rolecall.text import fold

ABILITY = "ability"  # the key of the facts that `read_abilities` gives


def abilities_field(abilities: Iterable[Ability]) -> TypedField:
    return TypedField("Abilities", tuple(str(ability_phrase(each)) for each in abilities))


def read_abilities(text: str) -> list[ParsedFact]:
    """Returns a fact for each ability, or none unless every item says whom it reaches.

    Other sheets put scores, roles or prose under this label.
    """
    items = phrases(text)
    if not all(any(fold(detail) in TARGETS.values() for detail in item.details) for item in items):
        return []
    facts = []
    for item in items:
        ability, unread = read_ability(item)
        facts += [ParsedFact(ABILITY, ability, many=True), *leftover_note(item.name, unread)]
        facts += [doubt(only_a_note_on(item.name, each)) for each in unread]
    return facts
