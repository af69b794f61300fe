"""Forms, Careful Aim, duels and Force powers in words."""

from rolecall.fight.facts import Fact
from rolecall.fight.wording import Line, heading, name
from rolecall.games.west_sector.combat import technique_facts as facts
from rolecall.games.west_sector.combat.state import Fighter, State
from rolecall.games.west_sector.combat.techniques import aim, duels, forms
from rolecall.games.west_sector.force import force_die, form_bonus
from rolecall.model import Chip
from rolecall.text import signed

DUEL_VERDICTS = {"pass": "Pass", "fail": "Fail", "critical": "Critical pass", "fumble": "Fumble"}


def momentum_words(momentum: int) -> str:
    return signed(momentum) if momentum else "0"


def chips(state: State, who: Fighter) -> list[Chip]:
    """Returns a chip for their duel, form and aim, and for a Force die that is not full."""
    sheet, status, found = who.sheet, who.status, []
    if status.duel:
        own = duels.momentum(who) * (1 if duels.duellists(state, who.id)[0].id == who.id else -1)
        ends = f"It is won at +{duels.DECISIVE}, and lost at −{duels.DECISIVE}."
        found.append(Chip(f"Duel: Momentum {momentum_words(own)}", ends, own < 0))
    if status.form and forms.available(who):
        form = forms.held(who)
        found.append(Chip(form.name, f"{form.text}. The form bonus is {form_bonus(sheet.level)}."))
    if status.aim:
        ready = status.aim.turns >= aim.TURNS
        title = "Aim ready" if ready else f"Aiming {status.aim.turns}/{aim.TURNS}"
        found.append(Chip(title, "Taking damage, or doing anything else, spoils it."))
    if sheet.sensitive and sheet.force_spent:
        die = force_die(sheet)
        found.append(
            Chip(f"Force d{die}" if die else "Force die gone", "It rises with a night's rest.", not die)
        )
    return found


def line(fact: Fact) -> Line | None:
    """Returns the log's line for a technique's fact, or None for any other fact."""
    match fact:
        case facts.TookForm(who, form, free):
            return heading(f"{name(who)} {'takes' if free else 'switches to'} the {form} form")
        case facts.Countered(who, target, form):
            return heading(f"{name(who)} counter-attacks {name(target)}", f" ({form})")
        case facts.Aimed(who, target, weapon, turns):
            return heading(f"{name(who)} aims at {name(target)}", f" ({weapon}, turn {turns} of {aim.TURNS})")
        case facts.AimLost(who):
            return Line(f"{name(who)}'s aim is spoiled.", "harm")
        case facts.KilledOutright(_, target):
            return Line(f"The aimed shot kills {name(target)} outright.", "harm")
        case facts.DuelBegan(who, target):
            return heading(f"{name(who)} and {name(target)} begin a duel")
        case facts.DuelEnded(who, target):
            return Line(f"The duel of {name(who)} and {name(target)} is broken off.", title="End the duel")
        case facts.Exchanged(who, target):
            return heading(f"{name(who)} duels {name(target)}")
        case facts.StylesShown(who, target, style, foe_style):
            return Line(f"{name(who)}: {style}. {name(target)}: {foe_style}.")
        case facts.MomentumMoved(who, _, before, after):
            change = f"{momentum_words(before)} → {momentum_words(after)}"
            return Line(f"{name(who)}'s Momentum: {change}.", "good" if after > before else "harm")
        case facts.DuelWon(who):
            return Line(f"{name(who)} wins the duel.")
        case facts.Pushed(target, spot):
            return Line(
                f"{name(target)} is pushed to spot {spot + 1}.", public=f"{name(target)} is pushed back."
            )
        case facts.PowerWorked(_, _, text):
            return Line(f"It works: {text.rstrip('.')}." if text else "It works.", "good")
    return None
