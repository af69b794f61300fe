"""Writes an Encounter Critical sheet as the fields that its parser reads back."""

from rolecall.gamekit.ability_field import abilities_field
from rolecall.gamekit.condition_field import conditions_field
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.gamekit.parsing.tokens import Phrase, quote, written_damage
from rolecall.games.encounter_critical.content import (
    FIGHTING_SKILLS,
    HP,
    MODIFIERS,
    SCORES,
    UNARMED,
    AttackProfile,
)
from rolecall.games.encounter_critical.figures import attacks, figure, hp, skills, values, xp
from rolecall.games.encounter_critical.sheet import Career, Sheet

DEED = "deed done"
PORTRAIT = "counting the portrait"  # which text does not carry, so that its XP comes off on reading
BY_HAND = "all set by hand"  # marks a foe whose full set of scores would pass for a character's
STOWED = "not in use"


def fields(sheet: Sheet) -> list[TypedField]:
    max_hp = figure(sheet, HP).value
    scores = {code: str(figure(sheet, code).value) for code in SCORES if sheet.has_score(code)}
    chances = values(sheet, skills(sheet))
    fighting = {name: f"{chances.pop(name)}%" for name in FIGHTING_SKILLS}
    modifiers = {name: figure(sheet, name).value for name in MODIFIERS}
    mutations = (Phrase(m.name, 1, ("granted" if m.granted else "",), m.note) for m in sheet.mutations)
    gear = (Phrase(each.name, each.count, ("" if each.in_use else STOWED,), each.note) for each in sheet.gear)
    return [
        TypedField("Race", " / ".join(quote(race.name) for race in sheet.races)),
        TypedField("Form", ", ".join(quote(form.name) for form in sheet.forms)),
        TypedField("Shrinks", ", ".join(filter(None, (sheet.shrunk_bonus, sheet.shrunk_penalty)))),
        TypedField("JM", "approved" if sheet.approved else ""),
        TypedField("Class", " / ".join(_career(sheet, career) for career in sheet.classes)),
        TypedField("Figures", BY_HAND if sheet.kind == "foe" and len(scores) == len(SCORES) else ""),
        TypedField("HP", f"{hp(sheet)}/{max_hp}", {"HP": str(hp(sheet)), "Max HP": str(max_hp)}),
        TypedField("Scores", _figure_list(scores), scores),
        TypedField("Combat", _figure_list(fighting), fighting),
        TypedField(
            "Modifiers",
            _figure_list({name: f"{value:+}" for name, value in modifiers.items()}),
            {name: str(value) for name, value in modifiers.items()},
        ),
        TypedField("Skills", ", ".join([f"{quote(name)} {value}%" for name, value in chances.items()])),
        TypedField("Attacks", tuple(_attack(each) for each in attacks(sheet) if each != UNARMED)),
        abilities_field(sheet.abilities),
        conditions_field(sheet.conditions),
        TypedField("Mutations", ", ".join(map(str, mutations))),
        TypedField("Mutation charts", "core and expanded" if sheet.expanded else ""),
        TypedField("Gear", ", ".join(map(str, gear))),
        TypedField("Gold Credits", str(sheet.credits) if sheet.credits else ""),
    ]


def _figure_list(figures: dict[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in figures.items())


def _career(sheet: Sheet, career: Career) -> str:
    total = xp(sheet, career).value
    details = (
        f"level {career.level}",
        f"{total} XP",
        PORTRAIT if total > career.xp else "",
        DEED if career.deed else "",
    )
    return str(Phrase(career.name, details=details))


def _attack(attack: AttackProfile) -> str:
    details = (attack.reach, "natural" if attack.natural else "", "grapples" if attack.grapples else "")
    return f"{Phrase(attack.name, details=details)} {written_damage(attack.dice)}"
