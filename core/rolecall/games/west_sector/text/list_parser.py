"""Reads the features, conditions and injuries of a West Sector sheet."""

import re

from rolecall.gamekit.ability_text import read_modifier
from rolecall.gamekit.parsing.parser import Facts, ParsedFact
from rolecall.gamekit.parsing.tokens import EntryIndex, Phrase, leftover_note, phrases
from rolecall.games.west_sector.content import ATTRIBUTES, EffectEntry, FeatureEntry
from rolecall.games.west_sector.sheet import Effect, Feature, Sheet
from rolecall.games.west_sector.text import writer
from rolecall.structs import replace
from rolecall.text import fold

_FLAGS = {fold(title): flag for flag, title in writer.FLAGS.items()}


def names(text: str) -> list[str]:
    """Returns each item of a list as a name, with any details that it has."""
    return [said.name if said == Phrase(said.name) else str(said) for said in phrases(text)]


def features(text: str) -> list[ParsedFact]:
    return [ParsedFact("feature", said, many=True) for said in phrases(text)]


def with_features(sheet: Sheet, facts: Facts) -> Sheet:
    """Returns the sheet with the features that were read, beside those that the game gives its class.

    A feature that Rolecall made up is no part of someone's own sheet unless the text names it.
    """
    known = {fold(each.name): each for each in sheet.features}
    features: dict[object, Feature] = {
        key: each for key, each in known.items() if not (facts.exact or each.entry.stand_in)
    }
    for place, said in enumerate(facts.all("feature")):
        feature = known.get(fold(said.name)) or Feature(FeatureEntry(name=said.name))
        for detail in said.details:
            if uses := re.fullmatch(r"(\d{1,6}) of (\d{1,6}) uses", detail):
                feature = Feature(replace(feature.entry, uses=int(uses[2])), int(uses[1]))
            elif die := re.fullmatch(r"(?:d(\d{1,2})|empty) of d(\d{1,2})", detail):
                feature = Feature(replace(feature.entry, extra_attack_die=int(die[2])), int(die[1] or 0))
            elif defence := re.fullmatch(r"([+-]\d{1,2}) on STR defence", detail):
                feature = replace(feature, entry=replace(feature.entry, strength_defence=int(defence[1])))
            else:
                facts.notes.append(f"{said.name}: {detail}")
        feature = replace(feature, entry=replace(feature.entry, text=said.note or feature.entry.text))
        features[place if facts.exact else fold(said.name)] = feature
    return replace(sheet, features=tuple(features.values()))


def conditions(text: str, known: EntryIndex[EffectEntry]) -> list[ParsedFact]:
    """Reads a list of conditions. One that the pack lacks is the GM's own, if it says how long it lasts."""
    facts = []
    for said in phrases(text):
        entry = known.get(said.name)
        own = entry or EffectEntry(name=said.name)
        effect, unread = _with_details(Effect(own.name, entry=own), said.details)
        if entry or len(unread) < len(said.details):
            facts += [
                ParsedFact("effect", effect, many=True),
                *leftover_note(said.name, [*unread, said.note]),
            ]
        elif flag := _FLAGS.get(fold(said.name)):
            facts += [ParsedFact("flag", flag, many=True), *leftover_note(said.name, [*unread, said.note])]
        else:
            facts += leftover_note("Condition", [str(said)])
    return facts


def _with_details(effect: Effect, details: tuple[str, ...]) -> tuple[Effect, list[str]]:
    """Returns the effect with its duration and modifier as typed, and the details that fitted nothing."""
    unread = []
    for detail in details:
        if turns := re.fullmatch(r"(\d{1,6}) turns?", detail):
            effect = replace(effect, turns=int(turns[1]))
        elif detail.startswith("until ") and detail[6:].upper() in ATTRIBUTES:
            effect = replace(effect, test=detail[6:].upper())
        elif detail == writer.BY_HAND:
            effect = replace(effect, turns=0)
        elif detail == writer.COSTLY:
            effect = replace(effect, costs_action=True)
        elif (modifier := read_modifier(detail)) is not None:
            effect = replace(effect, entry=replace(effect.entry, modifier=modifier))
        else:
            unread.append(detail)
    return effect, unread
