"""Lightsaber forms in a fight: taking one, and what it adds to tests and damage."""

from rolecall.errors import RuleError
from rolecall.gamekit.conditions import helpless
from rolecall.games.west_sector.checks import Check
from rolecall.games.west_sector.combat import technique_facts
from rolecall.games.west_sector.combat.actions import TakeForm
from rolecall.games.west_sector.combat.state import Context, Fighter
from rolecall.games.west_sector.content import FormEntry
from rolecall.games.west_sector.force import DEFAULT_FORM, form_bonus, known_forms
from rolecall.games.west_sector.proficiency import lightsaber
from rolecall.structs import replace


def available(who: Fighter) -> list[FormEntry]:
    """Returns the forms that they know, if they have a lightsaber to use them with."""
    return known_forms(who.sheet) if lightsaber(who.sheet) else []


def held(who: Fighter) -> FormEntry:
    """Returns the form that has effect now."""
    if not who.status.form:
        return DEFAULT_FORM
    return next((each for each in available(who) if each.name == who.status.form), DEFAULT_FORM)


def is_free(who: Fighter) -> bool:
    """Whether the next form that they take is their first of the fight."""
    return not who.status.form


def forbidden(who: Fighter, form: str) -> str:
    """Returns why they can't take this form, whatever is left of their turn, or ""."""
    if all(each.name != form for each in known_forms(who.sheet)):
        return f"{who.name} does not know {form}."
    if not lightsaber(who.sheet):
        return "A form needs a lightsaber in hand."
    return f"{who.name} is already in {form}." if who.status.form == form else ""


def take(context: Context, action: TakeForm) -> None:
    who = context[action.who]
    if reason := forbidden(who, action.form):
        raise RuleError(reason)
    context.report(technique_facts.TookForm(who.id, action.form, is_free(who)))
    context.narrate(who.id, action.narration)
    context.set_status(who.id, replace(who.status, form=action.form))


def with_bonus(check: Check, who: Fighter, applies: bool) -> Check:
    """Returns the test with their form bonus off the die, if it `applies`."""
    return check.plus(held(who).name, -form_bonus(who.sheet.level)) if applies else check


def in_defence(check: Check, who: Fighter) -> Check:
    """Returns a test to defend with what helps every defence: cover, effects and their form."""
    helps = [each.name for each in who.sheet.effects if each.entry.defends]
    return with_bonus(check.helped(*(["cover"] if who.status.cover else []), *helps), who, held(who).defence)


def can_counter(who: Fighter, round_number: int) -> bool:
    """Whether their form gives a counter-attack that they are free to make, and have not made this round."""
    is_able = not (helpless(who.sheet.effects) or who.status.aim)
    return held(who).counter and who.status.countered_in != round_number and is_able
