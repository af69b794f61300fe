"""The conditions and marks that are shown beside a combatant."""

from rolecall.gamekit.conditions import condition_chip
from rolecall.games.encounter_critical.combat.state import Fighter, Grip, State, immobilized
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.model import Chip


def chips(state: State, fighter: Fighter) -> list[Chip]:
    status = fighter.status
    if not hp(fighter.sheet):
        return [Chip("Down", "At 0 HP. Their fate is the JM's call.", bad=True)]
    found = _grip_chips(state, fighter, status.grip) if status.grip else []
    found += [
        Chip(f"Dropped {name}", "It can't be used until it is recovered.", True) for name in status.dropped
    ]
    found += [condition_chip(each, "%") for each in fighter.sheet.conditions]
    if (save := status.save) and not save.spent:
        text = "Redirect ready" if save.redirects else "Save made" if save.made else "Save failed"
        found.append(Chip(text, "It meets the next damage this round.", not save.made))
    return found


def _grip_chips(state: State, fighter: Fighter, grip: Grip) -> list[Chip]:
    foe = state.combatants[grip.foe]
    held = grip.immobilized or (grip.grabbed and not immobilized(foe))
    found = [
        Chip(
            f"{'Held by' if held else 'Holds'} {foe.name}",
            "One opposed Feat roll uses both their turns.",
            other=foe.id,
        )
    ]
    if grip.immobilized:
        found.append(Chip("Immobilized", "Only Feat rolls, until the hold is broken or released.", bad=True))
    if grip.edge:
        strength = figure(fighter.sheet, "STR").value
        found.append(Chip(f"Next Feat −{strength}", "Their STR comes off their next Feat roll."))
    if grip.manoeuvre:
        found.append(Chip(f"Declared: {grip.manoeuvre}", "It takes a Great Feat."))
    if grip.choices:
        found.append(Chip("To choose", "Play waits on their choice from the grappling table."))
    return found
